// A world's picture in two layers, for a program that keeps the lower one and animates the upper.
#pragma once

#include <string>

#include "reeve/draw/world.hpp"

namespace reeve::draw {

/// Where a unit in a city is drawn, in tiles from its centre.
inline constexpr Point beside_city{-0.72F, -0.14F};

/// Where a unit is drawn on its way to its tile.
struct Stride {
  Tile from;
  Point behind;    ///< From the centre of its tile, in pixels.
  float left = 0;  ///< The share of the way that is still to go.
};
using Strides = std::function<Stride(const Unit&)>;

/// Land, overlays and towns.
void draw_scenery(const Painter& painter, const World& world, const WorldStyle& style);
/// The overlays alone, to go over a game's own picture.
void draw_reasons(const Painter& painter, const World& world, const WorldStyle& style);
/// Units, names and whatever is fixed to the canvas. It takes no longer on a large map than on a small one.
void draw_figures(const Painter& painter, const World& world, const WorldStyle& style,
                  const Strides& strides = {});

struct OverlayKind {
  Overlay overlay;
  const char* name;
  const char* meaning;
  bool (*suits)(const World&);  ///< Whether it has anything to show in this kind of game.
};
[[nodiscard]] std::span<const OverlayKind> overlay_kinds();
[[nodiscard]] Result<Overlay> overlay_named(std::string_view name);
/// Those without which a picture of this kind of game says little, such as the searchers' belief in a maze.
[[nodiscard]] std::vector<Overlay> usual_overlays(const World& world);
/// Their names, between commas.
[[nodiscard]] std::string overlay_list();

struct Series {
  std::string_view name;
  std::span<const float> values;  ///< One for each turn.
  Colour colour;
};

/// Lines from zero on a dark card, each with its last value. `print` is the size of the lettering.
void draw_plot(Canvas& canvas, Point top_left, Point size, std::string_view title,
               std::span<const Series> lines, float print);

}  // namespace reeve::draw
