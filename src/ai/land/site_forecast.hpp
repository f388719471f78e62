// What a city would do in its first hundred turns, if it were founded on some tile today.
#pragma once

#include <map>

#include "ai/land/sites.hpp"
#include "grid/sparse_layer.hpp"
#include "world/borders.hpp"
#include "world/citizens.hpp"
#include "world/land.hpp"

namespace reeve {

struct SiteOutlook {
  int output = 0;     ///< Weighted and summed over the turns, with what its new resources bring.
  Set resources = 0;  ///< Those that the empire lacks.
};

/// The border spreads, the city grows and its citizens choose as they really would. Workers are taken to
/// improve its tiles one after another, the best first. It lasts while the world is unchanged.
class SiteForecast {
 public:
  static constexpr int turns = 100;

  SiteForecast(const World& world, int player);

  /// It leaves alone the tiles that `sites` gives to other cities.
  [[nodiscard]] SiteOutlook of(Tile centre, const Sites& sites);
  /// The resources of a city that is only planned are lacking no more; with -1, they are again.
  void plan_city(Tile centre, int change);

 private:
  /// A tile as it is, and at its best after a job or two.
  struct Prospect {
    Plot bare;
    Plot improved;
    Set resources = 0;
  };
  struct Holding {
    int from = 0;
    int improved_on = 0;
    Prospect prospect;
  };

  [[nodiscard]] Plot plot(const Land& land, const Situation& situation) const;
  [[nodiscard]] const Prospect& prospect(Tile tile, bool centre);
  [[nodiscard]] std::vector<Claim> land_of(Tile centre, const Sites& sites);
  void tend(int start);
  [[nodiscard]] std::int64_t harvest(const Plot& centre);
  [[nodiscard]] int citizen_worth() const;

  const World& world_;
  int player_;
  City city_;
  CityWays ways_;
  Yields weights_;
  Set traits_;  ///< Half way through.
  CityRadius radius_;
  std::vector<int> copies_;  ///< Of each resource, that the player's land could give.
  int mood_worth_ = 0;       ///< Of a point, in a turn.
  std::map<std::pair<Land, Situation>, Prospect> kinds_;
  SparseLayer<const Prospect*> by_tile_;
  std::vector<Holding> holdings_;
  std::vector<Plot> plots_;
};

}  // namespace reeve
