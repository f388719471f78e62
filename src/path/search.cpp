#include "path/search.hpp"

#include "base/util.hpp"
#include "path/priced_moves.hpp"
#include "path/weighted_moves.hpp"

namespace reeve {

void Search::reset(int tiles, int grain, Cost lowest_key) {
  if (labels_.worn_out() || tiles > count(words_)) {
    words_.assign(std::max(tiles, count(words_)), Labels::blank);
    goal_bits_.resize(words_.size() / 64 + 1);
    labels_ = Labels(words_.data());
  }
  labels_.forget();
  restart(grain, lowest_key);
}

void Search::reset_against(const Search& rival, int grain, Cost lowest_key) {
  labels_ = rival.labels_.rival();
  restart(grain, lowest_key);
}

void Search::restart(int grain, Cost lowest_key) {
  for (const int goal : goals_) goal_bits_[goal / 64] = 0;
  goals_.clear();
  links_taken_.clear();
  frontier_.reset(grain, lowest_key);
  limit_ = impassable;
  found_ = -1;
  taken_ = 0;
  taken_in_vain_ = 0;
  steps_ = 0;
  visited_ = nullptr;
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

void Search::trace(const MoveGraph& graph, int tile, std::vector<Tile>& tiles) const {
  tiles.push_back(graph.tile(tile));
  for (int step = via(tile); step != by_starting; step = via(tile)) {
    tile =
        step == MoveGraph::by_link ? parent(tile) : tile + graph.strides(tile)[graph.grid().opposite(step)];
    tiles.push_back(graph.tile(tile));
  }
}

/// The least cost so far at a goal, which is its key. With many goals it is quicker to say 0.
Cost Search::cheapest_goal() const {
  if (count(goals_) > 8) return 0;
  Cost cheapest = impassable;
  for (const int goal : goals_) {
    if (seen(goal)) cheapest = std::min(cheapest, cost(goal));
  }
  return cheapest;
}

int Search::batch_size() const {
  // At worst a search then does this many times the work that it needs, but in batches each tile is cheaper.
  constexpr int boldness = 6;
  if (steps_ == 0) return Batch::capacity;
  return static_cast<int>(
      std::clamp<std::int64_t>((taken_ + boldness * taken_in_vain_) / steps_, 1, Batch::capacity));
}

void Search::take_batch() {
  const int wanted = batch_size();
  batch_.clear();
  do {
    take(frontier_.pop(wanted - batch_.size()));
  } while (batch_.size() < wanted && frontier_.has_more() && ready());
  taken_ += batch_.size();
}

void Search::take(std::span<const Frontier::Entry> entries) {
  if (visited_ == nullptr && frontier_.last_key() <= std::min(limit_, cheapest_goal() - 1)) {
    batch_.take(entries,
                [labels = labels_](Frontier::Entry entry) { return labels.close(Frontier::tile(entry)); });
  } else {
    batch_.take(entries, [this](Frontier::Entry entry) { return admit(entry); });
  }
}

void Search::begin_flood(const MoveGraph& graph, std::span<const Tile> sources) {
  reset(graph.grid().size(), graph.grain(), 0);
  for (const Tile source : sources) {
    if (!graph.grid().contains(source)) continue;
    const int tile = graph.grid().index(source);
    if (graph.weight(tile) != wall && !seen(tile)) open(tile, 0, by_starting, 0);
  }
}

bool Search::flood(const MoveGraph& graph, Flow flow, const CostOverlay& overlay, Budget& budget) {
  const auto key = [](int /*tile*/, Cost cost) { return cost; };
  if (overlay || graph.has_links()) return run_on_steps(graph, flow, overlay, budget, NoClock{}, key);
  const auto keys = [](std::span<const int> /*tiles*/, std::span<Cost> /*costs*/) {};
  if (flow == Flow::forward) {
    return graph.only_weights() ? run_in_batches(WeightedMoves<Flow::forward>(graph), keys, budget)
                                : run_in_batches(PricedMoves<Flow::forward>(graph), keys, budget);
  }
  return graph.only_weights() ? run_in_batches(WeightedMoves<Flow::backward>(graph), keys, budget)
                              : run_in_batches(PricedMoves<Flow::backward>(graph), keys, budget);
}

}  // namespace reeve
