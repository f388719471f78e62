// Paths, scouts, traffic and crafting through the C API, beside the same through C++; and its conventions.
#include <cmath>
#include <cstring>
#include <thread>

#include "handles.hpp"
#include "reeve/craft.hpp"
#include "reeve/scout.hpp"
#include "reeve/space.hpp"
#include "reeve/text/rules.hpp"
#include "reeve/traffic.hpp"

namespace reeve::test {
namespace {

reeve_tile in_c(Tile tile) { return {tile.x, tile.y}; }

reeve_grid grid_like(const Grid& grid) {
  reeve_grid same = grid_of(grid.width(), grid.height());
  same.layout = static_cast<int>(grid.shape().layout);
  same.diagonals = grid.shape().diagonals;
  same.wrap = (grid.shape().wrap_x ? REEVE_WRAP_X : 0) | (grid.shape().wrap_y ? REEVE_WRAP_Y : 0);
  return same;
}

Owned<reeve_map> map_like(const CostMap& map, std::optional<reeve_grid> grid = {}) {
  if (!grid) grid = grid_like(map.grid());
  return made<reeve_map>(reeve_map_create, &*grid, nullptr, &map.weights()[0], map.grid().size());
}

/// One random map in both APIs, with every kind of edit.
struct TwinMaps {
  Random random;
  CostMap map{random_grid(random, 14)};
  Owned<reeve_map> twin = map_like(map);

  Tile any() { return map.grid().tile(random.below(map.grid().size())); }

  void edit() {
    const Tile tile = any();
    const Tile far = any();
    const Cost cost = random.chance(30) ? impassable : random.below(900);
    const int cost_in_c = cost == impassable ? REEVE_NONE : static_cast<int>(cost);
    const int one_way = random.below(2);
    const int weight = random.below(4);
    const int way = random.below(3);
    map.set_weight(tile, static_cast<Weight>(weight));
    EXPECT_OK(reeve_map_set_weight(twin, in_c(tile), weight));
    map.set_way(far, static_cast<Way>(way));
    EXPECT_OK(reeve_map_set_way(twin, in_c(far), way));
    map.set_ends_turn(far, way == 0);
    EXPECT_OK(reeve_map_set_ends_turn(twin, in_c(far), way == 0));
    if (const std::optional<int> direction = map.grid().direction(tile, far)) {
      map.set_edge(tile, *direction, cost, static_cast<Travel>(one_way));
      EXPECT_OK(reeve_map_set_edge(twin, in_c(tile), in_c(far), cost_in_c, one_way));
    } else if (random.chance(10)) {
      map.set_link(tile, far, cost, static_cast<Travel>(one_way));
      EXPECT_OK(reeve_map_set_link(twin, in_c(tile), in_c(far), cost_in_c, one_way));
    }
  }
};

void expect_path(const reeve_search* search, const Path& path) {
  const auto answer = got<reeve_answer>(reeve_search_answer, search);
  const auto tiles = listed<reeve_tile_value>(reeve_search_tiles, search);
  EXPECT_EQ(answer.outcome, static_cast<int>(path.status));
  EXPECT_EQ(answer.cost, path.cost);
  ASSERT_EQ(tiles.size(), path.tiles.size());
  for (int i = 0; i < length_of(tiles); ++i) {
    EXPECT_TRUE(tiles[i].tile == in_c(path.tiles[i]));
    EXPECT_EQ(tiles[i].value, std::ranges::count_if(path.turn_ends, [&](int end) { return end < i; }));
  }
}

void compare_searches(TwinMaps& maps, reeve_search* search) {
  const Tile start = maps.any();
  const Tile goal = maps.any();
  const Tile toll = maps.any();
  const reeve_tile end = in_c(goal);
  const reeve_tile_value overlay{in_c(toll), 700};
  const CostOverlay same_overlay = [&](Tile tile) { return tile == toll ? 700 : 0; };
  auto options = got<reeve_search_options>(reeve_search_options_init);
  options.nearest = maps.random.below(2);
  options.per_turn = maps.random.below(2) * 1000;
  options.spent = 200;
  const Movement movement{1000, 200};
  EXPECT_OK(reeve_search_set_overlay(search, &overlay, 1));
  EXPECT_OK(reeve_search_path(search, maps.twin, in_c(start), &end, 1, &options));
  Pathfinder finder;
  expect_path(search, finder.find(maps.map, start, goal,
                                  {.nearest = options.nearest != 0,
                                   .movement = options.per_turn > 0 ? std::optional(movement) : std::nullopt,
                                   .overlay = same_overlay}));

  options.per_turn = 1000;
  EXPECT_OK(reeve_search_reach(search, maps.twin, in_c(start), &options));
  std::vector<InReach> reach;
  for (const auto [tile, left] : listed<reeve_tile_value>(reeve_search_tiles, search))
    reach.push_back({{tile.x, tile.y}, left});
  EXPECT_TRUE(reach == finder.reach(maps.map, start, movement, same_overlay));

  options.outward = maps.random.below(2);
  options.limit = 2500;
  DistanceField field;
  field.compute(maps.map, {&goal, 1}, {options.outward != 0, 2500, same_overlay});
  EXPECT_OK(reeve_search_field(search, maps.twin, &end, 1, &options));
  std::int64_t cost = 0;
  reeve_tile next{};
  EXPECT_OK(reeve_search_flow(search, in_c(start), &cost, &next));
  EXPECT_EQ(cost, field.cost(start) == impassable ? Cost{REEVE_NONE} : field.cost(start));
  EXPECT_TRUE(next == in_c(field.next(start).value_or(start)));
}

TEST(CPaths, SearchesOnEditedMapsOfEveryShapeEqualThoseOfCpp) {
  const auto search = made<reeve_search>(reeve_search_create);
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    TwinMaps maps{{seed}};
    for (int i = 0; i < 60; ++i) maps.edit();
    for (int i = 0; i < 5; ++i) compare_searches(maps, search);
  }
}

const Drawing yard{"S.....#....",  //
                   ".####.#.##.",  //
                   "......#.#G.",  //
                   "........##."};
const reeve_tile yard_start = in_c(mark(yard, 'S'));
const reeve_tile yard_goal = in_c(mark(yard, 'G'));

TEST(CPaths, APausedSearchOutlivesItsMapAndEndsAsAnUnpausedOne) {
  const auto search = made<reeve_search>(reeve_search_create);
  auto options = got<reeve_search_options>(reeve_search_options_init);
  options.budget = 1;
  EXPECT_OK(reeve_search_path(search, map_like(drawn_map(yard)), yard_start, &yard_goal, 1, &options));
  int pauses = 0;
  for (; got<reeve_answer>(reeve_search_answer, search).outcome == REEVE_WORKING && pauses < 100; ++pauses)
    EXPECT_OK(reeve_search_resume(search, 1));
  EXPECT_GT(pauses, 0);
  expect_path(search, Pathfinder().find(drawn_map(yard), mark(yard, 'S'), mark(yard, 'G')));
}

TEST(CPaths, ManyAreSharedOutAmongTheCallersThreadsAndPickedOneByOne) {
  TwinMaps maps{{3}};
  for (int i = 0; i < 60; ++i) maps.edit();
  std::vector<reeve_query> queries(200, got<reeve_query>(reeve_query_init));
  for (reeve_query& query : queries)
    query = {query.size, in_c(maps.any()), in_c(maps.any()), maps.random.below(2) * 700, 100};
  auto options = got<reeve_search_options>(reeve_search_options_init);
  options.nearest = 1;
  const auto search = made<reeve_search>(reeve_search_create);
  for (const int helpers : {3, 0}) {
    EXPECT_OK(reeve_search_paths(search, maps.twin, queries.data(), length_of(queries), &options));
    std::vector<std::thread> threads(helpers);
    for (std::thread& thread : threads) thread = std::thread([&] { EXPECT_OK(reeve_search_help(search)); });
    for (std::thread& thread : threads) thread.join();
    for (int i = 0; i < length_of(queries); ++i) {
      const auto [size, start, goal, per_turn, spent] = queries[i];
      PathOptions same{.nearest = true};
      if (per_turn > 0) same.movement = Movement{per_turn, spent};
      EXPECT_OK(reeve_search_pick(search, i));
      expect_path(search, Pathfinder().find(maps.map, {start.x, start.y}, {goal.x, goal.y}, same));
    }
  }
}

TEST(CPaths, OnlyOneOfManyPathsCanBePickedAndNoneIsTheAnswerUntilThen) {
  const auto map = map_like(drawn_map(yard));
  const auto search = made<reeve_search>(reeve_search_create);
  const reeve_query query{sizeof query, yard_start, yard_goal, 0, 0};
  reeve_answer answer{};
  EXPECT_OK(reeve_search_paths(search, map, &query, 1, nullptr));
  EXPECT_FAULT(reeve_search_answer(search, &answer, sizeof answer), REEVE_BAD_ARGUMENT, "picked first");
  EXPECT_FAULT(reeve_search_pick(search, 1), REEVE_BAD_ARGUMENT, "index is 1");
  EXPECT_OK(reeve_search_path(search, map, yard_start, &yard_goal, 1, nullptr));
  EXPECT_FAULT(reeve_search_pick(search, 0), REEVE_BAD_ARGUMENT, "not for many paths");
}

TEST(CPaths, APickedPathMindsLaterEditsAndABadQueryIsNamed) {
  const auto map = map_like(drawn_map({"..."}));
  const auto search = made<reeve_search>(reeve_search_create);
  constexpr int size = sizeof(reeve_query);
  const std::array<reeve_query, 2> queries{{{size, {0, 0}, {2, 0}, 0, 0}, {size, {0, 0}, {3, 0}, 0, 0}}};
  EXPECT_FAULT(reeve_search_paths(search, map, queries.data(), 2, nullptr), REEVE_BAD_ARGUMENT,
               "query 1: the tile 3,0 is off the map");
  EXPECT_OK(reeve_search_paths(search, map, queries.data(), 1, nullptr));
  EXPECT_OK(reeve_search_help(search));
  EXPECT_OK(reeve_map_set_weight(map, {1, 0}, REEVE_WALL));
  EXPECT_OK(reeve_search_pick(search, 0));
  expect_path(search, {.status = Status::unreachable});
}

TEST(CPaths, APathComesInWorldCoordinates) {
  const CostMap costs = drawn_map(yard);
  const Space space{costs.grid(), {-10, 20}, 2.5};
  reeve_grid grid = grid_like(costs.grid());
  grid.origin = {-10, 20};
  grid.tile_size = 2.5;
  const auto map = map_like(costs, grid);
  const auto search = made<reeve_search>(reeve_search_create);
  EXPECT_TRUE(got<reeve_tile>(reeve_map_snap, map, reeve_position{-99, 0}) == yard_start);
  EXPECT_TRUE(got<reeve_tile>(reeve_grid_tile_at, &grid, reeve_position{13, 26}) == yard_goal);
  EXPECT_EQ(got<reeve_position>(reeve_grid_centre, &grid, yard_goal).x, 13.75);
  EXPECT_OK(reeve_search_path(search, map, yard_start, &yard_goal, 1, nullptr));
  const std::vector<Tile> path = Pathfinder().find(costs, mark(yard, 'S'), mark(yard, 'G')).tiles;
  for (const int straightened : {0, 1}) {
    std::vector<Position> points;
    for (const auto [x, y] : listed<reeve_position>(reeve_search_points, search, straightened))
      points.push_back({x, y});
    EXPECT_TRUE(points == (straightened != 0 ? space.straightened(costs, path) : space.points(path)));
  }
  reeve_tile tile{};
  EXPECT_FAULT(reeve_grid_tile_at(&grid, {-11, 21}, &tile), REEVE_NOT_FOUND, "off the map");
  EXPECT_FAULT(reeve_map_snap(map, {std::nan(""), 0}, &tile), REEVE_BAD_ARGUMENT, "must be numbers");
}

TEST(CScouts, APlanInPartsIsTheSameAndAChangeFinishesIt) {
  const auto map = map_like(drawn_map(yard));
  const auto whole = made<reeve_scouts>(reeve_scouts_create, map, nullptr);
  const auto sliced = made<reeve_scouts>(reeve_scouts_create, map, nullptr);
  auto scout = got<reeve_scout>(reeve_scout_init);
  scout.id = 1;
  scout.sight = 2;
  scout.behaviour = REEVE_EXPLORE;
  for (reeve_scouts* team : {+whole, +sliced}) EXPECT_OK(reeve_scouts_put(team, &scout));
  for (const bool interrupted : {false, true}) {
    EXPECT_OK(reeve_scouts_tick(whole, map, nullptr, 0));
    EXPECT_OK(reeve_scouts_begin(sliced, map, nullptr, 0));
    EXPECT_EQ(got<int>(reeve_scouts_resume, sliced, 1), REEVE_WORKING);
    std::int32_t length = 0;
    EXPECT_FAULT(reeve_scouts_save(sliced, nullptr, nullptr, 0, &length), REEVE_REFUSED, "middle of a plan");
    if (interrupted) {
      EXPECT_OK(reeve_scouts_set_likelihood(sliced, nullptr, 0));
    }
    while (!interrupted && got<int>(reeve_scouts_resume, sliced, 1) == REEVE_WORKING) continue;
    EXPECT_EQ(said(reeve_scouts_save, sliced, nullptr), said(reeve_scouts_save, whole, nullptr));
  }
}

TEST(CScouts, ATravellerInFogAndAChaserWalkAsInCpp) {
  const CostMap truth = drawn_map(yard);
  ScoutTeam team{.belief = Belief::blank(truth.grid())};
  team.scouts = {{.id = {70}, .sight = 2, .order = {Behaviour::travel, mark(yard, 'G')}},
                 {.id = {5}, .sight = 3, .order = {Behaviour::chase, {}, {900}}}};
  const auto map = map_like(truth);
  const auto scouts = made<reeve_scouts>(reeve_scouts_create, map, nullptr);
  const reeve_sighting stranger{900, {7, 0}};
  const Sighting same_stranger{{900}, {7, 0}};
  for (int tick = 0; tick < 40; ++tick) {
    for (const Scout& scout : team.scouts) {
      auto twin = got<reeve_scout>(reeve_scout_init);
      twin = {twin.size,
              scout.sight,
              scout.id.value,
              scout.order.target.value,
              in_c(scout.tile),
              in_c(scout.order.goal),
              static_cast<int>(scout.order.behaviour)};
      EXPECT_OK(reeve_scouts_put(scouts, &twin));
    }
    EXPECT_OK(reeve_scouts_tick(scouts, map, &stranger, 1));
    Eyes().look(team, truth, {&same_stranger, 1});
    ScoutPlanner().plan(team);
    for (Scout& scout : team.scouts) {
      scout.tile = scout.next();
      EXPECT_TRUE(got<reeve_scout>(reeve_scouts_get, scouts, scout.id.value).next == in_c(scout.tile));
    }
  }
  EXPECT_EQ(got<reeve_scout>(reeve_scouts_get, scouts, 70).outcome, REEVE_REACHED);
  EXPECT_TRUE(got<reeve_scout>(reeve_scouts_get, scouts, 5).tile == stranger.tile);
  EXPECT_EQ(listed<std::uint8_t>(reeve_scouts_knowledge, scouts)[0], REEVE_REMEMBERED);
  const auto grid = got<reeve_grid>(reeve_scouts_grid, scouts);
  EXPECT_EQ(std::ssize(listed<std::uint8_t>(reeve_scouts_knowledge, scouts)), grid.width * grid.height);
  EXPECT_OK(reeve_scouts_learn(scouts, {0, 0}, REEVE_NONE));
  EXPECT_EQ(listed<std::uint8_t>(reeve_scouts_knowledge, scouts)[0], REEVE_UNKNOWN);
  EXPECT_OK(reeve_scouts_remove(scouts, 70));
  EXPECT_EQ(got<reeve_scout>(reeve_scouts_get, scouts, 5).sight, 3);
  EXPECT_FAULT(reeve_scouts_remove(scouts, 70), REEVE_NOT_FOUND, "no scout or stranger 70");
}

TEST(CTraffic, UnitsPassInALaneAsInCpp) {
  const CostMap lane = drawn_map({"..###.##..",  //
                                  ".........."});
  Traffic traffic(lane);
  const auto twin = made<reeve_traffic>(reeve_traffic_create, map_like(lane), nullptr);
  auto mover = got<reeve_mover>(reeve_mover_init);
  for (const Tile tile : {Tile{0, 0}, Tile{0, 1}, Tile{9, 0}, Tile{9, 1}}) {
    mover.id = 1'000'000'000'000 + 10 * tile.x + tile.y;
    mover.tile = in_c(tile);
    EXPECT_OK(reeve_traffic_put(twin, &mover));
    EXPECT_OK(reeve_traffic_order(twin, &mover.id, 1, {9 - tile.x, tile.y}, 0));
    EXPECT_TRUE(traffic.add({mover.id}, tile));
    traffic.order(UnitId{mover.id}, {9 - tile.x, tile.y});
  }
  int arrivals = 0;
  for (std::int32_t calm = 0, tick = 0; calm == 0 && tick < 200; ++tick) {
    EXPECT_OK(reeve_traffic_tick(twin, &calm));
    traffic.tick();
    for (const reeve_mover& one : listed<reeve_mover>(reeve_traffic_movers, twin)) {
      EXPECT_TRUE(one.tile == in_c(traffic.find({one.id})->tile));
      EXPECT_EQ(listed<reeve_tile>(reeve_traffic_route, twin, one.id).size(), traffic.route({one.id}).size());
      arrivals += one.arrived;
    }
  }
  EXPECT_EQ(arrivals, 4);
  mover.tile = {2, 0};
  EXPECT_FAULT(reeve_traffic_put(twin, &mover), REEVE_REFUSED, "wall");
  EXPECT_OK(reeve_traffic_remove(twin, mover.id));
  EXPECT_FAULT(reeve_traffic_order(twin, &mover.id, 1, {0, 0}, 0), REEVE_NOT_FOUND, "no unit 1000000000091");
}

TEST(CCrafting, ThePlanIsThatOfCppAndHeedsAForbiddenRecipe) {
  const auto rules = made<reeve_rules>(reeve_rules_create, "village");
  const auto crafter = made<reeve_crafter>(reeve_crafter_create, rules);
  const reeve_amount wood{got<int>(reeve_rules_index, rules, REEVE_ITEMS, "wood"), 20};
  CraftPlanner planner(builtin_rules("village")->recipes);
  const CraftPlan& plan = planner.plan({.want = {{wood.index, 20}}});
  EXPECT_EQ(got<reeve_craft_plan>(reeve_crafter_plan, crafter, &wood, 1, nullptr, 0, REEVE_NONE).time, 48);
  std::vector<CraftStep> steps;
  for (const reeve_craft_step& step : listed<reeve_craft_step>(reeve_crafter_steps, crafter))
    steps.push_back({step.recipe, step.times, {step.item, step.gives}, step.serves});
  EXPECT_TRUE(steps == plan.steps);
  EXPECT_EQ(said(reeve_rules_name, rules, REEVE_RECIPES, steps.back().recipe), "fell tree");
  EXPECT_OK(reeve_crafter_set_time(crafter, steps.back().recipe, REEVE_NONE));
  EXPECT_EQ(got<reeve_craft_plan>(reeve_crafter_plan, crafter, &wood, 1, nullptr, 0, REEVE_NONE).time, 200);
}

TEST(CCrafting, RecipesAloneMakeACrafterThatNamesWhatIsMissingButNoWorld) {
  const auto rules = made<reeve_rules>(
      reeve_rules_create,
      "format = 1\nrecipe = [{ name = 'bake', takes = { flour = 2 }, makes = { bread = 1 } }]");
  const auto crafter = made<reeve_crafter>(reeve_crafter_create, rules);
  const reeve_amount bread{got<int>(reeve_rules_index, rules, REEVE_ITEMS, "bread"), 3};
  EXPECT_EQ(got<reeve_craft_plan>(reeve_crafter_plan, crafter, &bread, 1, nullptr, 0, REEVE_NONE).outcome,
            REEVE_UNREACHABLE);
  const reeve_amount missing = listed<reeve_amount>(reeve_crafter_missing, crafter).at(0);
  EXPECT_EQ(said(reeve_rules_name, rules, REEVE_ITEMS, missing.index), "flour");
  EXPECT_EQ(missing.count, 6);
  const reeve_grid grid = grid_of(2, 2);
  reeve_world* world = nullptr;
  EXPECT_FAULT(reeve_world_create(rules, &grid, 1, &world), REEVE_REFUSED, "terrains");
}

TEST(CCrafting, AStepSaysWhichOfSeveralItemsItTakes) {
  const auto rules = made<reeve_rules>(reeve_rules_create,
                                       "format = 1\nrecipe = [{ name = 'bake', any_of = [{ items = ['rye', "
                                       "'oat'], count = 2 }], makes = { bread = 1 } }]");
  const auto crafter = made<reeve_crafter>(reeve_crafter_create, rules);
  const reeve_amount bread{got<int>(reeve_rules_index, rules, REEVE_ITEMS, "bread"), 3};
  const reeve_amount oats{got<int>(reeve_rules_index, rules, REEVE_ITEMS, "oat"), 7};
  EXPECT_EQ(got<reeve_craft_plan>(reeve_crafter_plan, crafter, &bread, 1, &oats, 1, REEVE_NONE).time, 3);
  const reeve_amount pick = listed<reeve_amount>(reeve_crafter_picks, crafter, 0).at(0);
  EXPECT_EQ(pick.index, oats.index);
  EXPECT_EQ(pick.count, 6);
}

TEST(CRules, AMistakeIsToldWithItsLineAndAWrongNameWithTheNearest) {
  const auto rules = made<reeve_rules>(reeve_rules_create, "homeland");
  reeve_rules* out = rules;
  int index = 0;
  EXPECT_FAULT(reeve_rules_create("format = 1\n\nfragments = 0", &out), REEVE_BAD_TEXT, "rules:3:");
  EXPECT_EQ(out, nullptr);
  EXPECT_FAULT(reeve_rules_create("homland", &out), REEVE_NOT_FOUND, "\"homeland\"");
  EXPECT_FAULT(reeve_rules_index(rules, REEVE_JOBS, "mien", &index), REEVE_NOT_FOUND, "\"mine\"");
}

TEST(CConventions, AShortBufferGetsWhatFitsAndLosesNothing) {
  const auto search = made<reeve_search>(reeve_search_create);
  EXPECT_OK(reeve_search_path(search, map_like(drawn_map(yard)), yard_start, &yard_goal, 1, nullptr));
  std::array<reeve_tile_value, 3> tiles{{{{-7, -7}}, {}, {{-7, -7}}}};
  std::int32_t needed = 0;
  EXPECT_FAULT(reeve_search_tiles(search, tiles.data(), 2, &needed), REEVE_SHORT_BUFFER, "holds 2");
  EXPECT_TRUE(tiles[0].tile == yard_start);
  EXPECT_EQ(tiles[2].tile.x, -7);
  EXPECT_EQ(length_of(listed<reeve_tile_value>(reeve_search_tiles, search)), needed);

  const auto rules = made<reeve_rules>(reeve_rules_create, "village");
  std::array<char, 7> name{"before"};
  EXPECT_FAULT(reeve_rules_name(rules, REEVE_NEEDS, 0, name.data(), 6, &needed), REEVE_SHORT_BUFFER, "7");
  EXPECT_STREQ(name.data(), "");
  EXPECT_OK(reeve_rules_name(rules, REEVE_NEEDS, 0, name.data(), needed, &needed));
  EXPECT_STREQ(name.data(), "hunger");
}

TEST(CConventions, AnOlderShorterStructWorksAndDefaultsFillTheRest) {
  constexpr std::int32_t older = offsetof(reeve_grid, layout);
  reeve_grid grid;
  std::memset(&grid, 0x55, sizeof grid);
  EXPECT_OK(reeve_grid_init(&grid, older));
  EXPECT_EQ(grid.size, older);
  EXPECT_EQ(grid.layout, 0x55555555);
  grid.width = grid.height = 3;
  EXPECT_EQ(listed<reeve_tile>(reeve_grid_neighbours, &grid, reeve_tile{1, 1}).size(), 8U);
  EXPECT_EQ(got<reeve_position>(reeve_grid_centre, &grid, reeve_tile{2, 0}).x, 2.5);
}

TEST(CConventions, AStructThatWasNeverStartedOrIsNewerIsRefused) {
  reeve_grid grid{};
  reeve_position centre{};
  EXPECT_FAULT(reeve_grid_centre(&grid, {}, &centre), REEVE_BAD_ARGUMENT, "_init");
  EXPECT_FAULT(reeve_grid_init(&grid, sizeof grid + 8), REEVE_BAD_ARGUMENT, "older than your reeve.h");
  EXPECT_EQ(reeve_version(), REEVE_API_VERSION);
}

TEST(CConventions, EachThreadHasItsOwnMessageAndManyMaySearchOneMap) {
  const auto map = map_like(drawn_map(yard));
  const Path path = Pathfinder().find(drawn_map(yard), mark(yard, 'S'), mark(yard, 'G'));
  EXPECT_FAULT(reeve_map_set_weight(map, {0, 0}, 256), REEVE_BAD_ARGUMENT, "weight is 256");
  const auto work = [&] {
    const auto search = made<reeve_search>(reeve_search_create);
    for (int i = 0; i < 200; ++i)
      EXPECT_OK(reeve_search_path(search, map, yard_start, &yard_goal, 1, nullptr));
    expect_path(search, path);
    EXPECT_FAULT(reeve_search_path(search, map, {11, 0}, &yard_goal, 1, nullptr), REEVE_BAD_ARGUMENT, "11,0");
  };
  std::array<std::thread, 2> threads{std::thread(work), std::thread(work)};
  for (std::thread& thread : threads) thread.join();
  EXPECT_STREQ(reeve_message(), "weight is 256, but must be from 0 to 255");
}

}  // namespace
}  // namespace reeve::test
