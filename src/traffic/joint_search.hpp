// A complete search over the positions of many units at once: LaCAM (Okumura, AAAI 2023). It goes depth
// first, with PIBT proposing each step, and on coming back to a position forces ever more of the units'
// choices.
#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <vector>

#include "traffic/distances.hpp"
#include "traffic/pibt.hpp"

namespace reeve::traffic {

/// Every unit's vertex at one time.
using Position = std::span<const int>;

class JointSearch {
 public:
  /// Given a position, a vertex for each unit to prefer as its next.
  using Adviser = std::function<Position(Position)>;

  JointSearch(const Graph& graph, Distances& distances, Position start, Adviser adviser = {},
              Random random = {});

  /// Makes one attempt at a step. Once a plan is found, more attempts may shorten it.
  void advance();
  [[nodiscard]] bool found() const { return goal_ != none; }
  /// Whether there is nothing left to try, or no memory left to try it in.
  [[nodiscard]] bool over() const { return open_.empty() || stored_ > most_stored_; }
  /// Whether it has shown that there is no plan.
  [[nodiscard]] bool refuted() const { return open_.empty() && !found() && !cut_short_; }
  /// Rises with each `advance`.
  [[nodiscard]] std::int64_t work() const { return work_; }
  /// The positions from the start to the goal, by the cheapest steps seen; until it is found, to where the
  /// search stands. They last as long as the search.
  [[nodiscard]] std::vector<Position> plan() const;

  // The scene, as `Pibt` asks for it.
  [[nodiscard]] int at(int unit) const { return at_[unit]; }
  [[nodiscard]] int place(int unit) const { return goals_[unit]; }
  int& next(int unit) { return next_[unit]; }
  Seat& seat(int vertex) { return seats_[vertex]; }
  bool wants(int unit, int from, int to) { return distances_.from(unit, from)(to) < 0; }
  Choices choices(int unit, int pusher);
  [[nodiscard]] int advice(int unit) const { return advice_.empty() ? none : advice_[unit]; }
  static int obvious(int /*unit*/, int /*pusher*/) { return none; }
  static bool are_alike(int /*unit*/, int /*other*/) { return false; }
  static bool evicts(int /*unit*/, int /*other*/) { return false; }
  static bool insists(int /*unit*/) { return false; }
  static bool yields(int /*other*/, int /*unit*/, int /*pusher*/) { return true; }
  [[nodiscard]] bool allowed(int unit, int to) const;
  void each_exit(int /*unit*/, int vertex, const auto& visit) const {
    for (const int to : graph_.exits(vertex)) visit(to);
  }

 private:
  struct Node {
    std::vector<int> numbers;  ///< The position, then the units in order of priority.
    std::vector<int> successors;
    int forced = 0;             ///< How many of the first units have their choices forced,
    std::uint64_t attempt = 0;  ///< and which those are, as the digits of a number.
  };

  [[nodiscard]] Position position(int node) const {
    return Position(nodes_[node].numbers).first(goals_.size());
  }
  [[nodiscard]] Position order(int node) const { return Position(nodes_[node].numbers).last(goals_.size()); }
  [[nodiscard]] bool is_home(int unit, int vertex) const {
    return goals_[unit] == vertex || goals_[unit] == none;
  }
  [[nodiscard]] bool can_force(int index) const;
  bool force_choices(int index);
  bool propose(int index);
  int find_or_add(Position parent_order);
  [[nodiscard]] int step_cost(int from, int to) const;

  const Graph& graph_;
  Distances& distances_;
  Position goals_;
  Adviser adviser_;
  Random random_;

  std::vector<Node> nodes_;
  std::unordered_multimap<std::uint64_t, int> known_;
  std::vector<int> open_;
  std::vector<int> furthest_first_;
  int goal_ = none;
  bool cut_short_ = false;
  std::int64_t work_ = 0;
  std::int64_t stored_ = 0;  ///< In numbers of four bytes, as is the next.
  std::int64_t most_stored_ = 0;

  Position at_;
  Position advice_;
  std::vector<int> next_;
  std::vector<Seat> seats_;
};

}  // namespace reeve::traffic
