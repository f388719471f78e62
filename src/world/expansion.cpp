#include "world/expansion.hpp"

#include "base/util.hpp"
#include "world/cities.hpp"
#include "world/ground/edges.hpp"
#include "world/land.hpp"
#include "world/movement.hpp"

namespace reeve {
namespace {

int passengers(const World& world, const Unit& ferry) {
  return static_cast<int>(std::ranges::count(world.units, ferry.id, &Unit::aboard));
}

Result<> can_found(const World& world, const Unit& settler) {
  const Rules& rules = world.rules;
  const Land& land = world.land[settler.tile];
  const Terrain& terrain = rules.terrains[land.terrain];
  if (!rules.units[settler.type].founds)
    return Error{"a " + rules.units[settler.type].name + " founds no city"};
  if (settler.spent >= full_moves(world, settler)) return Error{"it has no movement left"};
  if (!terrain.cities || terrain.water) return Error{"no city can stand on " + terrain.name};
  if (is_foreign(world, settler.owner, land.owner)) return Error{to_text(settler.tile) + " is foreign land"};
  if (!has_ids_left(world)) return Error{no_ids_left};
  if (const City* city = city_too_near(world, settler.tile))
    return Error{"the city at " + to_text(city->tile) + " is too near"};
  return {};
}

bool can_leave(const World& world, const Gait& gait, Tile city) {
  const auto enters = [&](Tile tile) { return gait.fits(world.land[tile]); };
  return enters(city) || std::ranges::any_of(world.grid.neighbours(city), enters, &Neighbours::Entry::tile);
}

}  // namespace

bool has_empires(const Rules& rules) {
  const auto expands = [](const UnitType& type) { return type.founds || type.carries > 0 || type.explores; };
  return rules.cities.builds != 0 || std::ranges::any_of(rules.units, expands);
}

Result<> found(World& world, const Unit& settler, Events& events) {
  REEVE_TRY(can_found(world, settler));
  const City& city = found_city(world, settler.owner, settler.tile);
  events.push_back({.what = Happening::founded, .unit = settler.id, .city = city.id, .tile = city.tile});
  world.remove(settler.id);
  return {};
}

Result<> disband(World& world, const Unit& unit, Events& events) {
  if (passengers(world, unit) > 0) return Error{"it has passengers"};
  events.push_back({.what = Happening::disbanded, .unit = unit.id, .tile = unit.tile});
  world.remove(unit.id);
  return {};
}

Result<> board(World& world, Unit& unit, UnitId ferry_id, Events& events) {
  const Unit* ferry = world.find(ferry_id);
  if (ferry == nullptr || ferry->owner != unit.owner) return Error{"the player has no such ferry"};
  if (world.rules.units[unit.type].carries > 0) return Error{"one ferry cannot carry another"};
  if (size_of(world, unit) > 1) return Error{"it is larger than any ferry"};
  if (!is_at_hand(world, unit, ferry->tile)) return Error{"the ferry is not next to it"};
  if (passengers(world, *ferry) >= world.rules.units[ferry->type].carries)
    return Error{"the ferry has no room"};
  const int moves = full_moves(world, unit);
  if (unit.spent >= moves) return Error{"it has no movement left"};
  unit.spent = moves;
  relocate(world, unit, ferry->tile);
  unit.aboard = ferry_id;
  events.push_back({.what = Happening::boarded, .unit = unit.id, .tile = unit.tile});
  return {};
}

Result<> build(World& world, int player, const Build& order, Events& events) {
  const Rules& rules = world.rules;
  City* city = world.find(order.city);
  if (city == nullptr || city->owner != player) return Error{"the player has no such city"};
  if (order.type < 0 || order.type >= count(rules.units) || !has(rules.cities.builds, order.type))
    return Error{"cities build no such unit"};
  if (city->ready_on > world.turn)
    return Error{"it is not ready until turn " + std::to_string(city->ready_on)};
  const UnitType& type = rules.units[order.type];
  if (!can_leave(world, gait_of(world, player, order.type), city->tile))
    return Error{"a " + type.name + " could not leave it"};
  if (order.unit && order.unit.value < world.next_id) return Error{"the new unit's id may have been used"};
  if (!has_ids_left(world) || order.unit.value == std::numeric_limits<std::int64_t>::max())
    return Error{no_ids_left};
  if (count(world.units) >= limits::units)
    return Error{"the units are at the limit of " + std::to_string(limits::units)};
  Unit& unit = world.put(order.unit);
  unit = {.id = unit.id, .owner = player, .type = order.type, .tile = city->tile, .home = city->id};
  unit.spent = full_moves(world, unit);
  city->ready_on = world.turn + rules.cities.build_turns;
  events.push_back({.what = Happening::built, .unit = unit.id, .city = city->id, .tile = city->tile});
  return {};
}

}  // namespace reeve
