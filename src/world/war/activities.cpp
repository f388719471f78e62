// What units do over several turns: they step, make others, gather and unload.
#include "world/expansion.hpp"
#include "world/ground/ground.hpp"
#include "world/movement.hpp"
#include "world/war/war.hpp"

namespace reeve::war {
namespace {

Result<> can_begin(const World& world, const Unit& unit) {
  if (!has_war(world.rules)) return Error{"the rules have no war"};
  if (is_busy(unit)) return Error{"it is busy until turn " + std::to_string(unit.activity.until)};
  if (unit.aboard) return Error{"it must land first"};
  if (unit.spent > 0 && unit.spent >= full_moves(world, unit)) return Error{"it has no movement left"};
  return {};
}

Result<> can_handle(const World& world, const Unit& unit, Tile tile) {
  REEVE_TRY(can_begin(world, unit));
  if (!is_at_hand(world, unit, tile)) return Error{to_text(tile) + " is not next to " + to_text(unit.tile)};
  return {};
}

bool has_depot(const World& world, const Unit& carrier, Tile tile) {
  const City* city = city_at(world, tile);
  return (city != nullptr && city->owner == carrier.owner) ||
         std::ranges::any_of(world.units, [&](const Unit& other) {
           return other.owner == carrier.owner &&
                  has(world.rules.units[other.type].arms.stores, carrier.cargo.supply) &&
                  covers(world.grid, other.tile, size_of(world, other), tile);
         });
}

/// Another may have taken the last of it in the meantime.
void take_load(World& world, Unit& unit, Tile tile, Events& events) {
  const int supply = supply_on(world.rules, world.land[tile]);
  if (supply < 0) return;
  const int left = left_on(world, tile);
  unit.cargo = {supply, std::min(left, world.rules.units[unit.type].arms.load)};
  events.push_back({.what = Happening::gathered, .unit = unit.id, .tile = tile, .value = unit.cargo.amount});
  if (left == most_metal) return;
  auto lode = std::ranges::lower_bound(world.lodes, tile, {}, &Lode::tile);
  if (lode == world.lodes.end() || lode->tile != tile) lode = world.lodes.insert(lode, {tile});
  lode->left = left - unit.cargo.amount;
  if (lode->left > 0) return;
  world.lodes.erase(lode);
  world.land[tile].features &= ~only(world.rules.war.supplies[supply].feature);
}

void hand_over(World& world, Unit& unit, Tile tile, Events& events) {
  if (!has_depot(world, unit, tile)) return;
  const Cargo cargo = std::exchange(unit.cargo, {});
  credit(world.players[unit.owner].side, cargo.supply, cargo.amount);
  events.push_back({.what = Happening::unloaded, .unit = unit.id, .tile = tile, .value = cargo.amount});
}

/// Where units share tiles, nothing else keeps two buildings apart.
bool is_built_on(const World& world, Tile tile, int size) {
  return std::ranges::any_of(world.units, [&](const Unit& other) {
    const bool planned = other.activity.what == Doing::making;
    const auto overlaps = [&](int type, Tile place) {
      const UnitType& kind = world.rules.units[type];
      return is_building(kind) && gap_between(world.grid, place, kind.size, tile, size) == 0;
    };
    return overlaps(other.type, other.tile) ||
           (planned && overlaps(other.activity.type, other.activity.tile));
  });
}

}  // namespace

int supply_on(const Rules& rules, const Land& land) {
  for (int supply = 0; land.features != 0 && supply < count(rules.war.supplies); ++supply) {
    if (bears(land, rules.war.supplies[supply].feature)) return supply;
  }
  return -1;
}

int left_on(const World& world, Tile tile) {
  const int supply = supply_on(world.rules, world.land[tile]);
  if (supply < 0) return 0;
  const auto lode = std::ranges::lower_bound(world.lodes, tile, {}, &Lode::tile);
  if (lode != world.lodes.end() && lode->tile == tile) return lode->left;
  const int amount = world.rules.war.supplies[supply].amount;
  return amount > 0 ? amount : most_metal;
}

const char* place_fault(const Ground& ground, int type, int tile) {
  const World& world = ground.world();
  const Gait& gait = ground.gait(type);
  if (!ground.bears(gait, tile) || !ground.lets_stop(gait, tile)) return "the land does not bear it";
  if (!ground.admits(gait, tile) || !ground.has_room(gait, tile)) return "the tile is taken";
  if (!is_building(world.rules.units[type])) return nullptr;
  const auto is_spoken_for = [&](Tile part) {
    return supply_on(world.rules, world.land[part]) >= 0 || city_at(world, part) != nullptr ||
           structure_at(world, part) != nullptr || bears(world.land[part], world.rules.war.objective);
  };
  if (any_under(world.grid, world.grid.tile(tile), gait.size, is_spoken_for) ||
      (gait.most > 1 && is_built_on(world, world.grid.tile(tile), gait.size)))
    return "it has a building, a deposit or an objective";
  return nullptr;
}

Result<> make(World& world, Ground& ground, Unit& maker, const Make& order) {
  const Rules& rules = world.rules;
  REEVE_TRY(can_begin(world, maker));
  if (order.type < 0 || order.type >= count(rules.units)) return Error{"no such unit can be made"};
  const UnitType& type = rules.units[order.type];
  if (!has(type.arms.made_by, maker.type))
    return Error{"a " + rules.units[maker.type].name + " makes no " + type.name};
  const auto touches = [&](Tile part) { return is_at_hand(world, maker, part); };
  if (!world.grid.contains(order.tile) || !any_under(world.grid, order.tile, type.size, touches))
    return Error{to_text(order.tile) + " is not next to " + to_text(maker.tile)};
  if (const char* fault = place_fault(ground, order.type, world.grid.index(order.tile)))
    return Error{"no " + type.name + " can stand at " + to_text(order.tile) + ": " + fault};
  REEVE_TRY(buy(world, maker.owner, order.type));
  maker.activity = {Doing::making, order.tile, world.turn + type.arms.build_time, order.type};
  ground.count_in(ground.gait(order.type), world.grid.index(order.tile), 1);
  return {};
}

Result<> gather(World& world, Unit& unit, Tile tile) {
  REEVE_TRY(can_handle(world, unit, tile));
  const UnitType& type = world.rules.units[unit.type];
  const int supply = supply_on(world.rules, world.land[tile]);
  if (supply < 0) return Error{"there is nothing to gather at " + to_text(tile)};
  if (!has(type.arms.gathers, supply))
    return Error{"a " + type.name + " gathers no " + supply_name(world.rules, supply)};
  if (unit.cargo.amount > 0) return Error{"it must unload first"};
  unit.activity = {Doing::gathering, tile, world.turn + type.arms.gather_time};
  return {};
}

Result<> unload(World& world, Unit& unit, Tile tile) {
  REEVE_TRY(can_handle(world, unit, tile));
  if (unit.cargo.amount == 0) return Error{"it carries nothing"};
  if (!has_depot(world, unit, tile)) {
    return Error{"the player has no depot for " + supply_name(world.rules, unit.cargo.supply) + " at " +
                 to_text(tile)};
  }
  unit.activity = {Doing::unloading, tile, world.turn + world.rules.units[unit.type].arms.unload_time};
  return {};
}

void finish_activities(World& world, Events& events) {
  // New units come after the others, so the indexes hold.
  for (int index = 0, units = count(world.units); index < units; ++index) {
    Unit& unit = world.units[index];
    if (!is_busy(unit) || unit.activity.what == Doing::aiming || unit.activity.until > world.turn + 1)
      continue;
    const Activity done = std::exchange(unit.activity, {});
    if (done.what == Doing::gathering) take_load(world, unit, done.tile, events);
    if (done.what == Doing::unloading) hand_over(world, unit, done.tile, events);
    if (done.what == Doing::stepping) {
      relocate(world, unit, done.tile);
      events.push_back({.what = Happening::moved, .unit = unit.id, .tile = done.tile});
    }
    // The action has taken its turn, so it does not shoot as well.
    if (!is_building(world.rules.units[unit.type]) &&
        (done.what != Doing::stepping || world.rules.units[unit.type].arms.moves_or_shoots))
      unit.reloaded = std::max(unit.reloaded, world.turn + 1);
    if (done.what != Doing::making || count(world.units) >= limits::units || !has_ids_left(world)) continue;
    const UnitId made = turn_out(world, unit.owner, done.type, done.tile).id;
    events.push_back({.what = Happening::built, .unit = made, .tile = done.tile});
  }
}

}  // namespace reeve::war
