// The ground as `path`, `scout` and `traffic` take it. Borders and other units play no part.
#pragma once

#include "world/ground/edges.hpp"

namespace reeve {

/// In a world a diagonal step costs what a straight one does, and slips between two obstacles.
inline constexpr CostSettings world_moves{.corners = Corners::always_cut, .diagonals_cost_more = false};

/// Whole moves to enter some land, off any way; `wall` where a gait does not fit.
[[nodiscard]] inline Weight weight_of(const Rules& rules, const Footing& footing, const Land& land) {
  return footing.fits(land) ? static_cast<Weight>(std::min(255, footing.entry(land) / rules.fragments))
                            : wall;
}
/// The same for the whole of a unit that stands on a tile.
[[nodiscard]] Weight weight_at(const World& world, const Footing& footing, Tile tile);
/// Of each tile by itself. One that is only to be passed is a wall, since those who use these may stop after
/// any step.
[[nodiscard]] Layer<Weight> weights_of(const World& world, const Gait& gait);
/// Brings a map's edges up to date with the rules' and the game's own prices. It reads every tile, if there
/// are any.
void set_tolls(const World& world, const Gait& gait, CostMap& map);
/// It is for units of the gait's size.
[[nodiscard]] CostMap map_of(const World& world, const Gait& gait, const Layer<Weight>& weights,
                             CostSettings moves = world_moves);
/// It also has the gait's ways as well as it can hold them.
[[nodiscard]] CostMap map_with_ways(const World& world, const Gait& gait, const Layer<Weight>& weights);

/// Adds a unit to a traffic unless its tile is taken. It may stand in a wall, and can then only walk out.
void admit(Traffic& traffic, const Unit& unit, const MoverSettings& settings);

/// Row by row. Of two as large, the one that begins later.
[[nodiscard]] std::vector<Tile> largest_region(const CostMap& map);

}  // namespace reeve
