// What an empire has besides its cities' tiles: resources, links, upkeep and its mood.
#pragma once

#include "world/land.hpp"

namespace reeve {

/// For each city, by index, the lowest index among its owner's cities that roads join it to.
[[nodiscard]] std::vector<int> road_groups(const World& world);

/// Hundredths, for one turn of a link between two cities of some sizes.
[[nodiscard]] Yields link_income(const CityRules& rules, int size, int capital_size);

/// The resources of which some land would be a copy, if it were the player's and any link were made.
[[nodiscard]] Set resources_of(const Rules& rules, const Land& land, const Situation& situation);

/// What so many copies of a resource give in a turn.
[[nodiscard]] Yields yield_of(const Resource& resource, int copies);

/// With what the resources give of the mood's yield.
[[nodiscard]] int mood_of(const MoodRules& rules, Set traits, int cities, int citizens, int from_resources);

/// Every player's.
[[nodiscard]] std::vector<Estate> estates(const World& world);

}  // namespace reeve
