// The ground as `path`, `scout` and `traffic` take it. Borders and other units play no part.
#pragma once

#include "world/ground/gait.hpp"

namespace reeve {

/// In a world a diagonal step costs what a straight one does, and slips between two obstacles.
inline constexpr CostSettings world_moves{.corners = Corners::always_cut, .diagonals_cost_more = false};

/// Whole moves to enter some land, off any way; `wall` where a gait does not fit.
[[nodiscard]] inline Weight weight_of(const Rules& rules, const Gait& gait, const Land& land) {
  return gait.fits(land) ? static_cast<Weight>(gait.entry(land) / rules.fragments) : wall;
}
[[nodiscard]] Layer<Weight> weights_of(const World& world, const Gait& gait);
/// It has the gait's ways as well as it can hold them.
[[nodiscard]] CostMap map_with_ways(const World& world, const Gait& gait, const Layer<Weight>& weights);

/// Row by row. Of two as large, the one that begins later.
[[nodiscard]] std::vector<Tile> largest_region(const CostMap& map);

}  // namespace reeve
