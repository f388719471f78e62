#include "path/search.hpp"

#include "base/util.hpp"

namespace reeve {

void Search::reset(int tiles, int grain, Cost lowest_key) {
  constexpr std::uint64_t one_search = std::uint64_t{1} << (cost_bits + low_bits);
  if (stamp_ == 0 || tiles > count(labels_)) {
    labels_.assign(std::max(tiles, count(labels_)), ~std::uint64_t{0});
    goal_bits_.resize(labels_.size() / 64 + 1);
    stamp_ = ~(one_search - 1);
  }
  stamp_ -= one_search;
  for (const int goal : goals_) goal_bits_[goal / 64] = 0;
  goals_.clear();
  links_taken_.clear();
  frontier_.reset(grain, lowest_key);
  limit_ = impassable;
  found_ = -1;
  taken_ = 0;
  keep_visited_ = false;
  visited_.clear();
}

void Search::add_goal(int tile) {
  goal_bits_[tile / 64] |= std::uint64_t{1} << (tile % 64);
  goals_.push_back(tile);
}

int Search::parent(int tile) const {
  return std::find_if(links_taken_.rbegin(), links_taken_.rend(),
                      [&](auto link) { return link.first == tile; })
      ->second;
}

int Search::previous(const Grid& grid, int tile) const {
  if (via(tile) == MoveGraph::by_link) return parent(tile);
  return grid.index(*grid.step(grid.tile(tile), grid.opposite(via(tile))));
}

void Search::begin_flood(const MoveGraph& graph, std::span<const Tile> sources) {
  // No tile is expanded twice if every step leaves its bucket.
  const int widest = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(graph.cheapest_step(0)))) - 1;
  reset(graph.grid().size(), std::clamp(widest, 3, 8), 0);
  for (const Tile source : sources) {
    if (!graph.grid().contains(source)) continue;
    const int tile = graph.grid().index(source);
    if (graph.weight(tile) != wall && !seen(tile)) open(tile, 0, by_starting, 0);
  }
}

bool Search::flood(const MoveGraph& graph, Flow flow, const CostOverlay& overlay, Budget& budget) {
  if (overlay || !graph.only_weights()) {
    return run_on_steps(
        graph, flow, overlay, budget, [](Cost cost, Cost step, int /*tile*/) { return cost + step; },
        [](int /*tile*/, Cost cost) { return cost; });
  }
  return run_on_weights(graph, flow, budget, [](int /*tile*/) { return Cost{0}; });
}

}  // namespace reeve
