// Sets a scenario's players down on their land.
#include "base/util.hpp"
#include "game/fitness.hpp"
#include "game/hamlets.hpp"
#include "game/patrols.hpp"
#include "game/provisions.hpp"
#include "game/raid.hpp"
#include "game/war.hpp"
#include "mapgen/arena.hpp"
#include "mapgen/starts.hpp"
#include "mapgen/valley.hpp"
#include "reeve/game.hpp"
#include "world/check.hpp"
#include "world/cities.hpp"
#include "world/crowding.hpp"
#include "world/fog.hpp"
#include "world/ground/gait.hpp"
#include "world/turn.hpp"
#include "world/war/genome.hpp"

namespace reeve {
namespace {

using CitySites = std::vector<std::vector<Tile>>;

int pick(Random& random, Range range) { return random.between(range.low, range.high); }

Result<World> empty_world(const Scenario& scenario, const Grid& grid) {
  REEVE_TRY(check_rules(scenario.rules));
  if (scenario.players < 1 || scenario.players > limits::players) {
    return Error{"the number of players must be from 1 to the limit of " + std::to_string(limits::players)};
  }
  for (const Genome& commander : scenario.commanders) REEVE_TRY(war::check_genome(commander, scenario.rules));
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

bool owns_any(const auto& things, int player) {
  return std::ranges::any_of(things, [&](const auto& thing) { return thing.owner == player; });
}

/// The cities and units that are drawn on a map.
void take_pieces(World& world, const World& map) {
  for (int player = 0; player < count(map.players); ++player)
    world.players[player].name = map.players[player].name;
  for (const City& drawn : map.cities) {
    City& city = found_city(world, drawn.owner, drawn.tile);
    city.size = drawn.size;
    if (!drawn.name.empty()) city.name = drawn.name;
  }
  for (const Unit& drawn : map.units)
    add_units(world, {.owner = drawn.owner, .type = drawn.type, .tile = drawn.tile}, 1);
}

/// Gives each player whichever of cities and units the map has not. `starts` are the places that the
/// generator made for one city each, if it made any.
Result<> set_down(World& world, const Scenario& scenario, const CitySites& starts) {
  const int cities = pick(world.random, scenario.cities);
  const int drawn_units = count(world.units);
  CitySites towns(scenario.players);
  for (const City& city : world.cities) towns[city.owner].push_back(city.tile);
  Set landless = 0;
  for (int player = 0; player < scenario.players; ++player) {
    if (towns[player].empty() && (cities > 0 || !owns_any(world.units, player))) landless |= only(player);
  }
  const auto sites = landless == 0 || (!starts.empty() && cities <= 1)
                         ? starts
                         : spread_sites(world, std::max(cities, 1), scenario.spread);
  REEVE_TRY(sites);
  const auto usual = draw_units(world, scenario, std::max(cities, 1));
  REEVE_TRY(usual);
  for (int player = 0; player < scenario.players; ++player) {
    const bool fresh = has(landless, player);
    const bool manned = owns_any(std::span(world.units).first(drawn_units), player);
    const std::vector<Tile>& tiles = fresh ? (*sites)[player] : towns[player];
    const auto counts = fresh || manned ? usual : draw_units(world, scenario, count(tiles));
    REEVE_TRY(counts);
    for (int site = 0; site < count(tiles); ++site) {
      Unit unit{.owner = player, .tile = tiles[site]};
      unit.home =
          fresh && cities > 0 ? found_city(world, player, unit.tile).id : nearest_own_city(world, unit);
      for (int i = 0; i < count(scenario.units) && !manned; ++i) {
        unit.type = scenario.units[i].type;
        add_units(world, unit, (*counts)[i][site]);
      }
    }
  }
  for (Unit& unit : std::span(world.units).first(drawn_units)) unit.home = nearest_own_city(world, unit);
  return {};
}

Result<World> populate(World world, const Scenario& scenario, const CitySites& starts = {}) {
  if (scenario.raid) return stage_raid(std::move(world), scenario);
  REEVE_TRY(set_down(world, scenario, starts));
  for (int player = 0; player < scenario.players; ++player) {
    Player& seat = world.players[player];
    if (seat.name.empty()) seat.name = "Player " + std::to_string(player + 1);
    seat.workers = scenario.workers;
    seat.empire = scenario.empire;
    if (scenario.fog) draw_fog(world, player, scenario.sight);
  }
  if (is_crowded(world.rules) && scenario.patrol > 0) draw_patrols(world, scenario.patrol);
  spread_units(world);
  REEVE_TRY(found_hamlets(world, scenario.village));
  declare_war(world, scenario.commanders);
  grant_traits(world);
  REEVE_TRY(check(world));
  update_charts(world);
  return world;
}

/// A small map may need what villagers gather more thickly than a generated one has it.
Result<World> populate_drawn(const World& land, const Scenario& scenario) {
  constexpr int densest = 3;
  for (int density = 1;; ++density) {
    World stocked = land;
    const bool last = !scatter_provisions(stocked, density) || density == densest;
    Result<World> world = populate(std::move(stocked), scenario);
    REEVE_TRY(world);
    const Result<> fit = check_fitness(*world, scenario);
    if (last) REEVE_TRY(fit);
    if (last || (fit && lacks_for_targets(*world).empty())) return world;
  }
}

}  // namespace

Result<World> new_world(const Scenario& scenario) {
  const Result<Grid> grid = Grid::create(scenario.shape);
  REEVE_TRY(grid);
  Result<World> world = empty_world(scenario, *grid);
  REEVE_TRY(world);
  if (const bool arena = scenario.map.generator == Generator::arena;
      arena || scenario.map.generator == Generator::valley) {
    const Result<CitySites> starts = arena ? lay_arena(*world, scenario.map) : lay_valley(*world);
    REEVE_TRY(starts);
    return populate(*std::move(world), scenario, *starts);
  }
  REEVE_TRY(generate_land(*world, scenario.map));
  return populate(*std::move(world), scenario);
}

Result<World> new_world(const Scenario& scenario, const World& map) {
  Scenario seated = scenario;
  if (count(map.players) > 1) seated.players = std::max(scenario.players, count(map.players));
  Result<World> world = empty_world(seated, map.grid);
  REEVE_TRY(world);
  world->land = map.land;
  for (Land& land : world->land) land.owner = -1;
  REEVE_TRY(check(map));
  take_pieces(*world, map);
  REEVE_TRY(check(*world));
  return populate_drawn(*world, seated);
}

}  // namespace reeve
