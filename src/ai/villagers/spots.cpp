#include "ai/villagers/spots.hpp"

#include <numeric>

namespace reeve::villagers {
namespace {

/// Smaller cells hold fewer tiles to look at, and are more to rank.
constexpr int spots_per_cell = 24;
constexpr int least_cell_side = 8;

}  // namespace

void Spots::sort_into_cells(const Grid& grid) {
  int side = least_cell_side;
  while (std::int64_t{side} * side * count(spots_) < std::int64_t{spots_per_cell} * grid.size()) side *= 2;
  const int shift = std::countr_zero(static_cast<unsigned>(side));
  const int across = divide_up(grid.width(), side);
  const auto cell_of = [&](Tile tile) { return (tile.y >> shift) * across + (tile.x >> shift); };
  std::vector<int> ends(across * divide_up(grid.height(), side) + 1);
  for (const Spot& spot : spots_) ++ends[cell_of(spot.tile) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  for (int cell = 0; cell + 1 < count(ends); ++cell) {
    if (ends[cell] == ends[cell + 1]) continue;
    const Tile corner{cell % across * side, cell / across * side};
    const Tile middle{(corner.x + std::min(corner.x + side, grid.width())) / 2,
                      (corner.y + std::min(corner.y + side, grid.height())) / 2};
    cells_.push_back({middle, grid.steps(corner, middle) + 1, ends[cell], ends[cell + 1]});
  }
  std::vector<Spot> sorted(spots_.size());
  for (const Spot& spot : spots_) sorted[ends[cell_of(spot.tile)]++] = spot;
  spots_ = std::move(sorted);
}

void Spots::rank_cells(const Grid& grid, Tile from, Budget& budget) {
  if (cells_.empty() && !spots_.empty()) sort_into_cells(grid);
  queue_.clear();
  for (int i = 0; i < count(cells_); ++i)
    queue_.emplace_back(grid.steps(from, cells_[i].middle) - cells_[i].radius, i);
  std::ranges::make_heap(queue_, std::greater{});
  budget.spend(count(cells_) / 4);
}

const Spots::Cell& Spots::next_cell() {
  std::ranges::pop_heap(queue_, std::greater{});
  const int cell = queue_.back().second;
  queue_.pop_back();
  return cells_[cell];
}

}  // namespace reeve::villagers
