// What a step does.
#pragma once

#include "reeve/command.hpp"
#include "world/ground/ground.hpp"

namespace reeve {

[[nodiscard]] std::string to_text(Tile tile);

/// Puts a unit on a tile with its passengers. It forfeits any work in progress.
void relocate(World& world, Unit& unit, Tile to);

[[nodiscard]] Result<> move(World& world, Ground& ground, Unit& unit, Tile to, Events& events);

}  // namespace reeve
