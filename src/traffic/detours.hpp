// A better way along the next stretch of a route: A* in which being on a tile in the same tick as another
// unit is costly but not forbidden (after Arita and Okumura, arXiv 2510.19072). Planning to wait gains
// nothing measurable.
#pragma once

#include <vector>

#include "traffic/ladder.hpp"
#include "traffic/prices.hpp"

namespace reeve::traffic {

class Detours {
 public:
  Detours(Crowd& crowd, Flow& flow) : crowd_(crowd), flow_(flow), closed_(crowd.grid.size()) {}

  /// Returns whether the stretch is clear of obstacles afterwards.
  bool improve(Unit& unit);

 private:
  struct Node {
    int tile;
    int parent;
    int cost;
    int depth;
  };
  /// The first steps of a route.
  struct Stretch {
    int moves = 0;
    Cost cost = 0;
  };

  [[nodiscard]] Stretch next_stretch(const Unit& unit, const Prices& prices);
  /// Returns the last node of a way that costs less than the limit, or `none`.
  int search(const Unit& unit, const Prices& prices, int target, Cost limit);

  Crowd& crowd_;
  Flow& flow_;
  Ladder<Node> open_;
  std::vector<int> expanded_;
  std::vector<bool> closed_;
};

}  // namespace reeve::traffic
