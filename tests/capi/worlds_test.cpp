// Games, mirrors and advice through the C API, beside the same through C++.
#include <cstring>

#include "handles.hpp"
#include "reeve/ai/commander.hpp"
#include "reeve/ai/empires.hpp"
#include "reeve/ai/villagers.hpp"
#include "reeve/ai/workers.hpp"
#include "reeve/text/game.hpp"
#include "reeve/text/genome.hpp"
#include "text/content.hpp"

namespace reeve::test {
namespace {

constexpr int map_side = 24;

World world_in_cpp(const std::string& name) {
  Scenario scenario = *builtin_scenario(name);
  scenario.shape.width = scenario.shape.height = side_for(name, map_side);
  scenario.seed = 3;
  return *new_world(scenario);
}

template <class T>
bool same_bytes(const std::vector<T>& a, const std::vector<T>& b) {
  return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

TEST(LongCGames, EveryScenarioHasTheHashesAndTheSaveOfCppThroughASaveAndALoad) {
  for (const std::string& name : content_names("scenarios")) {
    SCOPED_TRACE(name);
    World world = world_in_cpp(name);
    Game game;
    auto twin = generated(name.c_str(), map_side, 3);
    for (int turn = 0; turn < 12; ++turn) {
      if (turn == 7) twin = made<reeve_world>(reeve_world_load, said(reeve_world_save, twin).c_str());
      EXPECT_OK(reeve_world_step(twin));
      const Events events = game.step(world);
      ASSERT_EQ(hash_of(twin), hash(world));
      const auto alike = [](const reeve_event& a, const Event& b) {
        return a.kind == static_cast<int>(b.what) && a.unit == b.unit.value && a.city == b.city.value &&
               a.tile == reeve_tile{b.tile.x, b.tile.y} && a.value == b.value;
      };
      EXPECT_TRUE(std::ranges::equal(listed<reeve_event>(reeve_world_events, twin), events, alike));
    }
    EXPECT_TRUE(said(reeve_world_save, twin) == save_text(world));
  }
}

/// Reports one world to another as a host would: all that there is, but for the tasks.
struct Reporter {
  const reeve_world* from;
  reeve_world* to;

  void amounts(std::int64_t id, std::initializer_list<int> lists) const {
    for (const int list : lists) {
      const auto all = listed<reeve_amount>(reeve_world_get_amounts, from, list, id);
      EXPECT_OK(reeve_world_set_amounts(to, list, id, all.data(), length_of(all)));
    }
  }
  void tiles(std::int64_t id, std::initializer_list<int> lists) const {
    for (const int list : lists) {
      const auto all = listed<reeve_tile_value>(reeve_world_get_tiles, from, list, id);
      EXPECT_OK(reeve_world_set_tiles(to, list, id, all.data(), length_of(all)));
    }
  }
  void goods(reeve_tile tile, int list) const {
    const auto all = listed<reeve_amount>(reeve_world_get_goods, from, list, tile);
    EXPECT_OK(reeve_world_set_goods(to, list, tile, all.data(), length_of(all)));
  }
  void edges(reeve_tile tile) const {
    const auto grid = got<reeve_grid>(reeve_world_grid, from);
    for (const reeve_tile next : listed<reeve_tile>(reeve_grid_neighbours, &grid, tile)) {
      if (const auto kinds = got<std::uint64_t>(reeve_world_get_edges, from, tile, next))
        EXPECT_OK(reeve_world_set_edges(to, tile, next, kinds));
    }
  }
  void text(std::int64_t id, int which) const {
    EXPECT_OK(reeve_world_set_text(to, which, id, said(reeve_world_get_text, from, which, id).c_str()));
  }

  template <class T>
  std::vector<T> things(const auto& list, const auto& put, const auto& remove, auto key) const {
    const std::vector<T> all = listed<T>(list, from);
    for (const T& old : listed<T>(list, to)) {
      if (std::ranges::none_of(all, [&](const T& one) { return one.*key == old.*key; }))
        EXPECT_OK(remove(to, old.*key));
    }
    for (const T& one : all) EXPECT_OK(put(to, &one));
    return all;
  }

  void report(bool villagers, bool with_edges) const {
    const auto state = got<reeve_state>(reeve_world_get_state, from);
    EXPECT_OK(reeve_world_put_state(to, &state));
    for (int i = 0; i < map_side * map_side; ++i) {
      const auto land = got<reeve_land>(reeve_world_get_land, from, reeve_tile{i % map_side, i / map_side});
      EXPECT_OK(reeve_world_put_land(to, &land));
      if (with_edges) edges(land.tile);
    }
    for (int index = 0; index < state.players; ++index) {
      const auto player = got<reeve_player>(reeve_world_get_player, from, index);
      EXPECT_OK(reeve_world_put_player(to, &player));
      if (state.turn == 0) text(index, REEVE_COMMANDER);
      amounts(index, {REEVE_PLAYER_WEIGHTS, REEVE_PLAYER_EXPECTED});
      tiles(index, {REEVE_PLAYER_LOCKED, REEVE_PLAYER_AVOIDED, REEVE_PLAYER_REQUESTS});
    }
    for (const auto& one : things<reeve_structure>(reeve_world_structures, reeve_world_put_structure,
                                                   reeve_world_remove_structure, &reeve_structure::tile)) {
      if (one.kind >= REEVE_STRUCTURE_STORE) goods(one.tile, REEVE_STOCK);
      if (one.kind == REEVE_STRUCTURE_STORE) goods(one.tile, REEVE_TARGETS);
    }
    for (const auto& city : things<reeve_city>(reeve_world_cities, reeve_world_put_city,
                                               reeve_world_remove_city, &reeve_city::id)) {
      text(city.id, REEVE_CITY_NAME);
      amounts(city.id, {REEVE_CITY_WEIGHTS, REEVE_CITY_TASTE, REEVE_CITY_RESERVE, REEVE_CITY_QUEUE});
      tiles(city.id, {REEVE_CITY_WORKED, REEVE_CITY_LAND});
    }
    for (const auto& unit : things<reeve_unit>(reeve_world_units, reeve_world_put_unit,
                                               reeve_world_remove_unit, &reeve_unit::id)) {
      if (villagers) amounts(unit.id, {REEVE_VILLAGER_NEEDS, REEVE_VILLAGER_PACK, REEVE_VILLAGER_WEAR});
    }
  }
};

Advice advice_in_cpp(const World& world, int player, int ai) {
  if (ai == REEVE_WORKER_AI) return WorkerAi().advise(world, player);
  if (ai == REEVE_EMPIRE_AI) return EmpireAi().advise(world, player);
  return ai == REEVE_VILLAGER_AI ? VillagerAi().advise(world, player) : CommanderAi().advise(world, player);
}

void expect_same_plans(const World& world, const reeve_world* mirror, bool villagers) {
  for (const Unit& unit : world.units) {
    const auto tasks = listed<reeve_task>(reeve_world_get_tasks, mirror, unit.id.value);
    ASSERT_EQ(tasks.size(), unit.tasks.size());
    for (int i = 0; i < length_of(tasks); ++i) {
      EXPECT_EQ(tasks[i].arrive, unit.tasks[i].arrive);
      EXPECT_EQ(said(reeve_world_describe_task, mirror, &tasks[i]), describe_task(world, unit.tasks[i]));
    }
    if (!villagers) continue;
    EXPECT_EQ(said(reeve_world_get_text, mirror, REEVE_UNIT_DOING, unit.id.value),
              describe_villager(world, unit));
  }
}

/// A game is played in C++, and by the commands that a mirror of its twin advises. Returns their kinds.
Set play_by_a_mirror(const char* name, int turns, std::initializer_list<int> ais) {
  World world = world_in_cpp(name);
  const bool villagers = world.rules.village.units != 0;
  const auto host = generated(name, map_side, 3);
  const auto grid = got<reeve_grid>(reeve_world_grid, host);
  const auto mirror = made<reeve_world>(reeve_world_create, made<reeve_rules>(reeve_world_rules, host), &grid,
                                        length_of(world.players));
  for (int player = 0; player < length_of(world.players) && world.rules.war.turn_limit > 0; ++player) {
    const char* commander = player == 0 ? "champion" : "rush";
    world.players[player].side.genome = *builtin_genome(commander);
    EXPECT_OK(reeve_world_set_text(host, REEVE_COMMANDER, player, commander));
  }
  Set kinds = 0;
  while (world.turn < turns && !testing::Test::HasFailure()) {
    for (int player = 0; player < length_of(world.players); ++player) {
      for (const int ai : ais) {
        Reporter{host, mirror}.report(villagers, world.turn == 0);
        const Advice advice = advice_in_cpp(world, player, ai);
        remember(world, advice);
        EXPECT_OK(reeve_world_advise(mirror, player, ai, nullptr));
        EXPECT_OK(reeve_world_advise(host, player, ai, nullptr));
        expect_same_plans(world, mirror, villagers);
        EXPECT_EQ(said(reeve_world_get_text, mirror, REEVE_DECISION, player),
                  describe_decision(world, player));
        const auto commands = listed<reeve_command>(reeve_world_commands, mirror);
        for (const reeve_command& command : commands) kinds |= only(command.kind);
        EXPECT_OK(reeve_world_apply(host, player, commands.data(), length_of(commands)));
        apply_all(world, player, advice.commands);
      }
    }
    EXPECT_OK(reeve_world_end_turn(host));
    end_turn(world);
    EXPECT_EQ(hash_of(host), hash(world)) << "on turn " << world.turn;
  }
  return kinds;
}

void expect_kinds(Set kinds, std::initializer_list<int> expected) {
  for (const int kind : expected) EXPECT_TRUE(has(kinds, kind)) << "no command of kind " << kind;
}

TEST(LongCMirrors, WorkersGetTheAdviceOfCpp) {
  expect_kinds(play_by_a_mirror("homeland", 20, {REEVE_WORKER_AI}), {REEVE_MOVE, REEVE_WORK});
}

TEST(LongCMirrors, SettlersFerriesAndCitiesGetTheAdviceOfCpp) {
  expect_kinds(play_by_a_mirror("archipelago", 50, {REEVE_EMPIRE_AI, REEVE_WORKER_AI}),
               {REEVE_FOUND, REEVE_BUILD, REEVE_BOARD});
}

TEST(LongCMirrors, AModernEconomyGetsTheAdviceOfCpp) {
  expect_kinds(play_by_a_mirror("heartland", 45, {REEVE_EMPIRE_AI, REEVE_WORKER_AI}),
               {REEVE_FOUND, REEVE_BUILD, REEVE_WORK});
}

TEST(LongCMirrors, VillagersGetTheAdviceOfCpp) {
  expect_kinds(play_by_a_mirror("village", 220, {REEVE_VILLAGER_AI}), {REEVE_USE, REEVE_PUT, REEVE_RAISE});
}

TEST(LongCMirrors, CommandersGetTheAdviceOfCpp) {
  expect_kinds(play_by_a_mirror("skirmish", 200, {REEVE_COMMANDER_AI}),
               {REEVE_PRODUCE, REEVE_CONSTRUCT, REEVE_ATTACK, REEVE_CAPTURE});
}

TEST(CAdvice, ThinkingInPartsChangesNoResultAndAnyChangeDropsIt) {
  const auto whole = generated("homeland", map_side);
  const auto sliced = generated("homeland", map_side);
  auto options = got<reeve_advice_options>(reeve_advice_options_init);
  options.in_parts = 1;
  EXPECT_OK(reeve_world_advise(whole, 0, REEVE_WORKER_AI, nullptr));
  EXPECT_OK(reeve_world_advise(sliced, 0, REEVE_WORKER_AI, &options));
  int parts = 1;
  while (got<int>(reeve_world_resume, sliced, 500) == REEVE_WORKING) ++parts;
  EXPECT_GT(parts, 2);
  EXPECT_EQ(hash_of(sliced), hash_of(whole));
  EXPECT_TRUE(same_bytes(listed<reeve_command>(reeve_world_commands, sliced),
                         listed<reeve_command>(reeve_world_commands, whole)));

  EXPECT_OK(reeve_world_advise(sliced, 0, REEVE_WORKER_AI, &options));
  EXPECT_EQ(got<int>(reeve_world_resume, sliced, 0), REEVE_REACHED);
  EXPECT_FALSE(listed<reeve_command>(reeve_world_commands, sliced).empty());
  EXPECT_OK(reeve_world_advise(sliced, 0, REEVE_WORKER_AI, &options));
  EXPECT_OK(reeve_world_remove_unit(sliced, listed<reeve_unit>(reeve_world_units, sliced).at(0).id));
  EXPECT_FAULT(reeve_world_resume(sliced, 500, &parts), REEVE_REFUSED, "has changed");
}

TEST(CAdvice, EveryAiThinksInParts) {
  auto options = got<reeve_advice_options>(reeve_advice_options_init);
  options.in_parts = 1;
  for (const auto& [scenario, ai] : {std::pair<const char*, int>{"archipelago", REEVE_EMPIRE_AI},
                                     {"village", REEVE_VILLAGER_AI},
                                     {"skirmish", REEVE_COMMANDER_AI}}) {
    const auto whole = generated(scenario, map_side);
    const auto sliced = generated(scenario, map_side);
    EXPECT_OK(reeve_world_advise(whole, 0, ai, nullptr));
    EXPECT_OK(reeve_world_advise(sliced, 0, ai, &options));
    int parts = 1;
    while (got<int>(reeve_world_resume, sliced, 10) == REEVE_WORKING) ++parts;
    EXPECT_GT(parts, 2) << scenario;
    EXPECT_EQ(hash_of(sliced), hash_of(whole)) << scenario;
  }
}

TEST(CAdvice, AWholeStepThinksInPartsAndAnyChangeDropsThat) {
  const auto whole = generated("archipelago", map_side);
  const auto sliced = generated("archipelago", map_side);
  EXPECT_OK(reeve_world_begin_step(sliced));
  int parts = 1;
  while (got<int>(reeve_world_resume, sliced, 500) == REEVE_WORKING) ++parts;
  EXPECT_GT(parts, 2);
  for (reeve_world* world : {+whole, +sliced}) EXPECT_OK(reeve_world_step(world));
  EXPECT_EQ(hash_of(sliced), hash_of(whole));

  EXPECT_OK(reeve_world_begin_step(sliced));
  EXPECT_EQ(got<int>(reeve_world_resume, sliced, 1), REEVE_WORKING);
  for (reeve_world* world : {+whole, +sliced}) {
    EXPECT_OK(reeve_world_remove_unit(world, listed<reeve_unit>(reeve_world_units, world).at(0).id));
    EXPECT_OK(reeve_world_step(world));
  }
  EXPECT_EQ(hash_of(sliced), hash_of(whole));
}

TEST(CAdvice, SitesAreRankedAsInCpp) {
  const World world = world_in_cpp("archipelago");
  const Unit& settler = *std::ranges::find_if(
      world.units, [&](const Unit& unit) { return world.rules.units[unit.type].founds; });
  const std::vector<Site> expected = EmpireAi().rank_sites(world, settler, 2);
  std::array<reeve_site, 2> sites{};
  std::int32_t found = 0;
  EXPECT_OK(reeve_world_rank_sites(generated("archipelago", map_side, 3), settler.id.value, sites.data(), 2,
                                   sizeof sites[0], &found));
  ASSERT_EQ(found, expected.size());
  ASSERT_GT(found, 0);
  const int last = found - 1;
  EXPECT_EQ((Tile{sites[last].tile.x, sites[last].tile.y}), expected[last].tile);
  EXPECT_EQ(sites[last].worth, expected[last].worth);
  EXPECT_EQ(
      std::tuple(sites[last].forecast, sites[last].resources, sites[last].overlap, sites[last].coast != 0),
      std::tuple(expected[last].forecast, expected[last].resources, expected[last].overlap,
                 expected[last].coast));
}

/// A small world that a host has only begun to fill.
struct Blank {
  explicit Blank(const char* name) : rules(made<reeve_rules>(reeve_rules_create, name)) {}

  Owned<reeve_rules> rules;
  reeve_grid grid = grid_of(6, 4);
  Owned<reeve_world> world = made<reeve_world>(reeve_world_create, rules, &grid, 2);

  reeve_unit put_unit(std::int64_t id, const char* type, reeve_tile tile) const {
    auto unit = got<reeve_unit>(reeve_unit_init);
    unit.id = id;
    unit.type = got<int>(reeve_rules_index, rules, REEVE_UNIT_TYPES, type);
    unit.tile = tile;
    EXPECT_OK(reeve_world_put_unit(world, &unit));
    return unit;
  }
  reeve_city put_city(std::int64_t id, reeve_tile tile) const {
    auto city = got<reeve_city>(reeve_city_init);
    city.id = id;
    city.tile = tile;
    EXPECT_OK(reeve_world_put_city(world, &city));
    return city;
  }
  void put_store(reeve_tile tile) const {
    auto store = got<reeve_structure>(reeve_structure_init);
    store.kind = REEVE_STRUCTURE_STORE;
    store.tile = tile;
    EXPECT_OK(reeve_world_put_structure(world, &store));
  }
};

TEST(CWorlds, AHalfMirroredWorldIsRefusedUntilItIsWhole) {
  const Blank blank("archipelago");
  reeve_unit settler = blank.put_unit(7, "settler", {1, 1});
  settler.aboard = 8;
  EXPECT_OK(reeve_world_put_unit(blank.world, &settler));
  EXPECT_FAULT(reeve_world_advise(blank.world, 0, REEVE_EMPIRE_AI, nullptr), REEVE_INCONSISTENT,
               "unit 7 is aboard unit 8");
  blank.put_unit(8, "ferry", {2, 1});
  EXPECT_FAULT(reeve_world_step(blank.world), REEVE_INCONSISTENT, "no such ferry at 1,1");
  blank.put_unit(8, "ferry", {1, 1});
  blank.put_city(1, {4, 2});
  blank.put_city(2, {4, 2});
  EXPECT_FAULT(reeve_world_end_turn(blank.world), REEVE_INCONSISTENT, "two cities stand at 4,2");
  EXPECT_OK(reeve_world_remove_city(blank.world, 1));
  EXPECT_OK(reeve_world_step(blank.world));
}

TEST(CWorlds, ARefusedCommandIsToldAndTheOthersStillCount) {
  const Blank blank("archipelago");
  blank.put_unit(7, "settler", {1, 1});
  std::array<reeve_command, 2> commands;
  commands.fill(got<reeve_command>(reeve_command_init));
  commands[0].kind = commands[1].kind = REEVE_DISBAND;
  commands[0].unit = 6;
  commands[1].unit = 7;
  EXPECT_FAULT(reeve_world_apply(blank.world, 0, commands.data(), 2), REEVE_REFUSED, "unit 6");
  EXPECT_EQ(said(reeve_world_get_text, blank.world, REEVE_EVENT_CAUSE, 0),
            "unit 6: the player has no such unit");
  EXPECT_EQ(listed<reeve_event>(reeve_world_events, blank.world).at(1).kind, REEVE_DISBANDED);
  EXPECT_FAULT(reeve_world_remove_unit(blank.world, 7), REEVE_NOT_FOUND, "there is no unit 7");
}

TEST(CWorlds, VillagersKeepTheirStoreWhileOthersComeAndGo) {
  const Blank blank("village");
  const auto store_of = [&](int id) { return got<reeve_unit>(reeve_world_get_unit, blank.world, id).store; };
  blank.put_unit(1, "villager", {0, 0});
  reeve_unit second = blank.put_unit(2, "villager", {1, 0});
  second.store = {5, 3};
  EXPECT_FAULT(reeve_world_put_unit(blank.world, &second), REEVE_NOT_FOUND, "no store at 5,3");
  blank.put_store({2, 2});
  blank.put_store({5, 3});
  EXPECT_OK(reeve_world_put_unit(blank.world, &second));
  EXPECT_OK(reeve_world_remove_structure(blank.world, {2, 2}));
  EXPECT_EQ(store_of(1).x, REEVE_NONE);
  EXPECT_TRUE(store_of(2) == second.store);
  EXPECT_OK(reeve_world_remove_structure(blank.world, {5, 3}));
  blank.put_store({3, 3});
  EXPECT_EQ(store_of(2).x, REEVE_NONE);
}

TEST(CWorlds, ACityThatChangesHandsLosesItsQueue) {
  const Blank blank("skirmish");
  reeve_city city = blank.put_city(4, {1, 1});
  const reeve_amount tanks{got<int>(reeve_rules_index, blank.rules, REEVE_UNIT_TYPES, "tank"), 3};
  EXPECT_OK(reeve_world_set_amounts(blank.world, REEVE_CITY_QUEUE, 4, &tanks, 1));
  EXPECT_EQ(listed<reeve_amount>(reeve_world_get_amounts, blank.world, REEVE_CITY_QUEUE, 4).at(0).count, 3);
  city.owner = 1;
  EXPECT_OK(reeve_world_put_city(blank.world, &city));
  EXPECT_OK(reeve_world_end_turn(blank.world));
  EXPECT_EQ(got<reeve_state>(reeve_world_get_state, blank.world).units, 0);
}

TEST(CWorlds, NamesSurviveASaveAndOtherEncodingsAreRefused) {
  const Blank blank("homeland");
  blank.put_city(4, {1, 1});
  const char* name = "Tromsø \"東\" 🏰\n";
  EXPECT_OK(reeve_world_set_text(blank.world, REEVE_CITY_NAME, 4, name));
  for (const char* bad : {"Troms\xf8", "\xc3", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\x80"})
    EXPECT_FAULT(reeve_world_set_text(blank.world, REEVE_CITY_NAME, 4, bad), REEVE_BAD_ARGUMENT, "UTF-8");
  std::string save = said(reeve_world_save, blank.world);
  EXPECT_EQ(said(reeve_world_get_text, made<reeve_world>(reeve_world_load, save.c_str()), REEVE_CITY_NAME, 4),
            name);
  save[save.find("Troms")] = 'D';
  reeve_world* damaged = nullptr;
  EXPECT_FAULT(reeve_world_load(save.c_str(), &damaged), REEVE_BAD_TEXT, "damaged");
}

TEST(CWorlds, OlderShorterStructsGetDefaultsWhenNewAndLeaveTheRestWhenNot) {
  struct OldUnit {
    std::int32_t size, owner;
    std::int64_t id;
    reeve_tile tile;
  };
  const Blank blank("homeland");
  reeve_unit busy = blank.put_unit(1, "worker", {0, 0});
  busy.progress = 5;
  EXPECT_OK(reeve_world_put_unit(blank.world, &busy));
  for (const OldUnit old : {OldUnit{sizeof(OldUnit), 0, 1, {3, 3}}, OldUnit{sizeof(OldUnit), 1, 2, {4, 3}}})
    EXPECT_OK(reeve_world_put_unit(blank.world, reinterpret_cast<const reeve_unit*>(&old)));
  const auto units = listed<reeve_unit>(reeve_world_units, blank.world);
  EXPECT_TRUE(units[0].progress == 5 && units[0].tile.x == 3);
  EXPECT_TRUE(units[1].automated == 1 && units[1].job == REEVE_NONE && units[1].home == REEVE_NONE);

  std::array<OldUnit, 2> olds{};
  std::int32_t found = 0;
  EXPECT_OK(
      reeve_world_units(blank.world, reinterpret_cast<reeve_unit*>(olds.data()), 2, sizeof(OldUnit), &found));
  EXPECT_TRUE(olds[1].size == sizeof(OldUnit) && olds[1].id == 2 && olds[1].tile.x == 4);

  const std::array<std::int32_t, 8> old_tasks{16, REEVE_AIM_GO, 1, 2, 16, REEVE_AIM_TRAVEL, 5, 0};
  EXPECT_OK(reeve_world_set_tasks(blank.world, 2, reinterpret_cast<const reeve_task*>(old_tasks.data()), 2));
  const reeve_task task = listed<reeve_task>(reeve_world_get_tasks, blank.world, 2).at(1);
  EXPECT_TRUE(task.aim == REEVE_AIM_TRAVEL && task.tile.x == 5 && task.job == REEVE_NONE);
}

TEST(CMovement, EdgesOutlastANewReportOfTheLandAndTheHookPricesAStep) {
  const auto rules = made<reeve_rules>(reeve_rules_create,
                                       "format = 2\nextends = 'homeland'\nedge = [{ name = 'wall', blocks = "
                                       "true }]\nunit = [{ name = 'worker', moves = 3 }]");
  auto grid = got<reeve_grid>(reeve_grid_init);
  grid.width = grid.height = 3;
  const auto world = made<reeve_world>(reeve_world_create, rules, &grid, 1);
  const std::uint64_t wall = 1U << got<std::int32_t>(reeve_rules_index, rules, REEVE_EDGES, "wall");
  EXPECT_OK(reeve_world_set_edges(world, {1, 0}, {0, 0}, wall));
  EXPECT_FAULT(reeve_world_set_edges(world, {1, 1}, {0, 0}, wall), REEVE_BAD_ARGUMENT, "share no side");
  auto land = got<reeve_land>(reeve_land_init);
  land.terrain = got<std::int32_t>(reeve_rules_index, rules, REEVE_TERRAINS, "grassland");
  for (int i = 0; i < 9; ++i) {
    land.tile = {i % 3, i / 3};
    EXPECT_OK(reeve_world_put_land(world, &land));
  }
  EXPECT_EQ(got<std::uint64_t>(reeve_world_get_edges, world, reeve_tile{0, 0}, reeve_tile{1, 0}), wall);

  auto unit = got<reeve_unit>(reeve_unit_init);
  unit.id = 1;
  EXPECT_OK(reeve_world_put_unit(world, &unit));
  int extra = 2;
  const reeve_step_cost dearer = [](void* more, const reeve_step* step) {
    return step->cost + *static_cast<int*>(more);
  };
  EXPECT_OK(reeve_world_set_step_cost(world, dearer, &extra));
  auto move = got<reeve_command>(reeve_command_init);
  move.unit = 1;
  move.tile = {1, 0};
  EXPECT_FAULT(reeve_world_apply(world, 0, &move, 1), REEVE_REFUSED, "wall");
  move.tile = {0, 1};
  EXPECT_OK(reeve_world_apply(world, 0, &move, 1));
  EXPECT_EQ(got<reeve_unit>(reeve_world_get_unit, world, 1).spent, 5);
}

}  // namespace
}  // namespace reeve::test
