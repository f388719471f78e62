// Jump point search (Harabor and Grastien, AAAI 2011), with no stops on diagonals (the same, ICAPS 2014).
#pragma once

#include <vector>

#include "path/estimate.hpp"
#include "path/jumps.hpp"

namespace reeve {

/// It meets few corners, which lie far apart, so it keeps them in a hash table: a label for each tile would
/// miss the processor's cache every time. If they turn out to be many it hands over to a `Search` in batches.
class JumpSearch {
 public:
  explicit JumpSearch(Search& batches) : batches_(batches) {}

  /// For two tiles of one region, on a map that the table suits. `visited` may be null.
  void begin(const MoveGraph& graph, const JumpTable& table, Tile start, Tile goal,
             std::vector<int>* visited);
  /// False if it has to pause.
  bool run(Budget& budget);

  /// As if the map's weight were `plain`.
  [[nodiscard]] Cost cost() const;
  /// Lists the way from the start to the goal.
  void trace(std::vector<Tile>& tiles) const;

 private:
  /// The way to it from its parent is a diagonal and then a straight line.
  struct Corner {
    Cost cost = 0;
    int tile = 0;
    int parent = -1;
    unsigned slot = 0;
    std::uint8_t via = 0;
    bool waits = false;
  };
  struct Slot {
    int tile = -1;
    int corner = 0;
  };

  struct Jump {
    int steps;
    bool to_corner;  ///< Or else to a wall.
  };

  [[nodiscard]] Jump jump(int tile, int direction) const;
  void go_straight(int tile, Cost cost, int direction, int parent);
  void go_slantwise(int tile, Cost cost, int direction, int parent, Tile to_goal);
  void look_for_goal(int tile, Cost cost, int parent);
  void expand(int corner);

  [[nodiscard]] unsigned slot_of(int tile) const;
  [[nodiscard]] bool is_reached(int tile, Cost cost) const;
  void grow();
  void offer(int tile, Cost cost, int via, int parent);
  [[nodiscard]] bool cluttered() const;
  void hand_over();
  void trace_batches(std::vector<Tile>& tiles) const;

  Search& batches_;
  const MoveGraph* graph_ = nullptr;
  const JumpTable::Runs* runs_ = nullptr;
  Tile start_;
  Tile goal_;
  int goal_tile_ = 0;
  std::array<std::ptrdiff_t, 8> strides_{};
  std::vector<int>* visited_ = nullptr;

  std::vector<Corner> corners_;
  std::vector<Slot> slots_;  ///< Open addressing. Its size is a power of two.
  Frontier frontier_;        ///< Of indices into `corners_`.
  Cost cost_ = impassable;   ///< Of the best way to the goal so far.
  std::int64_t expanded_ = 0;
  std::int64_t work_ = 0;
  bool in_batches_ = false;
  Estimate estimate_;  ///< For the batches.
};

}  // namespace reeve
