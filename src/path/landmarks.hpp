// Lower bounds from the costs between every tile and a few far-flung ones (ALT; Goldberg and Harrelson, SODA
// 2005).
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "base/speed.hpp"
#include "path/move_graph.hpp"
#include "path/regions.hpp"

namespace reeve {

/// A step pays for the tile that it enters, so there and back differ, and a landmark would need a table for
/// each. Instead a part of that price counts as a climb to the tile's `height`. Along any way the climbs add
/// up to the difference of its ends, and what is left of a step is nearly the same in both directions. The
/// lesser of the two is the step's *level* cost, and one table of those bounds trips from a landmark and
/// trips towards it.
class Heights {
 public:
  Heights() = default;
  explicit Heights(const MoveGraph& graph)
      : graph_(&graph), per_weight_((graph.length(0) + graph.length(graph.grid().directions() - 1)) / 4) {}

  /// 0 beside a way or a link, which may cost less than any climb.
  Cost operator()(int tile) const {
    return graph_->has_shortcut(tile) ? 0 : of_weight(graph_->weight(tile) - plain);
  }
  [[nodiscard]] Cost of_weight(int weight) const { return weight * per_weight_; }

 private:
  const MoveGraph* graph_ = nullptr;
  Cost per_weight_ = 0;
};

/// A bound needs only that no step's level cost is below the difference of its ends in a table. That stays
/// true when a cost rises, and is restored by lowering the table when one falls.
class Landmarks {
 public:
  /// What two landmarks say about one trip: the one that lies best behind it, and the one best beyond it.
  class Bound {
   public:
    /// At most the cost from a tile to the goal.
    [[nodiscard]] Cost ahead(int tile) const {
      return level_between(marks(tile), goal_) + goal_height_ - heights_(tile);
    }
    /// `ahead`, less the same bound on the cost from the start to the tile.
    [[nodiscard]] REEVE_INLINE Cost lean(int tile) const {
      for (const int near : {tile - row_, tile + row_}) {
        prefetch(behind_, near);
        prefetch(beyond_, near);
      }
      const Marks here = marks(tile);
      return level_between(here, goal_) - level_between(start_, here) + start_height_ + goal_height_ -
             2 * heights_(tile);
    }

   private:
    friend Landmarks;
    /// A tile's entries in the two tables.
    struct Marks {
      int behind = 0;
      int beyond = 0;
    };

    [[nodiscard]] Marks marks(int tile) const { return {behind_[tile], beyond_[tile]}; }
    [[nodiscard]] static Cost level_between(Marks from, Marks to) {
      return std::max(std::abs(to.behind - from.behind), std::abs(from.beyond - to.beyond));
    }

    const int* behind_ = nullptr;
    const int* beyond_ = nullptr;
    int row_ = 0;
    Heights heights_;
    Marks start_;
    Marks goal_;
    Cost start_height_ = 0;
    Cost goal_height_ = 0;
  };

  Landmarks() = default;
  /// Places twice as many, as a trip needs two, in the largest region.
  Landmarks(const MoveGraph& graph, const Regions& regions, int landmarks);

  [[nodiscard]] bool empty() const { return tables_.empty(); }
  [[nodiscard]] Bound bound(const MoveGraph& graph, int start, int goal) const;
  /// Catches up with an edit. `tiles` holds both ends of every step that changed.
  void repair(const MoveGraph& graph, std::span<const int> tiles);

 private:
  /// For each landmark, the level cost to each tile.
  std::vector<std::vector<int>> tables_;
};

}  // namespace reeve
