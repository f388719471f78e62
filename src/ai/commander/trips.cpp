// Gatherers, between their lodes and the depots.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// The tile of a thing of some size that a unit on a tile has at hand, if any.
std::optional<Tile> handle_of(const Staff& staff, const WarUnit& unit, int from, int thing, int size) {
  if (staff.theatre.steps(from, thing) > size + unit.type->size) return std::nullopt;
  const Tile stand = staff.theatre.tile(from);
  std::optional<Tile> handle;
  for_each_under(staff.world().grid, staff.theatre.tile(thing), size, [&](Tile part) {
    if (is_at_hand_from(staff.world(), *unit.real, stand, part)) handle = part;
  });
  return handle;
}

/// A free tile close by that has both a lode and a depot at hand, so that it need never walk again; or -1.
int corner_for(const Staff& staff, const WarUnit& unit, int lode) {
  const auto is_depot = [&](int tile) { return staff.front.marked(tile, own_depot); };
  for (const int tile : staff.theatre.around(lode)) {
    if (staff.walker.ground().has_room(*unit.gait, tile) && staff.theatre.costs(unit.real->type)[tile] != 0 &&
        std::ranges::any_of(staff.theatre.around(tile), is_depot))
      return staff.theatre.steps(unit.at, tile) <= 2 ? tile : -1;
  }
  return -1;
}

void make_trip(Staff& staff, WarUnit& unit) {
  const bool laden = unit.real->cargo.amount > 0;
  const int goal = laden ? depot_for(staff, unit) : unit.post;
  if (goal < 0) return;
  const auto depot = std::ranges::find(staff.army.buildings(), goal, &WarUnit::at);
  const int size = laden && depot != staff.army.buildings().end() ? depot->type->size : 1;
  const auto there = [&](int tile) { return handle_of(staff, unit, tile, goal, size).has_value(); };
  const int busy = laden ? unit.type->arms.unload_time : unit.type->arms.gather_time;
  std::vector<int> way;
  if (!there(unit.at)) {
    const int corner = laden ? -1 : corner_for(staff, unit, goal);
    way = corner >= 0 ? staff.marcher.find_way(unit, staff.marcher.plain_route(unit, corner), {})
                      : staff.marcher.find_way(unit, staff.marcher.plain_route(unit, goal), there);
  }
  if (unit.biddable && overrule(staff, unit, way, there(unit.at) ? busy : 0)) return;
  staff.walker.follow(unit, way);
  const std::optional<Tile> handle = handle_of(staff, unit, unit.at, goal, size);
  if (!handle || unit.left == 0) return;
  staff.walker.command(unit,
                       laden ? Command(Unload{unit.real->id, *handle}) : Gather{unit.real->id, *handle});
  unit.busy = busy;
  unit.settled = true;
}

}  // namespace

std::vector<int> depots_for(const Staff& staff, int supply) {
  std::vector<int> tiles = staff.front.cities();
  for (const std::span<const WarUnit> units : {staff.army.buildings(), staff.army.units()}) {
    for (const WarUnit& unit : units) {
      if (has(unit.type->arms.stores, supply)) tiles.push_back(unit.at);
    }
  }
  return tiles;
}

int depot_for(Staff& staff, const WarUnit& unit) {
  const std::vector<int> depots = depots_for(staff, unit.real->cargo.supply);
  if (depots.empty()) return -1;
  const int nearest = nearest_by_walk(staff, unit, depots);
  return nearest >= 0 ? nearest : depots[0];
}

Steps move_gatherers(Staff& staff) {
  for (WarUnit& unit : staff.roster.gatherers != 0 ? staff.army.units() : std::span<WarUnit>()) {
    if (!unit.doing(Aim::gather) || unit.left <= 0 || unit.at_sea || unit.drafted) continue;
    make_trip(staff, unit);
    co_yield work_per_unit;
  }
}

}  // namespace reeve::war
