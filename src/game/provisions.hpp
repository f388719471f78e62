// What villagers live on, on land that was not made for them.
#pragma once

#include <string>

#include "reeve/world.hpp"

namespace reeve {

/// Scatters each feature that villagers work at and that their land has none of, so many times as densely as
/// its habitat says. False if there is no such feature.
bool scatter_provisions(World& world, int density);

/// Refuses land that cannot relieve a need as fast as it grows over so many turns, and says why.
[[nodiscard]] Result<> check_provisions(const World& world, int turns);

/// Words for what the land lacks for the hamlets' targets and buildings ever to be met. Empty if it lacks
/// nothing.
[[nodiscard]] std::string lacks_for_targets(const World& world);

}  // namespace reeve
