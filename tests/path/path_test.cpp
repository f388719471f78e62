#include "reeve/path.hpp"

#include <cmath>
#include <thread>

#include "base/util.hpp"
#include "reeve/sight.hpp"
#include "reeve/space.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

using test::Drawing;
using test::drawn_map;
using test::mark;
using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::Field;
using testing::IsEmpty;
using testing::Not;

constexpr int east = 0;
constexpr int south = 1;
constexpr int south_east = 4;

/// From S to G.
Path solve(const Drawing& rows, const PathOptions& options = {}, const Shape& shape = {}) {
  return Pathfinder().find(drawn_map(rows, shape), mark(rows, 'S'), mark(rows, 'G'), options);
}

TEST(Path, AGoalThatIsCutOffOrAWallIsRefusedWithoutASearch) {
  const Drawing rows{"S..#.",  //
                     "...#G"};
  for (const Tile goal : {mark(rows, 'G'), Tile{3, 0}}) {
    const Path path = Pathfinder().find(drawn_map(rows), mark(rows, 'S'), goal, {.list_visited = true});
    EXPECT_EQ(path.status, Status::unreachable);
    EXPECT_THAT(path.tiles, IsEmpty());
    EXPECT_THAT(path.visited, IsEmpty());
  }
}

TEST(Path, OfTheTilesEquallyNearACutOffGoalTheCheapestIsTaken) {
  const Drawing rows{"...9...",  //
                     "..###..",  //
                     "..#G#x.",  //
                     "..###..",  //
                     "...9..S"};
  const Path path = solve(rows, {.nearest = true});
  EXPECT_EQ(path.status, Status::partial);
  EXPECT_EQ(path.tiles.back(), mark(rows, 'x'));
}

TEST(Path, AUnitWalksUpToAnOccupiedGoalWithoutFloodingTheMap) {
  const Tile goal{25, 20};
  const CostOverlay occupied = [&](Tile tile) { return tile == goal ? impassable : 0; };
  const Path path = Pathfinder().find(CostMap(*Grid::create({40, 40})), {20, 20}, goal,
                                      {.nearest = true, .list_visited = true, .overlay = occupied});
  EXPECT_EQ(path.tiles.back(), (Tile{24, 20}));
  EXPECT_LT(path.visited.size(), 20);
}

TEST(Path, ADetourByRoadBeatsTheDirectWay) {
  CostMap map = drawn_map({"........", "........", "........"});
  for (int x = 0; x < 8; ++x) map.set_way({x, 0}, Way::road);
  EXPECT_EQ(Pathfinder().find(map, {0, 2}, {7, 2}).cost, 4 * straight_step + 7 * straight_step / 3);
  for (int x = 0; x < 8; ++x) map.set_way({x, 0}, Way::rail);
  EXPECT_EQ(Pathfinder().find(map, {0, 2}, {7, 2}).cost, 4 * straight_step);
}

TEST(Path, OneSwampOnAnEvenMapIsNotIgnored) {
  CostMap map = drawn_map({".....", "....."});
  Pathfinder finder;
  EXPECT_THAT(finder.find(map, {0, 0}, {4, 0}).tiles, Contains(Tile{2, 0}));
  map.set_weight({2, 0}, 9);
  EXPECT_THAT(finder.find(map, {0, 0}, {4, 0}).tiles, Not(Contains(Tile{2, 0})));
}

TEST(Path, TheShortWayCrossesBothSeamsDiagonally) {
  const Path path = solve({"S....",  //
                           ".....",  //
                           "....G"},
                          {}, {.wrap_x = true, .wrap_y = true});
  EXPECT_THAT(path.tiles, ElementsAre(Tile{0, 0}, Tile{4, 2}));
  EXPECT_EQ(path.cost, diagonal_step);
}

TEST(Path, ShortQueriesOnALargeMapVisitLittleAndOutlastTheSearchCounter) {
  CostMap map(*Grid::create({300, 300}));
  map.set_weight({0, 0}, 2);
  Pathfinder finder;
  EXPECT_LE(finder.find(map, {100, 100}, {107, 103}, {.list_visited = true}).visited.size(), 8);
  for (int query = 0; query < 70'000; ++query) {
    const Tile start{query % 290, 5 + query / 290};
    if (finder.find(map, start, {start.x + 1, start.y + 1}).cost != diagonal_step) FAIL() << query;
  }
}

TEST(Path, AlongARowOrColumnItIsStraightEvenIfZigzagsCostTheSame) {
  const CostMap map =
      drawn_map({"2222221", "2222222", "2222222", "2222222", "2222222"}, {}, {.diagonals_cost_more = false});
  EXPECT_THAT(Pathfinder().find(map, {0, 2}, {6, 2}).tiles, Each(Field(&Tile::y, 2)));
  EXPECT_THAT(Pathfinder().find(map, {3, 4}, {3, 0}).tiles, Each(Field(&Tile::x, 3)));
}

TEST(Path, WithFreeDiagonalsItMakesNoNeedlessBow) {
  CostMap map(*Grid::create({12, 12}), {.diagonals_cost_more = false});
  const auto between_the_rows = Each(Field(&Tile::y, testing::AnyOf(5, 6)));
  EXPECT_THAT(Pathfinder().find(map, {0, 5}, {11, 6}).tiles, between_the_rows);
  EXPECT_THAT(Pathfinder().find(map, {0, 5}, {11, 6}, {.movement = Movement{}}).tiles, between_the_rows);
}

TEST(Path, OnRequestItKeepsWithinATileOfTheLineOverOpenGround) {
  Random random{1};
  Pathfinder finder;
  for (int round = 0; round < 200; ++round) {
    Shape shape = test::random_grid(random, 24).shape();
    shape.wrap_x = shape.wrap_y = false;
    const Space space{*Grid::create(shape)};
    // A diamond's notched border counts as wall, and would bend the path.
    const CostMap map(space.grid, {Corners::always_cut, random.chance(50)});
    const Tile start = space.grid.tile(random.below(space.grid.size()));
    const Tile goal = space.grid.tile(random.below(space.grid.size()));
    const Position a = space.centre(start);
    const Position b = space.centre(goal);
    for (const Position at : space.points(finder.find(map, start, goal, {.straight = true}).tiles)) {
      ASSERT_LE(std::abs((b.x - a.x) * (at.y - a.y) - (b.y - a.y) * (at.x - a.x)),
                std::hypot(b.x - a.x, b.y - a.y) + 1e-9)
          << round;
    }
  }
}

TEST(Path, TheStartMayBeTheGoalInAWallOrOffTheMap) {
  const CostMap map = drawn_map({"#.."});
  Pathfinder finder;
  EXPECT_THAT(finder.find(map, {1, 0}, {1, 0}).tiles, ElementsAre(Tile{1, 0}));
  EXPECT_EQ(finder.find(map, {0, 0}, {2, 0}).status, Status::unreachable);
  EXPECT_EQ(finder.find(map, {0, 0}, {2, 0}, {.leave_wall = true}).cost, 2 * straight_step);
  EXPECT_EQ(finder.find(map, {-1, 0}, {2, 0}, {.nearest = true, .leave_wall = true}).status,
            Status::unreachable);
  EXPECT_EQ(finder.find(map, {1, 0}, {9, 9}).status, Status::unreachable);
  EXPECT_EQ(finder.find(map, {1, 0}, {2'000'000'000, 9}, {.nearest = true}).tiles.back(), (Tile{2, 0}));
}

TEST(CostMap, DiagonalsSqueezePastAsManyWallsAsTheSettingAllows) {
  const auto open = [](const Drawing& rows, Corners corners) {
    return drawn_map(rows, {}, {corners}).step_cost({0, 0}, south_east) != impassable;
  };
  EXPECT_FALSE(open({".#", ".."}, Corners::never_cut));
  EXPECT_TRUE(open({".#", ".."}, Corners::past_one_wall));
  EXPECT_FALSE(open({".#", "#."}, Corners::past_one_wall));
  EXPECT_TRUE(open({".#", "#."}, Corners::always_cut));
}

TEST(CostMap, NoDiagonalSlipsThroughAThinWallOrDodgesARiver) {
  CostMap map = drawn_map({"..", ".."}, {}, {Corners::always_cut});
  for (const int y : {0, 1}) map.set_edge({0, y}, east, impassable);
  EXPECT_EQ(map.regions(), 2);
  for (const int y : {0, 1}) map.set_edge({0, y}, east, 1000);
  EXPECT_EQ(map.step_cost({0, 0}, south_east), diagonal_step + 1000);
}

TEST(Path, ALedgeIsJumpedDownAndTheStairsLeadBackUp) {
  CostMap map = drawn_map({"...", "..."});
  for (int x = 0; x < 3; ++x) map.set_edge({x, 1}, map.grid().opposite(south), impassable, Travel::one_way);
  Pathfinder finder;
  EXPECT_EQ(finder.find(map, {0, 0}, {0, 1}).cost, straight_step);
  EXPECT_EQ(finder.find(map, {0, 1}, {0, 0}).status, Status::unreachable);
  map.set_link({1, 1}, {2, 0}, 5, Travel::one_way);
  EXPECT_THAT(finder.find(map, {0, 1}, {1, 0}).tiles,
              ElementsAre(Tile{0, 1}, Tile{1, 1}, Tile{2, 0}, Tile{1, 0}));
}

TEST(Path, ALargeUnitPassesTheWideGapAndStraddlesNoFence) {
  CostMap map = drawn_map({".....",  //
                           "..#..",  //
                           "..#..",  //
                           ".....",  //
                           "....."},
                          {}, {.unit_size = 2});
  EXPECT_THAT(Pathfinder().find(map, {0, 0}, {3, 0}).tiles, Contains(Tile{2, 3}));
  map.set_edge({2, 3}, south, impassable);
  EXPECT_FALSE(map.connected({0, 0}, {3, 0}));
}

TEST(Path, DangerIsAvoidedAndLeavesTheMapAsItWas) {
  const Drawing rows{"S.x.G", "....."};
  const CostOverlay danger = [&](Tile tile) { return tile == mark(rows, 'x') ? 5 * straight_step : 0; };
  EXPECT_THAT(solve(rows, {.overlay = danger}).tiles, Not(Contains(mark(rows, 'x'))));
  EXPECT_EQ(solve(rows).cost, 4 * straight_step);
}

TEST(Turns, TheLastPointPaysForAMountainSoTheCostlierWayIsQuicker) {
  const Drawing rows{"S.9G", "#..."};
  const Path path = solve(rows, {.movement = Movement{3 * straight_step}}, {.diagonals = false});
  EXPECT_THAT(path.turn_ends, ElementsAre(2, 3));
  EXPECT_EQ(path.cost, 11 * straight_step);
  EXPECT_EQ(solve(rows, {.movement = Movement{3 * straight_step, 0, false}}, {.diagonals = false}).cost,
            5 * straight_step);
}

TEST(Turns, AZoneOfControlEndsTheReach) {
  CostMap map = drawn_map({"......"});
  map.set_ends_turn({3, 0}, true);
  const std::vector<InReach> expected{{{1, 0}, 8 * straight_step}, {{2, 0}, 7 * straight_step}, {{3, 0}, 0}};
  map.set_weight({0, 0}, wall);
  EXPECT_TRUE(Pathfinder().reach(map, {1, 0}, {8 * straight_step}) == expected);
}

TEST(Path, APausedSearchNoticesAnEdit) {
  CostMap map = drawn_map({"......2", "......."});
  const std::array goals{Tile{5, 0}};
  Pathfinder finder;
  DistanceField field;
  finder.begin(map, {0, 0}, goals);
  field.begin(map, goals);
  Budget budget{3};
  EXPECT_EQ(finder.resume(budget).status, Status::working);
  budget = {3};
  EXPECT_EQ(field.resume(budget), Status::working);
  map.set_weight({1, 0}, wall);
  budget = {};
  EXPECT_THAT(finder.resume(budget).tiles, Not(Contains(Tile{1, 0})));
  EXPECT_EQ(field.resume(budget), Status::reached);
  EXPECT_EQ(field.cost({0, 0}), finder.resume(budget).cost);
}

TEST(Path, ThreadsShareOneMap) {
  Random random{2};
  const CostMap map = Space{*Grid::create({60, 60})}.survey(
      [&](Position) { return static_cast<Weight>(random.between(1, 5)); });
  std::array<std::vector<Tile>, 3> paths;
  {
    std::vector<std::jthread> threads;
    threads.reserve(paths.size());
    for (auto& path : paths)
      threads.emplace_back([&] { path = Pathfinder().find(map, {0, 0}, {59, 50}).tiles; });
  }
  EXPECT_THAT(paths, Each(Pathfinder().find(map, {0, 0}, {59, 50}).tiles));
}

TEST(Path, ManyQueriesGetTheAnswersOfSingleOnesOnAnyThreads) {
  Random random{3};
  const CostMap map =
      Space{*Grid::create({40, 40})}.survey([&](Position) { return static_cast<Weight>(random.below(5)); });
  std::vector<PathQuery> queries(150);
  for (PathQuery& query : queries) {
    query = {{random.below(41), random.below(40)}, {random.below(40), random.below(40)}};
    if (random.chance(30)) query.options.movement = Movement{random.between(1, 4) * straight_step};
  }
  const ParallelFor thread_each = [](int tasks, const std::function<void(int)>& body) {
    std::vector<std::jthread> threads(tasks);
    for (int i = 0; i < tasks; ++i) threads[i] = std::jthread(body, i);
  };
  Pathfinder finder;
  Pathfinder single;
  for (const auto& [parallel, asked] :
       {std::pair(thread_each, 150), {{}, 20}, {thread_each, 0}, {thread_each, 3}}) {
    const std::span some = std::span(queries).last(asked);
    const std::vector<Path>& paths = finder.find_all(map, some, parallel);
    ASSERT_EQ(count(paths), asked);
    for (int i = 0; i < asked; ++i) {
      const Path& path = single.find(map, some[i].start, some[i].goal, some[i].options);
      EXPECT_EQ(std::tie(paths[i].status, paths[i].cost, paths[i].tiles, paths[i].turn_ends),
                std::tie(path.status, path.cost, path.tiles, path.turn_ends));
    }
  }
}

TEST(Path, PointsSpentBelowZeroCountAsNone) {
  const CostMap map = drawn_map({"......"});
  const auto ends = [&](Cost spent) {
    return Pathfinder().find(map, {0, 0}, {5, 0}, {.movement = Movement{2 * straight_step, spent}}).turn_ends;
  };
  EXPECT_EQ(ends(-5), ends(0));
  EXPECT_NE(ends(straight_step), ends(0));
}

TEST(Path, CheapRailsDoNotHaveTilesExpandedOverAndOver) {
  for (const Cost rail_step : {0, 1, 13, 40}) {
    Random random{5};
    CostMap map(*Grid::create({96, 96}), {.rail_step = rail_step});
    for (int index = 0; index < map.grid().size(); ++index)
      map.set_way(map.grid().tile(index), random.chance(85) ? Way::rail : Way::none);
    const Path path = Pathfinder().find(map, {2, 3}, {92, 93}, {.list_visited = true});
    EXPECT_EQ(path.status, Status::reached);
    EXPECT_LT(count(path.visited), 2 * map.grid().size()) << rail_step;
  }
}

TEST(CostMap, ListsItsRecentEdits) {
  CostMap map = drawn_map({"..."});
  const std::int64_t seen = map.revision();
  map.set_weight({0, 0}, plain);
  map.set_weight({2, 0}, wall);
  EXPECT_THAT(*map.edited_since(seen), ElementsAre(Tile{2, 0}));
  for (int edit = 0; edit < 5000; ++edit) map.set_ends_turn({0, 0}, edit % 2 == 0);
  EXPECT_FALSE(map.edited_since(seen));
  EXPECT_EQ(map.edited_since(map.revision() - 1000)->size(), 1000);
}

TEST(Space, APathRoundAPillarKeepsItsCornersAndClearsIt) {
  const Space space{*Grid::create({40, 20}), {-10, -5}, 0.5};
  const auto in_pillar = [](Position at) { return std::abs(at.x) < 2 && std::abs(at.y) < 2; };
  const CostMap map = space.survey([&](Position at) { return in_pillar(at) ? wall : plain; });
  EXPECT_EQ(space.centre(*space.snap(map, {1.5, 0.3})), (Position{2.25, 0.25}));
  EXPECT_EQ(space.snap(map, {-1000, -1000}), (Tile{0, 0}));
  EXPECT_FALSE(space.snap(map, {std::nan(""), 0}));
  const Path path = Pathfinder().find(map, *space.tile_at({-9, 0}), *space.tile_at({9, 0}));
  const std::vector<Position> corners = space.straightened(map, path.tiles);
  EXPECT_LE(corners.size(), 4);
  EXPECT_EQ(corners.back(), space.points(path.tiles).back());
}

TEST(Space, OnEveryLayoutSnapsAreNearestAndStraightWalksTouchNoWall) {
  Random random{3};
  for (int round = 0; round < 150; ++round) {
    Shape shape = test::random_grid(random, 16).shape();
    shape.wrap_x = shape.wrap_y = false;
    const Space space{*Grid::create(shape), {3, -7}, 2};
    const CostMap map = space.survey([&](Position) { return random.chance(15) ? wall : plain; });
    const Position point{random.between(-100, 400) / 10.0, random.between(-200, 300) / 10.0};
    const auto away = [&](Tile tile) {
      return std::hypot(space.centre(tile).x - point.x, space.centre(tile).y - point.y);
    };
    const Tile start = space.snap(map, point).value();
    for (int index = 0; index < space.grid.size(); ++index) {
      const Tile tile = space.grid.tile(index);
      ASSERT_TRUE(!map.walkable(tile) || away(tile) > away(start) - 1e-9) << round;
    }
    const Tile goal = space.grid.tile(random.below(space.grid.size()));
    const auto corners = space.straightened(map, Pathfinder().find(map, start, goal).tiles);
    for (int i = 1; i < count(corners); ++i) {
      for (int part = 0; part <= 37; ++part) {
        const Position at{std::lerp(corners[i - 1].x, corners[i].x, part / 37.0),
                          std::lerp(corners[i - 1].y, corners[i].y, part / 37.0)};
        ASSERT_TRUE(map.walkable(space.tile_at(at).value_or(start))) << round;
      }
    }
  }
}

TEST(Sight, AWallCastsAShadowAndIsItselfSeen) {
  const CostMap map = drawn_map({".....", ".#...", "....."});
  const auto seen = field_of_view(map.grid(), {0, 1}, 9, [&](Tile tile) { return !map.walkable(tile); });
  EXPECT_THAT(seen, Contains(Tile{1, 1}));
  EXPECT_THAT(seen, Contains(Tile{2, 0}));
  EXPECT_THAT(seen, Not(Contains(Tile{2, 1})));
  EXPECT_THAT(seen, Not(Contains(Tile{4, 0})));
}

TEST(Sight, LinesAreShortestAndTheViewAgreesWithThemBothWays) {
  Random random{4};
  for (int round = 0; round < 300; ++round) {
    const Grid grid = test::random_grid(random, 12);
    const CostMap map = Space{grid}.survey([&](Position) { return random.chance(20) ? wall : plain; });
    const Opaque opaque = [&](Tile tile) { return map.weight(tile) == wall; };
    const Tile eye = grid.tile(random.below(grid.size()));
    const auto seen = field_of_view(grid, eye, 50, opaque);
    for (int index = 0; index < grid.size(); ++index) {
      const Tile tile = grid.tile(index);
      const auto tiles = line(grid, eye, tile);
      ASSERT_EQ(count(tiles), grid.steps(eye, tile) + 1) << round;
      ASSERT_EQ(tiles.back(), tile);
      for (int i = 1; i < count(tiles); ++i) ASSERT_TRUE(grid.direction(tiles[i - 1], tiles[i])) << round;
      ASSERT_EQ(in_sight(grid, eye, tile, opaque), in_sight(grid, tile, eye, opaque)) << round;
      // Round a map that wraps, a tile can also be seen the long way.
      if (opaque(tile) || grid.shape().wrap_x || grid.shape().wrap_y) continue;
      ASSERT_EQ(contains(seen, tile),
                grid.distance_squared(eye, tile) <= 50 && in_sight(grid, eye, tile, opaque))
          << round;
    }
  }
}

}  // namespace
}  // namespace reeve
