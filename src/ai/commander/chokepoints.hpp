// Strategic locations: the tiles whose loss would most lengthen the routes between cities and deposits.
#pragma once

#include "base/steps.hpp"
#include "base/util.hpp"
#include "world/ground/theatre.hpp"

namespace reeve::war {

/// A cache for one theatre: `forget` it when that changes. A list of cities that only grows costs one search
/// for each new city, of a size that has a bound.
class Chokepoints {
 public:
  void forget() { cities_.clear(), loss_.clear(); }
  /// Does the searches of `find` ahead of time.
  Steps survey(Theatre& theatre, std::span<const int> cities);
  /// Those at least `spread` standard deviations above the mean of all dry land, in order of index.
  [[nodiscard]] const std::vector<int>& find(Theatre& theatre, std::span<const int> cities, int spread);

 private:
  Steps add_routes(Theatre& theatre, int city);
  /// Fills `steps_`, `near_` and `leads_`, and returns the steps of the longest route that counts.
  int measure_from(Theatre& theatre, int city);
  /// Fills `lost_` and `detour_` for the tiles that are farther from the source without one tile.
  void reroute(const Theatre& theatre, const Field& steps, int without);
  void select(int spread);

  std::vector<int> cities_;
  std::vector<std::int64_t> loss_;  ///< For each tile: extra steps, summed over the routes.
  std::vector<std::uint8_t> is_end_;
  Field steps_;  ///< From the source, for the tiles that are `near_`.
  std::vector<int> near_;
  std::vector<std::uint8_t> tried_;
  std::vector<int> leads_;  ///< For each tile: its neighbours that are a step nearer to the source.
  std::vector<int> lost_;
  std::vector<int> open_;
  Field detour_;  ///< 0 for a tile that is not in `lost_`.
  int spread_ = 0;
  bool half_done_ = false;   ///< A survey was given up in the middle of a city.
  std::vector<int> costly_;  ///< The tiles that have any loss.
  int dry_tiles_ = 0;
  std::vector<int> found_;
};

/// The locations of a player's commander: those of its first turn, and those of the cities as they are now.
class Locations {
 public:
  void forget() { first_.forget(), now_.forget(); }
  /// Does the searches of `find` ahead of time.
  Steps survey(Theatre& theatre, const World& world, const CommanderNotes& notes);
  [[nodiscard]] std::vector<int> find(Theatre& theatre, const World& world, const CommanderNotes& notes,
                                      int spread);

 private:
  Chokepoints first_;
  Chokepoints now_;
};

}  // namespace reeve::war
