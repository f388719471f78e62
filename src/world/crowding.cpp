#include "world/crowding.hpp"

#include <set>

#include "world/expansion.hpp"
#include "world/movement.hpp"

namespace reeve {
namespace {

/// By the steps that it could take, if it can take any.
Tile place_for(const World& world, const Ground& ground, const Unit& unit) {
  const Gait& gait = ground.gait(unit.type);
  const int start = world.grid.index(unit.tile);
  const auto suits = [&](int tile) {
    return ground.admits(gait, tile) && ground.lets_stop(gait, tile) && ground.has_room(gait, tile, start);
  };
  std::set<int> seen{start};
  int found = -1;
  ground.adjacency().flood(ground.bears(gait, start) ? std::vector{start} : std::vector<int>(),
                           [&](int tile, int from) {
                             if (found >= 0 || !ground.admits(gait, tile) || ground.parts(gait, from, tile) ||
                                 !seen.insert(tile).second)
                               return false;
                             if (suits(tile)) found = tile;
                             return true;
                           });
  return found >= 0
             ? world.grid.tile(found)
             : nearest_that(world.grid, unit.tile, [&](Tile tile) { return suits(world.grid.index(tile)); });
}

std::vector<Unit*> misplaced_units(World& world) {
  std::map<int, Ground> grounds;
  std::vector<Unit*> order;
  for (Unit& unit : world.units) {
    if (carrier(world, unit) == nullptr) order.push_back(&unit);
  }
  std::ranges::stable_sort(order, {},
                           [](const Unit* unit) { return std::pair(unit->job < 0, unit->spent > 0); });
  struct Holders {
    int owner = 0;
    std::array<int, limits::stacks + 1> units{};
  };
  std::map<std::pair<Tile, int>, Holders> held;  // By level too.
  std::erase_if(order, [&](const Unit* unit) {
    const Ground& ground = grounds.try_emplace(unit->owner, world, unit->owner).first->second;
    const Gait& gait = ground.gait(unit->type);
    const int tile = world.grid.index(unit->tile);
    if (gait.full > 0 && !ground.lets_stop(gait, tile)) return false;
    if (gait.most == Gait::unlimited && gait.size == 1) return true;
    if (!ground.bears(gait, tile)) return false;
    const auto holders = [&](Tile part) -> Holders& {
      return held.try_emplace({part, gait.level}, Holders{unit->owner}).first->second;
    };
    const bool stays = all_under(world.grid, unit->tile, gait.size, [&](Tile part) {
      return !is_foreign(world, unit->owner, holders(part).owner) &&
             holders(part).units[gait.stack] < gait.most;
    });
    if (stays)
      for_each_under(world.grid, unit->tile, gait.size,
                     [&](Tile part) { ++holders(part).units[gait.stack]; });
    return stays;
  });
  return order;
}

}  // namespace

Tile nearest_that(const Grid& grid, Tile centre, const std::function<bool(Tile)>& suits) {
  for (int radius = 1; radius < 2 * (grid.width() + grid.height()); radius *= 2) {
    for (const Tile tile : grid.within(centre, radius * radius)) {
      if (suits(tile)) return tile;
    }
  }
  return centre;
}

void spread_units(World& world) {
  const Rules& rules = world.rules;
  if (!is_crowded(rules) && !has_large_units(rules) && std::ranges::all_of(rules.terrains, &Terrain::stop) &&
      std::ranges::all_of(rules.features, &Feature::stop))
    return;
  Ground ground;
  int looked_for = -1;
  for (Unit* unit : misplaced_units(world)) {
    if (std::exchange(looked_for, unit->owner) != unit->owner) ground.look(world, unit->owner);
    const Tile place = place_for(world, ground, *unit);
    if (place == unit->tile) continue;
    ground.count_in(ground.gait(unit->type), world.grid.index(unit->tile), -1);
    ground.count_in(ground.gait(unit->type), world.grid.index(place), 1);
    relocate(world, *unit, place);
  }
}

}  // namespace reeve
