// Steps once they are decided: how long each takes, and what it does to the unit's route.
#pragma once

#include <span>

#include "traffic/crowd.hpp"

namespace reeve::traffic {

/// Starts every unit for its next tile, if it has one.
void start_steps(Crowd& crowd, std::span<const int> next);

}  // namespace reeve::traffic
