#include "world/cities.hpp"

#include "world/borders.hpp"
#include "world/citizens.hpp"
#include "world/estate.hpp"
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
      if (taken_[tiles[place]] != 0 || !may_harvest(world_, city, tiles[place])) continue;
      const Yields yields = yield_at(world_, tiles[place], world_.land[tiles[place]], traits, false);
      const int food = ways.food(yields);
      plots_.push_back(
          {weighted(yields, ways.taste) + food * ways.hunger(city.size), food, place, basket_of(yields)});
    }
    std::ranges::sort(plots_, tastier);
    plots_.resize(std::min(count(plots_), most_plots));
    const int centre_food = ways.food(yield_at(world_, city.tile, world_.land[city.tile], traits, true));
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

void use_land(World& world, const City& city) {
  for (const Tile tile : city.worked) {
    Land& land = world.land[tile];
    const int feature = growing_feature(world.rules, land);
    if (feature >= 0 && ++land.use >= world.rules.features[feature].grows_after)
      land = matured(world.rules, land);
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
  const int margin = radius_squared_ <= 17 ? 10 : 16;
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
  Yields sum = yield_at(world, city.tile, world.land[city.tile], traits, true);
  for (const Tile tile : city.worked) add_yields(sum, yield_at(world, tile, world.land[tile], traits, false));
  return sum;
}

const City* city_at(const World& world, Tile tile) {
  const auto found = std::ranges::find(world.cities, tile, &City::tile);
  return found == world.cities.end() ? nullptr : &*found;
}

const City* city_too_near(const World& world, Tile site) {
  const auto found = std::ranges::find_if(world.cities, [&](const City& city) {
    return world.grid.steps(city.tile, site) < world.rules.cities.spacing;
  });
  return found == world.cities.end() ? nullptr : &*found;
}

CityId nearest_own_city(const World& world, const Unit& unit) {
  const auto distance = [&](const City& city) {
    return std::pair(city.owner != unit.owner, world.grid.steps(city.tile, unit.tile));
  };
  const auto nearest = std::ranges::min_element(world.cities, {}, distance);
  return nearest != world.cities.end() && nearest->owner == unit.owner ? nearest->id : CityId{};
}

const City* capital_of(const World& world, int player) {
  const City* named_one = world.find(world.players[player].capital);
  if (named_one != nullptr && named_one->owner == player) return named_one;
  const auto first = std::ranges::find(world.cities, player, &City::owner);
  return first == world.cities.end() ? nullptr : &*first;
}

City& found_city(World& world, int player, Tile tile) {
  std::string name = next_name(world);
  for (City& other : world.cities) std::erase(other.worked, tile);
  City& city = world.put(CityId{});
  city.owner = player;
  city.name = std::move(name);
  city.tile = tile;
  if (world.rules.cities.builds != 0) city.ready_on = world.turn + world.rules.cities.build_turns;
  world.land[tile].features =
      (world.land[tile].features & ~world.rules.cities.clears) | world.rules.cities.features;
  take_first_land(world, city);
  return city;
}

void run_cities(World& world, Events& events) {
  if (world.cities.empty() || world.rules.yields.empty()) return;
  const std::vector<Estate> holdings = estates(world);
  for (int player = 0; player < count(holdings); ++player) {
    auto& sums = world.players[player].tally.yields;
    add_yields(sums, holdings[player].resources);
    add_yields(sums, holdings[player].links);
    add_yields(sums, holdings[player].upkeep, -1);
  }
  Foreman foreman(world);
  for (City& city : world.cities) {
    if (world.rules.cities.restless || city.worked.empty()) foreman.place_citizens(city);
    const CityWays ways(world.rules, city);
    Yields yields = city_yield(world, city);
    const int surplus = ways.food(yields) - ways.eaten(city.size);
    if (ways.wastes(city.size) && surplus > 0) yields[world.rules.cities.food] -= surplus;
    add_yields(world.players[city.owner].tally.yields, yields);
    use_land(world, city);
    grow_border(world, city);
    const int percent = growth_percent(world.rules.mood, holdings[city.owner].mood);
    const Growth next = grown(ways, {city.size, city.food}, stored(surplus, percent, world.turn));
    city.food = next.food;
    if (next.size == city.size) continue;
    events.push_back({.what = next.size > city.size ? Happening::grew : Happening::starved,
                      .city = city.id,
                      .tile = city.tile});
    city.size = next.size;
    foreman.place_citizens(city);
  }
}

}  // namespace reeve
