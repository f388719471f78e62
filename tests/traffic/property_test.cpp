// Random maps, units, orders and edits, with every tick judged by the referee.
#include "base/util.hpp"
#include "reeve/path.hpp"
#include "street.hpp"
#include "traffic/trips.hpp"

namespace reeve::test {
namespace {

/// Sides of at least 5, below which a step across a seam can be taken for another.
CostMap random_map(Random& random, int wall_percent, bool one_way_steps = false) {
  Grid grid;
  while (std::min(grid.width(), grid.height()) < 5) grid = random_grid(random, 14);
  CostMap map(grid, {.corners = static_cast<Corners>(random.below(3))});
  for (int index = 0; index < grid.size(); ++index) {
    const Tile tile = grid.tile(index);
    if (random.chance(15)) map.set_weight(tile, static_cast<Weight>(random.between(2, 4)));
    if (random.chance(wall_percent)) map.set_weight(tile, wall);
    if (!one_way_steps || !random.chance(10)) continue;
    map.set_way(tile, Way::rail);
    if (grid.step(tile, 0)) map.set_edge(tile, 0, impassable, Travel::one_way);
  }
  return map;
}

MoverSettings any_settings(Random& random, int teams) {
  return {.team = random.below(teams), .speed = random.between(1, 4) * straight_step / 3};
}

/// One thing that a game might do between ticks.
void meddle(Traffic& traffic, Random& random, int teams) {
  const Tile tile = any_tile(traffic.map().grid(), random);
  std::vector<UnitId> ids = traffic.units();
  scramble(ids, random);
  const int choice = ids.empty() ? 0 : random.below(14);
  const std::span<const UnitId> some(ids.data(), std::min(count(ids), random.between(2, 8)));
  switch (choice) {
    case 0:
    case 1:
    case 2: (void)traffic.add({random.below(1000)}, tile, any_settings(random, teams)); break;
    case 3: traffic.remove(ids[0]); break;
    case 4: traffic.change(ids[0], any_settings(random, teams)); break;
    case 5: traffic.hold(ids[0]); break;
    case 6: traffic.cancel(ids[0]); break;
    case 7: traffic.queue(ids[0], tile); break;
    case 8: traffic.order(some, tile); break;
    case 9: traffic.queue(some, tile); break;
    case 10: traffic.set_weight(tile, static_cast<Weight>(random.below(3))); break;
    default: traffic.order(ids[0], tile);
  }
}

/// Trips that are known to have a solution: each goal is where a random walk of all the units took that one.
std::vector<Trip> solvable_trips(const CostMap& map, int percent_full, int most, Random& random) {
  std::vector<Trip> trips;
  std::set<Tile> taken;
  for (int index = 0; index < map.grid().size() && count(trips) < most; ++index) {
    const Tile tile = map.grid().tile(index);
    if (map.walkable(tile) && random.chance(percent_full) && taken.insert(tile).second)
      trips.push_back({tile, tile});
  }
  for (int step = 0; step < 60 * count(trips); ++step) {
    Tile& tile = trips[random.below(count(trips))].goal;
    const int direction = random.below(map.grid().directions());
    if (map.step_cost(tile, direction) == impassable ||
        !taken.insert(*map.grid().step(tile, direction)).second)
      continue;
    taken.erase(std::exchange(tile, *map.grid().step(tile, direction)));
  }
  return trips;
}

void meddle_and_wait(Random& random) {
  Traffic traffic(random_map(random, 15, random.chance(25)), {.work_per_jam = 200'000});
  const int teams = random.between(1, 2);
  for (int tick = 0; tick < 80; ++tick) {
    for (int i = random.below(4); i > 0; --i) meddle(traffic, random, teams);
    checked_tick(traffic);
  }
  run_until_calm(traffic, 20'000);
  for (const Mover& unit : referee::movers(traffic)) {
    EXPECT_EQ(unit.waypoints.empty(), unit.status != Status::unreachable);
  }
}

TEST(TrafficProperty, WhateverAGameDoesNobodyCollidesAndAllComesToRest) {
  for_each_seed(25, meddle_and_wait);
  Random marcher_behind_enemies{1390};
  meddle_and_wait(marcher_behind_enemies);
}

TEST(TrafficProperty, FriendsOfAnySpeedAllArriveWhenThereIsAWay) {
  for_each_seed(30, [](Random& random) {
    Traffic traffic(random_map(random, random.between(10, 40)));
    const std::vector<Trip> trips = solvable_trips(traffic.map(), random.between(10, 50), 20, random);
    for (int i = 0; i < count(trips); ++i) {
      ASSERT_TRUE(traffic.add({i}, trips[i].start, any_settings(random, 1)));
      traffic.order(UnitId{i}, trips[i].goal);
    }
    run_until_calm(traffic, 50'000);
    for (int i = 0; i < count(trips); ++i) ASSERT_EQ(traffic.find({i})->tile, trips[i].goal) << "unit " << i;
  });
}

TEST(TrafficProperty, ARestoredStateCarriesOnExactlyAsTheOriginal) {
  for_each_seed(12, [](Random& random) {
    const TrafficSettings settings{.work_per_tick = random.between(50, 3000)};
    Traffic original(random_map(random, 30), settings);
    for (int tick = 0; tick < 150; ++tick) {
      Traffic copy(original.map(), settings);
      ASSERT_TRUE(copy.restore(original.state()));
      Random same = random;
      for (int i = tick < 30 ? 3 : tick % 4 / 3; i > 0; --i) {
        meddle(original, random, 1);
        meddle(copy, same, 1);
      }
      ASSERT_EQ(original.tick().work, copy.tick().work) << "tick " << tick;
      ASSERT_TRUE(original.state() == copy.state()) << "tick " << tick;
    }
  });
}

TEST(TrafficProperty, DamagedNotesAreRefusedOrHarmless) {
  for_each_seed(10, [](Random& random) {
    Traffic traffic(random_map(random, 30), {.work_per_tick = 300});
    for (int tick = 0; tick < 60; ++tick) {
      for (int i = tick < 25 ? 3 : 0; i > 0; --i) meddle(traffic, random, 1);
      traffic.tick();
    }
    const TrafficState sound = traffic.state();
    for (int trial = 0; trial < 20; ++trial) {
      TrafficState damaged = sound;
      damaged.notes[random.below(count(damaged.notes))] = random.between(-2, 30);
      ASSERT_TRUE(traffic.restore(sound));
      if (!traffic.restore(damaged)) {
        ASSERT_TRUE(traffic.state() == sound);
      }
      for (int tick = 0; tick < 5; ++tick) checked_tick(traffic);
    }
  });
}

TEST(TrafficProperty, AFarRouteOnEvenGroundIsAShortestOne) {
  for_each_seed(6, [](Random& random) {
    const Grid grid = *Grid::create({.width = random.between(120, 200), .height = 24, .diagonals = false});
    Traffic traffic{CostMap(grid)};
    for (int walls = grid.size() / 3; walls > 0; --walls) traffic.set_weight(any_tile(grid, random), wall);
    Pathfinder pathfinder;
    for (int trial = 0; trial < 150; ++trial) {
      const Tile start = any_tile(grid, random);
      const Tile goal = any_tile(grid, random);
      if (grid.steps(start, goal) <= 64 || !traffic.map().connected(start, goal)) continue;
      ASSERT_TRUE(traffic.add({1}, start));
      traffic.order(UnitId{1}, goal);
      checked_tick(traffic);
      ASSERT_EQ(traffic.route({1}).size() + 2, pathfinder.find(traffic.map(), start, goal).tiles.size());
      traffic.remove({1});
    }
  });
}

TEST(TrafficProperty, PlansMadeAheadAreValidAndOnlyImprove) {
  for_each_seed(30, [](Random& random) {
    const CostMap map = random_map(random, random.between(5, 30), random.chance(25));
    const std::vector<Trip> trips = solvable_trips(map, random.between(10, 35), 25, random);
    Result<MovePlanner> planner = MovePlanner::create(map, trips);
    Budget budget{20'000'000};
    ASSERT_EQ(planner->solve(budget), Status::reached);
    for (int round = 0; round < 3; ++round) {
      const std::int64_t cost = planner->sum_of_costs();
      ASSERT_EQ(referee::fault_in_plan(map, trips, planner->plan()), "");
      ASSERT_EQ(referee::sum_of_costs(planner->plan()), cost);
      planner->improve(budget = {20'000});
      ASSERT_LE(planner->sum_of_costs(), cost);
    }
    EXPECT_GE(planner->sum_of_costs(), fewest_steps(map, trips));
  });
}

}  // namespace
}  // namespace reeve::test
