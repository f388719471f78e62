#include "ai/villagers/lore.hpp"

namespace reeve::villagers {
namespace {

constexpr Budget for_one_plan{1500};
constexpr int tiles_per_craft_work = 3;
constexpr int largest_seed = 8;

}  // namespace

bool is_too_heavy(const Rules& rules, const Recipe& recipe) {
  return std::max(weight_of(rules, recipe.takes), weight_of(rules, recipe.makes)) > rules.village.load;
}

bool gathers(const Rules& rules, int recipe) {
  const Practice& practice = rules.village.practices[recipe];
  return source_kind(rules, practice.at) != nullptr && practice.relieves == NeedLevels{};
}

RecipeBook Lore::whole_book() const {
  RecipeBook book = rules_.recipes;
  book.items.resize(taking_from(count(rules_.features)));
  for (int i = 0; i < count(book.recipes); ++i) {
    const Practice& practice = rules_.village.practices[i];
    std::vector<Amount>& makes = book.recipes[i].makes;
    for (int need = 0; need < count(rules_.village.needs); ++need) {
      if (practice.relieves[need] > 0) makes.push_back({relief(need), practice.relieves[need]});
    }
    makes.push_back({use_of(i), 1});
    if (gathers(rules_, i)) makes.push_back({taking_from(practice.at), 1});
  }
  return book;
}

Lore::Lore(const Rules& rules, Set present, bool makes_tools, const Declined& declined, Budget& budget)
    : rules_(rules),
      budget_(budget),
      book_(whole_book()),
      planner_(book_),
      tools_(book_.items.size()),
      makers_(book_.items.size()),
      lineages_(book_.items.size()),
      seeds_(book_.items.size()) {
  for (const Recipe& recipe : book_.recipes) {
    for (const int tool : recipe.tools) tools_[tool] = true;
  }
  for (int i = 0; i < count(book_.recipes); ++i) {
    const Recipe& recipe = rules.recipes.recipes[i];
    const int place = rules.village.practices[i].at;
    const bool banned =
        !makes_tools && std::ranges::any_of(recipe.makes, [&](Amount made) { return is_tool(made.item); });
    const bool refused = place < 0 && std::ranges::any_of(
                                          declined.all(),
                                          [&](const Order& order) {
                                            return order.kind == OrderKind::toil && order.what == i;
                                          });
    const bool usable =
        !is_too_heavy(rules, recipe) && !banned && !refused && (place < 0 || has(present, place));
    times_.push_back(usable ? std::max(1, recipe.time) : CraftQuery::forbidden);
    for (const Amount made : book_.recipes[i].makes) {
      if (usable) makers_[made.item].push_back(i);
    }
  }
}

std::vector<int> Lore::all_makers(int item) const {
  std::vector<int> recipes;
  for (int i = 0; i < count(book_.recipes); ++i) {
    if (count_of(book_.recipes[i].makes, item) > 0) recipes.push_back(i);
  }
  return recipes;
}

const CraftPlan& Lore::plan(CraftQuery query, bool thorough) {
  query.budget = thorough ? for_one_plan : Budget{0};
  const CraftPlan& plan = planner_.plan(query);
  budget_.spend(tiles_per_craft_work * plan.work);
  return plan;
}

const Lore::Lineage& Lore::lineage(int item) {
  if (lineages_[item]) return *lineages_[item];
  Lineage& lineage = lineages_[item].emplace();
  std::vector<int> items{item};
  const auto include = [](std::vector<int>& list, int entry) {
    if (!contains(list, entry)) list.push_back(entry);
  };
  for (int i = 0; i < count(items); ++i) {
    for (const int maker : makers_[items[i]]) {
      if (const int place = rules_.village.practices[maker].at; place >= 0) lineage.places |= only(place);
      for (const Amount taken : book_.recipes[maker].takes) include(items, taken.item);
      for (const AnyOf& choice : book_.recipes[maker].any_of) {
        for (const int member : choice.items) include(items, member);
      }
      for (const int tool : book_.recipes[maker].tools) {
        include(items, tool);
        include(lineage.tools, tool);
      }
    }
  }
  std::erase_if(items, [&](int one) { return !is_real(one); });
  lineage.items = std::move(items);
  return lineage;
}

int Lore::sown_from(int item) const {
  for (int i = 0; i < count(times_); ++i) {
    if (rules_.village.practices[i].sows >= 0 && times_[i] != CraftQuery::forbidden &&
        count_of(book_.recipes[i].takes, item) > 0)
      return largest_seed;
  }
  return 0;
}

int Lore::seed(int item) {
  if (seeds_[item]) return *seeds_[item];
  if (const int kept = sown_from(item); kept > 0) return seeds_[item].emplace(kept);
  // Most things can be made from nothing, which spares the planning.
  const auto from_nothing = [&](int maker) {
    const Recipe& recipe = book_.recipes[maker];
    return recipe.takes.empty() && recipe.any_of.empty() && recipe.tools.empty();
  };
  if (makers_[item].empty() || std::ranges::any_of(makers_[item], from_nothing))
    return seeds_[item].emplace(0);
  CraftQuery query{.times = times_};
  for (int other = 0; is_real(other); ++other) {
    if (other != item && makers_[other].empty()) query.have.push_back({other, limits::load});
  }
  query.have.push_back({item, 0});
  for (int kept = 0; kept <= largest_seed; ++kept) {
    query.have.back().count = kept;
    query.want = {{item, kept + 1}};
    // Only a thorough plan goes round a cycle.
    if (plan(query, kept > 0).status == Status::reached) return seeds_[item].emplace(kept);
  }
  return seeds_[item].emplace(0);
}

}  // namespace reeve::villagers
