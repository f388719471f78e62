// Sizes, classes, layers, links and doors.
#include "base/util.hpp"
#include "street.hpp"

namespace reeve::test {
namespace {

using ::testing::HasSubstr;

TEST(LargeUnits, AMapMadeForThemNeedsNothingMore) {
  for (const int size : {2, 3, 4}) {
    CostMap map(*Grid::create({.width = 28, .height = 20}), {.unit_size = size});
    for (int y = 0; y < 20; ++y) {
      if (y != 1 && (y < 10 || y >= 10 + size)) map.set_weight({14, y}, wall);
    }
    Traffic traffic(map);
    ASSERT_TRUE(traffic.add({0}, {size, size}) && traffic.add({1}, {size, 19 - size}));
    traffic.order(UnitId{0}, {27 - size, 19 - size});
    traffic.order(UnitId{1}, {27 - size, size});
    EXPECT_LE(run_until_calm(traffic), 60);
    EXPECT_EQ(traffic.find({0})->tile, (Tile{27 - size, 19 - size}));
    EXPECT_EQ(traffic.find({1})->tile, (Tile{27 - size, size}));
    EXPECT_EQ(traffic.covered({0}).size(), size * size);
  }
}

TEST(LargeUnits, OnHexesTheyCoverTheRoundestPatchAndPassEachOther) {
  for (const auto& [size, tiles] : {std::pair(2, 3), {3, 7}, {4, 12}}) {
    Traffic traffic(CostMap(*Grid::create({.width = 24, .height = 14, .layout = Layout::hex_odd_rows}),
                            {.unit_size = size}));
    ASSERT_TRUE(traffic.add({0}, {3, 6}) && traffic.add({1}, {19, 6}));
    EXPECT_EQ(traffic.covered({0}).size(), tiles);
    traffic.order(UnitId{0}, {19, 6});
    traffic.order(UnitId{1}, {3, 6});
    EXPECT_LE(run_until_calm(traffic), 32);
    EXPECT_EQ(traffic.find({0})->tile, (Tile{19, 6}));
    EXPECT_EQ(traffic.find({1})->tile, (Tile{3, 6}));
  }
}

TEST(LargeUnits, ParkedInfantryClearTheLaneAndComeBack) {
  Street street({"........BC..........",  //
                 "........DE..........",  //
                 "........FG..........",  //
                 ".A......HI........a.",  //
                 "........JK..........",  //
                 "........LM..........",  //
                 "........NO.........."},
                four_moves, {.work_per_jam = 1});
  street.enlarge("A", 3);
  street.run(24);
  EXPECT_EQ(street['A'].tile, street.spot('a'));
  street.run();
  EXPECT_TRUE(street.all_in_place());
}

TEST(LargeUnits, InfantryBackOffABridgeAndTheTankNeverDoes) {
  Street street({"b....########.....",  //
                 "c.A..........B..a.",  //
                 "d............CD...",  //
                 ".....########....."},
                four_moves, {.work_per_jam = 1});
  street.enlarge("A", 2);
  for (int x = 0; !street.traffic.calm(); x = street['A'].tile.x) {
    street.run(1);
    ASSERT_GE(street['A'].tile.x, x);
  }
  EXPECT_TRUE(street.all_in_place());
}

TEST(LargeUnits, TwoTanksThatMeetOnABridgeBothGetOver) {
  Street street({".....########.....",  //
                 ".....########.....",  //
                 "b.A...........B.a.",  //
                 "..................",  //
                 ".....########....."},
                four_moves, {.work_per_jam = 1});
  street.enlarge("AB", 2);
  EXPECT_LE(street.run(), 40);
  EXPECT_TRUE(street.all_in_place());
}

TEST(LargeUnits, AParkedTankLetsAFootSoldierBy) {
  Street street({"....####....",  //
                 "A....B.....a",  //
                 "............",  //
                 "....####...."},
                four_moves, {.work_per_jam = 1});
  street.enlarge("B", 2);
  EXPECT_LE(street.run(), 40);
  EXPECT_TRUE(street.all_in_place());
}

TEST(LargeUnits, ASearchFindsTheNookInWhichToLetATankPass) {
  Street street({"###.#######",  //
                 "....A..a...",  //
                 "b.........B"});
  street.enlarge("A", 2);
  street.run();
  EXPECT_TRUE(street.all_in_place());
}

TEST(LargeUnits, AGroupOfMixedSizesSettlesAroundItsGoal) {
  Street street({"A..B..EF.....#..............",  //
                 "......GH.....#..............",  //
                 "............................",  //
                 "C..D..................x.....",  //
                 "............................",  //
                 ".............#..............",  //
                 ".............#.............."},
                {});
  street.enlarge("ABCD", 2);
  street.traffic.order(Street::ids("ABCDEFGH"), street.spot('x'));
  EXPECT_LE(street.run(), 80);
  for (const char member : std::string("ABCDEFGH")) {
    EXPECT_LE(street.traffic.map().grid().steps(street[member].tile, street.spot('x')), 4) << member;
    EXPECT_EQ(street[member].status, Status::reached);
  }
}

TEST(Classes, HovercraftAndTanksShareABridgeAndOnlyHovercraftLeaveIt) {
  Street street({"....######....",  //
                 "bA..........Ba",  //
                 "....######...."},
                four_moves);
  const int hover = *street.traffic.add_class(drawn_map({"....999999....",  //
                                                         "..............",  //
                                                         "....999999...."},
                                                        four_moves));
  ASSERT_TRUE(street.traffic.change_class(id('B'), hover));
  EXPECT_LE(street.run(), 40);
  EXPECT_TRUE(street.all_in_place());
}

TEST(Classes, UnitsCollideOnlyInTheirOwnLayer) {
  Street street({"A.B.a"});
  street.traffic.hold(id('B'));
  ASSERT_TRUE(street.traffic.change_class(id('A'), street.add_class(1, 1)));
  street.run(2);
  EXPECT_EQ(street.traffic.at(street.spot('B'))->id, id('B'));
  EXPECT_EQ(street.traffic.at(street.spot('B'), 1)->id, id('A'));
  EXPECT_THAT(street.traffic.change_class(id('A'), 0).error().cause, HasSubstr("share a tile with unit 66"));
  EXPECT_EQ(street.run(), 2);
}

TEST(Classes, UnitsInNoLayerAllFitOnOneTile) {
  Street street({"A.x.B"});
  const int ghosts = street.add_class(1, Traffic::no_layer);
  for (const char letter : {'A', 'B'}) {
    ASSERT_TRUE(street.traffic.change_class(id(letter), ghosts));
    street.send(letter, 'x');
  }
  EXPECT_EQ(street.run(), 2);
  EXPECT_EQ(street['A'].tile, street['B'].tile);
}

TEST(Classes, WhatIsWrongWithOneIsNamed) {
  Street street({"A..", "..."});
  EXPECT_THAT(street.traffic.add_class(drawn_map({".."})).error().cause, HasSubstr("same grid"));
  EXPECT_THAT(street.traffic.add_class(street.traffic.map(), 8).error().cause, HasSubstr("layer 8"));
  EXPECT_THAT(street.traffic.add({1}, {1, 0}, {.movement_class = 1}).error().cause, HasSubstr("class 1"));
  const MoverSettings large{.movement_class = street.add_class(2)};
  EXPECT_THAT(street.traffic.add({1}, {2, 0}, large).error().cause, HasSubstr("off the map"));
  EXPECT_THAT(street.traffic.add({1}, {0, 0}, large).error().cause, HasSubstr("share a tile"));
  EXPECT_THAT(street.traffic.add({1}, {1, 0}, {.turn_ticks = -1}).error().cause, HasSubstr("turn_ticks"));
}

TEST(Links, UnitsTakeTheStairsBothWaysAtOnce) {
  Street street({"A...#...a",  //
                 "B.x.#.y.b",  //
                 "c...#...C",  //
                 "d...#...D"},
                {});
  CostMap map = street.traffic.map();
  map.set_link(street.spot('x'), street.spot('y'), straight_step);
  street.traffic.set_map(map);
  EXPECT_LE(street.run(), 24);
  EXPECT_TRUE(street.all_in_place());
}

TEST(Links, AGroupAndATankGoThroughAPortal) {
  Street street({"AB.....#........",  //
                 "CD..x..#.y....z.",  //
                 ".......#........",  //
                 "E......#......e.",  //
                 ".......#........"},
                {});
  street.enlarge("E", 2);
  for (const int walkers : {0, 1}) {
    CostMap map = street.traffic.map(walkers);
    map.set_link(street.spot('x'), street.spot('y'), 3 * straight_step, Travel::one_way);
    street.traffic.set_map(map, walkers);
  }
  street.traffic.order(Street::ids("ABCD"), street.spot('z'));
  EXPECT_LE(street.run(), 60);
  EXPECT_EQ(street['E'].tile, street.spot('e'));
  for (const char member : std::string("ABCD")) EXPECT_GE(street[member].tile.x, 12);
}

TEST(Links, NobodyIsPushedOverALedgeWhileThereIsOtherRoom) {
  for_each_seed(8, [](Random& random) {
    Street street({"##.##",  //
                   "A.B.a",  //
                   "##.##"});
    CostMap map = street.traffic.map();
    map.set_edge({2, 2}, 3, impassable, Travel::one_way);
    street.traffic.set_map(map);
    TrafficState state = street.traffic.state();
    state.notes[3] = random.below(1000);  // The seed of its choices.
    ASSERT_TRUE(street.traffic.restore(state));
    street.run();
    EXPECT_TRUE(street.all_in_place());
  });
}

TEST(Links, ARoadIsWorthGoingOutOfTheWayFor) {
  Street street({"A..........a",  //
                 "............"});
  CostMap map = street.traffic.map();
  for (int x = 0; x < 12; ++x) map.set_way({x, 1}, Way::road);
  street.traffic.set_map(map);
  street.run(6);
  EXPECT_EQ(street['A'].tile.y, 1);
}

TEST(Doors, TheyOpenForSomeTeamsAndAircraftFlyOver) {
  Street street({"A.#.a",  //
                 "B.x.b",  //
                 "C.#.c"});
  street.traffic.set_door({.tile = street.spot('x'), .teams = {0}});
  street.traffic.change(id('B'), {.team = 1});
  street.traffic.change(id('C'), {.team = 1});
  ASSERT_TRUE(street.traffic.change_class(id('C'), street.add_class(1, 1)));
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('a'));
  EXPECT_EQ(street['B'].status, Status::unreachable);
  EXPECT_EQ(street['C'].tile, street.spot('c'));
  street.traffic.set_door({.tile = street.spot('x'), .teams = {0, 1}});
  street.run();
  EXPECT_TRUE(street.all_in_place());
}

TEST(Doors, OneThatShutsTurnsAUnitAsideAndIsSaved) {
  Street street({"A...x.a",  //
                 ".#####.",  //
                 "......."});
  street.run(2);
  street.traffic.set_door({.tile = street.spot('x')});
  Traffic copy(street.traffic.map());
  ASSERT_TRUE(copy.restore(street.traffic.state()));
  EXPECT_EQ(street.run(), 12);
  EXPECT_EQ(run_until_calm(copy), 12);
}

TEST(Turning, ItTakesTimeAndHoldsUpTheUnitBehind) {
  Street street({"BAb",  //
                 "#a#"});
  street.traffic.change(id('A'), {.turn_ticks = 3});
  street.run(1);
  EXPECT_EQ(street['A'].facing, 1);
  EXPECT_EQ(street['A'].step_delay, 6);
  EXPECT_EQ(street['A'].step_ticks, 7);
  EXPECT_EQ(street['B'].step_delay, 6);
  EXPECT_EQ(street.run(), 7);
}

TEST(Jams, ARestoredSearchCarriesOnAsTheOriginal) {
  Street street({"bA.C..Ba"}, four_moves, {.work_per_tick = 400});
  Traffic kept(street.traffic.map(), street.traffic.settings());
  const TrafficState start = street.traffic.state();
  // The second time round, a search that has been run further must not end any sooner.
  for (int round = 0; round < 2; ++round) {
    ASSERT_TRUE(street.traffic.restore(start));
    for (TrafficState before; !street.traffic.calm();) {
      before = street.traffic.state();
      street.run(1);
      for (const int ticks : {3, 1}) {
        ASSERT_TRUE(kept.restore(before));
        for (int tick = 0; tick < ticks; ++tick) kept.tick();
      }
      ASSERT_TRUE(kept.state() == street.traffic.state());
    }
  }
  EXPECT_EQ(street['A'].status, Status::unreachable);
}

}  // namespace
}  // namespace reeve::test
