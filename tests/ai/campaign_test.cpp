// The searches and estimates under a commander, and its war in the archipelago.
#include "ai/commander/odds.hpp"
#include "grid/lattice.hpp"
#include "reeve/game.hpp"
#include "reeve/text/game.hpp"
#include "support/battlefields.hpp"
#include "world/ground/marcher.hpp"

namespace reeve::test {
namespace {

TEST(Approach, FindsTheNearestSafeGoalWheneverOneCanBeReachedSafely) {
  Random random{4};
  war::Theatre theatre;
  Walker walker;
  war::Marcher marcher(theatre, walker);
  std::array<int, 3> kinds{};
  for (int trial = 0; trial < 300; ++trial) {
    Drawing rows(9, std::string(12, '.'));
    for (std::string& row : rows) std::ranges::generate(row, [&] { return "~~^....."[random.below(8)]; });
    rows[0][0] = '.';
    const World world = battlefield(rows, 2, {.layout = static_cast<Layout>(random.below(layouts))});
    theatre.look(world);
    walker.begin(world, 0);
    const int tank = world.rules.war.tank;
    std::vector<int> threat(theatre.size());
    for (int& damage : threat) damage = random.chance(20) ? random.between(20, 300) : 0;
    std::vector<int> goals(3);
    for (int& goal : goals) goal = random.between(1, theatre.size() - 1);
    const war::Approach::Way way = marcher.approach(tank, 0, goals, threat);

    // The cost of entering the tiles on the way, by a plain search from each goal.
    const auto cost_to = [&](int goal, bool safely) {
      const auto cost = [&](int tile) {
        return safely && tile != 0 && threat[tile] > 0 ? 0 : theatre.costs(tank)[tile];
      };
      war::Field field;
      theatre.search(tank, {&goal, 1}, field, cost, [](int) { return false; });
      return cost(goal) == 0 ? war::no_way : field[0];
    };
    const auto least = [&](bool safely) {
      return cost_to(std::ranges::min(goals, {}, [&](int goal) { return cost_to(goal, safely); }), safely);
    };
    ASSERT_EQ(way.goal >= 0, least(false) != war::no_way) << trial;
    ASSERT_EQ(way.goal >= 0 && way.danger < 0, least(true) != war::no_way) << trial;
    if (way.danger >= 0) EXPECT_GT(threat[way.danger], 0);
    if (way.goal >= 0 && way.danger < 0) EXPECT_EQ(cost_to(way.goal, true), least(true)) << trial;
    ++kinds[way.goal < 0 ? 0 : way.danger < 0 ? 1 : 2];
  }
  EXPECT_THAT(kinds, testing::Each(testing::Gt(15)));
}

TEST(Approach, GoesThroughTheWeakerOfTwoGuardedFords) {
  const Drawing rows{"a...s...b",  //
                     "....~....",  //
                     "....~....",  //
                     "....w...."};
  const World world = battlefield(rows);
  const auto at = [&](char letter) { return world.grid.index(mark(rows, letter)); };
  war::Theatre theatre;
  Walker walker;
  theatre.look(world);
  walker.begin(world, 0);
  std::vector<int> threat(theatre.size());
  threat[at('s')] = 300;
  threat[at('w')] = 20;
  EXPECT_EQ(war::Marcher(theatre, walker)
                .approach(world.rules.war.tank, at('a'), std::array{at('b')}, threat)
                .danger,
            at('w'));
}

TEST(WinChance, ReachesAThresholdExactlyWhenItsPercentageDoes) {
  const Rules rules = *builtin_rules("skirmish");
  Random random{2};
  int close = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    std::array<war::Force, 2> sides;
    for (war::Force& side : sides) {
      for (const int type : {rules.war.tank, rules.war.anti_air}) {
        const int units = random.between(1, 4);
        side.add({type, units, std::int64_t{units} * random.between(60, 100)});
      }
    }
    const int chance = war::odds(rules, sides[0], sides[1]);
    close += chance > 0 && chance < 100 ? 1 : 0;
    if (chance > 0) ASSERT_TRUE(war::odds_reach(rules, sides[0], sides[1], chance));
    if (chance < 100) ASSERT_FALSE(war::odds_reach(rules, sides[0], sides[1], chance + 1));
  }
  EXPECT_GT(close, 100);
}

/// Under the archipelago's rules: ~ is sea, A and B are cities, and all else is grassland.
World islands_at_war(const Drawing& rows) {
  const Rules rules = *builtin_rules("archipelago-war");
  World world(rules, *Grid::create({count(rows[0]), count(rows)}), 2);
  for (int i = 0; i < world.grid.size(); ++i) {
    const char letter = rows[world.grid.tile(i).y][world.grid.tile(i).x];
    world.land[i].terrain = named(rules.terrains, letter == '~' ? "coast" : "grassland");
  }
  for (const int player : {0, 1}) {
    found_city(world, player, mark(rows, "AB"[player]));
    world.players[player].enemies = only(1 - player);
  }
  return world;
}

TEST(ArchipelagoWar, AForceCrossesByFerryAndTakesACityOverseas) {
  const Drawing rows{"~~~~~~~~~~~~~~~~~~~~~~",  //
                     "~..~~~~~~~...........~",  //
                     "~.Af~~~~~~.........B.~",  //
                     "~..~~~~~~~...........~",  //
                     "~~~~~~~~~~~~~~~~~~~~~~"};
  World world = islands_at_war(rows);
  world.land[mark(rows, 'f')].terrain = world.land[0].terrain;
  recruit(world, "ferry", mark(rows, 'f'));
  recruit(world, "soldier", mark(rows, 'A'), 0, 3);
  const UnitId defender = recruit(world, "soldier", mark(rows, 'B'), 1)[0];
  world.players[0].side.genome = genome_of("win_threshold = 100\ndefault = 'attack-1'");
  stand_by(world, 1);
  Game game;
  while (world.find(defender) != nullptr && world.turn < 40) game.step(world);
  EXPECT_EQ(world.find(defender), nullptr);
  while (world.cities[1].owner != 0 && world.turn < 45) game.step(world);
  EXPECT_EQ(world.cities[1].owner, 0);
  EXPECT_TRUE(check(world));
}

TEST(ArchipelagoWar, AForceIsNotSentToLandWhereItCannotStop) {
  const Drawing rows{"~~~~~~~~~~~~~~~~~~~~~~",  //
                     "~..~~~~~~~...........~",  //
                     "~.A~~~~~~~.........B.~",  //
                     "~~~~~~~~~~~~~~~~~~~~~~"};
  World world = islands_at_war(rows);
  recruit(world, "soldier", mark(rows, 'A'), 0, 3);
  world.players[0].side.genome = genome_of("win_threshold = 1\ndefault = 'attack-1'");
  const auto landing = [&] { return CommanderAi().advise(world, 0).plans.at(0).tasks.at(0).tile; };
  const Tile first = landing();
  world.land[first].features |= only(count(world.rules.features));
  world.rules.features.push_back({.name = "quicksand", .stop = false});
  EXPECT_NE(landing(), first);
}

TEST(ArchipelagoWar, SoldiersHoldAnIsthmusAndWorkersFortifyIt) {
  const Drawing rows{"~~~~~~~~~~~~~~~~~~~~",  //
                     "~....~.............~",  //
                     "~.A..x...........B.~",  //
                     "~....~.............~",  //
                     "~~~~~~~~~~~~~~~~~~~~"};
  World world = islands_at_war(rows);
  recruit(world, "soldier", mark(rows, 'A'));
  recruit(world, "worker", mark(rows, 'A'));
  world.players[0].side.genome = *builtin_genome("warlord");
  Game game;
  const auto fortified = [&] { return has(world.land[mark(rows, 'x')].features, world.rules.war.fortress); };
  while (!fortified() && world.turn < 40) game.step(world);
  EXPECT_TRUE(fortified());
}

}  // namespace
}  // namespace reeve::test
