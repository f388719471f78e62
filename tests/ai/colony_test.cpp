#include "game/watchdog.hpp"
#include "support/colonies.hpp"

namespace reeve {
namespace {

using test::DrawnColony;
using testing::EndsWith;
using testing::HasSubstr;
using testing::SizeIs;
using Marked = Designation::Kind;

// Designations

TEST(Designations, OnlyTheMarkedTreeIsCutAndItsLogsAreStored) {
  DrawnColony colony({"T.v.....T", "...S....."});
  colony.mark({8, 0});
  colony.play(150);
  EXPECT_TRUE(colony.stands("tree", {0, 0}));
  EXPECT_FALSE(colony.stands("tree", {8, 0}));
  EXPECT_EQ(colony.stock("log"), 4);
  EXPECT_EQ(colony.village().unmet(), 0);
}

TEST(Designations, AnAreaMarksOnlyWhatIsOfTheKind) {
  DrawnColony colony({"TR.#B"});
  const std::vector<Tile> all{{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}};
  EXPECT_EQ(*designate(colony.world, 0, all, Marked::gather, 0, only(colony.feature("rock"))), 1);
  EXPECT_EQ(*designate(colony.world, 0, all, Marked::gather), 3);
  EXPECT_EQ(*designate(colony.world, 0, all, Marked::haul), 0);
  EXPECT_EQ(*designate(colony.world, 0, all, Marked::pull_down), 4);
  EXPECT_THAT(colony.village().designations, SizeIs(4));
  EXPECT_THAT(designate(colony.world, 0, std::array{Tile{9, 0}}, Marked::leave).error().cause,
              HasSubstr("off the map"));
}

TEST(Designations, CancellingStopsOneWhoIsAtIt) {
  DrawnColony colony({"Tv..S"});
  colony.mark({0, 0});
  colony.play(30);
  ASSERT_TRUE(cancel_jobs(colony.world, 0, std::array{Tile{0, 0}}));
  colony.play(150);
  EXPECT_THAT(colony.users("break off a log"), SizeIs(1));
}

TEST(Designations, WhatIsLeftAloneIsNotEvenEaten) {
  DrawnColony colony({"B.v.......B"});
  colony.needs("hunger", 1000);
  colony.mark({0, 0}, Marked::leave);
  colony.play(60);
  EXPECT_EQ(taken_from(colony.world, {0, 0}), 0);
  EXPECT_GT(taken_from(colony.world, {10, 0}), 0);
}

TEST(Designations, AWallIsPulledDownForItsSalvageAndABushIsPickedFirst) {
  DrawnColony colony({"#.v.B", "..S.."});
  colony.mark({0, 0}, Marked::pull_down);
  colony.mark({4, 0}, Marked::pull_down);
  colony.play(120);
  EXPECT_EQ(colony.world.land[0].features | colony.world.land[4].features, 0U);
  EXPECT_EQ(colony.stock("block"), 1);
  EXPECT_EQ(colony.stock("berry"), 4);
}

// Blueprints

TEST(Blueprints, TheWholeChainIsWorkedOutBenchAndAll) {
  DrawnColony colony({"TT........", "TT..v.....", "..........", ".........."});
  for (const Tile tree : {Tile{0, 0}, {1, 0}, {0, 1}, {1, 1}}) colony.mark(tree);
  colony.plan("bed", {{8, 1}, {8, 2}});
  EXPECT_EQ(colony.why({8, 2}), "build a bed at 8,1: no plank, because there is no sawbench");
  colony.plan("sawbench", {{5, 3}});
  colony.play(700);
  EXPECT_TRUE(colony.stands("bed", {8, 1}));
  EXPECT_TRUE(colony.stands("foot of a bed", {8, 2}));
}

TEST(Blueprints, WhatIsInTheWayGoesFirstButAFloorStays) {
  DrawnColony colony({"T.#.v.S", "......."});
  colony.world.land[Tile{2, 0}].features |= only(colony.feature("floor"));
  colony.village().hamlets[0].stock = {colony.of("plank", 8)};
  colony.plan("door", {{0, 0}});
  colony.plan("door", {{2, 0}});
  colony.play(250);
  EXPECT_EQ(colony.world.land[0].features, only(colony.feature("door")));
  EXPECT_EQ(colony.world.land[2].features, only(colony.feature("door")) | only(colony.feature("floor")));
  EXPECT_THAT(colony.users("break off a log"), SizeIs(4));
}

TEST(Blueprints, CancellingLeavesTheMaterialsToBeHauled) {
  DrawnColony colony({"x...v.S"});
  ASSERT_EQ(*cancel_jobs(colony.world, 0, std::array{Tile{0, 0}}), 1);
  colony.play(30);
  EXPECT_EQ(colony.stock("plank"), 2);
  EXPECT_EQ(colony.village().built, 0);
}

TEST(Blueprints, ARefusalNamesTheCauseAndChangesNothing) {
  DrawnColony colony({"x~S#."});
  const std::uint64_t before = hash(colony.world);
  const auto cause = [&](const std::vector<Tile>& tiles) {
    return place_blueprint(colony.world, 0, colony.building("stone wall"), tiles).error().cause;
  };
  EXPECT_THAT(cause({{4, 0}, {0, 0}}), HasSubstr("already a blueprint at 0,0"));
  EXPECT_THAT(cause({{1, 0}}), HasSubstr("on the water"));
  EXPECT_THAT(cause({{2, 0}}), HasSubstr("already a store"));
  EXPECT_THAT(cause({{3, 0}}), HasSubstr("has its stone wall already"));
  EXPECT_THAT(cause({}), HasSubstr("needs a tile"));
  EXPECT_EQ(hash(colony.world), before);
}

TEST(Blueprints, ASolidBlockIsBuiltFromTheInsideOut) {
  DrawnColony colony({"..xxxxx", "v.xxxxx", "v.xxxxx", "v.xxxxx", "..xxxxx"});
  colony.play(500);
  EXPECT_EQ(colony.village().built, 25);
  for (const Unit& unit : colony.world.units) EXPECT_LT(unit.tile.x, 2);
}

TEST(Blueprints, OneWhoIdlesInARoomLeavesBeforeItIsClosed) {
  DrawnColony colony({"####.....", "#v.x..v..", "####....."});
  colony.villager().barred = everything;
  colony.play(80);
  EXPECT_TRUE(colony.stands("wooden wall", {3, 1}));
  EXPECT_GT(colony.world.units[0].tile.x, 3);
}

TEST(Blueprints, TheLastGapWaitsForADoorOrForTheDraftedToLeave) {
  DrawnColony colony({"####.....", "#b.x..v..", "####.....", "#v.x.....", "####....."});
  colony.world.units[1].automated = false;
  colony.play(100);
  EXPECT_THAT(colony.why({3, 1}), EndsWith("it would shut in the bed at 1,1"));
  EXPECT_THAT(colony.why({3, 3}), EndsWith("it would shut in someone at 1,3"));
  colony.world.units[1].automated = true;
  colony.play(100);
  EXPECT_EQ(colony.village().built, 1);
}

// Standing orders

TEST(StandingOrders, SoManyAreMadeAndNoMore) {
  DrawnColony colony({"s.v.v.S", "......."});
  colony.village().hamlets[0].stock = {colony.of("log", 10)};
  colony.village().orders = {{{{0, 0}}, colony.recipe("saw planks"), StandingOrder::Repeat::make, 9}};
  colony.play(200);
  EXPECT_EQ(colony.stock("plank"), 9);
  EXPECT_THAT(colony.village().orders, SizeIs(0));
}

TEST(StandingOrders, StockIsKeptUp) {
  DrawnColony colony({"o.v.v.S", "......."});
  colony.village().hamlets[0].stock = {colony.of("potato", 40)};
  colony.village().orders = {{{{0, 0}}, colony.recipe("cook a meal"), StandingOrder::Repeat::keep, 4}};
  colony.play(150);
  EXPECT_EQ(colony.stock("meal"), 4);
  EXPECT_THAT(colony.why({0, 0}), HasSubstr("enough"));
  add_to(colony.village().hamlets[0].stock, colony.of("meal", -3));
  colony.play(150);
  EXPECT_EQ(colony.stock("meal"), 4);
  EXPECT_THAT(colony.users("cook a meal"), SizeIs(7));
}

TEST(StandingOrders, AFieldIsSownAndReapedOnlyWhenRipe) {
  DrawnColony colony({"ff.v.S"});
  colony.village().orders = {
      {{{0, 0}, {1, 0}}, colony.recipe("sow potatoes"), StandingOrder::Repeat::always}};
  colony.play(390);
  EXPECT_THAT(colony.why({0, 0}), EndsWith("the potato plant is still growing"));
  EXPECT_EQ(colony.stock("potato"), 0);
  colony.play(200);
  EXPECT_EQ(colony.stock("potato"), 8);
  EXPECT_THAT(colony.users("sow potatoes"), SizeIs(4));
}

// Kinds of work

TEST(KindsOfWork, EachTakesWhatItIsBestAtThoughTheOtherIsNearer) {
  DrawnColony colony({"T.v.....v.R", "....S......"});
  colony.villager(0).skills[colony.kind("mine")] = colony.villager(1).skills[colony.kind("cut")] = 100;
  colony.mark({0, 0});
  colony.mark({10, 0});
  colony.play(75);
  EXPECT_THAT(colony.users("prise out stone"), testing::ElementsAre(0, 0, 0, 0));
  EXPECT_THAT(colony.users("break off a log"), testing::ElementsAre(1, 1, 1, 1));
}

TEST(KindsOfWork, PrioritiesAddUpAndComeBeforeSkillAndDistance) {
  const auto first_done = [](int for_mining, int for_the_tree) {
    DrawnColony colony({"Tv.........R", "....S......."});
    colony.villager().skills[colony.kind("cut")] = 100;
    colony.villager().priorities[colony.kind("mine")] = for_mining;
    colony.mark({0, 0}, Marked::gather, for_the_tree);
    colony.mark({11, 0});
    colony.play(45);
    return colony.users("break off a log").empty() ? "rock" : "tree";
  };
  EXPECT_STREQ(first_done(0, 0), "tree");
  EXPECT_STREQ(first_done(1, 0), "rock");
  EXPECT_STREQ(first_done(1, 2), "tree");
}

TEST(KindsOfWork, OneCutsForAnotherWhoMayOnlySaw) {
  DrawnColony colony({"T.v.s.v.S", "........."});
  colony.world.rules.village.sources[0].designated = false;
  colony.villager(0).barred = ~only(colony.kind("cut"));
  colony.villager(1).barred = ~only(colony.kind("craft"));
  colony.village().hamlets[0].targets = {colony.of("plank", 6)};
  colony.play(200);
  EXPECT_EQ(colony.stock("plank"), 6);
  EXPECT_THAT(colony.users("break off a log"), testing::ElementsAre(0, 0));
}

// Direct orders and areas

TEST(DirectOrders, OneIsSentAndThenGoesBackToWork) {
  DrawnColony colony({"Tv.........", "..S........"});
  colony.mark({0, 0});
  colony.play(5);
  colony.send(0, Aim::go, {10, 1});
  colony.play(9);
  EXPECT_EQ(colony.world.units[0].tile, (Tile{10, 1}));
  colony.play(150);
  EXPECT_EQ(colony.stock("log"), 4);
}

TEST(DirectOrders, TheDraftedDoWhatTheyAreToldAndNothingElse) {
  DrawnColony colony({"T..v....T..b", "..S........."});
  colony.world.units[0].automated = false;
  colony.needs("rest", 900);
  colony.mark({0, 0});
  colony.send(0, Aim::toil, {8, 0});
  colony.send(0, Aim::toil, {11, 0});
  colony.play(300);
  EXPECT_TRUE(colony.stands("tree", {0, 0}));
  EXPECT_FALSE(colony.stands("tree", {8, 0}));
  EXPECT_THAT(colony.users("sleep in a bed"), SizeIs(1));
  EXPECT_EQ(describe_villager(colony.world, colony.world.units[0]), "drafted, and standing by");
}

TEST(DirectOrders, AJobIsTakenFromWhoeverHadIt) {
  DrawnColony colony({"Tv.......v", "..S......."});
  colony.mark({0, 0});
  colony.play(3);
  colony.send(1, Aim::toil, {0, 0});
  colony.play(130);
  EXPECT_THAT(colony.users("break off a log"), testing::ElementsAre(1, 1, 1, 1));
}

TEST(DirectOrders, OneThatCannotBeCarriedOutSaysWhyAndIsDropped) {
  DrawnColony colony({"v.~.."});
  colony.send(0, Aim::go, {4, 0});
  colony.play(5);
  EXPECT_EQ(describe_villager(colony.world, colony.world.units[0]), "waiting: 4,0 cannot be reached");
  colony.play(60);
  EXPECT_THAT(colony.world.units[0].tasks, SizeIs(0));
}

TEST(Areas, OneGoesIntoItsAreaStaysThereAndWalksRoundWhatIsForbidden) {
  DrawnColony colony({"Tv........T", "...........", "...........", "....S......"});
  std::vector<Tile> east;
  for (int i = 0; i < colony.world.grid.size(); ++i) {
    if (colony.world.grid.tile(i).x >= 3) east.push_back(colony.world.grid.tile(i));
  }
  const std::vector<Tile> bog{{6, 0}, {6, 1}, {6, 2}};
  colony.village().areas = {{"east", east}, {"bog", bog}};
  colony.villager().keeps_to = only(0);
  colony.villager().keeps_out = only(1);
  colony.mark({0, 0});
  colony.mark({10, 0});
  colony.play(3);
  for (int turn = 0; turn < 150; ++turn) {
    ASSERT_TRUE(contains(east, colony.world.units[0].tile) && !contains(bog, colony.world.units[0].tile))
        << turn;
    colony.play(1);
  }
  EXPECT_EQ(colony.stock("log"), 4);
  EXPECT_THAT(colony.why({0, 0}), EndsWith("outside the allowed areas"));
}

// A place that behaves

TEST(Stockpiles, ThingsGoToTheBestThatTakesThemAndHasRoom) {
  DrawnColony colony({"S..S..v..S", ".........."});
  std::vector<Hamlet>& stores = colony.village().hamlets;
  stores[0].accepts = {colony.of("meal", 1).item};
  stores[0].priority = 2;
  stores[1].capacity = 9;
  stores[1].priority = 1;
  stores[2].stock = {colony.of("log", 5), colony.of("meal", 3)};
  colony.play(100);
  EXPECT_EQ(colony.stock("meal", 0), 3);
  EXPECT_EQ(colony.stock("log", 1), 3);
  EXPECT_EQ(colony.stock("log", 2), 2);
}

TEST(Stockpiles, OneTripTakesSeveralPilesButNotWhatNeedsADesignation) {
  DrawnColony colony({"S" + std::string(20, '.') + "v...."}, "[[item]]\nname = 'stone'\ndesignated = true");
  colony.village().piles = {{{22, 0}, {colony.of("log", 2)}},
                            {{23, 0}, {colony.of("plank", 5)}},
                            {{24, 0}, {colony.of("log", 1), colony.of("stone", 1)}}};
  colony.play(35);
  EXPECT_EQ(colony.village().hamlets[0].stock, (std::vector{colony.of("log", 3), colony.of("plank", 5)}));
  colony.play(60);
  EXPECT_EQ(colony.stock("stone"), 0);
  colony.mark({24, 0}, Marked::haul);
  colony.play(60);
  EXPECT_EQ(colony.stock("stone"), 1);
  EXPECT_EQ(colony.village().unmet(), 0);
}

TEST(Stations, EachBedTakesOneAndWhoeverIsLeftSleepsRough) {
  DrawnColony colony({"v.v.v.b...b", "..........."});
  colony.needs("rest", 1250);
  colony.play(20);
  std::set<Tile> sleepers;
  for (const Unit& unit : colony.world.units) {
    if (unit.villager.recipe == colony.recipe("sleep in a bed")) sleepers.insert(unit.tile);
  }
  EXPECT_EQ(sleepers, (std::set<Tile>{{6, 0}, {10, 0}}));
  colony.play(300);
  EXPECT_EQ(colony.village().deaths, 0);
}

TEST(Stations, WithNoOtherRemedyTheyTakeTurnsInTime) {
  DrawnColony colony({"vvvv..b", "vvvv..."}, "[[recipe]]\nname = 'sleep rough'\nrelieves = {}");
  colony.needs("rest", 300);
  colony.play(4000);
  EXPECT_EQ(colony.village().deaths, 0);
}

TEST(Stations, ASleeperIsWalkedRoundAndNotPushed) {
  DrawnColony colony({"v.b.v.T", "~.....~", "~S~~~~~"});
  colony.needs("rest", 0);
  colony.villager().needs[named(colony.world.rules.village.needs, "rest")] = 1300;
  colony.mark({6, 0});
  colony.play(5);
  colony.send(1, Aim::go, {0, 0});
  for (int turn = 0; turn < 60; ++turn) {
    colony.play(1);
    ASSERT_EQ(colony.world.units[0].tile, (Tile{2, 0}));
  }
  EXPECT_THAT(colony.world.units[1].tasks, SizeIs(0));
}

TEST(Remedies, AStoredMealBeatsBerriesAtHandAndAnyStoreWillDo) {
  DrawnColony colony({"Bv.S......S"});
  colony.village().hamlets[1].stock = {colony.of("meal", 2), colony.of("potato", 30)};
  colony.needs("hunger", 950);
  colony.play(60);
  EXPECT_THAT(colony.users("eat a meal"), SizeIs(1));
  EXPECT_EQ(colony.stock("potato", 1), 30);
}

TEST(Walking, AStepTakesTimeByItsCostAndCutsNoCorner) {
  DrawnColony colony({"v%.", "##D", "..."}, "[villagers]\npace = 3");
  EXPECT_THAT(apply(colony.world, 0, Move{{0}, {1, 1}}).error().cause, HasSubstr("blocks"));
  colony.world.units[0].automated = false;
  colony.send(0, Aim::go, {1, 2});
  std::vector<std::pair<int, Tile>> steps;
  for (int turn = 0; turn < 30; ++turn) {
    colony.play(1);
    if (steps.empty() || steps.back().second != colony.world.units[0].tile)
      steps.emplace_back(turn, colony.world.units[0].tile);
  }
  const std::vector<std::pair<int, Tile>> expected{
      {0, {1, 0}}, {6, {2, 0}}, {9, {2, 1}}, {15, {2, 2}}, {18, {1, 2}}};
  EXPECT_EQ(steps, expected);
  EXPECT_THAT(apply(colony.world, 0, Move{{0}, {2, 1}}).error().cause, HasSubstr("cannot cut the corner"));
}

TEST(Reports, WorkLastsUntilTheGameSaysAndBringsWhatItSays) {
  DrawnColony colony({"Tv..S"});
  colony.village().reports = true;
  colony.mark({0, 0});
  colony.play(100);
  EXPECT_THAT(colony.villager().pack, SizeIs(0));
  const Toil felling{{0}, Deed::use, {0, 0}, colony.recipe("break off a log")};
  EXPECT_THAT(report(colony.world, 0, {{{0}, Deed::take}}).error().cause, HasSubstr("only a use"));
  ASSERT_TRUE(report(colony.world, 0, {.toil = felling, .gained = {{colony.of("log", 11)}}, .uses_left = 0}));
  EXPECT_FALSE(colony.stands("tree", {0, 0}));
  EXPECT_EQ(colony.villager().pack, std::vector{colony.of("log", 8)});
  colony.play(40);
  EXPECT_EQ(colony.stock("log"), 11);
}

// Why not?

TEST(WhyNot, EachReasonGoesDownToTheRoot) {
  DrawnColony colony({"R.v.s.T.~R", "........~."});
  colony.mark({0, 0});
  colony.mark({9, 0});
  colony.plan("door", {{2, 1}});
  EXPECT_EQ(colony.why({0, 0}), "gather from the rock at 0,0: waiting for a villager");
  EXPECT_EQ(colony.why({9, 0}), "gather from the rock at 9,0: cannot be reached");
  EXPECT_EQ(colony.why({2, 1}),
            "build a door at 2,1: no plank, because there is no log, because no tree is designated");
  colony.villager().barred = only(colony.kind("mine")) | only(colony.kind("cut"));
  colony.mark({6, 0});
  EXPECT_THAT(colony.why({0, 0}), EndsWith(": nobody may mine"));
  EXPECT_THAT(colony.why({2, 1}), EndsWith("there is no log, because nobody may cut"));
  colony.play(2);
  EXPECT_THAT(describe_villager(colony.world, colony.world.units[0]),
              HasSubstr("idle, and cannot build a door at 2,1: no plank"));
  colony.village().piles = {{{3, 1}, {colony.of("berry", 1)}}};
  EXPECT_THAT(colony.why({3, 1}), EndsWith("no store has room"));
  colony.world.units[0].automated = false;
  EXPECT_THAT(colony.why({0, 0}), EndsWith("nobody is free to work"));
}

TEST(Colony, MistakesInAPlanOrTheRulesAreNamed) {
  const auto cause = [](const std::string& village) {
    const Result<Scenario> scenario =
        parse_scenario("format = 2\nrules = 'colony'\n[village]\n" + village, "plan.toml");
    return scenario ? "" : scenario.error().message();
  };
  EXPECT_THAT(cause("plan = [' x']"), HasSubstr("column 2"));
  EXPECT_THAT(cause("designate = { well = 1 }"), HasSubstr("\"well\" is no [[source]]"));
  EXPECT_THAT(cause("key = [{ letter = 'a', order = [{ recipe = 'make an axe' }] }]"),
              HasSubstr("has no \"at\""));
  EXPECT_THAT(cause("villager = [{ skills = { mien = 5 } }]"), HasSubstr("did you mean \"mine\""));
  EXPECT_THAT(
      parse_rules("format = 2\nextends = 'colony'\n[[recipe]]\nname = 'drink'\nsows = 'well'").error().cause,
      HasSubstr("must be a source"));
}

struct ColonyGame {
  const char* name;
  int villagers;
  Shape shape{64, 48};
  bool fog = false;
  bool stacking = true;
};

class LongColony : public testing::TestWithParam<ColonyGame> {};

TEST_P(LongColony, ThePlanIsFinishedAndNobodyDiesOrStalls) {
  Scenario scenario = *builtin_scenario("colony");
  scenario.units.front().count = {GetParam().villagers, GetParam().villagers};
  scenario.shape = GetParam().shape;
  scenario.fog = GetParam().fog;
  scenario.sight = 6;
  scenario.rules.stacking = GetParam().stacking;
  World world = *new_world(scenario);
  Watchdog watchdog;
  for (Game game; world.turn < 2500;) {
    const Events events = game.step(world);
    ASSERT_EQ(std::ranges::count(events, Happening::refused, &Event::what), 0) << world.turn;
    watchdog.observe(world, events);
  }
  EXPECT_EQ(world.players[0].village.deaths, 0);
  EXPECT_EQ(world.players[0].village.unmet(), 0);
  EXPECT_THAT(watchdog.stalls(), SizeIs(0));
}

INSTANTIATE_TEST_SUITE_P(Games, LongColony,
                         testing::Values(ColonyGame{"usual", 12}, ColonyGame{"crowded", 40},
                                         ColonyGame{"hexes", 12, {64, 48, Layout::hex_odd_rows}},
                                         ColonyGame{"four_moves", 12, {64, 48, Layout::square, false, true}},
                                         ColonyGame{"fog", 12, {64, 48}, true},
                                         ColonyGame{"no_stacking", 12, {64, 48}, false, false}),
                         [](const auto& game) { return std::string(game.param.name); });

}  // namespace
}  // namespace reeve
