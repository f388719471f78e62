#include "draw/routes.hpp"

#include "base/util.hpp"
#include "draw/raid.hpp"
#include "world/ground/maps.hpp"
#include "world/land.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

namespace reeve::draw {

bool is_fleet(const World& world) {
  const Rules& rules = world.rules;
  const auto develops = [&](const Unit& unit) {
    return is_worker(rules, unit) || rules.units[unit.type].founds;
  };
  return is_crowded(rules) && !has_war(rules) && !has_villagers(rules) && world.cities.empty() &&
         std::ranges::none_of(world.units, develops);
}

CostMap travel_map(const World& world, int player, int type) {
  const Gait gait = gait_of(world, player, type);
  Layer<Weight> weights = weights_of(world, gait);
  if (world.players.front().scouts) return map_of(world, gait, weights, {});
  if (is_fleet(world) || has(world.rules.village.units, type)) return map_of(world, gait, weights);
  for (const City& city : world.cities) weights[city.tile] = std::max(weights[city.tile], plain);
  return map_with_ways(world, gait, weights);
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

const CostMap& Routes::map(int player, int type) {
  const std::pair key(player, type);
  const auto known = maps_.find(key);
  return known != maps_.end() ? known->second
                              : maps_.emplace(key, travel_map(world_, player, type)).first->second;
}

const Traffic* Routes::traffic(const Unit& unit) {
  const auto restored = [&](const TrafficState& state, const auto& make) {
    if (const auto known = traffic_.find(&state); known != traffic_.end()) return &known->second;
    Traffic& fresh = traffic_.emplace(&state, make()).first->second;
    // A state that no longer fits the map leaves the traffic empty.
    static_cast<void>(fresh.restore(state));
    return &fresh;
  };
  if (is_villager(world_.rules, unit))
    return restored(world_.players[unit.owner].village.notes.traffic,
                    [&] { return Traffic(map(unit.owner, unit.type)); });
  if (world_.traffic.empty()) return nullptr;
  if (!lanes_) lanes_.emplace(world_);
  const Lanes::Seat* seat = lanes_->of(unit);
  if (seat == nullptr || seat->lane >= count(world_.traffic)) return nullptr;
  return restored(world_.traffic[seat->lane], [&] { return lanes_->traffic(seat->lane); });
}

std::vector<Tile> Routes::stored(const Unit& unit, Tile goal) {
  if (traffic(unit) == nullptr) return {};
  const Traffic& crowd = *traffic(unit);
  const Mover* mover = crowd.find(unit.id);
  if (mover == nullptr || mover->tile != unit.tile || mover->waypoints.empty() ||
      mover->waypoints[0].tile != goal)
    return {};
  std::vector<Tile> route = crowd.route(unit.id);
  const auto walkable = [&](Tile tile) { return crowd.map(mover->settings.movement_class).walkable(tile); };
  if (route.empty() || !std::ranges::all_of(route, walkable)) return {};
  route.insert(route.begin(), unit.tile);
  return route;
}

const Path& Routes::search(const Unit& unit, Tile goal, Budget& budget) {
  const auto borders = [this, owner = unit.owner, host = world_.land[unit.tile].owner](Tile tile) {
    const std::int8_t holder = world_.land[tile].owner;
    return holder != host && is_foreign(world_, owner, holder) && !has_war(world_.rules) ? impassable : 0;
  };
  finder_.begin(map(unit.owner, unit.type), unit.tile, {&goal, 1},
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
