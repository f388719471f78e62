// Random armies of mixed sizes, classes and layers on maps with links and doors, judged by the referee.
#include "base/util.hpp"
#include "street.hpp"

namespace reeve::test {
namespace {

/// A map with walls in clumps, so that large units have room between them.
CostMap any_ground(const Grid& grid, int size, Random ground, Random& random, bool one_way) {
  CostMap map(grid, {.corners = static_cast<Corners>(ground.below(3)), .unit_size = size});
  const bool swims = random.chance(30);
  for (int clump = grid.size() / 25; clump > 0; --clump) {
    const bool water = ground.chance(30);
    std::optional<Tile> tile = any_tile(grid, ground);
    const int direction = ground.below(grid.directions());
    for (int length = ground.between(1, 5); length > 0 && tile; --length, tile = grid.step(*tile, direction))
      map.set_weight(*tile, water && swims ? 2 : wall);
  }
  for (int links = ground.below(4); links > 0; --links) {
    const Tile from = any_tile(grid, ground);
    const Tile to = any_tile(grid, ground);
    const bool back = !ground.chance(30) || !one_way;
    map.set_link(from, to, ground.between(0, 3) * straight_step, back ? Travel::both_ways : Travel::one_way);
  }
  for (int edges = one_way ? ground.below(6) : 0; edges > 0; --edges) {
    const Tile tile = any_tile(grid, ground);
    map.set_edge(tile, ground.below(4), impassable, Travel::one_way);
    map.set_way(tile, Way::road);
  }
  return map;
}

Door any_door(const Grid& grid, Random& random) {
  return {.tile = any_tile(grid, random), .teams = {random.below(2)}};
}

Traffic any_traffic(Random& random, const TrafficSettings& settings, bool one_way) {
  Grid grid;
  while (std::min(grid.width(), grid.height()) < 10) grid = random_grid(random, 20);
  const Random ground{random.next()};
  Traffic traffic(any_ground(grid, 1, ground, random, one_way), settings);
  for (const int size : {1, 2, random.between(2, 4)}) {
    const int layer = random.chance(80) ? 0 : random.between(Traffic::no_layer, 1);
    EXPECT_TRUE(traffic.add_class(any_ground(grid, size, ground, random, one_way), layer));
  }
  for (int doors = random.below(4); doors > 0; --doors) traffic.set_door(any_door(grid, random));
  return traffic;
}

Traffic with_same_classes(const Traffic& traffic) {
  Traffic copy(traffic.map(), traffic.settings());
  for (int i = 1; i < traffic.classes(); ++i) EXPECT_TRUE(copy.add_class(traffic.map(i), traffic.layer(i)));
  return copy;
}

MoverSettings any_mover(const Traffic& traffic, Random& random, int teams) {
  return {.team = random.below(teams),
          .speed = random.between(1, 4) * straight_step / 2,
          .movement_class = random.below(traffic.classes()),
          .turn_ticks = random.chance(20) ? 1 : 0};
}

OrderOptions any_options(Random& random, UnitId target) {
  switch (random.below(8)) {
    case 0: return {.nearest = true};
    case 1: return {.nearest = random.chance(50), .range = random.between(1, 3)};
    case 2: return {.nearest = random.chance(30), .range = random.below(4), .target = target};
    case 3: return {.use_ticks = random.between(1, 4)};
    case 4:
    case 5: return {.nearest = random.chance(50), .formation = static_cast<Formation>(random.between(1, 4))};
    default: return {};
  }
}

/// One thing that a game might do between ticks.
void command(Traffic& traffic, Random& random, int teams) {
  const Grid& grid = traffic.map().grid();
  const Tile tile = any_tile(grid, random);
  std::vector<UnitId> ids = traffic.units();
  scramble(ids, random);
  const int choice = ids.empty() ? 0 : random.below(22);
  const std::span<const UnitId> some(ids.data(), std::min(count(ids), random.between(1, 6)));
  const int movement_class = random.below(traffic.classes());
  switch (choice) {
    case 0:
    case 1:
    case 2:
    case 3: {
      const UnitId id{random.below(26)};
      (void)traffic.add(id, tile, any_mover(traffic, random, teams));
      break;
    }
    case 4: traffic.remove(ids[0]); break;
    case 5: traffic.change(ids[0], any_mover(traffic, random, teams)); break;
    case 6: (void)traffic.change_class(ids[0], movement_class); break;
    case 7: traffic.hold(ids[0]); break;
    case 8: traffic.cancel(ids[0]); break;
    case 9: traffic.pause(ids[0]); break;
    case 10:
    case 11: traffic.resume(ids[0]); break;
    case 12: traffic.set_weight(tile, static_cast<Weight>(random.below(3)), movement_class); break;
    case 13: traffic.set_door(any_door(grid, random)); break;
    case 14: traffic.remove_door(traffic.doors().empty() ? tile : traffic.doors().front().tile); break;
    case 15: traffic.follow(ids[0], ids.back(), random.between(1, 3)); break;
    case 16:
    case 17: traffic.queue(some, tile, any_options(random, ids.back())); break;
    default: traffic.order(some, tile, any_options(random, ids.back()));
  }
}

/// Where a random walk of all the units, one at a time, takes each. Those goals can all be reached.
std::map<UnitId, Tile> reachable_goals(const Traffic& traffic, Random& random) {
  Traffic scratch = with_same_classes(traffic);
  EXPECT_TRUE(scratch.restore(traffic.state()));
  const std::vector<UnitId> ids = scratch.units();
  for (int step = 0; step < 40 * count(ids); ++step) {
    Mover unit = *scratch.find(ids[random.below(count(ids))]);
    const CostMap& map = traffic.map_for(unit.id);
    const int direction = random.below(map.grid().directions());
    for (int run = random.between(1, 4); run > 0; --run) {
      const std::vector<Link> links = map.links_from(unit.tile);
      const std::optional<Tile> to =
          links.empty() || run > 1 ? map.grid().step(unit.tile, direction) : links[0].to;
      if (!to || !referee::is_step(map, unit.tile, *to)) break;
      scratch.remove(unit.id);
      if (scratch.add(unit.id, *to, unit.settings)) {
        unit.tile = *to;
      } else {
        EXPECT_TRUE(scratch.add(unit.id, unit.tile, unit.settings));
      }
    }
  }
  std::map<UnitId, Tile> goals;
  for (const UnitId id : ids) goals[id] = scratch.find(id)->tile;
  return goals;
}

TEST(MixProperty, WhateverAGameDoesNobodyCollidesAndAllComesToRest) {
  for_each_seed(20, [](Random& random) {
    Traffic traffic = any_traffic(random, {.work_per_jam = 100'000}, true);
    const int teams = random.between(1, 2);
    for (int tick = 0; tick < 80; ++tick) {
      for (int i = random.below(4); i > 0; --i) command(traffic, random, teams);
      checked_tick(traffic);
    }
    // Units that chase each other in a ring need never stop.
    for (const Mover& unit : referee::movers(traffic)) {
      const auto chases_later_unit = [&](const Waypoint& waypoint) {
        return waypoint.options.target > unit.id;
      };
      if (std::ranges::any_of(unit.waypoints, chases_later_unit)) traffic.cancel(unit.id);
    }
    run_until_calm(traffic, 20'000);
    for (const Mover& unit : referee::movers(traffic)) {
      if (unit.waypoints.empty() || unit.waypoints[0].options.target || unit.waypoints[0].options.range > 0)
        continue;
      EXPECT_EQ(unit.status, Status::unreachable) << letter_of(unit.id) << picture(traffic);
    }
  });
}

TEST(MixProperty, FriendsOfAnySizeAndClassAllArriveWhenThereIsAWay) {
  for_each_seed(25, [](Random& random) {
    Traffic traffic = any_traffic(random, {}, false);
    for (int i = 0, units = random.between(4, 26); i < units; ++i) {
      const Tile tile = any_tile(traffic.map().grid(), random);
      if (traffic.add({i}, tile, any_mover(traffic, random, 1)) && !traffic.map_for({i}).walkable(tile))
        traffic.remove({i});
    }
    const std::map<UnitId, Tile> goals = reachable_goals(traffic, random);
    for (const auto& [id, goal] : goals) traffic.order(id, goal);
    run_until_calm(traffic, 20'000);
    for (const auto& [id, goal] : goals)
      ASSERT_EQ(traffic.find(id)->tile, goal) << letter_of(id) << picture(traffic);
  });
}

TEST(MixProperty, EnemiesInTightSpotsComeToRest) {
  for_each_seed(30, [](Random& random) {
    Grid grid;
    while (std::min(grid.width(), grid.height()) < 5) grid = random_grid(random, 10);
    CostMap map(grid);
    for (int walls = grid.size() * 2 / 5; walls > 0; --walls) map.set_weight(any_tile(grid, random), wall);
    Traffic traffic(map, {.work_per_jam = 100'000});
    for (int i = random.between(3, 12); i > 0; --i) {
      const Tile start = any_tile(grid, random);
      if (traffic.add({i}, start, any_mover(traffic, random, 3)))
        traffic.order(UnitId{i}, any_tile(grid, random));
    }
    run_until_calm(traffic, 3000);
  });
}

TEST(MixProperty, ARestoredStateCarriesOnExactlyAsTheOriginal) {
  for_each_seed(8, [](Random& random) {
    Traffic original =
        any_traffic(random, {.work_per_tick = random.between(50, 3000), .work_per_jam = 20'000}, true);
    for (int tick = 0; tick < 150; ++tick) {
      Traffic copy = with_same_classes(original);
      const Result<> restored = copy.restore(original.state());
      ASSERT_TRUE(restored) << restored.error().cause << " in tick " << tick;
      Random same = random;
      for (int i = tick < 30 ? 3 : tick % 4 / 3; i > 0; --i) {
        command(original, random, 2);
        command(copy, same, 2);
      }
      ASSERT_EQ(checked_tick(original).work, copy.tick().work) << "tick " << tick;
      ASSERT_TRUE(original.state() == copy.state()) << "tick " << tick;
    }
  });
}

TEST(MixProperty, DamagedNotesAreRefusedOrHarmless) {
  for_each_seed(8, [](Random& random) {
    Traffic traffic = any_traffic(random, {.work_per_tick = 600}, true);
    for (int tick = 0; tick < 50; ++tick) {
      for (int i = tick < 35 ? 3 : 0; i > 0; --i) command(traffic, random, 1);
      traffic.tick();
    }
    const TrafficState sound = traffic.state();
    for (int trial = 0; trial < 30; ++trial) {
      TrafficState damaged = sound;
      const int value = random.between(-2, 30);
      damaged.notes[random.below(count(damaged.notes))] = value;
      ASSERT_TRUE(traffic.restore(sound));
      if (!traffic.restore(damaged)) {
        ASSERT_TRUE(traffic.state() == sound);
      }
      for (const UnitId unit : traffic.units()) (void)traffic.route(unit);
      for (int tick = 0; tick < 5 && !traffic.calm(); ++tick) checked_tick(traffic);
    }
  });
}

}  // namespace
}  // namespace reeve::test
