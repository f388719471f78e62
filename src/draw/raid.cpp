#include "draw/raid.hpp"

#include "base/util.hpp"
#include "draw/shapes.hpp"
#include "world/names.hpp"

namespace reeve::draw {

void draw_raid(const Landscape& scape, const WorldStyle& style) {
  const World& world = scape.world;
  Set enterable = 0;
  for (const UnitType& type : world.rules.units) enterable |= type.terrains;
  const std::optional<ScoutTeam>& team = world.players[style.player].scouts;
  const bool believed = team && contains(style.overlays, Overlay::belief);
  scape.painter.tiles([&](Tile tile) {
    const bool open = has(enterable, world.land[tile].terrain);
    const Weight truth = open ? static_cast<Weight>(scape.terrain(tile).move) : wall;
    return scape.washed(tile, believed ? believed_colour(team->belief, tile, truth) : weight_colour(truth));
  });
  if (!believed) return;
  draw_sightings(scape.painter, *team, player_colour(style.player));
  for (const Scout& scout : team->scouts) draw_cone(scape.painter, scout, player_colour(style.player));
}

std::string raid_summary(const World& world) {
  std::string words;
  for (int player = 0; player < count(world.players); ++player) {
    if (const std::optional<ScoutTeam>& team = world.players[player].scouts)
      words +=
          (words.empty() ? "" : ", ") + name_of(world, player) + " " + std::to_string(team->scouts.size());
  }
  return words;
}

}  // namespace reeve::draw
