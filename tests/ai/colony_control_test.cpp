// Who does the work: kinds of work, direct orders and areas.
#include "support/colonies.hpp"

namespace reeve {
namespace {

using test::DrawnColony;
using testing::EndsWith;
using testing::SizeIs;
using Marked = Designation::Kind;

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

TEST(DirectOrders, TheDraftedEatWhenSentToAStore) {
  DrawnColony colony({"v...S"});
  colony.world.units[0].automated = false;
  colony.village().hamlets[0].stock = {colony.of("meal", 2)};
  colony.needs("hunger", 700);
  colony.send(0, Aim::toil, {4, 0});
  colony.play(60);
  EXPECT_THAT(colony.users("eat a meal"), SizeIs(1));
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

}  // namespace
}  // namespace reeve
