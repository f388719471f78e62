// One player's workers and their tasks while advice is being made, and the steps that every method shares.
#pragma once

#include "ai/land/charter.hpp"
#include "base/steps.hpp"
#include "base/util.hpp"
#include "reeve/command.hpp"
#include "world/ground/walker.hpp"

namespace reeve {

/// What it costs to see to one worker, besides its searches.
inline constexpr int work_per_worker = 32;

struct Worker : MovingUnit {
  std::vector<Task> tasks;
  bool at_leisure = false;  ///< Its last advice had nothing of value for it.

  [[nodiscard]] bool busy() const {
    return real->job >= 0 && !tasks.empty() && tasks[0].job == real->job && tasks[0].tile == real->tile;
  }
  /// Whether the AI may give it work.
  [[nodiscard]] bool biddable() const {
    return real->automated && !real->aboard && (tasks.empty() || tasks[0].reason.why != Why::danger);
  }
};

struct Crew {
  const World& world;
  const WorkerPolicy& policy;
  const Ground& ground;
  Walker& walker;
  Charter charter;
  WorkerNotes notes;
  const bool& hurried;  ///< The game wants the best advice so far.
  std::vector<Worker> workers;
};

/// Fills `crew.workers` with the tasks that still stand. A job in progress comes first, unless it is in
/// danger.
Steps muster(Crew& crew);

/// Turns a road to a tile into jobs, and puts before an ordered job those that clear the ground for it.
void spell_out(Crew& crew, Worker& worker);

/// Brings `crew.notes` up to date with the roads that would link the player's cities.
Steps route_links(Crew& crew);

/// Gives each job that the game requested to the nearest worker.
Steps assign_requests(Crew& crew);

/// Gives each worker that has no task the nearest unclaimed job, or sends it home. Links come first, then the
/// tiles around cities, then the rest.
Steps assign_chores(Crew& crew);

/// This turn's commands for one worker. It drops the tasks that prove impossible.
void follow_tasks(Crew& crew, Worker& worker);

/// Gives a worker's next tasks their turns.
void time_tasks(Crew& crew, Worker& worker);

/// A task with its turns, for a worker that is there in so many.
[[nodiscard]] Task timed(const World& world, const Unit& unit, Task task, int turns);

}  // namespace reeve
