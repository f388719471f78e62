// A river with bridges and docks, and a walled yard with gates for each player.
#pragma once

#include "reeve/mapgen.hpp"

namespace reeve {

/// Replaces all of a world's land. Returns the middle of each player's yard, as its one start.
[[nodiscard]] Result<std::vector<std::vector<Tile>>> lay_valley(World& world);

}  // namespace reeve
