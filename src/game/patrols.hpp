#pragma once

#include "reeve/world.hpp"

namespace reeve {

/// Puts each unit on the largest region that it can cross, and gives it a round of places there. The units of
/// one player and type get the same round.
void draw_patrols(World& world, int waypoints);

}  // namespace reeve
