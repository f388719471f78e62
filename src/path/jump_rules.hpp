// Where a cheapest path may turn on squares of one weight, if it takes its diagonal steps first.
#pragma once

#include <cstdlib>
#include <utility>

#include "base/util.hpp"
#include "path/search.hpp"

namespace reeve::jumping {

inline constexpr std::array<int, 8> across{1, 0, -1, 0, 1, -1, -1, 1};
inline constexpr std::array<int, 8> down{0, 1, 0, -1, 1, 1, -1, -1};

/// By straight direction of arrival and exits: the turns round a corner that was just passed.
inline constexpr auto turns = [] {
  std::array<std::array<std::uint8_t, 256>, 4> table{};
  for (int ahead = 0; ahead < 4; ++ahead) {
    const int right = (ahead + 1) % 4;
    const int behind = (ahead + 2) % 4;
    const int left = (ahead + 3) % 4;
    for (Directions exits = 0; exits < 256; ++exits) {
      Directions forced = 0;
      if (has(exits, right) && !has(exits, 4 + right)) forced |= 1U << right | 1U << (4 + ahead);
      if (has(exits, left) && !has(exits, 4 + behind)) forced |= 1U << left | 1U << (4 + left);
      table[ahead][exits] = static_cast<std::uint8_t>(forced & exits);
    }
  }
  return table;
}();

/// The two straight directions beside a diagonal.
constexpr Directions sides_of(int diagonal) { return 1U << (diagonal - 4) | 1U << (diagonal - 3) % 4; }

/// By how a tile was reached and its exits: those that a cheapest path may take next.
inline constexpr auto onward_from = [] {
  std::array<std::array<std::uint8_t, 256>, Search::by_starting + 1> table{};
  for (Directions exits = 0; exits < 256; ++exits) {
    table[Search::by_starting][exits] = static_cast<std::uint8_t>(exits);
    for (int via = 0; via < 8; ++via) {
      const Directions aside = via < 4 ? turns[via][exits] : exits & sides_of(via);
      table[via][exits] = static_cast<std::uint8_t>((exits & 1U << via) | aside);
    }
  }
  return table;
}();

inline int stride(const Grid& grid, int direction) {
  return across[direction] + down[direction] * grid.width();
}

inline std::array<std::ptrdiff_t, 8> strides_on(const Grid& grid) {
  std::array<std::ptrdiff_t, 8> strides{};
  for (int direction = 0; direction < count(strides); ++direction)
    strides[direction] = stride(grid, direction);
  return strides;
}

/// The direction and the number of steps between two tiles of one row or column.
inline std::pair<int, int> straight_to(Tile from, Tile to) {
  const int ahead = to.x - from.x + to.y - from.y;
  return {(from.y == to.y ? 0 : 1) + (ahead < 0 ? 2 : 0), std::abs(ahead)};
}

}  // namespace reeve::jumping
