// Planners in turn, each starting from the best plan of those before: a sketch, rounded counts if there are
// cycles, a proof by counting, and a search of single steps for what counting cannot settle.
#include "reeve/craft.hpp"

#include "craft/any_of.hpp"
#include "craft/prover.hpp"
#include "craft/regression.hpp"
#include "craft/rounding.hpp"
#include "craft/sketch.hpp"

namespace reeve {
namespace {

void join_repeats(craft::Runs& runs) {
  int kept = 0;
  for (const craft::Run run : runs) {
    if (kept > 0 && runs[kept - 1].job == run.job) {
      runs[kept - 1].times += run.times;
    } else {
      runs[kept++] = run;
    }
  }
  runs.resize(kept);
}

}  // namespace

struct CraftPlanner::State {
  explicit State(const RecipeBook& book) : choices(book), problem(choices.plain_book()) {}

  /// Returns a time that no plan beats.
  craft::Number solve() {
    sketcher.sketch(problem, best, plan.missing);
    if (best.time == 0) return 0;
    if (best.time != craft::never) sketcher.invest(problem, best);
    if (problem.budget.spent()) return 0;
    if (problem.has_cycles()) with_part_of_budget(2, [&] { round_counts(problem, best); });
    craft::Number bound = 0;
    with_part_of_budget(3, [&] { bound = prover.prove(problem, best); });
    return bound < best.time ? std::max(bound, search_backward(problem, best)) : bound;
  }

  void with_part_of_budget(int quarters, const auto& work) {
    const std::int64_t held_back = problem.budget.left / 4 * (4 - quarters);
    problem.budget.spend(held_back);
    work();
    problem.budget.spend(-held_back);
  }

  craft::Choices choices;
  craft::Problem problem;
  craft::Sketcher sketcher;
  craft::Prover prover;
  craft::Scheduler scheduler;
  craft::Best best;
  CraftPlan plan;
};

CraftPlanner::CraftPlanner(const RecipeBook& book) : state_(std::make_unique<State>(book)) {}
CraftPlanner::CraftPlanner(CraftPlanner&&) noexcept = default;
CraftPlanner& CraftPlanner::operator=(CraftPlanner&&) noexcept = default;
CraftPlanner::~CraftPlanner() = default;

const CraftPlan& CraftPlanner::plan(const CraftQuery& query) {
  craft::Problem& problem = state_->problem;
  craft::Best& best = state_->best = {};
  CraftPlan& plan = state_->plan = {};
  REEVE_ASSERT(query.times.empty() || count(query.times) == state_->choices.own_recipes());
  problem.pose(query);
  const craft::Number bound = state_->solve();
  plan.work = query.budget.left - problem.budget.left;
  plan.lower_bound = bound == craft::never ? 0 : bound;
  if (best.time == craft::never) {
    plan.status = bound == craft::never ? Status::unreachable : Status::working;
    state_->choices.restore(plan);
    return plan;
  }
  plan.status = Status::reached;
  plan.missing.clear();
  join_repeats(best.runs);
  state_->scheduler.explain(problem, best.runs, plan.steps);
  for (const CraftStep& step : plan.steps) {
    plan.time += step.times * std::ranges::find(problem.jobs, step.recipe, &craft::Job::recipe)->time;
  }
  state_->choices.restore(plan);
  plan.optimal = plan.time == bound;
  return plan;
}

}  // namespace reeve
