// A choice of ingredients, in the terms of a planner that knows none: each list is one more item, into which
// any of its members can be turned in no time.
#pragma once

#include "reeve/craft.hpp"

namespace reeve::craft {

class Choices {
 public:
  explicit Choices(const RecipeBook& book);

  /// The book's own items and recipes keep their numbers, and the added ones follow.
  [[nodiscard]] const RecipeBook& plain_book() const { return plain_; }
  [[nodiscard]] int own_recipes() const { return own_recipes_; }
  /// Turns a plan from the plain book into one from the book itself.
  void restore(CraftPlan& plan) const;

 private:
  void restore_steps(std::vector<CraftStep>& steps) const;

  RecipeBook plain_;
  int own_items_;
  int own_recipes_;
  std::vector<int> first_members_;  // For each list.
};

}  // namespace reeve::craft
