#include "reeve/ai/workers.hpp"

#include "ai/workers/crew.hpp"
#include "ai/workers/planner.hpp"
#include "base/util.hpp"

namespace reeve {

struct WorkerAi::State {
  WorkerHooks hooks;

  Walker walker;
  std::optional<Crew> crew;
  std::optional<Planner> planner;
};

WorkerAi::WorkerAi(WorkerHooks hooks) : state_(new State{std::move(hooks)}) {}
WorkerAi::WorkerAi(WorkerAi&& other) noexcept = default;
WorkerAi& WorkerAi::operator=(WorkerAi&& other) noexcept = default;
WorkerAi::~WorkerAi() = default;

Advice WorkerAi::advise(const World& world, int player, const WorkerOptions& options) {
  begin(world, player, options);
  Budget unlimited;
  resume(unlimited);
  return finish();
}

void WorkerAi::begin(const World& world, int player, const WorkerOptions& options) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  State& state = *state_;
  const Player& owner = world.players[player];
  state.planner.reset();
  state.walker.begin(world, player);
  Crew& crew = state.crew.emplace(Crew{world, owner.workers, state.walker.ground(), state.walker,
                                       Charter(world, player, state.hooks), owner.worker_notes});
  muster(crew);
  for (Worker& worker : crew.workers) state.walker.enrol(worker);
  if (crew.policy.method == WorkerMethod::none || crew.workers.empty()) return;
  route_links(crew);
  assign_requests(crew);
  if (crew.policy.method != WorkerMethod::planned) return;
  crew.charter.defer_to_planner();
  state.planner.emplace(crew, options.review_all);
}

Status WorkerAi::resume(Budget& budget) {
  REEVE_ASSERT(state_->crew);
  return state_->planner ? state_->planner->think(budget) : Status::reached;
}

Advice WorkerAi::finish() {
  REEVE_ASSERT(state_->crew);
  Crew& crew = *state_->crew;
  if (state_->planner) state_->planner->finish();
  Advice advice{.player = crew.ground.player()};
  for (Worker& worker : crew.workers) follow_tasks(crew, worker);
  if (crew.policy.method != WorkerMethod::none) {
    // Only now is it known whose tasks have run out. One that has already walked sets out next turn.
    std::vector<UnitId> walked;
    for (const Command& command : crew.walker.commands) walked.push_back(unit_of(command));
    std::vector<Worker*> idle;
    for (Worker& worker : crew.workers) {
      if (worker.tasks.empty() && !std::ranges::binary_search(walked, worker.real->id))
        idle.push_back(&worker);
    }
    assign_chores(crew);
    for (Worker* worker : idle) follow_tasks(crew, *worker);
  }
  crew.walker.sort_out();
  for (Worker& worker : crew.workers) advice.plans.push_back({worker.real->id, std::move(worker.tasks)});
  advice.commands = std::move(crew.walker.commands);
  advice.worker_notes = std::move(crew.notes);
  state_->planner.reset();
  state_->crew.reset();
  return advice;
}

}  // namespace reeve
