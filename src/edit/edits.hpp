// Changes that the user makes to a world. Each leaves it sound, so that the AIs can carry on.
#pragma once

#include <span>

#include "reeve/world.hpp"

namespace reeve {

struct Brush {
  enum class Kind : std::uint8_t { terrain, feature, edge, unit, city, eraser };

  Kind kind = Kind::terrain;
  int index = 0;  ///< Into the rules' list of that kind.
  int owner = 0;
};

/// The eraser takes a tile's units, or else its city or building, or else its features, or else its
/// edges. An edge goes between each tile and the next. Tiles that cannot take the brush are passed over; the
/// error says why, if all were.
[[nodiscard]] Result<> paint(World& world, const Brush& brush, std::span<const Tile> tiles);

/// Puts a world under new rules, matching terrains, features, edges, jobs, traits and unit types by name. It
/// refuses rules that lack something which the world has.
[[nodiscard]] Result<World> under_rules(World world, const Rules& rules);

/// Moves units off ground that they cannot stand on, and brings teams and charts up to date.
void settle(World& world);

}  // namespace reeve
