#include "grid/adjacency.hpp"
#include "support/worlds.hpp"
#include "world/cities.hpp"

namespace reeve::test {
namespace {

using testing::HasSubstr;

int turns_until_built(World& world, Tile tile, std::string_view name) {
  const int start = world.turn;
  while (!built(world, tile, name) && world.turn < 100) end_turn(world);
  return world.turn - start;
}

TEST(Movement, RoadsTakeAThirdOfAMoveAndAnyFragmentBuysAStep) {
  World world = homeland({"===m."});
  const UnitId worker = add_worker(world, {0, 0});
  for (const int x : {1, 2, 3}) EXPECT_TRUE(apply(world, 0, Move{worker, {x, 0}}));
  EXPECT_THAT(apply(world, 0, Move{worker, {4, 0}}).error().cause, HasSubstr("no movement left"));
  end_turn(world);
  EXPECT_TRUE(apply(world, 0, Move{worker, {4, 0}}));
}

TEST(Commands, ARefusalSaysWhyAndChangesNothing) {
  World world = homeland({"~..", "..."});
  const UnitId worker = add_worker(world, {1, 0});
  const UnitId stranger = add_worker(world, {2, 0}, 1);
  world.land[Tile{1, 1}].owner = 1;
  const std::uint64_t before = hash(world);
  const std::vector<std::pair<Command, std::string>> refusals{
      {Move{worker, {0, 0}}, "cannot enter the ocean"},
      {Move{worker, {2, 0}}, "foreign unit"},
      {Move{worker, {1, 1}}, "foreign land"},
      {Move{worker, {9, 9}}, "not next to"},
      {Move{stranger, {2, 1}}, "no such unit"},
      {Work{worker, job(world, "irrigate")}, "no source"},
      {Work{worker, job(world, "railroad")}, "cannot be done"},
      {Work{worker, 99}, "no job 99"},
      {Assign{worker, {Task{.tile = {5, 5}}}}, "off the map"}};
  for (const auto& [command, cause] : refusals) {
    const Result<Events> outcome = apply(world, 0, command);
    ASSERT_FALSE(outcome) << cause;
    EXPECT_THAT(outcome.error().cause, HasSubstr(cause));
    EXPECT_EQ(hash(world), before);
  }
}

TEST(Work, TakesTheTurnsOfTheRulesAndWorkersAddUp) {
  for (const auto [workers, turns] : {std::pair(1, 12), std::pair(2, 6), std::pair(5, 3)}) {
    World world = homeland({"h"});
    for (int i = 0; i < workers; ++i)
      ASSERT_TRUE(apply(world, 0, Work{add_worker(world, {0, 0}), job(world, "mine")}));
    EXPECT_EQ(turns_until_built(world, {0, 0}, "mine"), turns);
    EXPECT_EQ(land_yield(world.rules, world.land[0]), (Yields{1, 3, 0}));
  }
}

TEST(Work, BegunWithNoMovementLeftTakesATurnMore) {
  World world = homeland({".."});
  const UnitId worker = add_worker(world, {0, 0});
  ASSERT_TRUE(apply(world, 0, Move{worker, {1, 0}}));
  ASSERT_TRUE(apply(world, 0, Work{worker, job(world, "road")}));
  EXPECT_EQ(turns_until_built(world, {1, 0}, "road"), 4);
}

TEST(Work, IrrigationNeedsFreshWaterOrAnIrrigatedNeighbour) {
  World world = homeland({"L..~"});
  const Work near{add_worker(world, {1, 0}), job(world, "irrigate")};
  const Work far{add_worker(world, {2, 0}), job(world, "irrigate")};
  EXPECT_FALSE(apply(world, 0, far));
  ASSERT_TRUE(apply(world, 0, near));
  EXPECT_EQ(turns_until_built(world, {1, 0}, "irrigation"), 4);
  EXPECT_TRUE(apply(world, 0, far));
}

TEST(Cities, WorkTheirBestTilesAndGrowOnTheSurplus) {
  World world = homeland({"tCr.t"});
  for (int turn = 0; turn < 9; ++turn) end_turn(world);
  EXPECT_EQ(world.cities[0].worked, (std::vector<Tile>{{2, 0}}));
  EXPECT_EQ(world.cities[0].food, 18);
  EXPECT_EQ(end_turn(world).at(0).what, Happening::grew);
  EXPECT_EQ(world.cities[0].worked, (std::vector<Tile>{{2, 0}, {3, 0}}));
}

TEST(Cities, GiveUpTasteForFoodAndStarveWithoutIt) {
  World world = homeland({"ffC.."});
  world.cities[0].size = 2;
  world.cities[0].taste = Yields{1, 9, 0};
  end_turn(world);
  EXPECT_EQ(city_yield(world, world.cities[0]), (Yields{5, 3, 1}));
  world.cities[0].size = 9;
  EXPECT_EQ(end_turn(world).at(0).what, Happening::starved);
}

TEST(Cities, EarnTradeOnceARoadLinksThemToTheCapital) {
  World world = homeland({"C==.C"});
  World linked = homeland({"C===C"});
  EXPECT_EQ(backlog(world, 0).unlinked_cities, 2);
  EXPECT_EQ(backlog(linked, 0).unlinked_cities, 0);
  EXPECT_EQ(backlog(homeland({"C=~=C"}), 0).unlinked_cities, 0);
  for (World* one : {&world, &linked}) {
    one->rules.cities.max_worked = 0;
    end_turn(*one);
  }
  EXPECT_EQ(linked.players[0].tally.yields[2] - world.players[0].tally.yields[2], 2);
}

TEST(Backlog, CountsOnlyWhatAWorkerCanReachAndMayWork) {
  World world = homeland({"...f~.."});
  EXPECT_EQ(backlog(world, 0).jobs_left, 0);
  add_worker(world, {0, 0});
  EXPECT_EQ(backlog(world, 0).jobs_left, 4);
  world.players[0].workers.locked = {{1, 0}};
  world.land[Tile{3, 0}].features = feature(world, "road");
  EXPECT_EQ(backlog(world, 0).jobs_left, 2);
}

TEST(World, KeepsTheGamesOwnIdsAndNeverReusesOne) {
  World world = homeland({".."});
  world.put(UnitId{70}).tile = {1, 0};
  world.put(UnitId{3});
  EXPECT_EQ(world.put(UnitId{70}).tile, (Tile{1, 0}));
  world.remove(UnitId{70});
  EXPECT_EQ(world.find(UnitId{70}), nullptr);
  EXPECT_EQ(world.put(UnitId{}).id, UnitId{71});
  EXPECT_TRUE(check(world));
  world.find(UnitId{3})->tile = {2, 0};
  EXPECT_EQ(check(world).error().cause, "unit 3: the tile 2,0 is off the map");
}

TEST(World, ShortcutsAgreeWithTheGridOnEveryShape) {
  Random random{5};
  for (int round = 0; round < 40; ++round) {
    World world({}, random_grid(random, 30));
    world.rules.cities.radius_squared = random.between(0, limits::city_radius_squared);
    const Adjacency adjacency(world.grid);
    CityRadius radius(world);
    for (int i = 0; i < world.grid.size(); ++i) {
      const Tile tile = world.grid.tile(i);
      std::vector<int> quick;
      std::vector<int> plain;
      adjacency.around(i, [&](int next, bool diagonal) { quick.push_back(diagonal ? ~next : next); });
      for (const auto& next : world.grid.neighbours(tile)) {
        plain.push_back(world.grid.is_diagonal(next.direction) ? ~world.grid.index(next.tile)
                                                               : world.grid.index(next.tile));
      }
      ASSERT_EQ(quick, plain);
      const std::vector<Tile> all = world.grid.within(tile, world.rules.cities.radius_squared);
      ASSERT_TRUE(std::ranges::equal(radius.around(tile), std::span(all).subspan(1)));
    }
  }
}

}  // namespace
}  // namespace reeve::test
