// What a city will produce over the horizon, as it grows, its citizens move and its tiles are improved.
#pragma once

#include "ai/workers/land_states.hpp"
#include "base/util.hpp"
#include "reeve/ai/workers.hpp"
#include "world/citizens.hpp"

namespace reeve {

/// Weighted output, in sixteenths so that weights can be adjusted finely.
using Worth = std::int64_t;
inline constexpr int fine = RoadTile::fine;

/// From some turn on, counted from now, one of a city's tiles is in a new state.
struct Improvement {
  int turn = 0;
  int place = 0;
  int state = 0;
  int site = 0;
};

class Town {
 public:
  static constexpr int centre = 63;  ///< The place of the city's own tile.

  Town(const World& world, const City& city, const Yields& weights, const WorkerHooks& hooks);

  /// Gives the city a tile, its own among them, and returns the tile's place.
  int add(Tile tile, const LandState& state);

  [[nodiscard]] const City& city() const { return *city_; }
  [[nodiscard]] Plot plot(const LandState& state, int place) const;
  /// Whether citizens might work a plot within some growth. It errs towards yes.
  [[nodiscard]] bool might_work(const Plot& plot) const;

  /// The improvements are in order of turn. It takes time by events, not by turns, and adds that to `work`.
  [[nodiscard]] Worth forecast(const LandStates& states, std::span<const Improvement> improvements,
                               int horizon, std::int64_t& work) const;

 private:
  class Future;

  const World* world_;
  const City* city_;
  const WorkerHooks* hooks_;
  CityWays ways_;
  Yields weights_;
  int kinds_;
  Plot centre_;
  std::vector<Plot> plots_;  ///< Tastiest first.
  std::vector<Tile> tiles_;  ///< By place.
  Set worked_ = 0;           ///< Places.
};

}  // namespace reeve
