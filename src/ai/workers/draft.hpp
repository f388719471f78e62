// A first plan, made greedily.
#pragma once

#include "ai/workers/projects.hpp"

namespace reeve {

/// Makes some rounds the standing ones, without the visits that cannot be made.
void settle(Schedule& schedule, Rounds& rounds);

/// Settles the rounds that the workers came with.
[[nodiscard]] Rounds resume(const District& district, Schedule& schedule);

/// Until every worker is busy for `lookahead` turns, gives the one that is free first the project that adds
/// most for the turns that it takes.
Steps extend(const District& district, const Projects& projects, Schedule& schedule, Rounds& rounds,
             int lookahead);

}  // namespace reeve
