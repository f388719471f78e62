// Every search against a plain Dijkstra, on random maps of every shape with edits between the queries.
#include <map>
#include <queue>
#include <set>

#include "base/util.hpp"
#include "path/bucket_queue.hpp"
#include "reeve/path.hpp"
#include "reeve/sight.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

Tile any_tile(const Grid& grid, Random& random) { return grid.tile(random.below(grid.size())); }

/// How much a map uses: 0 only walls, 1 weights too, 2 everything.
void edit(CostMap& map, int richness, Random& random) {
  const Tile tile = any_tile(map.grid(), random);
  const auto travel = static_cast<Travel>(random.below(2));
  const Cost extra =
      random.chance(50) ? impassable : random.below(3) * random.below(random.chance(5) ? 90'000 : 900);
  switch (richness == 2 ? random.below(12) : -1) {
    case 0:
    case 1: return map.set_way(tile, static_cast<Way>(random.below(random.chance(80) ? 2 : 3)));
    case 2: return map.set_ends_turn(tile, random.chance(70));
    case 3:
    case 4: return map.set_edge(tile, random.below(map.grid().directions()), extra, travel);
    case 5:
      if (const auto links = map.links(); count(links) > 2)
        return map.set_link(links[1].from, links[1].to, impassable);
      return map.set_link(tile, any_tile(map.grid(), random), extra, travel);
    default:
      const int weight = richness == 0 ? 2 : random.between(1, random.chance(5) ? 255 : 4);
      map.set_weight(
          tile, random.chance(map.settings().unit_size > 1 ? 10 : 40) ? wall : static_cast<Weight>(weight));
  }
}

/// Calls `check` on many maps, several times each between edits.
void on_random_maps(std::uint64_t seed, int maps, const std::function<void(const CostMap&, Random&)>& check) {
  Random random{seed};
  for (int round = 0; round < maps && !testing::Test::HasFailure(); ++round) {
    SCOPED_TRACE(round);
    const int richness = random.below(3);
    const bool usual = random.chance(30);
    const Grid grid =
        usual ? *Grid::create({random.between(1, 16), random.between(1, 16)}) : test::random_grid(random, 12);
    CostSettings settings{.unit_size = random.chance(85) ? 1 : random.between(2, 3)};
    if (!usual) settings.corners = static_cast<Corners>(random.below(3));
    if (!usual) settings.diagonals_cost_more = random.chance(50);
    CostMap map(grid, settings, 2);
    for (int edits = random.below(grid.size()); edits > 0; --edits) edit(map, richness, random);
    if (random.chance(40)) map.set_landmarks(random.between(1, 4));
    for (int query = 0; query < 6; ++query) {
      check(map, random);
      for (int edits = random.below(8); edits > 0; --edits) edit(map, richness, random);
    }
  }
}

CostOverlay any_overlay(Random& random) {
  if (random.chance(75)) return {};
  return [salt = random.next()](Tile tile) {
    const auto roll = static_cast<Cost>(mix(salt, tile.x * 100 + tile.y) % 10);
    return roll == 0 ? impassable : roll / 7 * roll * 100;
  };
}

std::vector<Tile> next_tiles(const CostMap& map, Tile tile) {
  std::vector<Tile> tiles;
  for (const auto [next, direction] : map.grid().neighbours(tile)) tiles.push_back(next);
  for (const Link& link : map.links_from(tile)) tiles.push_back(link.to);
  std::erase_if(tiles, [&](Tile next) { return map.step_cost(tile, next) == impassable; });
  return tiles;
}

/// The turn and the points spent in it; without movement points, 0 and the cost.
using Time = std::pair<int, Cost>;

Time start_time(const PathOptions& options) { return {0, options.movement ? options.movement->spent : 0}; }

std::optional<Time> after_step(const CostMap& map, const PathOptions& options, Time time, Tile from,
                               Tile to) {
  const Cost extra = options.overlay ? options.overlay(to) : 0;
  if (extra == impassable || map.step_cost(from, to) == impassable) return std::nullopt;
  const Cost step = map.step_cost(from, to) + extra;
  if (!options.movement) return Time{0, time.second + step};
  const Cost points = options.movement->per_turn;
  const Cost needed = options.movement->overspend ? 1 : std::clamp<Cost>(step, 1, points);
  if (points - time.second < needed) time = {time.first + 1, 0};
  return Time{time.first, map.ends_turn(to) ? points : std::min(points, time.second + step)};
}

std::map<Tile, Time> dijkstra(const CostMap& map, Tile start, const PathOptions& options = {}) {
  std::map<Tile, Time> best;
  if (!map.walkable(start) && !options.leave_wall) return best;
  for (std::set<std::pair<Time, Tile>> open{{start_time(options), start}}; !open.empty();) {
    const auto [time, tile] = open.extract(open.begin()).value();
    if (!best.emplace(tile, time).second) continue;
    for (const Tile next : next_tiles(map, tile)) {
      if (best.contains(next)) continue;
      if (const auto arrival = after_step(map, options, time, tile, next)) open.emplace(*arrival, next);
    }
  }
  return best;
}

/// Checks each step, the cost and the turn ends.
Time walk(const CostMap& map, const PathOptions& options, const Path& path) {
  Time time = start_time(options);
  std::vector<int> turn_ends;
  for (int i = 1; i < count(path.tiles); ++i) {
    const auto arrival = after_step(map, options, time, path.tiles[i - 1], path.tiles[i]);
    if (!arrival) return {-1, -1};
    if (arrival->first > time.first) turn_ends.push_back(i - 1);
    time = *arrival;
  }
  turn_ends.push_back(count(path.tiles) - 1);
  EXPECT_TRUE(options.movement ? path.turn_ends == turn_ends : path.cost == time.second);
  return time;
}

Movement any_movement(Random& random) {
  const Cost points = random.between(1, 12) * straight_step / 2;
  return {points, points * random.below(4) / 3, random.chance(50)};
}

void check_path(Pathfinder& finder, const CostMap& map, Random& random) {
  const Grid& grid = map.grid();
  PathOptions options{random.chance(40), random.chance(30), random.chance(20), random.chance(20)};
  options.overlay = any_overlay(random);
  if (random.chance(25)) options.movement = any_movement(random);
  const Tile start = any_tile(grid, random);
  std::vector<Tile> goals(random.chance(70) ? 1 : random.between(2, 15));
  for (Tile& goal : goals) goal = any_tile(grid, random);

  const auto miss = [&](Tile tile) {
    int least = std::numeric_limits<int>::max();
    for (const Tile goal : goals) least = std::min(least, grid.distance_squared(tile, goal));
    return least;
  };
  std::set<std::pair<int, Time>> ends;
  for (const auto& [tile, time] : dijkstra(map, start, options)) {
    if (options.nearest || miss(tile) == 0) ends.emplace(miss(tile), time);
  }
  const Path path = finder.find_any(map, start, goals, options);
  ASSERT_EQ(path.status, ends.empty()               ? Status::unreachable
                         : ends.begin()->first == 0 ? Status::reached
                                                    : Status::partial);
  if (ends.empty()) return;
  ASSERT_EQ(path.tiles.front(), start);
  ASSERT_EQ(std::pair(miss(path.tiles.back()), walk(map, options, path)), *ends.begin());

  finder.begin(map, start, goals, options);
  Budget budget{3};
  while (finder.resume(budget).status == Status::working) budget = {3};
  ASSERT_EQ(finder.resume(budget).tiles, path.tiles);
  ASSERT_EQ(finder.resume(budget).visited, path.visited);
}

TEST(RandomMaps, EveryPathIsLegalAndAsGoodAsDijkstras) {
  Pathfinder finder;
  on_random_maps(1, 300, [&](const CostMap& map, Random& random) { check_path(finder, map, random); });
}

/// Large enough for full batches, and for the searches from both ends to meet.
CostMap wide_map(int richness, Random& random) {
  Shape shape = random.chance(40) ? Shape{} : test::random_grid(random, 12).shape();
  shape.width = 2 * random.between(10, 25);
  shape.height = 2 * random.between(10, 25);
  CostMap map(*Grid::create(shape), {.rail_step = random.below(2) * 50}, 2);
  for (int edits = random.below(map.grid().size()); edits > 0; --edits) edit(map, richness, random);
  for (const Link& link : map.links()) map.set_link(link.from, link.to, impassable);
  if (random.chance(50)) map.set_landmarks(random.between(1, 3));
  for (int lines = richness == 2 ? random.below(12) : 0; lines > 0; --lines) {
    const auto way = static_cast<Way>(random.between(1, 2));
    const Tile from = any_tile(map.grid(), random);
    for (const Tile tile : line(map.grid(), from, any_tile(map.grid(), random))) map.set_way(tile, way);
  }
  return map;
}

TEST(RandomMaps, LongTripsAreAsGoodAsDijkstrasAndVisitNoTileTwice) {
  Random random{8};
  Pathfinder finder;
  for (int round = 0; round < 40; ++round) {
    const CostMap map = wide_map(std::min(random.below(4), 2), random);
    const Tile start = any_tile(map.grid(), random);
    PathOptions options;
    if (random.chance(30)) options.movement = any_movement(random);
    const std::map<Tile, Time> times = dijkstra(map, start, options);
    for (int query = 0; query < 25; ++query) {
      const Tile goal = any_tile(map.grid(), random);
      const Path& path = finder.find(map, start, goal, options);
      ASSERT_EQ(path.status == Status::reached, times.contains(goal)) << round;
      if (path.tiles.empty()) continue;
      ASSERT_EQ(std::pair(path.tiles.front(), path.tiles.back()), std::pair(start, goal)) << round;
      ASSERT_EQ(walk(map, options, path), times.at(goal)) << round;
      ASSERT_EQ(std::set(path.tiles.begin(), path.tiles.end()).size(), path.tiles.size()) << round;
    }
  }
}

TEST(RandomMaps, JumpsAcrossSeveralWordsMatchADistanceField) {
  Random random{2};
  Pathfinder finder;
  DistanceField field;
  for (int round = 0; round < 15; ++round) {
    CostMap map(*Grid::create({random.between(60, 200), random.between(60, 200)}));
    for (int walls = map.grid().size() >> random.between(1, 9); walls > 0; --walls)
      map.set_weight(any_tile(map.grid(), random), wall);
    const Tile goal = any_tile(map.grid(), random);
    field.compute(map, {&goal, 1});
    for (int query = 0; query < 20; ++query) {
      const Tile start = any_tile(map.grid(), random);
      const Path& path = finder.find(map, start, goal);
      ASSERT_EQ(path.tiles.empty() ? impassable : walk(map, {}, path).second, field.cost(start)) << round;
    }
  }
}

TEST(RandomMaps, JumpsAmongScatteredWallsMatchADistanceFieldHoweverTheyArePaused) {
  Random random{9};
  Pathfinder finder;
  DistanceField field;
  for (int percent = 6; percent <= 36; percent += 6) {
    const Grid grid = *Grid::create({300, 90});
    Layer<Weight> weights(grid);
    // The clearing is longer than any run in the jump table.
    for (int index = 0; index < grid.size(); ++index)
      weights[index] = grid.tile(index).x < 150 && random.chance(percent) ? wall : 3;
    const CostMap map(grid, {}, weights);
    const Tile start{random.below(60), random.below(90)};
    field.compute(map, {&start, 1}, {.outward = true, .overlay = [](Tile) { return Cost{0}; }});
    for (int query = 0; query < 25; ++query) {
      const Tile goal = any_tile(grid, random);
      const Path path = finder.find(map, start, goal);
      ASSERT_EQ(path.tiles.empty() ? impassable : walk(map, {}, path).second, field.cost(goal)) << percent;
      finder.begin(map, start, {&goal, 1});
      Budget budget{20};
      while (finder.resume(budget).status == Status::working) budget = {20};
      ASSERT_EQ(finder.resume(budget).tiles, path.tiles);
    }
  }
}

TEST(RandomMaps, ReachIsWhatDijkstraGetsToInTheFirstTurn) {
  Pathfinder finder;
  on_random_maps(3, 80, [&](const CostMap& map, Random& random) {
    const PathOptions options{.movement = any_movement(random), .overlay = any_overlay(random)};
    const Tile start = any_tile(map.grid(), random);
    std::vector<InReach> expected;
    for (const auto& [tile, time] : dijkstra(map, start, options)) {
      if (time.first == 0) expected.push_back({tile, options.movement->per_turn - time.second});
    }
    std::ranges::sort(expected, {}, [&](InReach each) { return map.grid().index(each.tile); });
    ASSERT_TRUE(finder.reach(map, start, *options.movement, options.overlay) == expected);
  });
}

TEST(RandomMaps, AFieldHoldsTheCostOfTheNearestSourceAndFlowsThere) {
  DistanceField field;
  on_random_maps(4, 60, [&](const CostMap& map, Random& random) {
    const FieldOptions options{random.chance(50), random.chance(70) ? impassable : 3000, any_overlay(random)};
    const PathOptions rules{.overlay = options.overlay};
    const std::array sources{any_tile(map.grid(), random), any_tile(map.grid(), random)};
    field.compute(map, sources, options);
    Tile tile = any_tile(map.grid(), random);
    Cost expected = impassable;
    for (const Tile source : sources) {
      const auto costs = dijkstra(map, options.outward ? source : tile, rules);
      const auto found = costs.find(options.outward ? tile : source);
      if (found != costs.end() && found->second.second <= options.limit)
        expected = std::min(expected, found->second.second);
    }
    ASSERT_EQ(field.cost(tile), expected);
    if (expected == impassable) return;
    Path path{.cost = expected, .tiles = {tile}};
    while (const auto next = field.next(path.tiles.back())) path.tiles.push_back(*next);
    ASSERT_TRUE(contains(sources, path.tiles.back()));
    if (options.outward) std::ranges::reverse(path.tiles);
    ASSERT_EQ(walk(map, rules, path).second, expected);
  });
}

/// Gives each walkable tile the lowest index that it is joined to.
Layer<int> regions_by_flood(const CostMap& map) {
  const Grid& grid = map.grid();
  Layer<std::vector<int>> joined(grid);
  for (int index = 0; index < grid.size(); ++index) {
    if (!map.walkable(grid.tile(index))) continue;
    for (const Tile next : next_tiles(map, grid.tile(index))) {
      joined[index].push_back(grid.index(next));
      joined[next].push_back(index);
    }
  }
  Layer<int> lowest(grid, -1);
  for (int index = 0; index < grid.size(); ++index) {
    for (std::queue<int> open({index}); map.walkable(grid.tile(index)) && !open.empty(); open.pop()) {
      if (lowest[open.front()] >= 0) continue;
      lowest[open.front()] = index;
      for (const int next : joined[open.front()]) open.push(next);
    }
  }
  return lowest;
}

TEST(RandomMaps, RegionsStayTrueThroughEdits) {
  on_random_maps(5, 100, [](const CostMap& map, Random& /*random*/) {
    const Layer<int> lowest = regions_by_flood(map);
    std::set<int> regions;
    for (int index = 0; index < lowest.size(); ++index) {
      const int region = map.region(map.grid().tile(index));
      ASSERT_EQ(region, lowest[index] < 0 ? -1 : map.region(map.grid().tile(lowest[index])));
      if (lowest[index] == index) ASSERT_TRUE(regions.insert(region).second);
    }
    ASSERT_EQ(map.regions(), count(regions));
  });
}

TEST(RandomMaps, StepsFollowTheCornerRuleAndDoNotDependOnTheOrderOfEdits) {
  on_random_maps(6, 60, [](const CostMap& map, Random& /*random*/) {
    const Grid& grid = map.grid();
    CostMap fresh(grid, map.settings(), map.weights());
    for (int index = 0; index < grid.size(); ++index) {
      const Tile tile = grid.tile(index);
      fresh.set_way(tile, map.way(tile));
      for (const auto [next, direction] : grid.neighbours(tile))
        fresh.set_edge(tile, direction, map.edge(tile, direction), Travel::one_way);
    }
    for (int index = 0; index < grid.size(); ++index) {
      const Tile tile = grid.tile(index);
      const auto walls = [&](int side) {
        return map.walkable(grid.step(tile, side % 4).value_or(Tile{-1, -1})) ? 0 : 1;
      };
      for (const auto [next, direction] : grid.neighbours(tile)) {
        ASSERT_EQ(map.step_cost(tile, direction), fresh.step_cost(tile, direction));
        const bool squeezed = grid.is_diagonal(direction) && walls(direction) + walls(direction + 1) >
                                                                 static_cast<int>(map.settings().corners);
        if (squeezed || !map.walkable(next)) ASSERT_EQ(map.step_cost(tile, direction), impassable);
      }
    }
  });
}

TEST(BucketQueue, PopsTheLowestKeyAndTheLatestAmongEquals) {
  Random random{7};
  BucketQueue<int> queue;
  std::set<std::pair<Cost, int>> expected;
  for (int i = 0; i < 5000; ++i) {
    const Cost key = i * 20 + random.below(1 << random.below(18));
    queue.push(key, i);
    expected.emplace(key, -i);
    while (!expected.empty() && random.chance(48)) {
      const auto entry = queue.pop();
      ASSERT_EQ(std::pair(entry.key, -entry.value), expected.extract(expected.begin()).value());
    }
  }
}

}  // namespace
}  // namespace reeve
