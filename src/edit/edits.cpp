#include "edit/edits.hpp"

#include <set>

#include "base/util.hpp"
#include "world/borders.hpp"
#include "world/cities.hpp"
#include "world/crowding.hpp"
#include "world/fog.hpp"
#include "world/ground/gait.hpp"
#include "world/ground/ground.hpp"
#include "world/land.hpp"
#include "world/lots.hpp"
#include "world/names.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

bool is_on(const World& world, const Unit& unit, Tile tile) {
  return covers(world.grid, unit.tile, size_of(world, unit), tile);
}

bool built_on(const World& world, Tile tile) {
  for (const Player& player : world.players) {
    if (store_at(player.village, tile) != nullptr || site_at(player.village, tile) != nullptr) return true;
  }
  return war::structure_at(world, tile) != nullptr;
}

bool can_stand(const World& world, const Unit& unit, Tile tile) {
  const Land& land = world.land[tile];
  const Gait gait = gait_of(world, unit.owner, unit.type);
  if ((land.features & gait.blocked) != 0) return false;
  if (gait.size > 1) return Ground(world, unit.owner).bears(gait, world.grid.index(tile));
  if (gait.fits(land)) return true;
  const City* port = city_at(world, tile);
  return port != nullptr && port->owner == unit.owner;
}

Result<> paint_terrain(World& world, Tile tile, int terrain) {
  const Terrain& kind = world.rules.terrains[terrain];
  if (city_at(world, tile) != nullptr && (kind.water || !kind.cities))
    return Error{"a city stands there, and " + kind.name + " cannot hold one"};
  if (built_on(world, tile)) return Error{"a building or its site is in the way"};
  Land& land = world.land[tile];
  land.terrain = static_cast<std::uint8_t>(terrain);
  for_each_in(land.features, [&](int feature) {
    if (!has(world.rules.features[feature].terrains, terrain)) land.features &= ~only(feature);
  });
  return {};
}

Result<> paint_feature(World& world, Tile tile, int feature) {
  const Rules& rules = world.rules;
  Land& land = world.land[tile];
  if (!has(rules.features[feature].terrains, land.terrain))
    return Error{rules.terrains[land.terrain].name + " cannot hold " + rules.features[feature].name};
  if (built_on(world, tile)) return Error{"a building or its site is in the way"};
  for (const Job& job : rules.jobs) land.features &= has(job.builds, feature) ? ~job.removes : everything;
  land.features |= only(feature);
  return {};
}

Result<> place_unit(World& world, Tile tile, const Brush& brush) {
  Unit unit{.owner = brush.owner, .type = brush.index, .tile = tile};
  if (count(world.units) >= limits::units)
    return Error{"another unit would be past the limit of " + std::to_string(limits::units)};
  if (!can_stand(world, unit, tile))
    return Error{"a " + world.rules.units[unit.type].name + " cannot stand there"};
  const Ground ground(world, unit.owner);
  const auto foreign = [&](const Unit& other) {
    return is_foreign(world, unit.owner, other.owner) && gap_between(world, unit, other) == 0 &&
           level_of(world.rules, other.type) == level_of(world.rules, unit.type);
  };
  if (!ground.has_room(ground.gait(unit.type), world.grid.index(tile)) ||
      std::ranges::any_of(world.units, foreign))
    return Error{"another unit stands there"};
  const City* host = city_at(world, tile);
  if (host != nullptr && is_foreign(world, unit.owner, host->owner))
    return Error{"a foreign city stands there"};
  unit.home = nearest_own_city(world, unit);
  const std::vector<Hamlet>& hamlets = world.players[unit.owner].village.hamlets;
  const auto to_store = [&](const Hamlet& hamlet) { return world.grid.steps(tile, hamlet.store); };
  unit.villager.hamlet = static_cast<int>(std::ranges::min_element(hamlets, {}, to_store) - hamlets.begin());
  unit.id = world.put(UnitId{}).id;
  world.put(unit.id) = unit;
  return {};
}

Result<> place_city(World& world, Tile tile, int owner) {
  const Terrain& terrain = world.rules.terrains[world.land[tile].terrain];
  if (terrain.water || !terrain.cities) return Error{terrain.name + " cannot hold a city"};
  if (city_at(world, tile) != nullptr) return Error{"a city stands there already"};
  if (built_on(world, tile)) return Error{"a building or its site is in the way"};
  const auto foreign = [&](const Unit& unit) {
    return is_on(world, unit, tile) && is_foreign(world, owner, unit.owner);
  };
  if (std::ranges::any_of(world.units, foreign)) return Error{"a foreign unit stands there"};
  found_city(world, owner, tile);
  return {};
}

/// Its land goes to whichever other city is near enough, unless the rules have each city claim its own.
void raze(World& world, CityId id) {
  const Tile centre = world.find(id)->tile;
  const std::vector<Tile> own = world.find(id)->land;
  const int radius = world.rules.cities.radius_squared;
  world.remove(id);
  if (keeps_city_land(world.rules)) {
    world.land[centre].owner = -1;
    for (const Tile tile : own) world.land[tile].owner = -1;
    return;
  }
  for (const Tile tile : world.grid.within(centre, radius)) {
    Land& land = world.land[tile];
    const int held = std::exchange(land.owner, -1);
    for (const City& city : world.cities) {
      if (world.grid.distance_squared(city.tile, tile) <= radius && (land.owner < 0 || city.owner == held))
        land.owner = static_cast<std::int8_t>(city.owner);
    }
  }
}

Result<> erase_on(World& world, Tile tile) {
  if (std::erase_if(world.units, [&](const Unit& unit) { return is_on(world, unit, tile); }) > 0) return {};
  if (const City* city = city_at(world, tile)) {
    raze(world, city->id);
    return {};
  }
  if (std::erase_if(world.structures, [&](const Structure& one) { return one.tile == tile; }) > 0) return {};
  if (built_on(world, tile))
    return Error{"a blueprint must be cancelled, and a stockpile removed, as a whole"};
  if (std::exchange(world.land[tile].features, 0) != 0) return {};
  Result<> outcome = Error{"there is nothing to erase there"};
  for (const auto& next : world.grid.neighbours(tile)) {
    if (edges_between(world, tile, next.tile) != 0) outcome = set_edges(world, tile, next.tile, 0);
  }
  return outcome;
}

Result<> paint_edge(World& world, Tile from, Tile to, int kind) {
  if (from == to) return Error{"an edge takes a stroke from one tile to the next"};
  return set_edges(world, from, to, edges_between(world, from, to) | only(kind));
}

Result<> dab(World& world, const Brush& brush, Tile last, Tile tile) {
  if ((brush.kind == Brush::Kind::unit || brush.kind == Brush::Kind::city) &&
      world.players[brush.owner].side.out)
    return Error{name_of(world, brush.owner) + " is out of the game"};
  switch (brush.kind) {
    case Brush::Kind::terrain: return paint_terrain(world, tile, brush.index);
    case Brush::Kind::feature: return paint_feature(world, tile, brush.index);
    case Brush::Kind::edge: return paint_edge(world, last, tile, brush.index);
    case Brush::Kind::unit: return place_unit(world, tile, brush);
    case Brush::Kind::city: return place_city(world, tile, brush.owner);
    case Brush::Kind::eraser: break;
  }
  return erase_on(world, tile);
}

void step_clear(World& world, Unit& unit) {
  constexpr int farthest = 32;
  const auto suits = [&](Tile tile) {
    const auto stranger = [&](const Unit& other) {
      return is_on(world, other, tile) && other.owner != unit.owner;
    };
    return can_stand(world, unit, tile) && std::ranges::none_of(world.units, stranger);
  };
  const std::vector<Tile> around = world.grid.within(unit.tile, farthest * farthest);
  const auto clear = std::ranges::find_if(around, suits);
  if (clear == around.end()) return;
  unit.tile = *clear;
  unit.job = -1;
  unit.progress = 0;
  for (Unit& other : world.units) other.tile = other.aboard == unit.id ? unit.tile : other.tile;
}

/// A newcomer gets the sight and the order of the first in its team.
void muster_team(const World& world, int player, ScoutTeam& team) {
  const Scout pattern = team.scouts.empty() ? Scout{.order = {Behaviour::wander}} : team.scouts.front();
  std::erase_if(team.scouts, [&](const Scout& scout) { return world.find(scout.id) == nullptr; });
  std::erase_if(team.belief.sightings,
                [&](const Sighting& seen) { return world.find(seen.unit) == nullptr; });
  std::set<UnitId> members;
  for (Scout& scout : team.scouts) {
    scout.tile = world.find(scout.id)->tile;
    members.insert(scout.id);
  }
  for (const Unit& unit : world.units) {
    if (unit.owner == player && !members.contains(unit.id))
      team.scouts.push_back(
          {.id = unit.id, .tile = unit.tile, .sight = pattern.sight, .order = pattern.order});
  }
}

/// What was queued at a city that is gone is paid back.
void settle_accounts(World& world) {
  for (int player = 0; player < count(world.players); ++player) {
    for (const Produce& order : std::vector(world.players[player].side.queue)) {
      const City* city = world.find(order.city);
      if (city == nullptr || city->owner != player) war::clear_queue(world, player, order.city);
    }
  }
  war::assess_harvesters(world);
}

}  // namespace

void settle(World& world) {
  spread_units(world);
  for (Unit& unit : world.units) {
    if (unit.aboard && world.find(unit.aboard) == nullptr) unit.aboard = {};
    if (!unit.aboard && !can_stand(world, unit, unit.tile)) step_clear(world, unit);
  }
  std::erase_if(world.harvests,
                [&](const Harvest& harvest) { return world.land[harvest.tile].features == 0; });
  for (int player = 0; player < count(world.players); ++player) {
    if (std::optional<ScoutTeam>& team = world.players[player].scouts) muster_team(world, player, *team);
  }
  if (has_war(world.rules)) settle_accounts(world);
  update_charts(world);
}

Result<> paint(World& world, const Brush& brush, std::span<const Tile> tiles) {
  Result<> outcome = Error{"that is off the map"};
  for (int i = 0; i < count(tiles); ++i) {
    const Result<> one = dab(world, brush, tiles[std::max(i - 1, 0)], tiles[i]);
    if (!outcome) outcome = one;
  }
  if (outcome) settle(world);
  return outcome;
}

}  // namespace reeve
