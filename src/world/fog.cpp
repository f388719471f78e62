#include "world/fog.hpp"

#include <map>

#include "base/util.hpp"
#include "grid/disc.hpp"
#include "world/expansion.hpp"
#include "world/ground/gait.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

/// The tiles that a player sees now. A city sees one step past the tiles that it can work, and a
/// settler as far as a city that would forbid it to found one. In a war, a unit sees as far as it shoots.
Layer<std::uint8_t> in_sight_of(const World& world, int player) {
  const int sight = world.players[player].chart->sight;
  int city_sight = 1;
  while (city_sight * city_sight <= world.rules.cities.radius_squared) ++city_sight;
  Layer<std::uint8_t> seen(world.grid);
  std::map<int, Disc> views;
  const auto see = [&](Tile eye, int least) {
    const int steps = std::max(sight, least);
    views.try_emplace(steps, world.grid, steps).first->second.around(eye, [&](Tile tile) { seen[tile] = 1; });
  };
  for (const Unit& unit : world.units) {
    const UnitType& type = world.rules.units[unit.type];
    const bool founds = type.founds || unit.type == world.rules.war.worker;
    if (unit.owner != player) continue;
    const int least =
        std::max(founds ? world.rules.cities.spacing - 1 : 0,
                 has_war(world.rules) ? std::max(war::reach_of(world.rules, type), type.arms.sight) : 0);
    for_each_under(world.grid, unit.tile, type.size, [&](Tile part) { see(part, least); });
  }
  for (const City& city : world.cities) {
    if (city.owner == player) see(city.tile, city_sight);
  }
  return seen;
}

void copy_seen(const World& world, const Layer<std::uint8_t>& seen, Layer<Land>& land) {
  for (int tile = 0; tile < seen.size(); ++tile) {
    if (seen[tile] != 0) land[tile] = world.land[tile];
  }
}

void update_chart(const World& world, int player, Chart& chart) {
  const Layer<std::uint8_t> seen = in_sight_of(world, player);
  copy_seen(world, seen, chart.land);
  std::erase_if(chart.cities, [&](Tile tile) { return seen[tile] != 0; });
  for (const City& city : world.cities) {
    if (city.owner != player && seen[city.tile] != 0) chart.cities.push_back(city.tile);
  }
  const auto in_sight = [&](const auto& thing) { return seen[thing.tile] != 0; };
  std::erase_if(chart.structures, in_sight);
  for (const Structure& structure : world.structures) {
    if (structure.owner != player && in_sight(structure)) chart.structures.push_back(structure);
  }
  std::erase_if(chart.buildings, in_sight);
  for (const Unit& unit : has_war(world.rules) ? std::span(world.units) : std::span<const Unit>()) {
    if (unit.owner != player && war::is_building(world.rules.units[unit.type]) && in_sight(unit))
      chart.buildings.push_back({unit.id, unit.owner, unit.type, unit.tile});
  }
  std::erase_if(chart.harvests, in_sight);
  std::ranges::copy_if(world.harvests, std::back_inserter(chart.harvests), in_sight);
  std::ranges::sort(chart.harvests, {}, &Harvest::tile);
}

Rules with_unknown(Rules rules) {
  const Set unknown = only(count(rules.terrains));
  rules.terrains.push_back({.name = "unknown", .cities = false, .unknown = true});
  for (UnitType& type : rules.units) type.terrains &= ~unknown;
  for (Speed& speed : rules.speeds) speed.enters &= ~unknown;
  for (Effect& effect : rules.effects) effect.when.terrains &= ~unknown;
  for (Effect& effect : rules.effects) effect.beside.terrains &= ~unknown;
  rules.fresh_water.terrains &= ~unknown;
  for (Job& job : rules.jobs) {
    job.work.push_back(0);
    if (!job.becomes.empty()) job.becomes.push_back(-1);
    job.near.terrains &= ~unknown;
  }
  return rules;
}

void add_known_units(const World& world, int player, const Layer<std::uint8_t>& seen, World& known) {
  for (const KnownBuilding& one : world.players[player].chart->buildings) {
    if (seen[one.tile] == 0 && !world.players[one.owner].side.out)
      known.put(one.id) = {.id = one.id, .owner = one.owner, .type = one.type, .tile = one.tile};
  }
  for (const Unit& unit : world.units) {
    if (unit.owner == player) {
      known.put(unit.id) = unit;
    } else if (any_under(world.grid, unit.tile, size_of(world, unit),
                         [&](Tile part) { return seen[part] != 0; })) {
      known.put(unit.id) = {.id = unit.id,
                            .owner = unit.owner,
                            .type = unit.type,
                            .tile = unit.tile,
                            .aboard = unit.aboard,
                            .wounds = unit.wounds,
                            .activity = unit.activity};
    }
  }
}

}  // namespace

void draw_fog(World& world, int player, int sight) {
  const Land unknown{.terrain = static_cast<std::uint8_t>(count(world.rules.terrains))};
  world.players[player].chart = Chart{sight, Layer<Land>(world.grid, unknown)};
}

void update_charts(World& world) {
  for (int player = 0; player < count(world.players); ++player) {
    if (std::optional<Chart>& chart = world.players[player].chart) update_chart(world, player, *chart);
  }
}

World known_world(const World& world, int player) {
  const Chart& chart = *world.players[player].chart;
  World known(with_unknown(world.rules), {}, count(world.players));
  known.grid = world.grid;
  known.land = chart.land;
  // The game may have changed the land since the last turn ended.
  const Layer<std::uint8_t> seen = in_sight_of(world, player);
  copy_seen(world, seen, known.land);
  known.turn = world.turn;
  known.next_id = has_ids_left(world) ? 0 : world.next_id;
  known.step_cost = world.step_cost;
  known.harvests = chart.harvests;
  for (int other = 0; other < count(world.players); ++other) {
    const Player& real = world.players[other];
    known.players[other] = {.traits = real.traits,
                            .allies = real.allies,
                            .enemies = real.enemies,
                            .side = {.out = real.side.out, .score = real.side.score}};
  }
  for (const Structure& structure : world.structures) {
    if (structure.owner == player) known.structures.push_back(structure);
  }
  for (const Structure& structure : chart.structures) {
    const bool gone =
        world.players[structure.owner].side.out || war::structure_at(known, structure.tile) != nullptr;
    if (!gone) known.structures.push_back(structure);
  }
  known.players[player] = world.players[player];
  known.players[player].chart.reset();
  for (const City& city : world.cities) {
    if (city.owner == player) known.put(city.id) = city;
  }
  for (const Tile tile : chart.cities) {
    const int owner = chart.land[tile].owner;
    if (owner < 0 || owner == player || !has_ids_left(known)) continue;
    City& city = known.put(CityId{});
    city.owner = owner;
    city.tile = tile;
  }
  add_known_units(world, player, seen, known);
  std::ranges::copy_if(world.lodes, std::back_inserter(known.lodes),
                       [&](const Lode& lode) { return seen[lode.tile] != 0; });
  return known;
}

}  // namespace reeve
