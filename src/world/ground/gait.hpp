// What the rules let a class of unit walk on, and at what cost. Nothing else reads those keys of the rules.
#pragma once

#include "world/land.hpp"

namespace reeve {

/// Costs are in fragments of a move.
struct Gait {
  int full = 0;  ///< For one turn. Any fragment that is left buys one more step.
  Set terrains = 0;
  Set blocked = 0;                           ///< Features.
  std::array<Set, 2> ways{};                 ///< The features that speed a straight step, and a diagonal.
  std::array<int, limits::kinds> entries{};  ///< By terrain.
  std::array<std::int16_t, limits::kinds> steps{};  ///< By way.

  /// Whether it can be on some land, where its owner has no city.
  [[nodiscard]] bool fits(const Land& land) const {
    return has(terrains, land.terrain) && (land.features & blocked) == 0;
  }
  /// Of a step onto some land, off any way.
  [[nodiscard]] int entry(const Land& land) const { return entries[land.terrain]; }
  [[nodiscard]] int cost(const Land& from, const Land& to, bool diagonal) const {
    int least = entry(to);
    for_each_in(from.features & to.features & ways[diagonal ? 1 : 0],
                [&](int way) { least = std::min<int>(least, steps[way]); });
    return least;
  }
  friend bool operator==(const Gait&, const Gait&) = default;
};

[[nodiscard]] Gait gait_of(const Rules& rules, int type);
/// It goes wherever any of some types can, at the pace of the first.
[[nodiscard]] Gait gait_of_any(const Rules& rules, Set types);
/// It goes only where all of them can.
[[nodiscard]] Gait gait_of_all(const Rules& rules, Set types);

[[nodiscard]] inline int full_moves(const Rules& rules, const Unit& unit) {
  return rules.units[unit.type].moves * rules.fragments;
}

}  // namespace reeve
