#include "traffic/floors.hpp"

namespace reeve::traffic {
namespace {

bool is_shut(const Door& door, int layer, std::optional<int> team) {
  return door.layer == layer && !(team && contains(door.teams, *team));
}

}  // namespace

int Floors::add(const CostMap& map, int layer) {
  classes_.push_back({Floor(map), layer});
  if (!contains(layers_, layer)) layers_.push_back(layer);
  has_large_units_ |= map.settings().unit_size > 1;
  return classes() - 1;
}

int Floors::plane_of_layer(int layer) const {
  const auto found = std::ranges::find(layers_, layer);
  return found == layers_.end() ? none : static_cast<int>(found - layers_.begin()) * grid().size();
}

const Floor& Floors::of(int movement_class, int team) {
  Class& walkers = classes_[movement_class];
  if (const auto known = walkers.by_team.find(team); known != walkers.by_team.end()) return known->second;
  if (std::ranges::none_of(doors_, [&](const Door& door) { return is_shut(door, walkers.layer, team); }))
    return walkers.open;
  const auto lists_it = [&](const Door& door) { return contains(door.teams, team); };
  const Team key = std::ranges::any_of(doors_, lists_it) ? Team(team) : std::nullopt;
  if (const auto shared = walkers.by_team.find(key); shared != walkers.by_team.end()) return shared->second;
  return walkers.by_team.emplace(key, with_doors(walkers, key)).first->second;
}

CostMap Floors::with_doors(const Class& walkers, Team team) const {
  CostMap map = walkers.open.map();
  for (const Door& door : doors_) {
    if (is_shut(door, walkers.layer, team)) map.set_weight(door.tile, wall);
  }
  return map;
}

Weight Floors::weight_for(const Class& walkers, Team team, Tile tile) const {
  const auto door = std::ranges::lower_bound(doors_, std::pair(walkers.layer, tile), {}, door_key);
  const bool shut = door != doors_.end() && door->tile == tile && is_shut(*door, walkers.layer, team);
  return shut ? wall : walkers.open.map().weight(tile);
}

std::vector<int> Floors::set_weight(int movement_class, Tile tile, Weight weight) {
  Class& walkers = classes_[movement_class];
  std::vector<int> changed = walkers.open.set_weight(tile, weight);
  for (auto& [team, floor] : walkers.by_team) floor.set_weight(tile, weight_for(walkers, team, tile));
  return changed;
}

std::vector<int> Floors::set_map(int movement_class, const CostMap& map) {
  Class& walkers = classes_[movement_class];
  std::vector<int> changed = walkers.open.set_map(map);
  for (auto& [team, floor] : walkers.by_team) floor = Floor(with_doors(walkers, team));
  return changed;
}

std::vector<int> Floors::set_door(Tile tile, int layer, const Door* door) {
  auto at = std::ranges::lower_bound(doors_, std::pair(layer, tile), {}, door_key);
  const bool known = at != doors_.end() && door_key(*at) == std::pair(layer, tile);
  if (known ? door != nullptr && *door == *at : door == nullptr) return {};
  if (known) at = doors_.erase(at);
  if (door != nullptr) doors_.insert(at, *door);
  std::vector<int> changed;
  for (Class& walkers : classes_) {
    if (walkers.layer != layer) continue;
    std::ranges::copy(walkers.open.covering(tile), std::back_inserter(changed));
    for (auto& [team, floor] : walkers.by_team) floor.set_weight(tile, weight_for(walkers, team, tile));
  }
  return changed;
}

}  // namespace reeve::traffic
