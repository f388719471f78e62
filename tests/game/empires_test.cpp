// The commands, whole games, fog, and the files of empires.
#include "support/isles.hpp"
#include "world/fog.hpp"

namespace reeve {
namespace {

using test::Isles;
using testing::HasSubstr;
using testing::IsEmpty;

std::string refusal(Isles& isles, const Command& command, int player = 0) {
  const std::uint64_t before = hash(isles.world);
  const Result<Events> outcome = apply(isles.world, player, command);
  if (outcome) return "";
  EXPECT_EQ(hash(isles.world), before);
  return outcome.error().cause;
}

TEST(EmpireCommands, FoundingNeedsASettlerOnAFreeSite) {
  Isles isles({"C..sw^..R"});
  Unit& settler = isles.first("settler");
  EXPECT_THAT(refusal(isles, Found{isles.first("worker").id}), HasSubstr("founds no city"));
  EXPECT_THAT(refusal(isles, Found{settler.id}), HasSubstr("the city at 0,0 is too near"));
  settler.tile.x = 5;
  EXPECT_THAT(refusal(isles, Found{settler.id}), HasSubstr("no city can stand on mountains"));
  settler.tile.x = 6;
  EXPECT_THAT(refusal(isles, Found{settler.id}), HasSubstr("foreign land"));
  settler.tile.x = 4;
  EXPECT_EQ(refusal(isles, Found{settler.id}), "");
  EXPECT_EQ(isles.number("settler"), 0);
  EXPECT_EQ((isles.world.land[Tile{5, 0}].owner), 0);
}

TEST(EmpireCommands, AFerryTakesOnlyThoseBesideItForWhomItHasRoom) {
  Isles isles({"s.wf~"});
  const UnitId ferry = isles.first("ferry").id;
  isles.world.rules.units[isles.type("ferry")].carries = 1;
  EXPECT_THAT(refusal(isles, Board{isles.first("settler").id, ferry}), HasSubstr("not next to it"));
  EXPECT_THAT(refusal(isles, Board{ferry, ferry}), HasSubstr("cannot carry another"));
  EXPECT_EQ(refusal(isles, Board{isles.first("worker").id, ferry}), "");
  EXPECT_THAT(refusal(isles, Board{isles.add("worker", {2, 0}), ferry}), HasSubstr("no room"));
  EXPECT_THAT(refusal(isles, Disband{ferry}), HasSubstr("it has passengers"));
  EXPECT_EQ(refusal(isles, Move{ferry, {4, 0}}), "");
  EXPECT_EQ(isles.first("worker").tile, (Tile{4, 0}));
}

TEST(EmpireCommands, ACityBuildsOnlyWhatItMayAndWhenItIsReady) {
  Isles isles({"C.~"});
  isles.produce({"worker", "ferry"});
  const CityId city = isles.world.cities[0].id;
  EXPECT_THAT(refusal(isles, Build{city, isles.type("worker")}, 1), HasSubstr("no such city"));
  EXPECT_THAT(refusal(isles, Build{city, isles.type("settler")}), HasSubstr("no such unit"));
  EXPECT_THAT(refusal(isles, Build{city, 99}), HasSubstr("no such unit"));
  EXPECT_THAT(refusal(isles, Build{city, isles.type("ferry")}), HasSubstr("could not leave"));
  EXPECT_THAT(refusal(isles, Build{city, isles.type("worker"), {0}}), HasSubstr("may have been used"));
  EXPECT_EQ(refusal(isles, Build{city, isles.type("worker")}), "");
  EXPECT_THAT(refusal(isles, Build{city, isles.type("worker")}), HasSubstr("not ready until turn 5"));
}

Scenario small_archipelago(bool fog = false) {
  Scenario scenario = *builtin_scenario("archipelago");
  scenario.shape = {36, 26};
  scenario.map.islands = 5;
  scenario.players = 3;
  scenario.workers.method = WorkerMethod::staged;
  scenario.fog = fog;
  return scenario;
}

void expect_finished(const Scenario& scenario) {
  World world = *new_world(scenario);
  Game game;
  Watchdog watchdog;
  while (world.turn < 600) watchdog.observe(world, game.step(world));
  EXPECT_THAT(watchdog.stalls(), IsEmpty());
  const IslandCount islands = count_islands(world);
  EXPECT_GT(islands.settled, scenario.players);
  EXPECT_GE(islands.settled * 10, islands.habitable * 9);
  for (int player = 0; player < scenario.players; ++player) {
    EXPECT_EQ(backlog(world, player).jobs_left, 0);
    EXPECT_EQ(backlog(world, player).unlinked_cities, 0);
  }
}

TEST(LongArchipelago, IsSettledAndFinishedOnEveryKindOfMap) {
  Scenario scenario = small_archipelago();
  for (const Layout layout : {Layout::square, Layout::hex_odd_rows, Layout::diamond_odd_rows}) {
    for (const bool wrap : {false, true}) {
      SCOPED_TRACE(++scenario.seed);
      scenario.shape = {36, 26, layout, true, wrap, wrap};
      expect_finished(scenario);
    }
  }
}

TEST(LongArchipelago, IsSettledAndFinishedUnderFog) { expect_finished(small_archipelago(true)); }

TEST(Archipelago, NeitherASaveNorTheOrderOfThinkingChangesTheGame) {
  const ParallelFor backwards = [](int total, const std::function<void(int)>& body) {
    while (total > 0) body(--total);
  };
  for (const bool fog : {false, true}) {
    World world = *new_world(small_archipelago(fog));
    World resumed = world;
    Game game;
    while (world.turn < 60) {
      game.step(world);
      if (resumed.turn % 20 == 10) resumed = *parse_save(save_text(resumed));
      Game(backwards).step(resumed);
      ASSERT_EQ(hash(resumed), hash(world)) << "turn " << world.turn;
    }
    EXPECT_GT(count(world.cities), 6);
  }
}

TEST(Fog, APlayerExploresByLandAndSeaBeforeItSettlesOverseas) {
  Isles isles({"^^^^^^^^^^^C~~~~~~~~~~~~~~~~~~^x",  //
               "y^^^^^^^^^^^~~~~~~~~~~~~~~~~~~^^"});
  isles.produce({"settler", "ferry", "scout"});
  draw_fog(isles.world, 0, 2);
  update_charts(isles.world);
  const auto knows = [&](char letter) {
    return isles.world.players[0].chart->land[isles.at(letter)].terrain < count(isles.world.rules.terrains);
  };
  ASSERT_TRUE(isles.play_until([&] { return knows('x') || knows('y'); }));
  EXPECT_EQ(isles.number("settler"), 0);
  EXPECT_EQ(isles.number("scout"), 1);
  EXPECT_TRUE(isles.play_until(Happening::founded, 2, 60));
}

TEST(Fog, ASettlerSeesTheCityThatWouldForbidItsOwn) {
  Isles isles({"R^^s^^x"});
  draw_fog(isles.world, 0, 1);
  update_charts(isles.world);
  ASSERT_TRUE(isles.play_until(Happening::founded));
  EXPECT_EQ(isles.world.cities.back().tile, isles.at('x'));
  EXPECT_EQ(isles.times(Happening::refused), 0);
}

TEST(Atlas, AreasAreWhatAFloodFindsOnEveryKindOfGrid) {
  Random random{3};
  for (int trial = 0; trial < 500; ++trial) {
    const Adjacency adjacency(test::random_grid(random, 14));
    Layer<std::uint8_t> open(adjacency.grid());
    std::ranges::generate(open, [&] { return random.chance(25 + trial % 50); });
    Areas areas;
    areas.label(adjacency, open);
    Layer<int> flooded(adjacency.grid(), -1);
    std::vector<int> sizes;
    const auto enter = [&](int tile) {
      if (open[tile] == 0 || flooded[tile] >= 0) return false;
      flooded[tile] = count(sizes) - 1;
      return ++sizes.back() > 0;
    };
    for (int tile = 0; tile < open.size(); ++tile) {
      if (open[tile] == 0 || flooded[tile] >= 0) continue;
      sizes.push_back(0);
      enter(tile);
      adjacency.flood({tile}, [&](int next, int) { return enter(next); });
    }
    ASSERT_TRUE(areas.of == flooded && areas.sizes == sizes) << trial;
  }
}

TEST(Fog, WhatAPlayerHasNotSeenChangesNoneOfItsAdvice) {
  World world = *new_world(small_archipelago(true));
  Game game;
  Random random{7};
  while (world.turn < 40) {
    World other = world;
    const Chart& chart = *world.players[0].chart;
    const auto unseen = [&](auto tile) { return chart.land[tile].terrain == count(world.rules.terrains); };
    for (int tile = 0; tile < world.grid.size(); ++tile) {
      if (unseen(tile))
        other.land[tile] = {.terrain = static_cast<std::uint8_t>(random.below(5)), .owner = 1};
    }
    std::erase_if(other.units, [&](const Unit& unit) { return unseen(unit.tile); });
    std::erase_if(other.cities, [&](const City& city) { return unseen(city.tile); });
    const auto outcome = [&](const World& seen) {
      std::vector<Advice> advice = game.advise(seen);
      std::erase_if(advice, [](const Advice& one) { return one.player != 0; });
      World after = world;
      act(after, advice);
      return hash(after);
    };
    ASSERT_EQ(outcome(other), outcome(world)) << "turn " << world.turn;
    game.step(world);
  }
}

TEST(Extends, ChangesEntriesByNameAndAddsTheRest) {
  const Result<Rules> rules = parse_rules(R"(format = 1
extends = "archipelago"
[cities]
build_turns = 9
[[unit]]
name = "ferry"
carries = 8
[[unit]]
name = "raft")");
  ASSERT_TRUE(rules) << rules.error().message();
  EXPECT_EQ(rules->cities.build_turns, 9);
  EXPECT_EQ(rules->cities.spacing, builtin_rules("homeland")->cities.spacing);
  const UnitType& ferry = rules->units[named(rules->units, "ferry")];
  EXPECT_EQ(std::pair(ferry.carries, ferry.moves), std::pair(8, 4));
  EXPECT_EQ(rules->units.back().name, "raft");
}

TEST(Extends, AMistakeNamesItsOwnLine) {
  const auto mistake = [](const std::string& text) {
    return parse_rules("format = 1\n" + text, "mine").error().message();
  };
  EXPECT_THAT(mistake("extends = \"homland\""), testing::AllOf(HasSubstr("mine:2:"), HasSubstr("homeland")));
  EXPECT_THAT(mistake("extends = 3"), HasSubstr("mine:2:"));
  EXPECT_THAT(mistake("extends = \"homeland\"\n[cities]\nbuilds = [\"ship\"]"), HasSubstr("mine:4:"));
  EXPECT_THAT(mistake("extends = \"homeland\"\n[[unit]]\nname = \"worker\"\n[[unit]]\nname = \"worker\""),
              HasSubstr("already"));
}

}  // namespace
}  // namespace reeve
