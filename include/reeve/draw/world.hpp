// A world as a picture. Each terrain's, feature's and unit's `Look` says how it is drawn.
#pragma once

#include <vector>

#include "reeve/draw/painter.hpp"
#include "reeve/world.hpp"

namespace reeve::draw {

/// Later ones cover earlier ones. docs/drawing.md says what each shows.
enum class Overlay : std::uint8_t {
  regions,
  values,
  sites,
  belief,
  visited,
  threat,
  locations,
  worked,
  roads,
  paths,
  tasks,
  time,
};

struct WorldStyle {
  std::vector<Overlay> overlays;
  bool caption = true;           ///< The rules' name, the turn and a few counts.
  int player = 0;                ///< Through whose eyes the overlays look.
  std::span<const float> ai_ms;  ///< For `Overlay::time`: what the game measured on each turn.
};

/// Covers the canvas. It takes time for each tile in view, and a little for each city and unit.
/// The overlays that search, such as `paths` and `regions`, also read the whole map.
void draw_world(const Painter& painter, const World& world, const WorldStyle& style = {});

}  // namespace reeve::draw
