// What follows from the recipes alone. Three more kinds of thing count as items, after the real ones, so that
// the crafting planner can be asked for them too: the relief of a need, a use of a recipe, and a use of a
// source.
#pragma once

#include <optional>

#include "world/orders.hpp"
#include "world/village.hpp"

namespace reeve::villagers {

class Lore {
 public:
  /// `present` is the features on the map.
  Lore(const Rules& rules, Set present, bool makes_tools, const Declined& declined, Budget& budget);

  [[nodiscard]] int relief(int need) const { return count(rules_.recipes.items) + need; }
  [[nodiscard]] int use_of(int recipe) const { return relief(count(rules_.village.needs)) + recipe; }
  /// By any recipe that makes something.
  [[nodiscard]] int taking_from(int source) const { return use_of(count(rules_.recipes.recipes)) + source; }
  [[nodiscard]] bool is_real(int item) const { return item < relief(0); }
  [[nodiscard]] bool is_tool(int item) const { return tools_[item]; }
  /// Each recipe's turns, or `forbidden` if no villager can use it.
  [[nodiscard]] const std::vector<int>& times() const { return times_; }
  /// The recipes that can be used to make an item, and all that make it.
  [[nodiscard]] const std::vector<int>& makers(int item) const { return makers_[item]; }
  [[nodiscard]] std::vector<int> all_makers(int item) const;
  /// Unless it is `thorough`, it takes the cheapest recipe for each item and weighs no tools.
  const CraftPlan& plan(CraftQuery query, bool thorough);

  /// What bears on making an item, at any remove.
  struct Lineage {
    Set places = 0;
    std::vector<int> tools;
    std::vector<int> items;  ///< The real ones, itself included.
  };
  const Lineage& lineage(int item);
  /// How many of an item must be kept, because making or sowing more of it takes some.
  int seed(int item);

 private:
  [[nodiscard]] RecipeBook whole_book() const;
  [[nodiscard]] int sown_from(int item) const;

  const Rules& rules_;
  Budget& budget_;
  RecipeBook book_;
  CraftPlanner planner_;
  std::vector<int> times_;
  std::vector<bool> tools_;
  std::vector<std::vector<int>> makers_;
  std::vector<std::optional<Lineage>> lineages_;
  std::vector<std::optional<int>> seeds_;
};

/// Whether a recipe's ingredients or products outweigh a villager's load.
[[nodiscard]] bool is_too_heavy(const Rules& rules, const Recipe& recipe);
/// Whether it takes something from a source, and is no remedy.
[[nodiscard]] bool gathers(const Rules& rules, int recipe);

}  // namespace reeve::villagers
