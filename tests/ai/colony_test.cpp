// The colony scenario: its plan, and whole games.
#include "game/watchdog.hpp"
#include "support/colonies.hpp"

namespace reeve {
namespace {

using testing::HasSubstr;
using testing::SizeIs;

TEST(Colony, VillagersStartInsideAPlanThatIsShutIn) {
  Scenario scenario = *builtin_scenario("colony");
  scenario.units.front().count = {2, 2};
  scenario.village.plan = {"RRRRR", "R,,SR", "RRRRR"};
  scenario.village.keys.push_back({.letter = 'R', .feature = named(scenario.rules.features, "rock")});
  const World world = *new_world(scenario);
  for (const Unit& unit : world.units) EXPECT_EQ(unit.tile.y, world.players[0].village.hamlets[0].store.y);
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
