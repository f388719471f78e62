#include "reeve/selection.hpp"

#include <set>

#include "base/util.hpp"
#include "path/bucket_queue.hpp"
#include "path/tables.hpp"

namespace reeve {
namespace {

std::vector<Tile> tiles_in_range(const Traffic& traffic, const Mover& unit, Cost range) {
  const CostMap& map = traffic.map_for(unit.id);
  const Grid& grid = map.grid();
  const int layer = traffic.layer(unit.settings.movement_class);
  const std::vector<Offset>& parts = map.tables().graph.footprint();
  std::vector<Tile> tiles;
  std::set<Tile> seen;
  BucketQueue<Tile> open;
  for (open.push(0, unit.tile); !open.empty();) {
    const auto [cost, tile] = open.pop();
    if (!seen.insert(tile).second) continue;
    bool taken = false;
    bool shut = false;
    for (const Offset part : parts) {
      const Mover* other = traffic.at(*grid.shifted(tile, part), layer);
      if (other == nullptr || other == &unit) continue;
      taken = true;
      shut |= other->holding || other->settings.team != unit.settings.team;
    }
    if (shut) continue;
    if (!taken) tiles.push_back(tile);
    const auto reach = [&, so_far = cost](Tile next, Cost step) {
      if (step != impassable && step <= range - so_far) open.push(so_far + step, next);
    };
    for (const auto& [next, direction] : grid.neighbours(tile)) reach(next, map.step_cost(tile, direction));
    for (const Link& link : map.links_from(tile)) reach(link.to, map.step_cost(tile, link.to));
  }
  return tiles;
}

/// The unit of a team on a tile, or with `own` false of any other team; that in the lowest layer.
const Mover* unit_at(const Traffic& traffic, Tile tile, int team, bool own) {
  for (int layer = 0; layer < Traffic::layers; ++layer) {
    const Mover* unit = traffic.at(tile, layer);
    if (unit != nullptr && (unit->settings.team == team) == own) return unit;
  }
  return nullptr;
}

/// The fewest steps between any tile that the unit would cover at a stop and any of some others.
int steps_apart(const CostMap& map, Tile stop, const std::vector<Tile>& tiles) {
  int least = std::numeric_limits<int>::max();
  for (const Offset part : map.tables().graph.footprint()) {
    for (const Tile tile : tiles)
      least = std::min(least, map.grid().steps(*map.grid().shifted(stop, part), tile));
  }
  return least;
}

}  // namespace

Selection::Selection(int team, std::function<UnitRange(UnitId)> range_of)
    : team_(team), range_of_(std::move(range_of)) {
  if (!range_of_) range_of_ = [](UnitId) { return UnitRange{}; };
}

void Selection::clear() {
  selected_ = {};
  in_range_.clear();
}

Click Selection::click(Traffic& traffic, Tile tile) {
  const Mover* unit = traffic.find(selected_);
  clear();
  if (!traffic.map().grid().contains(tile)) return {};
  if (const Mover* own = unit_at(traffic, tile, team_, true)) {
    selected_ = own->id;
    in_range_ = tiles_in_range(traffic, *own, range_of_(own->id).move);
    return {.kind = Click::Kind::selected, .unit = own->id, .tile = own->tile};
  }
  return unit != nullptr && unit->settings.team == team_ ? command(traffic, *unit, tile) : Click{};
}

/// The range is found again, since units may have moved after the first click.
Click Selection::command(Traffic& traffic, const Mover& unit, Tile tile) const {
  const UnitRange range = range_of_(unit.id);
  const Mover* enemy = unit_at(traffic, tile, team_, false);
  const std::vector<Tile> struck = enemy == nullptr ? std::vector<Tile>() : traffic.covered(enemy->id);
  for (const Tile stop : tiles_in_range(traffic, unit, range.move)) {
    if (enemy == nullptr ? stop != tile : steps_apart(traffic.map_for(unit.id), stop, struck) > range.attack)
      continue;
    traffic.order(unit.id, stop);
    if (enemy == nullptr) return {.kind = Click::Kind::moved, .unit = unit.id, .tile = stop};
    return {.kind = Click::Kind::attacked, .unit = unit.id, .target = enemy->id, .tile = stop};
  }
  return {};
}

}  // namespace reeve
