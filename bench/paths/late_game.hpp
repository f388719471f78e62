// The map of a 4X game in its last age, made from a seed.
#pragma once

#include "reeve/cost_map.hpp"

namespace reeve::bench {

struct LateGame {
  int width = 0;
  int height = 0;
  /// The share of the land, in percent, whose cities are joined by free rails. Elsewhere they have roads.
  int railed = 0;
  std::uint64_t seed = 0;
};

/// Hexes that wrap from east to west, with seas, rough ground, rivers, cities and zones of control.
[[nodiscard]] CostMap late_game_map(const LateGame& game);

/// Prints the times of Reeve and Boost.Graph on such maps. Returns how many of their paths differ in arrival.
[[nodiscard]] int race_late_games();

}  // namespace reeve::bench
