// A grid laid over a continuous or 3D world. Wrapping plays no part here.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "reeve/path.hpp"

namespace reeve {

/// On the ground, in the game's own units; a game whose y is up passes its x and z.
struct Position {
  double x = 0;
  double y = 0;
  friend bool operator==(Position, Position) = default;
};

struct Space {
  Grid grid;
  Position origin;       ///< Half a tile before the centre of tile 0,0 on both axes: a square's outer corner.
  double tile_size = 1;  ///< Between the centres of two tiles that share a side.

  [[nodiscard]] Position centre(Tile tile) const;
  /// Nothing outside the map.
  [[nodiscard]] std::optional<Tile> tile_at(Position position) const;

  /// Builds a map by asking the game about each tile's centre: `wall` for an obstacle, or else a weight.
  [[nodiscard]] CostMap survey(const std::function<Weight(Position)>& weight_at,
                               const CostSettings& settings = {}) const;
  /// The walkable tile whose centre is nearest, from anywhere on or off the map; nothing if there is none.
  [[nodiscard]] std::optional<Tile> snap(const CostMap& map, Position position) const;

  /// The centres of a path's tiles.
  [[nodiscard]] std::vector<Position> points(std::span<const Tile> path) const;
  /// The same without the points that a straight walk can skip. Such a walk touches no wall, and no ground
  /// that costs more than what it replaces; pass the path's overlay to count that too.
  [[nodiscard]] std::vector<Position> straightened(const CostMap& map, std::span<const Tile> path,
                                                   const CostOverlay& overlay = {}) const;
};

}  // namespace reeve
