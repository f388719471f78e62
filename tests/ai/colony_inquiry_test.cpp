// Why a job is not being done.
#include "support/colonies.hpp"

namespace reeve {
namespace {

using test::DrawnColony;
using testing::EndsWith;
using testing::HasSubstr;
using Marked = Designation::Kind;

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
  EXPECT_THAT(colony.why({3, 1}), EndsWith("no store within reach has room"));
  colony.world.units[0].automated = false;
  EXPECT_THAT(colony.why({0, 0}), EndsWith("there is nobody to do it"));
}

TEST(WhyNot, StockThatCannotBeUsedAndANeedThatCannotBeMetAreNamed) {
  DrawnColony colony({"v..~S.W"});
  colony.village().hamlets[0].stock = {colony.of("plank", 9)};
  colony.plan("door", {{2, 0}});
  EXPECT_THAT(colony.why({2, 0}), EndsWith("no plank, because what there is cannot be reached"));
  colony.needs("thirst", 600);
  colony.play(2);
  EXPECT_THAT(describe_villager(colony.world, colony.world.units[0]),
              EndsWith("no remedy for thirst: no well can be reached"));
}

TEST(WhyNot, AWreckOnForeignLandHoldsUpNothingElse) {
  DrawnColony colony({"#v...#"});
  colony.world.players.emplace_back().allies = only(0);
  colony.village().hamlets.clear();
  colony.world.land[0].owner = 1;
  colony.mark({0, 0}, Marked::pull_down);
  colony.mark({5, 0}, Marked::pull_down);
  colony.play(40);
  EXPECT_FALSE(colony.stands("stone wall", {5, 0}));
  EXPECT_THAT(colony.why({0, 0}), EndsWith("another player's land"));
}

}  // namespace
}  // namespace reeve
