#include "draw/routes.hpp"

#include "base/util.hpp"
#include "draw/raid.hpp"
#include "world/land.hpp"
#include "world/scouting.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

namespace reeve::draw {
namespace {

/// A cost map has two kinds of way. The quickest of the rules' are its rails, and the slowest set the cost of
/// its roads.
CostMap with_ways(const World& world, const Layer<Weight>& ground, CostSettings moves) {
  const Rules& rules = world.rules;
  const auto cost = [&](int feature) {
    return straight_step * rules.features[feature].step / rules.fragments;
  };
  Set ways = 0;
  moves.road_step = 0;
  moves.rail_step = straight_step;
  for (int i = 0; i < count(rules.features); ++i) {
    if (rules.features[i].step < 0 || cost(i) > straight_step) continue;
    ways |= only(i);
    moves.road_step = std::max(moves.road_step, cost(i));
    moves.rail_step = std::min(moves.rail_step, cost(i));
  }
  moves.rail_step = std::min(moves.rail_step, moves.road_step);
  CostMap map(world.grid, moves, ground);
  for (int index = 0; index < world.grid.size(); ++index) {
    Way way = Way::none;
    for_each_in(world.land[index].features & ways, [&](int feature) {
      way = std::max(way, cost(feature) < moves.road_step ? Way::rail : Way::road);
    });
    if (way != Way::none) map.set_way(world.grid.tile(index), way);
  }
  return map;
}

}  // namespace

CostMap travel_map(const World& world, int type) {
  if (has(world.rules.village.units, type)) return villager_map(world);
  Layer<Weight> ground = ground_for(world, type);
  for (Weight& weight : ground)
    weight = world.rules.units[type].arms.flies ? std::min(weight, plain) : weight;
  if (world.players.front().scouts) return {world.grid, {}, ground};
  const CostSettings moves{.corners = Corners::always_cut, .diagonals_cost_more = false};
  if (!world.rules.stacking) return {world.grid, moves, ground};
  for (const City& city : world.cities) ground[city.tile] = std::max(ground[city.tile], plain);
  return world.rules.units[type].roads ? with_ways(world, ground, moves) : CostMap(world.grid, moves, ground);
}

const Scout* scout_of(const World& world, const Unit& unit) {
  const std::optional<ScoutTeam>& team = world.players[unit.owner].scouts;
  if (!team) return nullptr;
  const auto found = std::ranges::find(team->scouts, unit.id, &Scout::id);
  return found == team->scouts.end() ? nullptr : &*found;
}

std::optional<Tile> goal_of(const World& world, const Unit& unit) {
  if (const Scout* scout = scout_of(world, unit))
    return scout->status == Status::working && !scout->path.empty() ? std::optional(scout->goal)
                                                                    : std::nullopt;
  if (const Agenda* agenda = agenda_of(world, unit); agenda != nullptr && !agenda->errands.empty())
    return agenda->errands.front().due > 0 ? std::optional(agenda->errands.front().stand) : std::nullopt;
  const auto away =
      std::ranges::find_if(unit.tasks, [&](const Task& task) { return task.tile != unit.tile; });
  return away == unit.tasks.end() || unit.aboard ? std::nullopt : std::optional(away->tile);
}

bool may_cross(const View& view, const World& world, const Unit& unit) {
  const std::optional<Tile> goal = goal_of(world, unit);
  if (!goal) return false;
  const Point from = view.centre(unit.tile);
  const Point to = view.centre(*goal);
  const float detour = 16 * view.scale + length(to - from) / 2;
  return std::max(from.x, to.x) > -detour && std::min(from.x, to.x) < view.size.x + detour &&
         std::max(from.y, to.y) > -detour && std::min(from.y, to.y) < view.size.y + detour;
}

const CostMap& Routes::map(int type) {
  const auto known = maps_.find(type);
  return known != maps_.end() ? known->second : maps_.emplace(type, travel_map(world_, type)).first->second;
}

const Traffic& Routes::traffic(const TrafficState& state, int type) {
  const auto [entry, fresh] = traffic_.try_emplace(&state, map(type));
  // A state that no longer fits the map leaves the traffic empty.
  if (fresh) static_cast<void>(entry->second.restore(state));
  return entry->second;
}

std::vector<Tile> Routes::stored(const Unit& unit, Tile goal) {
  const std::vector<UnitType>& types = world_.rules.units;
  const auto kin = std::ranges::find(types, types[unit.type].terrains, &UnitType::terrains) - types.begin();
  const bool villager = is_villager(world_.rules, unit);
  if (!villager && kin >= count(world_.traffic)) return {};
  const Traffic& crowd =
      traffic(villager ? world_.players[unit.owner].village.notes.traffic : world_.traffic[kin], unit.type);
  const Mover* mover = crowd.find(unit.id);
  if (mover == nullptr || mover->tile != unit.tile || mover->waypoints.empty() ||
      mover->waypoints[0].tile != goal)
    return {};
  std::vector<Tile> route = crowd.route(unit.id);
  const auto walkable = [&](Tile tile) { return crowd.map().walkable(tile); };
  if (route.empty() || !std::ranges::all_of(route, walkable)) return {};
  route.insert(route.begin(), unit.tile);
  return route;
}

const Path& Routes::search(const Unit& unit, Tile goal, Budget& budget) {
  const auto borders = [this, owner = unit.owner, host = world_.land[unit.tile].owner](Tile tile) {
    const std::int8_t holder = world_.land[tile].owner;
    return holder != host && is_foreign(world_, owner, holder) && !has_war(world_.rules) ? impassable : 0;
  };
  finder_.begin(map(unit.type), unit.tile, {&goal, 1},
                {.nearest = true, .straight = true, .list_visited = true, .overlay = borders});
  return finder_.resume(budget);
}

std::vector<Tile> Routes::of(const Unit& unit) {
  if (const Scout* scout = scout_of(world_, unit)) return path_ahead(*scout);
  const std::optional<Tile> goal = goal_of(world_, unit);
  if (!goal) return {};
  if (std::vector<Tile> route = stored(unit, *goal); !route.empty()) return route;
  return allowance_.spent() ? std::vector<Tile>{} : search(unit, *goal, allowance_).tiles;
}

}  // namespace reeve::draw
