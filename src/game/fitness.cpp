#include "game/fitness.hpp"

#include "base/util.hpp"
#include "game/provisions.hpp"
#include "world/ground/maps.hpp"

namespace reeve {
namespace {

/// Units on their rounds need room to get past each other.
constexpr int tiles_per_patroller = 2;

std::string names_in(Set set, const auto& entries, const char* between) {
  std::string names;
  for (int i = 0; i < count(entries); ++i) {
    if (has(set, i)) names += (names.empty() ? "" : between) + ('"' + entries[i].name + '"');
  }
  return names;
}

Result<> check_room(const World& world, int index, bool patrols) {
  const UnitType& type = world.rules.units[index];
  const Gait gait = gait_of(world, 0, index);
  const Layer<Weight> weights = weights_of(world, gait);
  const auto tiles = world.grid.size() - std::ranges::count(weights, wall);
  const std::string terrains = names_in(gait.terrains, world.rules.terrains, " or ");
  if (tiles == 0) return Error{"the map has no " + terrains + " for the unit \"" + type.name + "\""};
  if (world.rules.stacking) return {};
  const auto units = std::ranges::count_if(
      world.units, [&](const Unit& unit) { return world.rules.units[unit.type].terrains == type.terrains; });
  const auto room = patrols ? count(largest_region(map_of(world, gait, weights))) : tiles;
  const auto needed = units * (patrols ? tiles_per_patroller : 1);
  if (room >= needed) return {};
  return Error{"the map has " + std::to_string(room) + " tiles of " + terrains +
               (patrols ? " in one piece" : "") + ", and the " + std::to_string(units) +
               " units that go there need " + std::to_string(needed)};
}

}  // namespace

Result<> check_fitness(const World& world, const Scenario& scenario) {
  for (int type = 0; type < count(world.rules.units); ++type) {
    if (std::ranges::count(world.units, type, &Unit::type) > 0)
      REEVE_TRY(check_room(world, type, scenario.patrol > 0));
  }
  return check_provisions(world, scenario.turns);
}

std::vector<std::string> notes_on_map(const World& map, const World& world) {
  Set added = 0;
  for (int i = 0; i < world.grid.size(); ++i) added |= world.land[i].features & ~map.land[i].features;
  for (int i = 0; i < count(world.rules.features); ++i) {
    if (world.rules.features[i].habitat.zone != Zone::scattered) added &= ~only(i);
  }
  std::vector<std::string> notes;
  if (added != 0)
    notes.push_back("the seed has added what the map lacks: " + names_in(added, world.rules.features, ", "));
  if (const std::string lacks = lacks_for_targets(world); !lacks.empty())
    notes.push_back("the villagers cannot meet all their targets: the map has " + lacks +
                    " within their reach");
  return notes;
}

}  // namespace reeve
