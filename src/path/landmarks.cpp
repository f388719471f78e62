#include "path/landmarks.hpp"

#include <ranges>

#include "base/util.hpp"
#include "path/frontier.hpp"

namespace reeve {
namespace {

/// Stands for no way at all, and for any cost above it.
constexpr Cost ceiling = 1 << 30;

/// Calls `visit(other tile, cost less the climb)` for each step from a tile or onto it.
void for_each_level_step(const MoveGraph& graph, const Heights& heights, int tile, auto&& visit) {
  const Cost own = heights(tile);
  graph.for_each_step(tile, Flow::forward,
                      [&](int to, int /*via*/, Cost step) { visit(to, step + own - heights(to)); });
  graph.for_each_step(tile, Flow::backward,
                      [&](int from, int /*via*/, Cost step) { visit(from, step + heights(from) - own); });
}

/// Dijkstra's search by level costs, for as far as it finds costs below those in a table.
class Lowering {
 public:
  explicit Lowering(const MoveGraph& graph) : graph_(graph), heights_(graph) {}

  void spread_from(std::span<const int> tiles, std::vector<int>& table) {
    table_ = table;
    Cost lowest = ceiling;
    for (const int tile : tiles) {
      if (graph_.weight(tile) == wall) table[tile] = ceiling;
      lowest = std::min<Cost>(lowest, table[tile]);
    }
    frontier_.reset(graph_.grain(), lowest);
    for (const int tile : tiles) {
      if (table[tile] < ceiling) frontier_.push(table[tile], tile);
    }
    while (frontier_.ready(impassable)) {
      const Frontier::Entry entry = frontier_.pop(1).front();
      const int tile = Frontier::tile(entry);
      if (frontier_.key(entry) == table[tile]) expand(tile);
    }
  }

 private:
  void expand(int tile) {
    const Cost here = table_[tile];
    if (graph_.only_weights()) return expand_by_weights(tile, here);
    for_each_level_step(graph_, heights_, tile, [&](int next, Cost step) { offer(next, here + step); });
  }

  /// One comparison of all eight is quicker than a branch on each.
  void expand_by_weights(int tile, Cost here) {
    const std::array<int, 8>& strides = graph_.strides(tile);
    const int own = graph_.weight(tile);
    std::array<Cost, 8> costs{};
    Directions better = 0;
    for (int way = 7; way >= 0; --way) {
      const int other = graph_.weight(tile + strides[way]);
      const Cost climb = heights_.of_weight(other - own);
      costs[way] = here + std::min(other * graph_.length(way) - climb, own * graph_.length(way) + climb);
      better += better + (costs[way] < table_[tile + strides[way]] ? 1 : 0);
    }
    for_each_direction(better & graph_.exits(tile), [&](int way) { offer(tile + strides[way], costs[way]); });
  }

  void offer(int tile, Cost cost) {
    if (cost >= table_[tile]) return;
    table_[tile] = static_cast<int>(cost);
    frontier_.push(cost, tile);
  }

  const MoveGraph& graph_;
  Heights heights_;
  std::span<int> table_;
  Frontier frontier_;
};

std::vector<int> measure(const MoveGraph& graph, int landmark) {
  std::vector<int> table(graph.grid().size(), ceiling);
  table[landmark] = 0;
  Lowering(graph).spread_from({&landmark, 1}, table);
  return table;
}

int tile_of_largest(const Regions& regions, int tiles) {
  int best = -1;
  for (int tile = 0, largest = 0; tile < tiles; ++tile) {
    const int region = regions.of(tile);
    if (region < 0 || regions.size(region) <= largest) continue;
    largest = regions.size(region);
    best = tile;
  }
  return best;
}

/// How far each tile is from the landmarks so far.
class Remoteness {
 public:
  explicit Remoteness(int tiles) : nearest_(tiles, ceiling), total_(tiles) {}

  void add(const std::vector<int>& costs) {
    ++added_;
    for (int tile = 0; tile < count(costs); ++tile) {
      nearest_[tile] = std::min<Cost>(nearest_[tile], costs[tile] == ceiling ? -ceiling : costs[tile]);
      total_[tile] += costs[tile];
    }
  }

  /// Being far from the nearest spreads landmarks out, and being far from all keeps them to the rim. One in
  /// the middle would lie between most starts and goals, where it says nothing.
  [[nodiscard]] int best_tile() const {
    const auto score = [&](int tile) {
      return nearest_[tile] < 0 ? -1 : nearest_[tile] + 2 * total_[tile] / added_;
    };
    return std::ranges::max(std::views::iota(0, count(nearest_)), {}, score);
  }

 private:
  std::vector<Cost> nearest_;
  std::vector<Cost> total_;
  int added_ = 0;
};

}  // namespace

Landmarks::Landmarks(const MoveGraph& graph, const Regions& regions, int landmarks) {
  if (landmarks == 0 || regions.total() == 0) return;
  const int tiles = graph.grid().size();
  Remoteness remoteness(tiles);
  remoteness.add(measure(graph, tile_of_largest(regions, tiles)));
  for (int placed = 0; placed < 2 * landmarks; ++placed) {
    tables_.push_back(measure(graph, remoteness.best_tile()));
    if (placed == 0) remoteness = Remoteness(tiles);
    remoteness.add(tables_.back());
  }
}

Landmarks::Bound Landmarks::bound(const MoveGraph& graph, int start, int goal) const {
  const auto rise = [&](const std::vector<int>& table) { return table[goal] - table[start]; };
  Bound bound;
  bound.behind_ = std::ranges::max_element(tables_, {}, rise)->data();
  bound.beyond_ = std::ranges::min_element(tables_, {}, rise)->data();
  bound.row_ = graph.grid().width();
  bound.heights_ = Heights(graph);
  bound.start_ = bound.marks(start);
  bound.goal_ = bound.marks(goal);
  bound.start_height_ = bound.heights_(start);
  bound.goal_height_ = bound.heights_(goal);
  return bound;
}

void Landmarks::repair(const MoveGraph& graph, std::span<const int> tiles) {
  if (empty()) return;
  Lowering lowering(graph);
  for (std::vector<int>& table : tables_) lowering.spread_from(tiles, table);
}

}  // namespace reeve
