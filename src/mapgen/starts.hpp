// Where players start, on generated or hand-drawn land.
#pragma once

#include "reeve/world.hpp"

namespace reeve {

/// Good sites for cities, at least the rules' spacing apart: so many for each player, together and with the
/// capital's first. It always ends, with an error if they cannot fit.
[[nodiscard]] Result<std::vector<std::vector<Tile>>> start_sites(World& world, int cities_each);

}  // namespace reeve
