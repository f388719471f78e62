#include "street.hpp"

namespace reeve::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr MoverSettings enemy{.team = 1};
constexpr MoverSettings slow{.speed = straight_step / 3};

TEST(Traffic, ALoneUnitTakesTheCheapestWay) {
  Street street({"A.9.a",  //
                 "....."});
  EXPECT_EQ(street.run(), 6);
  EXPECT_EQ(street['A'].tile, street.spot('a'));
  EXPECT_EQ(street['A'].status, Status::reached);
}

TEST(Traffic, ASlowStepCanBeDrawnTickByTick) {
  Street street({"A2a"});
  street.traffic.change(id('A'), slow);
  street.run(2);
  EXPECT_EQ(street['A'].from, street.spot('A'));
  EXPECT_EQ(street['A'].tile, (Tile{1, 0}));
  EXPECT_EQ(street['A'].step_done, 2);
  EXPECT_EQ(street['A'].step_ticks, 6);
  EXPECT_EQ(street.run(), 7);
}

TEST(Traffic, SpeedLeftOverFromOneStepCountsTowardsTheNext) {
  Street street({"A.........a"});
  street.traffic.change(id('A'), {.speed = 2 * straight_step / 3});
  EXPECT_EQ(street.run(), 15);
}

TEST(Traffic, WaypointsAreVisitedInTurnAndAnOrderReplacesThem) {
  Street street({"x.A..y.z"});
  street.traffic.queue(id('A'), street.spot('x'));
  street.traffic.queue(id('A'), street.spot('y'));
  street.traffic.queue(id('A'), street.spot('x'));
  street.run(1);
  EXPECT_THAT(checked_tick(street.traffic).arrived, ElementsAre(id('A')));
  street.run(5);
  EXPECT_EQ(street['A'].tile, street.spot('y'));
  street.send('A', 'z');
  EXPECT_EQ(street.run(), 2);
}

TEST(Traffic, ACancelledUnitStopsWhereItIs) {
  Street street({"A.....a"});
  street.run(2);
  EXPECT_EQ(street.traffic.route(id('A')).size(), 4);
  street.traffic.cancel(id('A'));
  street.run(5);
  EXPECT_EQ(street['A'].tile, (Tile{2, 0}));
  EXPECT_EQ(street['A'].status, Status::partial);
}

TEST(Traffic, TwoUnitsThatMeetInADoorBothGetThrough) {
  Street street({"...###...",  //
                 "bA.....Ba",  //
                 "...###..."});
  EXPECT_LE(street.run(), 16);
  EXPECT_EQ(street['A'].tile, street.spot('a'));
  EXPECT_EQ(street['B'].tile, street.spot('b'));
}

TEST(Traffic, AUnitEnteringADeadEndLetsAnotherOutFirst) {
  Street street({"b.######",  //
                 "..A...Ba",  //
                 "..######"});
  EXPECT_LE(street.run(), 16);
  EXPECT_EQ(street['A'].tile, street.spot('a'));
  EXPECT_EQ(street['B'].tile, street.spot('b'));
}

TEST(Traffic, TwoUnitsThatWantEachOthersTileChangePlaces) {
  Street street({"#.####",  //
                 "....AB"});
  street.send('A', 'B');
  street.send('B', 'A');
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('B'));
  EXPECT_EQ(street['B'].tile, street.spot('A'));
}

TEST(Traffic, ParkedUnitsClearAFactorysExitAndComeBack) {
  Street street({"####E..",  //
                 "ABCDF.a",  //
                 "####G.."});
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('a'));
  for (const char parked : std::string("BCDEFG"))
    EXPECT_EQ(street[parked].tile, street.spot(parked)) << parked;
}

TEST(Traffic, AUnitWalksRoundAnIdleFriendIfThatIsCheap) {
  Street street({"A..B..a",  //
                 "......."});
  for (int tick = 0; tick < 8; ++tick)
    EXPECT_THAT(checked_tick(street.traffic).stepped, ElementsAre(id('A')));
  EXPECT_EQ(street['A'].tile, street.spot('a'));
}

TEST(Traffic, AnIdleFriendIsLedOutOfADeadEndWithoutASearch) {
  Street street({"####...",  //
                 "B.....A",  //
                 "####..."},
                four_moves, {.work_per_jam = 1});
  street.send('A', 'B');
  street.run(16);
  EXPECT_EQ(street['A'].tile, street.spot('B'));
}

TEST(Traffic, AUnitDoesNotBackOutForEveryoneInAnEndlessFile) {
  Street street({"..#####...",  //
                 "...a....A.",  //
                 "..#####..."},
                four_moves, {.work_per_jam = 1});
  std::int64_t next = 1000;
  for (int tick = 0; tick < 40 && !street['A'].waypoints.empty(); ++tick) {
    if (street.traffic.add({next}, {1, 1})) street.traffic.order(UnitId{next++}, {9, 0});
    for (const Mover& unit : referee::movers(street.traffic)) {
      if (unit.id != id('A') && unit.tile.x > 7) street.traffic.remove(unit.id);
    }
    street.run(1);
  }
  EXPECT_EQ(street['A'].status, Status::reached);
}

TEST(Traffic, ALongRouteGoesRoundAUnitThatHoldsOrTakesALink) {
  const std::string side(100, '.');
  CostMap map = drawn_map({side + "." + side, side + "#" + side, side + "." + side}, four_moves);
  for (const bool linked : {false, true}) {
    if (linked) map.set_link({5, 0}, {195, 0}, straight_step);
    Traffic traffic(map);
    ASSERT_TRUE(traffic.add({1}, {0, 0}) && traffic.add({2}, {100, 0}));
    traffic.hold({2});
    traffic.order(UnitId{1}, {200, 0});
    EXPECT_EQ(run_until_calm(traffic), linked ? 11 : 204);
  }
}

TEST(Traffic, AFastUnitOvertakesASlowOne) {
  Street street({"AB..................ab",  //
                 "......................"});
  street.traffic.change(id('B'), slow);
  street.run(25);
  EXPECT_EQ(street['A'].tile, street.spot('a'));
  EXPECT_LT(street['B'].tile.x, 12);
}

TEST(Traffic, AFastUnitDoesNotRunIntoTheBackOfASlowOne) {
  Street street({"AB......ab"});
  street.traffic.change(id('B'), slow);
  const auto x = [](const Mover& m) {
    return m.step_ticks == 0 ? m.tile.x : m.from.x + 1.0 * m.step_done / m.step_ticks;
  };
  while (!street.traffic.calm()) {
    street.run(1);
    ASSERT_GE(x(street['B']) - x(street['A']), 0.999);
  }
}

TEST(Traffic, AUnitThatHoldsIsReportedAndNeverPushed) {
  Street street({"A...B.a",  //
                 "####.##"});
  street.traffic.hold(id('B'));
  street.run();
  EXPECT_EQ(street['A'].status, Status::unreachable);
  EXPECT_EQ(street['A'].blocker, id('B'));
  EXPECT_EQ(street['A'].tile, (Tile{3, 0}));
  street.traffic.cancel(id('B'));
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('a'));
  EXPECT_EQ(street['B'].tile, street.spot('B'));
}

TEST(Traffic, ABlockedUnitTakesAnotherDoorWhenThatOpens) {
  Street street({"A.B.a",  //
                 "..#..",  //
                 "..C.."});
  street.traffic.change(id('B'), enemy);
  street.traffic.change(id('C'), enemy);
  street.run();
  EXPECT_EQ(street['A'].blocker, id('B'));
  street.traffic.remove(id('C'));
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('a'));
  EXPECT_EQ(street['B'].tile, street.spot('B'));
}

TEST(Traffic, EnemiesPassEachOtherWhereThereIsRoomAndBlockEachOtherWhereNot) {
  Street wide({"bA......Ba",  //
               ".........."});
  Street narrow({"bA......Ba"});
  for (Street* street : {&wide, &narrow}) {
    street->traffic.change(id('B'), enemy);
    street->run();
  }
  EXPECT_EQ(wide['A'].tile, wide.spot('a'));
  EXPECT_EQ(wide['B'].tile, wide.spot('b'));
  EXPECT_EQ(narrow['A'].blocker, id('B'));
  EXPECT_EQ(narrow['B'].blocker, id('A'));
}

TEST(Traffic, WalledInUnitsCostNothingUntilTheWallFalls) {
  Street street({"AB.#ab...",  //
                 "...#....."});
  street.run();
  EXPECT_EQ(street['A'].status, Status::unreachable);
  EXPECT_FALSE(street['A'].blocker);
  for (int tick = 0; tick < 100; ++tick) {
    street.traffic.set_weight({8, 1}, tick % 2 == 0 ? wall : plain);
    ASSERT_EQ(street.traffic.tick().work, 0);
  }
  street.traffic.set_weight({3, 1}, plain);
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('a'));
  EXPECT_EQ(street['B'].tile, street.spot('b'));
}

TEST(Traffic, FriendsThatCannotPassReportEachOtherAndRest) {
  Street street({"bA...Ba"});
  street.run();
  EXPECT_EQ(street['A'].blocker, id('B'));
  EXPECT_EQ(street['B'].blocker, id('A'));
  EXPECT_EQ(street.traffic.tick().work, 0);
  street.traffic.remove(id('B'));
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('a'));
}

TEST(Traffic, ANewWallTurnsAUnitAside) {
  Street street({"A.....a",  //
                 ".#####.",  //
                 "......."});
  street.run(2);
  CostMap map = street.traffic.map();
  map.set_weight({4, 0}, wall);
  street.traffic.set_map(map);
  EXPECT_EQ(street.run(), 12);
}

TEST(Traffic, AGoalThatStaysTakenEndsTheOrderBesideIt) {
  Street street({"A....X..",  //
                 "B....Y..",  //
                 "C....#.."});
  street.traffic.hold(id('X'));
  street.traffic.change(id('Y'), enemy);
  for (int y = 0; y < 3; ++y) street.traffic.order(id("ABC"[y]), {5, y});
  street.run();
  for (int y = 0; y < 3; ++y) {
    EXPECT_EQ(street["ABC"[y]].tile, (Tile{4, y}));
    EXPECT_EQ(street["ABC"[y]].status, Status::partial);
  }
}

TEST(Traffic, OfUnitsWithOneGoalTheFirstHasItAndTheRestStopNearest) {
  Street street({"B......",  //
                 "CA...x.",  //
                 "D......"});
  for (const char letter : std::string("ABCD")) street.send(letter, 'x');
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('x'));
  for (const char late : std::string("BCD")) {
    EXPECT_EQ(street.traffic.map().grid().steps(street[late].tile, street.spot('x')), 1);
    EXPECT_EQ(street[late].status, Status::partial);
  }
}

TEST(Traffic, AnIdleFriendOnTheGoalGivesItUp) {
  Street street({"A...B."});
  street.send('A', 'B');
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('B'));
  EXPECT_EQ(street['A'].status, Status::reached);
}

TEST(Traffic, AnIdleFriendThatCannotComeBackStaysAside) {
  Street street({"A.B.a."});
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('a'));
}

TEST(Traffic, ASmallBudgetStartsUnitsInTurn) {
  Street street({"A......a", "B......b", "C......c"}, four_moves, {.work_per_tick = 5});
  EXPECT_EQ(checked_tick(street.traffic).stepped.size(), 1);
  EXPECT_EQ(checked_tick(street.traffic).stepped.size(), 2);
  EXPECT_EQ(street.run(), 7);
}

TEST(Traffic, AddingNamesWhatIsWrong) {
  Street street({"A#."});
  EXPECT_THAT(street.traffic.add(id('A'), {2, 0}).error().cause, HasSubstr("already"));
  EXPECT_THAT(street.traffic.add({1}, {0, 0}).error().cause, HasSubstr("share a tile with unit 65"));
  EXPECT_THAT(street.traffic.add({1}, {1, 0}).error().cause, HasSubstr("wall"));
  EXPECT_THAT(street.traffic.add({1}, {3, 0}).error().cause, HasSubstr("off the map"));
  EXPECT_THAT(street.traffic.add({1}, {2, 0}, {.speed = 0}).error().cause, HasSubstr("speed"));
  EXPECT_THAT(street.traffic.add({}, {2, 0}).error().cause, HasSubstr("id"));
}

const std::string nine = "ABCDEFGHI";

TEST(Groups, NobodyTakesTheLongWayBecauseFriendsAreOnTheBridge) {
  Street street({"ABC...###.......",  //
                 "DEF.........x...",  //
                 "GHI...###.......",  //
                 "......###.......",  //
                 "......###.......",  //
                 "................"});
  street.traffic.order(Street::ids(nine), street.spot('x'));
  std::vector<int> crossings;
  for (int tick = 0; !street.traffic.calm(); ++tick) {
    street.run(1);
    ASSERT_EQ(street.traffic.at({7, 5}), nullptr);
    if (street.traffic.at({7, 1}) != nullptr) crossings.push_back(tick);
  }
  ASSERT_EQ(crossings.size(), nine.size());
  EXPECT_EQ(crossings.back() - crossings.front(), 8) << "the file has holes";
  for (const char member : nine) {
    EXPECT_LE(street.traffic.map().grid().steps(street[member].tile, street.spot('x')), 2);
    EXPECT_EQ(street[member].status, Status::reached);
  }
}

TEST(Groups, AllPassAnObstacleOnOneSide) {
  Street street({"....................",  //
                 ".........##.........",  //
                 ".........##.........",  //
                 "ABC......##.........",  //
                 "DEF......##......x..",  //
                 "GHI......##.........",  //
                 ".........##.........",  //
                 ".........##.........",  //
                 "...................."});
  street.traffic.order(Street::ids(nine), street.spot('x'));
  std::set<int> sides;
  while (!street.traffic.calm()) {
    street.run(1);
    for (const char member : nine) {
      if (street[member].tile.x == 9) sides.insert(street[member].tile.y);
    }
  }
  EXPECT_EQ(sides.size(), 1);
}

TEST(Groups, TheyKeepToThePaceOfTheSlowest) {
  Street street({"AB..................",  //
                 "CD................x."});
  street.traffic.change(id('D'), slow);
  street.traffic.order(Street::ids("ABCD"), street.spot('x'));
  street.run(30);
  for (const char member : std::string("ABCD")) EXPECT_NEAR(street[member].tile.x, 10, 1);
}

TEST(Groups, TheyFillADeadEndFromTheBack) {
  Street street({"ABC########",  //
                 "DEF.......x"});
  street.traffic.order(Street::ids("ABCDEF"), street.spot('x'));
  EXPECT_LE(street.run(), 12);
  for (int x = 5; x <= 10; ++x) EXPECT_NE(street.traffic.at({x, 1}), nullptr);
}

TEST(Groups, TheyFlowRoundAnEnemyAndFollowTheirWaypoints) {
  Street street({"AB..............",  //
                 "CD............x.",  //
                 "................",  //
                 "................",  //
                 ".y.............."});
  street.traffic.queue(Street::ids("ABCD"), street.spot('x'));
  street.traffic.queue(Street::ids("ABCD"), street.spot('y'));
  street.run(1);
  ASSERT_TRUE(street.traffic.add({1}, street.traffic.route(id('D'))[4], enemy));
  street.run(13);
  EXPECT_GE(street['D'].tile.x, 9);
  EXPECT_LE(street.run(), 20);
  for (const char member : std::string("ABCD")) {
    EXPECT_LE(street.traffic.map().grid().steps(street[member].tile, street.spot('y')), 1);
  }
}

}  // namespace
}  // namespace reeve::test
