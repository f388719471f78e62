// What scouts know and mean to do, as a picture.
#pragma once

#include "reeve/draw/painter.hpp"
#include "reeve/scout.hpp"

namespace reeve::draw {

/// Covers the canvas with the map as it is believed to be. Fog is grey, and the walls that it hides show
/// faintly through it; what is in sight is lit.
void draw_belief(const Painter& painter, const Belief& belief, const std::function<Weight(Tile)>& truth);

/// Each scout with its cone, its intended path and a flag on its goal, and a ring where a stranger was lost
/// from sight.
void draw_scouts(const Painter& painter, const ScoutTeam& team, Colour colour);

}  // namespace reeve::draw
