#include "reeve/ai/villagers.hpp"

#include <map>
#include <set>

#include "base/util.hpp"
#include "reeve/text/game.hpp"
#include "reeve/text/rules.hpp"
#include "support/support.hpp"
#include "text/content.hpp"
#include "world/village.hpp"

namespace reeve {
namespace {

using test::Drawing;
using testing::Contains;
using testing::HasSubstr;

/// The village rules, with more tables after them.
Result<Rules> rules_with(const std::string& more) {
  return parse_rules(std::string(*content_text("rules", "village")) + more, "rules.toml");
}

/// A drawn hamlet: # water, T tree, R rock, B bush, / stick, o small rock, W well, S store, H the site of a
/// hut, and v a villager. Nobody has needs unless the map has a well and a bush.
struct Scene {
  World world;
  Game game;
  Events events;
  std::vector<std::string> said;  ///< By the first villager, without repeats.

  explicit Scene(const Drawing& rows, const std::string& more_rules = "")
      : world(*rules_with(more_rules), *Grid::create({count(rows[0]), count(rows)})) {
    const std::map<char, std::string> features{{'T', "tree"},         {'R', "rock"},       {'B', "bush"},
                                               {'/', "fallen stick"}, {'o', "loose rock"}, {'W', "well"},
                                               {'S', "store"}};
    world.players[0].village.hamlets.emplace_back();
    std::set<char> letters;
    for (int i = 0; i < world.grid.size(); ++i) {
      const Tile tile = world.grid.tile(i);
      const char letter = *letters.insert(rows[tile.y][tile.x]).first;
      world.land[i].terrain = letter == '#' ? 0 : 1;
      if (features.contains(letter))
        world.land[i].features = only(named(world.rules.features, features.at(letter)));
      if (letter == 'S') hamlet().store = tile;
      if (letter == 'H') hamlet().sites.push_back({tile});
      if (letter == 'v') world.put(UnitId{}).tile = tile;
    }
    if (letters.contains('W') && letters.contains('B')) return;
    for (Need& need : world.rules.village.needs) need = {need.name, 1, 1'000'000};
  }

  Village& village() { return world.players[0].village; }
  Hamlet& hamlet() { return village().hamlets[0]; }
  Villager& first() { return world.units[0].villager; }
  Amount of(const std::string& name, int amount) const {
    const auto& items = world.rules.recipes.items;
    return {static_cast<int>(std::ranges::find(items, name) - items.begin()), amount};
  }
  std::int64_t stock(const std::string& name) { return count_of(hamlet().stock, of(name, 1).item); }
  std::ptrdiff_t uses(const std::string& recipe) const {
    return std::ranges::count_if(events, [&](const Event& event) {
      return event.what == Happening::used_recipe &&
             event.value == named(world.rules.recipes.recipes, recipe);
    });
  }

  /// No command may be refused, and no two villagers may share a tile.
  void play(int turns) {
    for (int i = 0; i < turns && !world.units.empty(); ++i) {
      for (const Event& event : game.step(world)) {
        ASSERT_NE(event.what, Happening::refused) << event.cause;
        events.push_back(event);
      }
      std::set<Tile> tiles;
      for (const Unit& unit : world.units) ASSERT_TRUE(tiles.insert(unit.tile).second);
      const std::string words = world.units.empty() ? "dead" : describe_villager(world, world.units[0]);
      if (said.empty() || said.back() != words) said.push_back(words);
    }
  }
};

constexpr int hunger = 0;
constexpr int thirst = 1;

const Drawing grove{"TT..../.", "TT.v..o.", "T....S.."};

TEST(Villagers, AnAxeIsMadeForManyLogsAndTheReasonIsGiven) {
  Scene scene(grove);
  scene.hamlet().targets = {scene.of("wood", 20)};
  scene.play(120);
  EXPECT_EQ(scene.stock("wood"), 20);
  EXPECT_EQ(scene.uses("fell tree"), 20);
  EXPECT_THAT(scene.said, Contains("picking up a stick, for an axe, for 20 wood"));
}

const std::string bundles = R"(
[[recipe]]
name = "tie bundle"
any_of = [{ items = ["wood", "stick", "berry"], count = 2 }]
makes = { bundle = 1 }
[[recipe]]
name = "make cart"
takes = { wood = 1, bundle = 1 }
makes = { cart = 1 }
)";

TEST(Villagers, ARecipeTakesAMixOfWhatIsThereAndSurvivesASave) {
  Scene scene({"/..B", ".v.S"}, bundles);
  scene.world.harvests = {{{3, 0}, 3}};
  scene.hamlet().targets = {scene.of("bundle", 1)};
  scene.play(2);
  World loaded = *parse_save(save_text(scene.world));
  EXPECT_EQ(loaded.rules.recipes, scene.world.rules.recipes);
  scene.play(20);
  EXPECT_EQ(scene.stock("bundle"), 1);
  EXPECT_EQ(scene.uses("pick up stick"), 1);
  Game game;
  while (loaded.turn < scene.world.turn) game.step(loaded);
  EXPECT_EQ(hash(loaded), hash(scene.world));
}

TEST(Villagers, WhatARecipeWouldTakeFromAnotherIsGatheredTwice) {
  Scene scene({"TBBB.", ".v..S"}, bundles);
  scene.first().pack = {scene.of("wood", 1)};
  scene.hamlet().targets = {scene.of("cart", 3)};
  scene.play(200);
  EXPECT_EQ(scene.stock("cart"), 3);
  EXPECT_EQ(scene.uses("tie bundle"), 3);
}

TEST(Villagers, NoAxeIsMadeForOneLog) {
  Scene scene(grove);
  scene.hamlet().targets = {scene.of("wood", 1)};
  scene.play(40);
  EXPECT_EQ(scene.stock("wood"), 1);
  EXPECT_EQ(scene.village().tools_made, 0);
}

TEST(Villagers, AWornOutToolIsReplacedAndNoLoadIsTooHeavy) {
  Scene scene(grove);
  scene.first().pack = scene.first().wear = {scene.of("axe", 1)};
  scene.first().wear[0].count = 37;
  scene.hamlet().targets = {scene.of("wood", 30)};
  for (int turn = 0; turn < 200; ++turn) {
    scene.play(1);
    ASSERT_LE(weight_of(scene.world.rules, scene.first().pack), scene.world.rules.village.load);
  }
  EXPECT_EQ(scene.village().tools_made, 1);
  EXPECT_EQ(scene.stock("wood"), 30);
}

TEST(Villagers, ASourceIsChosenByTheWalkAndNotAsTheCrowFlies) {
  const Drawing rows{"B#v.....B", ".#.......", ".#.......", ".#.......",
                     ".#.......", ".#.......", "....S...."};
  Scene scene(rows);
  scene.hamlet().targets = {scene.of("berry", 1)};
  scene.play(1);
  EXPECT_EQ(scene.village().notes.agendas[0].errands[0].tile, (Tile{8, 0}));
}

TEST(Villagers, ALongWalkIsGivenUpForASourceThatHasGrownBack) {
  Scene scene({"B..v" + std::string(70, '.') + "B", ".S" + std::string(73, '.')});
  scene.world.harvests = {{{0, 0}, 4}};
  scene.hamlet().targets = {scene.of("berry", 1)};
  scene.play(2);
  ASSERT_EQ(scene.village().notes.agendas[0].errands[0].tile, (Tile{74, 0}));
  scene.world.harvests.clear();
  scene.play(50);
  EXPECT_EQ(scene.stock("berry"), 1);
}

TEST(Villagers, TwoNeverGoForTheLastBerry) {
  Scene scene({"B...v.......B", "....v.S......"});
  scene.world.harvests = {{{0, 0}, 3}};
  scene.world.rules.village.needs[hunger].limit = 1000;
  for (Unit& unit : scene.world.units) unit.villager.needs[hunger] = 850;
  scene.play(1);
  const std::vector<Agenda>& agendas = scene.village().notes.agendas;
  EXPECT_NE(agendas[0].errands[0].tile, agendas[1].errands[0].tile);
}

TEST(Villagers, TwoNeverGoForTheLastLogInTheStore) {
  Scene scene({"S....v....H.", ".....v......"});
  scene.hamlet().stock = {scene.of("wood", 1)};
  scene.play(1);
  EXPECT_FALSE(scene.village().notes.agendas[0].errands.empty());
  EXPECT_TRUE(scene.village().notes.agendas[1].errands.empty());
}

TEST(Villagers, AJobIsNotReservedByOneWhoCannotReachIt) {
  Scene scene({"v#....T", ".#.S.v."});
  scene.hamlet().targets = {scene.of("wood", 1)};
  scene.play(30);
  EXPECT_EQ(scene.stock("wood"), 1);
  EXPECT_THAT(scene.said, testing::Each(testing::AnyOf(HasSubstr("idle"), "looking for work")));
}

TEST(Villagers, AJobIsNotReservedByOneWhoLacksTheTool) {
  Scene scene({"R.v.....v", "....S...."}, R"(
    [[recipe]]
    name = "mine gem"
    at = "rock"
    tools = ["pick"]
    makes = { gem = 1 })");
  scene.world.units[1].villager.pack = {scene.of("pick", 1)};
  scene.village().makes_tools = false;
  scene.hamlet().targets = {scene.of("gem", 2)};
  scene.play(30);
  EXPECT_EQ(scene.stock("gem"), 2);
  EXPECT_THAT(scene.said, testing::Each(testing::AnyOf(HasSubstr("idle"), "looking for work")));
}

TEST(Villagers, NothingIsPickedUpAndPutDownForEver) {
  // Sticks could be split from the wood, but then the wood would be short; and no rock completes an axe.
  Scene scene({"v.S....."});
  scene.hamlet().stock = {scene.of("stick", 1), scene.of("wood", 5)};
  scene.hamlet().targets = {scene.of("axe", 1), scene.of("stick", 4), scene.of("wood", 5)};
  scene.first().pack = {scene.of("berry", 2)};
  scene.play(10);
  const std::vector<Amount> stock = scene.hamlet().stock;
  for (int turn = 0; turn < 100; ++turn) {
    scene.play(1);
    ASSERT_EQ(scene.hamlet().stock, stock);
  }
  EXPECT_EQ(scene.stock("berry"), 2);
  EXPECT_EQ(scene.stock("wood"), 5);
}

TEST(Villagers, NobodyWaitsAtASiteWithoutMaterials) {
  Scene scene({"TTT.......RR", "TTT.vHv...RR", "T...v.vH....", "/o/ooo.../S."});
  scene.play(500);
  EXPECT_EQ(scene.village().built, 2);
  EXPECT_EQ(scene.village().unmet(), 0);
}

TEST(Villagers, TheLastSeedIsSownAndNotSpent) {
  Scene scene({"v.S...H.", "........"}, R"(
    [[recipe]]
    name = "sow"
    takes = { grain = 1 }
    makes = { grain = 2 }
    [[recipe]]
    name = "bake"
    takes = { grain = 1 }
    makes = { bread = 1 })");
  scene.world.rules.village.buildings[0] = {0, {scene.of("grain", 1)}};
  scene.hamlet().stock = {scene.of("grain", 1)};
  scene.hamlet().targets = {scene.of("bread", 30)};
  scene.play(200);
  EXPECT_EQ(scene.village().unmet(), 0);
  EXPECT_GE(scene.stock("grain"), 1);
}

const Drawing two_trees{"T........v...........T", ".........S............"};

TEST(Villagers, ASourceVanishesOnTheWay) {
  Scene scene(two_trees);
  scene.hamlet().targets = {scene.of("wood", 1)};
  scene.play(3);
  scene.world.land[Tile{0, 0}].features = 0;
  scene.play(40);
  EXPECT_EQ(scene.stock("wood"), 1);
}

TEST(Villagers, ASourceIsWalledOffOnTheWay) {
  Scene scene(two_trees);
  scene.hamlet().targets = {scene.of("wood", 1)};
  scene.play(3);
  for (const int y : {0, 1}) scene.world.land[Tile{3, y}].terrain = 0;
  scene.play(40);
  EXPECT_EQ(scene.stock("wood"), 1);
}

TEST(Villagers, NobodyDithersBetweenTwoNeeds) {
  Scene scene({"W..............v..............B", "S.............................B"});
  scene.first().needs = {800, 700};
  scene.play(70);
  EXPECT_EQ(scene.village().deaths, 0);
  EXPECT_THAT(scene.said, testing::IsSupersetOf({"drinking, for thirst", "eating berries, for hunger"}));
  EXPECT_EQ(std::ranges::count(scene.said, "drinking, for thirst"), 1);
  EXPECT_EQ(std::ranges::count(scene.said, "picking berries, for hunger"), 1);
}

TEST(Villagers, NobodyDiesOfThirstBesideAFinishedJob) {
  Scene scene({"WB" + std::string(80, '.') + "vS.T"});
  scene.world.land[Tile{83, 0}].features = 0;
  scene.hamlet().targets = {scene.of("wood", 1)};
  scene.play(1500);
  EXPECT_EQ(scene.stock("wood"), 1);
  EXPECT_EQ(scene.village().deaths, 0);
}

TEST(Villagers, OneLeavesInTimeForAFarWellAndThenResumes) {
  const std::string far(60, '.');
  Scene scene({"W" + far + "BvTT", "." + far + "BS.."});
  scene.hamlet().targets = {scene.of("wood", 10)};
  scene.first().needs[thirst] = 450;
  scene.play(290);
  const std::string job = "tearing off wood, for 10 wood";
  ASSERT_GE(scene.said.size(), 3U);
  EXPECT_EQ(scene.said[0], job);
  EXPECT_EQ(scene.said[1], "drinking, for thirst");
  EXPECT_GE(std::ranges::count(scene.said, job), 2);
  EXPECT_EQ(scene.stock("wood"), 10);
}

TEST(Villagers, NeglectKills) {
  Scene scene({"W#vB", "##.S"});
  scene.play(400);
  EXPECT_EQ(scene.village().deaths, 1);
  EXPECT_EQ(scene.world.turn, 334);
  EXPECT_EQ(scene.events.back().cause, "thirst");
}

TEST(Villagers, ACrowdSharesAWellAtTheEndOfALane) {
  Scene scene({"#####BBBBBB", "#####vvv...", "W....vvv..S", "#####vvv...", "#####BBBBBB"});
  scene.play(1500);
  EXPECT_EQ(scene.village().deaths, 0);
}

TEST(Villagers, ThoseSetDownOnOneTileSpreadOut) {
  Scene scene({"...", ".v.", "..S"});
  for (int i = 0; i < 3; ++i) scene.world.put(UnitId{}).tile = {1, 1};
  scene.play(2);
  EXPECT_EQ(std::ranges::count(scene.world.units, Tile{1, 1}, &Unit::tile), 1);
}

TEST(Villagers, ARefusedDeedChangesNothingAndSaysWhy) {
  Scene scene({"Tv.S", ".H.."});
  const std::uint64_t before = hash(scene.world);
  const auto cause = [&](const Command& command) { return apply(scene.world, 0, command).error().cause; };
  const UnitId id = scene.world.units[0].id;
  const int fell = named(scene.world.rules.recipes.recipes, "fell tree");
  EXPECT_THAT(cause(Move{id, {0, 0}}), HasSubstr("blocks 0,0"));
  EXPECT_THAT(cause(Toil{id, Deed::use, {0, 0}, fell}), HasSubstr("does not have 1 axe"));
  EXPECT_THAT(cause(Toil{id, Deed::use, {2, 0}, fell}), HasSubstr("no tree"));
  EXPECT_THAT(cause(Toil{id, Deed::use, {0, 0}, 99}), HasSubstr("no such recipe"));
  EXPECT_THAT(cause(Toil{id, Deed::take, {3, 0}}), HasSubstr("not next to"));
  EXPECT_THAT(cause(Toil{id, Deed::build, {1, 1}}), HasSubstr("lacks materials"));
  EXPECT_EQ(hash(scene.world), before);
}

TEST(Villagers, MistakesInTheRulesAreNamed) {
  const auto cause = [](const std::string& more) { return rules_with(more).error().cause; };
  EXPECT_THAT(cause("[[item]]\nname = \"axx\""), HasSubstr("did you mean \"axe\""));
  EXPECT_THAT(cause("[[source]]\nfeature = \"tree\""), HasSubstr("already an entry for \"tree\""));
  EXPECT_THAT(cause("[[need]]\nname = \"rest\"\nrate = 0"), HasSubstr("\"rate\" is 0"));
  EXPECT_THAT(cause("[[recipe]]\nname = \"nap\"\nrelieves = { rest = 1 }"), HasSubstr("unknown need"));
}

World played(const Scenario& scenario, int turns) {
  World world = *new_world(scenario);
  for (Game game; world.turn < turns;) game.step(world);
  return world;
}

TEST(Villagers, ASavedGamePlaysOnTheSame) {
  Scenario scenario = *builtin_scenario("frontier");
  scenario.players = 2;
  World resumed = *new_world(scenario);
  for (int leg = 0; leg < 3; ++leg) {
    Result<World> loaded = parse_save(save_text(resumed), "save");
    ASSERT_TRUE(loaded) << loaded.error().message();
    resumed = *std::move(loaded);
    for (int turn = 0; turn < 60; ++turn) Game().step(resumed);
  }
  EXPECT_EQ(save_text(resumed), save_text(played(scenario, 180)));
}

TEST(LongVillagers, EveryoneLivesAndEveryTargetIsMetOnEveryShapeOfMap) {
  for (const char* name : {"village", "frontier"}) {
    Scenario scenario = *builtin_scenario(name);
    for (const Shape shape :
         {Shape{44, 32}, {44, 32, Layout::hex_odd_rows}, {44, 32, Layout::square, false, true}}) {
      scenario.shape = shape;
      ++scenario.seed;
      const Village village = played(scenario, 3000).players[0].village;
      EXPECT_EQ(village.deaths, 0) << name << scenario.seed;
      EXPECT_EQ(village.unmet(), 0) << name << scenario.seed;
      EXPECT_GT(village.tools_made, 0);
    }
  }
}

TEST(LongVillagers, TheFrontierCooksSleepsAndReachesIron) {
  World world = *new_world(*builtin_scenario("frontier"));
  std::set<std::string> used;
  for (Game game; world.turn < 2000;) {
    for (const Event& event : game.step(world)) {
      if (event.what == Happening::used_recipe) used.insert(world.rules.recipes.recipes[event.value].name);
    }
  }
  EXPECT_THAT(used, testing::IsSupersetOf({"eat stew", "make flint pick", "make copper pick"}));
  EXPECT_THAT(used, Contains(testing::StartsWith("make iron")));
  EXPECT_THAT(used, Contains(testing::StartsWith("sleep")));
}

}  // namespace
}  // namespace reeve
