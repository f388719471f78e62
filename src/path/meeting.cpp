#include "path/meeting.hpp"

#include <algorithm>
#include <functional>

#include "path/priced_moves.hpp"
#include "path/weighted_moves.hpp"

// A tile's *lean* is the estimate from it to the goal, less that from the start to it. Its key is twice its
// cost plus the lean in the forward search, and less the lean in the backward one. The two keys then add up
// to twice the cost of the way through it.

namespace reeve {

void Meeting::begin(const MoveGraph& graph, int start, int goal, const Estimate& estimate,
                    const std::optional<Landmarks::Bound>& bound, std::vector<int>* visited) {
  graph_ = &graph;
  estimate_ = &estimate;
  bound_ = bound;
  start_ = start;
  goal_ = goal;
  // Over open ground one search is enough, and two could pass each other.
  const int steps = graph.grid().steps(graph.tile(start), graph.tile(goal));
  head_start_ = 2 * steps;
  touched_ = false;
  cost_ = impassable;

  const Cost first_key = bound ? bound->ahead(start) : estimate(graph.tile(start));
  const int grain = graph.grain() + 1;  // Keys count costs twice.
  forward_.reset(graph.grid().size(), grain, first_key);
  backward_.reset_against(forward_, grain, first_key);
  for (const auto& [search, tile] : {std::pair(&forward_, start), std::pair(&backward_, goal)}) {
    search->list_visited(visited);
    if (first_key > 0) search->expect_steps(steps);
    search->open(tile, 0, Search::by_starting, first_key);
  }
}

bool Meeting::over() {
  if (!forward_.ready()) return true;
  if (!touched_) return !backward_.ready();
  return (forward_.floor() + backward_.floor()) / 2 >= cost_;
}

/// Takes a step of the forward search onto a tile that the backward one had labelled.
void Meeting::join(const Batch::Contact& contact) {
  const int tile = contact.to;
  const Tile at = graph_->tile(tile);
  const Cost lean =
      bound_ ? bound_->lean(tile) : (*estimate_)(at)-estimate_->between(graph_->tile(start_), at);
  const bool settled =
      tile == goal_ || (backward_.seen(tile) && 2 * backward_.cost(tile) - lean < backward_.floor());
  if (!settled) {
    if (forward_.improves(tile, contact.cost))
      forward_.open(tile, contact.cost, contact.direction, 2 * contact.cost + lean);
  } else if (contact.cost + backward_.cost(tile) < cost_) {
    cost_ = contact.cost + backward_.cost(tile);
    best_ = contact;
  }
}

/// Turns costs into the keys of one search.
void Meeting::make_keys(Flow flow, std::span<const int> tiles, std::span<Cost> costs) const {
  if (!bound_) return estimate_->lean(*graph_, graph_->tile(start_), flow, tiles, costs);
  const Landmarks::Bound bound = *bound_;
  const Cost sign = flow == Flow::forward ? 1 : -1;
  for (std::size_t i = 0; i < tiles.size(); ++i) costs[i] = 2 * costs[i] + sign * bound.lean(tiles[i]);
}

bool Meeting::run(Budget& budget, const auto& outward, const auto& inward) {
  const auto keys = [this](Flow flow) { return std::bind_front(&Meeting::make_keys, this, flow); };
  while (!budget.spent()) {
    if (over()) return true;
    if (touched_ || forward_.taken() <= backward_.taken() + head_start_) {
      budget.spend(forward_.expand_batch<Rival::present>(outward, keys(Flow::forward)));
      touched_ |= !forward_.contacts().empty();
      for (const Batch::Contact& contact : forward_.contacts()) join(contact);
    } else {
      budget.spend(backward_.expand_batch<Rival::present>(inward, keys(Flow::backward)));
      touched_ = !backward_.contacts().empty();
    }
  }
  return false;
}

bool Meeting::run(Budget& budget) {
  const MoveGraph& graph = *graph_;
  if (graph.only_weights())
    return run(budget, WeightedMoves<Flow::forward>(graph), WeightedMoves<Flow::backward>(graph));
  return run(budget, PricedMoves<Flow::forward>(graph), PricedMoves<Flow::backward>(graph));
}

void Meeting::trace(std::vector<Tile>& tiles) const {
  forward_.trace(*graph_, best_.from, tiles);
  std::ranges::reverse(tiles);
  backward_.trace(*graph_, best_.to, tiles);
}

}  // namespace reeve
