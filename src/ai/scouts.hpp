#pragma once

#include "base/steps.hpp"
#include "world/ground/walker.hpp"

namespace reeve {

/// It holds only scratch memory.
class ScoutAi {
 public:
  /// One step for each of a player's scouts. They plan on the team's belief, and ask the ground only about
  /// the tiles beside them.
  void begin(const World& world, int player) { steps_ = think(world, player); }
  Status resume(Budget& budget) {
    return steps_.resume(budget, [&] { return walker_.work(); });
  }
  /// Once `resume` has said `reached`.
  [[nodiscard]] Advice finish() { return std::move(advice_); }

 private:
  Steps think(const World& world, int player);

  ScoutPlanner planner_;
  Walker walker_;
  Advice advice_;
  Steps steps_;
};

}  // namespace reeve
