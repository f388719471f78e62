// Each action's main path and each of its hand-overs.
#include <set>

#include "base/util.hpp"
#include "support/battlefields.hpp"

namespace reeve::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::MatchesRegex;
using testing::StartsWith;

/// A default that shows in a chain and does no harm.
const std::string marked_default = "default = 'clear-queue'";
const std::string then_default = " > clear-queue > nothing";
const std::string then_a_unit = " > make-(tank|air|anti-air)";

class Actions : public testing::Test {
 protected:
  World world = battlefield(two_lands);
  const Tile home = mark(two_lands, 'A');
  const Tile pass = mark(two_lands, 'p');
  const Tile field = mark(two_lands, 'x');

  void fund(int metal) { world.players[0].side.metal = metal; }
  void prosper() { fund(1000), electrify(world, 0, 4); }
  [[nodiscard]] std::vector<std::string> queue() const {
    std::vector<std::string> names;
    for (const Produce& order : world.players[0].side.queue)
      names.push_back(world.rules.units[order.type].name);
    return names;
  }
  /// The tiles of the first player's tasks of one kind.
  [[nodiscard]] std::vector<Tile> aims(Aim aim) const {
    std::vector<Tile> tiles;
    for (const Unit& unit : world.units) {
      if (unit.owner == 0 && !unit.tasks.empty() && unit.tasks[0].aim == aim)
        tiles.push_back(unit.tasks[0].tile);
    }
    return tiles;
  }
  void post_guard(Tile tile) { world.find(recruit(world, "tank", tile)[0])->tasks = {{Aim::guard, tile}}; }
  /// Lets the tasks that there are run their course.
  void finish() { stand_by(world), wage(world, 15); }
};

TEST_F(Actions, SeizeLocationSendsAFreeUnitToThePass) {
  recruit(world, "tank", home);
  EXPECT_EQ(chain(world, "seize-location"), "seize-location");
  finish();
  EXPECT_EQ(world.units[0].tile, pass);
}

TEST(Aim, RangeCountsFromTheEdgeOfALargeUnit) {
  World world = battlefield({"A.........B", "...........", "...........", "...........", "..........."});
  UnitType& tank = world.rules.units[named(world.rules.units, "tank")];
  tank.size = 3;
  tank.range = 1;
  world.find(recruit(world, "tank", {3, 3})[0])->spent = tank.moves * world.rules.fragments;
  recruit(world, "tank", {6, 3}, 1);
  stand_by(world);
  const Advice advice = CommanderAi().advise(world, 0);
  EXPECT_TRUE(std::ranges::any_of(advice.commands,
                                  [](const Command& one) { return std::holds_alternative<Attack>(one); }));
}

TEST_F(Actions, SeizeLocationMakesAUnitWhenNoneIsFree) {
  prosper();
  EXPECT_THAT(chain(world, "seize-location"), MatchesRegex("seize-location" + then_a_unit));
}

TEST_F(Actions, SeizeLocationSendsAForceWhenTheEnemyHoldsThemAll) {
  prosper();
  recruit(world, "anti-air", pass, 1);
  EXPECT_THAT(chain(world, "seize-location"), MatchesRegex("seize-location" + then_a_unit));
  recruit(world, "tank", home);
  EXPECT_EQ(chain(world, "seize-location"), "seize-location");
  EXPECT_THAT(aims(Aim::attack), ElementsAre(pass));
}

TEST_F(Actions, SeizeLocationTakesTheDefaultWhenItHoldsThemAll) {
  post_guard(pass);
  EXPECT_EQ(chain(world, "seize-location", marked_default), "seize-location" + then_default);
}

TEST_F(Actions, SeizeLocationLowersTheSpreadUntilItFindsOne) {
  recruit(world, "tank", home);
  EXPECT_EQ(chain(world, "seize-location", "spread = 50"), "seize-location");
  EXPECT_THAT(aims(Aim::guard), ElementsAre(pass));
}

TEST_F(Actions, SeizeLocationInOpenCountryTakesTheDefaultOrSeizesMetal) {
  world = battlefield({"A.........", "..........", ".........B"});
  EXPECT_EQ(chain(world, "seize-location", marked_default), "seize-location" + then_default);
  EXPECT_EQ(chain(world, "seize-location", "default = 'seize-location'"), "seize-location > seize-metal");
}

TEST_F(Actions, SeizeMetalBuildsWhereAWorkerStandsOnADeposit) {
  fund(75);
  recruit(world, "worker", {2, 1});
  EXPECT_EQ(chain(world, "seize-metal"), "seize-metal");
  ASSERT_EQ(world.structures.size(), 1U);
  EXPECT_EQ(world.structures[0].tile, (Tile{2, 1}));
}

TEST_F(Actions, SeizeMetalSendsTheNearestWorkerToTheMostProfitableDeposit) {
  fund(75);
  const UnitId far = recruit(world, "worker", {8, 4})[0];
  recruit(world, "worker", field);
  EXPECT_EQ(chain(world, "seize-metal"), "seize-metal");
  EXPECT_THAT(aims(Aim::construct), ElementsAre(Tile{1, 0}));
  EXPECT_THAT(world.find(far)->tasks, IsEmpty());
}

TEST_F(Actions, SeizeMetalMakesAWorkerWhenNoneIsFree) {
  fund(50);
  EXPECT_EQ(chain(world, "seize-metal"), "seize-metal > make-worker");
  EXPECT_THAT(queue(), ElementsAre("worker"));
}

TEST_F(Actions, MetalIsSetAsideWhenAWorkerSetsOut) {
  fund(100);
  electrify(world);
  recruit(world, "worker", {8, 4});
  chain(world, "seize-metal");
  EXPECT_THAT(chain(world, "make-anti-air"), StartsWith("make-anti-air > seize-metal"));
  EXPECT_THAT(queue(), IsEmpty());
}

TEST_F(Actions, MakeWorkerQueuesOneOrFindsWhatItLacks) {
  EXPECT_EQ(chain(world, "make-worker", marked_default), "make-worker" + then_default);
  recruit(world, "worker", field, 0, 3);
  EXPECT_EQ(chain(world, "make-worker"), "make-worker > seize-metal");
  fund(200);
  EXPECT_EQ(chain(world, "make-worker"), "make-worker");
  EXPECT_EQ(ledger(world, 0).power, 13);
  EXPECT_THAT(queue(), IsEmpty());
  EXPECT_EQ(chain(world, "make-worker"), "make-worker");
  EXPECT_THAT(queue(), ElementsAre("worker"));
}

TEST_F(Actions, EachFighterIsQueuedOrWhatItLacksIsFound) {
  for (const std::string type : {"tank", "air", "anti-air"}) {
    const std::string make = "make-" + type;
    world = battlefield(two_lands);
    fund(50);
    EXPECT_EQ(chain(world, make), make + " > seize-metal > make-worker");
    world = battlefield(two_lands);
    fund(1000);
    recruit(world, "tank", home);
    EXPECT_EQ(chain(world, make), make + " > make-worker");
    prosper();
    EXPECT_EQ(chain(world, make), make);
    EXPECT_THAT(queue(), ElementsAre("worker", type));
  }
}

TEST_F(Actions, MakingPowerStepsOffADepositFirstAndNeedsMetal) {
  recruit(world, "tank", home);
  recruit(world, "worker", {6, 4});
  fund(80);
  EXPECT_EQ(chain(world, "make-anti-air", "default = 'nothing'"), "make-anti-air > seize-metal");
  world = battlefield(two_lands);
  recruit(world, "tank", home);
  recruit(world, "worker", {6, 4});
  fund(150);
  EXPECT_EQ(chain(world, "make-tank"), "make-tank");
  ASSERT_EQ(world.structures.size(), 1U);
  EXPECT_EQ(world.structures[0].kind, Facility::plant);
  EXPECT_EQ(world.grid.steps(world.structures[0].tile, {6, 4}), 1);
}

TEST_F(Actions, PowerForOneWorkerIsKeptBack) {
  world.rules.war.facilities[0].power = 4;
  recruit(world, "tank", home);
  fund(1000);
  EXPECT_EQ(chain(world, "make-tank"), "make-tank > make-worker");
}

TEST_F(Actions, PowerForAnotherWorkerIsKeptBackWhileOneIsAway) {
  world.rules.war.facilities[0].power = 3;
  world.find(recruit(world, "worker", field)[0])->tasks = {{Aim::go, mark(two_lands, 'y')}};
  fund(1000);
  EXPECT_EQ(chain(world, "make-tank"), "make-tank > make-worker");
  EXPECT_THAT(queue(), ElementsAre("worker"));
}

TEST_F(Actions, ClearQueueRefundsAndTakesTheDefault) {
  prosper();
  chain(world, "make-tank");
  EXPECT_EQ(chain(world, "clear-queue", "default = 'make-worker'"), "clear-queue > make-worker");
  EXPECT_THAT(queue(), ElementsAre("worker"));
  EXPECT_EQ(world.players[0].side.metal, 950);
}

TEST_F(Actions, FortifyBuildsAFortressAndThenMansIt) {
  const Tile deposit{1, 0};
  for (const auto& [action, site] : std::vector<std::pair<std::string, Tile>>{
           {"fortify-city", home}, {"fortify-resource", deposit}, {"fortify-location", pass}}) {
    world = battlefield(two_lands);
    world.structures.push_back({Facility::harvester, 0, deposit});
    post_guard(pass);
    prosper();
    EXPECT_EQ(chain(world, action), action + " > make-worker");
    end_turn(world);
    EXPECT_EQ(chain(world, action), action);
    finish();
    EXPECT_TRUE(war::bears(world.land[site], world.rules.war.fortress)) << action;
    const std::string made = chain(world, action);
    EXPECT_THAT(made, MatchesRegex(action + then_a_unit));
    end_turn(world);
    EXPECT_EQ(chain(world, action), action);
    EXPECT_THAT(aims(Aim::guard), ElementsAre(pass, site));
  }
}

TEST_F(Actions, FortifyTakesTheSiteLeastLikelyToHold) {
  found_city(world, 0, field);
  fortify(world, home);
  fortify(world, field);
  post_guard(field);
  recruit(world, "tank", {11, 2}, 1, 6);
  recruit(world, "tank", home, 0, 2);
  chain(world, "fortify-city");
  EXPECT_THAT(aims(Aim::guard), ElementsAre(field, field));
}

TEST_F(Actions, FortifyWithNoSuchSiteSeeksOne) {
  EXPECT_THAT(chain(world, "fortify-location"), StartsWith("fortify-location > seize-location"));
  EXPECT_THAT(chain(world, "fortify-resource"), StartsWith("fortify-resource > seize-metal"));
  world.remove(world.cities[0].id);
  EXPECT_THAT(chain(world, "fortify-city"), StartsWith("fortify-city > found-city"));
}

TEST_F(Actions, FoundCitySettlesBesideTheBestDeposit) {
  fund(500);
  EXPECT_EQ(chain(world, "found-city"), "found-city > make-worker");
  end_turn(world);
  EXPECT_EQ(chain(world, "found-city"), "found-city");
  finish();
  ASSERT_EQ(world.cities.size(), 3U);
  EXPECT_EQ(world.grid.steps(world.cities[2].tile, {6, 4}), 1);
}

TEST_F(Actions, FoundCityBuildsAtOnceWhereAWorkerIsThereAndAvoidsWhatIsNotAccessible) {
  world = battlefield({"A....*.........B"});
  recruit(world, "worker", {4, 0});
  EXPECT_EQ(chain(world, "found-city"), "found-city > seize-metal");
  fund(450);
  const UnitId raider = recruit(world, "anti-air", {7, 0}, 1)[0];
  world.find(raider)->tile = {6, 0};
  World blocked = world;
  EXPECT_EQ(chain(blocked, "found-city", marked_default), "found-city" + then_default);
  world.remove(raider);
  EXPECT_EQ(chain(world, "found-city"), "found-city");
  EXPECT_EQ(world.cities.back().tile, (Tile{4, 0}));
}

TEST_F(Actions, ThresholdsScaleMoveByAtLeastOneAreClampedAndReset) {
  const auto after = [&](const std::string& action, const std::string& start) {
    EXPECT_EQ(chain(world, action, start + "\n" + marked_default), action + then_default);
    return std::pair(world.players[0].side.notes.win_threshold, world.players[0].side.notes.turns_threshold);
  };
  const std::string usual = "win_threshold = 60\nturns_threshold = 100";
  EXPECT_EQ(after("raise-win-threshold", usual), std::pair(66, 100));
  EXPECT_EQ(after("lower-win-threshold", usual), std::pair(59, 100));
  EXPECT_EQ(after("raise-turns-threshold", usual), std::pair(59, 120));
  EXPECT_EQ(after("lower-turns-threshold", usual), std::pair(59, 96));
  EXPECT_EQ(after("reset-win-threshold", "win_threshold = 99"), std::pair(99, 96));
  EXPECT_EQ(after("reset-turns-threshold", "turns_threshold = 2"), std::pair(99, 2));
  EXPECT_EQ(after("raise-win-threshold", usual), std::pair(100, 2));
  EXPECT_EQ(after("lower-turns-threshold", usual), std::pair(100, 1));
  EXPECT_EQ(after("lower-turns-threshold", usual), std::pair(100, 1));
  EXPECT_EQ(after("raise-turns-threshold", usual), std::pair(100, 2));
}

TEST_F(Actions, NothingDoesNothingAndASecondVisitMeansNothing) {
  fund(40);
  const std::uint64_t land = world.structures.size() + world.units.size();
  EXPECT_EQ(chain(world, "nothing"), "nothing");
  EXPECT_EQ(chain(world, "make-tank", "default = 'make-tank'"),
            "make-tank > seize-metal > make-worker > nothing");
  EXPECT_EQ(world.players[0].side.metal, 40);
  EXPECT_EQ(world.structures.size() + world.units.size(), land);
}

TEST_F(Actions, OneWhoseRoleIsMissingTakesTheDefault) {
  prosper();
  world.rules.war = {.turn_limit = 300};
  EXPECT_THAT(chain(world, "make-air", marked_default), testing::StartsWith("make-air > make-best"));
  for (UnitType& type : world.rules.units) type.arms.cost = 0;
  for (const std::string action : {"make-worker", "make-tank", "make-air", "make-anti-air", "seize-metal",
                                   "found-city", "fortify-city", "harass-1", "attack-1", "seize-location"})
    EXPECT_EQ(chain(world, action, marked_default), action + then_default);
}

TEST_F(Actions, AttackSendsTheSmallestForceThatWillDoNearestFirst) {
  electrify(world);
  recruit(world, "anti-air", mark(two_lands, 'B'), 1, 3);
  const UnitId rear = recruit(world, "tank", home, 0, 3)[0];
  const std::vector<UnitId> front = recruit(world, "tank", field, 0, 6);
  std::vector<UnitId> defenders;
  for (const Unit& unit : world.units) defenders.insert(defenders.end(), unit.owner, unit.id);
  const World before = world;
  EXPECT_EQ(chain(world, "attack-1", "rehearses = 1"), "attack-1");
  const std::size_t sent = aims(Aim::attack).size();
  ASSERT_GT(sent, 1U);
  EXPECT_EQ(world.find(front[0])->tasks[0].chance,
            win_chance(before, std::span(front).first(sent), defenders));
  EXPECT_GE(win_chance(before, std::span(front).first(sent), defenders), 60);
  EXPECT_LT(win_chance(before, std::span(front).first(sent - 1), defenders), 60);
  EXPECT_THAT(aims(Aim::attack), Each(mark(two_lands, 'B')));
  EXPECT_THAT(world.find(rear)->tasks, IsEmpty());
}

TEST_F(Actions, StrikesMakeAUnitWhenAllTogetherFallShort) {
  prosper();
  world.structures.push_back({Facility::harvester, 1, {18, 2}});
  recruit(world, "tank", mark(two_lands, 'B'), 1, 5);
  recruit(world, "tank", home);
  EXPECT_THAT(chain(world, "attack-1"), MatchesRegex("attack-1" + then_a_unit));
  EXPECT_THAT(chain(world, "harass-1"), MatchesRegex("harass-1" + then_a_unit));
  EXPECT_THAT(aims(Aim::attack), IsEmpty());
}

TEST_F(Actions, AttackPrefersAnAccessibleCityToANearerOneThatIsNot) {
  const Drawing rows{"B............A.....B"};
  world = battlefield(rows);
  recruit(world, "anti-air", {19, 0}, 1);
  recruit(world, "tank", {13, 0}, 0, 4);
  chain(world, "attack-1");
  EXPECT_THAT(aims(Aim::attack), ElementsAre(Tile{0, 0}));
}

TEST_F(Actions, AttackWithNoAccessibleCityGoesForTheFirstObstacleOfLeastResistance) {
  const Drawing rows{
      "........s.........", "..~~~~~~~~~~~~~~..", "A.~~~~~~~~~~~~~~.B",
      "..~~~~~~~~~~~~~~..", "..~~~~~~~~~~~~~~..", "........w.........",
  };
  world = battlefield(rows);
  recruit(world, "tank", mark(rows, 's'), 1, 8);
  recruit(world, "anti-air", mark(rows, 'w'), 1);
  recruit(world, "tank", mark(rows, 'A'), 0, 20);
  chain(world, "attack-1");
  ASSERT_FALSE(aims(Aim::attack).empty());
  EXPECT_THAT(aims(Aim::attack), Each(mark(rows, 'w')));
}

TEST_F(Actions, EachStrikePicksItsOpponent) {
  const std::vector<std::pair<std::string, char>> picks{{"1", 'B'},
                                                        {"2", 'C'},
                                                        {"3", 'D'},
                                                        {"strongest-military", 'B'},
                                                        {"weakest-military", 'D'},
                                                        {"strongest-economy", 'C'},
                                                        {"weakest-economy", 'B'}};
  for (const auto& [whom, letter] : picks) {
    for (const std::string kind : {"attack-", "harass-"}) {
      world = battlefield(four_corners, 4);
      world.structures = {{Facility::harvester, 1, {19, 0}, 10},
                          {Facility::harvester, 2, {1, 10}, 50},
                          {Facility::harvester, 3, {19, 10}, 20}};
      recruit(world, "anti-air", mark(four_corners, 'B'), 1, 2);
      recruit(world, "anti-air", mark(four_corners, 'C'), 2, 1);
      recruit(world, "tank", {10, 5}, 0, 8);
      EXPECT_EQ(chain(world, kind + whom), kind + whom);
      ASSERT_FALSE(aims(Aim::attack).empty());
      const Tile target =
          kind == "attack-" ? mark(four_corners, letter) : world.structures[letter - 'B'].tile;
      EXPECT_THAT(aims(Aim::attack), Each(target)) << kind << whom;
    }
  }
}

TEST_F(Actions, TiesBetweenOpponentsAreBrokenAtRandom) {
  std::set<Tile> targets;
  for (int seed = 0; seed < 20; ++seed) {
    world = battlefield(four_corners, 4);
    world.random.state = seed;
    recruit(world, "tank", {10, 5});
    chain(world, "attack-weakest-economy");
    targets.insert(aims(Aim::attack).at(0));
  }
  EXPECT_EQ(targets.size(), 3U);
}

TEST_F(Actions, AStrikeAtAnOpponentWhoIsAbsentOutOrWithoutHarvestersTakesTheDefault) {
  recruit(world, "tank", home);
  for (const std::string action : {"attack-2", "attack-3", "harass-2", "harass-3", "harass-1"})
    EXPECT_EQ(chain(world, action, marked_default), action + then_default);
  world.players[1].side.out = true;
  for (const std::string action : {"attack-1", "attack-strongest-economy", "harass-weakest-military"})
    EXPECT_EQ(chain(world, action, marked_default), action + then_default);
}

}  // namespace
}  // namespace reeve::test
