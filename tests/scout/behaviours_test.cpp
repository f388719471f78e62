// Exploring, searching, chasing, fleeing and wandering, and the team as plain data.
#include <set>

#include "scout/scenes.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

using scenes::hunter;
using scenes::Party;
using scenes::quarry;
using test::drawn_map;
using test::mark;
using testing::Contains;

CostMap scattered_walls(Random& random, int largest) {
  CostMap map(test::random_grid(random, largest), {Corners(random.below(3))});
  for (int index = 1; index < map.grid().size(); ++index) {
    if (random.chance(28)) map.set_weight(map.grid().tile(index), wall);
  }
  return map;
}

/// Each scout's tiles over some ticks, in which the strangers stand still.
std::vector<std::vector<Tile>> trails(Party& party, const CostMap& map, int ticks,
                                      const std::vector<Sighting>& strangers = {}) {
  std::vector<std::vector<Tile>> found(party.team.scouts.size());
  for (int tick = 0; tick < ticks; ++tick) {
    party.tick(map, strangers);
    for (int i = 0; i < count(found); ++i) found[i].push_back(party.team.scouts[i].tile);
  }
  return found;
}

/// Whether the last tiles go there and back twice.
bool shuttles(const std::vector<Tile>& trail) {
  const int last = count(trail) - 1;
  return last >= 4 && trail[last] == trail[last - 2] && trail[last] == trail[last - 4] &&
         trail[last - 1] == trail[last - 3];
}

TEST(Explore, UncoversAllThatCanBeReachedAndNeverShuttles) {
  Random random{1};
  for (int trial = 0; trial < 200; ++trial) {
    const CostMap map = trial % 40 == 0 ? scenes::rooms(64, 8, random) : scattered_walls(random, 24);
    std::vector<Tile> starts(random.between(1, 6));
    std::ranges::generate(starts, [&] { return scenes::open_tile(map, random); });
    Party party(map, starts, {Behaviour::explore}, random.between(1, 5));
    if (trial % 2 == 0) party.team.settings.work_per_tick = 200;
    std::vector<std::vector<Tile>> walked(starts.size());
    for (int tick = 0; party.busy(); ++tick) {
      ASSERT_LT(tick, 10 * map.grid().size()) << trial;
      party.tick(map);
      for (int i = 0; i < count(starts); ++i) {
        const Tile at = party.team.scouts[i].tile;
        if (walked[i].empty() || walked[i].back() != at) walked[i].push_back(at);
        ASSERT_FALSE(shuttles(walked[i])) << trial;
      }
    }
    for (int index = 0; index < map.grid().size(); ++index) {
      const auto reaches = [&](Tile start) { return map.connected(start, map.grid().tile(index)); };
      ASSERT_FALSE(party.team.belief.seen[index] == Belief::never && std::ranges::any_of(starts, reaches))
          << trial;
    }
  }
}

TEST(Explore, TwoFromOneTileGoOppositeWays) {
  const CostMap map = drawn_map({"....................."});
  Party party(map, {{10, 0}, {10, 0}}, {Behaviour::explore}, 2);
  const auto walked = trails(party, map, 8);
  EXPECT_THAT((std::vector{walked[0].back(), walked[1].back()}),
              testing::UnorderedElementsAre(Tile{2, 0}, Tile{18, 0}));
}

TEST(Explore, GoesOnWhenItSeesADoorOpen) {
  CostMap map = drawn_map({"..#......"});
  Party party(map, {{0, 0}}, {Behaviour::explore}, 3);
  party.tick(map);
  ASSERT_EQ(party.first().status, Status::reached);
  map.set_weight({2, 0}, plain);
  trails(party, map, 8);
  EXPECT_NE(party.team.belief.knowledge({8, 0}), Knowledge::unknown);
}

TEST(LongExplore, FourNeedAtMost35PercentOfTheTicksOfOne) {
  for (int seed = 0; seed < 3; ++seed) {
    EXPECT_LE(100 * scenes::ticks_to_explore(seed, 4), 35 * scenes::ticks_to_explore(seed, 1)) << seed;
  }
}

TEST(LongSearch, FindsAStillHiderOnEverySeed) {
  for (int seed = 0; seed < 100; ++seed) EXPECT_LT(scenes::ticks_to_find(seed, 5000), 5000) << seed;
}

TEST(Search, LooksInTheLikeliestPlaceFirst) {
  const CostMap map = drawn_map({"....................."});
  for (const int likely : {0, 20}) {
    Party party(map, {{10, 0}}, {Behaviour::search}, 1);
    party.team.likelihood = Layer<std::uint8_t>(map.grid(), 1);
    party.team.likelihood[likely] = 50;
    EXPECT_EQ(std::abs(trails(party, map, 9)[0].back().x - likely), 1);
  }
}

TEST(Search, LooksFirstWhereItHasNotLookedForLongest) {
  const CostMap map = drawn_map({"..........."});
  for (const int side : {-1, 1}) {
    Party party(map, {{5, 0}}, {Behaviour::search}, 1);
    party.team.belief = Belief::of(map);
    party.team.belief.now = 100;
    for (int steps = 1; steps <= 5; ++steps) party.team.belief.see({5 + side * steps, 0}, plain);
    EXPECT_EQ(trails(party, map, 1)[0].back().x, 5 - side);
  }
}

TEST(Search, APatrolGoesRoundAgainAndAgain) {
  Random random{2};
  const CostMap map = scenes::rooms(24, 6, random);
  Party party(map, {{1, 1}, {1, 1}}, {Behaviour::search}, 4);
  for (int round = 0; round < 3; ++round) {
    const int began = party.team.belief.now;
    trails(party, map, 400);
    for (int index = 0; index < map.grid().size(); ++index) {
      ASSERT_TRUE(map.weights()[index] == wall || party.team.belief.seen[index] > began) << round;
    }
  }
}

TEST(Chase, GoesToWhereTheQuarryWasLastSeenAndSearchesFromThere) {
  const test::Drawing rows{"............C.....Q",  //
                           "##################.",  //
                           "##############H...."};
  const CostMap map = drawn_map(rows);
  Party party(map, {mark(rows, 'C')}, {.behaviour = Behaviour::chase, .target = quarry}, 6);
  party.tick(map, {{quarry, mark(rows, 'Q')}});
  const std::vector<Tile> trail = trails(party, map, 12, {{quarry, mark(rows, 'H')}})[0];
  EXPECT_EQ(trail[4], mark(rows, 'Q'));
  EXPECT_EQ(trail.back(), mark(rows, 'H'));
  EXPECT_EQ(party.first().status, Status::reached);
}

TEST(Chase, FollowsAQuarryThatMoves) {
  const CostMap map(*Grid::create({30, 30}));
  Party party(map, {{0, 5}}, {Behaviour::chase});
  Tile at{5, 5};
  for (int tick = 0; tick < 20; ++tick) {
    at.y += tick % 2;
    party.tick(map, {{quarry, at}});
  }
  EXPECT_EQ(party.first().tile, at);
}

TEST(Chase, TwoChasersComeInByDifferentDoors) {
  const test::Drawing rows{"BA.........",  //
                           "###a#####..",  //
                           "#.......#..",  //
                           "#....Q..b..",  //
                           "#########.."};
  const CostMap map = drawn_map(rows);
  Party party(map, {mark(rows, 'B'), mark(rows, 'A'), {1, 3}}, {Behaviour::chase});
  party.team.scouts[2].order = {};
  party.team.belief = Belief::of(map);
  const auto walked = trails(party, map, 20, {{quarry, mark(rows, 'Q')}});
  EXPECT_THAT(walked[1], Contains(mark(rows, 'a')));
  EXPECT_THAT(walked[0], Contains(mark(rows, 'b')));
}

TEST(Chase, SearchersWhoLoseTheQuarryAtAForkSplitUp) {
  const test::Drawing rows{".......Q.......", "#######.#######", "#######.#######", "#######C#######"};
  const CostMap map = drawn_map(rows);
  Party party(map, {mark(rows, 'C'), mark(rows, 'C')}, {Behaviour::chase}, 3);
  party.tick(map, {{quarry, mark(rows, 'Q')}});
  const auto walked = trails(party, map, 5);
  EXPECT_LT((walked[0].back().x - 7) * (walked[1].back().x - 7), 0);
}

Party fugitive(const CostMap& map, const test::Drawing& rows) {
  Party party(map, {mark(rows, 'F')}, {Behaviour::flee});
  party.team.belief = Belief::of(map);
  return party;
}

TEST(Flee, TakesTheLoopAndNotTheDeeperDeadEnd) {
  const test::Drawing rows{"P..F........................",  //
                           "####.#######################",  //
                           "##.....#####################",  //
                           "##.###.#####################",  //
                           "##.....#####################"};
  const CostMap map = drawn_map(rows);
  Party party = fugitive(map, rows);
  EXPECT_EQ(trails(party, map, 20, {{hunter, mark(rows, 'P')}})[0].back(), (Tile{4, 4}));
}

TEST(Flee, PrefersCoverToALittleMoreDistance) {
  const test::Drawing rows{"P.F.........", "####.#######", "####..######"};
  const CostMap map = drawn_map(rows);
  Party party = fugitive(map, rows);
  EXPECT_EQ(trails(party, map, 10, {{hunter, mark(rows, 'P')}})[0].back(), (Tile{5, 2}));
}

TEST(Flee, NeverRunsThroughAPursuerToReachSafety) {
  const test::Drawing rows{"....P.F..", ".#.######", "...######"};
  const CostMap map = drawn_map(rows);
  Party party = fugitive(map, rows);
  EXPECT_EQ(trails(party, map, 10, {{hunter, mark(rows, 'P')}})[0].back(), (Tile{8, 0}));
}

TEST(Flee, LeavesADeadEndWhileNobodyIsAbout) {
  const test::Drawing rows{"F.......", "#####.#.", "#####..."};
  const CostMap map = drawn_map(rows);
  Party party = fugitive(map, rows);
  EXPECT_GE(trails(party, map, 20)[0].back().x, 5);
  EXPECT_EQ(party.first().status, Status::reached);
}

TEST(LongFlee, LastsAtLeastTwiceAsLongAsSteppingAway) {
  const auto median_for = [](scenes::Fugitive kind) {
    std::vector<int> ticks;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      Random random{seed};
      const CostMap map = scenes::maze(30, random);
      ticks.push_back(scenes::ticks_at_large(map, random, kind, 150));
    }
    return scenes::median(ticks);
  };
  EXPECT_GE(median_for(scenes::Fugitive::flees), 2 * median_for(scenes::Fugitive::steps_away));
}

TEST(Wander, KeepsMovingEvenWhenMostOfTheMapIsOutOfReach) {
  test::Drawing rows(12, "....#...............");
  rows[4] = "#####...............";
  const CostMap map = drawn_map(rows);
  Party party(map, {{0, 0}}, {Behaviour::wander});
  const std::vector<Tile> trail = trails(party, map, 1000)[0];
  EXPECT_EQ(std::set(trail.begin(), trail.end()).size(), 16);
}

/// Scouts of every behaviour, short of work, among doors that open and shut and a stranger that jumps about.
TEST(ScoutTeam, IsAllTheMemoryAndStaysSoundWhateverHappens) {
  Random random{3};
  ScoutPlanner veteran;
  for (int trial = 0; trial < 30; ++trial) {
    CostMap map = trial % 3 == 0 ? scenes::rooms(48, 8, random) : scattered_walls(random, 30);
    const auto any_tile = [&] { return map.grid().tile(random.below(map.grid().size())); };
    ScoutTeam team{.belief = Belief::blank(map.grid(), map.settings()), .settings = {.work_per_tick = 2000}};
    for (int i = 0; i < 9; ++i) team.scouts.push_back({.tile = any_tile(), .sight = random.between(1, 6)});
    for (int tick = 0; tick < 80; ++tick) {
      Scout& chosen = team.scouts[random.below(9)];
      if (random.chance(40)) chosen.order = {Behaviour(random.below(7)), any_tile()};
      if (random.chance(5)) chosen.tile = any_tile();
      map.set_weight(any_tile(), random.chance(40) ? wall : plain);
      Eyes().look(team, map, std::vector<Sighting>{{quarry, any_tile()}});
      ScoutTeam loaded = team;
      loaded.belief.index = {};
      ASSERT_EQ(veteran.plan(team), ScoutPlanner().plan(loaded));
      ASSERT_TRUE(team == loaded) << trial;
      ASSERT_TRUE(check(team)) << check(team).error().cause;
      for (Scout& scout : team.scouts) {
        ASSERT_TRUE(scout.next() == scout.tile || map.step_cost(scout.tile, scout.next()) != impassable)
            << trial;
        if (random.chance(90)) scout.tile = scout.next();
      }
    }
  }
}

TEST(ScoutTeam, ThatIsShortOfWorkStillGetsEveryoneThere) {
  Random random{4};
  const CostMap map = scenes::maze(61, random, 3);
  Party party(map, std::vector(12, Tile{1, 1}), {}, 3);
  party.team.settings.work_per_tick = 300;
  for (Scout& scout : party.team.scouts) scout.order = {Behaviour::travel, scenes::open_tile(map, random)};
  for (int tick = 0; tick < 20'000 && party.busy(); ++tick) party.tick(map);
  for (const Scout& scout : party.team.scouts) EXPECT_EQ(scout.tile, scout.order.goal);
}

TEST(ScoutTeam, ThatDoesNotFitTogetherIsRefusedWithTheCause) {
  const auto fault = [](const auto& damage) {
    ScoutTeam team{Belief::blank(*Grid::create({4, 4})), {{}}};
    damage(team);
    const Result<> result = check(team);
    return result ? "" : result.error().cause;
  };
  using testing::HasSubstr;
  EXPECT_EQ(fault([](ScoutTeam&) {}), "");
  EXPECT_EQ(fault([](ScoutTeam& team) { team.scouts[0].tile.x = 4; }), "scout 0 is off the map");
  EXPECT_THAT(fault([](ScoutTeam& team) { team.scouts[0].sight = 0; }), HasSubstr("sight"));
  EXPECT_THAT(fault([](ScoutTeam& team) { team.scouts[0].path = {{{0, 0}}, {{2, 0}}}; }),
              HasSubstr("broken"));
  EXPECT_THAT(fault([](ScoutTeam& team) { team.belief.seen = {}; }), HasSubstr("size of the map"));
  EXPECT_THAT(fault([](ScoutTeam& team) { team.belief.seen[3] = 9; }), HasSubstr("tick"));
}

}  // namespace
}  // namespace reeve
