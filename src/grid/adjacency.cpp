#include "grid/adjacency.hpp"

namespace reeve {

Adjacency::Adjacency(const Grid& grid)
    : grid_(grid),
      reciprocal_width_((std::uint64_t{1} << 40) / grid.width() + 1),
      directions_(grid.directions()),
      straight_(grid.is_hex() ? 6 : 4) {
  for (int parity = 0; parity < 4; ++parity) {
    const Tile sample{margin + parity % 2, margin + parity / 2};
    if (!grid.contains(sample)) continue;
    for (const auto& next : grid.neighbours(sample))
      strides_[parity][next.direction] = grid.index(next.tile) - grid.index(sample);
  }
}

}  // namespace reeve
