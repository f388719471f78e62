// Sight, beliefs and travel.
#include "reeve/path.hpp"
#include "scout/scenes.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

using scenes::Party;
using test::drawn_map;
using test::mark;

struct Walk {
  std::vector<Tile> tiles;
  Cost cost = 0;
};

/// Until the first scout stops. Every step must be one that the map allows.
Walk walk(Party& party, const CostMap& map) {
  Walk walked{{party.first().tile}};
  for (party.think(map); party.first().status == Status::working; party.think(map)) {
    const Cost step = map.step_cost(party.first().tile, party.first().next());
    if (step == impassable || count(walked.tiles) > 20 * map.grid().size()) {
      ADD_FAILURE() << "a false step, or no end, at " << party.first().tile;
      break;
    }
    party.move();
    walked.cost += step;
    walked.tiles.push_back(party.first().tile);
  }
  return walked;
}

Party traveller(const CostMap& map, const test::Drawing& rows, int sight) {
  return {map, {mark(rows, 'S')}, {Behaviour::travel, mark(rows, 'G')}, sight};
}

/// Half are plain squares, on which the searches jump; the rest have any shape, weights and rule for corners.
CostMap random_map(Random& random, int largest) {
  const bool usual = random.chance(50);
  const Grid grid = usual ? *Grid::create({random.between(1, 2 * largest), random.between(2, largest)})
                          : test::random_grid(random, largest);
  CostMap map(grid, usual ? CostSettings{} : CostSettings{Corners(random.below(3)), random.chance(70)});
  const int walls = random.between(0, 35);
  const int rough = usual ? 0 : random.below(2) * 30;
  for (int index = 1; index < grid.size(); ++index) {
    if (random.chance(rough)) map.set_weight(grid.tile(index), static_cast<Weight>(random.between(2, 9)));
    if (random.chance(walls)) map.set_weight(grid.tile(index), wall);
  }
  return map;
}

Party random_traveller(const CostMap& map, Random& random) {
  const Tile goal = map.grid().tile(random.below(map.grid().size()));
  const Tile start = scenes::open_tile(map, random);
  return {map, {start}, {Behaviour::travel, goal}, random.chance(50) ? 1 : random.between(2, 14)};
}

TEST(Eyes, ShowEachTileOfWhichAnyPartIsInView) {
  Random random{1};
  Eyes eyes;
  for (int trial = 0; trial < 200; ++trial) {
    const CostMap map = random_map(random, 40);
    const Grid& grid = map.grid();
    const int sight = random.between(1, 14);
    const Tile eye = scenes::open_tile(map, random);
    ScoutTeam team{Belief::blank(grid), {{.tile = eye, .sight = sight}}};
    eyes.look(team, map);
    const int radius_squared = sight == 1 && grid.directions() == 8 ? 2 : sight * sight;
    const std::vector<Tile> near = grid.within(eye, radius_squared + 20);
    for (int sample = 0; sample < 20; ++sample) {
      const Tile tile = near[random.below(count(near))];
      // The field of view holds a wall of which any part shows.
      const auto is_wall = [&](Tile other) { return other == tile || map.weight(other) == wall; };
      ASSERT_EQ(team.belief.knowledge(tile) == Knowledge::in_sight,
                contains(field_of_view(grid, eye, radius_squared, is_wall), tile))
          << trial;
    }
  }
}

TEST(Eyes, CanSeeOverWhatCannotBeWalked) {
  const CostMap map = drawn_map({"S#.."});
  ScoutTeam team{Belief::blank(map.grid()), {{}}};
  Eyes eyes;
  eyes.look(team, map);
  EXPECT_EQ(team.belief.knowledge({3, 0}), Knowledge::unknown);
  eyes.look(team, map, {}, [](Tile) { return false; });
  EXPECT_EQ(team.belief.knowledge({3, 0}), Knowledge::in_sight);
}

TEST(Belief, RemembersTilesAndStrangersAsTheyWereLastSeen) {
  const CostMap map = drawn_map({".3........"});
  Party party(map, {{0, 0}}, {}, 2);
  party.think(map, {{UnitId{4}, {2, 0}}, {UnitId{5}, {9, 0}}});
  const Belief& belief = party.team.belief;
  const int then = belief.now;
  party.first().tile = {5, 0};
  party.think(map, {{UnitId{4}, {0, 0}}});
  EXPECT_EQ(belief.knowledge({1, 0}), Knowledge::remembered);
  EXPECT_EQ((belief.weights[Tile{1, 0}]), 3);
  EXPECT_EQ(belief.knowledge({7, 0}), Knowledge::in_sight);
  EXPECT_EQ(belief.knowledge({8, 0}), Knowledge::unknown);
  EXPECT_EQ(belief.last_seen(UnitId{4}), (Sighting{UnitId{4}, {2, 0}, then}));
  EXPECT_FALSE(belief.last_seen(UnitId{5}));
  party.team.belief.forget_unit(UnitId{4});
  EXPECT_FALSE(belief.last_seen(UnitId{4}));
}

const test::Drawing pocket{"............",  //
                           "..########..",  //
                           "S........#.G",  //
                           "..########..",  //
                           "............"};

TEST(Travel, WalksIntoADeadEndThatItCannotKnowOf) {
  const CostMap map = drawn_map(pocket);
  Party party = traveller(map, pocket, 2);
  EXPECT_THAT(walk(party, map).tiles, testing::Contains(Tile{7, 2}));
  EXPECT_EQ(party.first().status, Status::reached);
}

TEST(Travel, ASecondTripProfitsFromTheFirst) {
  const CostMap map = drawn_map(pocket);
  Party party = traveller(map, pocket, 2);
  const Cost first = walk(party, map).cost;
  party.first().tile = mark(pocket, 'S');
  const Cost second = walk(party, map).cost;
  EXPECT_LT(second, first);
  EXPECT_EQ(second, Pathfinder().find(map, mark(pocket, 'S'), mark(pocket, 'G')).cost);
}

TEST(Travel, HeedsAnOldChart) {
  const CostMap map = drawn_map(pocket);
  Party party = traveller(map, pocket, 2);
  for (int x = 2; x <= 9; ++x) {
    for (int y = 1; y <= 3; ++y) party.team.belief.learn({x, y}, map.weight({x, y}));
  }
  EXPECT_THAT(walk(party, map).tiles, testing::Not(testing::Contains(Tile{3, 2})));
}

TEST(Travel, WallsBesideThePathCauseNoReplan) {
  const test::Drawing rows{".#.#.#.#.#.", "S.........G", "#.#.#.#.#.#"};
  const CostMap map = drawn_map(rows);
  Party party = traveller(map, rows, 2);
  EXPECT_EQ(walk(party, map).cost, 10 * straight_step);
  EXPECT_EQ(party.first().replans, 0);
}

TEST(Travel, GivesUpOnlyOnceItHasSeenThatTheGoalIsShutIn) {
  const test::Drawing rows{"................", "....###.........", "S...#G#.........", "....###.........",
                           "................"};
  const CostMap map = drawn_map(rows);
  Party party = traveller(map, rows, 1);
  walk(party, map);
  EXPECT_EQ(party.first().status, Status::unreachable);
  EXPECT_NE(party.team.belief.knowledge({6, 2}), Knowledge::unknown);
  EXPECT_EQ(party.team.belief.knowledge({12, 2}), Knowledge::unknown);
}

const test::Drawing doorway{"S...D...G",  //
                            ".#######.",  //
                            ".#######.",  //
                            "........."};

TEST(Travel, NoticesThatADoorHasShutOnlyWhenItSeesIt) {
  CostMap map = drawn_map(doorway);
  Party party = traveller(map, doorway, 2);
  party.team.belief = Belief::of(map);
  map.set_weight(mark(doorway, 'D'), wall);
  EXPECT_EQ(walk(party, map).cost, (2 + 2 + 14) * straight_step);
}

TEST(Travel, TurnsBackForADoorThatItSeesOpen) {
  CostMap map = drawn_map(doorway);
  map.set_weight(mark(doorway, 'D'), wall);
  Party party = traveller(map, doorway, 1);
  party.team.scouts.push_back({.tile = {3, 0}});
  party.tick(map);
  ASSERT_EQ(party.first().tile, (Tile{0, 1}));
  map.set_weight(mark(doorway, 'D'), plain);
  EXPECT_EQ(walk(party, map).cost, 9 * straight_step);
}

TEST(Travel, SetsOutAgainWhenTheOnlyDoorOpensOrIsForgotten) {
  const test::Drawing rows{"S...#.G"};
  for (const int sight : {8, 1}) {
    CostMap map = drawn_map(rows);
    Party party = traveller(map, rows, sight);
    party.team.belief = Belief::of(map);
    walk(party, map);
    ASSERT_EQ(party.first().status, Status::unreachable);
    map.set_weight({4, 0}, plain);
    if (sight == 1) party.team.belief.forget({4, 0});
    EXPECT_EQ(walk(party, map).tiles.back(), mark(rows, 'G'));
  }
}

TEST(Travel, ArrivesIfAndOnlyIfAWayExists) {
  Random random{2};
  for (int trial = 0; trial < 600; ++trial) {
    CostMap map = random_map(random, trial % 10 == 0 ? 70 : 20);
    const Grid& grid = map.grid();
    for (int fences = trial % 3 == 0 ? grid.size() / 5 : 0; fences > 0; --fences) {
      map.set_edge(grid.tile(random.below(grid.size())), random.below(4), impassable);
    }
    Party party = random_traveller(map, random);
    const Path best = Pathfinder().find(map, party.first().tile, party.first().order.goal);
    walk(party, map);
    ASSERT_EQ(party.first().status, best.status) << trial;
  }
}

TEST(Travel, TakesTheBestPathWhenItKnowsEverything) {
  Random random{3};
  for (int trial = 0; trial < 400; ++trial) {
    const CostMap map = random_map(random, trial % 4 == 0 ? 80 : 20);
    Party party = random_traveller(map, random);
    party.team.belief = Belief::of(map);
    const Path best = Pathfinder().find(map, party.first().tile, party.first().order.goal);
    ASSERT_EQ(walk(party, map).cost, best.status == Status::reached ? best.cost : 0) << trial;
    ASSERT_LE(party.first().replans, 1) << trial;
  }
}

TEST(Travel, TilesThatItNeverSawDoNotChangeItsWalk) {
  Random random{4};
  for (int trial = 0; trial < 300; ++trial) {
    CostMap map = random_map(random, 30);
    Party party = random_traveller(map, random);
    Party twin(map, {party.first().tile}, party.first().order, party.first().sight);
    const Walk first = walk(party, map);
    for (int index = 0; index < map.grid().size(); ++index) {
      if (party.team.belief.seen[index] != Belief::never) continue;
      map.set_weight(map.grid().tile(index), static_cast<Weight>(random.below(3)));
    }
    ASSERT_EQ(walk(twin, map).tiles, first.tiles) << trial;
  }
}

TEST(Travel, ALargeUnitKeepsOutOfNarrowGaps) {
  const test::Drawing rows{"S..#.G.", ".......", "...#...", "...#...", ".......", "......."};
  const CostMap map = drawn_map(rows, {}, {.unit_size = 2});
  Party party = traveller(map, rows, 3);
  EXPECT_THAT(walk(party, map).tiles, testing::Contains(Tile{3, 4}));
  EXPECT_EQ(party.first().status, Status::reached);
}

}  // namespace
}  // namespace reeve
