// What `reeve run` prints.
#pragma once

#include "game/watchdog.hpp"
#include "reeve/world.hpp"

namespace reeve::cli {

/// Milliseconds that the AIs took, over the turns after the first.
struct AiTime {
  struct Clock {
    double sum = 0;
    double max = 0;

    void add(double turn) { *this = {sum + turn, std::max(max, turn)}; }
  };

  Clock wall;
  Clock cpu;  ///< Summed over the threads.
  int turns = 0;
};

void print_report(const World& world, int stalled_units, const AiTime& time, bool json);

}  // namespace reeve::cli
