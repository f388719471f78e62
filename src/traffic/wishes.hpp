// Where a unit would like to step, whatever the others do.
#pragma once

#include <array>

#include "traffic/band.hpp"
#include "traffic/unit.hpp"

namespace reeve::traffic {

inline constexpr int shortcut_reach =
    3;  ///< How far along its route a unit looks for a tile to cut across to.

/// What each of its exits would add to the cost of a unit's journey, and what waiting would.
struct Losses {
  std::array<Cost, most_exits> by_exit;
  Cost by_waiting;
};

[[nodiscard]] Losses losses(const Unit& unit);
/// Of some equal steps in a band, members all take the one that points most at the goal, which keeps the
/// group in shape.
[[nodiscard]] REEVE_INLINE int straightest(const Unit& unit, Exits exits) {
  if ((exits.mask & (exits.mask - 1)) == 0) return *exits;
  const Floor& floor = *unit.floor;
  const unsigned straight_on = exits.mask & floor.along(floor.offset(unit.tile, floor.tile(unit.goal)));
  return *Exits{straight_on != 0 ? straight_on : exits.mask};
}
/// The tile that loses nothing; `none` if the unit has nowhere to go.
[[nodiscard]] REEVE_INLINE int wish(const Unit& unit) {
  if (!unit.route.empty()) return unit.route.back();
  const Exits ways = unit.follows_band() ? unit.ways_down() : Exits{};
  return ways.mask == 0 ? none : unit.floor->next(unit.at, straightest(unit, ways));
}
/// Whether another unit, which takes an exit to a tile, would still be in this one's way there.
[[nodiscard]] REEVE_INLINE bool stays_ahead_of(const Unit& unit, int exit, int to) {
  if (unit.follows_band()) return (unsigned{unit.spot.lower} >> exit & 1) != 0;
  for (int i = 0; i < std::min(count(unit.route), shortcut_reach); ++i) {
    if (unit.ahead(i) == to) return true;
  }
  return false;
}
/// Whether a step, from anywhere, brings the unit nearer to its place.
[[nodiscard]] bool is_progress(const Unit& unit, int from, int to);

}  // namespace reeve::traffic
