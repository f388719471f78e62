// The steps that a belief allows, in the form that searches need.
#pragma once

#include <array>

#include "grid/lattice.hpp"
#include "reeve/scout.hpp"

namespace reeve::scouting {

/// On a staggered grid, whether a tile lies on an odd row or column.
[[nodiscard]] inline int line_parity(Layout layout, Tile tile) {
  return (staggers_columns(layout) ? tile.x : tile.y) & 1;
}

/// An offset in columns and rows, for each `line_parity`.
[[nodiscard]] inline std::array<Tile, 2> shifts(Layout layout, Offset offset) {
  const auto from = [&](int line) {
    const Offset start = to_lattice(layout, {line, line});
    const Tile end = from_lattice(layout, {start.u + offset.u, start.v + offset.v});
    return Tile{end.x - line, end.y - line};
  };
  return {from(0), from(1)};
}

/// Calls `visit` with each tile that is known not to be plain, for as long as it returns true. Returns
/// whether it always did. Rows of fog cost next to nothing.
bool for_each_feature(const Belief& belief, const auto& visit) {
  const int width = belief.grid.width();
  for (int y = 0; y < belief.grid.height(); ++y) {
    const Weight* row = &belief.weights[Tile{0, y}];
    if (row[0] == plain && std::equal(row + 1, row + width, row)) continue;
    for (int x = 0; x < width; ++x) {
      if (row[x] != plain && !visit(Tile{x, y})) return false;
    }
  }
  return true;
}

class Ground {
 public:
  /// Looks at another belief, which must outlive the calls that follow.
  void bind(const Belief& belief) {
    belief_ = &belief;
    diagonal_ = belief.diagonals_cost_more ? diagonal_step : straight_step;
    if (directions_ != 0 && grid_ == belief.grid) return;
    grid_ = belief.grid;
    directions_ = grid_.directions();
    flat_ = grid_.shape().layout == Layout::square && !grid_.shape().wrap_x && !grid_.shape().wrap_y;
    for (int direction = 0; direction < directions_; ++direction) {
      shifts_[direction] = shifts(grid_.shape().layout, grid_.offset(direction));
    }
  }

  [[nodiscard]] const Grid& grid() const { return grid_; }

  /// The next tile in a direction; off the map, one that the grid does not contain.
  [[nodiscard]] Tile neighbour(Tile from, int direction) const {
    const Tile shift = shifts_[direction][line_parity(grid_.shape().layout, from)];
    const Tile to{from.x + shift.x, from.y + shift.y};
    return flat_ || grid_.contains(to) ? to : grid_.step(from, direction).value_or(to);
  }

  /// Calls `visit` with each step that may be taken from a tile.
  void for_each_step(Tile from, const auto& visit) const {
    for_each_step(from, fences(from), visit);
    if (!linked()) return;
    for (const Link& link : belief_->links_from(from)) {
      if (belief_->weights[link.to] != wall) visit(step_along(link));
    }
  }

  [[nodiscard]] bool linked() const { return !belief_->links.empty(); }
  [[nodiscard]] std::span<const Link> links() const { return belief_->links; }
  /// A link takes a tick like any other step, so it counts as one at least.
  [[nodiscard]] static Cost cost(const Link& link) { return std::max(link.cost, straight_step); }
  [[nodiscard]] Scout::Step step_along(const Link& link) const {
    return {link.to, Scout::Step::by_link, belief_->weights[link.to], static_cast<int>(cost(link))};
  }

  [[nodiscard]] unsigned fences(Tile tile) const {
    return belief_->barred.size() == 0 ? 0 : belief_->barred[tile];
  }

  /// The directions that the walls allow and the true `exits` do not.
  [[nodiscard]] std::uint8_t fences_from(Tile tile, unsigned exits) const {
    unsigned barred = 0;
    for_each_step(tile, exits, [&](const Scout::Step& step) { barred |= 1U << step.direction; });
    return static_cast<std::uint8_t>(barred);
  }

  /// Whether a step of a path may still be taken, and costs no more than it did.
  [[nodiscard]] bool holds(Tile from, const Scout::Step& step) const {
    const Weight entered = belief_->weights[step.tile];
    if (step.direction == Scout::Step::by_link) {
      const auto serves = [&](const Link& link) {
        return link.to == step.tile && cost(link) <= step.link_cost;
      };
      return entered != wall && std::ranges::any_of(belief_->links_from(from), serves);
    }
    if (entered == wall || entered > step.weight || (fences(from) >> step.direction & 1) != 0) return false;
    const auto wall_at = [&](int side) { return weight(neighbour(from, side)) == wall; };
    return !is_diagonal(step.direction) ||
           squeezes(wall_at(step.direction - 4), wall_at((step.direction - 3) % 4));
  }

  [[nodiscard]] Scout::Step step_onto(Tile tile, int direction) const {
    return {tile, static_cast<std::uint8_t>(direction), belief_->weights[tile]};
  }

  [[nodiscard]] Cost cost(const Scout::Step& step) const {
    if (step.direction == Scout::Step::by_link) return step.link_cost;
    return step.weight * (is_diagonal(step.direction) ? diagonal_ : straight_step);
  }

  /// The way over open ground, which is made of at most two kinds of step: how many there are of each.
  [[nodiscard]] std::pair<int, int> legs(Tile from, Tile to) const {
    const Offset way = flat_ ? Offset{to.x - from.x, to.y - from.y} : grid_.offset(from, to);
    const int u = std::abs(way.u);
    const int v = std::abs(way.v);
    const int fewer = directions_ == 6 ? std::min({u, v, std::abs(way.u + way.v)}) : std::min(u, v);
    return {(directions_ == 8 ? std::max(u, v) : steps_in(grid_, way)) - fewer, fewer};
  }

  /// The cost over open ground.
  [[nodiscard]] Cost estimate(Tile from, Tile to) const {
    const auto [straight, turned] = legs(from, to);
    return straight * straight_step + turned * (directions_ == 8 ? diagonal_ : straight_step);
  }

 private:
  void for_each_step(Tile from, unsigned barred, const auto& visit) const {
    std::array<bool, 8> walls{};
    for (int direction = 0; direction < directions_; ++direction) {
      const Tile to = neighbour(from, direction);
      const Weight entered = weight(to);
      walls[direction] = entered == wall;
      if (entered == wall || (barred >> direction & 1) != 0) continue;
      if (is_diagonal(direction) && !squeezes(walls[direction - 4], walls[(direction - 3) % 4])) continue;
      visit(Scout::Step{to, static_cast<std::uint8_t>(direction), entered});
    }
  }

  [[nodiscard]] bool is_diagonal(int direction) const { return direction >= 4 && directions_ == 8; }
  [[nodiscard]] Weight weight(Tile tile) const {
    return grid_.contains(tile) ? belief_->weights[tile] : wall;
  }
  [[nodiscard]] bool squeezes(bool left_wall, bool right_wall) const {
    return int{left_wall} + int{right_wall} <= static_cast<int>(belief_->corners);
  }

  const Belief* belief_ = nullptr;
  Grid grid_;
  int directions_ = 0;
  bool flat_ = true;  ///< Square, and without seams.
  Cost diagonal_ = diagonal_step;
  std::array<std::array<Tile, 2>, 8> shifts_{};
};

}  // namespace reeve::scouting
