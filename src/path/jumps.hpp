// Jump point search for maps of one weight (Harabor and Grastien, AAAI 2011), with straight jumps worked out
// ahead and no stops on diagonals (the same, ICAPS 2014). A path turns only beside a corner, so a search
// skips from corner to corner.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "path/estimate.hpp"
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

  /// How a search has fared, from which it picks between single jumps and batches.
  struct Pace {
    Cost first_key = 0;
    std::int64_t work = 0;
    bool in_batches = false;
  };

  /// Stays empty unless the map is of squares with the usual eight moves, and does not wrap.
  JumpTable(const MoveGraph& graph, const CostSettings& settings);

  [[nodiscard]] bool suits(const MoveGraph& graph) const { return !runs_.empty() && graph.uniform(); }
  /// Catches up with a change in the exits of some tiles, which are in order.
  void update(const MoveGraph& graph, std::span<const int> tiles);

  /// Carries on a search that was opened at its start. It counts costs as if the map's weight were `plain`.
  bool search(const MoveGraph& graph, Tile goal, const Estimate& estimate, Search& search, Pace& pace,
              Budget& budget) const;
  /// Carries on a flood as canonical Dijkstra (Sturtevant and Rabin, IJCAI 2016): it labels the tiles that a
  /// jump would pass over, and queues only the corners.
  static bool flood(const MoveGraph& graph, Search& search, Budget& budget);
  /// Appends every tile of the way that the search found, from the end backwards.
  static void trace(const MoveGraph& graph, const Search& search, int end, std::vector<Tile>& tiles);

 private:
  [[nodiscard]] Run run_from(const MoveGraph& graph, int tile, int direction) const;
  void hand_back(int tile, int direction, int stride);

  std::vector<Runs> runs_;
};

}  // namespace reeve
