// Mixed traffic, selections, planners, sight and saves through the C API, beside the same through C++.
#include "handles.hpp"
#include "reeve/move_planner.hpp"
#include "reeve/text/traffic.hpp"
#include "support/junction.hpp"

namespace reeve::test {
namespace {

using testing::ElementsAre;

Owned<reeve_map> c_map(const Drawing& rows, int unit_size = 1) {
  const CostMap map = drawn_map(rows);
  const reeve_grid grid = grid_of(map.grid().width(), map.grid().height());
  auto settings = got<reeve_map_settings>(reeve_map_settings_init);
  settings.unit_size = unit_size;
  return made<reeve_map>(reeve_map_create, &grid, &settings, &map.weights()[0], map.grid().size());
}

reeve_status put_mover(reeve_traffic* traffic, std::int64_t id, reeve_tile tile, int movement_class = 0,
                       int team = 0) {
  auto mover = got<reeve_mover>(reeve_mover_init);
  std::tie(mover.id, mover.tile, mover.movement_class, mover.team) = std::tie(id, tile, movement_class, team);
  return reeve_traffic_put(traffic, &mover);
}

TEST(CTraffic, ASaveOfCppPlaysOnInCWithEveryKindOfOrder) {
  Traffic twin = busy_junction();
  const auto traffic = made<reeve_traffic>(reeve_traffic_load, traffic_text(twin).c_str());
  const auto send = [&](const std::vector<std::int64_t>& ids, reeve_order order) {
    order.size = sizeof order;
    EXPECT_OK(reeve_traffic_send(traffic, ids.data(), length_of(ids), &order));
  };
  send({0, 1, 2}, {.queued = 1, .goal = {9, 9}, .target = REEVE_NONE, .formation = REEVE_BOX});
  twin.queue(std::vector<UnitId>{{0}, {1}, {2}}, {9, 9}, {.formation = Formation::box});
  send({3}, {.target = 16, .range = 3, .escort = 1});
  twin.order(UnitId{3}, {0, 8}, {.range = 3, .target = {16}, .escort = true});
  send({4}, {.goal = {25, 11}, .target = REEVE_NONE, .nearest = 1, .use_ticks = 2});
  twin.order(UnitId{4}, {25, 11}, {.nearest = true, .use_ticks = 2});
  EXPECT_OK(reeve_traffic_resume(traffic, 15));
  twin.resume({15});
  EXPECT_OK(reeve_traffic_pause(traffic, 12));
  twin.pause({12});
  EXPECT_OK(reeve_traffic_face(traffic, 5, 2));
  twin.face({5}, 2);
  const std::array teams{0, 1};
  EXPECT_OK(reeve_traffic_set_door(traffic, {6, 2}, 0, teams.data(), 2));
  twin.set_door({{6, 2}, {0, 1}});
  EXPECT_OK(reeve_traffic_set_class_weight(traffic, 2, {9, 8}, REEVE_WALL));
  twin.set_weight({9, 8}, wall, 2);
  for (int tick = 0; tick < 60; ++tick) {
    EXPECT_OK(reeve_traffic_tick(traffic, nullptr));
    const TrafficReport& report = twin.tick();
    for (const reeve_mover& mover : listed<reeve_mover>(reeve_traffic_movers, traffic)) {
      const Mover& same = *twin.find({mover.id});
      ASSERT_EQ(std::tuple(mover.facing, mover.step_delay, mover.queueing, mover.holding, mover.stepped),
                std::tuple(same.facing, same.step_delay, int(same.queueing), same.holding,
                           std::ranges::count(report.stepped, same.id)));
    }
  }
  EXPECT_TRUE(said(reeve_traffic_save, traffic) == traffic_text(twin));
  EXPECT_EQ(listed<reeve_order>(reeve_traffic_waypoints, traffic, 12, 1).at(0).goal, (reeve_tile{23, 7}));
  EXPECT_EQ(listed<reeve_order>(reeve_traffic_waypoints, traffic, 3, 0).at(0).target, 16);
  EXPECT_THAT(listed<int>(reeve_traffic_get_door, traffic, reeve_tile{6, 2}, 0), ElementsAre(0, 1));
  EXPECT_EQ(got<reeve_traffic_settings>(reeve_traffic_get_settings, traffic).classes, 4);
}

TEST(CTraffic, ClassesKeepToTheirSizesAndLayers) {
  const Drawing rows(4, "......");
  const auto traffic = made<reeve_traffic>(reeve_traffic_create, c_map(rows), nullptr);
  const int tanks = got<int>(reeve_traffic_add_class, traffic, c_map(rows, 2), 0);
  const int aircraft = got<int>(reeve_traffic_add_class, traffic, c_map(rows), 1);
  EXPECT_OK(put_mover(traffic, 7, {0, 0}, tanks));
  EXPECT_FAULT(put_mover(traffic, 8, {1, 1}), REEVE_REFUSED, "unit 7");
  EXPECT_OK(put_mover(traffic, 8, {1, 1}, aircraft));
  EXPECT_EQ(put_mover(traffic, 8, {1, 1}), REEVE_REFUSED);
  EXPECT_EQ(got<std::int64_t>(reeve_traffic_at, traffic, reeve_tile{1, 1}, REEVE_NONE), 7);
  EXPECT_EQ(got<std::int64_t>(reeve_traffic_at, traffic, reeve_tile{1, 1}, 1), 8);
  EXPECT_OK(put_mover(traffic, 8, {3, 1}));
  EXPECT_FAULT(put_mover(traffic, 7, {2, 0}, tanks), REEVE_REFUSED, "share a tile");
  EXPECT_OK(put_mover(traffic, 7, {1, 0}, tanks));
  EXPECT_THAT(listed<reeve_tile>(reeve_traffic_covered, traffic, 7), testing::SizeIs(4));
  EXPECT_FAULT(reeve_traffic_set_class_map(traffic, tanks, c_map(rows)), REEVE_BAD_ARGUMENT, "unit_size");
  EXPECT_OK(reeve_traffic_set_door(traffic, {5, 3}, 0, nullptr, 0));
  EXPECT_EQ(
      got<int>(reeve_map_get_weight, made<reeve_map>(reeve_traffic_unit_map, traffic, 8), reeve_tile{5, 3}),
      REEVE_WALL);
  EXPECT_OK(reeve_traffic_remove_door(traffic, {5, 3}, 0));
  EXPECT_THAT(listed<reeve_tile_value>(reeve_traffic_doors, traffic), testing::IsEmpty());
}

TEST(CSelection, ClicksSelectMoveAttackAndCancel) {
  const auto traffic = made<reeve_traffic>(reeve_traffic_create, c_map({"........"}), nullptr);
  EXPECT_OK(put_mover(traffic, 1, {0, 0}));
  EXPECT_OK(put_mover(traffic, 2, {5, 0}, 0, 1));
  const auto selection = made<reeve_selection>(reeve_selection_create, 0);
  EXPECT_OK(reeve_selection_set_range(selection, 1, 2 * REEVE_STRAIGHT_STEP, 3));
  const auto click = [&](int x) {
    return got<reeve_click>(reeve_selection_click, selection, traffic, reeve_tile{x, 0});
  };
  EXPECT_EQ(click(0).kind, REEVE_CLICK_SELECTED);
  EXPECT_EQ(got<std::int64_t>(reeve_selection_selected, selection), 1);
  EXPECT_EQ(listed<reeve_tile>(reeve_selection_in_range, selection).size(), 3);
  EXPECT_EQ(click(3).kind, REEVE_CLICK_CANCELLED);
  click(0);
  EXPECT_EQ(click(1).kind, REEVE_CLICK_MOVED);
  click(0);
  const reeve_click attack = click(5);
  EXPECT_EQ(std::tuple(attack.kind, attack.target, attack.tile.x), std::tuple(REEVE_CLICK_ATTACKED, 2, 2));
  EXPECT_EQ(listed<reeve_order>(reeve_traffic_waypoints, traffic, 1, 0).at(0).goal.x, 2);
}

TEST(CPlanner, ThePlanIsThatOfCpp) {
  const Drawing rows{".....", "##.##"};
  const std::array<reeve_trip, 2> trips{{{{0, 0}, {4, 0}}, {{4, 0}, {0, 0}}}};
  const auto planner = made<reeve_planner>(reeve_planner_create, c_map(rows), trips.data(), 2);
  std::int32_t length = 0;
  EXPECT_FAULT(reeve_planner_route(planner, 0, nullptr, 0, &length), REEVE_NOT_FOUND, "no plan");
  EXPECT_EQ(got<reeve_move_plan>(reeve_planner_solve, planner, REEVE_NONE).outcome, REEVE_REACHED);
  const auto plan = got<reeve_move_plan>(reeve_planner_improve, planner, 5000);
  MovePlanner twin =
      *MovePlanner::create(drawn_map(rows), std::vector<Trip>{{{0, 0}, {4, 0}}, {{4, 0}, {0, 0}}});
  Budget whole;
  Budget some{5000};
  twin.solve(whole);
  twin.improve(some);
  EXPECT_EQ(std::pair(plan.sum_of_costs, plan.lower_bound), std::pair(twin.sum_of_costs(), std::int64_t{8}));
  for (const int trip : {0, 1}) {
    std::vector<Tile> route;
    for (const auto [x, y] : listed<reeve_tile>(reeve_planner_route, planner, trip)) route.push_back({x, y});
    EXPECT_EQ(route, twin.plan()[trip]);
  }
  const auto hopeless = made<reeve_planner>(reeve_planner_create, c_map({"....."}), trips.data(), 2);
  EXPECT_EQ(got<reeve_move_plan>(reeve_planner_solve, hopeless, REEVE_NONE).outcome, REEVE_UNREACHABLE);
}

TEST(CSight, WallsBlockTheViewUntilTheGameSaysOtherwise) {
  const auto map = c_map({"...#..."});
  const auto sees = [&](int from, int to) {
    return got<int>(reeve_map_in_sight, map, reeve_tile{from, 0}, reeve_tile{to, 0});
  };
  const auto view = [&](int cone) {
    return listed<reeve_tile>(reeve_map_field_of_view, map, reeve_tile{2, 0}, 100, 0, cone).size();
  };
  EXPECT_EQ(std::tuple(sees(0, 2), sees(2, 6), view(360), view(90)), std::tuple(1, 0, 4, 2));
  EXPECT_OK(reeve_map_set_opaque(map, {3, 0}, 0));
  EXPECT_OK(reeve_map_set_opaque(map, {1, 0}, 1));
  EXPECT_EQ(std::tuple(sees(0, 2), sees(2, 6), view(360), view(90)), std::tuple(0, 1, 6, 5));
  const reeve_grid grid = grid_of(7, 7);
  EXPECT_THAT(listed<reeve_tile>(reeve_grid_line, &grid, reeve_tile{0, 0}, reeve_tile{2, 2}),
              ElementsAre(reeve_tile{0, 0}, reeve_tile{1, 1}, reeve_tile{2, 2}));
  EXPECT_EQ(got<reeve_tile>(reeve_grid_step, &grid, reeve_tile{3, 3},
                            got<int>(reeve_grid_direction, &grid, reeve_tile{1, 1}, reeve_tile{0, 2})),
            (reeve_tile{2, 4}));
}

TEST(CScouts, ATeamWithAConeTakesTheStairsAndPlaysOnAlikeFromASave) {
  const auto map = c_map({".....#.....", ".....#.....", ".....#....."});
  EXPECT_OK(reeve_map_set_link(map, {0, 2}, {6, 2}, REEVE_STRAIGHT_STEP, 0));
  const auto scouts = made<reeve_scouts>(reeve_scouts_create, map, nullptr);
  reeve_scout scout{.size = sizeof scout,
                    .sight = 2,
                    .id = 4,
                    .target = REEVE_NONE,
                    .tile = {3, 0},
                    .goal = {10, 0},
                    .behaviour = REEVE_TRAVEL,
                    .cone = 60};
  const reeve_sighting stranger{9, {9, 1}};
  for (int tick = 0; tick < 40; ++tick, scout.tile = scout.next) {
    EXPECT_OK(reeve_scouts_put(scouts, &scout));
    const auto loaded =
        made<reeve_scouts>(reeve_scouts_load, said(reeve_scouts_save, scouts, nullptr).c_str());
    for (reeve_scouts* one : {scouts.handle.get(), loaded.handle.get()})
      EXPECT_OK(reeve_scouts_tick(one, map, &stranger, 1));
    ASSERT_TRUE(said(reeve_scouts_save, loaded, map) == said(reeve_scouts_save, scouts, map));
    scout = listed<reeve_scout>(reeve_scouts_list, loaded).at(0);
  }
  EXPECT_EQ(std::tuple(scout.tile.x, scout.outcome, scout.cone), std::tuple(10, REEVE_REACHED, 60));
  EXPECT_EQ(listed<reeve_sighting>(reeve_scouts_sightings, scouts).at(0).tile, stranger.tile);
}

TEST(CRules, AUnitTypeHasItsSize) {
  const auto rules = made<reeve_rules>(reeve_rules_create, "convoy");
  EXPECT_EQ(
      got<int>(reeve_rules_unit_size, rules, got<int>(reeve_rules_index, rules, REEVE_UNIT_TYPES, "tank")),
      2);
}

}  // namespace
}  // namespace reeve::test
