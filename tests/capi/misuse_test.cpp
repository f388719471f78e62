// Every function of reeve.h, with null pointers, wrong handles, random arguments and too little memory.
#include <cmath>
#include <cstdlib>
#include <map>
#include <new>
#include <sstream>

#include "caller.hpp"
#include "text/content.hpp"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

// The library's allocations come here too.
void* operator new(std::size_t bytes) {
  std::int64_t& left = reeve::test::allocations_left;
  void* memory = left >= 0 && left-- == 0 ? nullptr : std::malloc(std::max<std::size_t>(bytes, 1));
  return memory != nullptr ? memory : throw std::bad_alloc();
}
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(bytes); }
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*bytes*/) noexcept { std::free(memory); }

namespace reeve::test {

Stage::Stage(const std::string& scenario) {
  static std::map<std::string, std::string> saves;
  if (!saves.contains(scenario)) {
    const auto game = generated(scenario.c_str(), stage_side);
    for (int turn = 0; turn < 18; ++turn) EXPECT_OK(reeve_world_step(game));
    saves[scenario] = said(reeve_world_save, game);
  }
  save = saves[scenario];
  const reeve_grid grid = grid_of(stage_side, stage_side);
  of<reeve_world>() = made<reeve_world>(reeve_world_load, save.c_str());
  of<reeve_rules>() = made<reeve_rules>(reeve_world_rules, of<reeve_world>());
  of<reeve_crafter>() = made<reeve_crafter>(reeve_crafter_create, of<reeve_rules>());
  if (scenario == "colony") {
    const reeve_tile yard{2, 2};
    EXPECT_OK(reeve_world_set_area(of<reeve_world>(), 0, 3, "yard", &yard, 1));
    EXPECT_OK(reeve_world_review_jobs(of<reeve_world>(), 0, nullptr));
  }
  const reeve_amount wanted{0, 1};
  if (scenario == "village")
    got<reeve_craft_plan>(reeve_crafter_plan, of<reeve_crafter>(), &wanted, 1, nullptr, 0, 0);
  of<reeve_map>() = made<reeve_map>(reeve_map_create, &grid, nullptr, nullptr, 0);
  of<reeve_search>() = made<reeve_search>(reeve_search_create);
  of<reeve_scouts>() = made<reeve_scouts>(reeve_scouts_create, of<reeve_map>(), nullptr);
  of<reeve_traffic>() = made<reeve_traffic>(reeve_traffic_create, of<reeve_map>(), nullptr);
  for (int id = 0; id < 6; ++id) {
    const reeve_scout scout{sizeof scout, 3, id, REEVE_NONE, {id, 2}, {9, 9}, id};
    const reeve_mover mover{sizeof mover, 0, id, {id, 2}, REEVE_STRAIGHT_STEP};
    EXPECT_OK(reeve_scouts_put(of<reeve_scouts>(), &scout));
    EXPECT_OK(reeve_traffic_put(of<reeve_traffic>(), &mover));
    EXPECT_OK(reeve_traffic_set_door(of<reeve_traffic>(), {id, 1}, 0, &id, 1));
  }
  of<reeve_selection>() = made<reeve_selection>(reeve_selection_create, 0);
  const std::array<reeve_trip, 2> trips{{{{0, 0}, {5, 0}}, {{5, 0}, {0, 0}}}};
  of<reeve_planner>() = made<reeve_planner>(reeve_planner_create, of<reeve_map>(), trips.data(), 2);
  got<reeve_move_plan>(reeve_planner_solve, of<reeve_planner>(), REEVE_NONE);
}

std::vector<Parameter> parameters_in(const std::string& declaration) {
  std::vector<Parameter> parameters;
  std::istringstream list(declaration.substr(0, declaration.size() - 1));
  for (std::string one; std::getline(list, one, ',');)
    parameters.push_back({one.substr(one.rfind(' ') + 1), one.find('*') != std::string::npos});
  return parameters;
}

template <class T>
std::vector<T> Caller::in_world(const auto& list) {
  return listed<T>(list, stage.of<reeve_world>());
}

std::int64_t Caller::wild() {
  constexpr std::int64_t most = std::numeric_limits<std::int32_t>::max();
  if (random.chance(60)) return random.between(-2, 20);
  return any<std::int64_t>({63,
                            64,
                            65,
                            250,
                            255,
                            256,
                            1000,
                            4096,
                            4097,
                            10'000,
                            -10'000,
                            1'000'000,
                            1 << 24,
                            100'000'000,
                            1'000'000'000,
                            most,
                            -most - 1,
                            std::int64_t{1} << 62,
                            std::numeric_limits<std::int64_t>::max(),
                            std::numeric_limits<std::int64_t>::min()});
}

void Caller::spoil(void* bytes, std::size_t size) {
  while (size >= 4 && random.chance(2 * mischief)) {
    const std::int64_t number = wild();
    const std::size_t width = size >= 8 && random.chance(20) ? 8 : 4;
    std::memcpy(static_cast<char*>(bytes) + width * random.below(static_cast<int>(size / width)), &number,
                width);
  }
}

const char* Caller::text() {
  std::string words = any<std::string>({"champion", "", "mine", "wood", "Tromsø", "meadow", "tank"});
  if (name() == "save") words = stage.save;
  if (function_->name == "reeve_traffic_load") words = said(reeve_traffic_save, stage.of<reeve_traffic>());
  if (function_->name == "reeve_scouts_load")
    words = said(reeve_scouts_save, stage.of<reeve_scouts>(), nullptr);
  if (name() == "source") {
    words = any(content_names("scenarios"));
    const char* folder = function_->name == "reeve_rules_create" ? "rules" : "scenarios";
    if (const auto whole = content_text(folder, words); whole && random.chance(50)) words = *whole;
  }
  if (!words.empty() && random.chance(mischief))
    words[random.below(length_of(words))] = static_cast<char>(random.below(256));
  return std::strcpy(static_cast<char*>(room(words.size() + 1)), words.c_str());
}

std::int64_t Caller::id() {
  if (!function_->name.starts_with("reeve_world") || random.chance(20)) return random.below(8);
  const auto units = in_world<reeve_unit>(reeve_world_units);
  const auto cities = in_world<reeve_city>(reeve_world_cities);
  if (!cities.empty() && random.chance(30)) return any(cities).id;
  return units.empty() ? 0 : any(units).id;
}

reeve_tile Caller::tile() {
  if (function_->name.starts_with("reeve_world") && random.chance(50)) {
    const auto structures = in_world<reeve_structure>(reeve_world_structures);
    const auto units = in_world<reeve_unit>(reeve_world_units);
    if (!structures.empty() && random.chance(60)) return any(structures).tile;
    if (!units.empty()) return any(units).tile;
  }
  const int side = random.chance(30) ? 3 : stage_side;
  return {random.below(side), random.below(side)};
}

void Caller::draw(std::int32_t& number) {
  const bool lies = random.chance(mischief / 5);
  if (name() == "size") {
    number = lies ? any<int>({0, -4, 3, 4000}) : size_;
  } else if (name() == "capacity" || name().ends_with("count")) {
    number = lies ? -1 : length_;
  } else if (random.chance(mischief)) {
    number = static_cast<std::int32_t>(wild());
  } else {
    number = name() == "player" ? random.below(2)
             : name() == "ai"   ? random.below(4)
                                : random.below(random.between(1, 10));
  }
}

void Caller::draw(std::int64_t& number) {
  number = random.chance(mischief) ? wild() : name() == "budget" ? random.below(3000) : id();
  if (function_->name.starts_with("reeve_planner"))
    number = number == REEVE_NONE ? 0 : std::min<std::int64_t>(number, 100'000);
  if (function_->name == "reeve_crafter_plan") number = std::min<std::int64_t>(number, 100'000);
}

void Caller::draw(reeve_tile& place) {
  place = tile();
  if (random.chance(50)) spoil(&place, sizeof place);
}

void Caller::draw(reeve_position& position) {
  position = {random.below(160) / 10.0, random.below(160) / 10.0};
  if (random.chance(mischief)) position.x = any<double>({-1e15, 1e15, 1e300, INFINITY, NAN, -0.1});
}

void Caller::draw(reeve_grid& grid) {
  grid = grid_of(stage_side, stage_side);
  if (random.chance(50))
    grid = {0,
            stage_side,
            stage_side,
            random.below(REEVE_HEX_EVEN_COLUMNS + 1),
            random.below(4),
            random.below(2),
            {},
            1};
}

void Caller::draw(reeve_search_options& options) {
  const auto flag = [&] { return random.below(2); };
  options = {0,      flag(), flag(),     flag(),         flag() * 1200, flag() * 300,
             flag(), flag(), REEVE_NONE, flag() * 30 - 1};
}

void Caller::draw(reeve_scout& scout) {
  scout = {0, random.between(1, 9), id(), random.between(-1, 7), tile(), tile(), random.below(7)};
}

void Caller::draw(reeve_order& order) {
  order = {0, random.below(2), tile(), REEVE_NONE, 0, 0, random.below(2)};
  switch (random.below(4)) {
    case 0: std::tie(order.target, order.escort) = std::pair(id(), random.below(2)); [[fallthrough]];
    case 1: order.range = random.below(4); return;
    case 2: order.formation = random.below(REEVE_AS_THEY_STAND + 1); return;
    default: order.use_ticks = random.below(4);
  }
}

void Caller::draw(reeve_state& state) {
  state = got<reeve_state>(reeve_world_get_state, stage.of<reeve_world>());
}

void Caller::draw(reeve_land& land) {
  land = {
      0, random.below(3), tile(), random.next() & random.next() & 15, random.between(-1, 1), random.below(3)};
}

void Caller::draw(reeve_player& player) {
  const int players = got<reeve_state>(reeve_world_get_state, stage.of<reeve_world>()).players;
  player = got<reeve_player>(reeve_world_get_player, stage.of<reeve_world>(), random.below(players));
}

void Caller::draw(reeve_city& city) {
  const auto cities = in_world<reeve_city>(reeve_world_cities);
  if (!cities.empty() && random.chance(70)) {
    city = any(cities);
    return;
  }
  city = got<reeve_city>(reeve_city_init);
  city.id = id();
  city.tile = tile();
}

void Caller::draw(reeve_unit& unit) {
  const auto units = in_world<reeve_unit>(reeve_world_units);
  unit = units.empty() || random.chance(20) ? got<reeve_unit>(reeve_unit_init) : any(units);
  if (unit.id < 0 || random.chance(20)) unit.id = random.below(60);
  if (random.chance(40)) unit.tile = tile();
  if (random.chance(20)) unit.type = random.below(5);
  if (random.chance(20)) unit.owner = random.below(2);
  if (random.chance(15)) unit.automated = 0;
}

void Caller::draw(reeve_structure& structure) {
  const auto all = in_world<reeve_structure>(reeve_world_structures);
  structure = {0, random.below(4), tile(), random.below(2), 5, tile(), 0, random.below(50)};
  if (!all.empty() && random.chance(40)) structure = any(all);
}

void Caller::draw(reeve_task& task) {
  task = {0,
          random.below(REEVE_AIM_MAKE + 1),
          tile(),
          random.between(-1, 3),
          random.below(4),
          random.below(40),
          random.below(40),
          REEVE_NONE,
          random.below(REEVE_WHY_SAVING + 1),
          id(),
          random.below(900),
          random.chance(50) ? id() : REEVE_NONE,
          random.chance(10) ? 0 : REEVE_NONE,
          random.chance(10) ? 0 : REEVE_NONE,
          random.below(90)};
}

void Caller::draw(reeve_command& command) {
  const auto advised = in_world<reeve_command>(reeve_world_commands);
  command = {0, random.below(16), id(), id(), id(), tile(), random.below(4), random.between(1, 3)};
  if (!advised.empty() && random.chance(50)) command = any(advised);
}

namespace {

const std::vector<Function>& every_function() {
  static const std::vector<Function> functions{
#include <functions.inc>
  };
  return functions;
}

std::vector<Stage> every_stage() {
  return {Stage("village"), Stage("archipelago"), Stage("skirmish"), Stage("colony")};
}

/// Calls one function with a spoilt argument between sound calls of all, until the argument is blamed.
void expect_blame(std::vector<Stage>& stages, const Function& function, int Caller::* fault, int parameter,
                  const char* words) {
  const std::string family = function.name.substr(0, function.name.find('_', 6));
  for (int attempt = 0; attempt < 600; ++attempt) {
    Caller caller(stages[attempt % stages.size()], attempt);
    for (const Function& other : every_function()) {
      if (attempt > 2 && family == "reeve_search" && other.name.starts_with(family) &&
          caller.random.chance(20))
        caller.call(other);
    }
    caller.*fault = parameter;
    ASSERT_NE(caller.call(function), REEVE_OK)
        << function.name << ": " << function.parameters[parameter].name;
    if (std::strstr(reeve_message(), words) != nullptr) return;
  }
  ADD_FAILURE() << function.name << " never blamed " << function.parameters[parameter].name;
}

TEST(CMisuse, EveryPointerThatIsNullIsAnErrorUnlessTheHeaderAllowsIt) {
  std::vector<Stage> stages = every_stage();
  int pointers = 0;
  for (const Function& function : every_function()) {
    for (int i = 0; i < length_of(function.parameters); ++i) {
      const std::string& name = function.parameters[i].name;
      const bool optional = name == "settings" || name == "options" || name == "calm" || name == "handle" ||
                            name == "context" || name == "truth" ||
                            (name == "rules" && function.name == "reeve_world_generate") ||
                            (name == "tile" && function.name == "reeve_world_review_jobs") ||
                            (name == "out" && (function.name == "reeve_world_designate" ||
                                               function.name == "reeve_world_cancel_jobs"));
      if (!function.parameters[i].pointer || optional) continue;
      expect_blame(stages, function, &Caller::null_at, i, "is null");
      ++pointers;
    }
  }
  EXPECT_GT(pointers, 200);
  EXPECT_OK(reeve_destroy(nullptr));
}

TEST(CMisuse, EveryHandleOfTheWrongKindIsAnError) {
  std::vector<Stage> stages = every_stage();
  for (const Function& function : every_function()) {
    for (int i = 0; i < length_of(function.parameters); ++i) {
      if (function.parameters[i].handle)
        expect_blame(stages, function, &Caller::impostor_at, i, "is needed, but");
    }
  }
}

void expect_a_save_to_play_on_alike(reeve_world* world) {
  std::int32_t length = 0;
  if (reeve_world_save(world, nullptr, 0, &length) == REEVE_INCONSISTENT) return;
  const auto loaded = made<reeve_world>(reeve_world_load, said(reeve_world_save, world).c_str());
  EXPECT_EQ(hash_of(loaded), hash_of(world));
  EXPECT_OK(reeve_world_set_step_cost(world, nullptr, nullptr));  // No save holds it.
  EXPECT_EQ(reeve_world_step(loaded), reeve_world_step(world));
  EXPECT_EQ(hash_of(loaded), hash_of(world));
}

/// Those that change a handle come most often. Whole worlds are slow to make, and are mostly thrown away.
const Function& any_function(Random& random) {
  const Function& function = every_function()[random.below(length_of(every_function()))];
  const bool slow = function.name == "reeve_world_generate" || function.name == "reeve_world_load" ||
                    function.name == "reeve_world_save" || function.name == "reeve_rules_create";
  return random.chance(slow ? 92 : function.changes ? 0 : 70) ? any_function(random) : function;
}

using Outcomes = std::map<std::string, std::array<int, 2>>;  ///< How often each function worked, and failed.

void call_at_random(Caller& caller, const Function& function, Outcomes& outcomes) {
  std::array<int, 2>& so_far = outcomes[function.name];
  const std::uint64_t before = hash_of(caller.stage.of<reeve_world>());
  for (int attempts = so_far[0] < 5 ? 30 : 3; attempts > 0; --attempts) {
    const reeve_status status = caller.call(function);
    ++so_far[status == REEVE_OK ? 0 : 1];
    EXPECT_NE(status, REEVE_NO_MEMORY) << function.name;
    if (status == REEVE_OK || (status == REEVE_REFUSED && function.name == "reeve_world_apply")) return;
  }
  EXPECT_EQ(hash_of(caller.stage.of<reeve_world>()), before) << function.name;
}

/// `--gtest_random_seed=N` tries other calls.
TEST(CMisuse, RandomCallsNeverCrashAndOneThatFailsChangesNothing) {
  Outcomes outcomes;
  std::uint64_t seed = std::uint64_t{1000} * GTEST_FLAG_GET(random_seed);
  for (const std::string& scenario : content_names("scenarios")) {
    SCOPED_TRACE(scenario);
    Stage stage(scenario);
    Caller caller(stage, ++seed);
    caller.mischief = 20;
    // Some questions have an answer only in one scenario, and only until the calls have wrecked it.
    for (const Function& function : every_function()) {
      if (function.parameters[0].handle && !function.changes) call_at_random(caller, function, outcomes);
    }
    for (int call = 0; call < 1500 && !HasFailure(); ++call)
      call_at_random(caller, any_function(caller.random), outcomes);
    expect_a_save_to_play_on_alike(stage.of<reeve_world>());
  }
  // Were the arguments all nonsense, the calls would get no further than the checks.
  std::vector<std::string> never_worked;
  for (const Function& function : every_function()) {
    if (outcomes[function.name][0] == 0) never_worked.push_back(function.name);
  }
  EXPECT_LE(never_worked.size(), 2) << testing::PrintToString(never_worked);
}

/// Raises each number from one field up to another to the largest that `put` accepts.
void push_to_limits(std::int32_t* first, const void* end, const auto& put) {
  for (std::int32_t* number = first; number != end; ++number) {
    const std::int32_t before = *number;
    for (const int large : {2'000'000'000, 1'000'000'000, 100'000'000, 10'000'000, 1'000'000, 10'000, 8192,
                            1000, 250, before}) {
      *number = large;
      if (put() == REEVE_OK) break;
    }
  }
}

void push_world_to_limits(reeve_world* world) {
  reeve_amount amount{};
  const auto push_amount = [&](const auto& set, int list, auto holder) {
    push_to_limits(&amount.count, &amount + 1, [&] { return set(world, list, holder, &amount, 1); });
  };
  auto player = got<reeve_player>(reeve_world_get_player, world, 0);
  const auto put_player = [&] { return reeve_world_put_player(world, &player); };
  push_to_limits(&player.link_worth, &player.defeated, put_player);
  push_amount(reeve_world_set_amounts, REEVE_PLAYER_WEIGHTS, 0);
  for (reeve_city city : listed<reeve_city>(reeve_world_cities, world)) {
    push_to_limits(&city.citizens, &city + 1, [&] { return reeve_world_put_city(world, &city); });
    for (const int list : {REEVE_CITY_TASTE, REEVE_CITY_RESERVE})
      push_amount(reeve_world_set_amounts, list, city.id);
  }
  for (reeve_unit unit : listed<reeve_unit>(reeve_world_units, world)) {
    push_to_limits(unit.id % 2 == 0 ? &unit.spent : &unit.progress, &unit.home,
                   [&] { return reeve_world_put_unit(world, &unit); });
    push_amount(reeve_world_set_amounts, static_cast<int>(unit.id % 3), unit.id);
    for (reeve_task task : listed<reeve_task>(reeve_world_get_tasks, world, unit.id))
      push_to_limits(&task.arrive, &task.terrain,
                     [&] { return reeve_world_set_tasks(world, unit.id, &task, 1); });
  }
  for (const reeve_structure& structure : listed<reeve_structure>(reeve_world_structures, world))
    push_amount(reeve_world_set_goods, structure.kind == REEVE_STRUCTURE_STORE, structure.tile);
}

TEST(CMisuse, TheLargestNumbersThatAreAcceptedOverflowNothing) {
  for (const std::string& scenario : content_names("scenarios")) {
    SCOPED_TRACE(scenario);
    Stage stage(scenario);
    reeve_world* world = stage.of<reeve_world>();
    push_world_to_limits(world);
    EXPECT_OK(reeve_world_step(world));
    auto state = got<reeve_state>(reeve_world_get_state, world);
    state.turn = 999'999'998;
    EXPECT_OK(reeve_world_put_state(world, &state));
    for (int ai = 0; ai <= REEVE_COMMANDER_AI; ++ai) EXPECT_OK(reeve_world_advise(world, 0, ai, nullptr));
    EXPECT_OK(reeve_world_end_turn(world));
    expect_a_save_to_play_on_alike(world);
  }
}

/// The core has no exceptions, so it does not free what a call that runs out of memory had taken.
struct CShortage : testing::Test {
#ifdef __SANITIZE_ADDRESS__
  __lsan::ScopedDisabler allow_leaks;
#endif
};

TEST_F(CShortage, AnAllocationThatFailsInAnyFunctionIsAStatus) {
  const std::array scenarios{"village", "archipelago", "skirmish"};
  int failures = 0;
  for (const Function& function : every_function()) {
    const bool of_a_world = function.name.starts_with("reeve_world");
    for (int round = 0; round < (of_a_world ? 3 : 1); ++round) {
      Stage stage(scenarios[round]);
      for (std::int64_t allocation = round;; allocation += 1 + 2 * allocation) {
        Caller caller(stage, round);
        caller.fail_allocation = allocation;
        const reeve_status status = caller.call(function);
        if (!caller.allocation_failed) break;
        EXPECT_EQ(status, REEVE_NO_MEMORY) << function.name << ", allocation " << allocation;
        ++failures;
        stage = Stage(scenarios[round]);
      }
    }
  }
  EXPECT_GT(failures, 200);
}

TEST_F(CShortage, AHalfChangedWorldIsRefusedFromThenOn) {
  Stage stage("archipelago");
  reeve_world* world = stage.of<reeve_world>();
  allocations_left = 50;
  EXPECT_EQ(reeve_world_step(world), REEVE_NO_MEMORY);
  EXPECT_FAULT(reeve_world_step(world), REEVE_NO_MEMORY, "while this reeve_world was being changed");
}

TEST_F(CShortage, ASaveThatFailsCanBeAskedForAgain) {
  Stage stage("village");
  reeve_world* world = stage.of<reeve_world>();
  const auto state = got<reeve_state>(reeve_world_get_state, world);
  const auto save_failing_at = [&](std::int64_t allocation) {
    std::int32_t length = 0;
    EXPECT_OK(reeve_world_put_state(world, &state));
    allocations_left = allocation;
    const reeve_status status = reeve_world_save(world, nullptr, 0, &length);
    const std::int64_t left = std::exchange(allocations_left, -1);
    EXPECT_EQ(status, left < 0 ? REEVE_NO_MEMORY : REEVE_OK) << "allocation " << allocation;
    return allocation - left;
  };
  const std::int64_t allocations = save_failing_at(1'000'000'000);
  for (int part = 0; part < 20; ++part) save_failing_at(allocations * part / 20);
  for (int last = 1; last <= 20; ++last) save_failing_at(allocations - last);
  EXPECT_TRUE(said(reeve_world_save, world) == stage.save);
}

}  // namespace
}  // namespace reeve::test
