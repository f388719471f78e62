#include "world/cities.hpp"

#include "grid/adjacency.hpp"
#include "grid/sparse_layer.hpp"
#include "world/citizens.hpp"
#include "world/land.hpp"

namespace reeve {
namespace {

Set traits_of(const World& world, const City& city) { return world.players[city.owner].traits | city.traits; }

/// Moves citizens, and knows which tiles are taken.
class Foreman {
 public:
  explicit Foreman(const World& world) : world_(world), radius_(world), taken_(world.grid) {
    for (const City& city : world.cities) {
      taken_[city.tile] = 1;
      for (const Tile tile : city.worked) taken_[tile] = 1;
    }
  }

  void place_citizens(City& city) {
    for (const Tile tile : city.worked) taken_[tile] = 0;
    const CityWays ways(world_.rules, city);
    const Set traits = traits_of(world_, city);
    const std::span<const Tile> tiles = radius_.around(city.tile);
    plots_.clear();
    for (int place = 0; place < count(tiles); ++place) {
      const Land& land = world_.land[tiles[place]];
      if (taken_[tiles[place]] != 0 || !may_harvest(city, land)) continue;
      const Yields yields = land_yield(world_.rules, land, traits);
      const int food = ways.food(yields);
      plots_.push_back({weighted(yields, ways.taste) + food * ways.hunger(city.size), food, place});
    }
    std::ranges::sort(plots_, tastier);
    const int centre_food = ways.food(land_yield(world_.rules, world_.land[city.tile], traits, true));
    city.worked.clear();
    for_each_in(choose_plots(ways, plots_, city.size, centre_food), [&](int chosen) {
      city.worked.push_back(tiles[plots_[chosen].place]);
      taken_[city.worked.back()] = 1;
    });
  }

 private:
  const World& world_;
  CityRadius radius_;
  Layer<std::uint8_t> taken_;
  std::vector<Plot> plots_;
};

void add_to(auto& sums, const Yields& yields) {
  for (int i = 0; i < limits::yields; ++i) sums[i] += yields[i];
}

void collect_link_bonuses(World& world) {
  if (world.rules.cities.link_bonus == Yields{}) return;
  const std::vector<int> groups = road_groups(world);
  for (int player = 0; player < count(world.players); ++player) {
    const City* capital = capital_of(world, player);
    if (capital == nullptr) continue;
    const auto linked = std::ranges::count(groups, groups[capital - world.cities.data()]) - 1;
    for (int i = 0; i < linked; ++i)
      add_to(world.players[player].tally.yields, world.rules.cities.link_bonus);
  }
}

std::string next_name(const World& world) {
  const std::vector<std::string>& names = world.rules.cities.names;
  const int number = count(world.cities);
  if (names.empty()) return "City " + std::to_string(number + 1);
  const int round = number / count(names);
  return names[number % count(names)] + (round == 0 ? "" : " " + std::to_string(round + 1));
}

}  // namespace

CityRadius::CityRadius(const World& world)
    : grid_(world.grid), radius_squared_(world.rules.cities.radius_squared) {}

std::span<const Tile> CityRadius::around(Tile centre) {
  // Far from the edges, the tiles lie as they do around any other centre of the same parity.
  constexpr int margin = 10;
  const bool inland = grid_.contains({centre.x - margin, centre.y - margin}) &&
                      grid_.contains({centre.x + margin, centre.y + margin});
  std::vector<Tile>& pattern = patterns_[centre.y % 2 * 2 + centre.x % 2];
  if (inland && !pattern.empty()) {
    tiles_.clear();
    for (const Tile tile : pattern)
      tiles_.push_back({tile.x - pattern[0].x + centre.x, tile.y - pattern[0].y + centre.y});
  } else {
    tiles_ = grid_.within(centre, radius_squared_);
    if (inland) pattern = tiles_;
  }
  return std::span(tiles_).subspan(1);
}

Yields city_yield(const World& world, const City& city) {
  const Set traits = traits_of(world, city);
  Yields sum = land_yield(world.rules, world.land[city.tile], traits, true);
  for (const Tile tile : city.worked) add_to(sum, land_yield(world.rules, world.land[tile], traits));
  return sum;
}

const City* capital_of(const World& world, int player) {
  const City* named_one = world.find(world.players[player].capital);
  if (named_one != nullptr && named_one->owner == player) return named_one;
  const auto first = std::ranges::find(world.cities, player, &City::owner);
  return first == world.cities.end() ? nullptr : &*first;
}

std::vector<int> road_groups(const World& world) {
  const Adjacency adjacency(world.grid);
  const Set roads = road_features(world.rules);
  SparseLayer<int> city_after;  // One more than the index of the city on each tile.
  SparseLayer<Set> seen_by;
  city_after.clear(world.grid.size());
  seen_by.clear(world.grid.size());
  for (int i = 0; i < count(world.cities); ++i)
    city_after.edit(world.grid.index(world.cities[i].tile)) = i + 1;
  std::vector<int> groups(world.cities.size(), -1);
  for (int first = 0; first < count(groups); ++first) {
    if (groups[first] >= 0) continue;
    groups[first] = first;
    const int owner = world.cities[first].owner;
    adjacency.flood({world.grid.index(world.cities[first].tile)}, [&](int tile, int) {
      const int city = city_after[tile] - 1;
      const bool own_city = city >= 0 && world.cities[city].owner == owner;
      const Land& land = world.land[tile];
      const bool open = own_city || ((land.features & roads) != 0 && !is_foreign(world, owner, land.owner));
      if (!open || has(seen_by[tile], owner)) return false;
      seen_by.edit(tile) |= only(owner);
      if (own_city) groups[city] = first;
      return true;
    });
  }
  return groups;
}

City& found_city(World& world, int player, Tile tile) {
  std::string name = next_name(world);
  for (City& other : world.cities) std::erase(other.worked, tile);
  City& city = world.put(CityId{});
  city.owner = player;
  city.name = std::move(name);
  city.tile = tile;
  if (world.rules.cities.builds != 0) city.ready_on = world.turn + world.rules.cities.build_turns;
  world.land[tile].features |= world.rules.cities.features;
  world.land[tile].owner = static_cast<std::int8_t>(player);
  for (const Tile near : world.grid.within(tile, world.rules.cities.radius_squared)) {
    if (world.land[near].owner < 0) world.land[near].owner = static_cast<std::int8_t>(player);
  }
  return city;
}

void run_cities(World& world, Events& events) {
  if (world.cities.empty() || world.rules.yields.empty()) return;
  Foreman foreman(world);
  for (City& city : world.cities) {
    if (world.rules.cities.restless || city.worked.empty()) foreman.place_citizens(city);
    const CityWays ways(world.rules, city);
    const Yields yields = city_yield(world, city);
    add_to(world.players[city.owner].tally.yields, yields);
    const Growth next = grown(ways, {city.size, city.food}, ways.food(yields) - ways.eaten(city.size));
    city.food = next.food;
    if (next.size == city.size) continue;
    events.push_back({.what = next.size > city.size ? Happening::grew : Happening::starved,
                      .city = city.id,
                      .tile = city.tile});
    city.size = next.size;
    foreman.place_citizens(city);
  }
  collect_link_bonuses(world);
}

}  // namespace reeve
