// The tiles that a unit of some size covers: a square, or on a hex grid the roundest patch of that width.
#pragma once

#include <algorithm>

#include "reeve/grid.hpp"

namespace reeve {

/// Whether a test holds for the offset of each part. The unit stands on the middle one, or with an even size
/// on the one before the middle.
bool all_parts(const Grid& grid, int size, const auto& test) {
  const int low = -((size - 1) / 2);
  const int high = size / 2;
  for (int v = low; v <= high; ++v) {
    for (int u = low; u <= high; ++u) {
      if ((!grid.is_hex() || (u + v >= low && u + v <= high)) && !test(Offset{u, v})) return false;
    }
  }
  return true;
}

/// Whether the whole unit is on the map, and a test holds for each tile under it.
bool all_under(const Grid& grid, Tile tile, int size, const auto& test) {
  if (size == 1) return test(tile);
  return all_parts(grid, size, [&](Offset part) {
    const std::optional<Tile> covered = grid.shifted(tile, part);
    return covered && test(*covered);
  });
}

/// Those that are on the map.
void for_each_under(const Grid& grid, Tile tile, int size, const auto& visit) {
  if (size == 1) return void(visit(tile));
  all_parts(grid, size, [&](Offset part) {
    if (const std::optional<Tile> covered = grid.shifted(tile, part)) visit(*covered);
    return true;
  });
}

bool any_under(const Grid& grid, Tile tile, int size, const auto& test) {
  bool found = false;
  for_each_under(grid, tile, size, [&](Tile covered) { found = found || test(covered); });
  return found;
}

[[nodiscard]] inline bool covers(const Grid& grid, Tile tile, int size, Tile other) {
  return any_under(grid, tile, size, [&](Tile covered) { return covered == other; });
}

/// The fewest steps from any tile of one unit to any of another; 0 if they overlap.
[[nodiscard]] inline int gap_between(const Grid& grid, Tile one, int size, Tile other, int other_size) {
  int least = grid.steps(one, other);
  if (size == 1 && other_size == 1) return least;
  for_each_under(grid, one, size, [&](Tile from) {
    for_each_under(grid, other, other_size, [&](Tile to) { least = std::min(least, grid.steps(from, to)); });
  });
  return least;
}

}  // namespace reeve
