// Sets a scenario's players down on their land.
#include "base/util.hpp"
#include "game/hamlets.hpp"
#include "game/raid.hpp"
#include "game/war.hpp"
#include "mapgen/arena.hpp"
#include "mapgen/starts.hpp"
#include "reeve/game.hpp"
#include "world/check.hpp"
#include "world/cities.hpp"
#include "world/crowding.hpp"
#include "world/fog.hpp"
#include "world/turn.hpp"

namespace reeve {
namespace {

using CitySites = std::vector<std::vector<Tile>>;

int pick(Random& random, Range range) { return random.between(range.low, range.high); }

Result<World> empty_world(const Scenario& scenario, const Grid& grid) {
  REEVE_TRY(check_rules(scenario.rules));
  if (scenario.players < 1 || scenario.players > limits::players) {
    return Error{"the number of players must be from 1 to the limit of " + std::to_string(limits::players)};
  }
  World world(scenario.rules, grid, scenario.players);
  world.random.state = scenario.seed;
  return world;
}

/// For each muster, how many units start on each site. Every player gets the same.
Result<std::vector<std::vector<int>>> draw_units(World& world, const Scenario& scenario, int sites) {
  std::vector<std::vector<int>> counts;
  std::int64_t total = 0;
  for (const Muster& muster : scenario.units) {
    const int shared = muster.per_city ? 0 : pick(world.random, muster.count);
    std::vector<int>& on_site = counts.emplace_back();
    for (int site = 0; site < sites; ++site) {
      on_site.push_back(muster.per_city ? pick(world.random, muster.count) : divide_up(shared - site, sites));
      total += std::int64_t{on_site.back()} * scenario.players;
    }
  }
  if (total <= limits::units) return counts;
  return Error{std::to_string(total) + " units are past the limit of " + std::to_string(limits::units)};
}

void add_units(World& world, const Unit& pattern, int how_many) {
  for (int i = 0; i < how_many; ++i) {
    Unit& unit = world.put(UnitId{});
    const UnitId id = unit.id;
    unit = pattern;
    unit.id = id;
  }
}

/// As far apart as is wished, or as they fit.
Result<CitySites> spread_sites(World& world, int cities, int spread) {
  int& spacing = world.rules.cities.spacing;
  const int least = spacing;
  spacing = std::max(spread, least);
  auto sites = start_sites(world, cities);
  while (!sites && spacing > least) {
    spacing = std::max(least, spacing * 5 / 6);
    sites = start_sites(world, cities);
  }
  spacing = least;
  return sites;
}

/// `starts` are the places that the generator made for one city each, if it made any.
Result<World> populate(World world, const Scenario& scenario, const CitySites& starts = {}) {
  if (scenario.raid) return stage_raid(std::move(world), scenario);
  const int cities = pick(world.random, scenario.cities);
  const auto sites =
      !starts.empty() && cities <= 1 ? starts : spread_sites(world, std::max(cities, 1), scenario.spread);
  REEVE_TRY(sites);
  const auto counts = draw_units(world, scenario, std::max(cities, 1));
  REEVE_TRY(counts);
  for (int player = 0; player < scenario.players; ++player) {
    world.players[player].name = "Player " + std::to_string(player + 1);
    world.players[player].workers = scenario.workers;
    world.players[player].empire = scenario.empire;
    if (scenario.fog) draw_fog(world, player, scenario.sight);
    for (int site = 0; site < count((*sites)[player]); ++site) {
      const Tile tile = (*sites)[player][site];
      const CityId home = cities > 0 ? found_city(world, player, tile).id : CityId{};
      for (int i = 0; i < count(scenario.units); ++i) {
        add_units(world, {.owner = player, .type = scenario.units[i].type, .tile = tile, .home = home},
                  (*counts)[i][site]);
      }
    }
  }
  if (!world.rules.stacking && scenario.patrol > 0) draw_patrols(world, scenario.patrol);
  if (!world.rules.stacking) spread_units(world);
  REEVE_TRY(found_hamlets(world, scenario.village));
  declare_war(world, scenario.commanders);
  grant_traits(world);
  REEVE_TRY(check(world));
  update_charts(world);
  return world;
}

}  // namespace

Result<World> new_world(const Scenario& scenario) {
  const Result<Grid> grid = Grid::create(scenario.shape);
  REEVE_TRY(grid);
  Result<World> world = empty_world(scenario, *grid);
  REEVE_TRY(world);
  if (scenario.map.generator == Generator::arena) {
    const Result<CitySites> starts = lay_arena(*world, scenario.map);
    REEVE_TRY(starts);
    return populate(*std::move(world), scenario, *starts);
  }
  REEVE_TRY(generate_land(*world, scenario.map));
  return populate(*std::move(world), scenario);
}

Result<World> new_world(const Scenario& scenario, const World& map) {
  Result<World> world = empty_world(scenario, map.grid);
  REEVE_TRY(world);
  world->land = map.land;
  for (Land& land : world->land) land.owner = -1;
  REEVE_TRY(check(*world));
  return populate(*std::move(world), scenario);
}

}  // namespace reeve
