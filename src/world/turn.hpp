// The order in which the systems run at the end of a turn: `end_turn`.
#pragma once

#include "world/ground/ground.hpp"
#include "world/war/gunnery.hpp"

namespace reeve {

/// Gives every player the traits whose turn has come.
void grant_traits(World& world);

/// Runs some work, and may take its time.
using Stopwatch = std::function<void(const std::function<void()>&)>;

/// Scratch memory that is worth keeping from one turn to the next.
struct Workbench {
  Ground ground;
  war::Gunnery gunnery;
};

/// As in the API, and adding to `events`.
void apply_all(World& world, int player, std::span<const Command> commands, Workbench& bench, Events& events);
/// Likewise. Traffic thinks as much as any AI does, so it is run by `watch`, unless that is empty.
void end_turn(World& world, const Stopwatch& watch, Workbench& bench, Events& events);

}  // namespace reeve
