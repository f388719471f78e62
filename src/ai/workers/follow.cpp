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
  if (is_done(crew.world, task) || crew.charter.declined(task.tile, task.job)) return false;
  const int tile = crew.world.grid.index(task.tile);
  if (unit.automated && !crew.ground.open(crew.ground.gait(unit.type), tile)) return false;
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
  const Unit& unit = *worker.real;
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
  const int safe = crew.walker.refuge(worker);
  if (safe < 0) return;
  const Task task{.tile = crew.world.grid.tile(safe), .reason = {Why::danger}};
  worker.tasks.insert(worker.tasks.begin(), timed(crew.world, *worker.real, task, crew.walker.turns(safe)));
}

/// The others plan around a worker under manual control, so they need to know when its next jobs end.
void time_manual_tasks(Crew& crew, Worker& worker) {
  constexpr int most = 8;
  Unit ghost = *worker.real;
  int turns = 0;
  for (Task& task : std::span(worker.tasks).first(std::min(most, count(worker.tasks)))) {
    if (!crew.walker.reach(crew.ground.moving(ghost), crew.world.grid.index(task.tile))) return;
    task = timed(crew.world, ghost, task, turns + crew.walker.turns(crew.world.grid.index(task.tile)));
    turns = task.finish - crew.world.turn;
    ghost = {.owner = ghost.owner, .type = ghost.type, .tile = task.tile};
  }
}

/// Walks as far towards a tile as this turn allows. False if there is no way.
bool walk(Crew& crew, Worker& worker, Tile goal) {
  if (worker.tile == goal || worker.left == 0) return true;
  if (!crew.walker.reach(worker, crew.world.grid.index(goal))) return false;
  crew.walker.follow(worker, crew.walker.way_to(crew.world.grid.index(goal)));
  return true;
}

/// Whether the task holds the worker for the rest of this turn.
bool pursue(Crew& crew, Worker& worker, Task& task) {
  if (task.aim == Aim::go)
    return walk(crew, worker, task.tile) && (worker.tile != task.tile || task.reason.why != Why::ordered);
  if (task.aim != Aim::work) return true;
  const bool begun = !worker.moved && worker.tile == task.tile && worker.real->job == task.job;
  const bool ready = begun || can_begin(crew, *worker.real, task);
  // Another worker may yet clear the ground or bring the water.
  if (!ready && crew.world.turn >= task.arrive) return false;
  if (!walk(crew, worker, task.tile)) return false;
  if (!ready || worker.tile != task.tile) return true;
  if (!crew.world.rules.jobs[task.job].becomes.empty()) task.terrain = crew.world.land[task.tile].terrain;
  if (!begun) crew.walker.command(worker, Work{worker.real->id, task.job});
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
    if (unit.owner != crew.ground.player() || !is_worker(crew.world.rules, unit)) continue;
    Worker& worker = crew.workers.emplace_back(Worker{crew.ground.moving(unit), unit.tasks});
    worker.at_leisure = !unit.tasks.empty() &&
                        (unit.tasks[0].reason.why == Why::finishing || unit.tasks[0].reason.why == Why::home);
    put_own_job_first(crew, worker);
    std::erase_if(worker.tasks, [&](const Task& task) { return !still_stands(crew, unit, task); });
    if (!unit.automated) {
      time_manual_tasks(crew, worker);
    } else if (!unit.aboard && (crew.ground.dangerous(worker.at) || crew.ground.foreign(worker.at))) {
      flee(crew, worker);
    }
  }
}

void follow_tasks(Crew& crew, Worker& worker) {
  while (!worker.real->aboard && !worker.tasks.empty() && !pursue(crew, worker, worker.tasks.front()))
    worker.tasks.erase(worker.tasks.begin());
}

}  // namespace reeve
