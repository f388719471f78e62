// Where units may not end a turn together, or on some tiles: who has to move over.
#pragma once

#include "reeve/world.hpp"

namespace reeve {

/// The nearest tile that suits as the crow flies, or the centre if none does.
[[nodiscard]] Tile nearest_that(const Grid& grid, Tile centre, const std::function<bool(Tile)>& suits);

/// Moves each unit that is one too many on its tile, or may not stay there, to the nearest on which it may.
/// Those who are at work or came first keep their places.
void spread_units(World& world);

}  // namespace reeve
