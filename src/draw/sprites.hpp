// The little pictures of things, each about a tile across.
#pragma once

#include <initializer_list>

#include "draw/shapes.hpp"
#include "reeve/rules.hpp"

namespace reeve::draw {

inline constexpr Colour shadow{0x10200c, 0.22F};
inline constexpr Colour timber{0x6b4a2b};

/// Draws about a point, in units of its own.
struct Pen {
  Canvas& canvas;
  Point origin;
  float scale;

  [[nodiscard]] Pen at(Point place, float zoom = 1) const {
    return {canvas, origin + place * scale, scale * zoom};
  }
  void fill(std::initializer_list<Point> polygon, Colour colour) const;
  void line(std::initializer_list<Point> points, float width, Colour colour) const;
  void box(Point from, Point to, Colour colour) const;
  void disc(Point centre, float radius, Colour colour) const;
  void oval(Point centre, Point radii, Colour colour) const;
  /// The upper half of an oval.
  void dome(Point foot, Point radii, Colour colour) const;
};

/// From -1 to 1.
[[nodiscard]] inline float wobble(Random& random) {
  return static_cast<float>(random.between(-100, 100)) / 100;
}

/// What grows or stands on a terrain. `random` makes each tile's a little different.
void draw_terrain(const Pen& pen, const Look& look, Random random);
/// A feature that stands on one tile, and joins no other.
void draw_building(const Pen& pen, const Look& look);
/// Those of them that are resources or gather one; nothing for the rest.
void draw_produce(const Pen& pen, const Look& look);
/// A wall, a gate or a dock.
void draw_works(const Pen& pen, const Look& look);
void draw_house(const Pen& pen, Colour roof);
void draw_town(const Pen& pen, int size, bool capital, Colour owner);
void draw_figure(const Pen& pen, Symbol symbol, Colour owner);
/// A sign for what a job makes, within a radius of 1.
void draw_job_sign(const Pen& pen, const Rules& rules, int job);

}  // namespace reeve::draw
