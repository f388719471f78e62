#include "path/estimate.hpp"

#include "base/util.hpp"
#include "grid/lattice.hpp"

namespace reeve {
namespace {

/// With more goals than this, measuring to each costs more than it saves.
constexpr int most_goals = 12;

int apart(int a, int b, int period) { return std::min(std::abs(a - b), period - std::abs(a - b)); }

}  // namespace

void Estimate::aim(const MoveGraph& graph, std::span<const Tile> goals, Cost straight, Cost diagonal) {
  const Shape& shape = graph.grid().shape();
  layout_ = shape.layout;
  straight_ = straight;
  slant_ = shape.diagonals ? diagonal - straight : straight;
  // An even line, so that it is not staggered.
  constexpr int endless = 4 * limits::map_side;
  const Tile twice =
      in_halves({shape.wrap_x ? 2 * shape.width : endless, shape.wrap_y ? 2 * shape.height : endless});
  period_ = {twice.x / 2, twice.y / 2};
  simple_ = count(goals) == 1 && layout_ == Layout::square && !shape.wrap_x && !shape.wrap_y &&
            graph.links(Flow::forward).empty();
  goals_.clear();
  ceiling_ = 0;
  if (goals.empty() || count(goals) > most_goals || straight == 0) {
    simple_ = false;
    return;
  }
  goal_ = goals.front();
  for (const Tile goal : goals) goals_.push_back(in_halves(goal));
  ceiling_ = impassable;
  for (const MoveGraph::LinkEnd& link : graph.links(Flow::forward))
    ceiling_ = anywhere(graph.tile(link.there));
}

/// Puts the staggered axis first and counts it in half tiles, so that distance grows with each axis alone.
Tile Estimate::in_halves(Tile tile) const {
  if (layout_ == Layout::square) return tile;
  if (staggers_columns(layout_)) std::swap(tile.x, tile.y);
  return {2 * tile.x + (staggers_even(layout_) ? -1 : 1) * (tile.y % 2), tile.y};
}

Cost Estimate::anywhere(Tile tile) const {
  const Tile from = in_halves(tile);
  Cost least = ceiling_;
  for (const Tile goal : goals_) {
    const int a = apart(from.x, goal.x, period_.x);
    const int b = apart(from.y, goal.y, period_.y);
    if (layout_ == Layout::square) {
      least = std::min(least, octile(a, b));
    } else if (is_diamond(layout_)) {
      least = std::min(least, octile((a + b) / 2, std::abs(a - b) / 2));
    } else {
      least = std::min(least, std::max(b, (a + b) / 2) * straight_);
    }
  }
  return least;
}

}  // namespace reeve
