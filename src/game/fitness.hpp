// Whether a scenario can be played on a map that was not made for it.
#pragma once

#include <string>
#include <vector>

#include "reeve/game.hpp"

namespace reeve {

/// Refuses a new world whose units cannot stand, move or live on its land, and says what the land lacks.
[[nodiscard]] Result<> check_fitness(const World& world, const Scenario& scenario);

/// What the user should hear of a world that `new_world` made on a map: what it added, and what is still
/// lacking.
[[nodiscard]] std::vector<std::string> notes_on_map(const World& map, const World& world);

}  // namespace reeve
