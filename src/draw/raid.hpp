// A world whose units move on a belief.
#pragma once

#include <string>

#include "draw/landscape.hpp"

namespace reeve::draw {

/// Floor and walls: as they are, or under `Overlay::belief` as one team takes them to be.
void draw_raid(const Landscape& scape, const WorldStyle& style);
/// For the caption: the size of each team.
[[nodiscard]] std::string raid_summary(const World& world);

[[nodiscard]] Colour believed_colour(const Belief& belief, Tile tile, Weight truth);
/// A ring wherever a stranger was lost from sight.
void draw_sightings(const Painter& painter, const ScoutTeam& team, Colour colour);
/// From the scout's own tile; empty if it is going nowhere.
[[nodiscard]] std::vector<Tile> path_ahead(const Scout& scout);
/// The outline of its view, unless that is all round.
void draw_cone(const Painter& painter, const Scout& scout, Colour colour);
void draw_scout_plan(const Painter& painter, const Scout& scout, Colour colour);

}  // namespace reeve::draw
