// Small worlds under the homeland rules, drawn as text.
#pragma once

#include "reeve/ai/workers.hpp"
#include "reeve/text/rules.hpp"
#include "support/support.hpp"

namespace reeve::test {

/// ~ ocean, L lake, . grassland, p plains, t tundra, f forest, j jungle, h hills, m mountains. On grassland:
/// r a river, = a road, C a city with a road. It has two players, and the cities are the first's.
inline World homeland(const Drawing& rows, Shape shape = {}) {
  static const Rules rules = *builtin_rules("homeland");
  shape.width = static_cast<int>(rows[0].size());
  shape.height = static_cast<int>(rows.size());
  World world(rules, *Grid::create(shape), 2);
  const std::vector<std::string> terrains{"ocean",  "lake",   "plains", "tundra",
                                          "forest", "jungle", "hills",  "mountains"};
  for (int i = 0; i < world.grid.size(); ++i) {
    const char letter = rows[i / shape.width][i % shape.width];
    const std::size_t kind = std::string_view("~Lptfjhm").find(letter);
    Land& land = world.land[i];
    land.terrain = named(rules.terrains, kind < terrains.size() ? terrains[kind] : "grassland");
    if (letter == 'r') land.features = only(named(rules.features, "river"));
    if (letter == '=' || letter == 'C') land.features = only(named(rules.features, "road"));
    if (letter == 'C') world.put(CityId{}).tile = world.grid.tile(i);
  }
  return world;
}

inline UnitId add_worker(World& world, Tile tile, int owner = 0) {
  Unit& unit = world.put(UnitId{});
  unit.tile = tile;
  unit.owner = owner;
  unit.type = named(world.rules.units, "worker");
  if (!world.cities.empty()) unit.home = world.cities[0].id;
  return unit.id;
}

inline int job(const World& world, std::string_view name) { return named(world.rules.jobs, name); }

inline Set feature(const World& world, std::string_view name) {
  return only(named(world.rules.features, name));
}

inline bool built(const World& world, Tile tile, std::string_view name) {
  return (world.land[tile].features & feature(world, name)) != 0;
}

/// Plays the first player's workers for some turns, and returns all that happened. No command may be refused.
inline Events develop(World& world, int turns, const WorkerHooks& hooks = {}) {
  WorkerAi ai(hooks);
  Events all;
  for (int turn = 0; turn < turns; ++turn) {
    const Advice advice = ai.advise(world, 0);
    remember(world, advice);
    for (const Event& event : apply_all(world, 0, advice.commands)) {
      EXPECT_NE(event.what, Happening::refused) << event.cause;
      all.push_back(event);
    }
    for (const Event& event : end_turn(world)) all.push_back(event);
  }
  return all;
}

}  // namespace reeve::test
