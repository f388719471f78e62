// Whose land is whose, and how a city's grows.
#pragma once

#include "reeve/world.hpp"

namespace reeve {

inline constexpr int most_claims = 1'000'000;

/// Whether the rules tell one city's land from another's, in `City::land`.
[[nodiscard]] inline bool keeps_city_land(const Rules& rules) {
  return rules.cities.works == Tenure::city || !rules.borders.prices.empty();
}

/// For a new city: its centre, and what is unowned around it.
void take_first_land(World& world, City& city);

/// One turn of a city's culture.
void grow_border(World& world, City& city);

struct Claim {
  Tile tile;
  int turn = 0;  ///< From which it is the city's, counted from now.
};

/// The claims that a city would make within some turns if the land stayed as it is, leaving out the tiles
/// that are `spoken_for`.
[[nodiscard]] std::vector<Claim> coming_claims(const World& world, City city, int turns,
                                               const std::function<bool(Tile)>& spoken_for = {});

/// The tiles that a city would take if it were founded now, besides its centre.
[[nodiscard]] std::vector<Tile> first_land(const World& world, Tile centre);

}  // namespace reeve
