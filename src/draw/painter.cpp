#include <vector>

#include "base/util.hpp"
#include "draw/shapes.hpp"
#include "grid/body.hpp"

namespace reeve::draw {
namespace {

void tiles_as_image(const Painter& painter, const std::function<Colour(Tile)>& colour_of) {
  const View& view = painter.view;
  const Point end = view.origin + view.extent();
  const Point from{std::max(0.0F, std::floor(view.origin.x)), std::max(0.0F, std::floor(view.origin.y))};
  const Point to{std::ceil(std::min(view.size.x, end.x)), std::ceil(std::min(view.size.y, end.y))};
  if (to.x <= from.x || to.y <= from.y) return;
  const auto columns = static_cast<int>(to.x - from.x);
  const auto rows = static_cast<int>(to.y - from.y);
  std::vector<std::uint32_t> pixels;
  pixels.reserve(columns * rows);
  std::optional<Tile> last;
  Colour colour = ink;
  const auto row_of = [&](int y) {
    return std::floor((from.y + static_cast<float>(y) + 0.5F - view.origin.y) / view.scale);
  };
  for (int y = 0; y < rows; ++y) {
    if (y > 0 && view.grid.shape().layout == Layout::square && row_of(y) == row_of(y - 1)) {
      pixels.resize(pixels.size() + columns);
      std::copy_n(pixels.end() - 2 * columns, columns, pixels.end() - columns);
      continue;
    }
    for (int x = 0; x < columns; ++x) {
      const auto tile =
          view.tile_at(from + Point{static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F});
      if (tile != last) colour = tile ? colour_of(*tile) : ink;
      last = tile;
      pixels.push_back(colour.rgb);
    }
  }
  painter.canvas.image(from, to, columns, pixels);
}

void draw_flag(Canvas& canvas, Point at, float radius, Colour colour) {
  const Point top = at + Point{-0.4F, -1} * radius;
  const std::array pennant{top, at + Point{1, -0.45F} * radius, at + Point{-0.4F, 0.15F} * radius, top};
  canvas.stroke(pennant, radius / 4, ink);
  canvas.fill(std::span(pennant).first(3), colour);
  segment(canvas, top, at + Point{-0.4F, 0.9F} * radius, radius / 4, ink);
}

}  // namespace

void fill_tile(const Painter& painter, Point centre, float scale, Colour colour) {
  std::array<Point, 6> outline;
  const int sides = painter.view.sides();
  for (int i = 0; i < sides; ++i) outline[i] = centre + painter.view.corner(i) * scale;
  painter.canvas.fill(std::span(outline).first(sides), colour);
}

Colour weight_colour(Weight weight) {
  if (weight == wall) return {0x3a4452};
  const auto extra = static_cast<float>(weight - plain);
  return blend({0xf3efe2}, {0x9a6b2f}, extra / (extra + 4));
}

void Painter::tiles(const std::function<Colour(Tile)>& colour_of) const {
  canvas.fill(rectangle({}, view.size), ink);
  if (view.scale < smallest_polygon) return tiles_as_image(*this, colour_of);
  // Smoothed edges that only meet would let the backdrop through, so each tile overlaps its neighbours.
  const bool on_pixels =
      view.grid.shape().layout == Layout::square && view.scale == std::floor(view.scale) &&
      length(view.origin - Point{std::floor(view.origin.x), std::floor(view.origin.y)}) == 0;
  const float overlap = on_pixels ? 1 : 1 + 1.2F / view.scale;
  view.for_each_visible([&](Tile tile) { fill_tile(*this, view.centre(tile), overlap, colour_of(tile)); });
}

void draw_thin_walls(const Painter& painter, const CostMap& map) {
  const View& view = painter.view;
  if (view.scale < smallest_polygon) return;
  view.for_each_visible([&](Tile tile) {
    for (int side = 0; side < view.sides(); ++side) {
      if (map.edge(tile, side) != impassable) continue;
      const Point centre = view.centre(tile);
      const std::array wall_line{centre + view.corner(side), centre + view.corner((side + 1) % view.sides())};
      painter.canvas.stroke(wall_line, view.scale / 8, weight_colour(wall));
      if (map.edge(*map.grid().step(tile, side), map.grid().opposite(side)) == impassable) continue;
      const Point way = view.along(map.grid().offset(side));
      painter.canvas.stroke(std::array{centre + way * 0.5F, centre + way * 0.25F}, view.scale / 12,
                            weight_colour(wall));
    }
  });
}

void draw_links(const Painter& painter, std::span<const Link> links) {
  constexpr Colour colour{0x8e5bd0};
  constexpr int dashes = 12;
  const View& view = painter.view;
  for (const Link& link : links) {
    const Point from = view.centre(link.from);
    const Point dash = (view.centre(link.to) - from) * (0.5F / dashes);
    for (int i = 0; i < 2 * dashes; i += 2) {
      const Point start = from + dash * (static_cast<float>(i) + 0.5F);
      segment(painter.canvas, start, start + dash, std::max(view.density, view.scale / 14),
              faded(colour, 0.5F));
    }
    painter.mark(link.from, Mark::ring, colour);
  }
}

Point to_middle(const View& view, int size) {
  Point sum;
  float parts = 0;
  all_parts(view.grid, size, [&](Offset part) {
    sum = sum + view.along(part);
    return ++parts > 0;
  });
  return sum * (1 / parts);
}

void Painter::cost_map(const CostMap& map) const {
  tiles([&](Tile tile) { return weight_colour(map.weight(tile)); });
  draw_thin_walls(*this, map);
  if (view.scale < 2 * smallest_polygon) return;
  view.for_each_visible([&](Tile tile) {
    if (map.walkable(tile)) canvas.disc(view.centre(tile), view.scale / 24, faded(ink, 0.2F));
  });
}

void Painter::tint(Tile tile, Colour colour) const {
  if (view.shows(view.centre(tile)))
    fill_tile(*this, view.centre(tile), std::max(1.0F, 1 / view.scale), colour);
}

void Painter::path(std::span<const Tile> tiles, Colour colour, float width) const {
  std::vector<Point> line;
  const auto flush = [&] {
    if (line.size() > 1)
      canvas.stroke(line, std::max(width * view.scale, view.density * std::min(width * 12, 3.0F)), colour);
    line.clear();
  };
  for (int i = 0; i < count(tiles); ++i) {
    const Point here = view.centre(tiles[i]);
    if (i > 0) {
      const Point step = view.along(view.grid.offset(tiles[i - 1], tiles[i]));
      if (length(line.back() + step - here) > view.scale / 2) {  // It crosses a seam.
        const float shown = view.grid.steps(tiles[i - 1], tiles[i]) > 1 ? 1 : 0.5F;
        line.push_back(line.back() + step * shown);
        flush();
        line.push_back(here - step * shown);
      }
    }
    line.push_back(here);
  }
  flush();
}

void Painter::mark(Tile tile, Mark kind, Colour colour) const {
  const Point at = view.centre(tile);
  if (!view.shows(at)) return;
  // Dots and discs come in crowds; the others are few, and must be found at a glance.
  const float radius = std::max(view.scale * 0.4F, view.density * (kind <= Mark::disc ? 2.0F : 8.0F));
  switch (kind) {
    case Mark::dot: return canvas.disc(at, radius / 2, colour);
    case Mark::disc:
      if (radius > 3) canvas.disc(at, radius * 1.12F, faded(ink, colour.opacity));
      return canvas.disc(at, radius, colour);
    case Mark::ring: return arc(canvas, at, radius * 0.85F, circle_points, radius / 3, colour);
    case Mark::flag: return draw_flag(canvas, at, radius, colour);
    case Mark::cross:
      for (const Point arm : {Point{0.7F, 0.7F}, Point{0.7F, -0.7F}}) {
        segment(canvas, at - arm * radius, at + arm * radius, radius / 3, colour);
      }
  }
}

void Painter::label(Tile tile, std::string_view words, Colour colour) const {
  const Point at = view.centre(tile);
  if (words.empty() || !view.shows(at)) return;
  const float size = view.scale * std::min(0.45F, 0.8F / canvas.text_width(words, 1));
  if (size >= 7) canvas.text(at, words, size, colour);
}

void Painter::caption(std::string_view title, std::string_view details) const {
  const float height = caption_height(view.size.x);
  canvas.fill(rectangle({0, view.size.y - height}, view.size), ink);
  const float margin = height / 2;
  const float wanted = canvas.text_width(title, height) * 0.44F + canvas.text_width(details, height) * 0.35F;
  const float em = height * std::min(1.0F, std::max(1.0F, view.size.x - 3 * margin) / std::max(1.0F, wanted));
  const float middle = view.size.y - height / 2;
  canvas.text({margin + canvas.text_width(title, em * 0.44F) / 2, middle}, title, em * 0.44F, paper);
  canvas.text({view.size.x - margin - canvas.text_width(details, em * 0.35F) / 2, middle}, details,
              em * 0.35F, darker(paper, 0.25F));
}

}  // namespace reeve::draw
