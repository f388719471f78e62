// `Grid::steps` for tiles that are measured against each other many times.
#pragma once

#include "base/speed.hpp"
#include "grid/lattice.hpp"

namespace reeve {

/// A tile with its place on the grid's own axes.
struct Spot {
  Tile tile;
  Offset place;
};

class Ruler {
 public:
  Ruler() = default;
  explicit Ruler(const Grid& grid) : grid_(grid), wraps_(grid.shape().wrap_x || grid.shape().wrap_y) {}

  [[nodiscard]] Spot spot(Tile tile) const { return {tile, to_lattice(grid_.shape().layout, tile)}; }
  [[nodiscard]] REEVE_INLINE int steps(const Spot& a, const Spot& b) const {
    return wraps_ ? grid_.steps(a.tile, b.tile)
                  : steps_in(grid_, {b.place.u - a.place.u, b.place.v - a.place.v});
  }
  [[nodiscard]] int distance_squared(const Spot& a, const Spot& b) const {
    return wraps_ ? grid_.distance_squared(a.tile, b.tile)
                  : length_squared(grid_, {b.place.u - a.place.u, b.place.v - a.place.v});
  }

 private:
  Grid grid_;
  bool wraps_ = false;
};

}  // namespace reeve
