// A commander on a large map: no step is more than one search, and many cities do not mean many searches.
// Work is counted, and never timed.
#include "reeve/text/game.hpp"
#include "support/battlefields.hpp"
#include "world/ground/theatre.hpp"

namespace reeve::test {
namespace {

struct Toil {
  std::int64_t whole = 0;
  std::int64_t largest_step = 0;
  Advice advice;
};

/// Of the first player's commander, when it has nothing in its caches.
Toil toil_of(const World& world) {
  CommanderAi ai;
  ai.begin(world, 0);
  Toil toil;
  for (Status status = Status::working; status == Status::working;) {
    Budget step{1};
    status = ai.resume(step);
    toil.whole += 1 - step.left;
    toil.largest_step = std::max(toil.largest_step, 1 - step.left);
  }
  toil.advice = ai.finish();
  return toil;
}

/// Two islands. The first player's cities are on the left one, and each has a deposit two steps away.
World two_islands(int side, int cities_apart, const std::string& genome) {
  Drawing rows(side, std::string(side, '.'));
  for (std::string& row : rows) row[side / 2] = '~';
  for (int y = cities_apart / 2; y < side; y += cities_apart) {
    for (int x = cities_apart / 2; x < side; x += cities_apart) {
      rows[y][x] = x < side / 2 ? 'A' : 'B';
      rows[y][x + 2] = '*';
    }
  }
  World world = battlefield(rows);
  world.players[0].side.genome = genome_of(genome);
  return world;
}

TEST(LargeWar, ChoosingAmongManyCitiesOverseasTakesFewSearches) {
  World world = two_islands(128, 16, "default = 'attack-1'");
  world.rules.units[world.rules.war.worker].carries = 2;
  recruit(world, "tank", {8, 8});
  const Toil toil = toil_of(world);
  ASSERT_THAT(toil.advice.plans, testing::SizeIs(1));
  EXPECT_EQ(toil.advice.plans[0].tasks.back().tile, (Tile{72, 8}));
  EXPECT_LT(toil.whole, world.grid.size());
}

TEST(LargeWar, OneSearchValuesTheDepositsOfManyCities) {
  World world = two_islands(128, 16, "default = 'seize-metal'");
  world.players[0].side.metal = 10'000;
  recruit(world, "worker", {8, 8});
  const Toil toil = toil_of(world);
  EXPECT_THAT(toil.advice.plans, testing::SizeIs(1));
  EXPECT_LT(toil.whole, world.grid.size());
}

TEST(LargeWar, UnitsSearchOnlyAsFarAsTheirNearestCities) {
  World world = two_islands(256, 32, "default = 'nothing'");
  for (int y = 1; y < 256; y += 32) {
    for (int x = 1; x < 256; x += 32) recruit(world, "tank", {x, y});
  }
  const Toil toil = toil_of(world);
  EXPECT_THAT(toil.advice.commands, testing::SizeIs(testing::Ge(32)));
  EXPECT_LT(toil.whole, 2 * world.grid.size());
}

TEST(LargeWar, StrategicLocationsTakeNoSearchOfTheMapForEachCity) {
  const World world = two_islands(512, 128, "default = 'seize-location'");
  EXPECT_LT(toil_of(world).whole, 3 * world.grid.size() / 2);
}

TEST(LargeWar, ItPausesBetweenItsOpponents) {
  constexpr int players = 12;
  World world = battlefield(Drawing(96, std::string(96, '.')), players);
  for (int player = 0; player < players; ++player) {
    const Tile home = player == 0 ? Tile{0, 0} : Tile{8 * player, 90};
    found_city(world, player, home);
    recruit(world, "tank", home, player, player == 0 ? 1 : 10);
  }
  world.players[0].side.genome =
      genome_of("default = 'nothing'\n[[rule]]\nwhen = ['can-attack']\ndo = ['attack-1']");
  const Toil toil = toil_of(world);
  EXPECT_GT(toil.whole, world.grid.size());
  EXPECT_LE(toil.largest_step, world.grid.size());
}

TEST(LargeWar, NoStepIsMoreThanOneSearchAndCachesChangeNothing) {
  for (const char* name : {"skirmish", "fiefdom"}) {
    Scenario scenario = *builtin_scenario(name);
    scenario.shape.width = scenario.shape.height = 112;
    World world = *new_world(scenario);
    Game game;
    while (world.turn < 120) {
      if (world.turn % 10 == 0) {
        EXPECT_LE(toil_of(world).largest_step, 5 * world.grid.size() / 4) << name << ", turn " << world.turn;
        World cold = world;
        Game().step(cold);
        game.step(world);
        ASSERT_EQ(hash(cold), hash(world)) << name << ", turn " << world.turn;
      }
      game.step(world);
    }
  }
}

TEST(LargeWar, AShortWayTakesLittleMemory) {
  const World world = battlefield(Drawing(512, std::string(512, '.')));
  war::Theatre theatre;
  theatre.look(world);
  const int from = world.grid.index({200, 200});
  const war::Distances& field = theatre.field(world.rules.war.tank, world.grid.index({200, 215}), from);
  EXPECT_EQ(field[from], 15);
  EXPECT_LT(field.bulk(), world.grid.size() / 10);
}

TEST(LargeWar, ShortcutsAgreeWithASearchOfTheWholeMap) {
  Random random{7};
  war::Theatre theatre;
  for (int trial = 0; trial < 8; ++trial) {
    Drawing rows(48, std::string(48, '.'));
    for (std::string& row : rows) std::ranges::generate(row, [&] { return "~~~^^..."[random.below(8)]; });
    const World world = battlefield(rows, 2, {.layout = Layout::hex_odd_rows, .wrap_x = trial % 2 == 0});
    theatre.look(world);
    const int tank = world.rules.war.tank;
    const auto search = [&](const std::vector<int>& goals) {
      war::Field field;
      const auto cost = [&](int tile) { return theatre.costs(tank)[tile]; };
      theatre.search(tank, goals, field, cost, [](int) { return false; });
      return field;
    };
    const std::vector goals{random.below(theatre.size()), random.below(theatre.size())};
    const war::Field first = search({goals[0]});
    const war::Field second = search({goals[1]});
    const war::Distances& joint = theatre.field(tank, goals);
    theatre.within(goals[0], 20, [&](int from) {
      EXPECT_EQ(theatre.distance(tank, from, goals[0]), first[from]);
      EXPECT_EQ(theatre.connects(tank, from, goals[0]), first[from] != war::no_way);
      EXPECT_EQ(joint[from], std::min(first[from], second[from]));
    });
  }
}

}  // namespace
}  // namespace reeve::test
