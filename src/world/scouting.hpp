// Shows each player's scouts the world, and takes fugitives who are caught.
#pragma once

#include "reeve/command.hpp"

namespace reeve {

/// A fugitive is caught when a foreign chaser stands beside it, across a side. Then every team looks around.
void run_scouting(World& world, Events& events);

}  // namespace reeve
