#include "reeve/grid.hpp"

#include <algorithm>
#include <tuple>

#include "base/util.hpp"
#include "grid/lattice.hpp"

namespace reeve {
namespace {

constexpr std::array<Offset, 8> square_offsets{
    {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
constexpr std::array<Offset, 6> hex_offsets{{{1, 0}, {0, 1}, {-1, 1}, {-1, 0}, {0, -1}, {1, -1}}};

int wrapped(int value, int period) {
  if (value >= 0 && value < period) return value;
  return (value % period + period) % period;
}

}  // namespace

Result<Grid> Grid::create(const Shape& shape) {
  if (std::min(shape.width, shape.height) < 1 || std::max(shape.width, shape.height) > limits::map_side) {
    return Error{"a map of " + std::to_string(shape.width) + "x" + std::to_string(shape.height) +
                 " tiles is outside the limit: each side must be from 1 to " +
                 std::to_string(limits::map_side)};
  }
  const bool staggered_columns = staggers_columns(shape.layout);
  const bool staggered_rows = shape.layout != Layout::square && !staggered_columns;
  if (staggered_rows && shape.wrap_y && shape.height % 2 != 0) {
    return Error{"a map with staggered rows needs an even height to wrap from top to bottom"};
  }
  if (staggered_columns && shape.wrap_x && shape.width % 2 != 0) {
    return Error{"a map with staggered columns needs an even width to wrap from side to side"};
  }
  Grid grid;
  grid.shape_ = shape;
  return grid;
}

Offset Grid::offset(int direction) const {
  REEVE_ASSERT(direction >= 0 && direction < directions());
  return is_hex() ? hex_offsets[direction] : square_offsets[direction];
}

std::optional<Tile> Grid::shifted(Tile from, Offset by) const {
  const Offset start = to_lattice(shape_.layout, from);
  Tile to = from_lattice(shape_.layout, {start.u + by.u, start.v + by.v});
  if (shape_.wrap_x) to.x = wrapped(to.x, shape_.width);
  if (shape_.wrap_y) to.y = wrapped(to.y, shape_.height);
  return contains(to) ? std::optional(to) : std::nullopt;
}

std::optional<Tile> Grid::step(Tile from, int direction) const { return shifted(from, offset(direction)); }

Neighbours Grid::neighbours(Tile tile) const {
  Neighbours found;
  for (int direction = 0, total = directions(); direction < total; ++direction) {
    if (const auto next = step(tile, direction)) found.entries[found.size++] = {*next, direction};
  }
  return found;
}

std::optional<int> Grid::direction(Tile from, Tile to) const {
  if (!shape_.wrap_x && !shape_.wrap_y) {
    const Offset way = between(shape_.layout, from, to);
    for (int direction = 0, total = directions(); direction < total && contains(to); ++direction) {
      if (offset(direction) == way) return direction;
    }
    return std::nullopt;
  }
  for (int direction = 0, total = directions(); direction < total; ++direction) {
    if (step(from, direction) == to) return direction;
  }
  return std::nullopt;
}

Offset Grid::offset(Tile from, Tile to) const {
  Offset best = between(shape_.layout, from, to);
  const auto rank = [&](Offset d) { return std::pair(steps_in(*this, d), length_squared(*this, d)); };
  const auto consider = [&](Tile image) {
    const Offset d = between(shape_.layout, from, image);
    if (rank(d) < rank(best)) best = d;
  };
  const int far_x = to.x + (to.x > from.x ? -shape_.width : shape_.width);
  const int far_y = to.y + (to.y > from.y ? -shape_.height : shape_.height);
  if (shape_.wrap_x) consider({far_x, to.y});
  if (shape_.wrap_y) consider({to.x, far_y});
  if (shape_.wrap_x && shape_.wrap_y) consider({far_x, far_y});
  return best;
}

int Grid::steps(Tile from, Tile to) const { return steps_in(*this, offset(from, to)); }

int Grid::distance_squared(Tile from, Tile to) const { return length_squared(*this, offset(from, to)); }

std::vector<Tile> Grid::within(Tile centre, int radius_squared) const {
  int radius = 0;
  while (radius < width() + height() && (radius + 1) * (radius + 1) <= radius_squared) ++radius;
  std::vector<std::pair<int, Tile>> found;
  for (int v = -radius; v <= radius; ++v) {
    for (int u = -radius; u <= radius; ++u) {
      const int distance = length_squared(*this, {u, v});
      if (distance > radius_squared) continue;
      if (const auto tile = shifted(centre, {u, v})) found.emplace_back(distance, *tile);
    }
  }
  if (shape_.wrap_x || shape_.wrap_y) {  // A small map that wraps shows a tile more than once.
    std::ranges::sort(found, {}, [](const auto& entry) { return std::pair(entry.second, entry.first); });
    const auto same_tile = [](const auto& a, const auto& b) { return a.second == b.second; };
    found.erase(std::unique(found.begin(), found.end(), same_tile), found.end());
  }
  std::ranges::sort(found);
  std::vector<Tile> tiles;
  tiles.reserve(found.size());
  for (const auto& entry : found) tiles.push_back(entry.second);
  return tiles;
}

}  // namespace reeve
