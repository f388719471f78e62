// The order in which the systems run at the end of a turn: `end_turn`.
#pragma once

#include "reeve/command.hpp"

namespace reeve {

/// Gives every player the traits whose turn has come.
void grant_traits(World& world);

/// Runs some work, and may take its time.
using Stopwatch = std::function<void(const std::function<void()>&)>;
/// As in the API. Traffic thinks as much as any AI does, so it is run by `watch`, unless that is empty.
Events end_turn(World& world, const Stopwatch& watch);

}  // namespace reeve
