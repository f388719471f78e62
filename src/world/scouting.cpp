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
             any_under(world.grid, chaser->tile, size_of(world, *chaser), [&](Tile hand) {
               return any_under(world.grid, fugitive->tile, size_of(world, *fugitive),
                                [&](Tile part) { return world.grid.distance_squared(hand, part) <= 1; });
             });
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

/// Where the rules do not say, what a scout cannot stand on hides what lies behind it.
bool blocks_view(const Rules& rules, const Gait& gait, const Land& land) {
  bool blocks = rules.terrains[land.terrain].opaque.value_or(
      !has(gait.terrains & ~gait.passing_terrains, land.terrain));
  for_each_in(land.features, [&](int feature) {
    blocks =
        blocks || rules.features[feature].opaque.value_or(has(gait.blocked | gait.passing_features, feature));
  });
  return blocks;
}

bool says_what_is_opaque(const auto& kinds) {
  return std::ranges::any_of(kinds, [](const auto& kind) { return kind.opaque.has_value(); });
}

void look_around(const World& world, int player, ScoutTeam& team) {
  std::erase_if(team.scouts, [&](const Scout& scout) { return world.find(scout.id) == nullptr; });
  if (team.scouts.empty()) return;
  for (Scout& scout : team.scouts) scout.tile = world.find(scout.id)->tile;
  std::vector<Sighting> strangers;
  for (const Unit& unit : world.units) {
    if (!is_foreign(world, player, unit.owner)) continue;
    // The last that is in sight counts, so a large unit is put on its own tile where that can be seen.
    for_each_under(world.grid, unit.tile, size_of(world, unit), [&](Tile part) {
      if (part != unit.tile) strangers.push_back({unit.id, part});
    });
    strangers.push_back({unit.id, unit.tile});
  }
  const Ground ground(world, player);
  Set types = 0;
  for (const Scout& scout : team.scouts) types |= only(world.find(scout.id)->type);
  const Gait gait = gait_of_all(world, player, types);
  const Layer<Weight> land = weights_of(world, gait);
  Layer<Weight> truth = land;
  for (int tile = 0; tile < truth.size(); ++tile) truth[tile] = ground.shut(gait, tile) ? wall : land[tile];
  const Rules& rules = world.rules;
  const bool walls_hide =
      truth == land && !says_what_is_opaque(rules.terrains) && !says_what_is_opaque(rules.features);
  const Opaque opaque =
      walls_hide ? Opaque() : [&](Tile tile) { return blocks_view(rules, gait, world.land[tile]); };
  if (!has_tolls(world, gait) && gait.size == 1) return Eyes().look(team, truth, strangers, opaque);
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
