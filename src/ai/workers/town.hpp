// A city as the planner sees it: the tiles that it has or will claim, and how it values them.
#pragma once

#include "ai/workers/land_states.hpp"
#include "world/citizens.hpp"

namespace reeve {

/// From some turn on, counted from now, a site is in a new state.
struct Improvement {
  static constexpr int own = -1;

  int turn = 0;
  int place = 0;
  int state = 0;
  int site = 0;
  int side = own;  ///< Or which of the place's neighbours the site is.
};

/// The states of a tile's neighbours.
struct Company {
  std::array<int, 8> states{};
  int size = 0;

  [[nodiscard]] std::span<const int> all() const { return std::span(states).first(size); }
};

struct Town {
  static constexpr int centre = most_plots;  ///< The place of the city's own tile.

  struct Holding {
    Tile tile;
    int state = 0;
    int from = 0;  ///< The turn on which it is claimed.
  };

  Town(const World& of, const City& real, const Yields& valuation);

  /// Gives the city a tile, its own among them, and returns the tile's place. Claims come last, in order.
  int add(Holding holding);
  /// Call it when it has all its tiles, and their `company` where that matters.
  void settle(LandStates& states);

  [[nodiscard]] Plot plot(const Yields& yields, int place) const;
  /// Among the neighbours that the place has today.
  [[nodiscard]] Plot plot(LandStates& states, int state, int place, int era) const;
  /// Whether citizens might work a plot within some growth. It errs towards yes.
  [[nodiscard]] bool might_work(const Plot& plot, int horizon) const;
  /// The centre is kept after the others.
  [[nodiscard]] int slot(int place) const { return place == centre ? count(holdings) - 1 : place; }

  const World* world;
  const City* city;
  CityWays ways;
  Yields weights;
  int kinds;
  std::vector<Holding> holdings;  ///< By slot.
  std::vector<Company> company;   ///< Likewise, or empty.
  Holding own_tile;
  Plot own_plot;
  std::vector<Plot> plots;  ///< Those that it has today, the tastiest first.
  Set worked = 0;           ///< Places.
};

}  // namespace reeve
