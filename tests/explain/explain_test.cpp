#include "explain/facts.hpp"
#include "support/small_worlds.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

using test::small_world;

std::string value_of(const Facts& facts, const std::string& label) {
  const auto line = std::ranges::find(facts.lines, label, &Fact::label);
  return line == facts.lines.end() ? "" : line->value;
}

TEST(Inspector, ShowsChargesResourcesBordersAndMood) {
  World world = small_world("heartland");
  const Tile tile = world.cities[0].land.at(0);
  for (Land& land : world.land) land.features = 0;
  world.land[tile].features =
      only(named(world.rules.features, "grapes")) | only(named(world.rules.features, "vineyard"));
  world.units[0].type = named(world.rules.units, "work boat");
  Facts unit;
  explain_unit(unit, world, world.units[0]);
  EXPECT_EQ(value_of(unit, "Charges"), "1 of 1");
  Facts vineyard;
  explain_tile(vineyard, world, tile, 0);
  EXPECT_EQ(value_of(vineyard, "Resource"), "wine");
  EXPECT_EQ(value_of(vineyard, "Land of"), world.cities[0].name);
  Facts city;
  explain_tile(city, world, world.cities[0].tile, 0);
  EXPECT_THAT(value_of(city, "Claims"), testing::EndsWith("on turn 3"));
  Facts players;
  explain_players(players, world);
  EXPECT_EQ(value_of(players, "Resources"), "1 wine");
  EXPECT_EQ(value_of(players, "Mood"), std::to_string(estate(world, 0).mood));
  EXPECT_THAT(value_of(players, "Expects"), testing::StartsWith("masonry on turn 25"));
}

}  // namespace
}  // namespace reeve
