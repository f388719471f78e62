// Sets a scenario's villagers down.
#pragma once

#include "reeve/world.hpp"

namespace reeve {

/// The largest piece of land that villagers can walk, row by row. Every hamlet is founded on it.
[[nodiscard]] std::vector<Tile> hamlet_land(const World& world);

/// Founds each player's hamlets in clearings, and moves its villagers there, one to a tile.
[[nodiscard]] Result<> found_hamlets(World& world, const VillageSettings& settings);

}  // namespace reeve
