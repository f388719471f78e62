// The cities' part of a turn: which tiles they work, what they collect, and how they grow.
#pragma once

#include <span>

#include "base/util.hpp"
#include "reeve/command.hpp"

namespace reeve {

/// The tiles around a city, the nearest first and without the centre. Make one and use it for many cities.
class CityRadius {
 public:
  explicit CityRadius(const World& world);
  /// The answer lasts until the next call.
  [[nodiscard]] std::span<const Tile> around(Tile centre);

 private:
  Grid grid_;
  int radius_squared_;
  std::array<std::vector<Tile>, 4> patterns_;
  std::vector<Tile> tiles_;
};

/// Whether a city's citizens may work a tile of its radius, if no other city does.
[[nodiscard]] inline bool may_harvest(const World& world, const City& city, Tile tile) {
  const int owner = world.land[tile].owner;
  const Tenure works = world.rules.cities.works;
  if (owner != city.owner) return owner < 0 && works == Tenure::open;
  return works != Tenure::city || contains(city.land, tile);
}

/// Null if there is none.
[[nodiscard]] const City* city_at(const World& world, Tile tile);
/// The first that is nearer to a site than the rules' spacing, or null.
[[nodiscard]] const City* city_too_near(const World& world, Tile site);
/// As the crow flies; the null id if the unit's owner has no city.
[[nodiscard]] CityId nearest_own_city(const World& world, const Unit& unit);
[[nodiscard]] const City* capital_of(const World& world, int player);

/// Adds a city of size 1 with the next name from the rules, its free features and the unowned land around it.
/// Its citizen chooses a tile at the end of the turn.
City& found_city(World& world, int player, Tile tile);

void run_cities(World& world, Events& events);

}  // namespace reeve
