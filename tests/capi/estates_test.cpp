// A modern economy through the C API: its state, what it yields, and the game's own hooks.
#include "handles.hpp"

namespace reeve::test {
namespace {

using testing::ElementsAre;

enum Mark : std::uint8_t { farm, gem, road };  // The features. The first is also the one job.
constexpr std::int64_t city_id = 7;
constexpr std::int64_t worker_id = 8;

constexpr const char* shire_rules = R"(format = 2
yield = [{ name = 'food' }, { name = 'cheer' }]
trait = [{ name = 'lore' }]
terrain = [{ name = 'grass', yields = { food = 2 } }]
feature = [{ name = 'farm' }, { name = 'gem' }, { name = 'road', road = true, upkeep = { food = 1 } }]
effect = [{ with = ['farm'], add = { food = 1 } }]
job = [{ name = 'farm', builds = ['farm'], place = 'country', work = { grass = 2 } }]
unit = [{ name = 'builder', work = 1, charges = 3 }, { name = 'settler', founds = true }]
cities = { radius_squared = 4, taste = { food = 1 }, link_bonus = { cheer = 6 } }
resource = [{ name = 'jewels', with = ['gem'], first = { cheer = 4 } }]
fresh_water = { features = ['gem'] }
mood = { yield = 'cheer', per_city = -1 })";

/// One row of nine tiles. A city of size 4 stands at 2 and owns 0 to 4, and a builder stands in it.
struct Shire {
  Shire() {
    for (int x = 0; x <= 4; ++x) put_land(x, 0);
    put_city(city_id, 2);
    auto unit = got<reeve_unit>(reeve_unit_init);
    unit.id = worker_id;
    unit.tile = {2, 0};
    EXPECT_OK(reeve_world_put_unit(world, &unit));
    auto player = got<reeve_player>(reeve_world_get_player, world, 0);
    player.finish = REEVE_FINISH_NOTHING;
    EXPECT_OK(reeve_world_put_player(world, &player));
  }

  [[nodiscard]] reeve_land land(int x) const {
    return got<reeve_land>(reeve_world_get_land, world, reeve_tile{x, 0});
  }
  void put_land(int x, std::uint64_t features) const {
    reeve_land plot = land(x);
    plot.features = features;
    plot.owner = 0;
    EXPECT_OK(reeve_world_put_land(world, &plot));
  }
  void put_city(std::int64_t id, int x) const {
    auto city = got<reeve_city>(reeve_city_init);
    city.id = id;
    city.tile = {x, 0};
    city.citizens = 4;
    EXPECT_OK(reeve_world_put_city(world, &city));
  }
  /// Where there are farms after the builder has taken advice for some turns.
  [[nodiscard]] std::vector<int> farms(int turns = 25) const {
    for (int turn = 0; turn < turns; ++turn) {
      EXPECT_OK(reeve_world_advise(world, 0, REEVE_WORKER_AI, nullptr));
      const auto commands = listed<reeve_command>(reeve_world_commands, world);
      EXPECT_OK(reeve_world_apply(world, 0, commands.data(), length_of(commands)));
      EXPECT_OK(reeve_world_end_turn(world));
    }
    std::vector<int> found;
    for (int x = 0; x < grid.width; ++x) {
      if (has(land(x).features, farm)) found.push_back(x);
    }
    return found;
  }

  Owned<reeve_rules> rules = made<reeve_rules>(reeve_rules_create, shire_rules);
  reeve_grid grid = grid_of(9, 1);
  Owned<reeve_world> world = made<reeve_world>(reeve_world_create, rules, &grid, 1);
};

std::vector<int> counts(const auto& list, const auto&... arguments) {
  std::vector<int> all;
  for (const reeve_amount amount : listed<reeve_amount>(list, arguments...)) all.push_back(amount.count);
  return all;
}

TEST(CEconomy, TheStateGoesInAndComesBackThroughASave) {
  const Shire shire;
  reeve_land land = shire.land(1);
  land.use = 12;
  EXPECT_OK(reeve_world_put_land(shire.world, &land));
  auto city = got<reeve_city>(reeve_world_get_city, shire.world, city_id);
  EXPECT_EQ(city.culture_rate, REEVE_NONE);
  std::tie(city.culture, city.claims, city.culture_rate) = std::tuple(5, 2, 3);
  EXPECT_OK(reeve_world_put_city(shire.world, &city));
  const reeve_tile_value own{{3, 0}};
  EXPECT_OK(reeve_world_set_tiles(shire.world, REEVE_CITY_LAND, city_id, &own, 1));
  auto unit = got<reeve_unit>(reeve_world_get_unit, shire.world, worker_id);
  EXPECT_EQ(std::pair(unit.charges, unit.charges_left), std::pair(int{REEVE_NONE}, 3));
  unit.charges = 2;
  EXPECT_OK(reeve_world_put_unit(shire.world, &unit));
  auto player = got<reeve_player>(reeve_world_get_player, shire.world, 0);
  player.escorts = 1;
  EXPECT_OK(reeve_world_put_player(shire.world, &player));
  const reeve_amount lore{0, 40};
  EXPECT_OK(reeve_world_set_amounts(shire.world, REEVE_PLAYER_EXPECTED, 0, &lore, 1));

  const auto world = made<reeve_world>(reeve_world_load, said(reeve_world_save, shire.world).c_str());
  EXPECT_EQ(got<reeve_land>(reeve_world_get_land, world, land.tile).use, 12);
  city = got<reeve_city>(reeve_world_get_city, world, city_id);
  EXPECT_EQ(std::tuple(city.culture, city.claims, city.culture_rate, city.land), std::tuple(5, 2, 3, 1));
  EXPECT_TRUE(listed<reeve_tile_value>(reeve_world_get_tiles, world, REEVE_CITY_LAND, city_id).at(0).tile ==
              own.tile);
  EXPECT_EQ(got<reeve_unit>(reeve_world_get_unit, world, worker_id).charges_left, 2);
  player = got<reeve_player>(reeve_world_get_player, world, 0);
  EXPECT_TRUE(player.escorts == 1 && player.finish == REEVE_FINISH_NOTHING);
  EXPECT_THAT(counts(reeve_world_get_amounts, world, REEVE_PLAYER_EXPECTED, 0), ElementsAre(40));
}

TEST(CEconomy, AProgramOfTheFirstReleaseLeavesTheNewFieldsAsTheyAre) {
  const Shire shire;
  reeve_land land = shire.land(1);
  auto unit = got<reeve_unit>(reeve_world_get_unit, shire.world, worker_id);
  for (const int value : {2, 9}) {
    land.use = unit.charges = value;
    EXPECT_OK(reeve_world_put_land(shire.world, &land));
    EXPECT_OK(reeve_world_put_unit(shire.world, &unit));
    land.size = offsetof(reeve_land, use);
    unit.size = offsetof(reeve_unit, charges);
  }
  EXPECT_EQ(shire.land(1).use, 2);
  EXPECT_EQ(got<reeve_unit>(reeve_world_get_unit, shire.world, worker_id).charges, 2);
}

TEST(CEconomy, NumbersOutOfRangeAreRefusedByName) {
  const Shire shire;
  const std::uint64_t before = hash_of(shire.world);
  reeve_land land = shire.land(1);
  land.use = 65'536;
  EXPECT_FAULT(reeve_world_put_land(shire.world, &land), REEVE_BAD_ARGUMENT, "use");
  auto city = got<reeve_city>(reeve_world_get_city, shire.world, city_id);
  city.culture_rate = -2;
  EXPECT_FAULT(reeve_world_put_city(shire.world, &city), REEVE_BAD_ARGUMENT, "culture_rate");
  auto unit = got<reeve_unit>(reeve_world_get_unit, shire.world, worker_id);
  unit.charges = 0;
  EXPECT_FAULT(reeve_world_put_unit(shire.world, &unit), REEVE_BAD_ARGUMENT, "charges");
  auto player = got<reeve_player>(reeve_world_get_player, shire.world, 0);
  player.finish = 3;
  EXPECT_FAULT(reeve_world_put_player(shire.world, &player), REEVE_BAD_ARGUMENT, "finish");
  const reeve_amount unknown{1, 40};
  EXPECT_FAULT(reeve_world_set_amounts(shire.world, REEVE_PLAYER_EXPECTED, 0, &unknown, 1),
               REEVE_BAD_ARGUMENT, "trait");
  auto task = got<reeve_task>(reeve_task_init);
  task.resource = 1;
  EXPECT_FAULT(reeve_world_set_tasks(shire.world, worker_id, &task, 1), REEVE_BAD_ARGUMENT, "resource");
  EXPECT_EQ(hash_of(shire.world), before);
}

TEST(CEconomy, ATaskKeepsItsResourceTraitAndCost) {
  const Shire shire;
  auto task = got<reeve_task>(reeve_task_init);
  task.aim = REEVE_AIM_PAVE;
  task.why = REEVE_WHY_RESOURCE;
  task.resource = got<int>(reeve_rules_index, shire.rules, REEVE_RESOURCES, "jewels");
  std::tie(task.trait, task.worth, task.cost) = std::tuple(0, 90, 30);
  EXPECT_OK(reeve_world_set_tasks(shire.world, worker_id, &task, 1));
  task = listed<reeve_task>(reeve_world_get_tasks, shire.world, worker_id).at(0);
  EXPECT_EQ(said(reeve_world_describe_task, shire.world, &task),
            "build a road to 0,0 by turn 0, for jewels (90 output, after 30 in costs), once there is lore");
}

TEST(CEconomy, YieldsTheEstateAndTheMoodCanBeAskedFor) {
  const Shire shire;
  shire.put_land(0, only(gem) | only(farm));
  for (const int x : {3, 4}) shire.put_land(x, only(road));
  shire.put_city(9, 5);
  EXPECT_THAT(counts(reeve_world_tile_yield, shire.world, reeve_tile{0, 0}, 0), ElementsAre(3, 0));
  EXPECT_THAT(counts(reeve_world_city_yield, shire.world, city_id), ElementsAre(2, 0));
  EXPECT_THAT(counts(reeve_world_estate, shire.world, REEVE_ESTATE_COPIES, 0), ElementsAre(1));
  EXPECT_THAT(counts(reeve_world_estate, shire.world, REEVE_ESTATE_RESOURCES, 0), ElementsAre(0, 4));
  EXPECT_THAT(counts(reeve_world_estate, shire.world, REEVE_ESTATE_LINKS, 0), ElementsAre(0, 6));
  EXPECT_THAT(counts(reeve_world_estate, shire.world, REEVE_ESTATE_UPKEEP, 0), ElementsAre(2, 0));
  EXPECT_EQ(got<int>(reeve_world_mood, shire.world, 0), 2);
  EXPECT_EQ(std::pair(shire.land(1).fresh_water, shire.land(2).fresh_water), std::pair(1, 0));
}

/// Each hook here favours one column, which is its context.
bool is_favoured(void* context, const reeve_plot& plot) { return plot.tile.x == *static_cast<int*>(context); }

TEST(CHooks, WorkersFarmOnlyWhereTheGamesYieldGains) {
  const Shire shire;
  int column = 4;
  const reeve_tile_yield yield = [](void* context, const reeve_plot* plot, const reeve_plot* /*around*/,
                                    int count, std::int64_t city, int* yields) {
    EXPECT_TRUE(count == 0 && yields[0] == 0 && (city == city_id || city == REEVE_NONE));
    yields[0] = has(plot->features, farm) && is_favoured(context, *plot) ? 2'000'000'000 : 2;
  };
  EXPECT_OK(reeve_world_set_tile_yield(shire.world, yield, &column, 0));
  EXPECT_THAT(shire.farms(), ElementsAre(4));
}

TEST(CHooks, AYieldThatDependsOnTheNeighboursSeesThePlannedOnes) {
  const Shire shire;
  int column = 0;
  const reeve_tile_yield yield = [](void* context, const reeve_plot* plot, const reeve_plot* around,
                                    int count, std::int64_t /*city*/, int* yields) {
    yields[0] = 2;
    for (const reeve_plot& next : std::span(around, count))
      yields[0] += is_favoured(context, *plot) && has(next.features, farm) ? 5 : 0;
  };
  EXPECT_OK(reeve_world_set_tile_yield(shire.world, yield, &column, 1));
  EXPECT_THAT(shire.farms(), ElementsAre(1));
}

TEST(CHooks, AJobThatTheGameForbidsIsLeftUntilTheHookIsRemoved) {
  const Shire shire;
  int column = 3;
  const reeve_may_work allowed = [](void* context, const reeve_plot* plot, const reeve_plot* /*around*/,
                                    int /*count*/,
                                    int job) -> int { return job == farm && is_favoured(context, *plot); };
  EXPECT_OK(reeve_world_set_may_work(shire.world, allowed, &column, 0));
  EXPECT_THAT(shire.farms(), ElementsAre(3));
  EXPECT_OK(reeve_world_set_may_work(shire.world, nullptr, nullptr, 0));
  EXPECT_EQ(shire.farms().size(), 3);
}

TEST(CHooks, AJobThatANeighbourForbidsIsNeverDoneBesideOne) {
  const Shire shire;
  const reeve_may_work apart = [](void* /*context*/, const reeve_plot* /*plot*/, const reeve_plot* around,
                                  int count, int /*job*/) -> int {
    return std::none_of(around, around + count,
                        [](const reeve_plot& next) { return has(next.features, farm); });
  };
  EXPECT_OK(reeve_world_set_may_work(shire.world, apart, nullptr, 1));
  EXPECT_THAT(shire.farms(), ElementsAre(testing::Lt(2), testing::Gt(2)));
}

TEST(CHooks, WhatTheEmpireGainsDrawsAWorkerBeyondTheCitysReach) {
  const Shire shire;
  int column = 7;
  shire.put_land(column, 0);
  const reeve_empire_gain gain = [](void* context, const reeve_plot* plot) {
    return has(plot->features, farm) && is_favoured(context, *plot) ? 50 : 0;
  };
  EXPECT_OK(reeve_world_set_empire_gain(shire.world, gain, &column));
  EXPECT_THAT(shire.farms(), testing::Contains(7));
}

TEST(CHooks, TheGamesForecastStandsInForReeves) {
  const Shire shire;
  int column = 0;
  const reeve_forecast forecast = [](void* context, std::int64_t city, const reeve_plot* changes, int count,
                                     int turns) {
    std::int64_t output = std::int64_t{10} * turns;
    for (const reeve_plot& change : std::span(changes, count))
      output += city == city_id && is_favoured(context, change) && has(change.features, farm)
                    ? 900 - change.turn
                    : 0;
    return output;
  };
  EXPECT_OK(reeve_world_set_forecast(shire.world, forecast, &column));
  EXPECT_THAT(shire.farms(5), ElementsAre(0));
  EXPECT_THAT(Shire().farms(5), testing::Not(testing::Contains(0)));
}

TEST(CHooks, SettlersTakeTheSiteThatTheGameValues) {
  const Shire shire;
  auto settler = got<reeve_unit>(reeve_world_get_unit, shire.world, worker_id);
  settler.type = got<int>(reeve_rules_index, shire.rules, REEVE_UNIT_TYPES, "settler");
  EXPECT_OK(reeve_world_put_unit(shire.world, &settler));
  shire.put_land(8, only(gem));
  const reeve_site_worth worth = [](void* context, const reeve_site* site, int player) {
    return player == 0 && site->size == sizeof *site && site->tile.x == *static_cast<int*>(context) ? 77 : 0;
  };
  for (int column : {7, 5}) {
    EXPECT_OK(reeve_world_set_site_worth(shire.world, worth, &column));
    std::array<reeve_site, 3> sites{};
    std::int32_t found = 0;
    EXPECT_OK(reeve_world_rank_sites(shire.world, worker_id, sites.data(), 3, sizeof sites[0], &found));
    EXPECT_EQ(std::tuple(found, sites[0].tile.x, sites[0].worth), std::tuple(1, column, 77));
    EXPECT_EQ(sites[0].fresh_water, column == 7 ? 1 : 0);
    EXPECT_GT(sites[0].forecast, 0);
  }
}

TEST(CHooks, SettingOneDropsAnAdviceInParts) {
  const Shire shire;
  auto options = got<reeve_advice_options>(reeve_advice_options_init);
  options.in_parts = 1;
  EXPECT_OK(reeve_world_advise(shire.world, 0, REEVE_WORKER_AI, &options));
  EXPECT_OK(reeve_world_set_empire_gain(shire.world, nullptr, nullptr));
  std::int32_t outcome = 0;
  EXPECT_FAULT(reeve_world_resume(shire.world, 500, &outcome), REEVE_REFUSED, "has changed");
}

}  // namespace
}  // namespace reeve::test
