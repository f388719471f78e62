#include "game/war.hpp"

#include "grid/body.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

bool can_hold_deposit(const World& world, Tile tile) {
  const int terrain = world.land[tile].terrain;
  return !world.rules.terrains[terrain].water && city_at(world, tile) == nullptr &&
         has(world.rules.features[world.rules.war.deposit].terrains, terrain);
}

/// For land that was not made for these rules.
void scatter_deposits(World& world) {
  const int deposit = world.rules.war.deposit;
  if (std::ranges::any_of(world.land, [&](const Land& land) { return has(land.features, deposit); })) return;
  for (int i = 0; i < world.grid.size(); ++i) {
    if (world.random.chance(world.rules.features[deposit].habitat.share) &&
        can_hold_deposit(world, world.grid.tile(i)))
      world.land[i].features |= only(deposit);
  }
}

void endow(World& world, const City& city) {
  const int deposit = world.rules.war.deposit;
  const Neighbours around = world.grid.neighbours(city.tile);
  world.land[city.tile].features &= ~only(deposit);
  const auto has_one = [&](Tile tile) { return has(world.land[tile].features, deposit); };
  if (std::ranges::any_of(around, has_one, &Neighbours::Entry::tile)) return;
  const auto fits = [&](Tile tile) { return can_hold_deposit(world, tile); };
  if (const auto* place = std::ranges::find_if(around, fits, &Neighbours::Entry::tile); place != around.end())
    world.land[place->tile].features |= only(deposit);
}

/// For land that has none of a feature: a few tiles of it some steps from a centre, on open ground.
void lay_patch(World& world, int feature, Tile centre, int gap, int tiles) {
  constexpr int farthest = 12;
  const auto is_open = [&](Tile tile) {
    return !world.rules.terrains[world.land[tile].terrain].water && world.land[tile].features == 0 &&
           city_at(world, tile) == nullptr && std::ranges::none_of(world.units, [&](const Unit& unit) {
             return covers(world.grid, unit.tile, world.rules.units[unit.type].size, tile);
           });
  };
  for (const Tile tile : world.grid.within(centre, farthest * farthest)) {
    if (tiles == 0) return;
    if (world.grid.steps(tile, centre) < gap || !is_open(tile) ||
        !std::ranges::all_of(world.grid.neighbours(tile), is_open, &Neighbours::Entry::tile))
      continue;
    world.land[tile].features |= only(feature);
    --tiles;
  }
}

/// What is gathered or fought over, where the map has none of it.
void provide_features(World& world) {
  constexpr int lode_gap = 3;
  constexpr int lodes = 3;
  const auto lacks = [&](int feature) {
    return feature >= 0 &&
           std::ranges::none_of(world.land, [&](const Land& land) { return has(land.features, feature); });
  };
  for (const Supply& supply : world.rules.war.supplies) {
    for (int player = 0, players = lacks(supply.feature) ? count(world.players) : 0; player < players;
         ++player) {
      const auto city = std::ranges::find(world.cities, player, &City::owner);
      const auto unit = std::ranges::find(world.units, player, &Unit::owner);
      if (city != world.cities.end() || unit != world.units.end())
        lay_patch(world, supply.feature, city != world.cities.end() ? city->tile : unit->tile, lode_gap,
                  lodes);
    }
  }
  if (lacks(world.rules.war.objective))
    lay_patch(world, world.rules.war.objective, {world.grid.width() / 2, world.grid.height() / 2}, 0, 1);
}

}  // namespace

void declare_war(World& world, const std::vector<Genome>& commanders) {
  if (!has_war(world.rules)) return;
  const int players = count(world.players);
  for (int seat = 0; seat < players; ++seat) {
    Player& player = world.players[seat];
    player.enemies = (everything >> (limits::players - players)) & ~only(seat);
    player.side.metal = world.rules.war.metal;
    for (int supply = 0; supply < count(world.rules.war.supplies); ++supply)
      war::credit(player.side, supply, world.rules.war.supplies[supply].start);
    if (!commanders.empty()) player.side.genome = commanders[seat % count(commanders)];
  }
  provide_features(world);
  if (world.rules.war.deposit < 0) return;
  scatter_deposits(world);
  for (const City& city : world.cities) endow(world, city);
}

}  // namespace reeve
