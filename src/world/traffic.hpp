// Where units do not stack, the turn takes those that the game sent somewhere through `Traffic`. The AIs move
// the rest themselves.
#pragma once

#include "reeve/command.hpp"

namespace reeve {

/// The units that share a traffic: its place in `World::traffic`, for each player and type.
class Lanes {
 public:
  explicit Lanes(const World& world);

  [[nodiscard]] int of(int player, int type) const;
  [[nodiscard]] CostMap map(int player, int type) const;
  /// Whether each player has traffics of its own, because the ground is not the same for all.
  [[nodiscard]] bool apart() const { return apart_; }

 private:
  const World& world_;
  bool apart_;
};

/// A turn of movement. A `go` task ends on arrival, and a patrolling unit puts it back at the end of its
/// list. One that names a foreign unit follows that unit, and sinks it on coming within range, unless there
/// is a war.
void run_traffic(World& world, Events& events);

}  // namespace reeve
