// Straight lines of tiles and what can be seen along them, on every layout and across seams.
#pragma once

#include <functional>
#include <vector>

#include "reeve/grid.hpp"

namespace reeve {

/// The game's own test of whether a tile blocks the view. It is asked only about tiles on the map.
using Opaque = std::function<bool(Tile)>;

/// The part of its surroundings that an eye is turned to.
struct Cone {
  int facing = 0;     ///< A direction of the grid.
  int degrees = 360;  ///< Its whole width, from 1 to 360.
};

/// Whether a tile's centre lies in the cone or on its edge. The eye's own does.
[[nodiscard]] bool in_cone(const Grid& grid, Tile eye, Cone cone, Tile tile);

/// The tiles nearest the straight line, both ends included. Each is a neighbour of the one before, and there
/// are `grid.steps(from, to)` steps.
[[nodiscard]] std::vector<Tile> line(const Grid& grid, Tile from, Tile to);

/// Whether nothing opaque stands between two tiles; the two themselves do not count. It is the same both
/// ways.
[[nodiscard]] bool in_sight(const Grid& grid, Tile from, Tile to, const Opaque& opaque);

/// Every tile seen from `eye` up to a squared distance, once each and row by row: the clear tiles that are
/// `in_sight`, and the opaque ones of which any part shows. It takes time in proportion to the answer.
[[nodiscard]] std::vector<Tile> field_of_view(const Grid& grid, Tile eye, int radius_squared,
                                              const Opaque& opaque);
/// Those of them that are `in_cone`.
[[nodiscard]] std::vector<Tile> field_of_view(const Grid& grid, Tile eye, int radius_squared,
                                              const Opaque& opaque, Cone cone);

}  // namespace reeve
