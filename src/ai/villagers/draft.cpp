// From a crafting plan to errands.
#include "ai/villagers/mind.hpp"
#include "base/util.hpp"
#include "world/land.hpp"

namespace reeve::villagers {
namespace {

constexpr int parts_of_a_turn = 4;
constexpr int uses_per_visit = 6;  ///< At most so many share the cost of the walk.
constexpr int most_uses = 10 * limits::load;

std::vector<int> times_with_walks(const Mind& mind, const Wish& wish) {
  std::array<int, limits::kinds> walks{};
  walks.fill(CraftQuery::forbidden);
  for_each_in(mind.lore.lineage(wish.goods).places, [&](int place) {
    if (const auto found = mind.lookout.nearest(place, wish.sweep)) {
      walks[place] = parts_of_a_turn * (found->steps + 1) / std::min(found->uses, uses_per_visit);
    }
  });
  std::vector<int> times = mind.lore.times();
  for (int i = 0; i < count(times); ++i) {
    const int place = mind.rules.village.practices[i].at;
    const int walk = place < 0 ? 0 : walks[place];
    const bool usable = times[i] != CraftQuery::forbidden && walk != CraftQuery::forbidden;
    times[i] =
        usable ? std::min(parts_of_a_turn * times[i] + walk, limits::recipe_number) : CraftQuery::forbidden;
  }
  return times;
}

Purpose purpose_of(const Mind& mind, const Wish& wish, const CraftPlan& plan, const CraftStep& step) {
  Purpose purpose = wish.purpose;
  int length = 0;
  for (int next = step.serves; next >= 0 && length < count(purpose.through); next = plan.steps[next].serves) {
    const int item = plan.steps[next].gives.item;
    if (item != wish.goods && mind.lore.is_real(item) && !contains(purpose.through, item))
      purpose.through[length++] = item;
  }
  return purpose;
}

/// Plays a plan through, taking from the store whatever the pack turns out to lack.
struct Rehearsal {
  const Rules& rules;
  std::vector<Amount> pack;
  std::vector<Amount> taken{};
  std::int64_t heaviest = weight_of(rules, pack);  ///< Less all that is taken, which is picked up first.

  void require(Amount needed) {
    const std::int64_t lack = needed.count - count_of(pack, needed.item);
    if (lack <= 0) return;
    add_to(taken, {needed.item, lack});
    add_to(pack, {needed.item, lack});
  }

  void spend(const std::vector<Amount>& amounts) {
    for (const Amount ingredient : amounts) require(ingredient);
    for (const auto [item, amount] : amounts) add_to(pack, {item, -amount});
  }

  void use(const Recipe& recipe, const std::vector<Amount>& takes) {
    for (const int tool : recipe.tools) require({tool, 1});
    spend(takes);
    for (const Amount made : recipe.makes) add_to(pack, made);
    heaviest = std::max(heaviest, weight_of(rules, pack) - weight_of(rules, taken));
  }
};

/// A villager takes a recipe's `any_of` in the order of its list, whatever the plan has picked. This plays a
/// rehearsed plan again in that way, so that whatever it then has to take is what it would run short of.
Rehearsal as_listed(const Mind& mind, const Wish& wish, const CraftPlan& plan, const Rehearsal& planned) {
  std::vector<Amount> pack = wish.pack;
  for (const Amount taken : planned.taken) add_to(pack, taken);
  Rehearsal rehearsal{mind.rules, pack};
  for (const CraftStep& step : plan.steps) {
    const Recipe& recipe = mind.rules.recipes.recipes[step.recipe];
    for (int i = 0; i < step.times; ++i) rehearsal.use(recipe, ingredients(recipe, rehearsal.pack));
  }
  for (const Amount wanted : wish.want) {
    if (mind.lore.is_real(wanted.item)) rehearsal.require(wanted);
  }
  return rehearsal;
}

/// Every walk is reckoned as out from where the villager stands, and back there before the next.
void add_walk(Draft& draft, int steps, std::int64_t visits = 1) {
  draft.turns += (draft.walk > 0 ? 2 : 1) * steps + (visits - 1) * (steps / 2 + 3);
  draft.walk = std::max(draft.walk, steps);
}

/// The wait if the whole hamlet came at once to a place that few can get at, such as a well down a lane.
int queue_at(const Mind& mind, int tile) {
  constexpr int turns_each = 16;
  constexpr int roomy = 3;
  int stands = 0;
  mind.crowd.adjacency().around(tile, [&](int next, bool) { stands += mind.crowd.open(next) ? 1 : 0; });
  return stands >= roomy ? 0 : (mind.crew - 1) * turns_each / std::max(1, stands * stands);
}

Draft errands_of(const Mind& mind, const Wish& wish, const CraftPlan& plan) {
  Draft draft;
  Rehearsal rehearsal{mind.rules, wish.pack};
  for (const CraftStep& step : plan.steps) {
    if (step.times > most_uses) return {.fits = false};
    const Recipe& recipe = mind.rules.recipes.recipes[step.recipe];
    rehearsal.spend(step.picks);
    for (int i = 0; i < step.times; ++i) rehearsal.use(recipe, recipe.takes);
    draft.errands.push_back(
        {Deed::use, step.recipe, static_cast<int>(step.times), purpose_of(mind, wish, plan, step)});
    draft.turns += step.times * mind.lore.times()[step.recipe];
    const int place = mind.rules.village.practices[step.recipe].at;
    if (place < 0) continue;
    const Find found = *mind.lookout.nearest(place, wish.sweep);
    add_walk(draft, found.steps, divide_up<std::int64_t>(step.times, found.uses));
    if (source_kind(mind.rules, place) == nullptr) draft.queue += queue_at(mind, found.tile);
  }
  for (const Amount wanted : wish.want) {
    if (mind.lore.is_real(wanted.item)) rehearsal.require(wanted);
  }
  for (const auto [item, amount] : wish.spare) rehearsal.require({item, amount + count_of(wish.want, item)});
  for (const auto [item, amount] : rehearsal.taken) {
    draft.errands.insert(draft.errands.begin(),
                         {Deed::take, item, static_cast<int>(amount), wish.purpose, mind.hamlet->store});
  }
  if (!rehearsal.taken.empty())
    add_walk(draft, mind.lookout.steps_to(mind.hamlet->store) + count(rehearsal.taken));
  const std::int64_t room = std::max<std::int64_t>(mind.rules.village.load, weight_of(mind.rules, wish.pack));
  draft.fits = rehearsal.heaviest + weight_of(mind.rules, rehearsal.taken) <= room;
  draft.left = std::move(rehearsal.pack);
  if (std::ranges::all_of(plan.steps, [](const CraftStep& step) { return step.picks.empty(); })) return draft;
  const Rehearsal listed = as_listed(mind, wish, plan, rehearsal);
  draft.fits = listed.heaviest <= room;
  draft.left = listed.pack;
  draft.short_of = listed.taken;
  return draft;
}

/// An item of which the draft would leave too few to make more from, or -1.
int endangered(const Mind& mind, const Wish& wish, const Draft& draft) {
  const auto runs_out = [&](int item) {
    std::int64_t left = count_of(draft.left, item) - (item == wish.goods ? wish.spent : 0);
    if (mind.has_store) left += mind.claims.unreserved(*mind.hamlet, item);
    for (const Errand& errand : draft.errands)
      left -= errand.deed == Deed::take && errand.what == item ? errand.count : 0;
    return left < mind.lore.seed(item);
  };
  if (wish.spent > 0 && runs_out(wish.goods)) return wish.goods;
  for (const Errand& errand : draft.errands) {
    if (errand.deed != Deed::use) continue;
    const Recipe& recipe = mind.rules.recipes.recipes[errand.what];
    for (const Amount ingredient : recipe.takes) {
      if (runs_out(ingredient.item)) return ingredient.item;
    }
    for (const AnyOf& choice : recipe.any_of) {
      if (const auto item = std::ranges::find_if(choice.items, runs_out); item != choice.items.end())
        return *item;
    }
  }
  return -1;
}

}  // namespace

const CraftPlan& plan_for(const Mind& mind, const Wish& wish) {
  CraftQuery query{.want = wish.want, .have = wish.pack, .times = times_with_walks(mind, wish)};
  query.have.insert(query.have.end(), wish.stored.begin(), wish.stored.end());
  query.want.insert(query.want.end(), wish.spare.begin(), wish.spare.end());
  return mind.lore.plan(std::move(query), wish.thorough);
}

std::optional<Draft> draft(const Mind& mind, Wish wish) {
  constexpr int most_seeds = 4;
  for (int seeds = 0; seeds <= most_seeds; ++seeds) {
    const CraftPlan& plan = plan_for(mind, wish);
    if (plan.status != Status::reached) break;
    Draft drafted = errands_of(mind, wish, plan);
    for (const Amount lack : drafted.short_of) add_to(wish.spare, lack);
    if (!drafted.short_of.empty()) continue;
    const int item = drafted.fits && wish.keeps_seeds ? endangered(mind, wish, drafted) : -1;
    if (item < 0) return drafted;
    add_to(wish.want, {item, mind.lore.seed(item)});
  }
  return {};
}

std::vector<Errand> unloading(const Mind& mind, const std::vector<Amount>& pack, Purpose purpose) {
  std::vector<Errand> errands;
  for (const auto [item, amount] : pack) {
    if (is_tool(mind.rules, item)) continue;
    errands.push_back({mind.has_store ? Deed::put : Deed::drop, item, static_cast<int>(amount), purpose,
                       mind.has_store ? mind.hamlet->store : mind.unit.tile});
  }
  return errands;
}

}  // namespace reeve::villagers
