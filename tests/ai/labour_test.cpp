// Which kind of worker the cities build.
#include "support/isles.hpp"

namespace reeve {
namespace {

using test::Drawing;
using test::Isles;

/// Besides what `Isles` draws: * is a shoal, on which only a work boat can lay nets.
struct Fishery : Isles {
  Fishery(Drawing drawing, int charges) : Isles(std::move(drawing)) {
    Rules& rules = world.rules;
    const int coast = named(rules.terrains, "coast");
    const Set shoal = only(count(rules.features));
    rules.features.insert(rules.features.end(), {{.name = "shoal"}, {.name = "nets"}});
    rules.effects.push_back({.when = {.with = shoal}, .amounts = {2}});
    rules.effects.push_back({.when = {.with = nets()}, .amounts = {3}});
    rules.jobs.push_back({.name = "net",
                          .work = std::vector<int>(rules.terrains.size()),
                          .builds = nets(),
                          .when = {.with = shoal}});
    rules.jobs.back().work[coast] = 1;
    rules.units.push_back(
        {.name = "boat", .moves = 3, .terrains = only(coast), .roads = false, .work = 1, .charges = charges});
    for (int i = 0; i < world.grid.size(); ++i) {
      if (rows[i / world.grid.width()][i % world.grid.width()] != '*') continue;
      world.land[i].terrain = static_cast<std::uint8_t>(coast);
      world.land[i].features = shoal;
    }
    produce({"worker", "boat"});
  }

  [[nodiscard]] Set nets() const { return only(named(world.rules.features, "nets")); }
  [[nodiscard]] int netted() const {
    return static_cast<int>(
        std::ranges::count_if(world.land, [&](const Land& land) { return (land.features & nets()) != 0; }));
  }
  [[nodiscard]] int boats_ever() const { return number("boat") + times(Happening::disbanded); }
};

const Drawing port{"~~*~~",  //
                   "*~C.~",  //
                   "~*..~"};

TEST(Labour, APortBuildsAWorkerForTheLandAndABoatForTheShoals) {
  Fishery isle(port, 0);
  isle.play(60);
  EXPECT_EQ(isle.netted(), 3);
  EXPECT_EQ(isle.number("boat"), 1);
  EXPECT_EQ(isle.number("worker"), 1);
  EXPECT_EQ(isle.times(Happening::refused), 0);
}

TEST(Labour, BoatsThatAreUsedUpAreReplacedWhileShoalsRemainAndNoLonger) {
  Fishery isle(port, 1);
  isle.play(80);
  EXPECT_EQ(isle.netted(), 3);
  EXPECT_EQ(isle.times(Happening::disbanded), 3);
  EXPECT_EQ(isle.number("boat"), 0);
}

TEST(Labour, ABoatWithChargesForEveryShoalIsTheOnlyOne) {
  Fishery isle(port, 3);
  isle.play(80);
  EXPECT_EQ(isle.netted(), 3);
  EXPECT_EQ(isle.boats_ever(), 1);
}

TEST(Labour, ABoatWithTooFewChargesForAnyJobDoesNotHoldUpTheNext) {
  Fishery isle(port, 3);
  isle.world.rules.jobs.back().charges = 2;
  isle.world.find(isle.add("boat", isle.at('C')))->charges = 1;
  isle.play(120);
  EXPECT_EQ(isle.netted(), 3);
}

TEST(Labour, OnlyTheCityOnTheShoalsWatersBuildsABoat) {
  Fishery isle({"~C^^^^^^^^C~",  //
                "~^^^^^^^^^^*"},
               1);
  isle.produce({"ferry"});
  isle.world.rules.cities.builds &= ~only(isle.type("worker"));
  isle.play(40);
  EXPECT_EQ(isle.netted(), 1);
  ASSERT_EQ(isle.times(Happening::built), 1);
  EXPECT_EQ(std::ranges::find(isle.log, Happening::built, &Event::what)->tile, (Tile{10, 0}));
}

TEST(Labour, NoKindIsBuiltForJobsThatThePlayerForbids) {
  Fishery isle(port, 1);
  isle.world.players[0].workers.forbidden = only(named(isle.world.rules.jobs, "net"));
  isle.play(40);
  EXPECT_EQ(isle.boats_ever(), 0);
  EXPECT_EQ(isle.number("worker"), 1);
}

TEST(Labour, ABoatThatIsIdleForGoodIsNoStall) {
  Fishery isle({"*~.............",  //
                "~~C.....C.....C",  //
                "~~............."},
               0);
  isle.play(80);
  EXPECT_EQ(isle.netted(), 1);
  EXPECT_THAT(isle.watchdog.stalls(), testing::IsEmpty());
}

}  // namespace
}  // namespace reeve
