#pragma once

#include "world/ground/walker.hpp"

namespace reeve {

/// It holds only scratch memory.
class ScoutAi {
 public:
  /// One step for each of a player's scouts. They plan on the team's belief, and ask the ground only about
  /// the tiles beside them.
  [[nodiscard]] Advice advise(const World& world, int player);

 private:
  ScoutPlanner planner_;
  Walker walker_;
};

}  // namespace reeve
