#include "reeve/mapgen.hpp"

#include <set>

#include "ai/land/sites.hpp"
#include "base/util.hpp"
#include "grid/adjacency.hpp"
#include "grid/lattice.hpp"
#include "mapgen/starts.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

using test::Drawing;
using testing::HasSubstr;

enum Kind : std::uint8_t { sea, coast, lake, grass, snow, forest, peak };
constexpr int river = 0;
constexpr int ore = 1;

/// Each terrain is named by its letter in a drawing.
Rules sample_rules() {
  Rules rules;
  rules.yields = {{"food", 1}};
  rules.terrains = {{.name = "~", .water = true, .habitat = {Zone::sea}},
                    {.name = "-", .water = true, .habitat = {Zone::coast}},
                    {.name = "o", .water = true, .habitat = {Zone::lake, 3}},
                    {.name = ".", .yields = {3}, .habitat = {Zone::lowland, 60}},
                    {.name = "*", .habitat = {Zone::lowland, 10, 0}},
                    {.name = "f", .yields = {2}, .habitat = {Zone::cover, 20}},
                    {.name = "^", .yields = {1}, .cities = false, .habitat = {Zone::peak, 10}}};
  rules.features = {{.name = "river", .terrains = ~only(peak), .habitat = {Zone::river}},
                    {.name = "ore", .terrains = only(peak), .habitat = {Zone::scattered, 50}}};
  rules.jobs = {{.name = "irrigate", .near = {.terrains = only(lake)}}};
  return rules;
}

World generated(const Shape& shape, std::uint64_t seed, const LandSettings& settings = {}, int players = 1) {
  World world(sample_rules(), *Grid::create(shape), players);
  world.random = {seed};
  EXPECT_TRUE(generate_land(world, settings));
  return world;
}

World drawn(const Drawing& rows, int players = 1) {
  World world(sample_rules(), *Grid::create({count(rows[0]), count(rows)}), players);
  for (int i = 0; i < world.grid.size(); ++i) {
    const Tile tile = world.grid.tile(i);
    world.land[i].terrain =
        static_cast<std::uint8_t>(named(world.rules.terrains, rows[tile.y].substr(tile.x, 1)));
  }
  return world;
}

bool dry(const Land& land) { return land.terrain >= grass; }
bool has_river(const Land& land) { return has(land.features, river); }

/// The connected groups of the tiles that pass a test.
std::vector<std::vector<int>> groups(const World& world, const std::function<bool(const Land&)>& member) {
  const Adjacency adjacency(world.grid);
  Layer<int> seen(world.grid);
  std::vector<std::vector<int>> found;
  const auto enter = [&](int tile) {
    if (!member(world.land[tile]) || seen[tile]++ > 0) return false;
    found.back().push_back(tile);
    return true;
  };
  for (int first = 0; first < world.grid.size(); ++first) {
    if (seen[first] > 0 || !member(world.land[first])) continue;
    found.emplace_back();
    enter(first);
    adjacency.flood({first}, [&](int next, int) { return enter(next); });
  }
  return found;
}

int closest(const Grid& grid, const std::vector<std::vector<Tile>>& starts) {
  std::vector<Tile> all;
  int fewest = std::numeric_limits<int>::max();
  for (const std::vector<Tile>& cities : starts) {
    for (const Tile city : cities) {
      for (const Tile other : all) fewest = std::min(fewest, grid.steps(city, other));
      all.push_back(city);
    }
  }
  return fewest;
}

TEST(Mapgen, TheSameSeedGivesTheSameLand) {
  EXPECT_TRUE(generated({40, 30}, 1).land == generated({40, 30}, 1).land);
  EXPECT_FALSE(generated({40, 30}, 1).land == generated({40, 30}, 2).land);
}

TEST(Mapgen, AWalkMakesOneIslandOfTheAskedSizeOnAnyShape) {
  Random random{1};
  for (int round = 0; round < 150; ++round) {
    const Grid grid = test::random_grid(random, 30);
    const int land = random.between(1, 100);
    const World world = generated(grid.shape(), round, {.land = land});
    ASSERT_EQ(groups(world, dry).size(), 1) << "round " << round;
    ASSERT_NEAR(std::ranges::count_if(world.land, dry), grid.size() * land / 100.0, 1 + grid.size() / 8.0);
  }
}

TEST(Mapgen, StampsMakeADozenIslandsThatCanHoldCities) {
  for (int layout = 0; layout < layouts; ++layout) {
    const Shape shape{64, 48, static_cast<Layout>(layout), true, layout % 2 == 0, layout % 3 == 0};
    const auto islands = groups(generated(shape, layout, {Generator::stamps, 30, 12}), dry);
    EXPECT_EQ(islands.size(), 12);
    EXPECT_GE(std::ranges::count_if(islands, [](const auto& island) { return island.size() >= 20; }), 11);
  }
}

TEST(Mapgen, EveryRiverRunsToTheSeaOverGroundThatCanHoldIt) {
  for (int round = 0; round < 12; ++round) {
    const World world = generated({40, 30, static_cast<Layout>(round % layouts), false, round > 5}, round);
    const auto rivers = groups(world, has_river);
    EXPECT_FALSE(rivers.empty());
    for (const std::vector<int>& course : rivers) {
      int mouths = 0;
      for (const int tile : course) {
        EXPECT_TRUE(dry(world.land[tile]) && world.land[tile].terrain != peak);
        for (const auto& next : world.grid.neighbours(world.grid.tile(tile)))
          mouths += world.land[next.tile].terrain == coast;
      }
      EXPECT_GT(mouths, 0);
    }
  }
}

TEST(Mapgen, ForestsAndMountainsComeInClustersAndGetTheirShare) {
  const World world = generated({80, 60}, 3);
  const auto land = static_cast<double>(std::ranges::count_if(world.land, dry));
  for (const Kind kind : {forest, peak}) {
    const auto tiles = static_cast<double>(std::ranges::count(world.land, kind, &Land::terrain));
    EXPECT_NEAR(100 * tiles / land, world.rules.terrains[kind].habitat.share, 0.2);
    EXPECT_GT(tiles / count(groups(world, [&](const Land& tile) { return tile.terrain == kind; })), 6);
  }
  EXPECT_GT(std::ranges::count(world.land, lake, &Land::terrain), 0);
}

TEST(Mapgen, ColdTerrainLiesTowardsThePolesAndOreOnlyOnPeaks) {
  const World world = generated({60, 60}, 4, {.land = 100});
  int ores = 0;
  for (int i = 0; i < world.grid.size(); ++i) {
    const Land& land = world.land[i];
    EXPECT_TRUE(land.terrain != snow || std::abs(world.grid.tile(i).y - 30) > 12);
    EXPECT_TRUE(!has(land.features, ore) || land.terrain == peak);
    ores += has(land.features, ore);
  }
  EXPECT_GT(ores, 100);
}

TEST(Mapgen, RulesWithoutHabitatsOrWaterStillMakeAMap) {
  Rules rules;
  rules.terrains = {{.name = "ground"}, {.name = "water", .water = true}};
  World world(rules, *Grid::create({20, 20}));
  ASSERT_TRUE(generate_land(world, {.land = 25}));
  EXPECT_EQ(std::ranges::count(world.land, 0, &Land::terrain), 100);
  world.rules.terrains.pop_back();
  ASSERT_TRUE(generate_land(world));
  EXPECT_EQ(std::ranges::count(world.land, 0, &Land::terrain), 400);
}

TEST(Mapgen, ABadRequestIsRefusedWithItsCause) {
  World world = drawn({"..."});
  EXPECT_THAT(generate_land(world, {.land = 0}).error().cause, HasSubstr("land must be from 1 to 100"));
  EXPECT_THAT(generate_land(world, {.islands = 0}).error().cause, HasSubstr("islands must be from 1"));
  world.rules.terrains.resize(1);
  EXPECT_THAT(generate_land(world).error().cause, HasSubstr("no terrain that is land"));
}

TEST(StartSites, CitiesKeepTheirDistanceOnAnyShapeOrAreRefused) {
  Random random{2};
  int settled = 0;
  for (int round = 0; round < 100; ++round) {
    const Shape shape = test::random_grid(random, 30).shape();
    World world = generated(shape, round, {Generator::stamps}, random.between(1, 4));
    const auto starts = start_sites(world, 3);
    if (!starts) continue;
    ++settled;
    ASSERT_GE(closest(world.grid, *starts), world.rules.cities.spacing);
    for (const std::vector<Tile>& cities : *starts) {
      ASSERT_EQ(cities.size(), 3);
      for (const Tile city : cities) ASSERT_TRUE(Sites(world).open(city));
    }
  }
  EXPECT_GT(settled, 50);
}

TEST(StartSites, PlayersStartApartWithMatchedCapitalsAndTheirCitiesTogether) {
  for (int seed = 0; seed < 8; ++seed) {
    World world = generated({80, 60}, seed, {}, 4);
    const auto starts = *start_sites(world, 5);
    std::set<int> scores;
    std::vector<Tile> capitals;
    for (const std::vector<Tile>& cities : starts) {
      scores.insert(Sites(world).score(cities[0]).total());
      capitals.push_back(cities[0]);
      for (const Tile city : cities)
        EXPECT_LE(world.grid.steps(city, cities[0]), 4 * world.rules.cities.spacing);
    }
    EXPECT_GE(closest(world.grid, {capitals}), 10);
    EXPECT_LE(*scores.rbegin(), *scores.begin() * 120 / 100);
  }
}

TEST(StartSites, APlayerFillsOneLandmassBeforeCrossingTheWater) {
  World world = drawn({"fffffff~....",  //
                       "fffffff~....",  //
                       "fffffff~...."});
  const auto overseas = [&](int cities) {
    const auto starts = start_sites(world, cities);
    return std::ranges::count_if(starts->front(), [](Tile tile) { return tile.x > 7; });
  };
  EXPECT_EQ(overseas(2), 0);
  EXPECT_GT(overseas(4), 0);
}

TEST(StartSites, AMapIsPackedTightlyBeforeARequestIsRefused) {
  World world = drawn(Drawing(7, "......."));
  const auto starts = start_sites(world, 9);
  ASSERT_TRUE(starts);
  EXPECT_EQ(closest(world.grid, *starts), 3);
  EXPECT_THAT(start_sites(world, 10).error().cause,
              HasSubstr("cannot fit 10 cities: this map has room for about 9"));
  EXPECT_FALSE(start_sites(world, std::numeric_limits<int>::max()));
  World barren = drawn({"~^^~"});
  EXPECT_THAT(start_sites(barren, 1).error().cause, HasSubstr("room for about 0"));
}

TEST(Sites, AScoreCountsWaterAndOnlyTheTilesThatNoCityHas) {
  const World world = drawn({"~..........o"});
  Sites sites(world);
  EXPECT_TRUE(sites.score({1, 0}).coast);
  EXPECT_FALSE(sites.score({1, 0}).fresh_water);
  EXPECT_TRUE(sites.score({10, 0}).fresh_water);
  EXPECT_EQ(sites.score({6, 0}).yield, 3 + 2 * 4 * 3);
  sites.plan_city({3, 0});
  EXPECT_FALSE(sites.open({5, 0}));
  EXPECT_TRUE(sites.open({6, 0}));
  EXPECT_EQ(sites.score({6, 0}).overlap, 2);
  EXPECT_EQ(sites.score({6, 0}).yield, 3 + 2 * 2 * 3);
}

TEST(LongMapgen, ALargeMapHoldsAThousandCities) {
  World world = generated({512, 512}, 1, {Generator::stamps}, 8);
  const auto starts = start_sites(world, 125);
  ASSERT_TRUE(starts);
  EXPECT_GE(closest(world.grid, *starts), world.rules.cities.spacing);
}

}  // namespace
}  // namespace reeve
