// Every function of reeve.h, with null pointers, wrong handles, random arguments and too little memory.
#include <cstdlib>
#include <map>
#include <new>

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
                            name == "context" || name == "truth" || name == "view" || name == "style" ||
                            (name == "search" && function.name == "reeve_picture_draw_map") ||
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
