// How much memory a game takes, told before it is made.
#pragma once

#include "reeve/game.hpp"

namespace reeve {

/// All that the memory of a game depends on.
struct GameSize {
  const Rules* rules = nullptr;
  Shape shape;
  int players = 1;
  std::int64_t units = 0;
  int charts = 0;   ///< Players who have one,
  int beliefs = 0;  ///< and those who have scouts.
};

/// With the most units that it can start with.
[[nodiscard]] GameSize size_of(const Scenario& scenario);
[[nodiscard]] GameSize size_of(const World& world);

/// About the peak, in bytes, of making the game and playing its first turns, with so many players thinking at
/// once.
[[nodiscard]] std::int64_t memory_needed(const GameSize& size, int threads);

}  // namespace reeve
