#include "io/tiled/frame.hpp"

#include "base/util.hpp"
#include "grid/lattice.hpp"
#include "io/fault.hpp"

namespace reeve::tiled {
namespace {

/// Centres are moved by this, so that none lies on an outline that is drawn to whole or half pixels.
constexpr Point nudge{0.001, 0.000618};

/// The first and last corners of the map. Those of an infinite one fit the tiles that are painted.
std::pair<Tile, Tile> extent(const Map& map) {
  constexpr int far = std::numeric_limits<int>::max();
  Tile low{far, far};
  Tile high{-far, -far};
  for (const MapLayer& layer : map.layers) {
    for (const Chunk& chunk : layer.chunks) {
      for (int i = 0; map.infinite && i < count(chunk.ids); ++i) {
        if ((chunk.ids[i] & id_bits) == 0) continue;
        const Tile tile = chunk.tile(i);
        low = {std::min(low.x, tile.x), std::min(low.y, tile.y)};
        high = {std::max(high.x, tile.x), std::max(high.y, tile.y)};
      }
    }
  }
  return low.x <= high.x ? std::pair(low, high) : std::pair(Tile{}, Tile{map.size.x - 1, map.size.y - 1});
}

Layout layout_of(const Tiling& tiling, bool first_is_shifted) {
  if (!is_staggered(tiling)) return Layout::square;
  return staggered(tiling.orientation == Orientation::hexagonal, tiling.columns, first_is_shifted);
}

std::int64_t area_of(std::pair<Tile, Tile> box) {
  return std::int64_t{std::max(0, box.second.x - box.first.x + 1)} *
         std::max(0, box.second.y - box.first.y + 1);
}

void each_tile(std::pair<Tile, Tile> box, const auto& visit) {
  for (int y = box.first.y; y <= box.second.y; ++y) {
    for (int x = box.first.x; x <= box.second.x; ++x) visit(Tile{x, y});
  }
}

}  // namespace

Frame::Frame(const Map& map) : tiling_(map.tiling) {
  const auto [low, high] = extent(map);
  Shape shape{.layout = layout_of(tiling_, is_shifted(tiling_, low)),
              .diagonals = !map.says("reeve.moves", "4"),
              .wrap_x = map.says("reeve.wrap", "x") || map.says("reeve.wrap", "xy"),
              .wrap_y = map.says("reeve.wrap", "y") || map.says("reeve.wrap", "xy")};
  origin_ = low;
  shape.width = local(high).x + 1;
  shape.height = local(high).y + 1;
  const Result<Grid> grid = Grid::create(shape);
  if (!grid) throw Fault{grid.error()};
  grid_ = *grid;
}

Point Frame::centre(Tile tile) const {
  return centre_of(tiling_, {tile.x + origin_.x, tile.y + origin_.y}) + nudge;
}

void Frame::spend(std::int64_t work) {
  budget_.spend(work);
  if (budget_.spent())
    throw Fault{{"its layers and shapes are past the limit: they cover too many tiles in all"}};
}

std::pair<Tile, Tile> Frame::box(const std::vector<Point>& points) const {
  constexpr int margin = 2;
  Tile low{grid_.width(), grid_.height()};
  Tile high{-1, -1};
  for (const Point point : points) {
    const Tile tile = under(point);
    low = {std::min(low.x, tile.x - margin), std::min(low.y, tile.y - margin)};
    high = {std::max(high.x, tile.x + margin), std::max(high.y, tile.y + margin)};
  }
  return {{std::max(low.x, 0), std::max(low.y, 0)},
          {std::min(high.x, grid_.width() - 1), std::min(high.y, grid_.height() - 1)}};
}

std::vector<Tile> Frame::covered(const Outline& outline) {
  std::vector<Tile> tiles;
  if (!outline.closed) return tiles;
  const std::pair near = box(outline.points);
  spend((1 + area_of(near)) * (4 + count(outline.points)));
  each_tile(near, [&](Tile tile) {
    if (outline.covers(centre(tile))) tiles.push_back(tile);
  });
  return tiles;
}

void Frame::each_crossing(const Outline& outline, const std::function<void(Tile, int, bool)>& visit) {
  constexpr int small_box = 64;
  const int sides = grid_.is_hex() ? 6 : 4;
  const int corners = count(outline.points);
  for (int i = 0; i < corners - (outline.closed ? 0 : 1); ++i) {
    const Point start = outline.points[i];
    const Point end = outline.points[(i + 1) % corners];
    // A long slanting line is searched in parts, whose boxes hold far fewer tiles than its own.
    for (std::vector parts{std::pair(start, end)}; !parts.empty();) {
      const auto [first, last] = parts.back();
      parts.pop_back();
      const std::pair near = box({first, last});
      spend(small_box * sides);
      if (area_of(near) > small_box) {
        parts.insert(parts.end(), {{first, (first + last) * 0.5}, {(first + last) * 0.5, last}});
        continue;
      }
      each_tile(near, [&](Tile tile) {
        for (const auto [next, direction] : grid_.neighbours(tile)) {
          // A step across a seam does not pass over the map.
          if (direction >= sides || std::abs(next.x - tile.x) > 1 || std::abs(next.y - tile.y) > 1) continue;
          if (const int way = crossing(start, end, centre(tile), centre(next)))
            visit(tile, direction, way < 0);
        }
      });
    }
  }
}

Tiling tiling_for(Layout layout) {
  const bool even = staggers_even(layout);
  const bool columns = staggers_columns(layout);
  if (layout == Layout::square) return {Orientation::orthogonal, {32, 32}};
  if (is_diamond(layout)) return {Orientation::staggered, {64, 32}, 0, columns, even};
  if (columns) return {Orientation::hexagonal, {32, 28}, 16, columns, even};
  return {Orientation::hexagonal, {28, 32}, 16, columns, even};
}

}  // namespace reeve::tiled
