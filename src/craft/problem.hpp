// One query, cut down to the items and recipes that bear on it and numbered afresh.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/util.hpp"
#include "reeve/craft.hpp"

namespace reeve::craft {

using Number = std::int64_t;
using Numbers = std::vector<Number>;
using Flags = std::vector<char>;

/// More than any plan's time.
inline constexpr Number never = Number{1} << 62;

/// All that one use of a recipe has to do with one item.
struct Flow {
  int item = 0;
  int needs = 0;         ///< In hand at the start.
  int net = 0;           ///< Made, less taken.
  int gate = -1;         ///< The gate that `needs` stands for, if any.
  bool returns = false;  ///< What the job makes can be turned into this item again.

  /// What must be in hand to use the recipe `times` in a row and then hold `after`.
  [[nodiscard]] Number before(Number after, Number times) const {
    return std::max(needs + (times - 1) * std::max(0, -net), after - times * net);
  }
  /// Whether more must be in hand than is used up, as with a tool or a seed.
  [[nodiscard]] bool borrows() const { return needs > std::max(0, -net); }
};

/// A recipe that the query allows.
struct Job {
  int recipe = 0;
  int time = 0;
  std::span<Flow> flows;

  [[nodiscard]] Number net(int item) const;
};

/// An amount that some job needs in hand and that adding up what is made and taken would not ask for:
/// a tool, or the seed of a cycle. It is open once it has been held.
struct Gate {
  int item = 0;
  int count = 1;
};

struct Item {
  int in_book = 0;
  std::vector<int> makers;  ///< Jobs that add to it.
  std::vector<int> users;   ///< Jobs that need it in hand.
  std::vector<int> gates;
  int cycle = -1;  ///< Shared by the items that can be made out of each other; lower for their ingredients.
  bool cyclic = false;
  bool consumed = false;
};

/// A job, some times in a row.
struct Run {
  int job = 0;
  Number times = 1;
};
using Runs = std::vector<Run>;

class Problem {
 public:
  explicit Problem(const RecipeBook& book);
  void pose(const CraftQuery& query);

  [[nodiscard]] int items() const { return count(have); }
  [[nodiscard]] const Item& item(int index) const { return items_[index]; }
  [[nodiscard]] bool has_cycles() const;
  [[nodiscard]] Number time(const Runs& runs) const;
  void apply(Run run, Numbers& stock) const;
  /// Turns what is needed after a run into what is needed before it.
  void regress(Run run, Numbers& need) const;

  std::vector<Job> jobs;
  std::vector<Gate> gates;
  Numbers have;
  Numbers want;
  std::vector<int> order;  ///< The items, each after its ingredients except around a cycle.
  int size = 0;            ///< The work of one pass over all the jobs.
  Budget budget;

 private:
  int include(int book_item);
  void include_makers(int book_item, const CraftQuery& query);
  void link_jobs();
  void sort_items();
  void find_cycles();
  void find_gates();

  std::vector<std::vector<Flow>> book_flows_;
  std::vector<std::vector<int>> book_makers_;
  std::vector<int> book_times_;
  std::vector<int> local_;  // For each item of the book; -1 if left out.
  Flags included_;          // For each recipe of the book.
  std::vector<Item> items_;
  std::vector<Flow> flows_;
  std::vector<int> stack_;
  Flags seen_;
};

[[nodiscard]] bool covers(std::span<const Number> stock, std::span<const Number> need);

/// The quickest plan so far.
struct Best {
  Runs runs;
  Number time = never;
};

}  // namespace reeve::craft
