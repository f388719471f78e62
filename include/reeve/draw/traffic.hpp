// Traffic as a picture. The caller adds the caption.
#pragma once

#include "reeve/draw/painter.hpp"
#include "reeve/traffic.hpp"

namespace reeve::draw {

struct TrafficStyle {
  int movement_class =
      0;  ///< Whose map is the ground. Its walls are blue where another class of its layer can go.
  bool routes = true;
  float phase = 1;  ///< The share of a tick that has passed since the last.
};

/// Covers the canvas with the ground, its ways and links, and the doors in the colours of their teams.
void draw_traffic_ground(const Painter& painter, const Traffic& traffic, const TrafficStyle& style = {});
/// Each unit at its size with its facing, route and place in a queue. Those of higher layers cast a shadow.
void draw_movers(const Painter& painter, const Traffic& traffic, const TrafficStyle& style = {});

}  // namespace reeve::draw
