// Stairs and portals, and eyes that do not see all round or are stopped by other things than walls.
#include <cmath>

#include "reeve/path.hpp"
#include "scout/scenes.hpp"
#include "support/support.hpp"

namespace reeve::test {
namespace {

using scenes::Party;

/// Walks the first scout until it stops, by steps that the map allows. Returns their cost.
Cost walk_legally(Party& party, const CostMap& map, int most_ticks = 20'000) {
  Cost total = 0;
  for (party.think(map); party.busy() && most_ticks-- > 0; party.think(map)) {
    const Tile from = party.first().tile;
    party.move();
    const Cost cost = party.first().tile == from ? 0 : map.step_cost(from, party.first().tile);
    EXPECT_NE(cost, impassable) << from << " to " << party.first().tile;
    if (cost == impassable) break;
    total += cost;
  }
  EXPECT_TRUE(check(party.team));
  return total;
}

const Drawing two_floors{"a...........#......b",  //
                         "............#.......",  //
                         "#####.#######.......",  //
                         "......#######.......",  //
                         "u.....#######d......"};

CostMap with_stairs() {
  CostMap map = drawn_map(two_floors);
  map.set_link(mark(two_floors, 'u'), mark(two_floors, 'd'), 2 * straight_step);
  return map;
}

TEST(Links, ATravellerLooksForStairsThatItHasNotSeen) {
  const CostMap map = with_stairs();
  Party party(map, {mark(two_floors, 'a')}, {Behaviour::travel, mark(two_floors, 'b')}, 2);
  walk_legally(party, map);
  EXPECT_EQ(party.first().status, Status::reached);
  EXPECT_EQ(party.first().tile, mark(two_floors, 'b'));
}

TEST(Links, AnExplorerUncoversEveryFloor) {
  const CostMap map = with_stairs();
  Party party(map, {mark(two_floors, 'a')}, {Behaviour::explore}, 2);
  walk_legally(party, map);
  for (int index = 0; index < map.grid().size(); ++index)
    EXPECT_TRUE(map.weights()[index] == wall || party.team.belief.seen[index] != Belief::never) << index;
}

TEST(Links, OneThatIsSeenToBeGoneIsNotTaken) {
  CostMap map = with_stairs();
  Party party(map, {mark(two_floors, 'a')}, {Behaviour::travel, mark(two_floors, 'b')}, 2);
  party.team.belief = Belief::of(map);
  party.tick(map);
  map.set_link(mark(two_floors, 'u'), mark(two_floors, 'd'), impassable);
  walk_legally(party, map);
  EXPECT_EQ(party.first().status, Status::unreachable);
  EXPECT_EQ(party.first().goal, mark(two_floors, 'b'));
}

TEST(Links, AChaserFollowsItsQuarryUpstairs) {
  const CostMap map = with_stairs();
  Party party(map, {mark(two_floors, 'a')}, {.behaviour = Behaviour::chase, .target = scenes::quarry}, 3);
  for (int tick = 0; tick < 100; ++tick) party.tick(map, {{scenes::quarry, mark(two_floors, 'b')}});
  EXPECT_EQ(party.first().tile, mark(two_floors, 'b'));
}

TEST(Links, OnAnyMapAScoutArrivesIfAWayExistsAndByTheBestIfItKnowsAll) {
  int by_link = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    Random random{seed};
    CostMap map(random_grid(random, 16));
    const auto any = [&] { return map.grid().tile(random.below(map.grid().size())); };
    for (int i = 0; i < map.grid().size(); ++i) map.set_weight(any(), static_cast<Weight>(random.below(3)));
    const Tile start = any();
    const Tile goal = any();
    map.set_weight(start, plain);
    const CostMap bare = map;
    for (int links = seed % 5 == 0 ? 40 : 3; links > 0; --links)
      map.set_link(any(), any(), random.between(1, 4) * straight_step);
    const Path best = Pathfinder().find(map, start, goal);
    by_link += best.status == Status::reached && !bare.connected(start, goal) ? 1 : 0;
    for (const bool knows : {false, true}) {
      Party party(map, {start}, {Behaviour::travel, goal}, 3);
      party.first().cone = knows ? 360 : random.between(1, 360);
      if (knows) party.team.belief = Belief::of(map);
      const Cost cost = walk_legally(party, map);
      EXPECT_EQ(party.first().status, best.status);
      EXPECT_TRUE(!knows || best.status != Status::reached || cost == best.cost)
          << cost << " against " << best.cost;
    }
  }
  EXPECT_GT(by_link, 5);
}

TEST(Cone, HoldsJustTheTilesWithinItsAngleOnSquaresAndHexes) {
  for (const Layout layout : {Layout::square, Layout::hex_odd_rows, Layout::diamond_even_rows}) {
    const Grid grid = *Grid::create({.width = 15, .height = 15, .layout = layout});
    const auto angle = [&](Offset way) {
      return (grid.is_hex() ? std::atan2(way.v * std::sqrt(0.75), way.u + way.v / 2.0)
                            : std::atan2(way.v, way.u)) *
             180 / M_PI;
    };
    for (const int degrees : {1, 45, 60, 90, 120, 179, 180, 181, 240, 270, 359, 360}) {
      for (int i = 0; i < grid.size() * grid.directions(); ++i) {
        const Tile tile = grid.tile(i % grid.size());
        const int facing = i / grid.size();
        const double off =
            std::abs(std::remainder(angle(grid.offset({7, 7}, tile)) - angle(grid.offset(facing)), 360));
        ASSERT_EQ(in_cone(grid, {7, 7}, {facing, degrees}, tile),
                  (tile == Tile{7, 7}) || off <= degrees / 2.0 + 1e-6)
            << degrees << " degrees, facing " << facing << ", " << tile;
      }
    }
  }
}

TEST(Cone, AGuardMissesWhoIsBehindItUntilItTurns) {
  const CostMap map(*Grid::create({21, 21}));
  for (const int sight : {6, 20}) {
    Party party(map, {{10, 10}}, {}, sight);
    party.first().cone = 90;
    const std::vector<Sighting> sneak{{scenes::quarry, {7, 10}}};
    party.tick(map, sneak);
    EXPECT_FALSE(party.team.belief.last_seen(scenes::quarry));
    EXPECT_EQ(party.team.belief.knowledge({14, 14}), Knowledge::in_sight);
    EXPECT_EQ(party.team.belief.knowledge({13, 14}), Knowledge::unknown);
    EXPECT_EQ(party.team.belief.knowledge({9, 10}), Knowledge::in_sight);
    party.first().order = {Behaviour::travel, {0, 10}};
    party.tick(map, sneak);
    EXPECT_EQ(party.first().facing, 2);
    party.tick(map, sneak);
    EXPECT_TRUE(party.team.belief.last_seen(scenes::quarry));
  }
}

TEST(Opaque, SmokeHidesWhatWaterDoesNotAndBothAreRemembered) {
  const Drawing rows{"x.s..a..#.y"};
  const CostMap map = drawn_map(rows);
  Party party(map, {mark(rows, 'a')}, {});
  party.eyes.look(party.team, map, {}, [&](Tile tile) { return tile == mark(rows, 's'); });
  const Belief& belief = party.team.belief;
  EXPECT_EQ(belief.knowledge(mark(rows, 'x')), Knowledge::unknown);
  EXPECT_EQ(belief.knowledge(mark(rows, 'y')), Knowledge::in_sight);
  EXPECT_TRUE(belief.blocks_view(mark(rows, 's')));
  EXPECT_FALSE(belief.blocks_view(mark(rows, '#')));
}

}  // namespace
}  // namespace reeve::test
