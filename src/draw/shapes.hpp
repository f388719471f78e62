// Colours and small pieces of geometry that the pictures share.
#pragma once

#include <array>
#include <cmath>

#include "reeve/draw/painter.hpp"

namespace reeve::draw {

inline constexpr Colour ink{0x1d2530};
inline constexpr Colour paper{0xfaf6ea};
inline constexpr Colour visited_tint{0x7fe3ff};

/// Slate for a wall, paper for plain ground, and browner the more it costs.
[[nodiscard]] Colour weight_colour(Weight weight);
/// A line for each thin wall. One that can be crossed one way has a tick on the side where the step lands.
void draw_thin_walls(const Painter& painter, const CostMap& map);
/// A ring on the start of each link, and a dashed line to its end.
void draw_links(const Painter& painter, std::span<const Link> links);
/// From the centre of the tile that a unit stands on to the middle of those that it covers.
[[nodiscard]] Point to_middle(const View& view, int size);

[[nodiscard]] inline Colour darker(Colour colour, float share) {
  return blend(colour, {0x101820, colour.opacity}, share);
}
[[nodiscard]] inline Colour lighter(Colour colour, float share) {
  return blend(colour, {0xfffdf0, colour.opacity}, share);
}
[[nodiscard]] inline Colour faded(Colour colour, float opacity) { return {colour.rgb, opacity}; }
/// Ink or paper, whichever reads better on a colour.
[[nodiscard]] Colour legible_on(Colour colour);

[[nodiscard]] inline float length(Point way) { return std::sqrt(way.x * way.x + way.y * way.y); }
/// Of length 1, and at a right angle.
[[nodiscard]] inline Point across(Point way) { return Point{-way.y, way.x} * (1 / length(way)); }

inline constexpr int circle_points = 24;
/// Points of a circle of radius 1, clockwise from the top.
[[nodiscard]] Point on_circle(int index);

[[nodiscard]] inline std::array<Point, 4> rectangle(Point from, Point to) {
  return {from, {to.x, from.y}, to, {from.x, to.y}};
}

inline void segment(Canvas& canvas, Point from, Point to, float width, Colour colour) {
  canvas.stroke(std::array{from, to}, width, colour);
}
/// So many of the circle's points from the top, clockwise; all of them close it.
void arc(Canvas& canvas, Point centre, float radius, int points, float width, Colour colour);
/// A bar with round ends.
void pill(Canvas& canvas, Point centre, Point size, Colour colour);
/// A tile's outline, scaled about its centre.
void fill_tile(const Painter& painter, Point centre, float scale, Colour colour);

/// The height of the caption on a canvas.
[[nodiscard]] float caption_height(float canvas_width);

/// Below this scale, tiles are drawn as an image.
inline constexpr float smallest_polygon = 7;

}  // namespace reeve::draw
