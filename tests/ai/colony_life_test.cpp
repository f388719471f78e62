// How villagers store, sleep, eat and walk, and how a game reports their work.
#include "support/colonies.hpp"

namespace reeve {
namespace {

using test::DrawnColony;
using testing::HasSubstr;
using testing::SizeIs;
using Marked = Designation::Kind;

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

TEST(Stockpiles, OneThatCannotBeEmptiedHidesNoPileAndSpareToolsArePutAway) {
  DrawnColony colony({"S~Sv........"}, "[[item]]\nname = 'axe'\nweight = 6");
  colony.village().hamlets[0].priority = 1;
  colony.village().hamlets[1].stock = {colony.of("log", 1)};
  colony.village().piles = {{{11, 0}, {colony.of("log", 2)}}};
  colony.villager().pack = {colony.of("axe", 4)};
  colony.play(60);
  EXPECT_EQ(colony.village().hamlets[1].stock, (std::vector{colony.of("axe", 3), colony.of("log", 3)}));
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

}  // namespace
}  // namespace reeve
