// Lower bounds on what is left of a trip, from the grid's geometry and the map's cheapest step.
#pragma once

#include <span>
#include <vector>

#include "path/move_graph.hpp"

namespace reeve {

/// The cost of the way over open ground, were every step to cost `straight` or `diagonal`. No step lowers it
/// by more than that step's cost, which A* relies on.
class Estimate {
 public:
  void aim(const MoveGraph& graph, std::span<const Tile> goals, Cost straight, Cost diagonal);

  /// Whether it says 0 of every tile.
  [[nodiscard]] bool blind() const { return goals_.empty(); }
  [[nodiscard]] Cost operator()(Tile tile) const;
  /// For any two tiles, links aside.
  [[nodiscard]] Cost between(Tile from, Tile to) const;

  // For a batch's tiles, with one goal and no links.

  /// Adds to each cost the estimate from its tile.
  void add(const MoveGraph& graph, std::span<const int> tiles, std::span<Cost> costs) const;
  /// Doubles each cost. Going forward it then adds the estimate to the goal and takes off that from the
  /// start, and going backward the reverse.
  void lean(const MoveGraph& graph, Tile start, Flow flow, std::span<const int> tiles,
            std::span<Cost> costs) const;

 private:
  auto with_counter(auto&& use) const;
  template <int scale>
  void add_measured(const MoveGraph& graph, std::span<const int> tiles, std::span<Cost> costs,
                    auto measure) const;

  Layout layout_ = Layout::square;
  bool wraps_ = false;
  Tile period_;  ///< The map's size where it wraps, and elsewhere twice any distance.
  std::vector<Tile> goals_;
  Cost straight_ = 0;
  Cost slant_ = 0;    ///< What a diagonal step costs over a straight one.
  Cost ceiling_ = 0;  ///< What is left after the best link, which any tile might be near.
};

}  // namespace reeve
