// Which lands and waters hang together for one player, and which of them its ferries join.
#pragma once

#include <deque>

#include "world/ground/ground.hpp"

namespace reeve {

/// The connected parts of some tiles, numbered in the order of their first tiles.
struct Areas {
  Layer<int> of;           ///< -1 for the other tiles.
  std::vector<int> sizes;  ///< In tiles.
  /// The first tile of each run of neighbours along a row. Where two runs touch, one does so by its first
  /// tile.
  std::vector<int> starts;
  std::vector<int> lengths;  ///< Of those runs.

  /// Calls `body(tile)` for each tile of the areas that are `wanted(area)`, and takes no time for the rest.
  void for_each_tile(const auto& wanted, const auto& body) const {
    for (int run = 0; run < count(starts); ++run) {
      if (!wanted(of[starts[run]])) continue;
      for (int tile = starts[run], end = tile + lengths[run]; tile < end; ++tile) body(tile);
    }
  }

  void label(const Adjacency& adjacency, const Layer<std::uint8_t>& open);
  /// The slower way, for a gait that some neighbours are parted for. Every tile is a run.
  void label(const Ground& ground, const Gait& gait, const Layer<std::uint8_t>& open);
};

/// Of the tiles, by index, that pass a test.
[[nodiscard]] Areas areas_where(const Grid& grid, const auto& test) {
  Layer<std::uint8_t> open(grid);
  for (int tile = 0; tile < grid.size(); ++tile) open[tile] = test(tile) ? 1 : 0;
  Areas areas;
  areas.label(Adjacency(grid), open);
  return areas;
}

/// Waters on which the player has a ferry of one type, or can build one.
struct Sea {
  int type = 0;
  const Areas* areas = nullptr;
  int area = 0;
  std::vector<const City*> ports;  ///< Those that can build it.
  std::vector<const Unit*> ferries;

  [[nodiscard]] bool holds(auto tile) const { return areas->of[tile] == area; }
};

/// Borders count and units do not. Each answer is worked out when first asked for, and lasts until the next
/// look; areas whose tiles are as they were are not labelled again.
class Atlas {
 public:
  void look(const Ground& ground);

  [[nodiscard]] const Ground& ground() const { return *ground_; }
  /// Of the tiles that bear a gait, and are neither foreign nor avoided.
  [[nodiscard]] const Areas& areas(const Gait& gait);
  /// Whether a tile is in the area of another, or in one beside it if that is in none.
  [[nodiscard]] bool joins(const Areas& areas, Tile from, Tile to) const;
  [[nodiscard]] const std::vector<Sea>& seas();
  /// Whether a ferry on a sea can come up to a tile.
  [[nodiscard]] bool touches(const Sea& sea, Tile tile) const;
  /// For each of the `areas`, the first among those that ferries join it to.
  [[nodiscard]] const std::vector<int>& networks(const Gait& gait);

  /// All that it and its users have read of the map, as a `Budget` counts it.
  std::int64_t work = 0;

 private:
  struct Sheet {
    using Key = std::tuple<int, Set, Set, Set>;  ///< The player, and what of the gait matters.

    Key key;
    bool fresh = false;
    Layer<std::uint8_t> open;
    Areas areas;
    std::vector<int> networks;
  };

  Sheet& sheet(const Gait& gait);
  void add_seas(int type);

  const World* world_ = nullptr;
  const Ground* ground_ = nullptr;
  Grid grid_;
  Layer<std::uint8_t> scratch_;
  std::deque<Sheet> sheets_;
  std::optional<std::vector<Sea>> seas_;
};

}  // namespace reeve
