// From a crafting plan to errands.
#include "ai/villagers/mind.hpp"
#include "base/util.hpp"
#include "world/land.hpp"

namespace reeve::villagers {
namespace {

constexpr int parts_of_a_turn = 4;
constexpr int uses_per_visit = 6;  ///< At most so many share the cost of the walk.
constexpr int most_uses = 10 * limits::load;

std::optional<Find> place_for(const Mind& mind, const Wish& wish, int feature) {
  return wish.at && wish.at->first == feature ? wish.at->second : mind.lookout.nearest(feature, wish.urge);
}

std::vector<int> times_with_walks(const Mind& mind, const Wish& wish) {
  Lore& lore = mind.survey.lore();
  std::array<std::int64_t, limits::kinds> walks{};
  walks.fill(CraftQuery::forbidden);
  for_each_in(lore.lineage(wish.goods).places, [&](int place) {
    if (const std::optional<Find> found = place_for(mind, wish, place)) {
      walks[place] = std::int64_t{parts_of_a_turn} * (mind.turns_for(found->steps + 1) + found->wait) /
                     std::min(found->uses, uses_per_visit);
    }
  });
  std::vector<int> times = lore.times();
  for (int i = 0; i < count(times); ++i) {
    const Practice& practice = mind.rules.village.practices[i];
    const std::int64_t walk = practice.at < 0 ? 0 : walks[practice.at];
    const bool usable = times[i] != CraftQuery::forbidden && walk != CraftQuery::forbidden &&
                        (!wish.heeds_bars || may_do(mind.self, practice.work_kind)) &&
                        (practice.sows < 0 || wish.goods == lore.use_of(i));
    times[i] = usable
                   ? static_cast<int>(std::min<std::int64_t>(
                         parts_of_a_turn * turns_for(mind.rules, mind.self, i) + walk, limits::recipe_number))
                   : CraftQuery::forbidden;
  }
  return times;
}

/// Each with as many as may be taken, the nearest of each item first. What is under a target stays in its
/// store, or it would be carried out and back for ever.
std::vector<Offer> on_offer(const Mind& mind, const Wish& wish) {
  Lore& lore = mind.survey.lore();
  std::vector<Offer> offers = wish.stored_goods;
  for (const int item :
       wish.draw == Draw::nothing ? std::span<const int>() : lore.lineage(wish.goods).items) {
    if (item == wish.goods || mind.survey.stock().unreserved(item) <= 0) continue;
    for (Offer offer : mind.offers(item)) {
      if (wish.draw == Draw::nearby && offer.steps > neighbourhood) continue;
      if (wish.draw != Draw::all && offer.surplus < offer.free.count)
        offer.free.count = std::max(offer.surplus, std::min<std::int64_t>(offer.free.count, lore.seed(item)));
      if (offer.free.count > 0) offers.push_back(offer);
    }
  }
  return offers;
}

Purpose purpose_of(const Mind& mind, const Wish& wish, const CraftPlan& plan, const CraftStep& step) {
  Purpose purpose = wish.purpose;
  int length = 0;
  for (int next = step.serves; next >= 0 && length < count(purpose.through); next = plan.steps[next].serves) {
    const int item = plan.steps[next].gives.item;
    if (item != wish.goods && mind.survey.lore().is_real(item) && !contains(purpose.through, item))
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
    if (mind.survey.lore().is_real(wanted.item)) rehearsal.require(wanted);
  }
  return rehearsal;
}

/// Every walk is reckoned as out from where the villager stands, and back there before the next.
void add_walk(Draft& draft, int turns, std::int64_t visits = 1) {
  draft.turns += (draft.walk > 0 ? 2 : 1) * turns + (visits - 1) * (turns / 2 + 3);
  draft.walk = std::max(draft.walk, turns);
}

/// The wait if the whole hamlet came at once to a place that few can get at, such as a well down a lane; or
/// to the only remedy, where that has room for few.
int queue_at(const Mind& mind, int tile, int recipe, const Purpose& purpose) {
  constexpr int turns_each = 16;
  constexpr int roomy = 3;
  Survey& survey = mind.survey;
  const int place = mind.rules.village.practices[recipe].at;
  int stands = 0;
  survey.crowd.adjacency().around(tile, [&](int next, bool) { stands += mind.reach.open(next) ? 1 : 0; });
  const std::int64_t crew = survey.hands(hamlet_of(mind.world, mind.unit) != nullptr ? mind.self.hamlet : -1);
  std::int64_t wait =
      stands >= roomy ? 0 : (crew - 1) * mind.turns_for(turns_each) / std::max(1, stands * stands);
  const int room = purpose.motive == Motive::need ? room_at(mind.rules, place) : 0;
  if (room > 0 && count(survey.lore().makers(survey.lore().relief(purpose.which))) == 1) {
    const std::int64_t all_room = std::int64_t{room} * std::max(1, count(survey.places.with(place).all()));
    wait += (survey.hands(-1) - 1) / all_room * (survey.lore().times()[recipe] + mind.turns_for(2));
  }
  return static_cast<int>(std::clamp<std::int64_t>(wait, 0, limits::recipe_number));
}

/// A station is booked from the start, so that no more come for it than it will have room for.
void add_use(const Mind& mind, const Wish& wish, Errand errand, Draft& draft) {
  const int place = place_of(mind.rules, errand);
  draft.turns += std::int64_t{errand.count} * turns_for(mind.rules, mind.self, errand.what);
  if (place >= 0) {
    const Find found = *place_for(mind, wish, place);
    add_walk(draft, mind.turns_for(found.steps), divide_up(errand.count, found.uses));
    draft.turns += found.wait;
    if (source_kind(mind.rules, place) == nullptr) {
      draft.queue += queue_at(mind, found.tile, errand.what, wish.purpose);
      errand.tile = mind.world.grid.tile(found.tile);
      errand.fixed = room_at(mind.rules, place) > 0;
    }
  }
  draft.errands.push_back(errand);
}

/// Begins the errands with a round of the heaps, each time to the nearest that is left.
void add_takings(const Mind& mind, const Wish& wish, std::vector<Amount> taken, Draft& draft) {
  std::vector<Errand> round;
  for (const Offer& offer : on_offer(mind, wish)) {
    const std::int64_t amount = std::min(offer.free.count, count_of(taken, offer.free.item));
    if (amount == 0) continue;
    add_to(taken, {offer.free.item, -amount});
    round.push_back({Deed::take, offer.free.item, static_cast<int>(amount), wish.purpose, offer.tile});
  }
  put_in_walking_order(mind.world.grid, mind.unit.tile, round);
  int steps = mind.lookout.steps_to(round.front().tile, wish.urge != Urge::plan);
  for (int i = 1; i < count(round); ++i) steps += mind.world.grid.steps(round[i - 1].tile, round[i].tile);
  add_walk(draft, mind.turns_for(steps) + count(round));
  draft.errands.insert(draft.errands.begin(), round.begin(), round.end());
}

Draft errands_of(const Mind& mind, const Wish& wish, const CraftPlan& plan) {
  Draft draft;
  Rehearsal rehearsal{mind.rules, wish.pack};
  for (const CraftStep& step : plan.steps) {
    if (step.times > most_uses) return {.fits = false};
    const Recipe& recipe = mind.rules.recipes.recipes[step.recipe];
    rehearsal.spend(step.picks);
    for (int i = 0; i < step.times; ++i) rehearsal.use(recipe, recipe.takes);
    add_use(mind, wish,
            {Deed::use, step.recipe, static_cast<int>(step.times), purpose_of(mind, wish, plan, step)},
            draft);
  }
  for (const Amount wanted : wish.want) {
    if (mind.survey.lore().is_real(wanted.item)) rehearsal.require(wanted);
  }
  for (const auto [item, amount] : wish.spare) rehearsal.require({item, amount + count_of(wish.want, item)});
  if (!rehearsal.taken.empty()) add_takings(mind, wish, rehearsal.taken, draft);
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
    left += mind.survey.stock().unreserved(item);
    for (const Errand& errand : draft.errands)
      left -= errand.deed == Deed::take && errand.what == item ? errand.count : 0;
    return left < mind.survey.lore().seed(item);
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

Mind::Mind(Survey& shared, const Unit& villager)
    : survey(shared), unit(villager), reach(shared.crowd, shared.crowd.turf_of(villager), villager.tile) {
  lookout.start(world, reach, unit.tile);
}

const std::vector<Offer>& Mind::offers(int item) const {
  const auto known = offers_.find(item);
  return known != offers_.end() ? known->second
                                : offers_[item] = survey.stock().offers(reach, unit.tile, item);
}

const CraftPlan& plan_for(const Mind& mind, const Wish& wish) {
  CraftQuery query{.want = wish.want, .have = wish.pack, .times = times_with_walks(mind, wish)};
  for (const Offer& offer : on_offer(mind, wish)) query.have.push_back(offer.free);
  query.want.insert(query.want.end(), wish.spare.begin(), wish.spare.end());
  return mind.survey.lore().plan(std::move(query), wish.thorough);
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
    add_to(wish.want, {item, mind.survey.lore().seed(item)});
  }
  return {};
}

}  // namespace reeve::villagers
