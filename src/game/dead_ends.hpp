// What a war's rules offer, but no side of a new world could ever have.
#pragma once

#include <string>
#include <vector>

#include "reeve/world.hpp"

namespace reeve {

/// One line for each unit type that has a price and can never be made, or has damage and can never shoot.
[[nodiscard]] std::vector<std::string> dead_ends(const World& world);

}  // namespace reeve
