#include "world/scouting.hpp"

#include "base/util.hpp"
#include "world/ground/ground.hpp"
#include "world/ground/maps.hpp"
#include "world/land.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

/// The units of every team that are under one kind of order.
std::vector<const Unit*> units_that(const World& world, Behaviour behaviour) {
  std::vector<const Unit*> units;
  for (const Player& player : world.players) {
    if (!player.scouts) continue;
    for (const Scout& scout : player.scouts->scouts) {
      const Unit* unit = world.find(scout.id);
      if (unit != nullptr && scout.order.behaviour == behaviour) units.push_back(unit);
    }
  }
  return units;
}

void catch_fugitives(World& world, Events& events) {
  const std::vector<const Unit*> chasers = units_that(world, Behaviour::chase);
  std::vector<UnitId> caught;
  for (const Unit* fugitive : units_that(world, Behaviour::flee)) {
    const auto grabs = [&](const Unit* chaser) {
      return is_foreign(world, chaser->owner, fugitive->owner) &&
             world.grid.distance_squared(chaser->tile, fugitive->tile) <= 1;
    };
    if (std::ranges::none_of(chasers, grabs)) continue;
    caught.push_back(fugitive->id);
    events.push_back({.what = Happening::caught, .unit = fugitive->id, .tile = fugitive->tile});
  }
  for (const UnitId id : caught) {
    world.remove(id);
    for (Player& player : world.players) {
      if (player.scouts) player.scouts->belief.forget_unit(id);
    }
  }
}

void look_around(const World& world, int player, ScoutTeam& team) {
  std::erase_if(team.scouts, [&](const Scout& scout) { return world.find(scout.id) == nullptr; });
  if (team.scouts.empty()) return;
  for (Scout& scout : team.scouts) scout.tile = world.find(scout.id)->tile;
  std::vector<Sighting> strangers;
  for (const Unit& unit : world.units) {
    if (is_foreign(world, player, unit.owner)) strangers.push_back({unit.id, unit.tile});
  }
  const Ground ground(world, player);
  Set types = 0;
  for (const Scout& scout : team.scouts) types |= only(world.find(scout.id)->type);
  const Gait gait = gait_of_all(world, player, types);
  const Layer<Weight> land = weights_of(world, gait);
  Layer<Weight> truth = land;
  for (int tile = 0; tile < truth.size() && !has_war(world.rules); ++tile)
    truth[tile] = ground.foreign(tile) ? wall : land[tile];
  const Opaque opaque = truth == land ? Opaque() : [&](Tile tile) { return land[tile] == wall; };
  if (!has_tolls(world, gait)) return Eyes().look(team, truth, strangers, opaque);
  const CostSettings moves{.corners = team.belief.corners,
                           .diagonals_cost_more = team.belief.diagonals_cost_more};
  Eyes().look(team, map_of(world, gait, truth, moves), strangers, opaque);
}

}  // namespace

void run_scouting(World& world, Events& events) {
  catch_fugitives(world, events);
  for (int player = 0; player < count(world.players); ++player) {
    if (std::optional<ScoutTeam>& team = world.players[player].scouts) look_around(world, player, *team);
  }
}

}  // namespace reeve
