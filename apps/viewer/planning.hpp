// What the user can plan for a colony by dragging a box. It knows no window.
#pragma once

#include "reeve/colony.hpp"

namespace reeve::view {

struct PlanBrush {
  enum class Kind : std::uint8_t {
    gather,  ///< `index` is the kind of work, or -1 for the sources of none.
    haul,
    pull_down,
    leave,
    cancel,
    blueprint,  ///< The building.
    order,      ///< The recipe.
    stockpile,
    area,  ///< The area; one past the last adds one.
    no_area,
  };
  Kind kind = Kind::cancel;
  int index = 0;
  friend bool operator==(PlanBrush, PlanBrush) = default;
};

struct PlanOffer {
  const char* group;
  std::string label;
  PlanBrush brush;
  std::uint32_t colour = 0;
};
[[nodiscard]] std::vector<PlanOffer> plan_offers(const World& world, int player);

/// The tiles of the box between two corners that a brush affects: for a wall, only its rim.
[[nodiscard]] std::vector<Tile> plan_tiles(const Rules& rules, PlanBrush brush, Tile from, Tile to);
/// Tiles that cannot take the brush are passed over; the error says why, if all were.
[[nodiscard]] Result<> plan(World& world, int player, PlanBrush brush, int priority,
                            std::span<const Tile> tiles);

}  // namespace reeve::view
