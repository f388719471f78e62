#include "traffic/checks.hpp"

#include "traffic/crowd.hpp"

namespace reeve::traffic {
namespace {

bool is_within(auto value, int low, int high) { return value >= low && value <= high; }

Result<> check_waypoints(const Grid& grid, UnitId unit, const std::vector<Waypoint>& waypoints) {
  for (const Waypoint& waypoint : waypoints) {
    if (!grid.contains(waypoint.tile)) return unit_error(unit, "has a waypoint off the map");
    if (!is_within(waypoint.group, 0, last_number))
      return unit_error(unit, "is in a group that cannot exist");
    if (!is_sound(waypoint.options))
      return unit_error(unit, "has an order with a range, a formation or a time of use that is out of range");
  }
  return {};
}

}  // namespace

Error unit_error(UnitId unit, const std::string& what) {
  return Error{"unit " + std::to_string(unit.value) + " " + what};
}

bool is_sound(const OrderOptions& options) {
  return is_within(options.range, 0, Traffic::most_range) &&
         is_within(options.use_ticks, 0, Traffic::most_ticks) &&
         options.formation <= Formation::as_they_stand;
}

Result<> check_mover(const Floors& floors, const Mover& mover) {
  const Grid& grid = floors.grid();
  const MoverSettings& settings = mover.settings;
  const auto fault = [&](const std::string& what) { return unit_error(mover.id, what); };
  if (!mover.id) return Error{"a unit's id must be 0 or more"};
  if (!is_within(settings.movement_class, 0, floors.classes() - 1))
    return fault("is of class " + std::to_string(settings.movement_class) + ", which has not been added");
  for (const Tile tile : {mover.tile, mover.from}) {
    if (!grid.contains(tile) || !floors.open(settings.movement_class).on_map(grid.index(tile)))
      return fault("is off the map");
  }
  if (settings.speed <= 0) return fault("needs a speed above 0");
  if (!is_within(settings.turn_ticks, 0, Traffic::most_ticks))
    return fault("needs turn_ticks from 0 to " + std::to_string(Traffic::most_ticks));
  if (!is_within(mover.facing, 0, grid.directions() - 1)) return fault("faces no direction of the grid");
  if (!is_within(mover.step_done, 0, mover.step_ticks) || !is_within(mover.step_delay, 0, mover.step_ticks))
    return fault("is past the end of its step");
  if (mover.holding && !mover.waypoints.empty()) return fault("is holding but has orders");
  if (mover.queueing > Queueing::leaving) return fault("is at a stage of queueing that does not exist");
  REEVE_TRY(check_waypoints(grid, mover.id, mover.waypoints));
  return check_waypoints(grid, mover.id, mover.paused);
}

Result<> check_layer(int layer) {
  if (is_within(layer, Traffic::no_layer, Traffic::layers - 1)) return {};
  return Error{"layer " + std::to_string(layer) + " is outside -1 to " + std::to_string(Traffic::layers - 1)};
}

Result<> check_door(const Grid& grid, const Door& door) {
  return grid.contains(door.tile) ? check_layer(door.layer) : Error{"a door is off the map"};
}

Result<> check_state(const Floors& floors, const TrafficState& state) {
  if (count(state.movers) > limits::units)
    return Error{"there are more than " + std::to_string(limits::units) + " units"};
  std::vector<bool> taken(floors.cells());
  std::vector<UnitId> ids;
  for (const Mover& mover : state.movers) {
    REEVE_TRY(check_mover(floors, mover));
    ids.push_back(mover.id);
    const int movement_class = mover.settings.movement_class;
    if (floors.layer(movement_class) == Traffic::no_layer) continue;
    const Floor& floor = floors.open(movement_class);
    const int at = floors.grid().index(mover.tile);
    if (floor.any_part(at, [&](int part) -> bool { return taken[floors.plane(movement_class) + part]; }))
      return unit_error(mover.id, "shares its tile with another");
    floor.each_part(at, [&](int part) { taken[floors.plane(movement_class) + part] = true; });
  }
  std::ranges::sort(ids);
  if (const auto twice = std::ranges::adjacent_find(ids); twice != ids.end())
    return unit_error(*twice, "is listed twice");
  for (const Door& door : state.doors) REEVE_TRY(check_door(floors.grid(), door));
  if (std::ranges::adjacent_find(state.doors, std::greater_equal(), door_key) != state.doors.end())
    return Error{"the doors are out of order, or two are in one place"};
  return {};
}

}  // namespace reeve::traffic
