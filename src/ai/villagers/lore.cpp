#include "ai/villagers/lore.hpp"

namespace reeve::villagers {
namespace {

constexpr Budget for_one_plan{1500};
constexpr int tiles_per_craft_work = 3;
constexpr int largest_seed = 8;

RecipeBook with_reliefs(const Rules& rules) {
  RecipeBook book = rules.recipes;
  for (int need = 0; need < count(rules.village.needs); ++need) {
    for (int i = 0; i < count(book.recipes); ++i) {
      const int relief = rules.village.practices[i].relieves[need];
      if (relief > 0) book.recipes[i].makes.push_back({count(book.items), relief});
    }
    book.items.emplace_back();
  }
  return book;
}

}  // namespace

Lore::Lore(const Rules& rules, Set present, bool makes_tools, const Declined& declined, Budget& budget)
    : rules_(rules),
      budget_(budget),
      book_(with_reliefs(rules)),
      planner_(book_),
      makers_(book_.items.size()),
      lineages_(book_.items.size()),
      seeds_(book_.items.size()) {
  for (int i = 0; i < count(book_.recipes); ++i) {
    const Recipe& recipe = rules.recipes.recipes[i];
    const int place = rules.village.practices[i].at;
    const bool too_heavy =
        std::max(weight_of(rules, recipe.takes), weight_of(rules, recipe.makes)) > rules.village.load;
    const bool banned = !makes_tools && std::ranges::any_of(recipe.makes, [&](Amount made) {
      return is_tool(rules, made.item);
    });
    const bool refused = place < 0 && std::ranges::any_of(
                                          declined.all(),
                                          [&](const Order& order) {
                                            return order.kind == OrderKind::toil && order.what == i;
                                          });
    const bool usable = !too_heavy && !banned && !refused && (place < 0 || has(present, place));
    times_.push_back(usable ? std::max(1, recipe.time) : CraftQuery::forbidden);
    for (const Amount made : book_.recipes[i].makes) {
      if (usable) makers_[made.item].push_back(i);
    }
  }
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
  return lineage;
}

int Lore::seed(int item) {
  if (seeds_[item]) return *seeds_[item];
  CraftQuery query{.times = times_};
  for (int other = 0; other < count(makers_); ++other) {
    if (other != item && makers_[other].empty()) query.have.push_back({other, limits::load});
  }
  query.have.push_back({item, 0});
  for (int kept = 0; kept <= largest_seed && !makers_[item].empty(); ++kept) {
    query.have.back().count = kept;
    query.want = {{item, kept + 1}};
    // Only a thorough plan goes round a cycle.
    if (plan(query, kept > 0).status == Status::reached) return seeds_[item].emplace(kept);
  }
  return seeds_[item].emplace(0);
}

}  // namespace reeve::villagers
