// What a commander works out from a roster's numbers.
#include "reeve/text/game.hpp"
#include "support/rosters.hpp"
#include "world/fog.hpp"
#include "world/ground/atlas.hpp"

namespace reeve::test {
namespace {

using testing::HasSubstr;

void appoint(World& world, const char* name = "marshal", int player = 0) {
  world.players[player].side.genome = *builtin_genome(name);
}

void play_on(World& world, int turns) {
  Game game;
  for (const int last = world.turn + turns; world.turn < last && !war_outcome(world).over;) game.step(world);
}

/// A fiefdom with money, and far off an enemy that stands still with some units of one type.
World against(const char* type) {
  Drawing rows(9, std::string(30, '.'));
  rows[4] = ".H.P........................h.";
  World world = roster_field(*builtin_rules("fiefdom"), rows, true);
  for (int y = 0; y < 8; ++y) recruit(world, type, {25, y}, 1);
  world.players[0].side.metal = 900;
  world.players[0].side.stock = {900};
  world.players[0].side.genome = genome_of("default = 'make-best'");
  return world;
}

TEST(Counters, ItMakesWhatBeatsWhatTheEnemyHas) {
  World riders = against("knight");
  wage(riders, 50);
  EXPECT_GT(made_of(riders, 0, "spearman"),
            2 * (made_of(riders, 0, "archer") + made_of(riders, 0, "knight")));
  World bows = against("archer");
  wage(bows, 50);
  EXPECT_GT(made_of(bows, 0, "knight"), 0);
}

TEST(Counters, ANamedTypeGetsItsWholeBuildOrder) {
  World world = against("peasant");
  world.players[0].side.genome =
      genome_of("default = 'nothing'\n[[rule]]\nwhen = ['catapult < 1']\ndo = ['make:catapult']");
  command(world);
  EXPECT_THAT(describe_decision(world, 0), HasSubstr("rule 1 (catapult < 1): make:barracks"));
  wage(world, 60);
  for (const char* type : {"barracks", "workshop", "catapult"}) EXPECT_EQ(made_of(world, 0, type), 1) << type;
}

TEST(Counters, ANamedTypeThatCannotBeMadeHandsOverToANamedDefault) {
  World world = roster_field(rules_of(replaced(timed_rules, "cost = 4", "cost = 4\nneeds = ['guard']")),
                             {"D.M.0......d"});
  world.players[0].side.metal = 5;
  world.players[0].side.genome = genome_of("default = 'make:miner'\n[[rule]]\ndo = ['make:yard']");
  wage(world, 15);
  EXPECT_GT(made_of(world, 0, "miner"), 0);
}

TEST(Counters, OnlyWhatFliesIsMadeAgainstAnIsland) {
  World world = battlefield({"A*.......~~~~~~...", ".........~~~~~~..B"});
  world.players[0].side.metal = 1000;
  electrify(world);
  world.players[0].side.genome = genome_of("[[rule]]\ndo = ['make-tank', 'attack-1']");
  wage(world, 30);
  EXPECT_EQ(war_outcome(world).winner, 0);
  EXPECT_EQ(made_of(world, 0, "tank"), 0);
}

TEST(Rosters, TheirSensesHoldOnceTheirCauseHasCome) {
  const auto holds = [](World world, const std::string& sense) {
    world.players[0].side.genome =
        genome_of("gatherers = 2\n[[rule]]\nwhen = ['" + sense + "']\ndo = ['nothing']");
    command(world);
    return world.players[0].side.notes.rule == 0;
  };
  const World far = roster_field(rules_of(timed_rules), {"0M.................g", "..D...............d."});
  const World close = roster_field(rules_of(timed_rules), {"0M..GG..", "M.D.GGd."});
  for (const char* sense :
       {"enemy-near", "!gatherer-wanted", "can-assault", "guard >= 4", "enemy guard < 1"}) {
    EXPECT_FALSE(holds(far, sense)) << sense;
    EXPECT_TRUE(holds(close, sense)) << sense;
  }
}

TEST(Impatience, AGenomeThatIsStuckStillSpendsAndAttacks) {
  World world = battlefield({"A..............B"});
  world.players[0].side.metal = 5000;
  world.players[0].side.genome =
      genome_of("default = 'nothing'\n[[rule]]\nwhen = ['lost-city']\ndo = ['attack-1']");
  wage(world, 80);
  EXPECT_EQ(war_outcome(world).winner, 0);
}

TEST(Gatherers, WorkEveryLodeOutAndTheMeansAreSpent) {
  World world = roster_field(rules_of(timed_rules), {"0.......#...", "0.D.M...#...", "........#...",
                                                     "........#...", "........#..d"});
  appoint(world);
  wage(world, 900);
  EXPECT_EQ(world.land[0].features | world.land[12].features, 0U);
  EXPECT_LT(world.players[0].side.metal, 4);
}

TEST(Sites, BuildingsWallNobodyIn) {
  World world = roster_field(rules_of(timed_rules), {".M.....#..", ".D.....#..", ".......#..", ".......#..",
                                                     ".......#..", ".......#.d"});
  world.players[0].side.metal = 32;
  world.players[0].side.genome = genome_of("default = 'make:yard'");
  wage(world, 500);
  ASSERT_EQ(heads(world, 0, "yard"), 8);
  const auto is_open = [&](int index) {
    const Tile tile = world.grid.tile(index);
    const auto is_on = [&](const Unit& unit) {
      return unit.tile == tile && world.rules.units[unit.type].moves == 0;
    };
    return tile.x < 7 && std::ranges::none_of(world.units, is_on);
  };
  EXPECT_EQ(areas_where(world.grid, is_open).sizes.size(), 1U);
}

TEST(Gatherers, APersonsGatherAndMakeTasksAreSeenThrough) {
  World world = roster_field(rules_of(timed_rules), {"0...D.M.M.....d", "..............."});
  ASSERT_TRUE(apply(world, 0, Assign{{1}, {{Aim::gather, {0, 0}}}}));
  ASSERT_TRUE(apply(world, 0, Assign{{2}, {{.aim = Aim::make, .tile = {10, 1}, .type = 1}}}));
  wage(world, 250);
  EXPECT_EQ(heads(world, 0, "yard"), 1);
}

/// The second player's units charge, with no other thought.
void charge(World& world) {
  for (const Unit& unit : std::vector(world.units)) {
    if (unit.owner != 1 || heads(world, 0) == 0) continue;
    const auto steps = [&](const Unit& other) {
      return other.owner == 0 ? world.grid.steps(other.tile, unit.tile) : 999;
    };
    const Tile prey = std::ranges::min(world.units, {}, steps).tile;
    for (const auto& next : world.grid.neighbours(unit.tile)) {
      const int apart = world.grid.steps(unit.tile, prey);
      if (apart > 1 && world.grid.steps(next.tile, prey) < apart)
        static_cast<void>(apply(world, 1, Move{unit.id, next.tile}));
    }
  }
}

/// With the fighting layer alone, and no genome.
void skirmish_out(World& world, int turns) {
  CommanderAi ai;
  for (int turn = 0; turn < turns && !war_outcome(world).over; ++turn) {
    std::vector<UnitId> ids;
    for (const Unit& unit : world.units) {
      if (unit.owner == 0) ids.push_back(unit.id);
    }
    const Advice advice = ai.fight(world, 0, ids);
    EXPECT_TRUE(advice.plans.empty());
    for (const Event& event : apply_all(world, 0, advice.commands))
      EXPECT_NE(event.what, Happening::refused) << event.cause;
    charge(world);
    end_turn(world);
  }
}

TEST(Fighting, AQuickerArcherKeepsOutOfReach) {
  const std::string rules =
      replaced(timed_rules, "range = 3\ncost = 2\nbuild_time = 20\nmade_by = [\"yard\"]\nstep_time = 4",
               "range = 3\ncost = 2\nbuild_time = 20\nmade_by = [\"yard\"]\nstep_time = 1");
  Drawing rows(15, std::string(15, '.'));
  rows[7] = "......S....g...";
  World world = roster_field(rules_of(rules), rows);
  skirmish_out(world, 300);
  EXPECT_EQ(war_outcome(world).winner, 0);
}

TEST(Fighting, EqualNumbersBeatThoseWhoOnlyCharge) {
  World world = roster_field(rules_of(timed_rules), {"..............", "..G........g..", "..G........g..",
                                                     "..G........g..", "..G........g..", ".............."});
  skirmish_out(world, 300);
  EXPECT_EQ(war_outcome(world).winner, 0);
}

TEST(Fighting, AGapIsHeldAgainstGreaterNumbers) {
  World world = roster_field(rules_of(timed_rules), {"....#.......", "..S.#...g...", "...G.....g.g",
                                                     "..S.#...g...", "....#......."});
  skirmish_out(world, 400);
  EXPECT_EQ(war_outcome(world).winner, 0);
}

TEST(Fighting, TheHopelessRetreat) {
  World world = roster_field(rules_of(timed_rules), {"....................M..g"});
  skirmish_out(world, 50);
  ASSERT_EQ(heads(world, 0), 1);
  EXPECT_LT(world.units[0].tile.x, 15);
}

TEST(Squads, WithNoEconomyTheyTakeTheObjective) {
  World world =
      roster_field(rules_of(replaced(timed_rules, "luck = 0", "objective = 'flag'\nscore_to_win = 40")),
                   {"G.............", "G.......1....g", "S............."});
  appoint(world);
  appoint(world, "marshal", 1);
  play_on(world, 400);
  EXPECT_EQ(war_outcome(world).winner, 0);
}

TEST(Squads, UnderFogNobodyLeavesAnObjectiveToExplore) {
  Rules rules = rules_of(replaced(timed_rules, "luck = 0", "objective = 'flag'"));
  Drawing rows(5, std::string(40, '.'));
  rows[2].replace(0, 4, "GG.1");
  rows[2].replace(38, 2, "#g");
  World world = roster_field(rules, rows);
  appoint(world);
  draw_fog(world, 0, 3);
  update_charts(world);
  play_on(world, 100);
  EXPECT_GT(world.players[0].side.score, 80);
}

TEST(LongRosters, UnderFogItFindsAndBeatsAnIdleEnemy) {
  for (const std::uint64_t seed : {1, 2, 3}) {
    Scenario scenario = *builtin_scenario("fiefdom");
    scenario.fog = true;
    scenario.seed = seed;
    World world = *new_world(scenario);
    world.players[1].side.genome.reset();
    play_on(world, 390);
    EXPECT_TRUE(world.players[1].side.out) << seed;
  }
}

TEST(LongRosters, TheOldCommandersPlayANewRoster) {
  for (const char* name : {"champion", "rush", "expand"}) {
    World world = *new_world(*builtin_scenario("fiefdom"));
    appoint(world, name);
    world.players[1].side.genome.reset();
    play_on(world, 390);
    EXPECT_TRUE(world.players[1].side.out) << name;
  }
}

TEST(LongRosters, TimedGamesGetLegalAdviceAndResumeFromASave) {
  Random random{5};
  for (int round = 0; round < 12; ++round) {
    Scenario scenario{rules_of(timed_rules),
                      {16, 16, round % 2 == 0 ? Layout::square : Layout::hex_odd_rows, random.chance(50)}};
    scenario.rules.stacking = round % 4 == 3;
    scenario.rules.units[1].size = round % 3 == 2 ? 2 : 1;
    scenario.rules.war.metal = 12;
    scenario.map.generator = Generator::arena;
    scenario.map.land = 90;
    scenario.seed = round;
    scenario.players = 2;
    scenario.cities = {0, 0};
    scenario.units = {{0}, {2}};
    scenario.fog = random.chance(30);
    scenario.commanders = {*builtin_genome("marshal")};
    World world = *new_world(scenario);
    for (Game game; world.turn < 400 && !war_outcome(world).over;) {
      const std::vector<Advice> advice = game.advise(world);
      const Advice& one = advice[world.turn % count(advice)];
      World seen = scenario.fog ? known_world(world, one.player) : world;
      for (const Event& event : apply_all(seen, one.player, one.commands))
        ASSERT_NE(event.what, Happening::refused)
            << event.cause << ", round " << round << ", turn " << world.turn;
      Result<World> twin = world.turn % 37 == 0 ? parse_save(save_text(world)) : Result<World>(Error{});
      ASSERT_TRUE(twin || world.turn % 37 != 0) << twin.error().message();
      act(world, advice);
      if (!twin) continue;
      Game().step(*twin);
      ASSERT_EQ(hash(*twin), hash(world)) << "round " << round << ", turn " << world.turn;
    }
    EXPECT_GT(made_of(world, 0, "miner") + made_of(world, 1, "miner"), 1) << round;
  }
}

}  // namespace
}  // namespace reeve::test
