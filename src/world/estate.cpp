#include "world/estate.hpp"

#include "grid/adjacency.hpp"
#include "grid/sparse_layer.hpp"
#include "world/cities.hpp"

namespace reeve {
namespace {

/// Which tiles roads join to which cities.
class RoadMap {
 public:
  explicit RoadMap(const World& world) : world_(world), groups(world.cities.size(), -1) {
    city_after_.clear(world.grid.size());
    seen_by_.clear(world.grid.size());
    for (int i = 0; i < count(world.cities); ++i)
      city_after_.edit(world.grid.index(world.cities[i].tile)) = i + 1;
  }

  [[nodiscard]] bool has_city(int tile) const { return city_after_[tile] != 0; }
  /// Whether a player's floods so far have come to a tile.
  [[nodiscard]] bool joined(int tile, int player) const { return has(seen_by_[tile], player); }

  /// Puts the cities that a city is joined to in its group.
  void flood(int first) {
    groups[first] = first;
    const int owner = world_.cities[first].owner;
    const int start = world_.grid.index(world_.cities[first].tile);
    seen_by_.edit(start) |= only(owner);
    adjacency_.flood({start}, [&](int tile, int) {
      const int city = city_after_[tile] - 1;
      const bool own_city = city >= 0 && world_.cities[city].owner == owner;
      const Land& land = world_.land[tile];
      const bool open = own_city || ((land.features & roads_) != 0 && !is_foreign(world_, owner, land.owner));
      if (!open || joined(tile, owner)) return false;
      seen_by_.edit(tile) |= only(owner);
      if (own_city) groups[city] = first;
      return true;
    });
  }

 private:
  const World& world_;
  Adjacency adjacency_{world_.grid};
  Set roads_ = road_features(world_.rules);
  SparseLayer<int> city_after_;  ///< One more than the index of the city on each tile.
  SparseLayer<Set> seen_by_;

 public:
  std::vector<int> groups;
};

void add_links(const World& world, RoadMap& roads, int player, Estate& estate) {
  const City* capital = capital_of(world, player);
  if (capital == nullptr) return;
  const auto first = static_cast<int>(capital - world.cities.data());
  roads.flood(first);
  std::array<std::int64_t, limits::yields> hundredths{};
  for (int i = 0; i < count(world.cities); ++i) {
    if (i != first && roads.groups[i] == first)
      add_yields(hundredths, link_income(world.rules.cities, world.cities[i].size, capital->size));
  }
  for (int i = 0; i < limits::yields; ++i) estate.links[i] = static_cast<int>(hundredths[i] / 100);
}

/// Upkeep on land that nobody owns falls to the nearest city's player.
int payer_at(const World& world, Tile tile) {
  if (world.land[tile].owner >= 0 || world.cities.empty()) return world.land[tile].owner;
  return std::ranges::min_element(world.cities, {},
                                  [&](const City& city) { return world.grid.steps(city.tile, tile); })
      ->owner;
}

void add_land(const World& world, const RoadMap& roads, std::vector<Estate>& all) {
  const Rules& rules = world.rules;
  const Set costly = set_where(rules.features, [](const Feature& one) { return one.upkeep != Yields{}; });
  if (costly == 0 && rules.resources.empty()) return;
  for (int index = 0; index < world.grid.size(); ++index) {
    const Land& land = world.land[index];
    if ((land.features & costly) != 0 && !roads.has_city(index)) {
      if (const int payer = payer_at(world, world.grid.tile(index)); payer >= 0)
        add_yields(all[payer].upkeep, upkeep_of(rules, land));
    }
    if (land.owner < 0 || rules.resources.empty()) continue;
    const Situation situation =
        situation_of(world, world.grid.tile(index), world.players[land.owner].traits, roads.has_city(index));
    for_each_in(resources_of(rules, land, situation), [&](int resource) {
      if (!rules.resources[resource].linked || roads.joined(index, land.owner))
        ++all[land.owner].copies[resource];
    });
  }
}

void add_resources_and_mood(const World& world, int player, Estate& estate) {
  const Rules& rules = world.rules;
  for (int i = 0; i < count(rules.resources); ++i)
    add_yields(estate.resources, yield_of(rules.resources[i], estate.copies[i]));
  if (rules.mood.yield < 0) return;
  int cities = 0;
  int citizens = 0;
  for (const City& city : world.cities) {
    cities += city.owner == player ? 1 : 0;
    citizens += city.owner == player ? city.size : 0;
  }
  estate.mood =
      mood_of(rules.mood, world.players[player].traits, cities, citizens, estate.resources[rules.mood.yield]);
}

}  // namespace

std::vector<int> road_groups(const World& world) {
  RoadMap roads(world);
  for (int first = 0; first < count(world.cities); ++first) {
    if (roads.groups[first] < 0) roads.flood(first);
  }
  return std::move(roads.groups);
}

Yields link_income(const CityRules& rules, int size, int capital_size) {
  Yields hundredths{};
  add_yields(hundredths, rules.link_bonus, 100);
  add_yields(hundredths, rules.link_per_citizen, size);
  add_yields(hundredths, rules.link_per_capital_citizen, capital_size);
  return hundredths;
}

Set resources_of(const Rules& rules, const Land& land, const Situation& situation) {
  return set_where(rules.resources, [&](const Resource& one) { return holds(one.when, land, situation); });
}

Yields yield_of(const Resource& resource, int copies) {
  Yields yields = copies > 0 ? resource.first : Yields{};
  add_yields(yields, resource.further, std::clamp(copies - 1, 0, 1000));
  return yields;
}

int mood_of(const MoodRules& rules, Set traits, int cities, int citizens, int from_resources) {
  std::int64_t each = rules.per_city;
  for (int i = 0; i < count(rules.per_city_with); ++i) each += has(traits, i) ? rules.per_city_with[i] : 0;
  const std::int64_t mood =
      rules.base + from_resources + each * cities + std::int64_t{rules.per_citizen} * citizens;
  return static_cast<int>(std::clamp<std::int64_t>(mood, -1'000'000'000, 1'000'000'000));
}

std::vector<Estate> estates(const World& world) {
  const Rules& rules = world.rules;
  std::vector<Estate> all(world.players.size(), {.copies = std::vector<int>(rules.resources.size())});
  RoadMap roads(world);
  const bool linked = rules.cities.link_bonus != Yields{} || rules.cities.link_per_citizen != Yields{} ||
                      rules.cities.link_per_capital_citizen != Yields{} ||
                      std::ranges::any_of(rules.resources, &Resource::linked);
  for (int player = 0; player < count(all) && linked; ++player) add_links(world, roads, player, all[player]);
  add_land(world, roads, all);
  for (int player = 0; player < count(all); ++player) add_resources_and_mood(world, player, all[player]);
  return all;
}

Estate estate(const World& world, int player) { return estates(world)[player]; }

}  // namespace reeve
