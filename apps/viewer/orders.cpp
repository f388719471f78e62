#include "orders.hpp"

#include "ai/land/sites.hpp"
#include "base/util.hpp"
#include "draw/routes.hpp"
#include "insight.hpp"
#include "world/crowding.hpp"
#include "world/expansion.hpp"
#include "world/land.hpp"
#include "world/lots.hpp"
#include "world/movement.hpp"
#include "world/names.hpp"
#include "world/war/war.hpp"
#include "world/work.hpp"

namespace reeve::view {
namespace {

/// So many turns of sailing count as in range.
constexpr int turns_of_range = 4;

int strike_range(const World& world, const Unit& ship) {
  return std::max(1, world.rules.units[ship.type].range);
}

Scout* own_scout(World& world, const Unit& unit) { return const_cast<Scout*>(draw::scout_of(world, unit)); }

Result<> assign(World& world, Unit& unit, std::vector<Task> tasks, bool automated) {
  REEVE_TRY(apply(world, unit.owner, Assign{unit.id, std::move(tasks), automated}));
  unit.patrols = false;
  return {};
}

Result<> for_each_unit(World& world, std::span<const UnitId> units,
                       const std::function<Result<>(Unit&)>& body) {
  Result<> outcome = Error{"select one of your units first"};
  for (const UnitId id : units) {
    Unit* unit = world.find(id);
    const Result<> one = unit != nullptr ? body(*unit) : outcome;
    if (!outcome) outcome = one;
  }
  return outcome;
}

const std::string& hindrance(const World& world, const Gait& gait, Tile tile) {
  const Set blocks = world.land[tile].features & gait.blocked;
  return blocks != 0 ? world.rules.features[std::countr_zero(blocks)].name
                     : world.rules.terrains[world.land[tile].terrain].name;
}

bool can_pave(const Rules& rules, const UnitType& type) {
  for (int job = 0; job < count(rules.jobs) && type.work > 0; ++job) {
    if (has(type.jobs, job) && (rules.jobs[job].builds & road_features(rules)) != 0) return true;
  }
  return false;
}

std::vector<Order> war_orders(const World& world, const Unit& unit, Tile tile) {
  const auto hostile = [&](const auto& thing) {
    return thing.tile == tile && is_foreign(world, unit.owner, thing.owner);
  };
  const bool armed = is_armed(world.rules.units[unit.type]);
  if (armed && (std::ranges::any_of(world.units, hostile) || std::ranges::any_of(world.cities, hostile) ||
                std::ranges::any_of(world.structures, hostile)))
    return {{"Attack", {Aim::attack, tile}}};
  std::vector<Order> orders{{"Go here", {Aim::go, tile}}};
  const int supply = war::supply_on(world.rules, world.land[tile]);
  if (supply >= 0 && has(world.rules.units[unit.type].arms.gathers, supply))
    return {{"Gather", {Aim::gather, tile}}};
  const Ground ground(world, unit.owner);
  for (int type = 0; type < count(world.rules.units) && !war::is_building(world.rules.units[unit.type]);
       ++type) {
    const UnitType& made = world.rules.units[type];
    if (has(made.arms.made_by, unit.type) &&
        war::place_fault(ground, type, world.grid.index(tile)) == nullptr)
      orders.push_back({"Build a " + made.name + ", " + price_text(world.rules, made),
                        {.aim = Aim::make, .tile = tile, .type = type}});
  }
  for (int index = 0; index < facility_kinds && unit.type == world.rules.war.worker; ++index) {
    const auto kind = static_cast<Facility>(index);
    const int cost = world.rules.war.of(kind).cost;
    if (cost == 0 || war::site_fault(world, kind, tile) != nullptr) continue;
    orders.push_back(
        {std::string("Build a ") + war::facility_names[index] + ", " + std::to_string(cost) + " metal",
         {.aim = Aim::construct, .tile = tile, .facility = kind}});
  }
  return orders;
}

std::vector<Order> villager_orders(const World& world, const Unit& unit, Tile tile) {
  const Village& village = world.players[unit.owner].village;
  const auto is_there = [&](const Practice& practice) {
    return practice.at >= 0 && has(world.land[tile].features, practice.at);
  };
  std::vector<Order> orders;
  if (site_at(village, tile) != nullptr || on_tile(village.designations, tile) != nullptr ||
      on_tile(village.piles, tile) != nullptr || std::ranges::any_of(world.rules.village.practices, is_there))
    orders.push_back({"Do this now", {Aim::toil, tile}});
  if (orders.empty() && tile == unit.tile) return {{"See to its needs", {Aim::toil, tile}}};
  if (orders.empty() || gait_of(world, unit.owner, unit.type).fits(world.land[tile]))
    orders.push_back({"Go here", {Aim::go, tile}});
  return orders;
}

/// By the maker on a tile, or else the first that is free.
Result<> have_made(World& world, int player, int type, std::optional<Tile> at) {
  const UnitType& kind = world.rules.units[type];
  const auto rank = [&](const Unit& unit) {
    return std::tuple(unit.owner != player || !has(kind.arms.made_by, unit.type), war::is_busy(unit),
                      unit.tile != at);
  };
  const auto maker = std::ranges::min_element(world.units, {}, rank);
  if (maker == world.units.end() || std::get<0>(rank(*maker)))
    return Error{"it takes a " + world.rules.units[std::countr_zero(kind.arms.made_by)].name + " to make a " +
                 kind.name};
  Ground ground(world, player);
  const int size = size_of(world, *maker);
  const Tile place = nearest_that(world.grid, maker->tile, [&](Tile tile) {
    return gap_between(world.grid, maker->tile, size, tile, kind.size) == 1 &&
           war::place_fault(ground, type, world.grid.index(tile)) == nullptr;
  });
  return war::make(world, ground, *maker, {maker->id, type, place});
}

}  // namespace

std::vector<Order> orders_at(const World& world, const Unit& unit, Tile tile) {
  const Rules& rules = world.rules;
  const UnitType& type = rules.units[unit.type];
  if (is_villager(rules, unit)) return villager_orders(world, unit, tile);
  if (has_war(rules) && type.work == 0 && !type.founds) return war_orders(world, unit, tile);
  if (draw::is_fleet(world)) {
    const auto other = std::ranges::find_if(world.units, [&](const Unit& one) {
      return covers(world.grid, one.tile, size_of(world, one), tile);
    });
    if (other != world.units.end() && is_foreign(world, unit.owner, other->owner))
      return {{"Attack", {.tile = tile, .unit = other->id}}};
  }
  std::vector<Order> orders{{"Go here", {.aim = has_empires(rules) ? Aim::travel : Aim::go, .tile = tile}}};
  if (type.founds && Sites(world).open(tile)) orders.push_back({"Found a city", {Aim::settle, tile}});
  const Ground ground(world, unit.owner);
  const bool own_city = ground.own_city(world.grid.index(tile));
  for (int job = 0; job < count(rules.jobs) && type.work > 0; ++job) {
    if (!can_work(world, unit, tile, job, own_city)) continue;
    const int turns = divide_up(rules.jobs[job].work[world.land[tile].terrain], type.work);
    orders.push_back(
        {rules.jobs[job].name + ", " + std::to_string(turns) + " turns", {Aim::work, tile, job}});
  }
  if (tile != unit.tile && can_pave(rules, type) &&
      ground.bears(ground.gait(unit.type), world.grid.index(tile)))
    orders.push_back({"Road to here", {Aim::pave, tile}});
  return orders;
}

Result<> give(World& world, std::span<const UnitId> units, const Task& task, bool queued) {
  return for_each_unit(world, units, [&](Unit& unit) -> Result<> {
    if (Scout* scout = own_scout(world, unit)) {
      scout->order = {Behaviour::travel, task.tile};
      return {};
    }
    if (task.aim == Aim::work && !is_worker(world.rules, unit)) return Error{"only a worker can do that"};
    const UnitType& type = world.rules.units[unit.type];
    if (task.aim == Aim::pave && !can_pave(world.rules, type))
      return Error{"a " + type.name + " builds no roads"};
    if (task.aim == Aim::attack && !is_armed(type)) return Error{"a " + type.name + " cannot fight"};
    if (task.aim == Aim::gather && type.arms.gathers == 0)
      return Error{"a " + type.name + " gathers nothing"};
    if (task.aim == Aim::make && !has(world.rules.units[task.type].arms.made_by, unit.type))
      return Error{"a " + type.name + " cannot build that"};
    if (task.aim == Aim::construct && unit.type != world.rules.war.worker)
      return Error{"only a worker can build"};
    const Ground ground(world, unit.owner);
    if (task.aim == Aim::go && !draw::is_fleet(world) &&
        !ground.bears(ground.gait(unit.type), world.grid.index(task.tile)))
      return Error{"a " + type.name + " cannot enter " + hindrance(world, ground.gait(unit.type), task.tile)};
    const bool villager = is_villager(world.rules, unit);
    if (task.aim == Aim::toil && !villager) return Error{"only a villager can do that"};
    std::vector<Task> tasks =
        queued && (villager || !unit.automated) && !unit.patrols ? unit.tasks : std::vector<Task>{};
    tasks.push_back(task);
    return assign(world, unit, std::move(tasks), villager && unit.automated);
  });
}

Result<> automate(World& world, std::span<const UnitId> units, const World& start) {
  return for_each_unit(world, units, [&](Unit& unit) -> Result<> {
    if (Scout* scout = own_scout(world, unit)) {
      const std::vector<Scout>& team = start.players[unit.owner].scouts->scouts;
      scout->order = team.empty() ? Scout::Order{Behaviour::wander} : team.front().order;
      return {};
    }
    const auto squadron = std::ranges::find_if(start.units, [&](const Unit& other) {
      return other.patrols && other.owner == unit.owner && other.type == unit.type;
    });
    if (squadron == start.units.end()) return assign(world, unit, {}, true);
    REEVE_TRY(assign(world, unit, squadron->tasks, false));
    unit.patrols = true;
    return {};
  });
}

Result<> halt(World& world, std::span<const UnitId> units) {
  return for_each_unit(world, units, [&](Unit& unit) -> Result<> {
    Scout* scout = own_scout(world, unit);
    if (scout == nullptr) return assign(world, unit, {}, false);
    scout->order = {};
    return {};
  });
}

bool has_workers(const World& world) { return !draw::is_fleet(world) && !world.rules.jobs.empty(); }

Result<> toggle_lock(World& world, int player, Tile tile) {
  if (!has_workers(world)) return Error{"this game has no workers to lock a tile against"};
  std::vector<Tile>& locked = world.players[player].workers.locked;
  if (std::erase(locked, tile) == 0) locked.push_back(tile);
  return {};
}

Result<> seat(World& world, int player, const std::optional<Genome>& commander) {
  if (!has_war(world.rules)) return Error{"only a war, such as skirmish, has seats to take"};
  Side& side = world.players[player].side;
  if (side.out) return Error{name_of(world, player) + " is out of the game"};
  side.genome = commander;
  side.notes = {.first_cities = side.notes.first_cities};
  for (Unit& unit : world.units) {
    if (unit.owner == player) REEVE_TRY(assign(world, unit, {}, commander.has_value()));
  }
  return {};
}

Result<> enlist(World& world, int player, int type, std::optional<Tile> at) {
  if (world.rules.units[type].arms.made_by != 0) return have_made(world, player, type, at);
  const auto load = [&](const City& city) {
    return std::tuple(city.owner != player, city.tile != at,
                      std::ranges::count(world.players[player].side.queue, city.id, &Produce::city));
  };
  const auto city = std::ranges::min_element(world.cities, {}, load);
  if (city == world.cities.end() || city->owner != player) return Error{"it takes a city to make a unit"};
  return war::produce(world, player, {city->id, type});
}

Helm::Helm(const World& world, const Unit& ship)
    : traffic_(draw::travel_map(world, ship.owner, ship.type)),
      selection_(ship.owner,
                 [range = UnitRange{turns_of_range * straight_step * world.rules.units[ship.type].moves,
                                    strike_range(world, ship)}](UnitId) { return range; }) {
  const Rules& rules = world.rules;
  static_cast<void>(traffic_.add(ship.id, ship.tile, {.team = ship.owner}));
  std::map<int, int> classes;  // By size.
  for (const Unit& unit : world.units) {
    const bool in_the_way = is_foreign(world, ship.owner, unit.owner)
                                ? level_of(rules, unit.type) == level_of(rules, ship.type)
                                : stack_of(rules, unit.type) == stack_of(rules, ship.type);
    if (unit.aboard || !in_the_way) continue;
    const int size = size_of(world, unit);
    if (!classes.contains(size))
      classes[size] = *traffic_.add_class(CostMap(world.grid, {.unit_size = size}));
    static_cast<void>(
        traffic_.add(unit.id, unit.tile, {.team = unit.owner, .movement_class = classes[size]}));
  }
  selection_.click(traffic_, ship.tile);
}

}  // namespace reeve::view
