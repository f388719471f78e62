// What each open site is worth to one player.
#pragma once

#include "ai/land/site_forecast.hpp"
#include "ai/land/sites.hpp"
#include "reeve/ai/empires.hpp"
#include "world/ground/atlas.hpp"

namespace reeve {

/// It lasts for one advice.
class Prospects {
 public:
  Prospects(const World& world, int player, Atlas& atlas, const EmpireHooks& hooks);

  /// A site that a settler is heading for counts as a city.
  void claim(Tile tile) {
    sites_.plan_city(tile);
    forecast_.plan_city(tile, 1);
  }
  void release(Tile tile) {
    sites_.forget_city(tile);
    forecast_.plan_city(tile, -1);
  }

  /// Whether a city may stand on a tile, and would be worth a settler.
  [[nodiscard]] bool good(int tile);
  /// For a good tile that is so many turns away.
  [[nodiscard]] Site rate(int tile, int turns);
  /// False where the sites rated so far show that one with such tiles would not be worth more than a bar. It
  /// is several times as quick as `rate`, and is used only at low effort.
  [[nodiscard]] bool may_beat(int tile, int turns, int bar);
  /// Whether a settler at a tile could get to any good one, if no unit were in the way.
  [[nodiscard]] bool any_from(Tile tile);

  /// Where foreign settlers stand.
  [[nodiscard]] const std::vector<Tile>& rivals() const { return rivals_; }

  /// The most turns away that a site could be and still match one worth so much. It takes no site to be more
  /// than half as good again as `known`.
  [[nodiscard]] static int farthest(const Site& known, int worth);

 private:
  void note_settled(bool foreign);
  [[nodiscard]] bool first(int tile);
  [[nodiscard]] bool on_main_sea(Tile tile);
  [[nodiscard]] int risk(Tile tile, int turns);

  const World& world_;
  int player_;
  Atlas& atlas_;
  const EmpireHooks& hooks_;
  Sites sites_;
  SiteForecast forecast_;
  CityRadius radius_;
  const Gait& settlers_;
  const Gait& ferries_;  ///< Those that cities can build.
  const Areas* lands_;
  std::vector<char> settled_;   ///< For each of the lands, once asked for.
  bool knows_foreign_ = false;  ///< Whether that counts foreign cities yet.
  std::vector<Tile> rivals_;
  Layer<std::uint8_t> rival_steps_;  ///< To the nearest of them, up to the few that matter.
  int main_sea_ = 0;                 ///< The fewest tiles of a water that counts as one.
  bool landlocked_ = false;
  int rated_ = 0;
  std::int64_t best_return_ = 0;  ///< Of those: the most worth, underfoot, in percent of its score.
};

}  // namespace reeve
