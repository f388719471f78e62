// Jobs: beginning them, and their progress at the turn's end.
#pragma once

#include "reeve/command.hpp"
#include "world/movement.hpp"

namespace reeve {

/// Whether the rules let a unit do a job on a tile as it is now, or why not.
[[nodiscard]] Result<> can_work(const World& world, const Unit& unit, Tile tile, int job, bool own_city);

[[nodiscard]] Result<> begin_job(World& world, const Ground& ground, Unit& unit, int job, Events& events);

/// The features that workers build, but for roads.
[[nodiscard]] Set improvements(const Rules& rules);

/// Some land once a worker has finished a job on it.
[[nodiscard]] Land worked_over(const Rules& rules, const Land& land, const Job& job, bool automated);

void run_work(World& world, Events& events);

}  // namespace reeve
