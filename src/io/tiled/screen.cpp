#include "io/tiled/screen.hpp"

#include <cmath>
#include <numbers>

#include "base/util.hpp"

namespace reeve::tiled {
namespace {

Point swapped(Point point) { return {point.y, point.x}; }

int floored(double value) { return static_cast<int>(std::clamp(std::floor(value), -1e9, 1e9)); }

/// Whole quarter turns stay exact.
Point turned(Point point, double degrees) {
  const auto tidy = [](double value) { return std::abs(value) < 1e-12 ? 0 : value; };
  const double sine = tidy(std::sin(degrees * std::numbers::pi / 180));
  const double cosine = tidy(std::cos(degrees * std::numbers::pi / 180));
  return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

/// From one staggered tile to the next along its line, and from one line to the next. Tiled rounds these.
Point pitch_of(const Tiling& tiling) {
  const Point tile = tiling.columns ? swapped(tiling.tile) : tiling.tile;
  const double side = tiling.orientation == Orientation::hexagonal ? std::min(tiling.hex_side, tile.y) : 0;
  return {std::max(1.0, 2 * std::floor(tile.x / 2)), std::max(0.5, std::floor((tile.y - side) / 2) + side)};
}

/// An isometric map measures objects along its own two axes, in tile heights. Its top corner is at 0,0 here.
Point to_screen(const Tiling& tiling, Point pixel) {
  if (tiling.orientation != Orientation::isometric) return pixel;
  return {(pixel.x - pixel.y) * tiling.tile.x / tiling.tile.y / 2, (pixel.x + pixel.y) / 2};
}

/// A rectangle whose corners are quarters of an ellipse.
std::vector<Point> rounded(Point size, Point radii) {
  constexpr int steps = 12;
  std::vector<Point> points;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Point middle{quarter % 3 == 0 ? size.x - radii.x : radii.x,
                       quarter < 2 ? size.y - radii.y : radii.y};
    for (int i = 0; i <= steps; ++i)
      points.push_back(middle + radii * turned({1, 0}, 90.0 * quarter + 90.0 * i / steps));
  }
  return points;
}

std::vector<Point> corners_of(Point size) { return {{0, 0}, {size.x, 0}, size, {0, size.y}}; }

std::vector<Point> figure_of(const Object& object) {
  const double radius = std::min(object.size.x, object.size.y) / 2;
  if (!object.points.empty()) return object.points;
  if (object.figure == Figure::ellipse) return rounded(object.size, object.size * 0.5);
  if (object.figure == Figure::capsule) return rounded(object.size, {radius, radius});
  return corners_of(object.figure == Figure::point ? Point{} : object.size);
}

Point image_size(Cell cell) { return {std::max(1.0, cell.kind().size.x), std::max(1.0, cell.kind().size.y)}; }

Point drawn_size(const Object& object) {
  return object.size.x > 0 && object.size.y > 0 ? object.size : image_size(object.cell);
}

Point scale_of(Cell cell, Point size) { return {size.x / image_size(cell).x, size.y / image_size(cell).y}; }

/// A shape on a tile that is drawn at some size, about the tile's bottom left corner.
Outline shape_in_picture(const Tiling& tiling, Cell cell, const Object& shape, Point size) {
  const std::optional<Point>& grid = cell.tileset->iso_grid;
  Outline outline = grid ? outline_of({Orientation::isometric, *grid}, shape)
                               .moved({grid->x / 2, image_size(cell).y - grid->y})
                         : outline_of({}, shape);
  const auto flagged = [&](std::uint32_t bit) { return (cell.flips & bit) != 0; };
  const bool hex = tiling.orientation == Orientation::hexagonal;
  const bool transposed = !hex && flagged(flip_diagonal);
  const double turn = hex ? (flagged(flip_diagonal) ? 60 : 0) + (flagged(turn_120) ? 120 : 0) : 0;
  const Point mirror{flagged(flip_across) ? -1.0 : 1.0, flagged(flip_down) ? -1.0 : 1.0};
  const Point middle =
      (transposed ? swapped(size) : size) * Point{0.5, -0.5} + cell.tileset->offset * scale_of(cell, size);
  for (Point& point : outline.points) {
    const Point from_middle = point * scale_of(cell, size) - size * 0.5;
    point = middle + turned((transposed ? swapped(from_middle) : from_middle) * mirror, turn);
  }
  return outline;
}

/// Takes an outline from about a tile object's bottom left corner to the screen.
Outline on_object(const Tiling& tiling, const Object& object, Outline outline) {
  const Point usual{tiling.orientation == Orientation::isometric ? 0.5 : 0, 1};
  const Point corner = (Point{0, 1} - object.cell.tileset->anchor.value_or(usual)) * drawn_size(object);
  for (Point& point : outline.points)
    point = to_screen(tiling, object.at) + turned(corner + point, object.rotation);
  return outline;
}

bool is_right_of(Point start, Point end, Point point) {
  return (end.x - start.x) * (point.y - start.y) > (end.y - start.y) * (point.x - start.x);
}

}  // namespace

bool is_shifted(const Tiling& tiling, Tile tile) {
  return is_staggered(tiling) && ((tiling.columns ? tile.x : tile.y) % 2 == 0) == tiling.even;
}

Point centre_of(const Tiling& tiling, Tile tile) {
  const Point place{tile.x + 0.5, tile.y + 0.5};
  if (tiling.orientation == Orientation::isometric) return to_screen(tiling, place * tiling.tile.y);
  if (!is_staggered(tiling)) return place * tiling.tile;
  const Point steps =
      (tiling.columns ? swapped(place) : place) + Point{is_shifted(tiling, tile) ? 0 : -0.5, -0.5};
  const Point corner = steps * pitch_of(tiling);
  return (tiling.columns ? swapped(corner) : corner) + tiling.tile * 0.5;
}

Tile tile_under(const Tiling& tiling, Point point) {
  const Point tiles{point.x / tiling.tile.x, point.y / tiling.tile.y};
  if (tiling.orientation == Orientation::isometric)
    return {floored(tiles.y + tiles.x), floored(tiles.y - tiles.x)};
  if (!is_staggered(tiling)) return {floored(tiles.x), floored(tiles.y)};
  const Point pitch = tiling.columns ? swapped(pitch_of(tiling)) : pitch_of(tiling);
  const Tile guess{floored(point.x / pitch.x), floored(point.y / pitch.y)};
  const auto distance = [&](Tile tile) {
    const Point way = centre_of(tiling, tile) - point;
    if (tiling.orientation == Orientation::hexagonal) return way.x * way.x + way.y * way.y;
    return std::abs(way.x / tiling.tile.x) + std::abs(way.y / tiling.tile.y);
  };
  return std::ranges::min({guess, {guess.x - 1, guess.y}, {guess.x, guess.y - 1}, {guess.x - 1, guess.y - 1}},
                          {}, distance);
}

std::pair<Point, Point> Outline::bounds() const {
  const auto across = std::ranges::minmax(points, {}, &Point::x);
  const auto down = std::ranges::minmax(points, {}, &Point::y);
  return {{across.min.x, down.min.y}, {across.max.x, down.max.y}};
}

bool Outline::covers(Point point) const {
  bool inside = false;
  Point last = points.back();
  for (const Point next : points) {
    if ((last.y > point.y) != (next.y > point.y) && is_right_of(last, next, point) == (next.y > last.y))
      inside = !inside;
    last = next;
  }
  return inside;
}

Outline Outline::moved(Point by) const {
  Outline outline = *this;
  for (Point& point : outline.points) point = point + by;
  return outline;
}

Outline outline_of(const Tiling& tiling, const Object& object) {
  if (object.cell.tileset != nullptr) {
    const Point size = drawn_size(object);
    const Point offset = object.cell.tileset->offset * scale_of(object.cell, size);
    return on_object(tiling, object, Outline{corners_of(size)}.moved(offset - Point{0, size.y}));
  }
  Outline outline{figure_of(object), object.figure != Figure::polyline};
  for (Point& point : outline.points)
    point = to_screen(tiling, object.at) + turned(to_screen(tiling, point), object.rotation);
  return outline;
}

Outline shape_on_object(const Tiling& tiling, const Object& object, const Object& shape) {
  return on_object(tiling, object, shape_in_picture(tiling, object.cell, shape, drawn_size(object)));
}

Outline shape_on_tile(const Tiling& tiling, Cell cell, const Object& shape) {
  const Point size = cell.tileset->fills_grid ? tiling.tile : image_size(cell);
  return shape_in_picture(tiling, cell, shape, size).moved(tiling.tile * Point{-0.5, 0.5});
}

int crossing(Point start, Point end, Point from, Point to) {
  if (is_right_of(from, to, start) == is_right_of(from, to, end)) return 0;
  return static_cast<int>(is_right_of(start, end, to)) - static_cast<int>(is_right_of(start, end, from));
}

}  // namespace reeve::tiled
