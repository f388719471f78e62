// Tiles among which a villager wants the nearest few, as the crow flies, without looking at them all.
#pragma once

#include <vector>

#include "base/util.hpp"
#include "reeve/grid.hpp"

namespace reeve::villagers {

class Spots {
 public:
  struct Spot {
    Tile tile;
    int tag = 0;
  };
  struct Near {
    int steps = 0;  ///< With the extra.
    int tag = 0;
    Tile tile;
    friend auto operator<=>(const Near&, const Near&) = default;
  };
  static constexpr int unfit = -1;
  static constexpr int anywhere = std::numeric_limits<int>::max();

  void add(Tile tile, int tag) { spots_.push_back({tile, tag}); }
  [[nodiscard]] const std::vector<Spot>& all() const { return spots_; }

  /// Up to so many, the nearest first. `extra(spot)` gives steps to add, or `unfit`. Nothing may be added
  /// after the first call.
  [[nodiscard]] std::vector<Near> nearest(const Grid& grid, Tile from, int wanted, int within, Budget& budget,
                                          const auto& extra) {
    std::vector<Near> best;
    const auto look_at = [&](const Spot& spot) {
      const int steps = grid.steps(from, spot.tile);
      const int more = steps <= within ? extra(spot) : unfit;
      budget.spend(steps <= within ? 1 : 0);
      if (more == unfit || steps + more > within) return;
      const Near found{steps + more, spot.tag, spot.tile};
      best.insert(std::ranges::upper_bound(best, found), found);
      if (count(best) > wanted) best.pop_back();
      if (count(best) == wanted) within = best.back().steps - 1;
    };
    for (rank_cells(grid, from, budget); !queue_.empty() && queue_.front().first <= within;) {
      const Cell& cell = next_cell();
      for (int i = cell.first; i < cell.end; ++i) look_at(spots_[i]);
      budget.spend((cell.end - cell.first) / 4);
    }
    return best;
  }

 private:
  struct Cell {
    Tile middle;
    int radius = 0;
    int first = 0;
    int end = 0;
  };

  void sort_into_cells(const Grid& grid);
  void rank_cells(const Grid& grid, Tile from, Budget& budget);
  const Cell& next_cell();

  std::vector<Spot> spots_;
  std::vector<Cell> cells_;
  std::vector<std::pair<int, int>> queue_;  ///< A heap of cells, by the fewest steps into each.
};

}  // namespace reeve::villagers
