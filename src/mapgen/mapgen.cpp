#include "reeve/mapgen.hpp"

#include "base/util.hpp"
#include "mapgen/arena.hpp"
#include "mapgen/maze.hpp"
#include "mapgen/stages.hpp"
#include "mapgen/valley.hpp"

namespace reeve {
namespace {

Grid with_diagonals(const Grid& grid) {
  Shape shape = grid.shape();
  shape.diagonals = true;
  return *Grid::create(shape);
}

Result<> check_request(const Rules& rules, const LandSettings& settings) {
  if (settings.land < 1 || settings.land > 100) {
    return Error{"land must be from 1 to 100 percent of the map, not " + std::to_string(settings.land)};
  }
  if (settings.islands < 1 || settings.islands > limits::islands) {
    return Error{"islands must be from 1 to " + std::to_string(limits::islands) + ", not " +
                 std::to_string(settings.islands)};
  }
  if (std::ranges::all_of(rules.terrains, &Terrain::water)) {
    return Error{"the rules have no terrain that is land, so no map can be made"};
  }
  return {};
}

/// A tile gets at most one scattered feature.
void scatter_features(World& world) {
  std::vector<int> scattered;
  for (int i = 0; i < count(world.rules.features); ++i) {
    if (world.rules.features[i].habitat.zone == Zone::scattered) scattered.push_back(i);
  }
  for (Land& land : world.land) {
    for (const int index : scattered) {
      const Feature& feature = world.rules.features[index];
      if (!has(feature.terrains, land.terrain) || !world.random.chance(feature.habitat.share)) continue;
      land.features |= only(index);
      break;
    }
  }
}

}  // namespace

mapgen::Draft::Draft(World& target)
    : world(target), plane(with_diagonals(target.grid)), adjacency(plane.grid), surface(plane.grid) {}

Result<> generate_land(World& world, const LandSettings& settings) {
  if (settings.generator == Generator::maze) return lay_maze(world, settings.loops);
  REEVE_TRY(check_request(world.rules, settings));
  if (settings.generator == Generator::arena) {
    REEVE_TRY(lay_arena(world, settings));
    return {};
  }
  if (settings.generator == Generator::valley) {
    REEVE_TRY(lay_valley(world));
    return {};
  }
  mapgen::Draft draft(world);
  if (std::ranges::any_of(world.rules.terrains, &Terrain::water)) {
    raise_land(draft, settings);
  } else {
    std::ranges::fill(draft.surface, mapgen::Surface::land);
  }
  dig_lakes(draft);
  lay_terrains(draft);
  for (int i = 0; i < count(world.rules.features); ++i) {
    if (world.rules.features[i].habitat.zone == Zone::river) run_rivers(draft, i);
  }
  for (int i = 0; i < count(world.rules.edges); ++i) {
    if (world.rules.edges[i].habitat.zone == Zone::river) run_edge_rivers(draft, i);
  }
  scatter_features(world);
  return {};
}

}  // namespace reeve
