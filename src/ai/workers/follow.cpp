// Keeps each worker's tasks true to the world, and turns the first of them into commands.
#include "ai/workers/crew.hpp"
#include "base/util.hpp"
#include "world/work.hpp"

namespace reeve {
namespace {

bool is_done(const World& world, const Task& task) {
  const Job& job = world.rules.jobs[task.job];
  const Land& land = world.land[task.tile];
  if (task.terrain >= 0 && !job.becomes.empty()) return land.terrain == job.becomes[task.terrain];
  if (!job.becomes.empty()) return false;
  return job.builds != 0 ? (land.features & job.builds) == job.builds : (land.features & job.removes) == 0;
}

bool is_free_choice(const Unit& unit, const Task& task) {
  return unit.automated && task.reason.why != Why::ordered;
}

bool still_stands(const Crew& crew, const Unit& unit, const Task& task) {
  if (task.aim == Aim::go) return task.reason.why == Why::ordered;  // The others are chosen afresh each turn.
  if (task.aim != Aim::work) return true;
  if (is_done(crew.world, task)) return false;
  const int tile = crew.world.grid.index(task.tile);
  if (unit.automated && !crew.survey.open(tile, crew.world.rules.units[unit.type].terrains)) return false;
  return !is_free_choice(unit, task) ||
         (!crew.charter.locked(tile) && !has(crew.policy.forbidden, task.job) &&
          in_leash(crew.world, unit, task.tile));
}

bool can_begin(const Crew& crew, const Unit& unit, const Task& task) {
  const Land& land = crew.world.land[task.tile];
  if (task.terrain >= 0 && task.terrain != land.terrain) return false;
  if (is_free_choice(unit, task) && !crew.charter.allows(task.tile, land, task.job)) return false;
  return static_cast<bool>(can_work(crew.world, unit, task.tile, task.job,
                                    crew.charter.own_city(crew.world.grid.index(task.tile))));
}

void put_own_job_first(const Crew& crew, Worker& worker) {
  const Unit& unit = *worker.unit;
  if (unit.job < 0 || worker.busy() || (!unit.automated && !worker.tasks.empty())) return;
  Task task{.aim = Aim::work, .tile = unit.tile, .job = unit.job, .reason = {Why::finishing}};
  const auto same = [&](const Task& other) { return other.tile == task.tile && other.job == task.job; };
  if (const auto listed = std::ranges::find_if(worker.tasks, same); listed != worker.tasks.end()) {
    task = *listed;
    worker.tasks.erase(listed);
  }
  worker.tasks.insert(worker.tasks.begin(), timed(crew.world, unit, task, 0));
}

void flee(Crew& crew, Worker& worker) {
  const Set terrains = crew.world.rules.units[worker.unit->type].terrains;
  const int safe = crew.walker.search(crew.survey, *worker.unit, 8,
                                      [&](int tile) { return crew.survey.open(tile, terrains); });
  if (safe < 0) return;
  const Task task{.tile = crew.world.grid.tile(safe), .reason = {Why::danger}};
  worker.tasks.insert(worker.tasks.begin(), timed(crew.world, *worker.unit, task, crew.walker.turns(safe)));
}

/// The others plan around a worker under manual control, so they need to know when its next jobs end.
void time_manual_tasks(Crew& crew, Worker& worker) {
  constexpr int most = 8;
  Unit ghost = *worker.unit;
  int turns = 0;
  for (Task& task : std::span(worker.tasks).first(std::min(most, count(worker.tasks)))) {
    if (!crew.walker.reach(crew.survey, ghost, task.tile)) return;
    task = timed(crew.world, ghost, task, turns + crew.walker.turns(crew.world.grid.index(task.tile)));
    turns = task.finish - crew.world.turn;
    ghost = {.owner = ghost.owner, .type = ghost.type, .tile = task.tile};
  }
}

/// Walks a stand-in for the unit as far towards a tile as this turn allows. False if there is no way.
bool walk(Crew& crew, Unit& ghost, Tile goal, std::vector<Command>& commands) {
  const World& world = crew.world;
  const int full = full_moves(world.rules, ghost);
  if (ghost.tile == goal || ghost.spent >= full) return true;
  if (!crew.walker.reach(crew.survey, ghost, goal)) return false;
  for (const int index : crew.walker.path(world.grid.index(goal))) {
    if (ghost.spent >= full) break;
    const Tile next = world.grid.tile(index);
    const bool diagonal = world.grid.is_diagonal(*world.grid.direction(ghost.tile, next));
    ghost.spent += step_cost(world.rules, world.rules.units[ghost.type], world.land[ghost.tile],
                             world.land[next], diagonal);
    ghost.tile = next;
    ghost.job = -1;
    commands.emplace_back(Move{ghost.id, next});
  }
  return true;
}

/// Whether the task holds the worker for the rest of this turn.
bool pursue(Crew& crew, Unit& ghost, Task& task, std::vector<Command>& commands) {
  if (task.aim == Aim::go) {
    return walk(crew, ghost, task.tile, commands) &&
           (ghost.tile != task.tile || task.reason.why != Why::ordered);
  }
  if (task.aim != Aim::work) return true;
  const bool begun = ghost.tile == task.tile && ghost.job == task.job;
  const bool ready = begun || can_begin(crew, ghost, task);
  // Another worker may yet clear the ground or bring the water.
  if (!ready && crew.world.turn >= task.arrive) return false;
  if (!walk(crew, ghost, task.tile, commands)) return false;
  if (!ready || ghost.tile != task.tile) return true;
  if (!crew.world.rules.jobs[task.job].becomes.empty()) task.terrain = crew.world.land[task.tile].terrain;
  if (!begun) commands.emplace_back(Work{ghost.id, task.job});
  return true;
}

}  // namespace

Task timed(const World& world, const Unit& unit, Task task, int turns) {
  task.arrive = task.finish = world.turn + turns;
  if (task.aim != Aim::work) return task;
  const int done = unit.tile == task.tile && unit.job == task.job ? unit.progress : 0;
  const int left = world.rules.jobs[task.job].work[world.land[task.tile].terrain] - done;
  task.finish += divide_up(std::max(left, 1), std::max(world.rules.units[unit.type].work, 1));
  return task;
}

void muster(Crew& crew) {
  for (const Unit& unit : crew.world.units) {
    if (unit.owner != crew.survey.player() || !is_worker(crew.world.rules, unit)) continue;
    Worker& worker = crew.workers.emplace_back(Worker{&unit, unit.tasks});
    worker.at_leisure = !unit.tasks.empty() &&
                        (unit.tasks[0].reason.why == Why::finishing || unit.tasks[0].reason.why == Why::home);
    put_own_job_first(crew, worker);
    std::erase_if(worker.tasks, [&](const Task& task) { return !still_stands(crew, unit, task); });
    const int tile = crew.world.grid.index(unit.tile);
    if (!unit.automated) {
      time_manual_tasks(crew, worker);
    } else if (!unit.aboard && (crew.survey.dangerous(tile) || crew.survey.foreign(tile))) {
      flee(crew, worker);
    }
  }
}

void follow_tasks(Crew& crew, Worker& worker, std::vector<Command>& commands) {
  const Unit& unit = *worker.unit;
  if (unit.aboard) return;
  Unit ghost{.id = unit.id,
             .owner = unit.owner,
             .type = unit.type,
             .tile = unit.tile,
             .spent = unit.spent,
             .job = unit.job,
             .automated = unit.automated};
  while (!worker.tasks.empty() && !pursue(crew, ghost, worker.tasks.front(), commands))
    worker.tasks.erase(worker.tasks.begin());
}

}  // namespace reeve
