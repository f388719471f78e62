// The planner and the settlers under the rules of docs/economy.md, and the player's orders to workers.
#include "reeve/ai/empires.hpp"
#include "support/worlds.hpp"

namespace reeve::test {
namespace {

using testing::IsEmpty;

constexpr const char* modern_rules = R"(
format = 2
yield = [{ name = "food" }, { name = "coin" }, { name = "cheer", weight = 0 }]
trait = [{ name = "ploughs" }, { name = "presses" }]
terrain = [{ name = "meadow", yields = { food = 2 } }, { name = "sand" }]
feature = [
  { name = "road", road = true, step = 1, upkeep = { coin = 1 } }, { name = "rail", road = true, step = 0 },
  { name = "farm" }, { name = "grapes" }, { name = "vineyard" }, { name = "wood" }, { name = "shrine" },
  { name = "hut", grows_into = "hamlet", grows_after = 8 }, { name = "hamlet" },
]
effect = [
  { with = ["farm"], add = { food = 1 } }, { with = ["hamlet"], add = { coin = 6 } },
  { with = ["shrine"], add = { coin = 4 } },
]
job = [
  { name = "road", builds = ["road"], work = { meadow = 1, sand = 1 } },
  { name = "rail", builds = ["rail"], with = ["road"], traits = ["ploughs"], work = { meadow = 1, sand = 1 } },
  { name = "farm", builds = ["farm"], without = ["wood", "vineyard", "hut", "hamlet", "shrine"], owned = true, place = "country", work = { meadow = 3 } },
  { name = "plant", builds = ["vineyard"], removes = ["farm"], with = ["grapes"], owned = true, work = { meadow = 3, sand = 3 } },
  { name = "chop", removes = ["wood"], work = { meadow = 2, sand = 2 } },
  { name = "settle", builds = ["hut"], without = ["farm", "hamlet"], place = "country", work = { meadow = 3 } },
  { name = "bless", builds = ["shrine"], without = ["farm"], apart = ["shrine"], place = "country", work = { meadow = 1 } },
]
unit = [{ name = "worker", work = 1, moves = 2 }, { name = "settler", founds = true, moves = 2 }]
resource = [{ name = "wine", with = ["vineyard"], first = { coin = 5, cheer = 4 } }]
cities = { works = "player", radius_squared = 2, taste = { food = 1, coin = 1 } }
)";

/// . meadow, s sand, g grapes on sand, w a wood, = a road on sand, C a city. A capital letter is the same,
/// unowned; and M is a meadow.
World modern(const Drawing& rows) {
  static const Rules rules = *parse_rules(modern_rules);
  const int width = static_cast<int>(rows[0].size());
  World world(rules, *Grid::create({width, static_cast<int>(rows.size())}));
  for (int i = 0; i < world.grid.size(); ++i) {
    const char letter = rows[i / width][i % width];
    const auto among = [&](std::string_view letters) {
      return letters.find(letter) != std::string_view::npos;
    };
    world.land[i] = {.features = among("gG")   ? feature(world, "grapes")
                                 : among("wW") ? feature(world, "wood")
                                 : among("C=") ? feature(world, "road")
                                               : 0,
                     .terrain = static_cast<std::uint8_t>(among("sSgG=") ? 1 : 0),
                     .owner = static_cast<std::int8_t>(among("MSGW") ? -1 : 0)};
    if (letter == 'C') world.put(CityId{}).tile = world.grid.tile(i);
  }
  WorkerPolicy& policy = world.players[0].workers;
  policy.effort = Effort::low;
  policy.weights = world.rules.weights();
  policy.forbidden = only(job(world, "settle")) | only(job(world, "bless"));
  return world;
}

Job& job_named(World& world, std::string_view name) { return world.rules.jobs[job(world, name)]; }

void allow_only(World& world, std::string_view name) {
  world.players[0].workers.forbidden = ~only(job(world, name));
}

int tiles_with(const World& world, std::string_view name) {
  return static_cast<int>(std::ranges::count_if(
      world.land, [&](const Land& land) { return (land.features & feature(world, name)) != 0; }));
}

Task first_task(const World& world, const WorkerHooks& hooks = {}) {
  return WorkerAi(hooks).advise(world, 0).plans.at(0).tasks.at(0);
}

TEST(ModernWorkers, ImproveOnlyLandThatTheCityMayWork) {
  World world = modern({"MMM", "sC.", "MMM"});
  job_named(world, "farm").when.owned.reset();
  world.cities[0].size = 4;
  world.players[0].workers.finish = Finish::nothing;
  add_worker(world, {0, 0});
  develop(world, 30);
  EXPECT_TRUE(built(world, {2, 1}, "farm"));
  EXPECT_EQ(tiles_with(world, "farm"), 1);
}

TEST(ModernWorkers, ConnectTheFirstCopyWhereNobodyWorksItAndNotTheSecond) {
  World world = modern({"Csssgg"});
  add_worker(world, {0, 0});
  const Task task = first_task(world);
  EXPECT_EQ(std::tuple(task.tile.x, task.reason.why, task.reason.resource), std::tuple(4, Why::resource, 0));
  develop(world, 30);
  EXPECT_EQ(tiles_with(world, "vineyard"), 1);
}

TEST(ModernWorkers, BuildTheRoadThatAResourceNeeds) {
  World world = modern({"Csgss"});
  world.rules.resources[0].linked = true;
  add_worker(world, {0, 0});
  develop(world, 30);
  EXPECT_EQ(estate(world, 0).copies[0], 1);
  EXPECT_EQ(tiles_with(world, "road"), 3);
}

TEST(ModernWorkers, LinkCitiesOnlyOnceThatPaysItsUpkeep) {
  World world = modern({"CssssC", "ssssss"});
  world.rules.cities.link_per_citizen[1] = 100;
  world.cities[1].size = 3;
  add_worker(world, {0, 0});
  develop(world, 30);
  EXPECT_EQ(tiles_with(world, "road"), 2);
  world.cities[1].size = 6;
  develop(world, 30);
  EXPECT_EQ(estate(world, 0).links[1], 6);
  EXPECT_EQ(estate(world, 0).upkeep[1], 4);
}

TEST(ModernWorkers, PayAPriceOnlyIfTheHorizonRepaysIt) {
  for (const auto& [price, farms] : {std::pair(20, 1), std::pair(60, 0)}) {
    World world = modern({"C."});
    job_named(world, "farm").price[1] = price;
    add_worker(world, {1, 0});
    if (farms > 0) {
      EXPECT_EQ(first_task(world).reason.cost, price);
    }
    develop(world, 20);
    EXPECT_EQ(tiles_with(world, "farm"), farms);
  }
}

TEST(ModernWorkers, ChopForTheWindfallEvenOutsideTheBorder) {
  World world = modern({"CsSSW"});
  job_named(world, "chop").gives[1] = 30;
  add_worker(world, {0, 0});
  const Task task = first_task(world);
  EXPECT_EQ(std::tuple(task.tile.x, task.reason.why, task.reason.worth), std::tuple(4, Why::windfall, 30));
}

TEST(ModernWorkers, SpendAChargeWhereItGainsMostAndKeepItIfNothingDoes) {
  World world = modern({".Csssg"});
  world.find(add_worker(world, {0, 0}))->charges = 1;
  develop(world, 20);
  EXPECT_EQ(std::pair(tiles_with(world, "vineyard"), tiles_with(world, "farm")), std::pair(1, 0));
  EXPECT_THAT(world.units, IsEmpty());

  World idle = modern({"sCs.."});
  idle.find(add_worker(idle, {3, 0}))->charges = 2;
  develop(idle, 20);
  EXPECT_EQ(idle.units.at(0).charges, 2);
  EXPECT_EQ(idle.units[0].tasks.at(0).reason.why, Why::saving);
}

TEST(ModernWorkers, FarmAnUnworkedTileForItsNeighbour) {
  World world = modern({"C.."});
  world.rules.effects.push_back(
      {{.with = feature(world, "farm")}, Change::add, {3}, {.features = feature(world, "farm")}});
  world.land[1].features = feature(world, "farm");
  add_worker(world, {0, 0});
  const Task task = first_task(world);
  EXPECT_EQ(std::pair(task.tile.x, task.reason.why), std::pair(2, Why::neighbours));
  EXPECT_EQ(task.reason.worth, 3 * (50 - task.finish));
}

TEST(ModernWorkers, NeverPlanTwoThingsThatMustStandApartSideBySide) {
  World world = modern({"...", ".C.", "..."});
  allow_only(world, "bless");
  world.cities[0].size = 8;
  world.players[0].workers.effort = Effort::normal;
  for (int i = 0; i < 3; ++i) add_worker(world, {i, 0});
  std::vector<Tile> planned;
  for (const Advice::Plan& plan : WorkerAi().advise(world, 0).plans) {
    for (const Task& task : plan.tasks) {
      if (task.aim == Aim::work && task.reason.why == Why::output) planned.push_back(task.tile);
    }
  }
  ASSERT_GE(planned.size(), 3);
  for (const Tile one : planned) {
    for (const Tile other : planned) EXPECT_NE(world.grid.steps(one, other), 1);
  }
}

TEST(ModernWorkers, CountWhatAnImprovementWillMatureInto) {
  World world = modern({"C."});
  world.players[0].workers.forbidden = only(job(world, "bless"));
  add_worker(world, {1, 0});
  EXPECT_EQ(first_task(world).job, job(world, "settle"));
  world.players[0].workers.horizon = 12;
  world.rules.features[named(world.rules.features, "hut")].grows_after = 20;
  EXPECT_EQ(first_task(world).job, job(world, "farm"));
}

TEST(ModernWorkers, BuildForAnExpectedTraitAndWaitForOne) {
  World world = modern({"C."});
  world.rules.effects[0].when.traits = only(0);
  world.players[0].workers.finish = Finish::nothing;
  add_worker(world, {1, 0});
  EXPECT_EQ(first_task(world).reason.why, Why::home);
  world.players[0].expected = {{0, 20}};
  EXPECT_EQ(first_task(world).reason.worth, 30);

  job_named(world, "farm").when.traits = only(1);
  world.players[0].expected.push_back({1, 4});
  const Task task = first_task(world);
  EXPECT_EQ(std::pair(task.arrive, task.reason.trait), std::pair(4, 1));
}

TEST(ModernWorkers, AreThereWhenTheBorderReachesAResource) {
  World world = modern({"CsG"});
  world.rules.cities.works = Tenure::city;
  world.rules.borders.prices = {4};
  world.cities[0].land = {{1, 0}};
  add_worker(world, {0, 0});
  develop(world, 7);
  EXPECT_TRUE(built(world, {2, 0}, "vineyard"));
}

TEST(ModernWorkers, ValueCheerOnlyWhenTheMoodHoldsGrowthBack) {
  const auto worth_of_wine = [](int base) {
    World world = modern({"...s", ".C.g", "...s"});
    world.rules.cities.food = 0;
    world.rules.cities.granary = {6};
    world.rules.mood = {.yield = 2, .base = base, .per_citizen = -1, .slow_percent = 0};
    allow_only(world, "plant");
    add_worker(world, {3, 1});
    return first_task(world).reason.worth;
  };
  EXPECT_EQ(worth_of_wine(100), 5 * 47);
  EXPECT_GT(worth_of_wine(1), 5 * 47 + 100);
}

TEST(ModernWorkers, GrowNoFoodForACityThatWouldWasteIt) {
  World world = modern({"C."});
  world.rules.cities.food = 0;
  world.rules.cities.max_size = 1;
  add_worker(world, {1, 0});
  EXPECT_EQ(first_task(world).reason.why, Why::output);
  world.rules.cities.wastes_food = true;
  EXPECT_EQ(first_task(world).reason.why, Why::finishing);
}

TEST(ModernWorkers, ACityOfFiveRingsHasItsFarthestTileImproved) {
  Drawing rows(11, "sssssssssss");
  rows[5] = "sssssCssss.";
  World world = modern(rows);
  world.rules.cities.radius_squared = 50;
  add_worker(world, {5, 5});
  EXPECT_EQ(std::pair(first_task(world).tile.x, first_task(world).reason.why), std::pair(10, Why::output));
}

TEST(ModernWorkers, HooksSeePlannedNeighboursAndWhatTheEmpireGains) {
  World world = modern({"C..."});
  world.rules.cities.radius_squared = 9;
  world.cities[0].size = 3;
  const Set farm = feature(world, "farm");
  const auto farms = [&](std::span<const PlannedLand> around) {
    return static_cast<int>(std::ranges::count_if(
        around, [&](const PlannedLand& next) { return (next.land.features & farm) != 0; }));
  };
  add_worker(world, {1, 0});
  // A farm yields only beside another, so the first has its worth from one that is still to be made.
  World paired = world;
  const auto yield = [&](Tile, const Land& land, std::span<const PlannedLand> around, const City*) {
    return Yields{(land.features & farm) != 0 ? 1 + 9 * farms(around) : 0};
  };
  EXPECT_GT(first_task(paired, {.yield_among = yield}).reason.worth, 9 * 40);

  const WorkerHooks lonely{.may_work_among = [&](Tile, const Land&, std::span<const PlannedLand> around,
                                                 int) { return farms(around) == 0; }};
  develop(paired, 30, lonely);
  EXPECT_EQ(
      std::tuple(built(paired, {1, 0}, "farm"), built(paired, {2, 0}, "farm"), built(paired, {3, 0}, "farm")),
      std::tuple(true, false, true));

  const auto gain = [&](Tile tile, const Land& land) {
    return tile.x == 3 && (land.features & farm) != 0 ? 50 : 0;
  };
  const Task task = first_task(world, {.empire_gain = gain});
  EXPECT_EQ(std::pair(task.tile.x, task.reason.why), std::pair(3, Why::resource));
}

TEST(ModernWorkers, TwoImprovementsOfEqualWorthDoNotTakeTurns) {
  World world = modern({"C."});
  world.players[0].workers = {.effort = Effort::low, .forbidden = only(job(world, "settle"))};
  world.rules.effects[0].amounts = {4};
  world.rules.terrains[0].yields = {};
  for (const auto& [name, other] : {std::pair("farm", "shrine"), std::pair("bless", "farm")}) {
    job_named(world, name).when.without = 0;
    job_named(world, name).removes = feature(world, other);
  }
  add_worker(world, {1, 0});
  develop(world, 60);
  const auto& jobs = world.players[0].tally.jobs;
  EXPECT_EQ(jobs[job(world, "farm")] + jobs[job(world, "bless")], 1);
}

TEST(ModernWorkers, LeaveAResourceWhoseRoadWouldCostMoreThanItGives) {
  World world = modern({"Csssssssg"});
  world.rules.resources[0].linked = true;
  add_worker(world, {8, 0});
  EXPECT_EQ(backlog(world, 0).jobs_left, 0);
  develop(world, 30);
  EXPECT_EQ(std::pair(tiles_with(world, "vineyard"), tiles_with(world, "road")), std::pair(0, 1));
}

TEST(Finishing, PaysNoUpkeepForATileThatCitizensWouldNotChoose) {
  World world = modern({".C."});
  allow_only(world, "bless");
  world.rules.cities.taste = {1};
  world.rules.effects[2].amounts = {-1, 6};
  world.rules.features[named(world.rules.features, "shrine")].upkeep[1] = 1;
  world.land[0].features = feature(world, "farm");
  add_worker(world, {2, 0});
  develop(world, 20);
  EXPECT_EQ(tiles_with(world, "shrine"), 0);
}

TEST(Finishing, BuildsNothingThatHarmsItsNeighboursMore) {
  World world = modern({"C.."});
  world.rules.effects.push_back({{}, Change::add, {-2}, {.features = feature(world, "farm")}});
  add_worker(world, {1, 0});
  develop(world, 20);
  EXPECT_EQ(tiles_with(world, "farm"), 0);
}

TEST(Finishing, BeginsNoJobThatEndsTooLateToRepayItsPrice) {
  World world = modern({"C."});
  job_named(world, "farm").work[0] = 40;
  job_named(world, "farm").price[1] = 30;
  add_worker(world, {1, 0});
  develop(world, 45);
  EXPECT_EQ(tiles_with(world, "farm"), 0);
}

TEST(Finishing, SpendsNoLastChargeOnClearingAlone) {
  World world = modern({"Cw"});
  world.find(add_worker(world, {1, 0}))->charges = 1;
  develop(world, 20);
  EXPECT_TRUE(built(world, {1, 0}, "wood"));
}

TEST(Finishing, GoesAsFarAsThePlayerSays) {
  for (const auto& [finish, farms] :
       {std::pair(Finish::all, 4), std::pair(Finish::workable, 2), std::pair(Finish::nothing, 1)}) {
    World world = modern({".C..."});
    world.players[0].workers.finish = finish;
    add_worker(world, {0, 0});
    develop(world, 40);
    EXPECT_EQ(tiles_with(world, "farm"), farms);
    EXPECT_EQ(tiles_with(world, "road"), 1);
    EXPECT_EQ(backlog(world, 0).jobs_left, 0);
  }
}

TEST(Finishing, ClearsWhatStandsInTheWayOfAGain) {
  World world = modern({"Cssw"});
  add_worker(world, {0, 0});
  develop(world, 20);
  EXPECT_EQ(world.land[3].features, feature(world, "farm"));
}

TEST(Finishing, LeavesWhatThePlayerPlacedEvenIfNoJobBuildsIt) {
  for (const bool replace : {false, true}) {
    World world = modern({"Cw"});
    job_named(world, "farm").when.without = 0;
    job_named(world, "farm").removes = feature(world, "wood");
    world.land[1].maker = Maker::player;
    world.players[0].workers.replace = replace;
    add_worker(world, {0, 0});
    develop(world, 20);
    EXPECT_EQ(built(world, {1, 0}, "wood"), !replace);
  }
}

TEST(Finishing, LaysBetterRoadsOnTheLinksFirst) {
  World world = modern({"=======", "C=====C", "sssssss", "======="});
  world.players[0].traits = only(0);
  add_worker(world, {0, 3});
  develop(world, 13);
  EXPECT_GE(tiles_with(world, "rail"), 5);
  for (int x = 0; x < 7; ++x) EXPECT_FALSE(built(world, {x, 3}, "rail"));
}

TEST(WorkerOrders, ARoadToHereIsBuiltAllTheWayWhateverItCosts) {
  World world = modern({"Css=ss", "ssssss"});
  const UnitId worker = add_worker(world, {0, 0});
  ASSERT_TRUE(apply(world, 0, Assign{worker, {{Aim::pave, {4, 0}}}}));
  develop(world, 12);
  EXPECT_TRUE(built(world, {4, 0}, "road"));
  EXPECT_LE(tiles_with(world, "road"), 6);
  for (int x = 0; x < 5; ++x) EXPECT_TRUE(built(world, {x, 0}, "road") || built(world, {x, 1}, "road"));
  EXPECT_THAT(world.find(worker)->tasks, IsEmpty());
}

TEST(WorkerOrders, ARoadToHereHasItsGroundCleared) {
  World world = modern({"Cswws"});
  job_named(world, "road").when.without = feature(world, "wood");
  ASSERT_TRUE(apply(world, 0, Assign{add_worker(world, {0, 0}), {{Aim::pave, {4, 0}}}}));
  develop(world, 20);
  EXPECT_EQ(tiles_with(world, "road"), 5);
}

TEST(ModernRules, ThatMakeNoSenseAreRefusedByName) {
  const auto cause = [](const std::string& more) {
    const Result<Rules> rules = parse_rules("format = 2\nterrain = [{ name = \"sand\" }]\n" + more);
    return rules ? "" : rules.error().cause;
  };
  using testing::HasSubstr;
  EXPECT_THAT(cause(R"(feature = [{ name = "hut", grows_after = 3 }])"), HasSubstr("grows_into"));
  EXPECT_THAT(cause(R"(feature = [{ name = "hut", grows_into = "hut", grows_after = 3 }])"),
              HasSubstr("itself"));
  EXPECT_THAT(cause(R"(resource = [{ name = "tin", linked = true }])"), HasSubstr("road"));
  EXPECT_THAT(cause("borders = { prices = [] }"), HasSubstr("at least one"));
}

TEST(WorkerOrders, TheGroundIsClearedForARequestAndForAnOrder) {
  for (const bool request : {false, true}) {
    World world = modern({"Csssw"});
    world.players[0].workers.finish = Finish::nothing;
    const UnitId worker = add_worker(world, {0, 0});
    if (request) {
      world.players[0].workers.requests = {{{4, 0}, job(world, "farm")}};
    } else {
      ASSERT_TRUE(apply(world, 0, Assign{worker, {{Aim::work, {4, 0}, job(world, "farm")}}}));
    }
    develop(world, 8);
    EXPECT_EQ(world.land[4].features, feature(world, "farm"));
  }
}

TEST(WorkerOrders, PromisedTurnsFollowADelay) {
  World world = modern({"ssssssssss.C."});
  world.cities[0].size = 2;
  const UnitId worker = add_worker(world, {0, 0});
  develop(world, 1);
  const std::vector<Task> before = world.find(worker)->tasks;
  ASSERT_EQ(before.size(), 2);
  world.turn += 2;
  develop(world, 1);
  for (int i = 0; i < 2; ++i) EXPECT_EQ(world.find(worker)->tasks.at(i).finish, before[i].finish + 2);
  develop(world, before[0].finish + 2 - world.turn);
  EXPECT_TRUE(built(world, before[0].tile, "farm"));
}

const Unit& add_settler(World& world, Tile tile) {
  Unit& unit = *world.find(add_worker(world, tile));
  unit.type = named(world.rules.units, "settler");
  return unit;
}

TEST(ModernSettlers, GoForAResourceOnlyWhileTheEmpireLacksIt) {
  World world = modern({"GSSSSSSMM", "SSSSSSSSS", "SSSSSSSSS", "SSSSSSSSS", "SSSSCsSSS"});
  world.rules.resources[0].first[1] = 10;
  const Unit& settler = add_settler(world, {4, 0});
  const Site wine = EmpireAi().rank_sites(world, settler).at(0);
  EXPECT_EQ(wine.resources, only(0));
  EXPECT_LE(wine.tile.x, 1);
  world.land[Tile{5, 4}].features = feature(world, "grapes");
  const Site meadow = EmpireAi().rank_sites(world, settler).at(0);
  EXPECT_EQ(meadow.resources, 0);
  EXPECT_GE(meadow.tile.x, 7);
}

TEST(ModernSettlers, CountOnlyTheTilesThatTheCityWillReachAndWork) {
  World world = modern({"MMMMM"});
  world.rules.cities.radius_squared = 9;
  const Unit& settler = add_settler(world, {0, 0});
  // It never grows, so it has its centre and one farm.
  EXPECT_EQ(EmpireAi().rank_sites(world, settler).at(0).forecast, 4);
  world.rules.cities.food = 0;
  const int whole = EmpireAi().rank_sites(world, settler).at(0).forecast;
  world.rules.borders = {.first_radius_squared = 1, .prices = {500}};
  EXPECT_LT(EmpireAi().rank_sites(world, settler).at(0).forecast, whole);
}

TEST(ModernSettlers, TakeTheGamesOwnWordForASite) {
  World world = modern({"MMMSSSS"});
  const EmpireHooks hooks{[](const Site& site, int) { return site.tile.x == 6 ? 1 : 0; }};
  const Unit& settler = add_settler(world, {0, 0});
  EXPECT_EQ(EmpireAi(hooks).rank_sites(world, settler).size(), 1);
  EXPECT_EQ(EmpireAi(hooks).advise(world, 0).plans.at(0).tasks.back().tile, (Tile{6, 0}));
}

}  // namespace
}  // namespace reeve::test
