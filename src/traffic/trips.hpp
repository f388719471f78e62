// What can be said of trips without planning them.
#pragma once

#include "reeve/move_planner.hpp"

namespace reeve {

/// Refuses a start or goal that is a wall, off the map or shared, and more trips than `limits::units`.
/// The error's `line` is the number of the trip at fault, from 1.
Result<> check_trips(const CostMap& map, std::span<const Trip> trips);

/// The sum of costs if no unit were in another's way, for checked trips. One that has no way counts as 0.
[[nodiscard]] std::int64_t fewest_steps(const CostMap& map, std::span<const Trip> trips);

}  // namespace reeve
