// Improves a whole plan by planning a few units at a time again among all the others: large neighbourhood
// search (Li, Chen, Harabor, Stuckey and Koenig, IJCAI 2021) over safe intervals (Phillips and Likhachev,
// ICRA 2011).
#pragma once

#include <vector>

#include "traffic/distances.hpp"
#include "traffic/ladder.hpp"

namespace reeve::traffic {

/// A unit's vertex at each step until it comes to its goal for good.
using Journey = std::vector<int>;

[[nodiscard]] std::int64_t sum_of_costs(const std::vector<Journey>& journeys);

class Refiner {
 public:
  Refiner(const Graph& graph, Distances& distances, std::vector<Journey> journeys);

  /// Tries one neighbourhood. The plan never gets worse. Some unit must have a delay.
  void advance();

  [[nodiscard]] const std::vector<Journey>& journeys() const { return journeys_; }
  [[nodiscard]] std::int64_t cost() const { return cost_; }
  [[nodiscard]] std::int64_t work() const { return work_; }

 private:
  static constexpr int forever = 1 << 29;

  /// A unit's stay on a vertex, both steps included.
  struct Visit {
    int first;
    int last;
    int unit;
  };
  /// An arrival in the gap before one of a vertex's visits, or after them all.
  struct Node {
    int vertex;
    int gap;
    int step;
    int to_go;
    int parent;
  };
  struct Seen {
    std::int64_t search = 0;
    int first_gap = 0;  ///< In `arrivals_`.
  };
  struct Query {
    int unit;
    int earliest;  ///< No arrival for good can be sooner,
    int latest;    ///< and none later is of use.
  };

  [[nodiscard]] int delay(int unit) const { return count(journeys_[unit]) - 1 - shortest_[unit]; }
  [[nodiscard]] int visitor(int vertex, int step) const;
  void book(int unit);
  void unbook(int unit);
  void choose_neighbourhood();
  void add_those_in_the_way(int unit, int wanted);
  bool replan(int unit, int start, int latest);
  void expand(const Query& query, int entry);
  void enter(const Query& query, int entry, int to, int to_go);
  [[nodiscard]] bool crosses(int from, int to, int step) const;
  int& arrival(int vertex, int gap);

  const Graph& graph_;
  Distances& distances_;
  std::vector<Journey> journeys_;
  std::vector<int> shortest_;
  std::vector<std::vector<Visit>> visits_;  ///< For each vertex, in order of time.
  std::int64_t cost_ = 0;
  std::int64_t work_ = 0;
  Random random_;

  std::vector<int> chosen_;
  std::vector<Journey> former_;
  Ladder<Node> open_;
  std::vector<Seen> seen_;
  std::vector<int> arrivals_;
  std::int64_t searches_ = 0;
};

}  // namespace reeve::traffic
