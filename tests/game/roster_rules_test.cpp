// The rules that a roster adds to a war.
#include "game/dead_ends.hpp"
#include "reeve/text/game.hpp"
#include "support/rosters.hpp"
#include "world/fog.hpp"

namespace reeve::test {
namespace {

using testing::HasSubstr;

std::string refusal_of(World& world, const Command& command, int player = 0) {
  const Result<Events> outcome = apply(world, player, command);
  return outcome ? "" : outcome.error().cause;
}

void let_pass(World& world, int turns) {
  for (int turn = 0; turn < turns; ++turn) end_turn(world);
}

TEST(Rosters, AStepTakesItsTimeAndHoldsBothTiles) {
  World world = roster_field(rules_of(timed_rules), {"M.M....m"});
  ASSERT_TRUE(apply(world, 0, Move{{0}, {1, 0}}));
  EXPECT_THAT(refusal_of(world, Move{{1}, {1, 0}}), HasSubstr("another unit stands"));
  let_pass(world, 3);
  EXPECT_EQ(world.units[0].tile, (Tile{0, 0}));
  EXPECT_THAT(refusal_of(world, Move{{0}, {1, 0}}), HasSubstr("busy until turn 4"));
  let_pass(world, 1);
  EXPECT_EQ(world.units[0].tile, (Tile{1, 0}));
}

TEST(Rosters, AnAimedShotMissesOneWhoHasLeft) {
  for (const int head_start : {1, 2}) {
    World world = roster_field(rules_of(timed_rules), {"S..g.", "....."});
    world.units[0].reloaded = head_start;
    ASSERT_TRUE(apply(world, 1, Move{{1}, {4, 0}}));
    let_pass(world, head_start);
    ASSERT_TRUE(apply(world, 0, Attack{{0}, {1}}));
    let_pass(world, 2);
    EXPECT_EQ(world.units[1].wounds, head_start == 1 ? 1 : 0);
  }
}

TEST(Rosters, LoadsAreCarriedToADepotUntilTheLodeIsGone) {
  World world = roster_field(rules_of(replaced(timed_rules, "amount = 20", "amount = 2")), {"0MD..m"});
  for (const int left : {1, 0}) {
    EXPECT_THAT(refusal_of(world, Unload{{0}, {2, 0}}), HasSubstr("carries nothing"));
    ASSERT_TRUE(apply(world, 0, Gather{{0}, {0, 0}}));
    let_pass(world, 5);
    EXPECT_EQ(war::left_on(world, {0, 0}), left);
    EXPECT_THAT(refusal_of(world, Unload{{0}, {0, 0}}), HasSubstr("no depot for ore"));
    ASSERT_TRUE(apply(world, 0, Unload{{0}, {2, 0}}));
    let_pass(world, 2);
  }
  EXPECT_EQ(world.players[0].side.metal, 2);
  EXPECT_EQ(world.land[0].features, 0U);
}

TEST(Rosters, MakingTakesEveryResourceWhatMustExistAndRoomUnderTheCap) {
  World world = roster_field(*builtin_rules("fiefdom"), {"P.B....", "......h"});
  const auto make = [&](int maker, const char* type, Tile tile) {
    return refusal_of(world, Make{{maker}, named(world.rules.units, type), tile});
  };
  world.players[0].side.metal = 500;
  EXPECT_THAT(make(0, "cottage", {0, 1}), HasSubstr("costs 40 timber, and there is 0"));
  world.players[0].side.stock = {500};
  EXPECT_THAT(make(0, "archer", {0, 1}), HasSubstr("a peasant makes no archer"));
  EXPECT_THAT(make(1, "archer", {3, 0}), HasSubstr("too little power"));
  EXPECT_THAT(make(0, "cottage", {4, 1}), HasSubstr("not next to"));
  EXPECT_EQ(make(0, "cottage", {0, 1}), "");
  let_pass(world, 5);
  EXPECT_EQ(heads(world, 0, "cottage"), 1);
  EXPECT_EQ(make(1, "archer", {3, 0}), "");
  EXPECT_EQ(war::purse_of(world.players[0].side), (war::Purse{465, 425}));
  world.remove(UnitId{1});
  EXPECT_THAT(make(0, "stable", {1, 0}), HasSubstr("the stable needs a barracks"));
}

TEST(Rosters, ArmourBonusesLeastRangeAndReloadingCount) {
  Rules rules = *builtin_rules("fiefdom");
  rules.war.luck = 0;
  const auto wounds = [&](const Drawing& rows, const char* shooter, int turns) {
    World world = roster_field(rules, rows);
    recruit(world, shooter, {0, 0});
    for (UnitType& type : world.rules.units) type.arms.health = 1000;
    let_pass(world, turns);
    return world.units[0].wounds;
  };
  EXPECT_EQ(wounds({".k"}, "spearman", 1), 12 + 18 - 4);
  EXPECT_EQ(wounds({".h"}, "spearman", 1), 12 - 2);
  EXPECT_EQ(wounds({".k"}, "peasant", 1), 1);
  EXPECT_EQ(wounds({".h"}, "catapult", 3), 0);
  EXPECT_EQ(wounds({"..h"}, "catapult", 4), 2 * (30 + 90 - 2));
}

TEST(Rosters, SomeUnitsMoveOrShoot) {
  World world = roster_field(*builtin_rules("fiefdom"), {"A...p"});
  ASSERT_TRUE(apply(world, 0, Move{{0}, {1, 0}}));
  let_pass(world, 1);
  EXPECT_EQ(world.units[1].wounds, 0);
  let_pass(world, 1);
  EXPECT_GT(world.units[1].wounds, 0);
}

TEST(Rosters, RoundRangesReachFurtherOnTheSlant) {
  for (const bool round : {false, true}) {
    World world = roster_field(rules_of(timed_rules), {"S..", "...", "..g"});
    world.rules.war.round_ranges = round;
    let_pass(world, 2);
    EXPECT_EQ(world.units[1].wounds, round ? 1 : 0);
  }
}

TEST(Rosters, ASideIsOutWithItsLastVitalUnit) {
  World world = roster_field(*builtin_rules("fiefdom"), {"Kb...p", "H....."});
  let_pass(world, 40);
  EXPECT_EQ(war_outcome(world).winner, 0);
  EXPECT_EQ(heads(world, 1), 0);
}

TEST(Rosters, ASideWithNothingVitalFightsToItsLastUnit) {
  World world = roster_field(*builtin_rules("fiefdom"), {"Kp...p", "H....."});
  let_pass(world, 10);
  EXPECT_EQ(heads(world, 1), 1);
  EXPECT_FALSE(war_outcome(world).over);
}

TEST(Rosters, HoldingAnObjectiveWins) {
  World world = roster_field(
      rules_of(replaced(timed_rules, "luck = 0", "objective = 'flag'\nscore_to_win = 7")), {"G....g"});
  world.land[5].features = only(1);
  let_pass(world, 6);
  EXPECT_FALSE(war_outcome(world).over);
  let_pass(world, 1);
  EXPECT_EQ(war_outcome(world).winner, 1);
}

TEST(Rosters, UnderFogABuildingIsRememberedAndAUnitIsNot) {
  World world = roster_field(rules_of(timed_rules), {".......Mdm"});
  draw_fog(world, 0, 2);
  update_charts(world);
  world.units[0].tile = {0, 0};
  update_charts(world);
  const World known = known_world(*parse_save(save_text(world)), 0);
  EXPECT_EQ(heads(known, 1, "depot"), 1);
  EXPECT_EQ(heads(known, 1, "miner"), 0);
}

TEST(Rosters, MistakesInTheRulesAreNamed) {
  const auto fault = [](const std::string& from, const std::string& to) {
    const Result<Rules> rules = parse_rules(replaced(timed_rules, from, to), "r");
    return rules ? "" : rules.error().message();
  };
  EXPECT_THAT(fault("made_by = [\"yard\"]", "made_by = [\"yart\"]"), HasSubstr("did you mean \"yard\""));
  EXPECT_THAT(fault("cost = 4", "price = { gold = 4 }"), HasSubstr("\"gold\""));
  EXPECT_THAT(fault("cost = 4", ""), HasSubstr("needs a cost or a price"));
  EXPECT_THAT(fault("range = 3", "range = 3\nleast_range = 4"), HasSubstr("least_range is above its range"));
  EXPECT_THAT(fault(", feature = \"ore\", amount = 20", ""), HasSubstr("no feature to be gathered from"));
  EXPECT_THAT(fault("luck = 0", "score_to_win = 3"), HasSubstr("needs an objective"));
  EXPECT_EQ(rules_text(rules_of(rules_text(rules_of(timed_rules)))), rules_text(rules_of(timed_rules)));
}

TEST(Rosters, WhatCanNeverBeMadeIsNamedWithItsCause) {
  const auto notes = [](const std::string& from, const std::string& to) {
    return dead_ends(roster_field(rules_of(replaced(timed_rules, from, to)), {"D.M.0"}));
  };
  EXPECT_THAT(notes("luck = 0", ""), testing::IsEmpty());
  EXPECT_THAT(notes("cost = 4", "cost = 4\nneeds = ['guard']"),
              testing::ElementsAre(HasSubstr("the yard can never be made: it needs a guard"),
                                   HasSubstr("nothing that makes it"), HasSubstr("nothing that makes it")));
  EXPECT_THAT(notes("range = 3", "range = 3\npower = 1"),
              testing::ElementsAre(HasSubstr("nothing provides any")));
  EXPECT_THAT(notes("range = 3", ""), testing::ElementsAre(HasSubstr("sniper has damage but no range")));
  EXPECT_THAT(notes("stores = [\"ore\"]", ""), testing::Contains(HasSubstr("a gatherer and a depot")));
  EXPECT_THAT(notes("made_by = [\"depot\"]", ""), testing::ElementsAre(HasSubstr("there are no cities")));
  for (const char* name : {"skirmish", "fiefdom", "archipelago-war"})
    EXPECT_THAT(dead_ends(*new_world(*builtin_scenario(name))), testing::IsEmpty()) << name;
}

TEST(Rosters, AGenomeNamesTypesAndOnlyThoseOfItsRules) {
  const Genome genome = genome_of(
      "[[rule]]\nwhen = ['archer < 4', 'enemy knight >= 2', 'rich']\ndo = ['make:archer', 'assault']");
  EXPECT_EQ(*parse_genome(genome_text(genome)), genome);
  EXPECT_THAT(genome_text(genome), HasSubstr("format = 2"));
  EXPECT_TRUE(war::check_genome(genome, *builtin_rules("fiefdom")));
  EXPECT_THAT(war::check_genome(genome, *builtin_rules("skirmish")).error().cause, HasSubstr("\"archer\""));
  EXPECT_THAT(parse_genome("format = 2\n[[rule]]\nwhen = ['archer > 4']\ndo = ['nothing']").error().cause,
              HasSubstr("a count is written as"));
}

}  // namespace
}  // namespace reeve::test
