#include "world/movement.hpp"

#include "world/expansion.hpp"
#include "world/village.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

/// A diagonal step has no edge of its own, so it names the first kind that blocks.
const std::string& wall_between(const World& world, const Gait& gait, Tile from, Tile to) {
  const Set own = edges_between(world, from, to) & gait.walls;
  return world.rules.edges[std::countr_zero(own != 0 ? own : gait.walls)].name;
}

Result<> verdict(const World& world, const Gait& gait, Obstacle obstacle, Tile from, Tile to) {
  const Set blocks = world.land[to].features & (obstacle == Obstacle::gate ? gait.gates : gait.blocked);
  switch (obstacle) {
    case Obstacle::none: break;
    case Obstacle::terrain:
      return Error{"it cannot enter the " + world.rules.terrains[world.land[to].terrain].name + " at " +
                   to_text(to)};
    case Obstacle::feature:
      return Error{"the " + world.rules.features[std::countr_zero(blocks)].name + " blocks " + to_text(to)};
    case Obstacle::gate:
      return Error{"the " + world.rules.features[std::countr_zero(blocks)].name + " at " + to_text(to) +
                   " opens only for its owner"};
    case Obstacle::rim: return Error{"at " + to_text(to) + " it would reach off the map"};
    case Obstacle::border: return Error{to_text(to) + " is foreign land"};
    case Obstacle::foreigner: return Error{"a foreign unit or city holds " + to_text(to)};
    case Obstacle::edge:
      return Error{"it cannot cross the " + wall_between(world, gait, from, to) + " to " + to_text(to)};
    case Obstacle::corner: return Error{"it cannot cut the corner to " + to_text(to)};
    case Obstacle::game: return Error{"the game forbids the step to " + to_text(to)};
    case Obstacle::zone: return Error{"an enemy's zone of control bars the step to " + to_text(to)};
  }
  return {};
}

void begin_stride(const Rules& rules, const Ground& ground, Unit& villager, int to) {
  if (rules.village.pace == 0) return;
  const Gait& gait = ground.gait(villager.type);
  const int cost = ground.cost(gait, ground.world().grid.index(villager.tile), to);
  villager.villager.stride = turns_for_step(rules, cost, gait.full) - 1;
  villager.spent = gait.full;
}

}  // namespace

std::string to_text(Tile tile) { return std::to_string(tile.x) + "," + std::to_string(tile.y); }

void relocate(World& world, Unit& unit, Tile to) {
  unit.tile = to;
  unit.job = -1;
  unit.progress = 0;
  unit.aboard = {};
  if (world.rules.units[unit.type].carries == 0) return;
  for (Unit& other : world.units) other.tile = other.aboard == unit.id ? to : other.tile;
}

Result<> move(World& world, Ground& ground, Unit& unit, Tile to, Events& events) {
  const std::optional<int> direction = world.grid.direction(unit.tile, to);
  if (!direction) return Error{to_text(to) + " is not next to " + to_text(unit.tile)};
  const Gait& gait = ground.gait(unit.type);
  if (war::is_busy(unit)) return Error{"it is busy until turn " + std::to_string(unit.activity.until)};
  if (unit.spent >= gait.full) return Error{"it has no movement left"};
  const int here = world.grid.index(unit.tile);
  const int there = world.grid.index(to);
  const int met = gait.size == 1 ? there : ground.large_obstacle(gait, here, there).second;
  REEVE_TRY(verdict(world, gait, ground.obstacle(gait, here, there), unit.tile, world.grid.tile(met)));
  const int cost = ground.cost(gait, here, there, world.grid.is_diagonal(*direction));
  const bool slow = gait.step_time > 0 && !unit.aboard;
  const int spent = gait.step_time > 0 ? gait.full : std::min(gait.full, unit.spent + cost);
  if (!ground.has_room(gait, there, unit.aboard ? -1 : here) && (!gait.passes || spent == gait.full))
    return Error{"another unit stands on " + to_text(to)};
  if (!ground.lets_stop(gait, there) && spent == gait.full)
    return Error{"it cannot end its turn on " + to_text(to)};
  unit.spent = spent;
  if (is_villager(world.rules, unit)) begin_stride(world.rules, ground, unit, there);
  if (slow) {
    unit.activity = {Doing::stepping, to, world.turn + gait.step_turns(cost, world.rules.fragments)};
    ground.count_in(gait, there, 1);
    return {};
  }
  if (carrier(world, unit) == nullptr) ground.count_in(gait, here, -1);
  ground.count_in(gait, there, 1);
  relocate(world, unit, to);
  events.push_back({.what = Happening::moved, .unit = unit.id, .tile = to});
  return {};
}

}  // namespace reeve
