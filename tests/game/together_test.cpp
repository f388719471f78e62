// Where one system meets another, or a game that has rules of its own.
#include <set>

#include "reeve/text/genome.hpp"
#include "support/isles.hpp"
#include "support/mixtures.hpp"
#include "support/worlds.hpp"
#include "world/orders.hpp"

namespace reeve::test {
namespace {

using testing::Contains;
using testing::Each;

int add_feature(World& world, const Feature& feature) {
  world.rules.features.push_back(feature);
  return count(world.rules.features) - 1;
}

std::vector<Tile> steps_in(const Events& events) {
  std::vector<Tile> tiles;
  for (const Event& event : events) {
    if (event.what == Happening::moved) tiles.push_back(event.tile);
  }
  return tiles;
}

/// It strikes what is within two steps, and stands still.
void add_raider(Isles& isles, Tile tile) {
  isles.world.rules.units.push_back({.name = "raider",
                                     .moves = 2,
                                     .terrains = everything >> (64 - count(isles.world.rules.terrains)),
                                     .range = 1});
  isles.world.players[0].enemies = only(1);
  isles.add("raider", tile, 1);
}

TEST(Together, WorkersWalkRoundWhatBlocksAndRoundMud) {
  for (const Feature& obstacle :
       {Feature{.name = "rock", .blocks = true}, Feature{.name = "mud", .move = 9}}) {
    World world = homeland({"C......", ".......", "......."});
    world.rules.units[0].moves = 3;
    const Set bit = only(add_feature(world, obstacle));
    for (const Tile tile : {Tile{4, 0}, Tile{4, 1}}) world.land[tile].features = bit;
    add_worker(world, {6, 0});
    const std::vector<Tile> steps = steps_in(develop(world, 3));
    EXPECT_THAT(steps, Contains(Tile{4, 2})) << obstacle.name;
    EXPECT_THAT(steps, Each(testing::AllOf(testing::Ne(Tile{4, 0}), testing::Ne(Tile{4, 1}))));
  }
}

TEST(Together, AWorkerFindsTheGateInAWall) {
  World world = homeland({"C.....", "......", "......", "......"}, {.diagonals = false});
  world.rules.edges = {{.name = "wall", .blocks = true}, {.name = "gate", .opens = only(0)}};
  for (int y = 0; y < 4; ++y) ASSERT_TRUE(set_edges(world, {3, y}, {4, y}, y == 3 ? 3 : 1));
  const UnitId worker = add_worker(world, {5, 0});
  EXPECT_THAT(steps_in(develop(world, 12)), Contains(Tile{3, 3}));
  EXPECT_LE(world.find(worker)->tile.x, 3);
}

TEST(Together, ASettlerInAnEnemysReachBacksOffAndStaysOut) {
  Isles isles({"..............", "......s..e....", "..............", "C............."});
  add_raider(isles, {8, 1});
  const UnitId settler = isles.first("settler").id;
  ASSERT_TRUE(isles.play_until(Happening::founded));
  ASSERT_FALSE(isles.track(settler).empty());
  for (const Tile tile : isles.track(settler)) EXPECT_GT(isles.world.grid.steps(tile, {8, 1}), 2);
}

TEST(Together, AFerryInAnEnemysReachBacksOff) {
  Isles isles({"~~~~~~~~~~", "~~~~f~~~~~", "~~~~~~~~~~"});
  add_raider(isles, {6, 1});
  isles.play(1);
  EXPECT_GT(isles.world.grid.steps(isles.first("ferry").tile, {6, 1}), 2);
}

TEST(Together, AFerryWithNowhereToGoKeepsASoundWorld) {
  Isles isles({"~~~~", "~f~~", "~~~~"});
  isles.first("ferry").tasks = {{.aim = Aim::land, .tile = {2, 1}}};
  isles.play(12);
  EXPECT_EQ(isles.times(Happening::refused), 0);
  EXPECT_TRUE(check(isles.world));
}

TEST(Together, ASettlerCrossesTheSeaWithoutStacking) {
  Isles isles({"C.s~~~~......", "..wf~~~......", "...~~~~......"});
  isles.world.rules.stacking = false;
  EXPECT_TRUE(isles.play_until(Happening::founded));
  EXPECT_EQ(isles.times(Happening::refused), 0);
}

TEST(Together, ADeclinedOrderWaitsLongerEachTimeAndOtherWorkIsDoneMeanwhile) {
  World world = homeland({"...", ".C.", "..."});
  add_worker(world, {0, 0});
  const int road = job(world, "road");
  WorkerAi ai;
  int asked = 0;
  int finished = 0;
  for (int turn = 0; turn < 100; ++turn) {
    const Advice advice = ai.advise(world, 0);
    remember(world, advice);
    for (const Command& command : advice.commands) {
      const auto* work = std::get_if<Work>(&command);
      if (work != nullptr && work->job == road) {
        ++asked;
      } else {
        EXPECT_TRUE(apply(world, 0, command));
      }
    }
    finished += static_cast<int>(std::ranges::count(end_turn(world), Happening::finished_job, &Event::what));
  }
  EXPECT_THAT(asked, testing::AllOf(testing::Gt(3), testing::Le(15)));
  EXPECT_GE(finished, 4);
}

TEST(Together, AWalkThatEndsWhereItBeganIsNotTakenForDeclined) {
  for (const int last : {0, 2}) {
    World world = homeland({"..."});
    const UnitId unit = add_worker(world, {0, 0});
    remember(world, {.commands = {Move{unit, {1, 0}}, Move{unit, {last, 0}}}});
    ++world.turn;
    EXPECT_EQ(Declined(world, 0).all().empty(), last == 0);
  }
}

TEST(Together, AStepThatTheGameDeclinesIsWalkedRound) {
  World world = homeland({"C......", ".......", "......."});
  const UnitId worker = add_worker(world, {6, 1});
  WorkerAi ai;
  for (int turn = 0; turn < 14; ++turn) {
    const Advice advice = ai.advise(world, 0);
    remember(world, advice);
    for (const Command& command : advice.commands) {
      const auto* move = std::get_if<Move>(&command);
      if (move != nullptr && move->to.x == 4 && move->to.y < 2) break;
      EXPECT_TRUE(apply(world, 0, command));
    }
    end_turn(world);
  }
  EXPECT_LT(world.find(worker)->tile.x, 4);
}

/// A game that carries out each unit's commands as far as the first that it declines.
Events host(Isles& isles, int turns, const std::function<bool(const Command&)>& declines) {
  Events all;
  for (int turn = 0; turn < turns; ++turn) {
    for (const Advice& advice : isles.game.advise(isles.world)) {
      remember(isles.world, advice);
      std::set<UnitId> stopped;
      for (const Command& command : advice.commands) {
        if (!stopped.contains(unit_of(command)) && declines(command)) stopped.insert(unit_of(command));
        if (!stopped.contains(unit_of(command)))
          static_cast<void>(apply(isles.world, advice.player, command));
      }
    }
    std::ranges::move(end_turn(isles.world), std::back_inserter(all));
  }
  return all;
}

bool is_a_step(const Command& command) { return std::holds_alternative<Move>(command); }

TEST(Together, WithAStackTheTurnTakesNoStepThatTheGameDeclined) {
  for (const bool ordered : {false, true}) {
    Isles isles({"w.........C"});
    isles.world.rules.stacks = {{.units = only(isles.type("worker"))}};
    if (ordered) isles.first("worker").tasks = {{.aim = Aim::go, .tile = {6, 0}}};
    EXPECT_THAT(steps_in(host(isles, 12, is_a_step)), testing::IsEmpty()) << ordered;
  }
}

TEST(Together, WithoutStackingAGameMayLeaveTheStepsToTheTurn) {
  Isles isles({"w.........C"});
  isles.world.rules.stacking = false;
  host(isles, 5, is_a_step);
  EXPECT_EQ(isles.first("worker").tile.x, 5);
}

TEST(Together, AnOrderOutlivesADeclinedStepOnItsLastTurn) {
  for (const auto& [type, aim] : {std::pair("worker", Aim::go), std::pair("settler", Aim::travel)}) {
    Isles isles({"......", "......", "......"});
    isles.world.rules.units[isles.type(type)].moves = 6;
    const UnitId id = isles.add(type, {0, 1});
    isles.world.find(id)->automated = false;
    isles.world.find(id)->tasks = {{.aim = aim, .tile = {5, 1}}};
    int steps = 0;
    host(isles, 4, [&](const Command& /*command*/) { return ++steps == 3; });
    EXPECT_EQ(isles.world.find(id)->tile, (Tile{5, 1})) << type;
    EXPECT_THAT(isles.world.find(id)->tasks, testing::IsEmpty());
  }
}

TEST(Together, ABoardingIsJudgedEvenIfItsFerryHadYetToCome) {
  Isles isles({"s~~f~."});
  const UnitId ferry = isles.first("ferry").id;
  remember(isles.world,
           {.commands = {Move{ferry, {2, 0}}, Move{ferry, {1, 0}}, Board{isles.first("settler").id, ferry}}});
  end_turn(isles.world);
  EXPECT_TRUE(Declined(isles.world, 0).has({OrderKind::board, {0, 0}}));
}

TEST(Together, UnderFogAdviceKnowsAWallThatWasBuiltSinceTheTurnEnded) {
  Isles isles({"w..C"});
  draw_fog(isles.world, 0, 3);
  update_charts(isles.world);
  isles.world.rules.edges = {{.name = "wall", .blocks = true}};
  ASSERT_TRUE(set_edges(isles.world, {0, 0}, {1, 0}, 1));
  isles.first("worker").tasks = {{.aim = Aim::go, .tile = {2, 0}}};
  isles.play(1);
  EXPECT_EQ(isles.times(Happening::refused), 0);
}

TEST(Together, AGameAdvisesAgainAfterItsHostsPriceHasThrown) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "The core frees nothing when it is abandoned.";
#endif
  Isles isles({"w....C"});
  isles.world.step_cost = [](const StepQuery& /*step*/) -> int { throw std::runtime_error("no price"); };
  EXPECT_THROW(isles.play(1), std::runtime_error);
  isles.world.step_cost = {};
  isles.play(1);
  EXPECT_EQ(isles.times(Happening::moved), 1);
}

TEST(Together, ATaskThatNobodyHasTimedPromisesNoTurn) {
  Isles isles({".."});
  isles.play(2);
  EXPECT_EQ(describe_task(isles.world, {.aim = Aim::travel, .tile = {1, 0}}), "travel to 1,0, as ordered");
}

World variant(const std::string& name, bool stacking, bool fog) {
  Scenario scenario = *builtin_scenario(name);
  scenario.rules.stacking = stacking;
  scenario.fog = fog;
  return *new_world(scenario);
}

Events play(World& world, int turns) {
  Events all;
  for (Game game; world.turn < turns && !war_outcome(world).over;)
    std::ranges::move(game.step(world), std::back_inserter(all));
  return all;
}

TEST(LongTogether, VillagersMeetTheirTargetsWithoutStackingAndUnderFog) {
  for (const auto& [stacking, fog] :
       {std::pair(false, false), std::pair(true, true), std::pair(false, true)}) {
    World world = variant("village", stacking, fog);
    play(world, 700);
    EXPECT_EQ(world.players[0].village.deaths, 0) << stacking << fog;
    EXPECT_EQ(world.players[0].village.unmet(), 0) << stacking << fog;
  }
}

TEST(LongTogether, SearchersCatchTheFugitiveWithoutStacking) {
  World world = variant("maze", false, false);
  EXPECT_GT(std::ranges::count(play(world, 600), Happening::caught, &Event::what), 0);
}

TEST(LongTogether, ACommanderBeatsAnIdleRivalWithoutStackingAndUnderFog) {
  for (const auto& [stacking, fog] :
       {std::pair(false, false), std::pair(true, true), std::pair(false, true)}) {
    World world = variant("skirmish", stacking, fog);
    world.players[0].side.genome = *builtin_genome("champion");
    world.players[1].side.genome.reset();
    play(world, 299);
    EXPECT_TRUE(world.players[1].side.out) << stacking << fog;
  }
}

}  // namespace
}  // namespace reeve::test
