#include <map>

#include "support/worlds.hpp"

namespace reeve::test {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::Each;
using testing::Field;
using testing::Not;

/// The search is short, since the maps are small.
World quick(const Drawing& rows, Shape shape = {}) {
  World world = homeland(rows, shape);
  world.players[0].workers.effort = Effort::low;
  return world;
}

std::vector<Task> plan_of(const World& world, UnitId unit, const WorkerHooks& hooks = {}) {
  const Advice advice = WorkerAi(hooks).advise(world, 0);
  return std::ranges::find(advice.plans, unit, &Advice::Plan::unit)->tasks;
}

Events of_kind(Events events, Happening what) {
  std::erase_if(events, [&](const Event& event) { return event.what != what; });
  return events;
}

auto at(Tile tile) { return Field(&Task::tile, tile); }
auto doing(int index) { return Field(&Task::job, index); }
auto because(Why why) { return Field(&Task::reason, Field(&Reason::why, why)); }

TEST(Workers, FinishEveryShapeOfMapAndGoHome) {
  for (const Shape& shape :
       {Shape{}, Shape{.diagonals = false}, Shape{.layout = Layout::hex_odd_rows, .wrap_x = true}}) {
    for (const WorkerMethod method : {WorkerMethod::planned, WorkerMethod::staged}) {
      World world = quick({"r.fC.jh~.", ".pm..t.~.", "L..pp.C~~"}, shape);
      world.players[0].workers.method = method;
      add_worker(world, {3, 0});
      add_worker(world, {6, 2});
      develop(world, 420);
      const Backlog left = backlog(world, 0);
      EXPECT_EQ(left.jobs_left + left.unlinked_cities + left.workers_away, 0);
      EXPECT_TRUE(built(world, {2, 1}, "railroad") && built(world, {2, 1}, "mine"));
      EXPECT_EQ(world.players[0].tally.jobs[job(world, "fortify")], 0);
    }
  }
}

TEST(Workers, StagedLinksCitiesBeforeItImprovesATile) {
  World world = quick({"r......", "C.....C"});
  world.players[0].workers.method = WorkerMethod::staged;
  add_worker(world, {0, 1});
  develop(world, 21);
  EXPECT_EQ(backlog(world, 0).unlinked_cities, 0);
  EXPECT_EQ(world.players[0].tally.jobs[job(world, "irrigate")], 0);
}

TEST(Planner, ImprovesATileThatACityIsAboutToWork) {
  World world = quick({"~~~~", "~Cr.", "~~~~"});
  world.rules.cities.restless = false;
  world.land[Tile{1, 1}].features |= feature(world, "irrigation");
  world.land[Tile{2, 1}].features |= feature(world, "irrigation") | feature(world, "road");
  world.cities[0].worked = {{2, 1}};
  const UnitId worker = add_worker(world, {1, 1});
  EXPECT_THAT(plan_of(world, worker), Contains(AllOf(at({3, 1}), because(Why::output))));
  world.cities[0].max_worked = 1;
  EXPECT_THAT(plan_of(world, worker), Each(because(Why::finishing)));
}

TEST(Planner, ATileThatTwoCitiesCouldWorkIsImprovedForTheOneThatWill) {
  World world = quick({"rC.~C"});
  world.cities[0].worked = {{0, 0}};
  world.cities[0].max_worked = 1;
  const UnitId worker = add_worker(world, {2, 0});
  EXPECT_THAT(plan_of(world, worker),
              Contains(AllOf(at({2, 0}), because(Why::output),
                             Field(&Task::reason, Field(&Reason::city, world.cities[1].id)))));
}

TEST(Planner, CitizensWhoStayPutDoNotSeeAJobThatEndsAsTheCityGrows) {
  // The city grows as turn 3 ends and picks a forest. Irrigation that counts from turn 4 comes too late.
  World world = quick({"rCff"});
  world.rules.cities.restless = false;
  world.rules.cities.max_size = 2;
  world.rules.cities.wastes_food = false;
  world.rules.cities.taste = {4, 3, 0};
  world.rules.cities.surplus = 0;
  world.players[0].workers.weights = Yields{1, 0, 0};
  world.players[0].workers.forbidden = ~only(job(world, "irrigate"));
  world.land[1].features |= feature(world, "mine");
  world.cities[0].worked = {{2, 0}};
  const UnitId worker = add_worker(world, {0, 0});
  world.cities[0].food = 15;
  EXPECT_THAT(plan_of(world, worker), Contains(AllOf(at({0, 0}), because(Why::output))));
  world.cities[0].food = 16;
  EXPECT_THAT(plan_of(world, worker), Not(Contains(AllOf(at({0, 0}), because(Why::output)))));
}

TEST(Planner, ClearsBeforeItIrrigates) {
  World world = quick({"CfL"});
  world.players[0].workers.weights = Yields{9, 1, 0};
  world.rules.cities.taste = {9, 1, 0};
  world.cities[0].size = 2;
  add_worker(world, {1, 0});
  const Events done = of_kind(develop(world, 9), Happening::finished_job);
  ASSERT_EQ(done.size(), 2);
  EXPECT_EQ(done[0].value, job(world, "clear"));
  EXPECT_EQ(done[1].value, job(world, "irrigate"));
}

TEST(Planner, CarriesWaterAcrossTilesThatNobodyWorks) {
  World world = quick({"L....C"});
  world.players[0].workers.weights = Yields{1, 0, 0};
  const std::vector<Task> plan = plan_of(world, add_worker(world, {1, 0}));
  ASSERT_GE(plan.size(), 3);
  for (int i = 0; i < 3; ++i) EXPECT_THAT(plan[i], AllOf(at({i + 1, 0}), doing(job(world, "irrigate"))));
  EXPECT_THAT(plan[0], because(Why::prepares));
}

TEST(Planner, BuildsTheRoadThatShortensLaterTrips) {
  // The jungle would hold up the five once their mine is dug. The one who stands in it loses a turn to pave
  // it.
  World world = homeland({"======j====Chh", "~~~~~~~~~~hhhh"});
  world.rules.jobs[job(world, "road")].work[world.land[6].terrain] = 2;
  world.rules.cities.food = -1;
  world.players[0].workers.weights = Yields{0, 1, 0};
  world.cities[0].size = 6;
  for (int i = 0; i < 5; ++i)
    ASSERT_TRUE(apply(world, 0, Work{add_worker(world, {0, 0}), job(world, "mine")}));
  EXPECT_THAT(plan_of(world, add_worker(world, {6, 0})), Contains(AllOf(at({6, 0}), because(Why::shortcut))));
}

TEST(Planner, PutsSeveralWorkersOnOneJobWhenThatPays) {
  World world = homeland({"Ch"});
  world.players[0].workers.weights = Yields{0, 1, 0};
  for (int i = 0; i < 3; ++i) add_worker(world, {1, 0});
  develop(world, 4);
  EXPECT_TRUE(built(world, {1, 0}, "mine"));
}

TEST(Planner, FiveWorkersDoNotCrowdAJobThatOneFinishesAsSoon) {
  World world = homeland({"C...."});
  world.rules.jobs[job(world, "road")].work[world.land[0].terrain] = 2;
  for (int i = 0; i < 5; ++i) add_worker(world, {1, 0});
  const Events begun = of_kind(develop(world, 1), Happening::began_job);
  EXPECT_EQ(std::ranges::count_if(
                begun, [&](const Event& e) { return e.tile == Tile{1, 0} && e.value == job(world, "road"); }),
            1);
}

TEST(Planner, TwoWorkersDoNotCrossTheMapToEachOthersJobs) {
  World world = homeland({".C........C."});
  const UnitId west = add_worker(world, {1, 0});
  const UnitId east = add_worker(world, {10, 0});
  world.find(west)->tasks = {{Aim::work, {9, 0}, job(world, "road"), 0, 0, {Why::output}}};
  world.find(east)->tasks = {{Aim::work, {2, 0}, job(world, "road"), 0, 0, {Why::output}}};
  EXPECT_LT(plan_of(world, west)[0].tile.x, 4);
  EXPECT_GT(plan_of(world, east)[0].tile.x, 7);
}

TEST(Planner, FindsWorkSixTilesAwayAndFarBeyond) {
  for (const int distance : {6, 60}) {
    World world = quick({"C" + std::string(distance - 1, '=') + "h"});
    for (int x = 1; x < distance; ++x) world.land[x].features |= feature(world, "mine");
    EXPECT_THAT(plan_of(world, add_worker(world, {0, 0}))[0], at({distance, 0}));
  }
}

TEST(Planner, DoesNotAbandonAHalfBuiltMine) {
  World world = quick({"m.....rCr"});
  Unit& worker = *world.find(add_worker(world, {0, 0}));
  worker.job = job(world, "mine");
  worker.progress = 18;
  EXPECT_TRUE(of_kind(develop(world, 9), Happening::moved).empty());
  EXPECT_TRUE(built(world, {0, 0}, "mine"));
}

TEST(Planner, ANewRoadDoesNotRunBesideAnOldOne) {
  World world = quick({"C.......C", "=====.==="});
  add_worker(world, {0, 0});
  const Advice advice = WorkerAi().advise(world, 0);
  auto roads = advice.worker_notes->roads;
  std::erase_if(roads, [&](const auto& road) { return built(world, road.tile, "road"); });
  ASSERT_EQ(roads.size(), 1);
  EXPECT_EQ(roads[0].tile.x, 5);
}

TEST(Planner, NoTwoImprovementsReplaceEachOtherAndThePlayersStay) {
  World world = quick({"L.C..", "L...."});
  world.land[Tile{1, 0}].features |= feature(world, "mine");
  world.cities[0].weights =
      Yields{1, 9, 1};  // The city would rather have mines than the fields that finish a tile.
  add_worker(world, {2, 0});
  std::map<std::pair<Tile, int>, int> times;
  for (const Event& event : of_kind(develop(world, 400), Happening::finished_job))
    EXPECT_EQ((++times[{event.tile, event.value}]), 1);
  EXPECT_TRUE(built(world, {1, 0}, "mine"));
  EXPECT_EQ(backlog(world, 0).jobs_left, 0);
  world.players[0].workers.replace = true;
  develop(world, 10);
  EXPECT_TRUE(built(world, {1, 0}, "irrigation"));
}

TEST(Planner, KeepsOutOfAnEnemysReachAndOffHostileLand) {
  World world = quick({"C.......C", ".........", ".........", "........."});
  world.rules.units.push_back({.name = "raider", .terrains = everything, .range = 1});
  world.players[0].enemies = only(1);
  world.find(add_worker(world, {4, 0}, 1))->type = named(world.rules.units, "raider");
  world.land[Tile{4, 2}].owner = 1;
  const UnitId worker = add_worker(world, {3, 0});
  world.find(worker)->job = job(world, "road");
  for (int turn = 0; turn < 80; ++turn) {
    for (const Event& step : of_kind(develop(world, 1), Happening::moved)) ASSERT_NE(step.tile, (Tile{4, 2}));
    ASSERT_GT(world.grid.steps(world.find(worker)->tile, {4, 0}), 1);
  }
  EXPECT_GT(world.find(worker)->tile.x + world.players[0].tally.jobs[job(world, "road")], 8);
}

TEST(Steering, WeightsForAPlayerOrACityChooseTheJob) {
  World world = quick({"C.L"});
  world.rules.cities.taste = {1, 1, 0};
  const UnitId worker = add_worker(world, {1, 0});
  world.players[0].workers.weights = Yields{9, 0, 0};
  EXPECT_THAT(plan_of(world, worker)[0], doing(job(world, "irrigate")));
  world.cities[0].weights = Yields{0, 9, 0};
  EXPECT_THAT(plan_of(world, worker)[0], doing(job(world, "mine")));
}

TEST(Steering, LinksComeFirstWhenTheyMatterEnough) {
  World world = quick({"hrC=....=C"});
  world.rules.cities.link_bonus = {};
  const UnitId worker = add_worker(world, {2, 0});
  EXPECT_THAT(plan_of(world, worker)[0], Not(because(Why::link)));
  world.players[0].workers.link_worth = 200;
  EXPECT_THAT(plan_of(world, worker)[0], because(Why::link));
}

TEST(Steering, LocksForbiddenJobsAndALeashHold) {
  World world = quick({"C.r....."});
  WorkerPolicy& policy = world.players[0].workers;
  policy.locked = {{1, 0}};
  policy.forbidden = only(job(world, "irrigate"));
  policy.leash = 3;
  add_worker(world, {0, 0});
  const Events done = of_kind(develop(world, 60), Happening::finished_job);
  EXPECT_EQ(done.size(), 4);
  EXPECT_THAT(done, Each(Field(&Event::tile, testing::AnyOf(Tile{2, 0}, Tile{3, 0}))));
  EXPECT_THAT(done, Each(Field(&Event::value, Not(job(world, "irrigate")))));
}

TEST(Steering, TheNearestWorkerBuildsAFortressOnRequest) {
  World world = quick({"C......"});
  world.players[0].workers.requests = {{{6, 0}, job(world, "fortify")}};
  add_worker(world, {0, 0});
  const UnitId near = add_worker(world, {5, 0});
  EXPECT_THAT(develop(world, 9),
              Contains(AllOf(Field(&Event::what, Happening::finished_job), Field(&Event::unit, near))));
  EXPECT_TRUE(built(world, {6, 0}, "fortress"));
}

TEST(Steering, OthersPlanAroundAWorkerUnderManualControl) {
  World world = quick({"Cr.."});
  const UnitId manual = add_worker(world, {0, 0});
  const UnitId other = add_worker(world, {1, 0});
  const auto the_job = AllOf(at({1, 0}), doing(job(world, "irrigate")));
  ASSERT_TRUE(apply(world, 0, Assign{manual, {{Aim::work, {1, 0}, job(world, "irrigate")}}}));
  EXPECT_THAT(plan_of(world, manual), testing::ElementsAre(the_job));
  EXPECT_THAT(plan_of(world, other), Not(Contains(the_job)));
  develop(world, 12);
  EXPECT_EQ(world.land[1].maker, Maker::player);
  EXPECT_TRUE(world.find(manual)->tasks.empty());
}

TEST(Hooks, AGamesOwnFunctionsDecideYieldLegalityAndForecast) {
  World world = quick({"..C.."});
  const UnitId worker = add_worker(world, {2, 0});
  const Set mine = feature(world, "mine");
  WorkerHooks hooks;
  hooks.tile_yield = [&](Tile tile, const Land& land, const City*) {
    return Yields{2, (land.features & mine) != 0 ? 10 * tile.x : 0, 0};
  };
  EXPECT_THAT(plan_of(world, worker, hooks)[0], AllOf(at({4, 0}), doing(job(world, "mine"))));
  hooks.may_work = [](Tile tile, const Land&, int) { return tile.x != 4; };
  EXPECT_THAT(plan_of(world, worker, hooks)[0], at({3, 0}));
  hooks.forecast = [&](const City&, std::span<const LandChange> changes, int turns) {
    const auto first = std::ranges::find(changes, Tile{1, 0}, &LandChange::tile);
    return first == changes.end() ? 0 : 100 * (turns - first->turn);
  };
  EXPECT_THAT(plan_of(world, worker, hooks)[0], at({1, 0}));
}

World busy_land() {
  World world = homeland({"r.hf.p.h", ".C.p..C.", "f.r.h.pL"});
  for (const Tile tile : {Tile{1, 1}, Tile{1, 1}, Tile{6, 1}}) add_worker(world, tile);
  return world;
}

std::vector<std::vector<Task>> tasks_in(const Advice& advice) {
  std::vector<std::vector<Task>> all;
  all.reserve(advice.plans.size());
  for (const Advice::Plan& plan : advice.plans) all.push_back(plan.tasks);
  return all;
}

TEST(Planner, SpreadOverFramesItGivesTheSameAdviceAndAlwaysHasSome) {
  const World world = busy_land();
  WorkerAi ai;
  const Advice whole = ai.advise(world, 0);
  ai.begin(world, 0);
  int frames = 0;
  for (Budget frame{20'000}; ai.resume(frame) == Status::working; frame = {20'000}) ++frames;
  EXPECT_GT(frames, 20);
  EXPECT_EQ(tasks_in(ai.finish()), tasks_in(whole));
  for (Budget budget : {Budget{0}, Budget{1}, Budget{50'000}}) {
    ai.begin(world, 0);
    ai.resume(budget);
    EXPECT_THAT(tasks_in(ai.finish()), Each(Contains(Field(&Task::aim, Aim::work))));
  }
}

TEST(Planner, AFirstPlanThatTheGameAsksForGetsMoreWorkThanOneThatRenewsIt) {
  World world = homeland({"r.fC.jh..", ".pm..t.C."});
  for (const int x : {1, 4, 6}) add_worker(world, {x, 0});
  const auto slices = [&] {
    WorkerAi ai;
    ai.begin(world, 0, {.review_all = true});
    int made = 1;
    for (Budget budget{100'000}; ai.resume(budget) == Status::working; budget = Budget{100'000}) ++made;
    remember(world, ai.finish());
    return made;
  };
  const int first = slices();
  EXPECT_GT(first, 5 * slices());
}

TEST(Planner, ANextJobChangesOnlyForAClearGain) {
  World world = homeland({"..C.."});
  const UnitId worker = add_worker(world, {2, 0});
  for (const int x : {1, 3}) {
    world.find(worker)->tasks = {{Aim::work, {x, 0}, job(world, "road"), 0, 0, {Why::output}}};
    EXPECT_THAT(plan_of(world, worker)[0], at({x, 0}));
  }
}

TEST(Planner, TasksEndOnTheTurnsThatItPromises) {
  World world = busy_land();
  const Advice advice = WorkerAi().advise(world, 0);
  remember(world, advice);
  world.players[0].workers.method = WorkerMethod::none;
  std::map<std::pair<Tile, int>, int> finished;
  while (world.turn < 50) {
    for (const Event& event : of_kind(develop(world, 1), Happening::finished_job))
      finished[{event.tile, event.value}] = world.turn;
  }
  for (const std::vector<Task>& tasks : tasks_in(advice)) {
    EXPECT_EQ((finished[{tasks[0].tile, tasks[0].job}]), tasks[0].finish);
    for (const Task& task : tasks)
      EXPECT_THAT((finished[{task.tile, task.job}]), AllOf(testing::Gt(0), testing::Le(task.finish)));
  }
}

TEST(Advice, RefusedOrdersAndUnitsMovedByHandAreJustNews) {
  World world = busy_land();
  world.players[0].workers.effort = Effort::low;
  Random random{3};
  WorkerAi ai;
  while (world.turn < 100) {
    Advice advice = ai.advise(world, 0);
    if (random.chance(80)) remember(world, advice);
    advice.commands.resize(random.between(0, static_cast<int>(advice.commands.size())));
    EXPECT_THAT(apply_all(world, 0, advice.commands), Each(Field(&Event::what, Not(Happening::refused))));
    if (Unit& unit = world.units[random.below(3)]; unit.job < 0)
      unit.tile = {random.below(7), random.below(3)};
    end_turn(world);
  }
  develop(world, 300);
  EXPECT_EQ(backlog(world, 0).jobs_left, 0);
}

}  // namespace
}  // namespace reeve::test
