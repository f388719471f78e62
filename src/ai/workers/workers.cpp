#include "reeve/ai/workers.hpp"

#include "ai/workers/crew.hpp"
#include "ai/workers/planner.hpp"
#include "base/util.hpp"

namespace reeve {
namespace {

Steps make_plans(Crew& crew, bool review_all) {
  co_yield route_links(crew);
  co_yield assign_requests(crew);
  if (crew.policy.method != WorkerMethod::planned) co_return;
  crew.charter.defer_to_planner();
  Planner planner(crew, review_all);
  co_yield planner.think();
}

/// Only now is it known whose tasks have run out. One that has already walked sets out next turn.
Steps employ_the_idle(Crew& crew) {
  std::vector<UnitId> walked;
  for (const Command& command : crew.walker.commands) walked.push_back(unit_of(command));
  std::vector<Worker*> idle;
  for (Worker& worker : crew.workers) {
    if (worker.tasks.empty() && !std::ranges::binary_search(walked, worker.real->id)) idle.push_back(&worker);
  }
  co_yield assign_chores(crew);
  for (Worker* worker : idle) {
    follow_tasks(crew, *worker);
    co_yield work_per_worker;
  }
}

Steps direct(Crew& crew, bool review_all, Advice& advice) {
  co_yield muster(crew);
  for (Worker& worker : crew.workers) crew.walker.enrol(worker);
  const bool automatic = crew.policy.method != WorkerMethod::none && !crew.workers.empty();
  if (automatic) co_yield make_plans(crew, review_all);
  for (Worker& worker : crew.workers) {
    follow_tasks(crew, worker);
    co_yield work_per_worker;
  }
  if (automatic) co_yield employ_the_idle(crew);
  crew.walker.sort_out();
  for (Worker& worker : crew.workers) advice.plans.push_back({worker.real->id, std::move(worker.tasks)});
  advice.commands = std::move(crew.walker.commands);
  advice.worker_notes = std::move(crew.notes);
}

}  // namespace

struct WorkerAi::State {
  WorkerHooks hooks;

  Walker walker;
  bool hurried = false;
  Advice advice;
  Steps steps;

  Steps think(const World& world, int player, WorkerOptions options) {
    const Player& owner = world.players[player];
    walker.begin(world, player);
    Crew crew{
        world,  owner.workers, walker.ground(), walker, Charter(world, player, hooks), owner.worker_notes,
        hurried};
    co_yield scan_work(world.grid.size()) + count(world.cities);
    co_yield direct(crew, options.review_all, advice);
  }
};

WorkerAi::WorkerAi(WorkerHooks hooks) : state_(new State{std::move(hooks)}) {}
WorkerAi::WorkerAi(WorkerAi&& other) noexcept = default;
WorkerAi& WorkerAi::operator=(WorkerAi&& other) noexcept = default;
WorkerAi::~WorkerAi() = default;

Advice WorkerAi::advise(const World& world, int player, const WorkerOptions& options) {
  begin(world, player, options);
  state_->steps.finish();
  return finish();
}

void WorkerAi::begin(const World& world, int player, const WorkerOptions& options) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  state_->hurried = false;
  state_->advice = {.player = player};
  state_->steps = state_->think(world, player, options);
}

Status WorkerAi::resume(Budget& budget) {
  return state_->steps.resume(budget, [&] { return state_->walker.work(); });
}

Advice WorkerAi::finish() {
  state_->hurried = true;
  state_->steps.finish();
  return std::move(state_->advice);
}

}  // namespace reeve
