// What lies between tiles: rivers and walls along a side, and the bridges and gates across them.
#include "world/ground/edges.hpp"

#include "base/util.hpp"
#include "draw/landscape.hpp"

namespace reeve::draw {
namespace {

struct Side {
  Point from;
  Point to;
};

/// Each side once: a tile draws those that it holds, and the others only where the map's picture ends.
std::vector<Side> sides_with(const Landscape& scape, int kind) {
  const View& view = scape.view;
  std::vector<Side> sides;
  for (const Tile tile : scape.tiles) {
    const Point centre = view.centre(tile);
    for (int side = 0; side < view.sides(); ++side) {
      const std::optional<Tile> next = view.grid.step(tile, side);
      if (!next || !has(edges_between(scape.world, tile, *next), kind)) continue;
      const bool seam = length(view.centre(*next) - centre) > 2 * view.scale;
      if (side < own_sides(view.grid) || seam)
        sides.push_back({centre + view.corner(side), centre + view.corner((side + 1) % view.sides())});
    }
  }
  return sides;
}

/// A short bar at a right angle to a side, through its middle.
Side crossing(Side side, float scale) {
  const Point middle = (side.from + side.to) * 0.5F;
  const Point half = across(side.to - side.from) * (scale * 0.13F);
  return {middle - half, middle + half};
}

void draw_kind(const Landscape& scape, int kind) {
  const EdgeKind& edge = scape.world.rules.edges[kind];
  const Colour colour{edge.look.colour};
  const float width = std::max(1.6F, scape.view.scale * (edge.opens != 0 ? 0.2F : 0.12F));
  std::vector<Side> sides = sides_with(scape, kind);
  for (Side& side : sides) side = edge.opens != 0 ? crossing(side, scape.view.scale) : side;
  const Colour rim = darker(colour, edge.blocks || edge.opens != 0 ? 0.65F : 0.18F);
  for (const Side side : sides) segment(scape.canvas, side.from, side.to, width * 1.4F, rim);
  for (const Side side : sides)
    segment(scape.canvas, side.from, side.to, width * 0.9F, lighter(colour, 0.15F));
}

}  // namespace

void draw_edges(const Landscape& scape) {
  const std::vector<EdgeKind>& kinds = scape.world.rules.edges;
  for (const bool crossings : {false, true}) {
    for (int kind = 0; kind < count(kinds); ++kind) {
      if ((kinds[kind].opens != 0) == crossings) draw_kind(scape, kind);
    }
  }
}

}  // namespace reeve::draw
