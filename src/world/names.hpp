// What to call a thing in a description, whether or not the game named it.
#pragma once

#include "world/movement.hpp"

namespace reeve {

[[nodiscard]] inline std::string name_of(const City& city) {
  return city.name.empty() ? "the city at " + to_text(city.tile) : city.name;
}

[[nodiscard]] inline std::string name_of(const World& world, int player) {
  const std::string& name = world.players[player].name;
  return name.empty() ? "Player " + std::to_string(player + 1) : name;
}

/// Of an entry in one of the rules' lists: `name_in(rules.jobs, 2, "job")`.
[[nodiscard]] std::string name_in(const auto& entries, int index, const char* kind) {
  return entries[index].name.empty() ? kind + (" " + std::to_string(index)) : entries[index].name;
}

}  // namespace reeve
