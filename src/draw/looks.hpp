// What terrains and features look like, in rules that say and in rules that do not.
#pragma once

#include <array>

#include "reeve/rules.hpp"

namespace reeve::draw {

[[nodiscard]] inline bool is_unset(const Look& look) {
  return look.colour == Look{}.colour && look.symbol == Symbol::none;
}

/// Without a look of its own it is blue or earthy, and unlike its neighbours in the rules.
[[nodiscard]] inline Look terrain_look(const Rules& rules, int index) {
  constexpr std::array<std::uint32_t, 3> waters{0x4585b8, 0x336699, 0x5fa0cc};
  constexpr std::array<std::uint32_t, 8> lands{0xa9c06a, 0xb59a62, 0x5f9450, 0xe0cf96,
                                               0x8d8478, 0x7fae8e, 0xb8775a, 0xd9dfd8};
  const Terrain& terrain = rules.terrains[index];
  if (!is_unset(terrain.look)) return terrain.look;
  if (terrain.water) return {waters.at(index % waters.size()), Symbol::water};
  return {lands.at(index % lands.size())};
}

/// Without a look of its own it shows what it does to movement, or else is a spot of its own colour.
[[nodiscard]] inline Look feature_look(const Rules& rules, int index) {
  constexpr std::array<std::uint32_t, 8> spots{0xf0e442, 0x33363d, 0xcc79a7, 0xd55e00,
                                               0x56b4e9, 0xffffff, 0x009e73, 0x7b4fb0};
  const Feature& feature = rules.features[index];
  if (!is_unset(feature.look)) return feature.look;
  if (feature.road || feature.step >= 0) return {0xe8d5a8, Symbol::road};
  if (feature.gate) return {0x8a6a44, Symbol::gate};
  if (feature.dock > 0) return {0x8a6a44, Symbol::dock};
  return {spots.at(index % spots.size()), Symbol::spot};
}

}  // namespace reeve::draw
