// Which lands and waters hang together for one player, and which of them its ferries join.
#pragma once

#include <deque>

#include "grid/adjacency.hpp"
#include "reeve/world.hpp"

namespace reeve {

/// The connected parts of some tiles, numbered in the order of their first tiles.
struct Areas {
  Layer<int> of;           ///< -1 for the other tiles.
  std::vector<int> sizes;  ///< In tiles.
  /// The first tile of each run of neighbours along a row. Where two runs touch, one does so by its first
  /// tile.
  std::vector<int> starts;

  void label(const Adjacency& adjacency, const Layer<std::uint8_t>& open);
};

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
  void look(const World& world, int player);

  [[nodiscard]] const Adjacency& adjacency() const { return adjacency_; }
  /// Of the player's cities and the tiles of some terrains that are not foreign.
  [[nodiscard]] const Areas& areas(Set terrains);
  [[nodiscard]] const std::vector<Sea>& seas();
  /// Whether a ferry on a sea can come up to a tile.
  [[nodiscard]] bool touches(const Sea& sea, Tile tile) const;
  /// For each of the `areas`, the first among those that ferries join it to.
  [[nodiscard]] const std::vector<int>& networks(Set terrains);

 private:
  struct Sheet {
    Set terrains = 0;
    bool fresh = false;
    Layer<std::uint8_t> open;
    Areas areas;
    std::vector<int> networks;
  };

  Sheet& sheet(Set terrains);
  void add_seas(int type);

  const World* world_ = nullptr;
  int player_ = 0;
  Adjacency adjacency_;
  Layer<std::uint8_t> scratch_;
  std::deque<Sheet> sheets_;
  std::optional<std::vector<Sea>> seas_;
};

}  // namespace reeve
