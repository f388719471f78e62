// Founding cities, boarding ferries, and making and giving up units.
#pragma once

#include "reeve/command.hpp"

namespace reeve {

/// The ferry that a unit is aboard; null if it has none, or that ferry was lost.
[[nodiscard]] inline const Unit* carrier(const World& world, const Unit& unit) {
  return unit.aboard ? world.find(unit.aboard) : nullptr;
}

inline constexpr const char* no_ids_left = "next_id is at its limit, so no id is left for anything new";
[[nodiscard]] inline bool has_ids_left(const World& world) {
  return world.next_id < std::numeric_limits<std::int64_t>::max();
}

/// Whether a task is `EmpireAi`'s to see through.
[[nodiscard]] inline bool is_journey(const Task& task) {
  return (task.aim >= Aim::settle && task.aim <= Aim::wait) || task.aim == Aim::escort;
}

/// Whether the rules have anything for `EmpireAi` to command.
[[nodiscard]] bool has_empires(const Rules& rules);

/// These two remove the unit.
[[nodiscard]] Result<> found(World& world, const Unit& settler, Events& events);
[[nodiscard]] Result<> disband(World& world, const Unit& unit, Events& events);

[[nodiscard]] Result<> board(World& world, Unit& unit, UnitId ferry_id, Events& events);
[[nodiscard]] Result<> build(World& world, int player, const Build& order, Events& events);

}  // namespace reeve
