// A team's planning spread over frames, and a crowd's ticks kept even. Work is counted, and never timed.
#include "scout/scenes.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

using scenes::Party;

/// Weights from 1 to 9, with enough walls to shut a few tiles off.
CostMap rough_ground(int side, Random& random) {
  const Grid grid = *Grid::create({side, side});
  Layer<Weight> weights(grid);
  for (Weight& weight : weights)
    weight = random.chance(20) ? wall : static_cast<Weight>(random.between(1, 9));
  return {grid, {}, weights};
}

Party crowd_on(const CostMap& map, int scouts, Behaviour behaviour, Random& random) {
  std::vector<Tile> starts(scouts);
  std::ranges::generate(starts, [&] { return scenes::open_tile(map, random); });
  return {map, starts, {behaviour}};
}

TEST(ScoutFrames, SlicingChangesNoResultAndNoSliceTakesTwiceItsBudget) {
  constexpr std::int64_t budget = 10'000;
  Random random{3};
  const CostMap map = rough_ground(96, random);
  Party party = crowd_on(map, 21, Behaviour::idle, random);
  party.team.settings.work_per_tick = 100'000;
  for (int i = 0; i < count(party.team.scouts); ++i)
    party.team.scouts[i].order = {static_cast<Behaviour>(i % 7), scenes::open_tile(map, random)};
  int pauses = 0;
  for (int tick = 0; tick < 60; ++tick) {
    const Sighting stranger{{1}, party.first().tile};
    party.eyes.look(party.team, map, {&stranger, tick % 20 < 5 ? 1U : 0U});
    ScoutTeam whole = party.team;
    const std::int64_t work = ScoutPlanner().plan(whole);
    party.planner.begin(party.team);
    for (Budget slice{budget}; party.planner.resume(slice) == Status::working; slice = {budget}, ++pauses)
      ASSERT_GE(slice.left, -budget);
    ASSERT_EQ(party.planner.finish(), work);
    ASSERT_TRUE(party.team == whole) << "tick " << tick;
    party.move();
  }
  EXPECT_GT(pauses, 10);
}

TEST(ScoutFrames, ALoneScoutsSearchOfTheWholeMapPauses) {
  constexpr std::int64_t budget = 2000;
  Random random{4};
  CostMap map = rough_ground(160, random);
  for (int i = 0; i < 4; ++i) {
    for (const Tile tile : {Tile{i, 0}, Tile{159 - i, 159}}) map.set_weight(tile, plain);
  }
  ScoutTeam team{.belief = Belief::of(map),
                 .scouts = {{.tile = {0, 0}, .order = {Behaviour::travel, {159, 159}}}}};
  ScoutPlanner planner;
  planner.begin(team);
  int slices = 1;
  for (Budget slice{budget}; planner.resume(slice) == Status::working; slice = {budget}, ++slices)
    ASSERT_GE(slice.left, -budget);
  EXPECT_GT(slices, 5);
}

TEST(ScoutFrames, ASealedRoomIsNotFloodedForEachOfItsTiles) {
  constexpr std::int64_t budget = 10'000;
  CostMap map(*Grid::create({80, 80}));
  for (int i = 20; i <= 57; ++i) {
    for (const Tile tile : {Tile{i, 20}, Tile{20, i}, Tile{i, 57}, Tile{57, i}}) map.set_weight(tile, wall);
  }
  ScoutTeam team{.belief = Belief::of(map), .scouts = {{.sight = 8, .order = {Behaviour::search}}}};
  Eyes eyes;
  ScoutPlanner planner;
  for (int tick = 0; tick < 800; ++tick) {
    eyes.look(team, map);
    planner.begin(team);
    for (Status status = Status::working; status == Status::working;) {
      Budget slice{budget};
      status = planner.resume(slice);
      ASSERT_GE(slice.left, -budget) << "tick " << tick;
    }
    team.scouts[0].tile = team.scouts[0].next();
  }
}

class LongCrowd : public testing::TestWithParam<Behaviour> {};
INSTANTIATE_TEST_SUITE_P(, LongCrowd, testing::Values(Behaviour::wander, Behaviour::search));

TEST_P(LongCrowd, OnRoughGroundNoTickIsLongAndFewWait) {
  constexpr int scouts = 100;
  constexpr int ticks = 250;
  Random random{5};
  const CostMap map = rough_ground(320, random);
  Party party = crowd_on(map, scouts, GetParam(), random);
  int waits = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    party.eyes.look(party.team, map);
    const std::int64_t work = party.planner.plan(party.team);
    ASSERT_LE(work, 3 * party.team.settings.work_per_tick) << "tick " << tick;
    for (const Scout& scout : party.team.scouts) waits += scout.next() == scout.tile ? 1 : 0;
    party.move();
  }
  EXPECT_LT(waits, scouts * ticks / 5);
}

}  // namespace
}  // namespace reeve
