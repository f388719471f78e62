// Where tiles and objects lie on Tiled's screen.
#pragma once

#include "io/tiled/model.hpp"

namespace reeve::tiled {

[[nodiscard]] inline bool is_staggered(const Tiling& tiling) {
  return tiling.orientation >= Orientation::staggered;
}
/// Whether a tile's row or column is one of those that sit further on.
[[nodiscard]] bool is_shifted(const Tiling& tiling, Tile tile);

[[nodiscard]] Point centre_of(const Tiling& tiling, Tile tile);
[[nodiscard]] Tile tile_under(const Tiling& tiling, Point point);

/// A line through some points, closed or not.
struct Outline {
  std::vector<Point> points;
  bool closed = true;

  [[nodiscard]] std::pair<Point, Point> bounds() const;
  [[nodiscard]] Point middle() const { return (bounds().first + bounds().second) * 0.5; }
  [[nodiscard]] bool covers(Point point) const;
  [[nodiscard]] Outline moved(Point by) const;
};

/// Of an object in a layer with no offset. It has at least one point.
[[nodiscard]] Outline outline_of(const Tiling& tiling, const Object& object);

/// One of the collision shapes of a tile object.
[[nodiscard]] Outline shape_on_object(const Tiling& tiling, const Object& object, const Object& shape);

/// One of a tile's collision shapes, about the centre of the place where a layer has it.
[[nodiscard]] Outline shape_on_tile(const Tiling& tiling, Cell cell, const Object& shape);

/// 1 if the step between two points crosses a line from its left to its right, -1 the other way, or else 0.
[[nodiscard]] int crossing(Point start, Point end, Point from, Point to);

}  // namespace reeve::tiled
