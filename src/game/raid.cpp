#include "game/raid.hpp"

#include "base/util.hpp"
#include "world/crowding.hpp"
#include "world/ground/maps.hpp"
#include "world/scouting.hpp"

namespace reeve {
namespace {

/// Searchers come in together and know nothing. Fugitives know the place, and lurk in its far half.
Result<> muster(World& world, const Raid& raid, int player, const Muster& units, Behaviour behaviour) {
  const Gait gait = gait_of(world, player, units.type);
  const CostMap map(world.grid, {.unit_size = gait.size}, weights_of(world, gait));
  const std::vector<Tile> ground = largest_region(map);
  if (count(ground) < 2)
    return Error{"the map has no room for a " + world.rules.units[units.type].name + " to move"};
  const bool drawn = std::ranges::count(world.units, player, &Unit::owner) > 0;
  const int how_many = drawn ? 0 : world.random.between(units.count.low, units.count.high);
  if (count(world.units) + how_many > limits::units) {
    return Error{"the raid's units are past the limit of " + std::to_string(limits::units)};
  }
  const bool flees = behaviour == Behaviour::flee;
  ScoutTeam team{.belief = flees ? Belief::of(map) : Belief::blank(world.grid),
                 .random = {world.random.next()}};
  for (int i = 0; i < how_many; ++i) {
    Unit& unit = world.put(UnitId{});
    unit.owner = player;
    unit.type = units.type;
    unit.tile = ground[behaviour == Behaviour::chase
                           ? 0
                           : world.random.between(flees ? count(ground) / 2 : 0, count(ground) - 1)];
  }
  for (const Unit& unit : world.units) {
    if (unit.owner != player) continue;
    team.scouts.push_back(
        {.id = unit.id, .tile = unit.tile, .sight = raid.sight, .order = {behaviour}, .cone = raid.cone});
  }
  world.players[player].scouts = std::move(team);
  return {};
}

}  // namespace

Result<World> stage_raid(World world, const Scenario& scenario) {
  const Raid& raid = *scenario.raid;
  if (count(scenario.units) != 2)
    return Error{"a raid needs two [[units]] entries: the searchers, then the fugitives"};
  const int players = scenario.players;
  const auto is_last = [&](int player) { return player > 0 && player == players - 1; };
  // A map need not say whose its fugitives are.
  for (Unit& unit : world.units) {
    if (unit.type == scenario.units[1].type && unit.type != scenario.units[0].type) unit.owner = players - 1;
  }
  for (int player = 0; player < players; ++player) {
    const Behaviour hunt = is_last(player) ? Behaviour::flee : Behaviour::chase;
    REEVE_TRY(muster(world, raid, player, scenario.units[is_last(player) ? 1 : 0],
                     raid.wander ? Behaviour::wander : hunt));
    world.players[player].name = raid.wander ? "Wanderers" : is_last(player) ? "Fugitives" : "Searchers";
    // Only allies can pass each other in a passage.
    for (int other = 0; other < players; ++other) {
      if (other != player && (raid.wander || is_last(other) == is_last(player)))
        world.players[player].allies |= only(other);
    }
  }
  REEVE_TRY(check(world));
  spread_units(world);
  Events unheard;
  run_scouting(world, unheard);
  return world;
}

}  // namespace reeve
