// What can be said of trips without planning them.
#pragma once

#include "reeve/move_planner.hpp"
#include "reeve/path.hpp"
#include "traffic/graph.hpp"
#include "traffic/sweep.hpp"

namespace reeve {

/// Refuses a start or goal that is a wall, off the map or shared, and more trips than `limits::units`.
/// The error's `line` is the number of the trip at fault, from 1.
Result<> check_trips(const CostMap& map, std::span<const Trip> trips);

/// The sum of costs if no unit were in another's way, for checked trips. One that has no way counts as 0.
[[nodiscard]] std::int64_t fewest_steps(const CostMap& map, std::span<const Trip> trips);

namespace traffic {

[[nodiscard]] Graph whole_graph(const Floor& floor);

/// Finds ways of fewest steps, whatever the terrain, without covering the map for each.
class Beeline {
 public:
  /// A map with edges or links needs a `Graph`, which knows which of them units can take.
  [[nodiscard]] static bool suits(const CostMap& map);
  explicit Beeline(const CostMap& map);

  [[nodiscard]] const Floor& floor() const { return floor_; }
  /// Both ends included; empty if there is none. It lasts until the next call.
  const std::vector<int>& way(const Trip& trip, Budget& budget);

 private:
  Floor floor_;
  Sweep sweep_;
  Pathfinder pathfinder_;
  std::vector<int> way_;
};

}  // namespace traffic
}  // namespace reeve
