// One player's workers and their tasks while advice is being made, and the steps that every method shares.
#pragma once

#include "ai/land/charter.hpp"
#include "ai/survey.hpp"
#include "base/util.hpp"
#include "reeve/command.hpp"

namespace reeve {

struct Worker {
  const Unit* unit = nullptr;
  std::vector<Task> tasks;
  bool at_leisure = false;  ///< Its last advice had nothing of value for it.

  [[nodiscard]] bool busy() const {
    return unit->job >= 0 && !tasks.empty() && tasks[0].job == unit->job && tasks[0].tile == unit->tile;
  }
  /// Whether the AI may give it work.
  [[nodiscard]] bool biddable() const {
    return unit->automated && !unit->aboard && (tasks.empty() || tasks[0].reason.why != Why::danger);
  }
};

struct Crew {
  const World& world;
  const WorkerPolicy& policy;
  const Survey& survey;
  Walker& walker;
  Charter charter;
  WorkerNotes notes;
  std::vector<Worker> workers;
};

/// Fills `crew.workers` with the tasks that still stand. A job in progress comes first, unless it is in
/// danger.
void muster(Crew& crew);

/// Brings `crew.notes` up to date with the roads that would link the player's cities.
void route_links(Crew& crew);

/// Gives each job that the game requested to the nearest worker.
void assign_requests(Crew& crew);

/// Gives each worker that has no task the nearest unclaimed job, or sends it home. Links come first, then the
/// tiles around cities, then the rest.
void assign_chores(Crew& crew);

/// This turn's commands for one worker. It drops the tasks that prove impossible.
void follow_tasks(Crew& crew, Worker& worker, std::vector<Command>& commands);

/// A task with its turns, for a worker that is there in so many.
[[nodiscard]] Task timed(const World& world, const Unit& unit, Task task, int turns);

}  // namespace reeve
