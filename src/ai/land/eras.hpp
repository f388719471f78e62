// The stretches of a forecast between one expected trait and the next.
#pragma once

#include "world/land.hpp"

namespace reeve {

struct Era {
  int turn = 0;  ///< On which it begins, counted from now.
  Set traits = 0;
};

/// Today, and then each turn within a horizon on which a player gains one of some traits.
[[nodiscard]] std::vector<Era> eras_of(const World& world, int player, int horizon, Set telling = everything);

/// A player's traits on some turn.
[[nodiscard]] Set traits_on(std::span<const Era> eras, int turn);

/// The traits on which some yield depends.
[[nodiscard]] Set yield_traits(const Rules& rules);

}  // namespace reeve
