// The stages of `Search::run_on_weights`. Each fills a list by writing every candidate and counting only the
// good ones, which costs less than the branches that the processor would guess wrong.
#include <cstring>

#include "base/speed.hpp"
#include "base/util.hpp"
#include "path/search.hpp"

namespace reeve {
namespace {

/// The members of each set of directions. Diagonals come last and so leave the frontier first, as the pruning
/// below has paths take them first.
struct DirectionLists {
  std::array<std::array<std::uint16_t, 8>, 256> members;
  std::array<std::uint8_t, 256> sizes;
};

constexpr DirectionLists lists = [] {
  DirectionLists all{};
  for (int set = 0; set < count(all.sizes); ++set) {
    for (int direction = 0; direction < 8; ++direction) {
      if (has(set, direction)) all.members[set][all.sizes[set]++] = static_cast<std::uint16_t>(direction);
    }
  }
  return all;
}();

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

constexpr std::array on_squares{square_pruning(Flow::forward), square_pruning(Flow::backward)};

constexpr Pruning on_hexes = [] {
  Pruning table{};
  for (int way = 0; way < 6; ++way) {
    table[way].fill(
        static_cast<std::uint8_t>(1U << (way + 2) % 6 | 1U << (way + 3) % 6 | 1U << (way + 4) % 6));
  }
  return table;
}();

}  // namespace

/// The least cost so far at a goal, which is its key. With many goals it is quicker to say 0.
Cost Search::cheapest_goal() const {
  if (count(goals_) > 8) return 0;
  Cost cheapest = impassable;
  for (const int goal : goals_) {
    if (seen(goal)) cheapest = std::min(cheapest, cost(goal));
  }
  return cheapest;
}

void Search::take_tiles(Batch& batch) {
  // A search that heads straight for its goal should not look sideways, so batches start small.
  const auto entries =
      frontier_.pop(static_cast<unsigned>(std::min<std::int64_t>(1 + taken_ / 128, Batch::capacity)));
  const bool routine = !keep_visited_ && frontier_.last_key() <= std::min(limit_, cheapest_goal() - 1);
  int size = 0;
  for (const Frontier::Entry entry : entries) {
    const int tile = Frontier::tile(entry);
    batch.tiles[size] = tile;
    if (routine) {
      size += (std::exchange(labels_[tile], labels_[tile] & ~unexpanded) & unexpanded) != 0 ? 1 : 0;
    } else if (admit(entry)) {
      ++size;
    }
  }
  batch.tile_count = size;
  taken_ += size;
}

void Search::list_steps(const MoveGraph& graph, Flow flow, Batch& batch) const {
  const Pruning& needless = graph.grid().is_hex() ? on_hexes : on_squares[static_cast<int>(flow)];
  std::size_t size = 0;
  for (int i = 0, tiles = batch.tile_count; i < tiles; ++i) {
    const int tile = batch.tiles[i];
    const Directions worthwhile = graph.exits(tile) & ~Directions{needless[via(tile)][graph.gentle(tile)]};
    batch.labels[i] = labels_[tile] | low_mask;
    batch.strides[i] = graph.strides(tile).data();
    std::array<std::uint16_t, 8> steps = lists.members[worthwhile];
    for (std::uint16_t& step : steps) step = static_cast<std::uint16_t>(step + 8 * i);
    std::memcpy(&batch.steps[size], steps.data(), sizeof steps);
    size += lists.sizes[worthwhile];
  }
  batch.step_count = static_cast<int>(size);
}

template <Flow flow>
void Search::take_steps(const MoveGraph& graph, Batch& batch) {
  std::uint64_t* labels = labels_.data();
  const Weight* weights = graph.weights();
  std::size_t size = 0;
  for (const std::size_t step : std::span(batch.steps).first(batch.step_count)) {
    const int direction = static_cast<int>(step % 8);
    const int tile = batch.tiles[step / 8];
    const int next = tile + batch.strides[step / 8][direction];
    const Cost cost = weights[flow == Flow::forward ? next : tile] * graph.length(direction);
    const std::uint64_t offered = batch.labels[step / 8] + (cost << low_bits);
    const std::uint64_t held = labels[next];
    // At the same cost an expanded tile compares lower, and so keeps its label.
    labels[next] = std::min(held, offered - low_mask + unexpanded + direction);
    batch.improved[size] = next;
    size += offered < held ? 1 : 0;
  }
  batch.improved_count = static_cast<int>(size);
}

int Search::expand_batch(const MoveGraph& graph, Flow flow, Batch& batch) {
  take_tiles(batch);
  const int row = graph.grid().width();
  const int last = graph.grid().size() - 1;
  for (const int tile : std::span(batch.tiles).first(batch.tile_count)) {
    prefetch(graph.cell_address(tile));
    for (const int near : {std::max(tile - row, 0), std::min(tile + row, last)}) {
      prefetch(&labels_[near]);
      prefetch(graph.weights() + near);
    }
  }
  list_steps(graph, flow, batch);
  if (flow == Flow::forward) {
    take_steps<Flow::forward>(graph, batch);
  } else {
    take_steps<Flow::backward>(graph, batch);
  }
  return batch.tile_count;
}

}  // namespace reeve
