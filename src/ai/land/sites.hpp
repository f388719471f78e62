// How good a tile is for a new city.
#pragma once

#include "grid/disc.hpp"
#include "reeve/world.hpp"
#include "world/cities.hpp"

namespace reeve {

struct SiteScore {
  int yield = 0;  ///< Weighted, of the centre and the tiles that no city has. Food and the best count twice.
  int overlap = 0;  ///< Tiles of its radius that another city has.
  bool coast = false;
  bool fresh_water = false;  ///< By the rules' `fresh_water`, or without that the source that some job needs.

  /// All of it in one number, in units of weighted yield.
  [[nodiscard]] int total() const { return with_water(yield); }
  [[nodiscard]] int with_water(int worth) const {
    return worth + (coast ? worth / 16 : 0) + (fresh_water ? worth / 10 : 0);
  }
};

/// Rates sites, given a world's cities and any that are only planned. It lasts while the land is unchanged,
/// and takes three bytes for each tile.
class Sites {
 public:
  explicit Sites(const World& world, Set traits = 0);

  /// Whether the terrain holds a city, and every other is at least the rules' spacing away.
  [[nodiscard]] bool open(Tile tile) const {
    return marks_[tile].crowded == 0 && world_.rules.terrains[world_.land[tile].terrain].cities &&
           !world_.rules.terrains[world_.land[tile].terrain].water;
  }
  /// Whether a tile is in the radius of a city; or nearer to one than it could be to the next.
  [[nodiscard]] bool claimed(Tile tile) const { return marks_[tile].claimed != 0; }
  [[nodiscard]] bool close_to_city(Tile tile) const { return marks_[tile].close != 0; }
  /// It never rises as cities are planned.
  [[nodiscard]] SiteScore score(Tile tile);
  void plan_city(Tile tile) { mark(tile, 1); }
  /// Undoes a `plan_city`.
  void forget_city(Tile tile) { mark(tile, -1); }

 private:
  /// By how many cities.
  struct Marks {
    std::uint8_t crowded = 0;
    std::uint8_t claimed = 0;
    std::uint8_t close = 0;
  };
  struct Valued {
    Land land;
    int value = -1;
  };

  void mark(Tile tile, int change);
  [[nodiscard]] int value(Land land);

  const World& world_;
  Set traits_;
  Yields weights_;
  CityRadius radius_;
  Layer<Marks> marks_;
  std::array<Valued, 256> valued_{};  ///< A cache, by a hash of the land.
  std::vector<int> values_;
  Disc crowded_{world_.grid, world_.rules.cities.spacing - 1};
  Disc close_{world_.grid, (world_.rules.cities.spacing - 1) / 2};
};

}  // namespace reeve
