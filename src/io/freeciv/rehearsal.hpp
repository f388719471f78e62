// Plans as fixed lists of steps. The server carries out such a list blindly and as fast as it can, and
// discards it at the first illegal step, so the plans are played out beforehand on a copy of the world.
#pragma once

#include "reeve/command.hpp"

namespace reeve::freeciv {

/// A job; or else a move, if the tile is another than the last; or else a pause until the next turn.
struct Step {
  Tile tile;
  int job = -1;
};

struct Itinerary {
  UnitId unit;
  bool drops_job = false;  ///< Otherwise the steps begin once the job in hand is done.
  std::vector<Task> jobs;  ///< Those that it finishes, with their turns.
  std::vector<Step> steps;
};

/// `end_turn` without the cities' part.
Events advance_workers(World& world);

/// An itinerary for each of a player's automated workers, from its tasks, as far as the policy's horizon.
/// Unless the world's timing is `punctual`, no step relies on when another worker gets something done.
[[nodiscard]] std::vector<Itinerary> rehearse(World world, int player, bool punctual);

/// Gives a unit's tasks the turns of the rehearsal, which knows every road and so may be quicker than the
/// plan. Returns those that became orders.
std::vector<Task> retime(std::vector<Task>& tasks, const Itinerary& itinerary);

}  // namespace reeve::freeciv
