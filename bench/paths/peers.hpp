// The libraries that Reeve's searches are measured against, set up for the same rules.
#pragma once

#include <functional>

#include "reeve/cost_map.hpp"

namespace reeve::bench {

/// Builds the list of tiles from a start to a goal, and returns its size. The map must outlive it.
using Solver = std::function<std::size_t(Tile start, Tile goal)>;

[[nodiscard]] Solver tcod_a_star(const CostMap& map);
[[nodiscard]] Solver boost_a_star(const CostMap& map);
/// For a map with free rails, and points that may be overspent. The tiles run from the goal back to the
/// start.
[[nodiscard]] std::function<std::vector<Tile>(Tile start, Tile goal)> boost_fewest_turns(const CostMap& map,
                                                                                         Cost points);
/// Computes the cost from a source to every tile.
[[nodiscard]] std::function<void(Tile source)> tcod_dijkstra(const CostMap& map);

}  // namespace reeve::bench
