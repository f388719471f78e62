// Keeps each worker's tasks true to the world, and turns the first of them into commands.
#include "ai/workers/crew.hpp"
#include "base/util.hpp"
#include "world/fields/state.hpp"
#include "world/work.hpp"

namespace reeve {
namespace {

bool is_done(const World& world, const Task& task) {
  const Job& job = world.rules.jobs[task.job];
  const Land& land = world.land[task.tile];
  if (task.terrain >= 0 && !job.becomes.empty()) return land.terrain == job.becomes[task.terrain];
  if (!job.becomes.empty()) return false;
  return job.builds != 0 ? is_built(land, job) : (land.features & job.removes) == 0;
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
  if (is_free_choice(unit, task) && !crew.charter.allows_now(task.tile, land, task.job)) return false;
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

/// Walks as far towards a tile as this turn allows. Returns in how many turns it is there with movement left,
/// or nothing if there is no way.
std::optional<int> walk(Crew& crew, Worker& worker, Tile goal) {
  if (worker.tile == goal) return worker.left == 0 ? 1 : 0;
  const int index = crew.world.grid.index(goal);
  if (worker.left == 0) return std::clamp(worker.tasks[0].arrive - crew.world.turn, 1, limits::horizon);
  if (!crew.walker.reach(worker, index)) return std::nullopt;
  const int turns = crew.walker.turns(index);
  crew.walker.follow(worker, crew.walker.way_to(index));
  return turns;
}

/// The turn on which a job that is under way ends, unless more workers are to come.
std::optional<int> gang_finish(const Crew& crew, const Task& task) {
  int left = crew.world.rules.jobs[task.job].work[crew.world.land[task.tile].terrain];
  int rate = 0;
  for (const Worker& other : crew.workers) {
    if (other.tasks.empty() || other.tasks[0].tile != task.tile || other.tasks[0].job != task.job) continue;
    if (!other.busy()) return std::nullopt;
    left -= other.real->progress;
    rate += other.type->work;
  }
  return crew.world.turn + divide_up(std::max(1, left), std::max(1, rate));
}

/// Keeps the turns of a worker's tasks true, when it is so far from the first. One that cannot begin yet
/// keeps its wait.
void keep_time(const Crew& crew, Worker& worker, int turns, bool ready) {
  Task& first = worker.tasks[0];
  const auto delay = [](Task& task, int by) {
    for (int* turn : {&task.arrive, &task.finish})
      *turn = static_cast<int>(std::min<std::int64_t>(std::int64_t{*turn} + by, std::int64_t{2} * last_turn));
  };
  const int promised = first.finish;
  const int arrive = std::max(crew.world.turn + turns, ready ? 0 : first.arrive);
  if (worker.busy()) {
    if (crew.world.turn + 1 >= first.finish)
      first.finish = gang_finish(crew, first).value_or(crew.world.turn + 1);
  } else if (first.finish > first.arrive) {
    delay(first, arrive - first.arrive);
  } else {
    first = timed(crew.world, *worker.real, first, turns);
  }
  for (Task& later : std::span(worker.tasks).subspan(1)) {
    if (first.finish > promised && later.finish > later.arrive) delay(later, first.finish - promised);
  }
}

/// Whether the task holds the worker for the rest of this turn.
bool pursue(Crew& crew, Worker& worker, Task& task) {
  if (task.aim == Aim::go)
    return walk(crew, worker, task.tile).has_value() &&
           (worker.tile != task.tile || task.reason.why != Why::ordered);
  if (task.aim != Aim::work) return true;
  const bool begun = !worker.moved && worker.tile == task.tile && worker.real->job == task.job;
  const bool ready = begun || can_begin(crew, *worker.real, task);
  // Another worker may yet clear the ground or bring the water.
  if (!ready && crew.world.turn >= task.arrive) return false;
  const std::optional<int> turns = walk(crew, worker, task.tile);
  if (!turns) return false;
  keep_time(crew, worker, *turns, ready);
  if (!ready || worker.tile != task.tile) return true;
  if (!crew.world.rules.jobs[task.job].becomes.empty()) task.terrain = crew.world.land[task.tile].terrain;
  // A game in which a job is done at once would refuse it without movement, and nothing is lost by waiting.
  const bool at_once =
      crew.world.rules.jobs[task.job].work[crew.world.land[task.tile].terrain] <= worker.type->work;
  if (!begun && (worker.left > 0 || !at_once)) crew.walker.command(worker, Work{worker.real->id, task.job});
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

void time_tasks(Crew& crew, Worker& worker) {
  constexpr int most = 24;
  Unit ghost = *worker.real;
  int turns = 0;
  for (Task& task : std::span(worker.tasks).first(std::min(most, count(worker.tasks)))) {
    if (!crew.walker.reach(crew.ground.moving(ghost), crew.world.grid.index(task.tile))) return;
    task = timed(crew.world, ghost, task, turns + crew.walker.turns(crew.world.grid.index(task.tile)));
    turns = task.finish - crew.world.turn;
    ghost = {.owner = ghost.owner, .type = ghost.type, .tile = task.tile};
  }
}

Steps muster(Crew& crew) {
  for (const Unit& unit : crew.world.units) {
    if (unit.owner != crew.ground.player() || !is_worker(crew.world.rules, unit)) continue;
    Worker& worker = crew.workers.emplace_back(Worker{crew.ground.moving(unit), unit.tasks});
    worker.at_leisure = !unit.tasks.empty() && contains(std::array{Why::finishing, Why::home, Why::saving},
                                                        unit.tasks[0].reason.why);
    put_own_job_first(crew, worker);
    std::erase_if(worker.tasks, [&](const Task& task) { return !still_stands(crew, unit, task); });
    spell_out(crew, worker);
    if (!unit.automated) {
      time_tasks(crew, worker);  // The others plan around it.
    } else if (!unit.aboard && (crew.ground.dangerous(worker.at) || crew.ground.foreign(worker.at))) {
      flee(crew, worker);
    }
    co_yield work_per_worker;
  }
}

void follow_tasks(Crew& crew, Worker& worker) {
  while (!worker.real->aboard && !worker.tasks.empty() && !pursue(crew, worker, worker.tasks.front())) {
    worker.tasks.erase(worker.tasks.begin());
    if (worker.real->job < 0) spell_out(crew, worker);
  }
}

}  // namespace reeve
