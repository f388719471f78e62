// What the unit types of some rules are good for. It follows from their numbers alone.
#pragma once

#include "world/war/war.hpp"

namespace reeve::war {

/// Whether a commander leads the units of a type. Other AIs lead the rest.
[[nodiscard]] bool is_commanded(const Rules& rules, int type);

/// Turns for a step over plain ground, in hundredths.
[[nodiscard]] inline int pace_of(const UnitType& type) {
  return type.arms.step_time > 0 ? 100 * type.arms.step_time : 100 / std::max(1, type.moves);
}

/// Steps in one go: a turn's, or one if a step takes time.
[[nodiscard]] inline int stride_of(const UnitType& type) {
  return type.arms.step_time > 0 ? std::min(1, type.moves) : type.moves;
}

/// In halves.
[[nodiscard]] inline int mean_damage(const UnitType& shooter, const UnitType& target) {
  const int most = damage_to(shooter, target);
  return most == 0 ? 0 : std::max(most, 2 * most - shooter.arms.scatter);
}

/// Each set is of unit types that a commander leads.
struct Roster {
  Roster() = default;
  explicit Roster(const Rules& rules);

  Set commanded = 0;
  Set for_sale = 0;
  Set fighters = 0;  ///< Armed, and able to move.
  Set gatherers = 0;
  Set makers = 0;
  Set buildings = 0;
  /// Those that fight tile by tile. A stack that shoots on the move has nothing to decide but its target.
  Set tactical = 0;
  bool has_roles = false;  ///< The rules say which types are their tanks, air or anti-air.
  int tempo = 1;           ///< The turns that a step takes, for the quickest of the slow steppers.
};

}  // namespace reeve::war
