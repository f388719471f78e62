// What one job, or two in a row, can make of some land. The planner's longer chains are in `LandStates`.
#pragma once

#include "world/land.hpp"

namespace reeve {

struct JobStep {
  int job = 0;
  int terrain = 0;  ///< Before it.
};

/// Calls `body(steps, after)` for each of some jobs that fits, and then for each that fits after that one.
void for_each_job_chain(const Rules& rules, const Land& land, const Situation& situation, Set jobs,
                        const auto& body) {
  for_each_in(jobs, [&](int first) {
    if (!job_fits(rules, land, rules.jobs[first], situation)) return;
    const Land between = after_job(rules, land, rules.jobs[first]);
    body(std::array{JobStep{first, land.terrain}}, between);
    for_each_in(jobs, [&](int second) {
      if (!job_fits(rules, between, rules.jobs[second], situation)) return;
      body(std::array{JobStep{first, land.terrain}, JobStep{second, between.terrain}},
           after_job(rules, between, rules.jobs[second]));
    });
  });
}

}  // namespace reeve
