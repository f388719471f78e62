// One plan for the whole village, with every recipe that somebody may use.
#include "ai/villagers/board.hpp"

namespace reeve::villagers {
namespace {

/// An order's ingredients are got ready for so many uses at most, or one with no end would strip the land.
constexpr int uses_ahead = 16;

std::vector<int> times_for_anyone(Survey& survey) {
  const Rules& rules = survey.world().rules;
  std::vector<int> times = survey.lore().times();
  for (int i = 0; i < count(times); ++i) {
    const Practice& practice = rules.village.practices[i];
    const SourceKind* source = source_kind(rules, practice.at);
    const auto has_some = [&](const Spots::Spot& spot) {
      return source == nullptr || survey.claims.left(spot.tag, *source) > 0;
    };
    if (times[i] != CraftQuery::forbidden &&
        (survey.usual_speed(practice.work_kind) == 0 ||
         (practice.at >= 0 && std::ranges::none_of(survey.places.with(practice.at).all(), has_some))))
      times[i] = CraftQuery::forbidden;
  }
  return times;
}

/// What lies ready or is on its way, and the tools in anyone's hands.
std::vector<Amount> at_hand(Survey& survey) {
  std::vector<std::int64_t> counts(survey.world().rules.recipes.items.size());
  for (const Unit* unit : survey.crew) {
    for (const Amount held : unit->villager.pack)
      counts[held.item] += survey.lore().is_tool(held.item) ? 1 : 0;
  }
  std::vector<Amount> have;
  for (int item = 0; item < count(counts); ++item) {
    const std::int64_t sum = counts[item] + survey.stock().surplus(item) + survey.claims.overall(item).in;
    if (sum > 0) have.push_back({item, std::min(sum, limits::craft_amount)});
  }
  return have;
}

std::optional<Amount> want_of(Lore& lore, const JobGroup& group) {
  switch (group.sort.chore) {
    case Chore::supply:
    case Chore::target:
      return Amount{group.sort.what, std::min<std::int64_t>(group.total, limits::recipe_number)};
    case Chore::order:
      return Amount{lore.use_of(group.sort.what), std::min<std::int64_t>(group.total, uses_ahead)};
    case Chore::gather: return Amount{lore.taking_from(group.sort.what), 1};
    default: return {};
  }
}

void spend(std::vector<Amount>& have, Amount taken, std::int64_t times) {
  add_to(have, {taken.item, -std::min(taken.count * times, count_of(have, taken.item))});
}

}  // namespace

std::vector<Ingredient> ingredients_for(Survey& survey, const std::deque<JobGroup>& groups) {
  Lore& lore = survey.lore();
  std::map<std::pair<int, int>, std::int64_t> wants;  // By priority, the highest first, and item.
  for (const JobGroup& group : groups) {
    if (const std::optional<Amount> want = want_of(lore, group))
      wants[{-group.sort.priority, want->item}] += want->count;
  }
  CraftQuery query{.have = at_hand(survey), .times = times_for_anyone(survey)};
  std::vector<Ingredient> found;
  for (const auto& [key, amount] : wants) {
    query.want = {{key.second, std::min(amount, limits::craft_amount)}};
    for (const CraftStep& step : lore.plan(query, false).steps) {
      for (const Amount taken : survey.world().rules.recipes.recipes[step.recipe].takes)
        spend(query.have, taken, step.times);
      for (const Amount taken : step.picks) spend(query.have, taken, 1);
      if (step.serves < 0 || !lore.is_real(step.gives.item)) continue;
      found.push_back({step.gives, -key.first});
      if (lore.is_tool(step.gives.item)) add_to(query.have, {step.gives.item, 1});
    }
    spend(query.have, query.want.front(), 1);
  }
  return found;
}

}  // namespace reeve::villagers
