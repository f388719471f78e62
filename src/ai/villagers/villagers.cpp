// A turn of the villager AI: those whose plans no longer hold think, and then everyone walks or works.
#include "reeve/ai/villagers.hpp"

#include "ai/villagers/shift.hpp"
#include "ai/villagers/thinking.hpp"

namespace reeve {
namespace villagers {
namespace {

/// The thinking of a turn, in tiles flooded. More finds work for the idle sooner, and makes the longest turn
/// longer.
constexpr int least_work = 30'000;
constexpr int work_each = 20;

Advice::Plan without_first_task(const Unit& unit) {
  Advice::Plan plan{unit.id, unit.tasks};
  std::rotate(plan.tasks.begin(), plan.tasks.begin() + 1, plan.tasks.end());
  if (!unit.patrols) plan.tasks.pop_back();
  return plan;
}

/// Needs come first. New plans that the budget does not reach must wait, and the head of the queue goes
/// round.
void let_think(Survey& survey, Advice& advice) {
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
  survey.budget = {(least_work + work_each * crew) *
                   std::int64_t{survey.hires() ? 1 + survey.hiring_period() / 2 : 1}};
  std::optional<Board> board;
  for (const int i : queue) {
    const Unit& unit = *survey.crew[i];
    survey.claims.enter(unit, agendas[i], -1);
    const bool overdue = !agendas[i].steps_aside && !agendas[i].goal && !agendas[i].frontier &&
                         (agendas[i].errands.empty() || world.turn > agendas[i].errands.front().due);
    if (think(Mind(survey, unit), board, agendas[i])) advice.plans.push_back(without_first_task(unit));
    if (overdue) survey.crowd.halt(unit);
    survey.claims.enter(unit, agendas[i], 1);
  }
  std::ranges::sort(advice.plans, {}, &Advice::Plan::unit);
}

}  // namespace
}  // namespace villagers

struct VillagerAi::State {
  explicit State(const Grid& grid) : survey(grid) {}

  villagers::Survey survey;
};

VillagerAi::VillagerAi() = default;
VillagerAi::VillagerAi(VillagerAi&&) noexcept = default;
VillagerAi& VillagerAi::operator=(VillagerAi&&) noexcept = default;
VillagerAi::~VillagerAi() = default;

Advice VillagerAi::advise(const World& world, int player) {
  REEVE_ASSERT(player >= 0 && player < count(world.players));
  if (!has_villagers(world.rules)) return {.player = player};
  if (!state_ || state_->survey.crowd.adjacency().grid() != world.grid)
    state_ = std::make_unique<State>(world.grid);
  villagers::Survey& survey = state_->survey;
  survey.begin(world, player);
  Advice advice{.player = player, .village_notes = VillageNotes{}};
  villagers::let_think(survey, advice);
  villagers::play_turn(survey, advice);
  std::vector<Agenda>& agendas = advice.village_notes->agendas = std::move(survey.agendas);
  std::ranges::move(survey.fleeing, std::back_inserter(agendas));
  if (!survey.fleeing.empty()) std::ranges::sort(agendas, {}, &Agenda::unit);
  return advice;
}

}  // namespace reeve
