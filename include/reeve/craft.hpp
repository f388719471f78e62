// The crafting planner: from recipes, what is in hand and what is wanted to the quickest sequence of steps.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "reeve/base.hpp"

namespace reeve {

namespace limits {
inline constexpr int recipe_number = 1'000'000;               ///< A recipe's time, and each of its amounts.
inline constexpr std::int64_t craft_amount = 1'000'000'000;   ///< Of one item, in hand or wanted.
inline constexpr std::int64_t plan_uses = 1'000'000'000'000;  ///< Uses of recipes in one plan.
}  // namespace limits

/// So many of one item. An item that a list names twice is added up.
struct Amount {
  int item = 0;  ///< An index into `RecipeBook::items`.
  std::int64_t count = 1;

  friend bool operator==(Amount, Amount) = default;
};

/// So many of some items, in any mix: four planks of whatever woods.
struct AnyOf {
  std::vector<int> items;  ///< One or more. None is a tool of the same recipe, or in another of its lists.
  int count = 1;

  friend bool operator==(const AnyOf&, const AnyOf&) = default;
};

struct Recipe {
  std::string name;
  std::vector<Amount> takes;  ///< Used up.
  std::vector<int> tools;     ///< Items that must be in hand at the start, and are not used up.
  std::vector<Amount> makes;
  int time = 1;                 ///< For one use, in any unit; 0 or more.
  std::vector<AnyOf> any_of{};  ///< Used up, as well as `takes`.

  friend bool operator==(const Recipe&, const Recipe&) = default;
};

/// What one use takes when nobody chooses: of each list, the earliest items that are in hand. What they lack
/// is asked of the list's first item.
[[nodiscard]] std::vector<Amount> ingredients(const Recipe& recipe, std::span<const Amount> in_hand);

struct RecipeBook {
  std::vector<std::string> items;  ///< Their names.
  std::vector<Recipe> recipes;

  friend bool operator==(const RecipeBook&, const RecipeBook&) = default;
};

struct CraftQuery {
  /// In `times`, a recipe that may not be used.
  static constexpr int forbidden = -1;

  std::vector<Amount> want;  ///< To be in hand at the end, all at once.
  std::vector<Amount> have;
  /// Empty, or a time for each recipe to use in place of the book's: add the walk to a source here.
  std::vector<int> times;
  /// The default is some tens of milliseconds. Even with 0 there is a first plan, if gathering can supply it.
  Budget budget{400'000};
};

/// One recipe, used some times in a row. Follow `serves` for the reason: a stick, for an axe, for 20 wood.
struct CraftStep {
  int recipe = 0;  ///< An index into `RecipeBook::recipes`.
  std::int64_t times = 1;
  Amount gives;     ///< What the step is there to make, and how many of it the step adds.
  int serves = -1;  ///< The later step that next takes or uses that item; -1 if it is wanted for itself.
  std::vector<Amount> picks{};  ///< What all its uses together take for the recipe's `any_of`.

  friend bool operator==(const CraftStep&, const CraftStep&) = default;
};

struct CraftPlan {
  /// `reached`, `unreachable` (proved), or `working` if the budget found neither a plan nor a proof.
  Status status = Status::unreachable;
  std::vector<CraftStep> steps;  ///< In order.
  std::int64_t time = 0;
  bool optimal = false;          ///< It is proved that no plan is quicker.
  std::int64_t lower_bound = 0;  ///< No plan is quicker than this.
  /// Without a plan: things that, added to what is in hand, would allow one.
  std::vector<Amount> missing;
  std::int64_t work = 0;  ///< How much of the budget was spent.
};

/// Plans from one book, and works out which tools repay their making. The cost depends on the recipes that
/// bear on what is wanted, and hardly on the amounts or the size of the book. It keeps only scratch memory
/// between plans: use one for each thread.
class CraftPlanner {
 public:
  /// Copies what it needs of the book.
  explicit CraftPlanner(const RecipeBook& book);
  CraftPlanner(CraftPlanner&& other) noexcept;
  CraftPlanner& operator=(CraftPlanner&& other) noexcept;
  ~CraftPlanner();

  /// The quickest plan that the budget finds. The answer lasts until the next call.
  [[nodiscard]] const CraftPlan& plan(const CraftQuery& query);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reeve
