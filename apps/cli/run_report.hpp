// What `reeve run` prints.
#pragma once

#include "game/watchdog.hpp"
#include "reeve/world.hpp"

namespace reeve::cli {

/// Milliseconds that the AIs took, over the turns after the first.
struct AiTime {
  double sum = 0;
  double max = 0;
  int turns = 0;
};

void print_report(const World& world, int stalled_units, const AiTime& time, bool json);

}  // namespace reeve::cli
