// What follows from the recipes alone. The relief of each need counts as one more item, after the real ones,
// so that the crafting planner chooses between remedies too.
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
  [[nodiscard]] bool is_real(int item) const { return item < relief(0); }
  /// Each recipe's turns, or `forbidden` if no villager can use it.
  [[nodiscard]] const std::vector<int>& times() const { return times_; }
  /// Unless it is `thorough`, it takes the cheapest recipe for each item and weighs no tools.
  const CraftPlan& plan(CraftQuery query, bool thorough);

  /// What bears on making an item, at any remove.
  struct Lineage {
    Set places = 0;
    std::vector<int> tools;
  };
  const Lineage& lineage(int item);
  /// How many of an item must be kept, because making more of it takes some.
  int seed(int item);

 private:
  const Rules& rules_;
  Budget& budget_;
  RecipeBook book_;
  CraftPlanner planner_;
  std::vector<int> times_;
  std::vector<std::vector<int>> makers_;
  std::vector<std::optional<Lineage>> lineages_;
  std::vector<std::optional<int>> seeds_;
};

}  // namespace reeve::villagers
