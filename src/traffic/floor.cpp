#include "traffic/floor.hpp"

#include <algorithm>
#include <cstdlib>

#include "path/tables.hpp"

namespace reeve::traffic {
namespace {

/// No step spans more than two rows or columns, so away from the edges only odd and even differ.
int kind_along(int position, int length) {
  if (position < 2) return position;
  return position >= length - 2 ? 3 + length - position : 2 + position % 2;
}

}  // namespace

Floor::Floor(const CostMap& map)
    : map_(map),
      directions_(map.grid().directions()),
      flat_(grid().shape().layout == Layout::square && !grid().shape().wrap_x && !grid().shape().wrap_y &&
            grid().width() > 3),
      has_edges_or_links_(map.tables().graph.has_edges_or_links()),
      reciprocal_width_(divide_up<std::uint64_t>(std::uint64_t{1} << 40, grid().width())),
      footprint_(map.tables().graph.footprint()),
      words_per_row_(divide_up(grid().width(), 64) + 2),
      rows_(words_per_row_ * (grid().height() + 2)) {
  // They would slow every edit, and make the choice among equal routes depend on the order of the edits.
  map_.set_landmarks(0);
  lay_out();
}

void Floor::lay_out() {
  for (int direction = 0; direction < grid().directions(); ++direction) {
    const bool longer = grid().is_diagonal(direction) && map_.settings().diagonals_cost_more;
    plain_cost_[direction] = longer ? diagonal_step : straight_step;
  }
  Cost least_diagonal = plain_cost_[grid().directions() - 1];
  cells_.assign(grid().size(), {});
  std::array<bool, kinds_per_axis * kinds_per_axis> known{};
  for (int index = 0; index < grid().size(); ++index) {
    const Tile tile = grid().tile(index);
    const int kind =
        kind_along(tile.x, grid().width()) * kinds_per_axis + kind_along(tile.y, grid().height());
    cells_[index].kind = static_cast<std::uint8_t>(kind);
    reweigh(index);
    if (const Way way = map_.way(tile); way != Way::none) {
      const Cost along = way == Way::road ? map_.settings().road_step : map_.settings().rail_step;
      least_diagonal = least_straight_ = std::min(least_straight_, along);
    }
    if (std::exchange(known[kind], true)) continue;
    for (const auto& [beside, direction] : grid().neighbours(tile)) {
      strides_[kind][direction] = grid().index(beside) - index;
    }
  }
  if (directions_ == 8) diagonal_saving_ = 2 * least_straight_ - least_diagonal;
  for (const Link& link : map_.links()) {
    linked_[grid().index(link.from)].push_back(grid().index(link.to));
    linked_[grid().index(link.to)].push_back(grid().index(link.from));
  }
  for (int index = 0; index < grid().size(); ++index) survey(index);
}

void Floor::reweigh(int tile) {
  cells_[tile].weight = map_.tables().graph.weight(tile);
  const Tile place = this->tile(tile);
  std::uint64_t& word = rows_[word_of(place)];
  const std::uint64_t bit = std::uint64_t{1} << place.x % 64;
  word = walkable(tile) ? word | bit : word & ~bit;
}

bool Floor::has_rows() const { return flat_ && directions_ == 4 && map_.tables().graph.uniform(); }

void Floor::survey(int tile) {
  Cell& cell = cells_[tile];
  cell.exits = cell.links = 0;
  const bool linked = has_links() && linked_.contains(tile);
  cell.irregular = linked;
  const Tile from = this->tile(tile);
  for (int exit = 0; exit < directions_; ++exit) {
    // On a narrow map that wraps, a step can lead back to its own tile, or to that of another step.
    const int to = next(tile, exit);
    if (to == tile || !walkable(to) || exit_to(tile, to) != none) continue;
    // A link to a neighbour counts as a step in that direction, so that nobody crosses it.
    const Cost step = linked ? map_.step_cost(from, this->tile(to)) : map_.step_cost(from, exit);
    if (step == impassable) continue;
    cell.exits |= static_cast<std::uint8_t>(1 << exit);
    cell.irregular |= step != cells_[to].weight * plain_cost_[exit];
  }
  if (linked) survey_links(tile);
}

void Floor::survey_links(int tile) {
  std::vector<int>& ends = link_ends_[tile];
  ends.clear();
  for (const Link& link : map_.links_from(this->tile(tile))) {
    const int to = grid().index(link.to);
    if (to != tile && walkable(to) && exit_to(tile, to) == none && first_link + count(ends) < most_exits)
      ends.push_back(to);
  }
  cells_[tile].links = ends.size() % most_exits;
}

std::span<const int> Floor::link_ends(int tile) const { return link_ends_.find(tile)->second; }

std::span<const int> Floor::linked_with(int tile) const {
  const auto found = cells_[tile].irregular ? linked_.find(tile) : linked_.end();
  return found == linked_.end() ? std::span<const int>() : found->second;
}

int Floor::link_to(int from, int to) const {
  const std::span<const int> ends = link_ends(from);
  const auto found = std::ranges::find(ends, to);
  return found == ends.end() ? none : first_link + static_cast<int>(found - ends.begin());
}

Cost Floor::irregular_cost(int from, int exit) const {
  return std::max<Cost>(
      1, has_links() ? map_.step_cost(tile(from), tile(next(from, exit))) : map_.step_cost(tile(from), exit));
}

int Floor::far_part(int from, int index) const {
  const Tile stand = tile(from);
  const Offset by = footprint_[index];
  const Tile part =
      flat_ ? Tile{stand.x + by.u, stand.y + by.v} : grid().shifted(stand, by).value_or(Tile{-1});
  return grid().contains(part) ? grid().index(part) : none;
}

std::vector<int> Floor::covering(Tile tile) const {
  std::vector<int> tiles;
  map_.tables().graph.list_covering(tile, tiles);
  return tiles;
}

std::vector<int> Floor::set_weight(Tile tile, Weight weight) {
  if (map_.weight(tile) == weight) return {};
  map_.set_weight(tile, weight);
  std::vector<int> changed = covering(tile);
  for (const int index : changed) reweigh(index);
  for (const int index : changed) {
    survey(index);
    each_beside(index, [&](int beside) { survey(beside); });
  }
  return changed;
}

std::vector<int> Floor::set_map(const CostMap& map) {
  REEVE_ASSERT(map.grid() == grid() && map.settings().unit_size == size());
  const Floor before = std::exchange(*this, Floor(map));
  const auto same_steps = [&](int tile) {
    if (cells_[tile] != before.cells_[tile]) return false;
    for (const int exit : exits(tile)) {
      if (next(tile, exit) != before.next(tile, exit) || cost(tile, exit) != before.cost(tile, exit))
        return false;
    }
    return true;
  };
  std::vector<int> changed;
  for (int tile = 0; tile < grid().size(); ++tile) {
    if (!same_steps(tile)) changed.push_back(tile);
  }
  return changed;
}

}  // namespace reeve::traffic
