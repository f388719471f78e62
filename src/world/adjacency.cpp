#include "world/adjacency.hpp"

namespace reeve {

Adjacency::Adjacency(const Grid& grid)
    : grid_(grid), directions_(grid.directions()), straight_(grid.is_hex() ? 6 : 4), kinds_(grid, edge) {
  constexpr int margin = 2;  // A diamond's neighbours are up to two lines away.
  for (int y = margin; y < grid.height() - margin; ++y) {
    for (int x = margin; x < grid.width() - margin; ++x)
      kinds_[Tile{x, y}] = static_cast<std::uint8_t>(y % 2 * 2 + x % 2);
  }
  for (int kind = 0; kind < edge; ++kind) {
    const Tile sample{margin + kind % 2, margin + kind / 2};
    if (!grid.contains(sample)) continue;
    for (const auto& next : grid.neighbours(sample)) {
      strides_[kind][next.direction] = grid.index(next.tile) - grid.index(sample);
    }
  }
}

}  // namespace reeve
