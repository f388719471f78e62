// A tile's neighbours by index, for the floods and searches that cover a whole map.
#pragma once

#include "reeve/grid.hpp"

namespace reeve {

/// Away from the edges a neighbour is a fixed number of tiles on, which depends only on the parity of the row
/// and column. It holds nothing for each tile, and is made in constant time.
class Adjacency {
 public:
  Adjacency() = default;
  explicit Adjacency(const Grid& grid);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// `Grid::tile` without its division.
  [[nodiscard]] Tile tile(int index) const {
    const auto y = static_cast<int>((static_cast<std::uint64_t>(index) * reciprocal_width_) >> 40);
    return {index - y * grid_.width(), y};
  }

  /// Calls `body(neighbour, direction)` in order of direction.
  void each(int index, const auto& body) const {
    const Tile at = tile(index);
    if (at.x < margin || at.y < margin || at.x >= grid_.width() - margin || at.y >= grid_.height() - margin) {
      for (const auto& next : grid_.neighbours(at)) body(grid_.index(next.tile), next.direction);
      return;
    }
    const auto& strides = strides_[(at.y & 1) * 2 + (at.x & 1)];
    for (int direction = 0; direction < directions_; ++direction) body(index + strides[direction], direction);
  }
  [[nodiscard]] bool is_diagonal(int direction) const { return direction >= straight_; }
  /// The same with `body(neighbour, diagonal)`.
  void around(int index, const auto& body) const {
    each(index, [&](int next, int direction) { body(next, is_diagonal(direction)); });
  }

  /// Breadth first. Offers `enter(tile, from)` the neighbours of the starts, and of each tile that it
  /// accepts. It must accept none twice.
  void flood(std::vector<int> tiles, const auto& enter) const {
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      around(tiles[i], [&, from = tiles[i]](int next, bool) {
        if (enter(next, from)) tiles.push_back(next);
      });
    }
  }

 private:
  static constexpr int margin = 2;  ///< A diamond's neighbours are up to two lines away.

  Grid grid_;
  std::uint64_t reciprocal_width_ = 0;
  int directions_ = 0;
  int straight_ = 0;
  std::array<std::array<int, 8>, 4> strides_{};
};

}  // namespace reeve
