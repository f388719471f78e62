// How far it is to the next corner, on maps of one weight (Harabor and Grastien, ICAPS 2014). A path turns
// only beside a corner, so a search skips from one to the next.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "path/move_graph.hpp"
#include "path/search.hpp"

namespace reeve {

class JumpTable {
 public:
  /// How far a straight run goes from a tile: the steps to the wall, or to the next corner plus `corner`.
  using Run = std::uint8_t;
  static constexpr Run corner = 128;
  /// A run of `longest` steps or more is `unfinished`, so that an edit changes few tiles.
  static constexpr int longest = 127;
  static constexpr Run unfinished = corner + longest;
  /// By direction; all 0 in a wall.
  using Runs = std::array<Run, 4>;

  /// Stays empty unless the map is of squares with the usual eight moves, and does not wrap.
  JumpTable(const MoveGraph& graph, const CostSettings& settings);

  [[nodiscard]] bool suits(const MoveGraph& graph) const { return !runs_.empty() && graph.uniform(); }
  /// Catches up with a change in the exits of some tiles, which are in order.
  void update(const MoveGraph& graph, std::span<const int> tiles);

  /// By tile.
  [[nodiscard]] const Runs* runs() const { return runs_.data(); }
  /// Carries on a flood as canonical Dijkstra (Sturtevant and Rabin, IJCAI 2016): it labels the tiles that a
  /// jump would pass over, and queues only the corners.
  static bool flood(const MoveGraph& graph, Search& search, Budget& budget);

 private:
  [[nodiscard]] Run run_from(const MoveGraph& graph, int tile, int direction) const;
  void hand_back(int tile, int direction, int stride);

  std::vector<Runs> runs_;
};

}  // namespace reeve
