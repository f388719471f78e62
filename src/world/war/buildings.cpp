// Building, capture and defeat.
#include "base/util.hpp"
#include "world/cities.hpp"
#include "world/expansion.hpp"
#include "world/ground/gait.hpp"
#include "world/movement.hpp"
#include "world/war/war.hpp"

namespace reeve::war {
namespace {

/// What a harvester earns, by its steps over dry land from its owner's nearest city.
int assess(const World& world, const Structure& harvester) {
  const WarRules& rules = world.rules.war;
  int direct = std::numeric_limits<int>::max();
  for (const City& city : world.cities) {
    if (city.owner == harvester.owner) direct = std::min(direct, world.grid.steps(city.tile, harvester.tile));
  }
  if (direct <= 1 || harvest_at(rules, direct) == 0) return harvest_at(rules, direct);
  int income = 0;
  for_each_haul(world, harvester.tile, [&](int tile, int steps) {
    const City* city = steps >= direct && income == 0 ? city_at(world, world.grid.tile(tile)) : nullptr;
    if (city != nullptr && city->owner == harvester.owner) income = harvest_at(rules, steps);
    return income == 0;
  });
  return income;
}

void assess_harvesters_of(World& world, int player) {
  for (Structure& one : world.structures) {
    if (one.owner == player && one.kind == Facility::harvester) one.income = assess(world, one);
  }
}

/// The loser keeps the land that another of its cities is as near to.
void hand_over_land(World& world, const City& city, int loser) {
  for (const Tile tile : city.land) world.land[tile].owner = static_cast<std::int8_t>(city.owner);
  for (const Tile tile :
       world.grid.within(city.tile, city.land.empty() ? world.rules.cities.radius_squared : 0)) {
    const int distance = world.grid.distance_squared(tile, city.tile);
    const auto keeps = [&](const City& other) {
      return other.owner == loser && world.grid.distance_squared(tile, other.tile) <= distance;
    };
    if (world.land[tile].owner == loser && std::ranges::none_of(world.cities, keeps))
      world.land[tile].owner = static_cast<std::int8_t>(city.owner);
  }
  for (City& other : world.cities)
    std::erase_if(other.worked, [&](Tile tile) { return !may_harvest(world, other, tile); });
}

void take_city(World& world, City& city, int player, Events& events) {
  const int loser = std::exchange(city.owner, player);
  clear_queue(world, loser, city.id);
  hand_over_land(world, city, loser);
  for (Unit& unit : world.units) {
    if (unit.home == city.id && unit.owner == loser) unit.home = {};
  }
  if (is_beaten(world, loser)) put_out(world, loser, events);
  assess_harvesters_of(world, loser);
  assess_harvesters_of(world, player);
}

Result<> can_step_in(const World& world, const Unit& unit, Tile tile) {
  const UnitType& type = world.rules.units[unit.type];
  if (!has_war(world.rules) || !is_armed(type)) return Error{"only a fighting unit can capture"};
  if (unit.aboard) return Error{"it must land first"};
  if (!is_at_hand(world, unit, tile)) return Error{to_text(tile) + " is not next to " + to_text(unit.tile)};
  if (is_busy(unit) || unit.spent >= full_moves(world, unit)) return Error{"it has no movement left"};
  const Ground ground(world, unit.owner);
  const Gait& gait = ground.gait(unit.type);
  if (!gait.fits(world.land[tile])) return Error{"it cannot enter " + to_text(tile)};
  if (tile != unit.tile && gait.size == 1 && !ground.has_room(gait, world.grid.index(tile)))
    return Error{"another unit stands on " + to_text(tile)};
  const auto defends = [&](const Unit& other) {
    return is_foreign(world, unit.owner, other.owner) &&
           covers(world.grid, other.tile, size_of(world, other), tile);
  };
  if (std::ranges::any_of(world.units, defends)) return Error{to_text(tile) + " is defended"};
  return {};
}

}  // namespace

void for_each_haul(const World& world, Tile deposit, const std::function<bool(int, int)>& visit) {
  SparseLayer<int> further;  // One more than the steps to each tile that was reached.
  further.clear(world.grid.size());
  further.edit(world.grid.index(deposit)) = 1;
  Adjacency(world.grid).flood({world.grid.index(deposit)}, [&](int tile, int from) {
    const int steps = further[from];
    if (further[tile] > 0 || world.rules.terrains[world.land[tile].terrain].water) return false;
    further.edit(tile) = steps + 1;
    return visit(tile, steps) && harvest_at(world.rules.war, steps + 1) > 0;
  });
}

const Structure* structure_at(const World& world, Tile tile) {
  const auto found = std::ranges::find(world.structures, tile, &Structure::tile);
  return found == world.structures.end() ? nullptr : &*found;
}

int exposure(const World& world, Tile tile) {
  const WarRules& rules = world.rules.war;
  int taken = 100;
  const auto shelter = [&](Facility kind) { taken = taken * (100 - rules.of(kind).protection) / 100; };
  if (city_at(world, tile) != nullptr) shelter(Facility::city);
  if (bears(world.land[tile], rules.fortress)) shelter(Facility::fortress);
  return std::max(taken, 1);
}

const char* site_fault(const World& world, Facility kind, Tile tile) {
  const Rules& rules = world.rules;
  const Land& land = world.land[tile];
  const Structure* structure = structure_at(world, tile);
  if (rules.terrains[land.terrain].water) return "it is water";
  if (kind == Facility::fortress) {
    if (bears(land, rules.war.fortress)) return "it has a fortress";
    return structure != nullptr && structure->kind == Facility::plant ? "it has a power plant" : nullptr;
  }
  if (structure != nullptr || city_at(world, tile) != nullptr) return "it has a building";
  const bool deposit = bears(land, rules.war.deposit);
  if (kind == Facility::harvester) return deposit ? nullptr : "it has no deposit";
  if (deposit) return "it has a deposit";
  if (kind == Facility::plant) return bears(land, rules.war.fortress) ? "it has a fortress" : nullptr;
  if (!rules.terrains[land.terrain].cities) return "its terrain holds no city";
  return city_too_near(world, tile) != nullptr ? "another city is too near" : nullptr;
}

Result<> construct(World& world, const Unit& worker, const Construct& order, Events& events) {
  const WarRules& rules = world.rules.war;
  const int kind = static_cast<int>(order.facility);
  if (kind >= facility_kinds || rules.facilities[kind].cost == 0)
    return Error{"no such building can be built"};
  if (worker.type != rules.worker) return Error{"only a worker can build"};
  if (worker.tile != order.tile) return Error{"it is not at " + to_text(order.tile)};
  if (is_busy(worker) || worker.spent >= full_moves(world, worker)) return Error{"it has no movement left"};
  if (const char* fault = site_fault(world, order.facility, order.tile))
    return Error{std::string("no ") + facility_names[kind] + " can stand at " + to_text(order.tile) + ": " +
                 fault};
  if (order.facility == Facility::city && !has_ids_left(world)) return Error{no_ids_left};
  const int player = worker.owner;
  Side& side = world.players[player].side;
  if (side.metal < rules.facilities[kind].cost) {
    return Error{std::string("the ") + facility_names[kind] + " costs " +
                 std::to_string(rules.facilities[kind].cost) + " metal, and there is " +
                 std::to_string(side.metal)};
  }
  side.metal -= rules.facilities[kind].cost;
  side.fresh.built |= bit_of(order.facility);
  ++side.built[kind];
  events.push_back({.what = Happening::constructed, .unit = worker.id, .tile = order.tile, .value = kind});
  world.remove(worker.id);
  switch (order.facility) {
    case Facility::city: events.back().city = found_city(world, player, order.tile).id; break;
    case Facility::fortress: world.land[order.tile].features |= only(rules.fortress); return {};
    default: world.structures.push_back({order.facility, player, order.tile, rules.facilities[kind].income});
  }
  if (order.facility == Facility::city) assess_harvesters_of(world, player);
  if (order.facility == Facility::harvester)
    world.structures.back().income = assess(world, world.structures.back());
  return {};
}

Result<> capture(World& world, Unit& unit, Tile tile, Events& events) {
  REEVE_TRY(can_step_in(world, unit, tile));
  const int player = unit.owner;
  const auto city = std::ranges::find(world.cities, tile, &City::tile);
  const auto structure = std::ranges::find(world.structures, tile, &Structure::tile);
  const bool is_city = city != world.cities.end();
  const int loser = is_city ? city->owner : structure != world.structures.end() ? structure->owner : -1;
  if (!is_foreign(world, player, loser)) return Error{"no enemy building stands at " + to_text(tile)};
  const Facility kind = is_city ? Facility::city : structure->kind;
  if (size_of(world, unit) == 1) unit.tile = tile;  // A large one stays where it is known to fit.
  unit.spent = full_moves(world, unit);
  WarNews& news = world.players[loser].side.fresh;
  news.lost |= bit_of(kind);
  news.attackers |= only(player);
  events.push_back({.what = Happening::captured,
                    .unit = unit.id,
                    .city = is_city ? city->id : CityId{},
                    .tile = tile,
                    .value = static_cast<int>(kind)});
  if (kind == Facility::plant) {
    world.structures.erase(structure);
    return {};
  }
  if (is_city) {
    take_city(world, *city, player, events);
  } else {
    structure->owner = player;
    structure->income = assess(world, *structure);
  }
  return {};
}

bool is_beaten(const World& world, int player) {
  const auto is_vital = [&](const Unit& unit) {
    return unit.owner == player && has(world.rules.war.vital, unit.type);
  };
  return std::ranges::count(world.cities, player, &City::owner) == 0 &&
         std::ranges::none_of(world.units, is_vital);
}

void put_out(World& world, int player, Events& events) {
  world.players[player].side.out = true;
  std::erase_if(world.units, [&](const Unit& unit) { return unit.owner == player; });
  std::erase_if(world.structures, [&](const Structure& one) { return one.owner == player; });
  for (Land& land : world.land) {
    if (land.owner == player) land.owner = -1;
  }
  events.push_back({.what = Happening::defeated, .value = player});
}

void assess_harvesters(World& world) {
  for (int player = 0; player < count(world.players); ++player) assess_harvesters_of(world, player);
}

}  // namespace reeve::war
