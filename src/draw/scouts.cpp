#include "reeve/draw/scouts.hpp"

#include <numbers>

#include "draw/raid.hpp"
#include "draw/shapes.hpp"

namespace reeve::draw {

Colour believed_colour(const Belief& belief, Tile tile, Weight truth) {
  constexpr Colour fog{0xaeb4bd};
  constexpr Colour hidden_wall{0x969da9};
  constexpr Colour lamplight{0xffd95a};
  const Knowledge knowledge = belief.knowledge(tile);
  if (knowledge == Knowledge::unknown) return truth == wall ? hidden_wall : fog;
  const Weight weight = belief.weights[tile];
  const bool lit = knowledge == Knowledge::in_sight && weight != wall;
  return blend(weight_colour(weight), lamplight, lit ? 0.45F : 0);
}

void draw_belief(const Painter& painter, const Belief& belief, const std::function<Weight(Tile)>& truth) {
  painter.tiles([&](Tile tile) { return believed_colour(belief, tile, truth(tile)); });
  draw_links(painter, belief.links);
}

void draw_sightings(const Painter& painter, const ScoutTeam& team, Colour colour) {
  for (const Sighting& sighting : team.belief.sightings) {
    const int age = team.belief.now - sighting.tick;
    if (age > 0 && age <= team.settings.memory) painter.mark(sighting.tile, Mark::ring, colour);
  }
}

std::vector<Tile> path_ahead(const Scout& scout) {
  std::vector<Tile> tiles;
  if (scout.status != Status::working) return tiles;
  for (const Scout::Step& step : scout.path) {
    if (step.tile == scout.tile) tiles.clear();  // It may have moved since the plan.
    tiles.push_back(step.tile);
  }
  return tiles;
}

void draw_cone(const Painter& painter, const Scout& scout, Colour colour) {
  if (scout.cone >= 360) return;
  constexpr int slices = 24;
  const View& view = painter.view;
  const Point eye = view.centre(scout.tile);
  const Point way = view.along(view.grid.offset(scout.facing));
  const float radius =
      length(view.along({1, 0})) * static_cast<float>(std::min(scout.sight, limits::map_side));
  const float width = static_cast<float>(scout.cone) * std::numbers::pi_v<float> / 180;
  std::vector<Point> outline{eye};
  for (int i = 0; i <= slices; ++i) {
    const float angle = std::atan2(way.y, way.x) + width * (static_cast<float>(i) / slices - 0.5F);
    outline.push_back(eye + Point{std::cos(angle), std::sin(angle)} * radius);
  }
  outline.push_back(eye);
  painter.canvas.stroke(outline, std::max(view.density, view.scale / 12), faded(colour, 0.7F));
}

void draw_scout_plan(const Painter& painter, const Scout& scout, Colour colour) {
  const std::vector<Tile> tiles = path_ahead(scout);
  if (tiles.empty()) return;
  painter.path(tiles, colour);
  // The part through fog is not planned yet.
  painter.path(line(painter.view.grid, tiles.back(), scout.goal), {colour.rgb, 0.45F}, 0.12F);
  painter.mark(scout.goal, Mark::flag, colour);
}

void draw_scouts(const Painter& painter, const ScoutTeam& team, Colour colour) {
  draw_sightings(painter, team, colour);
  for (const Scout& scout : team.scouts) draw_cone(painter, scout, colour);
  for (const Scout& scout : team.scouts) draw_scout_plan(painter, scout, colour);
  for (const Scout& scout : team.scouts) painter.mark(scout.tile, Mark::disc, colour);
}

}  // namespace reeve::draw
