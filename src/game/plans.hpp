// Lays a hamlet out from a scenario's drawn plan.
#pragma once

#include "reeve/colony.hpp"

namespace reeve {

/// A plan on the land.
struct LaidPlan {
  int player = 0;
  Tile middle;
  int hamlet = 0;  ///< Its first store.
};

/// Around a tile, or as near as the map allows. `taken` has the tiles of the plans so far.
[[nodiscard]] Result<LaidPlan> lay_plan(World& world, const VillageSettings& settings, int player,
                                        Tile middle, Layer<std::uint8_t>& taken);
/// Once every plan is laid: designates the sources round one, and sets its villagers down. `land` is where
/// they can all get to.
[[nodiscard]] Result<> man_plan(World& world, const VillageSettings& settings, const LaidPlan& plan,
                                std::span<const Tile> land, std::span<Unit* const> villagers,
                                Layer<std::uint8_t>& taken);

}  // namespace reeve
