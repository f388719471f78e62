// Part or all of a floor as a graph in which every step takes one tick.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/util.hpp"
#include "traffic/floor.hpp"

namespace reeve::traffic {

/// Vertices are numbered in the order of their tiles.
class Graph {
 public:
  Graph(const Floor& floor, std::vector<int> tiles);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] int size() const { return count(tiles_); }
  [[nodiscard]] int tile(int vertex) const { return tiles_[vertex]; }
  /// `none` if the tile is not in the graph.
  [[nodiscard]] int vertex(int tile) const;

  [[nodiscard]] std::span<const int> exits(int vertex) const {
    return {&exits_[vertex * stride_], degrees_[vertex]};
  }
  /// The vertices with a step to this one, padded with itself to the same number for all.
  [[nodiscard]] std::span<const int> entries(int vertex) const {
    return std::span(two_way_ ? exits_ : entries_).subspan(vertex * stride_, stride_);
  }
  [[nodiscard]] bool two_way() const { return two_way_; }
  [[nodiscard]] bool has_diagonals() const { return !flanks_.empty(); }
  /// The vertices between which a step passes, if another unit could cross it.
  [[nodiscard]] Flanks flanks(int from, int to) const;

 private:
  void link_backwards();

  Grid grid_;
  std::vector<int> tiles_;
  std::vector<int> vertices_;  ///< By tile, if the graph has a fair share of them.
  int stride_;
  std::vector<int> exits_;
  std::vector<int> entries_;
  std::vector<std::uint8_t> degrees_;
  std::vector<Flanks> flanks_;
  bool two_way_ = true;
};

}  // namespace reeve::traffic
