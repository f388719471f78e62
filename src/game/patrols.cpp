#include "game/patrols.hpp"

#include <map>
#include <set>

#include "world/crowding.hpp"
#include "world/ground/maps.hpp"

namespace reeve {

void draw_patrols(World& world, int waypoints) {
  std::set<Tile> taken;
  for (int type = 0; type < count(world.rules.units); ++type) {
    if (std::ranges::count(world.units, type, &Unit::type) == 0) continue;
    const Gait gait = gait_of(world, 0, type);
    const CostMap map = map_of(world, gait, weights_of(world, gait));
    const std::vector<Tile> expanse = largest_region(map);
    std::map<int, std::vector<Task>> rounds;
    for (Unit& unit : world.units) {
      if (unit.type != type || expanse.empty()) continue;
      std::vector<Task>& round = rounds[unit.owner];
      while (count(round) < waypoints) round.push_back({.tile = expanse[world.random.below(count(expanse))]});
      const auto suits = [&](Tile tile) { return map.connected(tile, expanse[0]) && !taken.contains(tile); };
      taken.insert(unit.tile = nearest_that(world.grid, unit.tile, suits));
      unit.tasks = round;
      unit.patrols = true;
      unit.automated = false;
    }
  }
}

}  // namespace reeve
