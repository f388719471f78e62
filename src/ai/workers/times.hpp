// What each turn of a horizon counts for.
#pragma once

#include "ai/land/charter.hpp"

namespace reeve {

/// Weighted output, in sixteenths so that weights can be adjusted finely.
using Worth = std::int64_t;
inline constexpr int fine = RoadTile::fine;

struct Times {
  /// Up to some turn, cities store so much of their spare food.
  struct Spell {
    int until = 0;
    int percent = 100;
  };

  /// What so much in each turn comes to, from one turn to the horizon,
  [[nodiscard]] Worth from(Worth each, int turn) const { return each * std::max(0, horizon - turn); }
  /// and the same for one point of the empire's mood.
  [[nodiscard]] Worth mood_from(int turn) const { return turn < count(mood_left) ? mood_left[turn] : 0; }

  int horizon = 0;
  std::vector<Spell> spells{{horizon}};
  std::vector<Worth> mood_left;
};

}  // namespace reeve
