// The moves of a batch on a map that has only weights.
#pragma once

#include "base/speed.hpp"
#include "base/util.hpp"
#include "path/batch.hpp"

namespace reeve {
namespace pruning {

// The steps from a tile that are not worth trying, because the tile before it has a way there that is
// cheaper, or as cheap and ends with a straight step. This is the pruning of jump point search, as far as the
// weights allow it (compare Carlson and others, "Optimal pathfinding on weighted grid maps", AAAI 2023).

constexpr Directions needless_after_straight(Flow flow, int ahead, Directions gentle) {
  const int right = (ahead + 1) % 4;
  const int behind = (ahead + 2) % 4;
  const int left = (ahead + 3) % 4;
  Directions needless = 1U << behind | 16U << right | 16U << behind;
  for (const auto& [side, diagonal] : {std::pair(right, 4 + ahead), std::pair(left, 4 + left)}) {
    if (!has(gentle, side) || (flow == Flow::backward && !has(gentle, behind))) continue;
    needless |= 1U << side;
    if (flow == Flow::backward || has(gentle, diagonal)) needless |= 1U << diagonal;
  }
  return needless;
}

/// The diagonal is the one between `first` and the next straight direction.
constexpr Directions needless_after_diagonal(int first, Directions gentle) {
  const int back = (first + 2) % 4;
  const int other_back = (first + 3) % 4;
  Directions needless = 16U << back | 1U << back | 1U << other_back;
  if (has(gentle, back)) needless |= 16U << (first + 1) % 4;
  if (has(gentle, other_back)) needless |= 16U << other_back;
  return needless;
}

/// By how a tile was reached, and by its `MoveGraph::gentle` directions.
using Pruning = std::array<std::array<std::uint8_t, 256>, 16>;

constexpr Pruning square_pruning(Flow flow) {
  Pruning table{};
  for (int way = 0; way < 4; ++way) {
    for (Directions gentle = 0; gentle < 256; ++gentle) {
      table[way][gentle] = static_cast<std::uint8_t>(needless_after_straight(flow, way, gentle));
      table[4 + way][gentle] = static_cast<std::uint8_t>(needless_after_diagonal(way, gentle));
    }
  }
  return table;
}

inline constexpr std::array on_squares{square_pruning(Flow::forward), square_pruning(Flow::backward)};

inline constexpr Pruning on_hexes = [] {
  Pruning table{};
  for (int way = 0; way < 6; ++way) {
    table[way].fill(
        static_cast<std::uint8_t>(1U << (way + 2) % 6 | 1U << (way + 3) % 6 | 1U << (way + 4) % 6));
  }
  return table;
}();

}  // namespace pruning

template <Flow flow>
class WeightedMoves {
 public:
  /// As the pruning has paths take them.
  static constexpr StepOrder order = StepOrder::diagonal_first;

  struct Origin {
    Cost cost;
    Cost weight;
    std::size_t tile;
    const int* strides;
  };

  explicit WeightedMoves(const MoveGraph& graph)
      : graph_(graph),
        weights_(graph.weights()),
        needless_(graph.grid().is_hex() ? pruning::on_hexes : pruning::on_squares[static_cast<int>(flow)]) {}

  REEVE_INLINE void fetch(int tile, Labels labels) const {
    const int row = graph_.grid().width();
    graph_.fetch_cell(tile);
    labels.fetch(std::ptrdiff_t{tile} - row);
    labels.fetch(std::ptrdiff_t{tile} + row);
    prefetch(weights_, std::ptrdiff_t{tile} - row);
    prefetch(weights_, std::ptrdiff_t{tile} + row);
  }

  REEVE_INLINE Directions depart(int tile, Labels labels, Origin& origin) const {
    const Directions ways =
        graph_.exits(tile) & ~Directions{needless_[labels.via(tile)][graph_.gentle(tile)]};
    origin.cost = labels.cost(tile);
    if constexpr (flow == Flow::backward) origin.weight = weights_[tile];
    origin.tile = tile;
    origin.strides = graph_.strides(tile).data();
    return ways;
  }

  [[nodiscard]] REEVE_INLINE Landing move(const Origin& origin, std::size_t direction) const {
    const std::size_t end = origin.tile + origin.strides[direction];
    const Cost weight = flow == Flow::forward ? weights_[end] : origin.weight;
    return {end, origin.cost + weight * graph_.length(static_cast<int>(direction))};
  }

 private:
  const MoveGraph& graph_;
  const Weight* weights_;
  const pruning::Pruning& needless_;
};

}  // namespace reeve
