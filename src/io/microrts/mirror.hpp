// microRTS's unit table as rules, its frames as a world, and commands as its actions. Each function throws a
// `Fault`, or the JSON library's own exception, at a message that is not as the game writes it.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "reeve/command.hpp"

namespace reeve::microrts {

[[nodiscard]] Rules rules_from(const nlohmann::json& table);

/// With the map's land, and nothing on it.
[[nodiscard]] World world_from(const Rules& rules, const nlohmann::json& state);
/// Brings a world up to a frame. The units that are still there keep their tasks.
void mirror(World& world, const nlohmann::json& state);

[[nodiscard]] inline bool is_waiting(const Unit& unit) {
  return unit.activity.what == Doing::unloading && unit.activity.tile == unit.tile;
}

/// One for each of a player's units that is free to act: its first command, or else a frame's wait.
[[nodiscard]] nlohmann::json actions_for(const World& world, const Advice& advice);

}  // namespace reeve::microrts
