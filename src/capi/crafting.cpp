// The crafting planner, and its last plan.
#include "capi/rules.hpp"

using namespace reeve;
using namespace reeve::capi;

struct reeve_crafter : HandleOf<Kind::crafter> {
  explicit reeve_crafter(const RecipeBook& book) : planner(book), items(book.items.size()) {
    for (const Recipe& recipe : book.recipes) times.push_back(recipe.time);
  }

  CraftPlanner planner;
  std::size_t items;
  std::vector<int> times;
  CraftPlan plan;
};

namespace {

static_assert(REEVE_NONE == CraftQuery::forbidden);

reeve_craft_step craft_step_to_c(const CraftStep& step) {
  return {.recipe = step.recipe,
          .item = step.gives.item,
          .serves = step.serves,
          .times = step.times,
          .gives = step.gives.count};
}

}  // namespace

reeve_status reeve_crafter_create(const reeve_rules* rules, reeve_crafter** out) {
  return create(out, [&] { return std::make_shared<reeve_crafter>(checked(rules).tables.recipes); });
}

reeve_status reeve_crafter_set_time(reeve_crafter* crafter, int32_t recipe, int32_t time) {
  return with(crafter, [&] {
    crafter->times[index_in("recipe", recipe, crafter->times)] =
        in_range("time", time, REEVE_NONE, limits::recipe_number);
  });
}

reeve_status reeve_crafter_plan(reeve_crafter* crafter, const reeve_amount* want, int32_t want_count,
                                const reeve_amount* have, int32_t have_count, int64_t budget,
                                reeve_craft_plan* out, int32_t size) {
  return with(crafter, [&] {
    CraftQuery query{.want = items_from(list_from("want", want, want_count), crafter->items),
                     .have = items_from(list_from("have", have, have_count), crafter->items),
                     .times = crafter->times};
    if (budget != REEVE_NONE) query.budget = budget_from(budget);
    require_room(out, size);
    const CraftPlan& plan = crafter->plan = crafter->planner.plan(query);
    fill(out, size,
         {.outcome = static_cast<int>(plan.status), .time = plan.time, .lower_bound = plan.lower_bound});
  });
}

reeve_status reeve_crafter_steps(const reeve_crafter* crafter, reeve_craft_step* out, int32_t capacity,
                                 int32_t size, int32_t* count) {
  return with(crafter, [&] { give_sized(crafter->plan.steps, out, capacity, size, count, craft_step_to_c); });
}

reeve_status reeve_crafter_picks(const reeve_crafter* crafter, int32_t step, reeve_amount* out,
                                 int32_t capacity, int32_t* count) {
  return with(crafter, [&] {
    const std::vector<CraftStep>& steps = crafter->plan.steps;
    give(steps[index_in("step", step, steps)].picks, out, capacity, count, amount_to_c);
  });
}

reeve_status reeve_crafter_missing(const reeve_crafter* crafter, reeve_amount* out, int32_t capacity,
                                   int32_t* count) {
  return with(crafter, [&] { give(crafter->plan.missing, out, capacity, count, amount_to_c); });
}
