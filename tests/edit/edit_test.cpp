// Painting a world, and carrying it over to new rules. Undoing is among the viewer's tests.
#include "edit/edits.hpp"
#include "support/small_worlds.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

using test::small_world;

TEST(Editing, ErasingACityFreesItsOwnLandAndNoOther) {
  World world = small_world("heartland");
  const Tile centre = world.cities[0].tile;
  while (world.cities[0].tile == centre) ASSERT_TRUE(paint(world, {Brush::Kind::eraser}, {&centre, 1}));
  std::size_t held = 0;
  for (const City& city : world.cities) held += city.land.size() + 1;
  EXPECT_EQ(std::ranges::count_if(world.land, [](const Land& land) { return land.owner >= 0; }), held);
}

TEST(NewRules, AWorldKeepsItsTerrainsByNameAndRefusesToLoseOne) {
  const World world = small_world("maze");
  Rules rules = world.rules;
  std::swap(rules.terrains[0], rules.terrains[1]);
  for (UnitType& type : rules.units) type.terrains = only(1);
  const Result<World> swapped = under_rules(world, rules);
  ASSERT_TRUE(swapped);
  for (int tile = 0; tile < world.grid.size(); ++tile)
    ASSERT_EQ(swapped->land[tile].terrain, 1 - world.land[tile].terrain);
  rules.terrains[0].name = "hedge";
  EXPECT_THAT(under_rules(world, rules).error().cause, testing::HasSubstr("terrain \"wall\""));
}

TEST(NewRules, ExpectedTraitsAndReasonsFollowTheirNames) {
  World world = small_world("heartland");
  world.players[0].expected = {{0, 9}, {3, 12}};
  world.units[0].tasks = {{.reason = {.why = Why::resource, .resource = 0, .trait = 0}}};
  Rules rules = world.rules;
  std::swap(rules.resources[0], rules.resources[2]);
  std::swap(rules.traits[0], rules.traits[1]);
  rules.traits[3].name = "guilds";
  const Result<World> changed = under_rules(world, rules);
  ASSERT_TRUE(changed) << changed.error().message();
  EXPECT_EQ(describe_task(*changed, changed->units[0].tasks[0]),
            describe_task(world, world.units[0].tasks[0]));
  ASSERT_EQ(changed->players[0].expected.size(), 1);
  EXPECT_EQ(changed->players[0].expected[0].trait, 1);
}

}  // namespace
}  // namespace reeve
