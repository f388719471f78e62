// Planning ahead, selection, saved state, and the referee itself.
#include "reeve/selection.hpp"
#include "street.hpp"

namespace reeve::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Referee, ItCatchesEveryKindOfFault) {
  const CostMap map = drawn_map({"...", "...", "..#"});
  const auto fault = [&](const MovePlan& plan) {
    std::vector<Trip> trips;
    for (const auto& path : plan) trips.push_back({path.front(), path.back()});
    return referee::fault_in_plan(map, trips, plan);
  };
  EXPECT_EQ(fault({{{0, 0}, {1, 0}}, {{1, 0}, {2, 0}}}), "");
  EXPECT_THAT(fault({{{0, 0}, {1, 0}, {2, 0}}, {{1, 0}}}), HasSubstr("share"));
  EXPECT_THAT(fault({{{0, 0}, {1, 0}}, {{1, 0}, {0, 0}}}), HasSubstr("swap"));
  EXPECT_THAT(fault({{{0, 0}, {1, 1}}, {{1, 0}, {0, 1}}}), HasSubstr("cross"));
  EXPECT_THAT(fault({{{0, 0}, {2, 0}}}), HasSubstr("jumps"));
  EXPECT_THAT(fault({{{2, 1}, {2, 2}}}), HasSubstr("jumps"));
  EXPECT_THAT(referee::fault_in_plan(map, {{{0, 0}, {1, 0}}}, {{{0, 0}}}), HasSubstr("goal"));
}

TEST(Referee, ItJudgesEveryTileOfALargeUnitAndTheDoors) {
  Street street({"A..",  //
                 "..x"});
  street.enlarge("A", 2);
  street.traffic.order(id('A'), {1, 0});
  const std::vector<Mover> before = referee::movers(street.traffic);
  street.traffic.tick();
  EXPECT_EQ(referee::fault_in_tick(street.traffic, before), "");
  street.traffic.set_door({.tile = street.spot('x')});
  EXPECT_EQ(referee::fault_in_tick(street.traffic, before), "a unit went through a shut door");
}

TEST(MovePlanner, OnALargeMapItKeepsToCorridorsAndStillFindsTheLowerBound) {
  for (const bool diagonals : {false, true}) {
    const Grid grid = *Grid::create({.width = 900, .height = 640, .diagonals = diagonals});
    CostMap map(grid);
    // All must file through one gap, and those who wait are pushed far from their ways.
    for (int y = 1; y < grid.height(); ++y) map.set_weight({200, y}, wall);
    std::vector<Trip> trips;
    std::int64_t fewest = 0;
    for (int i = 0; i < 60; ++i) {
      const Tile west{170 + i % 6, 3 + i / 6};
      const Tile east{230 + i % 5, 20 + i / 5};
      trips.push_back(i % 2 == 0 ? Trip{west, east} : Trip{east, west});
      fewest += grid.steps(west, {199, 0}) + 2 + grid.steps({201, 0}, east);
    }
    Result<MovePlanner> planner = MovePlanner::create(map, trips);
    Budget budget{5'000'000};
    ASSERT_EQ(planner->solve(budget), Status::reached);
    EXPECT_EQ(planner->lower_bound(), fewest);
    const std::int64_t first = planner->sum_of_costs();
    planner->improve(budget = {2'000'000});
    EXPECT_LT(planner->sum_of_costs(), first);
    EXPECT_EQ(referee::fault_in_plan(map, trips, planner->plan()), "");
  }
}

TEST(MovePlanner, AFewUnitsOnALargeMapTakeASecondLane) {
  CostMap map(*Grid::create({.width = 420, .height = 300, .diagonals = false}));
  for (int x = 40; x < 380; ++x) {
    for (int y = 1; y <= 21; ++y) map.set_weight({x, y}, y == 20 ? plain : wall);
  }
  Result<MovePlanner> planner = MovePlanner::create(map, {{{{30, 0}, {390, 0}}, {{390, 0}, {30, 0}}}});
  Budget budget{5'000'000};
  planner->improve(budget);
  EXPECT_EQ(planner->sum_of_costs(), planner->lower_bound() + 2 * 20);
}

TEST(LongMovePlanner, WindingWaysCountTowardsTheLimitOnMemory) {
  const Grid grid = *Grid::create({.width = 501, .height = 501, .diagonals = false});
  Layer<Weight> weights(grid, plain);
  for (int y = 1; y < 501; y += 2) {
    for (int x = 0; x < 501; ++x) weights[Tile{x, y}] = x == (y % 4 == 1 ? 500 : 0) ? plain : wall;
  }
  std::vector<Trip> trips;
  for (int i = 0; i < 20'000; ++i) trips.push_back({{i % 501, i / 501 * 2}, {i % 501, 500 - i / 501 * 2}});
  const Result<MovePlanner> planner = MovePlanner::create({grid, {}, weights}, trips);
  ASSERT_FALSE(planner);
  EXPECT_THAT(planner.error().cause, testing::HasSubstr("would need 2403 MB"));
}

TEST(MovePlanner, TwoUnitsPassInASidingAtTheLeastCost) {
  const CostMap map = drawn_map({".....",  //
                                 "##.##"},
                                four_moves);
  const std::vector<Trip> trips{{{0, 0}, {4, 0}}, {{4, 0}, {0, 0}}};
  Result<MovePlanner> planner = MovePlanner::create(map, trips);
  Budget budget{10'000};
  EXPECT_TRUE(planner->improve(budget));
  EXPECT_EQ(referee::fault_in_plan(map, trips, planner->plan()), "");
  EXPECT_EQ(planner->sum_of_costs(), 11);
  EXPECT_EQ(planner->lower_bound(), 8);
}

TEST(MovePlanner, ItSaysWhenNoPlanExists) {
  Budget budget;
  const std::vector<Trip> head_on{{{0, 0}, {3, 0}}, {{3, 0}, {0, 0}}};
  EXPECT_EQ(MovePlanner::create(drawn_map({"...."}), head_on)->solve(budget), Status::unreachable);
  EXPECT_EQ(MovePlanner::create(drawn_map({".#.."}), std::span(head_on).first(1))->solve(budget),
            Status::unreachable);
}

TEST(MovePlanner, PausesDoNotChangeThePlan) {
  const CostMap map = drawn_map({"......", ".#..#.", "......"}, four_moves);
  std::vector<Trip> trips;
  for (int x = 0; x < 6; ++x) trips.push_back({{x, x % 2 * 2}, {5 - x, x % 2 * 2}});
  Result<MovePlanner> whole = MovePlanner::create(map, trips);
  Result<MovePlanner> paused = MovePlanner::create(map, trips);
  Budget budget;
  whole->solve(budget);
  int pauses = 0;
  while (paused->solve(budget = {1}) == Status::working) ++pauses;
  EXPECT_GT(pauses, 6);
  EXPECT_EQ(paused->plan(), whole->plan());
}

TEST(MovePlanner, BadTripsAreNamed) {
  const auto cause = [](const std::vector<Trip>& trips) {
    return MovePlanner::create(drawn_map({"..#."}), trips).error().cause;
  };
  EXPECT_EQ(cause({{{2, 0}, {0, 0}}}), "the start of unit 1, 2,0, is a wall");
  EXPECT_EQ(cause({{{0, 0}, {4, 0}}}), "the goal of unit 1, 4,0, is off the map");
  EXPECT_EQ(cause({{{0, 0}, {1, 0}}, {{1, 0}, {1, 0}}}), "the goal of unit 2, 1,0, is also that of unit 1");
}

TEST(TrafficState, OrdersSurviveTheLossOfTheNotes) {
  Street street({"A.....a",  //
                 "BC...x."});
  street.traffic.order(Street::ids("BC"), street.spot('x'));
  street.run(2);
  ASSERT_TRUE(street.traffic.restore({.movers = street.traffic.state().movers}));
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('a'));
  EXPECT_NE(street.traffic.at(street.spot('x')), nullptr);
}

TEST(TrafficState, UnitsThatShareATileAreRefused) {
  Street street({"AB"});
  TrafficState state = street.traffic.state();
  state.movers[1].tile = state.movers[0].tile;
  EXPECT_THAT(street.traffic.restore(state).error().cause, HasSubstr("shares its tile"));
}

class Clicks : public ::testing::Test {
 protected:
  Clicks() { street.traffic.change(id('E'), {.team = 1}); }
  Click click(char letter) { return selection.click(street.traffic, street.spot(letter)); }

  Street street{{"A.x.E.z",  //
                 "B#y####"}};
  Selection selection{0, [](UnitId) { return UnitRange{.move = 3 * straight_step}; }};
};

TEST_F(Clicks, AnOwnUnitIsSelectedWithItsRange) {
  EXPECT_EQ(click('A').kind, Click::Kind::selected);
  EXPECT_EQ(click('B').unit, id('B'));
  EXPECT_EQ(selection.selected(), id('B'));
  EXPECT_THAT(selection.in_range(), ElementsAre(Tile{0, 1}, Tile{1, 0}, Tile{2, 0}));
}

TEST_F(Clicks, TheNextUnitCanBeOrderedBeforeTheFirstHasMoved) {
  click('A');
  EXPECT_EQ(click('y').kind, Click::Kind::moved);
  EXPECT_FALSE(selection.selected());
  click('B');
  click('x');
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('y'));
  EXPECT_EQ(street['B'].tile, street.spot('x'));
}

TEST_F(Clicks, AnEnemyInRangeIsAttackedFromBesideIt) {
  click('A');
  const Click attack = click('E');
  EXPECT_EQ(attack.kind, Click::Kind::attacked);
  EXPECT_EQ(attack.target, id('E'));
  street.run();
  EXPECT_EQ(street['A'].tile, (Tile{3, 0}));
}

TEST_F(Clicks, AnythingElseCancels) {
  for (const Tile tile : {street.spot('E'), street.spot('z'), street.spot('#'), Tile{-1, 0}}) {
    click('B');
    EXPECT_EQ(selection.click(street.traffic, tile).kind, Click::Kind::cancelled);
    EXPECT_FALSE(selection.selected());
  }
  click('A');
  street.traffic.remove(id('A'));
  EXPECT_EQ(click('x').kind, Click::Kind::cancelled);
  EXPECT_TRUE(street.traffic.calm());
}

}  // namespace
}  // namespace reeve::test
