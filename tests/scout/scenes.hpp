// Trials of the scouts' behaviours, which the tests check and bench/scouts measures.
#pragma once

#include <algorithm>
#include <vector>

#include "base/util.hpp"
#include "mapgen/maze.hpp"
#include "reeve/scout.hpp"

namespace reeve::scenes {

inline CostMap maze(int side, Random& random, int loops = 10) {
  const Grid grid = *Grid::create({side, side});
  return {grid, {}, carve_maze(grid, random, loops)};
}

/// Square rooms, `pitch` tiles from wall to wall, with a door in about four walls of five. All are connected.
inline CostMap rooms(int side, int pitch, Random& random) {
  const Grid grid = *Grid::create({side, side});
  const int across = side / pitch;
  const Layer<Weight> doors = carve_maze(*Grid::create({2 * across + 1, 2 * across + 1}), random, 60);
  Layer<Weight> weights(grid, wall);
  for (int index = 0; index < grid.size(); ++index) {
    const Tile tile = grid.tile(index);
    if (tile.x % pitch != 0 && tile.y % pitch != 0) weights[index] = plain;
  }
  for (int y = 0; y < across; ++y) {
    for (int x = 0; x < across; ++x) {
      weights[Tile{x * pitch, y * pitch + random.between(1, pitch - 1)}] = doors[Tile{2 * x, 2 * y + 1}];
      weights[Tile{x * pitch + random.between(1, pitch - 1), y * pitch}] = doors[Tile{2 * x + 1, 2 * y}];
    }
  }
  return {grid, {}, weights};
}

inline Tile open_tile(const CostMap& map, Random& random) {
  for (;;) {
    const Tile tile = map.grid().tile(random.below(map.grid().size()));
    if (map.walkable(tile)) return tile;
  }
}

/// A team that knows nothing, with the means to move it.
struct Party {
  ScoutTeam team;
  Eyes eyes;
  ScoutPlanner planner;

  Party(const CostMap& map, const std::vector<Tile>& starts, const Scout::Order& order, int sight = 8)
      : team{Belief::blank(map.grid(), map.settings())} {
    for (const Tile start : starts) team.scouts.push_back({.tile = start, .sight = sight, .order = order});
  }

  void think(const CostMap& map, const std::vector<Sighting>& strangers = {}) {
    eyes.look(team, map, strangers);
    planner.plan(team);
  }
  void move() {
    for (Scout& scout : team.scouts) scout.tile = scout.next();
  }
  void tick(const CostMap& map, const std::vector<Sighting>& strangers = {}) {
    think(map, strangers);
    move();
  }
  [[nodiscard]] Scout& first() { return team.scouts.front(); }
  [[nodiscard]] bool busy() const {
    return std::ranges::any_of(team.scouts,
                               [](const Scout& scout) { return scout.status == Status::working; });
  }
};

/// The ticks that explorers who set out from one tile need for a 128x128 map of rooms.
inline int ticks_to_explore(std::uint64_t seed, int explorers, int pitch = 16, int sight = 8) {
  Random random{seed};
  const CostMap map = rooms(128, pitch, random);
  Party party(map, std::vector(explorers, open_tile(map, random)), {Behaviour::explore}, sight);
  int ticks = 0;
  for (; party.busy(); ++ticks) party.tick(map);
  return ticks;
}

inline constexpr UnitId quarry{7};
inline constexpr UnitId hunter{8};

/// The ticks that one searcher needs to see someone who stands still in a 50x50 maze; at most `cap`.
inline int ticks_to_find(std::uint64_t seed, int cap) {
  Random random{seed};
  const CostMap map = maze(50, random);
  const Tile hider = open_tile(map, random);
  Party party(map, {open_tile(map, random)}, {.behaviour = Behaviour::search, .target = quarry});
  int ticks = 0;
  for (; party.busy() && ticks < cap; ++ticks) party.tick(map, {{quarry, hider}});
  return ticks;
}

/// The neighbour, or the tile itself, that is furthest from where the threat was last seen.
inline Tile step_away(const CostMap& map, Tile at, const std::optional<Sighting>& threat) {
  Tile best = at;
  for (const auto [tile, direction] : map.grid().neighbours(at)) {
    if (!threat || map.step_cost(at, direction) == impassable) continue;
    if (map.grid().distance_squared(tile, threat->tile) > map.grid().distance_squared(best, threat->tile))
      best = tile;
  }
  return best;
}

enum class Fugitive : std::uint8_t { flees, steps_away };

/// The ticks until a chaser steps onto a fugitive who knows the ground; at most `cap`. They are equally
/// quick, move in turn, and start in sight of each other, as far apart as that allows.
inline int ticks_at_large(const CostMap& map, Random& random, Fugitive kind, int cap) {
  Party runner(map, {open_tile(map, random)}, {Behaviour::flee});
  runner.team.belief = Belief::of(map);
  Tile& at = runner.first().tile;
  std::vector<Tile> view = field_of_view(map.grid(), at, 64, [&](Tile tile) { return !map.walkable(tile); });
  std::erase_if(view, [&](Tile tile) { return !map.connected(tile, at); });
  const Tile start =
      std::ranges::max(view, {}, [&](Tile tile) { return map.grid().distance_squared(tile, at); });
  Party chaser(map, {start}, {.behaviour = Behaviour::chase, .target = quarry});
  for (int tick = 1; tick < cap; ++tick) {
    runner.think(map, {{hunter, chaser.first().tile}});
    chaser.eyes.look(chaser.team, map, std::vector<Sighting>{{quarry, at}});
    at = kind == Fugitive::flees ? runner.first().next()
                                 : step_away(map, at, runner.team.belief.last_seen(hunter));
    chaser.tick(map, {{quarry, at}});
    if (chaser.first().tile == at) return tick;
  }
  return cap;
}

inline int median(std::vector<int> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

}  // namespace reeve::scenes
