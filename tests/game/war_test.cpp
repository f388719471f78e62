// The war's rules, its maps, how forces fight, and whole games.
#include <iostream>
#include <set>

#include "ai/commander/chokepoints.hpp"
#include "base/util.hpp"
#include "evolve/match.hpp"
#include "grid/lattice.hpp"
#include "reeve/text/game.hpp"
#include "support/battlefields.hpp"
#include "text/content.hpp"

namespace reeve::test {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;

/// Why a command is refused, having checked that it changed nothing.
std::string refusal(World& world, const Command& command) {
  const std::uint64_t before = hash(world);
  const Result<Events> events = apply(world, 0, command);
  if (events) return "it was accepted";
  EXPECT_EQ(hash(world), before);
  return events.error().cause;
}

TEST(War, AUnitIsPaidForWhenQueuedAndACityMakesOneATurn) {
  World world = battlefield({"A........B"});
  const Produce worker{world.cities[0].id, world.rules.war.worker};
  Side& side = world.players[0].side;
  EXPECT_THAT(refusal(world, worker), HasSubstr("costs 50 metal, and there is 0"));
  side.metal = 500;
  for (int i = 0; i < 3; ++i) ASSERT_TRUE(apply(world, 0, worker));
  EXPECT_THAT(refusal(world, worker), HasSubstr("too little power"));
  EXPECT_THAT(refusal(world, Produce{world.cities[1].id, 0}), HasSubstr("no such city"));
  EXPECT_THAT(refusal(world, Produce{worker.city, 9}), HasSubstr("no such unit"));
  EXPECT_EQ(side.metal, 350);
  end_turn(world);
  EXPECT_EQ(world.units.size(), 1U);
  ASSERT_TRUE(apply(world, 0, ClearQueue{}));
  EXPECT_EQ(side.metal, 450);
  world.rules.war.most_units = 1;
  EXPECT_THAT(refusal(world, worker), HasSubstr("limit of 1 units"));
}

TEST(War, AHarvesterEarnsByThePathToTheNearestCityAndUsesUpItsWorker) {
  World world = battlefield({"*A.*~*...B", "..~.~.....", ".........."}, 2, {.diagonals = false});
  world.players[0].side.metal = 225;
  for (const Tile tile : {Tile{0, 0}, {3, 0}, {5, 0}})
    ASSERT_TRUE(apply(world, 0, Construct{recruit(world, "worker", tile)[0], Facility::harvester, tile}));
  EXPECT_TRUE(world.units.empty());
  end_turn(world);
  EXPECT_EQ(world.players[0].side.metal, 50 + 12 + 0);
  world.players[0].side.metal = 450;
  ASSERT_TRUE(apply(world, 0, Construct{recruit(world, "worker", {5, 2})[0], Facility::city, {5, 2}}));
  EXPECT_EQ(ledger(world, 0).income, 50 + 12 + 12);
}

TEST(War, ABuildingIsRefusedWhereItCannotStand) {
  World world = battlefield({"A*.......B"});
  world.players[0].side.metal = 1000;
  const auto build = [&](Facility kind, Tile tile) {
    return refusal(world, Construct{recruit(world, "worker", tile)[0], kind, tile});
  };
  EXPECT_THAT(build(Facility::harvester, {2, 0}), HasSubstr("no deposit"));
  EXPECT_THAT(build(Facility::plant, {1, 0}), HasSubstr("has a deposit"));
  EXPECT_THAT(build(Facility::plant, {0, 0}), HasSubstr("has a building"));
  EXPECT_THAT(build(Facility::city, {3, 0}), HasSubstr("too near"));
  EXPECT_EQ(build(Facility::fortress, {0, 0}), "it was accepted");
  EXPECT_THAT(build(Facility::fortress, {0, 0}), HasSubstr("has a fortress"));
  EXPECT_THAT(refusal(world, Construct{recruit(world, "tank", {4, 0})[0], Facility::plant, {4, 0}}),
              HasSubstr("only a worker"));
}

/// The least and the most that one shot does in many trials.
std::pair<int, int> damage_range(const World& start, const char* shooter, Tile from, const char* target,
                                 Tile to) {
  std::pair range(1000, 0);
  for (int seed = 0; seed < 150; ++seed) {
    World world = start;
    world.random.state = seed;
    recruit(world, shooter, from);
    const UnitId id = recruit(world, target, to, 1)[0];
    end_turn(world);
    range = {std::min(range.first, world.find(id)->wounds), std::max(range.second, world.find(id)->wounds)};
  }
  return range;
}

TEST(War, DamageFollowsRangeCountersProtectionLuckAndPower) {
  World world = battlefield({"A........B"});
  EXPECT_EQ(damage_range(world, "tank", {2, 0}, "tank", {5, 0}), std::pair(24, 36));
  EXPECT_EQ(damage_range(world, "tank", {2, 0}, "tank", {6, 0}), std::pair(0, 0));
  world.rules.war.luck = 0;
  const auto damage = [&](const char* shooter, const char* target, int x) {
    return damage_range(world, shooter, {x - 1, 0}, target, {x, 0}).first;
  };
  EXPECT_EQ(damage("tank", "air", 5), 0);
  EXPECT_EQ(damage("anti-air", "air", 5), 60);
  EXPECT_EQ(damage("anti-air", "tank", 9), 15);
  EXPECT_EQ(damage("air", "tank", 5), 15) << "its city cannot power it";
  fortify(world, {5, 0});
  EXPECT_EQ(damage("anti-air", "tank", 5), 10);
}

TEST(War, AnOrderPicksTheTargetAndWithoutOneUnitsFinishOffTheWorstThreat) {
  World world = battlefield({"A........B"});
  electrify(world);
  const std::vector<UnitId> guns = recruit(world, "anti-air", {4, 0}, 0, 3);
  const UnitId tank = recruit(world, "tank", {5, 0}, 1)[0];
  const UnitId air = recruit(world, "air", {6, 0}, 1)[0];
  EXPECT_THAT(refusal(world, Attack{guns[0], guns[1]}), HasSubstr("no enemy"));
  EXPECT_THAT(refusal(world, Attack{guns[0], recruit(world, "worker", {9, 0}, 1)[0]}),
              HasSubstr("out of range"));
  World ordered = world;
  for (const UnitId gun : guns) ASSERT_TRUE(apply(ordered, 0, Attack{gun, tank}));
  end_turn(ordered);
  EXPECT_EQ(ordered.find(air)->wounds, 0);
  end_turn(world);
  EXPECT_EQ(world.find(air), nullptr);
  EXPECT_THAT(world.find(tank)->wounds, AllOf(Ge(16), Le(24)));
  EXPECT_EQ(world.players[1].side.news.units_lost, 1);
  EXPECT_EQ(world.players[1].side.news.attackers, only(0));
}

TEST(War, CaptureTakesHarvestersRazesPlantsAndPutsOutAPlayerWithNoCity) {
  World world = battlefield({"A*.......B"});
  world.structures = {{Facility::harvester, 1, {1, 0}}, {Facility::plant, 1, {3, 0}}};
  const auto capture = [&](const char* type, Tile tile) {
    return refusal(world, Capture{recruit(world, type, {tile.x - 1, 0})[0], tile});
  };
  EXPECT_THAT(capture("worker", {1, 0}), HasSubstr("only a fighting unit"));
  EXPECT_EQ(capture("tank", {1, 0}), "it was accepted");
  EXPECT_EQ(ledger(world, 0).income, 50);
  EXPECT_EQ(capture("tank", {3, 0}), "it was accepted");
  EXPECT_EQ(world.structures.size(), 1U);
  const UnitId keeper = recruit(world, "worker", {9, 0}, 1)[0];
  EXPECT_THAT(capture("tank", {9, 0}), HasSubstr("is defended"));
  world.find(keeper)->tile = {6, 0};
  EXPECT_FALSE(war_outcome(world).over);
  EXPECT_EQ(capture("tank", {9, 0}), "it was accepted");
  EXPECT_EQ(world.find(keeper), nullptr);
  EXPECT_EQ(war_outcome(world).winner, 0);
  const std::uint64_t over = hash(world);
  Game().step(world);
  EXPECT_EQ(hash(world), over);
}

TEST(War, AtTheTurnLimitMostCitiesWinsAndThenMostIncome) {
  World world = battlefield({"A*.......B"});
  world.turn = 300;
  EXPECT_TRUE(war_outcome(world).over);
  EXPECT_EQ(war_outcome(world).winner, -1);
  world.structures = {{Facility::harvester, 0, {1, 0}, 50}};
  EXPECT_EQ(war_outcome(world).winner, 0);
  found_city(world, 1, {5, 0});
  EXPECT_EQ(war_outcome(world).winner, 1);
}

TEST(Arena, EverySeatHasTheSameDistancesToDepositsAndRivals) {
  Scenario scenario = *builtin_scenario("skirmish");
  for (int seed = 0; seed < 72; ++seed) {
    scenario.seed = seed;
    scenario.players = 2 + seed % 3;
    scenario.shape = {24 + seed % 5, 32 - seed % 7, static_cast<Layout>(seed / 3 % layouts)};
    if (scenario.players == 3 && !is_hex(scenario.shape.layout)) continue;
    const Result<World> world = new_world(scenario);
    ASSERT_TRUE(world) << world.error().message();
    war::Theatre theatre;
    theatre.look(*world);
    std::set<std::vector<int>> views;
    for (const City& city : world->cities) {
      const war::Distances& field = theatre.field(world->rules.war.tank, world->grid.index(city.tile));
      std::vector<int> view;
      for (const int deposit : theatre.deposits()) view.push_back(field[deposit]);
      for (const City& rival : world->cities) view.push_back(-field[world->grid.index(rival.tile)]);
      std::ranges::sort(view);
      EXPECT_LT(std::max(-view.front(), view.back()), war::no_way) << "seed " << seed;
      views.insert(view);
    }
    EXPECT_EQ(views.size(), 1U) << "seed " << seed;
  }
}

/// The drawing, with ! on each strategic location.
Drawing with_locations(Drawing rows, const World& world, const CommanderNotes& notes = {}) {
  war::Theatre theatre;
  theatre.look(world);
  for (const int tile : war::Locations().find(theatre, world, notes, 2))
    rows[theatre.tile(tile).y][theatre.tile(tile).x] = '!';
  return rows;
}

void expect_locations(const Drawing& rows, Shape shape = {}) {
  Drawing plain = rows;
  for (std::string& row : plain) std::ranges::replace(row, '!', '.');
  EXPECT_EQ(with_locations(plain, battlefield(rows, 2, shape)), rows);
}

TEST(Locations, AreTheChokepointsAndNothingElse) {
  expect_locations({"A.....~.....*",  //
                    "......~......",  //
                    "......!......",  //
                    "......~......",  //
                    "*.....~.....B"});
  expect_locations({"A...........*",  //
                    "......~......",  //
                    "*...........B"});
  // A second ford close by leaves neither worth holding; nor is a neck that leads to nothing.
  expect_locations({"A.....~.....*~..",  //
                    "................",  //
                    "......~......~..",  //
                    ".............~..",  //
                    "*.....~.....B~.."});
  expect_locations({"A....~~~....*",  //
                    ".....~~~.....",  //
                    ".....!!!!....",  //
                    "....~~~~~....",  //
                    "*...~~~~~...B"},
                   {.layout = Layout::hex_odd_rows});
}

TEST(Locations, KeepThoseOfTheFirstTurnAndGainThoseOfNewCities) {
  const Drawing rows{"A..~...~...",  //
                     "...........",  //
                     "...~..B~..x"};
  World world = battlefield(rows);
  const CommanderNotes notes{.first_cities = {mark(rows, 'A'), mark(rows, 'B')}};
  EXPECT_EQ(with_locations(rows, world, notes)[1], "...!.......");
  world.remove(world.cities[0].id);
  found_city(world, 0, mark(rows, 'x'));
  EXPECT_EQ(with_locations(rows, world, notes)[1], "...!...!...");
}

TEST(Forces, GatherAndThenTravelAsOneAtTheSlowestPace) {
  const Drawing rows{"A.......t..........................",  //
                     "..............^^......~~~..........",  //
                     "g.............^^......~~~.........B"};
  World world = battlefield(rows);
  electrify(world, 0, 2);
  recruit(world, "anti-air", mark(rows, 'B'), 1, 2);
  recruit(world, "tank", mark(rows, 't'));
  recruit(world, "anti-air", mark(rows, 'g'), 0, 2);
  recruit(world, "air", mark(rows, 'A'));
  for (Unit& unit : world.units)
    unit.tasks.assign(1 - unit.owner, {.aim = Aim::attack, .tile = mark(rows, 'B')});
  stand_by(world);
  while (!war_outcome(world).over) {
    wage(world, 1);
    const auto own = [](const Unit& unit) { return unit.owner == 0; };
    const Tile first = std::ranges::find_if(world.units, own)->tile;
    for (const Unit& unit : world.units) {
      if (own(unit) && first.x > 8 && first.x < 31)
        EXPECT_LE(world.grid.steps(unit.tile, first), 1) << world.turn;
    }
  }
  EXPECT_LT(world.turn, 35);
  EXPECT_EQ(war_outcome(world).winner, 0);
}

TEST(Forces, TurnBackFromAFightThatTheyWouldLose) {
  World world = battlefield({"A.......................B"});
  const UnitId tank = recruit(world, "tank", {8, 0})[0];
  chain(world, "attack-1");
  stand_by(world);
  recruit(world, "tank", {24, 0}, 1, 5);
  wage(world, 25);
  ASSERT_NE(world.find(tank), nullptr);
  EXPECT_EQ(world.find(tank)->tile, (Tile{0, 0}));
}

TEST(Forces, FreeUnitsComeToAThreatenedCityAndDriveOffARaider) {
  World world = battlefield({"A.......A...............B"});
  electrify(world);
  recruit(world, "tank", {0, 0}, 0, 3);
  const UnitId raider = recruit(world, "anti-air", {12, 0}, 1)[0];
  stand_by(world);
  wage(world, 14);
  EXPECT_EQ(world.find(raider), nullptr);
}

TEST(Forces, APersonsUnitsSeeTheirTasksThroughAndOtherwiseStandStill) {
  World world = battlefield({"A*.....................B"});
  world.players[0].side.metal = 75;
  const std::vector<UnitId> tanks = recruit(world, "tank", {5, 0}, 0, 2);
  ASSERT_TRUE(apply(world, 0,
                    Assign{recruit(world, "worker", {6, 0})[0],
                           {{.aim = Aim::construct, .tile = {1, 0}, .facility = Facility::harvester}}}));
  ASSERT_TRUE(apply(world, 0, Assign{tanks[0], {{Aim::go, {3, 0}}, {Aim::attack, {23, 0}}}}));
  wage(world, 20);
  EXPECT_EQ(ledger(world, 0).income, 50);
  EXPECT_EQ(war_outcome(world).winner, 0);
  EXPECT_EQ(world.find(tanks[1])->tile, (Tile{5, 0}));
}

struct Fight {
  World world = battlefield(Drawing(5, std::string(16, '.')), 2, {.layout = Layout::hex_odd_rows});
  std::vector<UnitId> force;
  std::vector<UnitId> defenders;
  Tile post{13, 2};

  /// Up to a dozen a side, of random types and wounds; half the time in a city or a fortress.
  explicit Fight(Random& random) {
    if (random.chance(25)) found_city(world, 1, post);
    if (random.chance(25)) fortify(world, post);
    for (UnitType& type : world.rules.units) type.arms.power = 0;
    for (std::vector<UnitId>* side : {&force, &defenders}) {
      for (const char* type : {"tank", "air", "anti-air", "tank", "anti-air"}) {
        if (random.chance(45) && !(side->empty() && type == std::string("anti-air"))) continue;
        for (const UnitId id : recruit(world, type, post, side == &defenders ? 1 : 0, random.between(1, 3)))
          side->push_back(id);
      }
    }
    for (Unit& unit : world.units) unit.wounds = random.chance(20) ? random.below(60) : 0;
  }

  /// The percentage that the force wins, when ordered to walk up and fight to the end.
  [[nodiscard]] int simulate(int trials, Random& random, CommanderAi& ai) const {
    int wins = 0;
    for (int trial = 0; trial < trials; ++trial) {
      World now = world;
      now.random.state = random.next();
      stand_by(now, 1);
      for (Unit& unit : now.units) {
        unit.tasks = {{unit.owner == 0 ? Aim::attack : Aim::guard, post}};
        if (unit.owner == 0) unit.tile = {trial % 6, 2};
      }
      const auto alive = [&](int player) { return std::ranges::count(now.units, player, &Unit::owner) > 0; };
      while (alive(0) && alive(1) && now.turn < 60) {
        for (const int player : {now.turn % 2, 1 - now.turn % 2}) {
          const Advice advice = ai.advise(now, player);
          apply_all(now, player, advice.commands);
        }
        end_turn(now);
      }
      wins += alive(0) && !alive(1) ? 1 : 0;
    }
    return wins * 100 / trials;
  }
};

TEST(LongWinChance, IsWithinTwelvePointsOfSimulatedFightsThatAreClose) {
  constexpr int fights = 300;
  Random random{9};
  CommanderAi ai;
  std::array<int, 2> errors{};
  std::array<int, 2> counts{};
  for (int i = 0; i < fights; ++i) {
    const Fight fight(random);
    const int estimate = win_chance(fight.world, fight.force, fight.defenders);
    const int found = fight.simulate(24, random, ai);
    const int close = (estimate > 0 && estimate < 100) || (found > 0 && found < 100) ? 1 : 0;
    errors[close] += std::abs(estimate - found);
    ++counts[close];
  }
  std::cout << "Mean error: " << 1.0 * (errors[0] + errors[1]) / fights << " over " << fights
            << " fights, and " << 1.0 * errors[1] / counts[1] << " over the " << counts[1]
            << " that are not foregone.\n";
  EXPECT_LT(errors[0] + errors[1], 10 * fights);
  EXPECT_LT(errors[1], 12 * counts[1]);
  EXPECT_GT(counts[1], fights / 10);
}

/// Of any actions and senses at all, and not only those that breeding favours.
Genome wild_genome(Random& random) {
  Genome genome;
  const auto action = [&] { return static_cast<Action>(random.below(war::action_kinds)); };
  for (const war::Gene& gene : war::genes)
    genome.*gene.value = random.chance(10) ? gene.high : random.between(gene.low, gene.usual_high);
  genome.whim = random.below(50);
  genome.fallback = action();
  genome.rules.resize(random.below(6));
  for (Genome::Rule& rule : genome.rules) {
    rule.when = only(random.below(war::sense_kinds));
    rule.unless = only(random.below(war::sense_kinds));
    if (random.chance(50)) rule.when = 0;
    rule.actions.resize(random.between(1, war::most_actions));
    for (Action& one : rule.actions) one = action();
  }
  return genome;
}

TEST(LongGames, AnyGenomeAtAllPlaysALegalGameThatEnds) {
  Scenario scenario = *builtin_scenario("skirmish");
  scenario.rules.war.turn_limit = 100;
  Random random{3};
  Game game;
  for (int i = 0; i < 48; ++i) {
    scenario.seed = i;
    scenario.players = 2 + i % 3;
    scenario.shape = {24, 24, static_cast<Layout>(random.below(layouts)), random.chance(50),
                      random.chance(30)};
    scenario.rules.war.metal = i % 2 == 0 ? 125 : 3000;
    scenario.commanders = {wild_genome(random), wild_genome(random), wild_genome(random),
                           wild_genome(random)};
    if (i % 4 == 0) scenario.commanders[0] = *builtin_genome("expand");
    World world = *new_world(scenario);
    while (!war_outcome(world).over) {
      const std::vector<Advice> advice = game.advise(world);
      // Only a rival's move on the same turn may get in a command's way, so each is tried without them.
      const Advice& one = advice[random.below(count(advice))];
      World alone = world;
      for (const Event& event : apply_all(alone, one.player, one.commands))
        ASSERT_NE(event.what, Happening::refused) << event.cause << ", game " << i << ", turn " << world.turn;
      if (world.turn % 25 == 24) {
        World afresh = world;
        Game().step(afresh);
        act(world, advice);
        ASSERT_EQ(hash(afresh), hash(world)) << "the caches changed a result, game " << i;
        ASSERT_TRUE(check(world)) << check(world).error().cause;
      } else {
        act(world, advice);
      }
    }
    EXPECT_LE(world.turn, 100);
  }
}

TEST(LongGames, EachWrittenCommanderBeatsRandom) {
  for (const char* name : {"rush", "expand", "turtle", "harass"}) {
    const std::vector<Genome> players{*builtin_genome(name), *builtin_genome("random")};
    EXPECT_GE(evolve::play_match(*builtin_scenario("skirmish"), players, 20, 1)->players[0].wins, 16) << name;
  }
}

TEST(LongGames, InTheArchipelagoSoldiersTakeCitiesAndWorkersFortifyChokepoints) {
  Scenario scenario = *builtin_scenario("archipelago-war");
  scenario.players = 2;
  scenario.shape = {36, 26};
  scenario.map.islands = 2;
  World world = *new_world(scenario);
  Game game;
  int captures = 0;
  while (!war_outcome(world).over && world.turn < 200)
    captures += static_cast<int>(std::ranges::count(game.step(world), Happening::captured, &Event::what));
  EXPECT_GT(captures, 0);
  const int fortify = world.rules.war.fortify;
  EXPECT_GT(world.players[0].tally.jobs[fortify] + world.players[1].tally.jobs[fortify], 0);
  EXPECT_TRUE(check(world));
}

TEST(GenomeFile, EveryBuiltInOneReadsBackAsItWas) {
  for (const std::string& name : content_names("commanders")) {
    const Result<Genome> genome = builtin_genome(name);
    ASSERT_TRUE(genome) << genome.error().message();
    EXPECT_EQ(genome->name, name);
    EXPECT_EQ(*parse_genome(genome_text(*genome)), *genome);
  }
}

TEST(GenomeFile, AMistakeIsReportedWithItsLineAndTheNearestName) {
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"default = 'sieze-metal'", R"(g:2: unknown action "sieze-metal"; did you mean "seize-metal"?)"},
      {"[[rule]]\nwhen = ['rich',\n'!lost-cty']\ndo = ['10001']",
       R"(g:4: unknown sense "lost-cty"; did you mean "lost-city"?)"},
      {"[[rule]]\ndo = ['make_tank']", R"(g:3: unknown action "make_tank"; did you mean "make-tank"?)"},
      {"[[rule]]\ndo = [10001]", "g:3: each action must be text in quotes"},
      {"[[rule]]\ndo = []", R"(g:3: "do" needs from one to five actions, and has 0)"},
      {"[[rule]]\nwhen = ['rich']", R"(g:2: the key "do" is missing)"},
      {"win_treshold = 5", R"(g:2: unknown key "win_treshold"; did you mean "win_threshold"?)"},
      {"win_threshold = 101", R"(g:2: "win_threshold" is 101, outside its limits of 1 to 100)"}};
  for (const auto& [text, message] : mistakes)
    EXPECT_EQ(parse_genome("format = 1\n" + text, "g").error().message(), message);
  EXPECT_EQ(genome_of("default = '11110'").fallback, Action::found_city);
}

}  // namespace
}  // namespace reeve::test
