#pragma once

#include "base/util.hpp"
#include "reeve/grid.hpp"

namespace reeve {

/// Takes out of a few tiles the last, and all that it is joined to by their sides, the nearest first.
inline std::vector<Tile> take_piece(const Grid& grid, std::vector<Tile>& tiles) {
  std::vector<Tile> piece{tiles.back()};
  tiles.pop_back();
  for (int i = 0; i < count(piece); ++i) {
    for (const auto [next, direction] : grid.neighbours(piece[i])) {
      if (!grid.is_diagonal(direction) && std::erase(tiles, next) > 0) piece.push_back(next);
    }
  }
  return piece;
}

}  // namespace reeve
