// Where a unit would like to step, whatever the others do.
#pragma once

#include <array>

#include "traffic/band.hpp"
#include "traffic/unit.hpp"

namespace reeve::traffic {

inline constexpr int shortcut_reach = 3;  ///< How far along its route a unit looks for a tile to cut across to.

/// What each of its exits would add to the cost of a unit's journey, and what waiting would.
struct Losses {
  std::array<Cost, most_exits> by_exit;
  Cost by_waiting;
};

[[nodiscard]] Losses losses(const Unit& unit);
/// The tile that loses nothing; `none` if the unit has nowhere to go.
[[nodiscard]] int wish(const Unit& unit);
/// Whether a step, from anywhere, brings the unit nearer to its place.
[[nodiscard]] bool is_progress(const Unit& unit, int from, int to);

}  // namespace reeve::traffic
