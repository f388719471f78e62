// What a player with a `Chart` sees, and the world as that player knows it.
#pragma once

#include "reeve/world.hpp"

namespace reeve {

/// Gives a player a chart on which nothing is known. The rules must have room for one more terrain.
void draw_fog(World& world, int player, int sight);

/// Copies onto each chart what its player's units and cities see now.
void update_charts(World& world);

/// A world to hand to a player's AIs, so that they cannot peek: its land is the chart, with a last terrain
/// that nothing can enter for the unknown; and of the others it has only their traits and treaties, the
/// buildings that were seen and the units that are in sight. Advice made from it holds for the true world.
[[nodiscard]] World known_world(const World& world, int player);

}  // namespace reeve
