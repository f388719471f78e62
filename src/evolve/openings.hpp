// The search for a genome's first rules.
#pragma once

#include "evolve/contest.hpp"

namespace reeve::evolve {

/// The few openings that grow richest in peace; at least one, which may be empty. The lineage gives the
/// random numbers, and its population's size says how many games to spend.
[[nodiscard]] std::vector<Opening> find_openings(const Scenario& scenario, const Playground& playground,
                                                 Lineage& lineage);

}  // namespace reeve::evolve
