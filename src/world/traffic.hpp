// Where units do not stack, the turn takes those that the game sent somewhere through `Traffic`. The AIs move
// the rest themselves.
#pragma once

#include "reeve/command.hpp"

namespace reeve {

/// A turn of movement. A `go` task ends on arrival, and a patrolling unit puts it back at the end of its
/// list. One that names a foreign unit follows that unit, and sinks it on coming within range, unless there
/// is a war.
void run_traffic(World& world, Events& events);

}  // namespace reeve
