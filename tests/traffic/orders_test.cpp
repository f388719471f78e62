// Orders beyond going to a tile.
#include <cmath>
#include <numeric>

#include "base/util.hpp"
#include "street.hpp"

namespace reeve::test {
namespace {

using ::testing::UnorderedElementsAre;

int apart(const Street& street, char a, char b) {
  return street.traffic.map().grid().steps(street[a].tile, street[b].tile);
}

TEST(Orders, OnOpenGroundAUnitWalksAStraightLine) {
  for_each_seed(24, [](Random& random) {
    const Layout layout = random.chance(30) ? Layout::hex_odd_rows : Layout::square;
    const Grid grid =
        *Grid::create({.width = 100, .height = 100, .layout = layout, .diagonals = random.chance(60)});
    Traffic traffic(CostMap(grid, {.diagonals_cost_more = random.chance(70)}));
    const Tile start{random.between(1, 98), random.between(1, 98)};
    const Tile goal{random.between(1, 98), random.between(1, 98)};
    ASSERT_TRUE(traffic.add({1}, start));
    traffic.order(UnitId{1}, goal);
    const Offset whole = grid.offset(start, goal);
    while (!traffic.calm()) {
      traffic.tick();
      const Offset gone = grid.offset(start, traffic.find({1})->tile);
      ASSERT_LE(std::abs(gone.u * whole.v - gone.v * whole.u), std::hypot(whole.u, whole.v));
    }
  });
}

TEST(Orders, AUnitStopsAsSoonAsItIsInRange) {
  Street street({"A........#.B"});
  street.traffic.change(id('B'), {.team = 1});
  street.traffic.approach(id('A'), id('B'), 4);
  EXPECT_EQ(street.run(), 7);
  EXPECT_EQ(apart(street, 'A', 'B'), 4);
  EXPECT_EQ(street['A'].status, Status::reached);
  street.traffic.approach(id('A'), id('B'), 2);
  street.run();
  EXPECT_EQ(street['A'].status, Status::unreachable);
  street.traffic.order(id('A'), {0, 0}, {.range = 2});
  street.run();
  EXPECT_EQ(street['A'].tile, (Tile{2, 0}));
}

TEST(Orders, RangeCountsFromTheEdgeOfALargeUnitAndAttackersSurroundIt) {
  Street street({"A..........",  //
                 "B..........",  //
                 "C......T...",  //
                 "D..........",  //
                 "E.........."},
                {});
  street.enlarge("T", 3);
  street.traffic.change(id('T'), {.team = 1});
  for (const char letter : std::string("ABCDE")) street.traffic.approach(id(letter), id('T'));
  street.run();
  for (const char letter : std::string("ABCDE")) EXPECT_EQ(apart(street, letter, 'T'), 2);
}

TEST(Orders, AFormationThatIsShutOutKeepsItsWaypoints) {
  for (const bool by_enemy : {false, true}) {
    Street street({"A.........#........",  //
                   "B........1g....2..3",  //
                   "C.........#........"},
                  {});
    street.traffic.order(Street::ids("ABC"), street.spot('2'), {.formation = Formation::line});
    street.traffic.queue(Street::ids("ABC"), street.spot('3'), {.formation = Formation::line});
    street.run(3);
    if (by_enemy) {
      ASSERT_TRUE(street.traffic.add(id('G'), street.spot('g'), {.team = 1}));
    } else {
      street.traffic.set_weight(street.spot('g'), wall);
    }
    for (int tick = 0; tick < 200; ++tick)
      ASSERT_THAT(checked_tick(street.traffic).arrived, testing::IsEmpty()) << by_enemy;
    for (const char letter : std::string("ABC")) {
      EXPECT_EQ(street[letter].status, Status::unreachable) << by_enemy;
      EXPECT_EQ(street[letter].waypoints.size(), 2);
    }
  }
}

TEST(Orders, AsNearAsItCanGetHoldsForARangeToo) {
  Street street({"A....B......"});
  street.traffic.hold(id('B'));
  street.traffic.order(id('A'), {11, 0}, {.nearest = true, .range = 2});
  street.run();
  EXPECT_EQ(std::pair(street['A'].tile, street['A'].status), std::pair(Tile{4, 0}, Status::partial));
}

TEST(Orders, WhoIsDoneWithAPlaceLeavesItEvenInACorridor) {
  Street street({"A...1...B"});
  for (const char letter : {'A', 'B'}) street.traffic.order(id(letter), street.spot('1'), {.use_ticks = 2});
  street.run(30);
  EXPECT_TRUE(street['A'].waypoints.empty() && street['B'].waypoints.empty()) << picture(street.traffic);
}

TEST(Orders, AClickOnWaterNearAnIslandLeadsToTheShore) {
  for (const bool taken : {false, true}) {
    Street street({"A....#####....",  //
                   ".....###1#....",  //
                   ".....#####...."},
                  {});
    if (taken) {
      ASSERT_TRUE(street.traffic.add(id('B'), street.spot('1')));
    }
    street.traffic.order(id('A'), {7, 1});
    street.run();
    EXPECT_EQ(std::pair(street['A'].tile, street['A'].status), std::pair(Tile{4, 1}, Status::partial))
        << taken;
  }
}

TEST(Orders, AMemberThatCanCrossGoesOnWhenItsFormationGoesAsNearAsItCan) {
  Street street({"A....#.....", "B....#...1."}, {});
  const int flies = *street.traffic.add_class(CostMap(street.traffic.map().grid()), 1);
  ASSERT_TRUE(street.traffic.change_class(id('B'), flies));
  street.traffic.order(Street::ids("AB"), street.spot('1'), {.nearest = true, .formation = Formation::line});
  street.run();
  EXPECT_EQ(std::pair(street['A'].status, street['B'].status), std::pair(Status::partial, Status::reached));
  EXPECT_EQ(street['B'].tile, street.spot('1'));
}

TEST(Orders, EscortsAndAttackersOfAParkedUnitAllComeToRestInRange) {
  for_each_seed(20, [](Random& random) {
    Traffic traffic(CostMap(*Grid::create({.width = 30, .height = 20})));
    ASSERT_TRUE(traffic.add({0}, {20, 10}));
    traffic.hold({0});
    const bool escort = random.chance(50);
    for (int unit = 1; unit <= 7; ++unit) {
      while (!traffic.add({unit}, {random.below(10), random.below(20)})) continue;
      escort ? traffic.follow({unit}, {0}, 1) : traffic.approach({unit}, {0}, 1);
    }
    run_until_calm(traffic, 200);
    for (int unit = 1; unit <= 7; ++unit)
      EXPECT_EQ(traffic.map().grid().steps(traffic.find({unit})->tile, {20, 10}), 1);
  });
}

TEST(Orders, AnEscortKeepsUpAndEndsWithItsTarget) {
  Street street({"B.........#.........",  //
                 ".A........#........a",  //
                 "C.........#.........",  //
                 "...................."},
                {});
  for (const char letter : {'B', 'C'}) street.traffic.follow(id(letter), id('A'), 2);
  for (int tick = 0; !street.traffic.calm(); ++tick) {
    street.run(1);
    ASSERT_LE(std::max(apart(street, 'A', 'B'), apart(street, 'A', 'C')), 5);
    ASSERT_LT(tick, 40);
  }
  EXPECT_EQ(street['A'].tile, street.spot('a'));
  EXPECT_LE(apart(street, 'A', 'B'), 2);
  EXPECT_EQ(street['B'].status, Status::working);
  street.traffic.remove(id('A'));
  EXPECT_THAT(checked_tick(street.traffic).arrived, UnorderedElementsAre(id('B'), id('C')));
  EXPECT_EQ(street['B'].status, Status::partial);
}

TEST(Orders, AttackMoveIsPauseApproachHoldAndResume) {
  Street street({"A.....x....y",  //
                 "............",  //
                 "...E........"});
  street.traffic.change(id('E'), {.team = 1});
  street.send('A', 'x');
  street.run(2);
  street.traffic.pause(id('A'));
  street.traffic.queue(id('A'), street.spot('y'));
  street.run(3);
  EXPECT_EQ(street['A'].tile, (Tile{2, 0}));
  street.traffic.approach(id('A'), id('E'));
  street.run();
  EXPECT_EQ(apart(street, 'A', 'E'), 1);
  street.traffic.hold(id('A'));
  street.traffic.resume(id('A'));
  EXPECT_EQ(street['A'].waypoints.size(), 2);
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('y'));
}

TEST(Orders, ANewOrderDropsThoseThatWerePaused) {
  Street street({"x.A..a"});
  street.traffic.pause(id('A'));
  street.send('A', 'x');
  street.traffic.resume(id('A'));
  street.run();
  EXPECT_EQ(street['A'].tile, street.spot('x'));
}

TEST(Orders, AsNearAsYouCanEndsAtTheShoreOrAtTheGuard) {
  Street shore({"AB....##...",  //
                "CD....##.x.",  //
                "E.....##..."});
  shore.traffic.order(id('E'), shore.spot('x'), {.nearest = true});
  shore.run();
  EXPECT_EQ(shore['E'].tile, (Tile{5, 1}));
  shore.traffic.order(Street::ids("ABCD"), shore.spot('x'), {.nearest = true});
  shore.run();
  for (const char letter : std::string("ABCDE")) {
    EXPECT_GE(shore[letter].tile.x, 3);
    EXPECT_EQ(shore[letter].status, Status::partial);
  }
  Street guarded({"A...G.x"});
  guarded.traffic.hold(id('G'));
  guarded.traffic.order(id('A'), guarded.spot('x'), {.nearest = true});
  guarded.run();
  EXPECT_EQ(guarded['A'].tile, (Tile{3, 0}));
  EXPECT_EQ(guarded['A'].status, Status::partial);
}

/// Harvesters go to and fro between their fields and a dock at the end of a lane. Returns each one's
/// dockings.
std::vector<int> harvest(int harvesters, int depth, int size, int use_ticks, int ticks) {
  const Grid grid = *Grid::create({.width = depth + 12 * size, .height = 7 * size});
  CostMap map(grid, {.unit_size = size});
  for (int index = 0; index < grid.size(); ++index) {
    if (const Tile tile = grid.tile(index); tile.x < depth && tile.y / size != 3) map.set_weight(tile, wall);
  }
  Traffic traffic(map);
  const int middle = (size - 1) / 2;
  const Tile dock{middle, 3 * size + middle};
  const auto field = [&](int i) {
    return Tile{grid.width() - (1 + i / 7) * size + middle, i % 7 * size + middle};
  };
  for (int i = 0; i < harvesters; ++i) {
    EXPECT_TRUE(traffic.add({i}, field(i)));
    traffic.order(UnitId{i}, dock, {.use_ticks = use_ticks});
  }
  std::vector<int> dockings(harvesters);
  std::vector<bool> laden(harvesters, true);
  for (int tick = 0; tick < ticks; ++tick) {
    for (const UnitId unit : checked_tick(traffic).arrived) {
      const auto i = static_cast<int>(unit.value);
      laden[i] = !(laden[i] && traffic.find(unit)->tile == dock);
      dockings[i] += laden[i] ? 0 : 1;
      laden[i] ? traffic.order(unit, dock, {.use_ticks = use_ticks}) : traffic.order(unit, field(i));
    }
  }
  return dockings;
}

int total(const std::vector<int>& numbers) { return std::accumulate(numbers.begin(), numbers.end(), 0); }

TEST(Docks, ACrowdWithPlainOrdersLetsTheDockedUnitOut) {
  EXPECT_GE(total(harvest(10, 1, 1, 0, 400)), 50);
  EXPECT_GE(total(harvest(20, 1, 1, 0, 400)), 40);
  EXPECT_GE(total(harvest(14, 4, 1, 0, 400)), 20);
  EXPECT_GE(total(harvest(8, 2, 2, 0, 400)), 20);
}

TEST(Docks, UnitsThatQueueAllGetTheirTurn) {
  for (const auto& [depth, size, least] : {std::tuple(1, 1, 35), {5, 1, 18}, {3, 2, 15}}) {
    const std::vector<int> dockings = harvest(10, depth, size, 3, 400);
    EXPECT_GE(total(dockings), least) << "depth " << depth;
    EXPECT_LE(std::ranges::max(dockings) - std::ranges::min(dockings), 1) << "depth " << depth;
  }
}

TEST(Docks, ThoseWhoWaitKeepOutOfTheLaneAndThoseWhoAreDoneLeave) {
  Street street({"####........A",  //
                 "####........B",  //
                 "x...........C",  //
                 "####........D",  //
                 "####........E"});
  street.traffic.order(Street::ids("ABCDE"), street.spot('x'), {.use_ticks = 5});
  std::map<UnitId, int> on_bench;
  for (int tick = 0; !street.traffic.calm(); ++tick) {
    street.run(1);
    const std::vector<Mover> units = referee::movers(street.traffic);
    ASSERT_LE(
        std::ranges::count_if(units, [](const Mover& unit) { return unit.tile.x <= 4 && unit.tile.y == 2; }),
        1);
    for (const Mover& unit : units) on_bench[unit.id] += unit.queueing == Queueing::in_use ? 1 : 0;
    ASSERT_LT(tick, 150);
  }
  for (const char letter : std::string("ABCDE")) {
    EXPECT_EQ(on_bench[id(letter)], 5);
    EXPECT_EQ(street[letter].status, Status::reached);
    EXPECT_GT(street[letter].tile.x, 3);
  }
}

TEST(Docks, ADoorIsUsedInTurnFromBothSides) {
  Street street({"A.....#.....a",  //
                 "B.....#.....b",  //
                 "......x......",  //
                 "c.....#.....C",  //
                 "d.....#.....D"});
  for (const char letter : std::string("ABCD")) {
    street.traffic.order(id(letter), street.spot('x'), {.use_ticks = 2});
    street.traffic.queue(id(letter), street.spot(static_cast<char>(letter - 'A' + 'a')));
  }
  EXPECT_LE(street.run(), 60);
  EXPECT_TRUE(street.all_in_place());
}

/// Nine units in a block on the left of a field, which has a wall with one gap if that is asked for.
struct Field {
  Field(Formation formation, Tile goal, bool gap, Shape shape = {}) : traffic(ground(gap, shape)) {
    for (int i = 0; i < 9; ++i)
      EXPECT_TRUE(traffic.add(units.emplace_back(UnitId{i}), {5 + i % 3 * 2, 9 + i / 3}));
    traffic.order(units, goal, {.formation = formation});
  }
  static CostMap ground(bool gap, Shape shape) {
    shape.width = 64;
    shape.height = 40;
    CostMap map(*Grid::create(shape));
    for (int y = 0; y < 40 && gap; ++y) map.set_weight({24, y}, y == 10 ? plain : wall);
    return map;
  }
  /// The width and height of the group.
  [[nodiscard]] Tile extent() const {
    const std::vector<Mover> all = referee::movers(traffic);
    const auto along = [&](int Tile::* axis) {
      const auto [low, high] =
          std::ranges::minmax(all, {}, [&](const Mover& unit) { return unit.tile.*axis; });
      return high.tile.*axis - low.tile.*axis + 1;
    };
    return {along(&Tile::x), along(&Tile::y)};
  }
  void run_to_column(int x) {
    for (int tick = 0; traffic.find({4})->tile.x < x && tick < 500; ++tick) checked_tick(traffic);
  }

  Traffic traffic;
  std::vector<UnitId> units;
};

TEST(Formations, TheyKeepTheirShapeNarrowAtAGapAndFormAgain) {
  const std::vector<std::pair<Formation, Tile>> shapes{{Formation::line, {1, 9}},
                                                       {Formation::column, {9, 1}},
                                                       {Formation::box, {3, 3}},
                                                       {Formation::as_they_stand, {5, 3}}};
  for (const auto& [formation, extent] : shapes) {
    for (const bool gap : {false, true}) {
      SCOPED_TRACE(std::to_string(static_cast<int>(formation)) + (gap ? " with a gap" : ""));
      Field field(formation, {56, 10}, gap);
      field.run_to_column(44);
      EXPECT_EQ(field.extent(), extent) << picture(field.traffic);
      EXPECT_LE(run_until_calm(field.traffic), 18);
      EXPECT_EQ(field.extent(), extent) << picture(field.traffic);
      for (const Mover& unit : referee::movers(field.traffic)) EXPECT_EQ(unit.status, Status::reached);
    }
  }
}

TEST(Formations, TheyFaceTheWayTheyGo) {
  Field field(Formation::line, {30, 10}, false, four_moves);
  field.traffic.queue(field.units, {30, 35}, {.formation = Formation::line});
  run_until_calm(field.traffic);
  EXPECT_EQ(field.extent(), (Tile{9, 1})) << picture(field.traffic);
  field.traffic.order(field.units, {50, 15}, {.formation = Formation::line});
  run_until_calm(field.traffic);
  EXPECT_EQ(field.extent(), (Tile{9, 9})) << picture(field.traffic);
}

TEST(Formations, AMembersRouteLeadsToItsLastPost) {
  Field field(Formation::box, {56, 10}, false);
  field.run_to_column(20);
  const Tile last = field.traffic.route({0}).back();
  run_until_calm(field.traffic);
  EXPECT_EQ(field.traffic.find({0})->tile, last);
}

TEST(Formations, OnHexesALineLiesAcrossItsWay) {
  Field field(Formation::line, {56, 10}, true, {.layout = Layout::hex_odd_rows});
  run_until_calm(field.traffic);
  EXPECT_EQ(field.extent().y, 9);
  EXPECT_LE(field.extent().x, 2);
}

}  // namespace
}  // namespace reeve::test
