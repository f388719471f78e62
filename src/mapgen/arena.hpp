// A map for a fair fight.
#pragma once

#include "reeve/mapgen.hpp"

namespace reeve {

/// Replaces all of a world's land with some that looks the same from each start, and returns one start for
/// each player, dealt at random. Three players on square tiles leave a fourth start empty.
[[nodiscard]] Result<std::vector<std::vector<Tile>>> lay_arena(World& world, const LandSettings& settings);

}  // namespace reeve
