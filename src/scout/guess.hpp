// The least that is still to pay on the way to a goal, over open ground and through the known links.
#pragma once

#include "scout/ground.hpp"

namespace reeve::scouting {

class Guess {
 public:
  Guess(const Ground& ground, Tile goal);

  /// It never falls by more than a step costs.
  [[nodiscard]] Cost operator()(Tile from) const {
    Cost least = std::min(ground_.estimate(from, goal_), by_the_rest_);
    for (const auto& [tile, onward] : entrances_) {
      if (onward >= least) break;
      least = std::min(least, ground_.estimate(from, tile) + onward);
    }
    return least;
  }

 private:
  struct Entrance {
    Tile tile;
    Cost onward;  ///< From there, through its link.
  };

  const Ground& ground_;
  Tile goal_;
  std::vector<Entrance> entrances_;  ///< The cheapest first.
  Cost by_the_rest_ = impassable;    ///< No way through a link that is not listed costs less.
};

}  // namespace reeve::scouting
