// The jobs that the player asks for.
#include "ai/land/job_chains.hpp"
#include "ai/workers/crew.hpp"
#include "world/work.hpp"

namespace reeve {
namespace {

bool is_ordered(const Task& task) { return task.reason.why == Why::ordered; }

/// The least work after which a unit could build what a task asks for: one job or two. Empty if it can
/// already, or never.
std::vector<Task> groundwork(const Crew& crew, const Unit& unit, const Task& task) {
  const Rules& rules = crew.world.rules;
  const Job& asked = rules.jobs[task.job];
  const Land& now = crew.world.land[task.tile];
  const Situation here = crew.charter.situation(task.tile);
  if ((now.features & asked.builds) == asked.builds || job_fits(rules, now, asked, here)) return {};
  if (is_foreign(crew.world, unit.owner, now.owner) || !neighbours_allow(crew.world, task.tile, asked))
    return {};
  Set jobs = 0;
  for (int job = 0; job < count(rules.jobs); ++job) {
    if (has(rules.units[unit.type].jobs & ~crew.policy.forbidden, job) &&
        !crew.charter.declined(task.tile, job) && neighbours_allow(crew.world, task.tile, rules.jobs[job]))
      jobs |= only(job);
  }
  std::vector<Task> best;
  int least = 0;
  for_each_job_chain(rules, now, here, jobs, [&](std::span<const JobStep> steps, const Land& after) {
    int work = 0;
    int charges = std::max(1, asked.charges);
    for (const auto [job, terrain] : steps) {
      work += rules.jobs[job].work[terrain];
      charges += rules.jobs[job].charges;
    }
    if (!job_fits(rules, after, asked, here) || charges > charges_of(rules, unit).value_or(charges)) return;
    if (!best.empty() && std::pair(work, count(steps)) >= std::pair(least, count(best))) return;
    least = work;
    best.clear();
    for (const auto [job, terrain] : steps) {
      best.push_back({.aim = Aim::work,
                      .tile = task.tile,
                      .job = job,
                      .terrain = rules.jobs[job].becomes.empty() ? -1 : terrain});
    }
  });
  return best;
}

/// A road along the quickest walk. Where all of that has one, a better one.
std::vector<Task> road_to(Crew& crew, Worker& worker, Tile goal) {
  const Rules& rules = crew.world.rules;
  const int index = crew.world.grid.index(goal);
  if (!crew.walker.reach(worker, index)) return {};
  std::vector<int> way = crew.walker.way_to(index);
  way.insert(way.begin(), worker.at);
  const auto paved = [&](int tile) { return crew.charter.paved(tile); };
  if (!std::ranges::all_of(way, paved)) std::erase_if(way, paved);
  std::vector<Task> tasks;
  for (const int step : way) {
    const Tile tile = crew.world.grid.tile(step);
    int job = crew.charter.road_job(tile, worker.type->jobs);
    // Where the ground has to be cleared first, that is added when the job's turn comes.
    for (int other = 0; other < count(rules.jobs) && job < 0 && !paved(step); ++other) {
      const bool paves =
          has(worker.type->jobs, other) && (rules.jobs[other].builds & road_features(rules)) != 0;
      if (paves && !groundwork(crew, *worker.real, {Aim::work, tile, other}).empty()) job = other;
    }
    if (job >= 0) tasks.push_back({Aim::work, tile, job});
  }
  return tasks;
}

Steps assign_request(Crew& crew, const JobRequest& request) {
  const int index = crew.world.grid.index(request.tile);
  Worker* nearest = nullptr;
  Task best;
  for (Worker& worker : crew.workers) {
    const Unit& unit = *worker.real;
    if (!worker.biddable() || std::ranges::any_of(worker.tasks, is_ordered)) continue;
    if (!has(worker.type->jobs, request.job) ||
        (!can_work(crew.world, unit, request.tile, request.job, crew.charter.own_city(index)) &&
         groundwork(crew, unit, {Aim::work, request.tile, request.job}).empty()))
      continue;
    co_yield work_per_worker;
    if (!crew.walker.reach(worker, index)) continue;
    const int wait = worker.busy() ? std::max(0, worker.tasks[0].finish - crew.world.turn) : 0;
    const Task task =
        timed(crew.world, unit, {Aim::work, request.tile, request.job}, wait + crew.walker.turns(index));
    if (nearest != nullptr && best.finish <= task.finish) continue;
    nearest = &worker;
    best = task;
  }
  if (nearest == nullptr) co_return;
  nearest->tasks.resize(nearest->busy() ? 1 : 0);
  nearest->tasks.push_back(best);
  spell_out(crew, *nearest);
}

}  // namespace

void spell_out(Crew& crew, Worker& worker) {
  std::vector<Task>& tasks = worker.tasks;
  const int at = worker.busy() ? 1 : 0;
  if (at == count(tasks) || worker.real->aboard || !is_ordered(tasks[at])) return;
  std::vector<Task> jobs;
  const bool paving = tasks[at].aim == Aim::pave;
  if (paving) {
    jobs = road_to(crew, worker, tasks[at].tile);
    tasks.erase(tasks.begin() + at);
  } else if (tasks[at].aim == Aim::work && (at == 0 || tasks[0].tile != tasks[at].tile)) {
    jobs = groundwork(crew, *worker.real, tasks[at]);
  }
  tasks.insert(tasks.begin() + at, jobs.begin(), jobs.end());
  if (jobs.empty()) return;
  if (paving) spell_out(crew, worker);
  time_tasks(crew, worker);
}

Steps assign_requests(Crew& crew) {
  for (const JobRequest& request : crew.policy.requests) {
    const auto is_it = [&](const Task& task) { return task.tile == request.tile && task.job == request.job; };
    const auto holds_it = [&](const Worker& worker) { return std::ranges::any_of(worker.tasks, is_it); };
    if (!crew.charter.declined(request.tile, request.job) && std::ranges::none_of(crew.workers, holds_it))
      co_yield assign_request(crew, request);
    co_yield count(crew.workers);
  }
}

}  // namespace reeve
