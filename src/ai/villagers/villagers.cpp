// A turn of the villager AI: those whose plans no longer hold think, and then everyone walks or works.
#include "reeve/ai/villagers.hpp"

#include "ai/villagers/shift.hpp"
#include "ai/villagers/thinking.hpp"

namespace reeve {
namespace villagers {
namespace {

/// The thinking of a turn, in tiles flooded. More finds work for the idle sooner, and makes the longest turn
/// longer.
constexpr int least_work = 8'000;
constexpr int work_each = 42;
/// What a villager's thinking costs besides that.
constexpr int work_per_thought = 16;

Advice::Plan without_first_task(const Unit& unit) {
  Advice::Plan plan{unit.id, unit.tasks};
  std::rotate(plan.tasks.begin(), plan.tasks.begin() + 1, plan.tasks.end());
  if (!unit.patrols) plan.tasks.pop_back();
  return plan;
}

/// Needs come first. New plans that the budget does not reach must wait, and the head of the queue goes
/// round.
Steps let_think(Survey& survey, Advice& advice) {
  constexpr std::int64_t stride = 7919;
  const World& world = survey.world();
  const int crew = count(survey.crew);
  std::vector<Agenda>& agendas = survey.agendas;
  std::vector<int> queue;
  for (int i = 0; i < crew; ++i) {
    const auto villager = static_cast<int>((i + stride * world.turn) % crew);
    if (!is_settled(survey, *survey.crew[villager], agendas[villager])) queue.push_back(villager);
  }
  std::ranges::stable_partition(
      queue, [&](int i) { return sees_to_a_need(agendas[i]) || world.turn >= agendas[i].review_on; });
  survey.allow((least_work + work_each * crew) *
               std::int64_t{survey.hires() ? 1 + survey.hiring_period() / 2 : 1});
  co_yield 2 * crew;
  std::optional<Board> board;
  for (const int i : queue) {
    const Unit& unit = *survey.crew[i];
    survey.claims.enter(unit, agendas[i], -1);
    const bool overdue = !agendas[i].steps_aside && !agendas[i].goal && !agendas[i].frontier &&
                         (agendas[i].errands.empty() || world.turn > agendas[i].errands.front().due);
    if (think(Mind(survey, unit), board, agendas[i])) advice.plans.push_back(without_first_task(unit));
    if (overdue) survey.crowd.halt(unit);
    survey.claims.enter(unit, agendas[i], 1);
    co_yield work_per_thought;
  }
  std::ranges::sort(advice.plans, {}, &Advice::Plan::unit);
}

}  // namespace
}  // namespace villagers

struct VillagerAi::State {
  std::optional<villagers::Survey> survey;
  Advice advice;
  Steps steps;

  Steps think(const World& world, int player) {
    if (!survey) survey.emplace(world.grid);
    co_yield survey->begin(world, player);
    advice.village_notes.emplace();
    co_yield villagers::let_think(*survey, advice);
    co_yield villagers::play_turn(*survey, advice);
    std::vector<Agenda>& agendas = advice.village_notes->agendas = std::move(survey->agendas);
    std::ranges::move(survey->fleeing, std::back_inserter(agendas));
    if (!survey->fleeing.empty()) std::ranges::sort(agendas, {}, &Agenda::unit);
  }
};

VillagerAi::VillagerAi() : state_(new State) {}
VillagerAi::VillagerAi(VillagerAi&&) noexcept = default;
VillagerAi& VillagerAi::operator=(VillagerAi&&) noexcept = default;
VillagerAi::~VillagerAi() = default;

Advice VillagerAi::advise(const World& world, int player) {
  begin(world, player);
  return finish();
}

void VillagerAi::begin(const World& world, int player) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  if (!state_) state_ = std::make_unique<State>();  // It may be used again after a move.
  State& state = *state_;
  state.steps = {};
  if (state.survey && state.survey->crowd.adjacency().grid() != world.grid) state.survey.reset();
  state.advice = {.player = player};
  if (has_villagers(world.rules)) state.steps = state.think(world, player);
}

Status VillagerAi::resume(Budget& budget) {
  return state_->steps.resume(budget, [&] { return state_->survey ? state_->survey->work() : 0; });
}

Advice VillagerAi::finish() {
  state_->steps.finish();
  return std::move(state_->advice);
}

}  // namespace reeve
