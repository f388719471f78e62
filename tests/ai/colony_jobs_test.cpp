// The work that a player marks out: designations, blueprints and standing orders.
#include "support/colonies.hpp"

namespace reeve {
namespace {

using test::DrawnColony;
using testing::EndsWith;
using testing::HasSubstr;
using testing::SizeIs;
using Marked = Designation::Kind;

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
  DrawnColony colony({"x~S#..W."});
  const std::uint64_t before = hash(colony.world);
  const auto cause = [&](const std::vector<Tile>& tiles) {
    return place_blueprint(colony.world, 0, colony.building("stone wall"), tiles).error().cause;
  };
  EXPECT_THAT(cause({{4, 0}, {0, 0}}), HasSubstr("already a blueprint at 0,0"));
  EXPECT_THAT(cause({{1, 0}}), HasSubstr("on the water"));
  EXPECT_THAT(cause({{2, 0}}), HasSubstr("already a store"));
  EXPECT_THAT(cause({{3, 0}}), HasSubstr("has its stone wall already"));
  EXPECT_THAT(cause({{6, 0}}), HasSubstr("well at 6,0 cannot be pulled down"));
  EXPECT_THAT(cause({{4, 0}, {5, 0}}), HasSubstr("needs a \"rest\""));
  EXPECT_THAT(place_blueprint(colony.world, 0, colony.building("bed"), std::array{Tile{4, 0}, Tile{7, 0}})
                  .error()
                  .cause,
              HasSubstr("must touch"));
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

TEST(Blueprints, ACavernLargerThanTheBaseIsWalledOffOnceItIsLeftAlone) {
  DrawnColony colony({"Wv#......", "..x......", "S.#......"});
  colony.play(40);
  EXPECT_EQ(colony.village().built, 0);
  for (int i = 0; i < colony.world.grid.size(); ++i) {
    if (colony.world.grid.tile(i).x > 2) colony.mark(colony.world.grid.tile(i), Marked::leave);
  }
  colony.play(40);
  EXPECT_EQ(colony.village().built, 1);
  EXPECT_LT(colony.world.units[0].tile.x, 2);
}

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

TEST(StandingOrders, WhatIsKeptInOneStoreIsNotHauledOutAndMadeAgain) {
  DrawnColony colony({"s.v.S.S", "......."});
  colony.village().hamlets[0].stock = {colony.of("log", 10)};
  colony.village().hamlets[1].priority = 1;
  colony.village().orders = {
      {{{0, 0}}, colony.recipe("saw planks"), StandingOrder::Repeat::keep, 3, 0, -1, Tile{4, 0}}};
  colony.play(200);
  EXPECT_THAT(colony.users("saw planks"), SizeIs(1));
}

}  // namespace
}  // namespace reeve
