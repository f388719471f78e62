// What a CostMap keeps current through edits, for its searches.
#pragma once

#include <vector>

#include "path/jumps.hpp"
#include "path/landmarks.hpp"
#include "path/move_graph.hpp"
#include "path/regions.hpp"

namespace reeve {

struct CostMap::Tables {
  Tables(const Grid& grid, const CostSettings& settings, const Layer<Weight>& weights)
      : graph(grid, settings, weights), regions(graph), jumps(graph, settings) {}

  /// Records an edit of these tiles, and brings every table up to date around them. `unlinked` says that a
  /// link went.
  void refresh(std::initializer_list<Tile> tiles, const Layer<Weight>& ground, bool unlinked = false);
  void record(Tile tile);

  MoveGraph graph;
  Regions regions;
  JumpTable jumps;
  Landmarks landmarks;
  std::int64_t revision = 0;
  std::vector<Tile> edited;  ///< One for each of the latest revisions.
  std::vector<int> touched;  ///< Scratch for `refresh`.
};

}  // namespace reeve
