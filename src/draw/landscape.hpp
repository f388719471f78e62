// The layers of a world's picture, from the bottom up.
#pragma once

#include <vector>

#include "draw/layers.hpp"
#include "draw/looks.hpp"
#include "draw/sprites.hpp"

namespace reeve::draw {

/// From this scale up, sprites can be made out.
inline constexpr float smallest_sprite = 11;

using Curve = std::array<Point, 9>;

/// A Bézier curve that leaves and arrives in line with two handles.
[[nodiscard]] Curve curve(Point from, Point first_handle, Point second_handle, Point to);
/// The same about one corner.
[[nodiscard]] Curve bend(Point from, Point corner, Point to);

/// A see-through colour for each tile.
using Wash = std::function<Colour(Tile)>;
inline constexpr Colour no_colour{0, 0};

/// What the layers share.
struct Landscape {
  Landscape(const Painter& target, const World& shown);

  [[nodiscard]] const Terrain& terrain(Tile tile) const {
    return world.rules.terrains[world.land[tile].terrain];
  }
  [[nodiscard]] Look look(Tile tile) const { return terrain_look(world.rules, world.land[tile].terrain); }
  [[nodiscard]] Look look(int feature) const { return feature_look(world.rules, feature); }
  [[nodiscard]] Set features_like(Symbol symbol) const;
  [[nodiscard]] bool has_city(Tile tile) const;
  /// The same numbers for a tile in every picture.
  [[nodiscard]] Random luck(Tile tile) const;
  [[nodiscard]] Pen pen(Tile tile) const { return {canvas, view.centre(tile), view.scale}; }
  /// From the centre of a tile to the middle of a side.
  [[nodiscard]] Point to_side(int side) const {
    return view.along(view.grid.offset(side % view.sides())) * 0.5F;
  }
  /// A tile's colour under the washes, where tiles are too small to tint one by one.
  [[nodiscard]] Colour washed(Tile tile, Colour colour) const;

  const Painter& painter;
  Canvas& canvas;
  const View& view;
  const World& world;
  std::vector<Tile> tiles;   ///< Those in view, row by row; none if they are too small to draw one by one.
  std::vector<Tile> cities;  ///< Sorted.
  std::vector<Wash> washes;
};

/// Terrain, coasts and fields.
void draw_ground(const Landscape& scape);
void draw_borders(const Landscape& scape);
void draw_rivers(const Landscape& scape);
void draw_roads(const Landscape& scape);
void draw_edges(const Landscape& scape);

/// The overlays that colour the ground. Find them before it is drawn.
[[nodiscard]] std::vector<Wash> washes_for(const Landscape& scape, const WorldStyle& style);
/// The numbers that go with those colours.
void draw_wash_labels(const Landscape& scape, const WorldStyle& style);
void draw_overlays(const Landscape& scape, const WorldStyle& style);

/// A round sign for a job, with a ring for the share of it that is done.
void draw_job_badge(const Pen& pen, const Rules& rules, int job, Colour ring, float done);

}  // namespace reeve::draw
