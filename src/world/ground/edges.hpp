// What lies between two tiles: the rules' edges, and whatever the game's own function says.
#pragma once

#include "grid/adjacency.hpp"
#include "world/ground/gait.hpp"

namespace reeve {

/// A tile holds the edges of so many directions from 0. Each of the others is its neighbour's.
[[nodiscard]] inline int own_sides(const Grid& grid) { return grid.is_hex() ? 3 : 2; }

/// Fragments for crossing from a tile to its neighbour, on top of the step; or `no_step`. A diagonal pays for
/// the cheaper of the two ways round its corner, as on a `CostMap`.
[[nodiscard]] int edge_toll(const World& world, const Footing& footing, Tile from, Tile to);

/// Whether a unit can lay hands on a tile: one that it covers, or the next with no wall between.
[[nodiscard]] bool is_at_hand(const World& world, const Unit& unit, Tile tile);
/// The same if it stood somewhere else.
[[nodiscard]] bool is_at_hand_from(const World& world, const Unit& unit, Tile stand, Tile tile);

/// Whether what lies between tiles can matter to a gait.
[[nodiscard]] inline bool has_tolls(const World& world, const Gait& gait) {
  return gait.tolled != 0 || world.step_cost;
}

/// Whether anything but the land at its ends can forbid a step.
[[nodiscard]] inline bool may_part(const World& world, const Footing& footing) {
  return footing.walls != 0 || footing.corners != Corners::always_cut || world.step_cost;
}

/// Whether a diagonal step may be taken, if so many of the two tiles beside it are open.
[[nodiscard]] inline bool squeezes_past(Corners corners, int open_sides) {
  return open_sides + static_cast<int>(corners) >= 2;
}
/// Whether the land beside a diagonal step forbids it.
[[nodiscard]] bool cuts_corner(const World& world, const Footing& footing, Tile from, Tile to);

/// Calls `body(neighbour, steps)`, where that is whether the neighbour is `open` and no corner is in the way.
void steps_around(const Adjacency& adjacency, Corners corners, int tile, const auto& open, const auto& body) {
  unsigned sides = 0;
  adjacency.each(tile, [&](int next, int direction) {
    const bool enters = open(next);
    sides |= static_cast<unsigned>(enters) << direction;
    const auto side = [&](int which) { return static_cast<int>(sides >> (which % 4) & 1U); };
    body(next, enters && (!adjacency.is_diagonal(direction) ||
                          squeezes_past(corners, side(direction) + side(direction + 1))));
  });
}

/// Whether a large unit would stand astride a wall.
[[nodiscard]] bool straddles_wall(const World& world, const Footing& footing, Tile tile);

/// Fragments for a step between neighbours, or `no_step`, whoever stands on or near them: for one of the
/// tiles that a unit covers,
[[nodiscard]] int part_cost(const World& world, const Gait& gait, Tile from, Tile to, bool diagonal);
/// and for the whole unit, which pays for the dearest.
[[nodiscard]] int step_cost(const World& world, const Gait& gait, Tile from, Tile to, bool diagonal);

}  // namespace reeve
