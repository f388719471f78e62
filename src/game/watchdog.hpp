// Judges whether units get on with their work. It reads what they do and never their tasks, so it can judge
// any AI. Only whether there is work for a villager is left to the villagers' AI to say.
#pragma once

#include <map>
#include <set>

#include "reeve/command.hpp"
#include "world/ground/atlas.hpp"

namespace reeve {

/// A unit makes progress when it finishes a job or does a villager's deed, or comes to a state that it has
/// not been in since it last did: a tile, an amount of work on a job, or a load of passengers. So walking to
/// and fro is no progress.
class Watchdog {
 public:
  static constexpr int patience = 20;

  /// An automated unit that had work available and made no progress for `patience` turns.
  struct Stall {
    UnitId unit;
    Tile tile;
    int turn = 0;
  };

  /// Call it after each turn, with that turn's events.
  void observe(const World& world, const Events& events);
  /// Each unit is listed once, even if it has since recovered or gone.
  [[nodiscard]] const std::vector<Stall>& stalls() const { return stalls_; }

 private:
  struct Record {
    int since = 0;  ///< The last turn on which it made progress or had no work.
    std::set<std::uint64_t> states;
    std::int64_t worked = 0;  ///< As a villager.
  };

  void judge(const World& world, int player, const std::vector<const Unit*>& suspects);

  std::map<UnitId, Record> records_;
  std::vector<Stall> stalls_;
  Atlas atlas_;
};

/// Landmasses, whoever owns them.
struct IslandCount {
  int settled = 0;
  /// Those that have a city, or have room for one and can be reached by land and sea from a city or a
  /// settler. Borders are left out of account.
  int habitable = 0;
};
[[nodiscard]] IslandCount count_islands(const World& world);

}  // namespace reeve
