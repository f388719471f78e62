// Every unit's whole journey, planned ahead. For orders that change on the way, use `Traffic`.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "reeve/cost_map.hpp"

namespace reeve {

struct Trip {
  Tile start;
  Tile goal;
};

/// For each trip, the unit's tile at each step from 0 until it comes to its goal for good.
using MovePlan = std::vector<std::vector<Tile>>;

/// All units step at once and each step takes one tick, whatever the terrain. The rules against collisions
/// are those of `Traffic`. It needs a byte for each unit and walkable tile; on a large map, only for the
/// tiles near the unit's way.
class MovePlanner {
 public:
  /// Refuses a start or goal that is a wall, off the map or shared, and a problem that needs over 2 GB.
  [[nodiscard]] static Result<MovePlanner> create(const CostMap& map, std::span<const Trip> trips);
  MovePlanner(MovePlanner&& other) noexcept;
  MovePlanner& operator=(MovePlanner&& other) noexcept;
  ~MovePlanner();

  /// Looks for a first plan. `reached`: there is one. `unreachable`: none exists. `partial`: the search ran
  /// out of memory. `working`: the budget is spent.
  Status solve(Budget& budget);
  /// Lowers the plan's cost until the budget is spent. Returns false once it can go no lower.
  bool improve(Budget& budget);

  /// The best so far; empty until `solve` has succeeded.
  [[nodiscard]] MovePlan plan() const;
  /// The sum over units of the step at which each arrives for good.
  [[nodiscard]] std::int64_t sum_of_costs() const;
  /// The sum of costs if no unit were in another's way. It is known once `solve` has ended.
  [[nodiscard]] std::int64_t lower_bound() const;

 private:
  struct Parts;
  explicit MovePlanner(std::unique_ptr<Parts> parts);
  std::unique_ptr<Parts> parts_;
};

}  // namespace reeve
