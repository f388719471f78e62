#include "grid/disc.hpp"

namespace reeve {

Disc::Disc(const Grid& grid, int steps) : grid_(grid), wraps_(grid.shape().wrap_x || grid.shape().wrap_y) {
  const int reach = std::min(steps, grid.width() + grid.height());
  for (int v = -reach; v <= reach; ++v) {
    for (int u = -reach; u <= reach; ++u) {
      if (steps_in(grid, {u, v}) > steps) continue;
      Place& place = places_.emplace_back(Place{{u, v}});
      for (int parity = 0; parity < 4; ++parity) {
        const Offset centre = to_lattice(grid.shape().layout, {parity % 2, parity / 2});
        const Tile tile = from_lattice(grid.shape().layout, {centre.u + u, centre.v + v});
        place.shifts[parity] = {tile.x - parity % 2, tile.y - parity / 2};
      }
    }
  }
}

void Disc::put_nearest_first() {
  std::ranges::sort(places_, {},
                    [&](const Place& one) { return std::pair(steps_in(grid_, one.offset), one.offset); });
}

}  // namespace reeve
