// A* from all of some goals back to a start. The plain distances to the start, which is mostly a city, are
// cached, and as an estimate they are exact wherever no enemy is in the way. Tiles under threat wait until
// the safe ones have run out. On `path/search.hpp` it takes a quarter longer, which is 4% of `reeve match
// champion expand`.
#pragma once

#include "world/ground/theatre.hpp"

namespace reeve::war {

/// What entering a tile costs on the path of least resistance, by its plain cost and the damage that covers
/// it.
[[nodiscard]] inline int resistance(int cost, int threat) {
  constexpr int least_toll = 4;
  constexpr int most_toll = 40;
  if (cost == 0 || threat == 0) return cost;
  return std::min(Theatre::dearest_step, cost + std::min(most_toll, least_toll + threat / 16));
}

class Approach {
 public:
  struct Way {
    int goal = -1;    ///< -1 if none can be walked to.
    int danger = -1;  ///< The first tile on the way that is under threat, if any is.
  };
  /// The shortest way to any of some goals that is under no threat; with none, the path of least resistance.
  [[nodiscard]] Way find(Theatre& theatre, int type, int from, std::span<const int> goals,
                         const Field& threat);

 private:
  struct Entry {
    int tile = 0;
    int cost = 0;   ///< Of entering it and going on to a goal.
    int next = -1;  ///< In its bucket.
  };

  Field plain_;               ///< The distances to the start.
  Field rest_;                ///< The cost from each tile to a goal; 0 also for those that are out of reach.
  std::vector<int> onward_;   ///< The next tile on that way; -1 at the goal.
  std::vector<int> buckets_;  ///< The first entry with each estimate. Those that wait are under 0.
  std::vector<Entry> entries_;
};

}  // namespace reeve::war
