#include "io/freeciv/atlas.hpp"

#include "base/util.hpp"

namespace reeve::freeciv {

Result<Atlas> Atlas::create(int columns, int rows, std::string_view topology) {
  const auto is = [&](std::string_view flag) { return topology.find(flag) != std::string_view::npos; };
  Shape shape{.width = columns, .height = rows, .wrap_x = is("WRAPX"), .wrap_y = is("WRAPY")};
  if (is("ISO") && is("HEX")) {
    if (rows % 2 != 0) return Error{"an isometric hex map needs an even number of rows"};
    shape.layout = Layout::hex_odd_columns;
    shape.width = columns * 2;
    shape.height = rows / 2;
  } else if (is("ISO") || is("HEX")) {
    shape.layout = is("ISO") ? Layout::diamond_odd_rows : Layout::hex_odd_rows;
  }
  const Result<Grid> grid = Grid::create(shape);
  REEVE_TRY(grid);
  Atlas atlas;
  atlas.grid_ = *grid;
  atlas.columns_ = columns;
  atlas.rows_ = rows;
  return atlas;
}

Tile Atlas::tile(Tile native) const {
  return interleaved() ? Tile{native.x * 2 + native.y % 2, native.y / 2} : native;
}

Tile Atlas::native(Tile tile) const {
  return interleaved() ? Tile{tile.x / 2, tile.y * 2 + tile.x % 2} : tile;
}

std::optional<Tile> Atlas::step(Tile from, char digit) const {
  if (digit < '1' || digit > '9' || digit == '5') return std::nullopt;
  const int right = (digit - '1') % 3 - 1;
  const int down = 1 - (digit - '1') / 3;
  switch (grid_.shape().layout) {
    case Layout::hex_odd_rows:
      return right == down ? std::nullopt : grid_.shifted(from, {-down, right + down});
    case Layout::hex_odd_columns:
      return right == -down ? std::nullopt : grid_.shifted(from, {right - down, down});
    default: return grid_.shifted(from, {right, down});
  }
}

char Atlas::digit(Tile from, Tile to) const {
  // Straight steps come first: on a map that wraps tightly, two digits can lead to one tile.
  constexpr std::string_view digits = "24681379";
  const auto found = std::ranges::find(digits, to, [&](char digit) { return step(from, digit); });
  REEVE_ASSERT(found != digits.end());
  return *found;
}

}  // namespace reeve::freeciv
