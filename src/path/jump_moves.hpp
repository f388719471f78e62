// Jumps as the moves of a batch. Among scattered obstacles nearly every tile is a corner, and jumps are too
// short to pay for their branches. These take diagonals a step at a time.
#pragma once

#include <bit>

#include "path/jump_rules.hpp"
#include "path/jumps.hpp"

namespace reeve {

/// It counts costs as if the map's weight were `plain`.
class JumpMoves {
 public:
  static constexpr StepOrder order = StepOrder::diagonal_first;

  using Lengths = std::array<std::uint8_t, 8>;
  struct Origin {
    Cost cost;
    std::ptrdiff_t tile;
    Lengths steps;
  };

  JumpMoves(const JumpTable::Runs* runs, const MoveGraph& graph, Tile goal)
      : runs_(runs), graph_(graph), goal_(goal), strides_(jumping::strides_on(graph.grid())) {}

  REEVE_INLINE void fetch(int tile, Labels /*labels*/) const {
    graph_.fetch_cell(tile);
    prefetch(runs_, tile);
  }

  REEVE_INLINE Directions depart(int tile, Labels labels, Origin& origin) const {
    const JumpTable::Runs& own = runs_[tile];
    const std::uint32_t runs = own[0] | own[1] << 8U | own[2] << 16U | std::uint32_t{own[3]} << 24U;
    const std::array<std::uint32_t, 2> steps{std::bit_cast<std::uint32_t>(own) & 0x7f7f7f7f, 0x01010101};
    origin = {labels.cost(tile), tile, std::bit_cast<Lengths>(steps)};
    // The product gathers the top bit of each byte, which is `corner`.
    Directions fruitful = (runs & 0x80808080) * 0x00204081 >> 28 | 0xf0;
    if (const Tile at = graph_.tile(tile); at.x == goal_.x || at.y == goal_.y) [[unlikely]]
      fruitful |= stop_at_goal(at, origin.steps);
    return jumping::onward_from[labels.via(tile)][graph_.exits(tile)] & fruitful;
  }

  [[nodiscard]] REEVE_INLINE Landing move(const Origin& origin, std::size_t direction) const {
    const Cost steps = origin.steps[direction];
    return {static_cast<std::size_t>(origin.tile + steps * strides_[direction]),
            origin.cost + steps * graph_.length(static_cast<int>(direction))};
  }

 private:
  /// Shortens the run that would pass the goal, if there is one, and gives its direction.
  Directions stop_at_goal(Tile at, Lengths& steps) const {
    const auto [direction, distance] = jumping::straight_to(at, goal_);
    if (distance > steps[direction]) return 0;
    steps[direction] = static_cast<std::uint8_t>(distance);
    return 1U << direction;
  }

  const JumpTable::Runs* runs_;
  const MoveGraph& graph_;
  Tile goal_;
  std::array<std::ptrdiff_t, 8> strides_;
};

}  // namespace reeve
