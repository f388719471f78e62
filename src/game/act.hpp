// For programs that report how long the AIs take.
#pragma once

#include "reeve/game.hpp"
#include "world/turn.hpp"

namespace reeve {

/// As in the API, with the turn's traffic run by `watch`.
Events act(World& world, std::span<const Advice> advice, const Stopwatch& watch);

}  // namespace reeve
