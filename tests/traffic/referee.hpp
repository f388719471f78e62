// Judges plans and ticks from the map and the tiles alone. It shares no code with the traffic module.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "reeve/move_planner.hpp"
#include "reeve/traffic.hpp"

namespace reeve::referee {

/// From where to where a unit goes during one tick; the same tile if it stands.
using Stride = std::pair<Tile, Tile>;

/// Why units cannot all do this at once; empty if they can.
inline std::string collision(const Grid& grid, const std::vector<Stride>& strides) {
  const std::set<Stride> all(strides.begin(), strides.end());
  std::set<Tile> ends;
  for (const auto& [from, to] : strides) {
    if (!ends.insert(to).second) return "two units share a tile";
    if (from == to) continue;
    if (all.contains({to, from})) return "two units swap";
    const int direction = grid.direction(from, to).value_or(0);
    if (!grid.is_diagonal(direction)) continue;
    const auto a = grid.shifted(from, {grid.offset(direction).u, 0});
    const auto b = grid.shifted(from, {0, grid.offset(direction).v});
    if (a && b && all.contains({*a, *b})) return "two units cross";
    if (a && b && all.contains({*b, *a})) return "two units cross";
  }
  return {};
}

inline bool is_step(const CostMap& map, Tile from, Tile to) { return map.step_cost(from, to) != impassable; }

/// What a unit covers, from the tile that it stands on.
inline std::vector<Offset> body(const CostMap& map) {
  const int size = map.settings().unit_size;
  const auto inside = [&](int along) { return along > -(size + 1) / 2 && along <= size / 2; };
  std::vector<Offset> parts;
  for (int u = -size; u <= size; ++u) {
    for (int v = -size; v <= size; ++v) {
      if (inside(u) && inside(v) && (!map.grid().is_hex() || inside(u + v))) parts.push_back({u, v});
    }
  }
  return parts;
}

inline bool is_shut(const Traffic& traffic, const Mover& unit, Tile tile) {
  return std::ranges::any_of(traffic.doors(), [&](const Door& door) {
    return door.tile == tile && door.layer == traffic.layer(unit.settings.movement_class) &&
           std::ranges::count(door.teams, unit.settings.team) == 0;
  });
}

/// What is wrong with a plan; empty if nothing is.
inline std::string fault_in_plan(const CostMap& map, const std::vector<Trip>& trips, const MovePlan& plan) {
  if (plan.size() != trips.size()) return "there is not one path for each unit";
  std::size_t longest = 0;
  for (std::size_t unit = 0; unit < plan.size(); ++unit) {
    if (plan[unit].empty() || plan[unit].front() != trips[unit].start)
      return "a unit begins away from its start";
    if (plan[unit].back() != trips[unit].goal) return "a unit ends away from its goal";
    longest = std::max(longest, plan[unit].size());
  }
  for (std::size_t step = 1; step < longest; ++step) {
    std::vector<Stride> strides;
    for (const std::vector<Tile>& path : plan) {
      const auto& [from, to] =
          strides.emplace_back(path[std::min(step, path.size()) - 1], path[std::min(step, path.size() - 1)]);
      if (from != to && !is_step(map, from, to)) return "a unit jumps in step " + std::to_string(step);
    }
    if (const std::string fault = collision(map.grid(), strides); !fault.empty())
      return fault + " in step " + std::to_string(step);
  }
  return {};
}

/// The sum over paths of the step after which each stays on its last tile.
inline std::int64_t sum_of_costs(const MovePlan& plan) {
  std::int64_t sum = 0;
  for (const std::vector<Tile>& path : plan) {
    sum += path.rend() -
           std::find_if(path.rbegin(), path.rend(), [&](Tile tile) { return tile != path.back(); });
  }
  return sum;
}

/// What is wrong with the step that a unit has just begun.
inline std::string fault_in_step(const Traffic& traffic, const Mover& was, const Mover& now) {
  const CostMap& map = traffic.map(now.settings.movement_class);
  if (was.holding) return "a unit was pushed while it held";
  if (was.queueing == Queueing::in_use) return "a unit was pushed off a place in use";
  if (was.step_done < was.step_ticks) return "a unit began a step before its last had ended";
  if (now.from != was.tile || !is_step(map, was.tile, now.tile)) return "a unit jumped";
  for (const Offset part : body(map)) {
    const std::optional<Tile> tile = map.grid().shifted(now.tile, part);
    if (!tile || map.weight(*tile) == wall) return "a unit stepped where it does not fit";
    if (is_shut(traffic, now, *tile)) return "a unit went through a shut door";
  }
  const std::optional<int> direction = map.grid().direction(was.tile, now.tile);
  const bool turned = direction && *direction != was.facing;
  if (direction && now.facing != *direction) return "a unit does not face the way it goes";
  return turned && now.step_delay < now.settings.turn_ticks ? "a unit turned too quickly" : "";
}

/// What was wrong with the tick just taken, given the units as they were before it; empty if nothing was.
/// Each tile of a large unit is judged as a unit of its own.
inline std::string fault_in_tick(const Traffic& traffic, const std::vector<Mover>& before) {
  const Grid& grid = traffic.map().grid();
  std::map<int, std::vector<Stride>> by_layer;
  for (const Mover& was : before) {
    const Mover& now = *traffic.find(was.id);
    if (now.tile != was.tile) {
      if (std::string fault = fault_in_step(traffic, was, now); !fault.empty()) return fault;
    }
    const int layer = traffic.layer(now.settings.movement_class);
    if (layer == Traffic::no_layer) continue;
    for (const Offset part : body(traffic.map(now.settings.movement_class))) {
      const auto from = grid.shifted(now.from, part);
      const auto to = grid.shifted(now.tile, part);
      if (!from || !to) return "a unit is off the map";
      if (traffic.at(*to, layer) != &now) return "a unit is not found on its tile";
      by_layer[layer].emplace_back(*from, *to);
    }
  }
  for (const auto& [layer, strides] : by_layer) {
    if (std::string fault = collision(grid, strides); !fault.empty()) return fault;
  }
  return {};
}

inline std::vector<Mover> movers(const Traffic& traffic) {
  std::vector<Mover> all;
  for (const UnitId id : traffic.units()) all.push_back(*traffic.find(id));
  return all;
}

}  // namespace reeve::referee
