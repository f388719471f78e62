// How much work is left on each of a player's lands, counted from the rules and not from any plan.
#pragma once

#include "base/steps.hpp"
#include "world/ground/atlas.hpp"

namespace reeve {

struct Workload {
  /// One of the areas that workers walk.
  struct Province {
    int network = 0;
    int cities = 0;
    int workers = 0;    ///< Ashore.
    bool duty = false;  ///< Workers should be shipped here: the player has land here, or wants it all done.
    int jobs = 0;       ///< Unfinished tiles, counted only with `duty` or `workers`,
    int own_jobs = 0;   ///< and those of them within the player's borders.
  };

  [[nodiscard]] static Workload counted(const World& world, int player, Atlas& atlas);
  /// The same in parts: it has no jobs until `count_jobs` is done.
  Workload(const World& world, int player, Atlas& atlas);
  Steps count_jobs(const World& world, int player, const Atlas& atlas);

  /// Null for a tile that no worker may stand on.
  [[nodiscard]] Province* at(auto tile) { return areas.of[tile] < 0 ? nullptr : &provinces[areas.of[tile]]; }

  const Areas& areas;
  std::vector<Province> provinces;
  Layer<std::uint8_t> unfinished;
};

}  // namespace reeve
