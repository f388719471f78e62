#include "traffic/crowd.hpp"

namespace reeve::traffic {

Errand errand_of(const Waypoint& waypoint) {
  const OrderOptions& options = waypoint.options;
  if (options.target) return Errand::pursuit;
  if (options.use_ticks > 0) return Errand::queue;
  if (options.range > 0) return Errand::pursuit;
  return waypoint.group != 0 && options.formation != Formation::loose ? Errand::parade : Errand::go;
}

Crowd::Crowd(const CostMap& map, const TrafficSettings& limits, int layer)
    : settings(limits), grid(map.grid()) {
  add_class(map, layer);
}

int Crowd::add_class(const CostMap& map, int layer) {
  const int added = floors.add(map, layer);
  seats.resize(floors.cells());
  return added;
}

void Crowd::house(Unit& unit) {
  const int movement_class = unit.settings.movement_class;
  unit.floor = &floors.of(movement_class, unit.settings.team);
  unit.plane = floors.plane(movement_class);
  unit.solid = floors.layer(movement_class) != Traffic::no_layer;
  unit.large = unit.floor->size() > 1;
}

Unit* Crowd::find(UnitId id) {
  const auto found = entry(id);
  return found == roll.end() || found->id != id ? nullptr : &units[found->number];
}

std::vector<Enrolment>::iterator Crowd::entry(UnitId id) {
  // Games mostly number their units without gaps.
  const auto guess = static_cast<std::size_t>(roll.empty() ? 0 : id.value - roll.front().id.value);
  if (guess < roll.size() && roll[guess].id == id) return roll.begin() + static_cast<int>(guess);
  return std::ranges::lower_bound(roll, id, {}, &Enrolment::id);
}

void Crowd::insert(const Mover& mover) {
  roll.insert(entry(mover.id), {mover.id, count(units)});
  Unit& unit = units.emplace_back(Unit{mover});
  unit.at = unit.place = grid.index(mover.tile);
  house(unit);
  seat(unit, number(unit));
}

void Crowd::erase(Unit& unit) {
  alert(unit);
  seat(units.back(), number(unit));
  seat(unit, none);
  entry(units.back().id)->number = number(unit);
  roll.erase(entry(unit.id));
  std::swap(unit, units.back());
  unit.laid = false;
  units.pop_back();
}

void Crowd::replace(Memory memory) {
  for (const Unit& unit : units) seat(unit, none);
  static_cast<Memory&>(*this) = std::move(memory);
  roll.clear();
  for (Unit& unit : units) {
    house(unit);
    seat(unit, number(unit));
    roll.push_back({unit.id, number(unit)});
  }
  std::ranges::sort(roll, {}, &Enrolment::id);
}

void Crowd::begin_order(Unit& unit) {
  alert(unit);
  unit.band = nullptr;
  unit.arrival = unit.age = unit.journey = unit.jams = unit.failures = unit.setbacks = unit.ticket =
      unit.mouth = 0;
  unit.resigned = false;
  unit.sighted = none;
  unit.queueing = unit.left == none ? Queueing::none : Queueing::leaving;
  unit.goal = unit.idle() ? none : grid.index(unit.waypoints.front().tile);
  unit.errand = unit.idle() ? Errand::go : errand_of(unit.waypoints.front());
  unit.group = unit.idle() ? 0 : unit.waypoints.front().group;
  if (unit.idle()) {
    aim(unit, unit.at);
    return;
  }
  unit.holding = false;
  unit.status = Status::working;
  if (unit.errand == Errand::go) {
    aim(unit, unit.group == 0 ? unit.goal : none);
  } else {
    aim(unit, unit.errand == Errand::queue ? unit.goal : unit.at);
  }
}

void Crowd::finish_order(Unit& unit) {
  report.arrived.push_back(unit.id);
  unit.waypoints.erase(unit.waypoints.begin());
  if (!unit.idle()) {
    begin_order(unit);
    return;
  }
  aim(unit, unit.at);
  const bool on_goal = unit.at == unit.goal || unit.group != 0 || unit.errand != Errand::go;
  unit.status = on_goal && !unit.resigned ? Status::reached : Status::partial;
  // Nobody was sent to the very tile on which an errand ends.
  if (std::exchange(unit.errand, Errand::go) != Errand::go) unit.goal = none;
  unit.nearest = 0;
  unit.arrival = arrivals = arrivals % last_number + 1;
}

void Crowd::aim(Unit& unit, int place) {
  unblock(unit);
  unit.place = place;
  if (place != none) unit.band = nullptr;
  unit.nearest = std::numeric_limits<int>::max();
  unit.stalled = 0;
}

void Crowd::settle(Unit& unit, int place) {
  if (unit.place == unit.goal && place != unit.goal && unit.group == 0) unit.status = Status::partial;
  aim(unit, place);
}

void Crowd::resign(Unit& unit, int goal) {
  unit.resigned = true;
  unit.goal = goal;
  if (!unit.marching() && unit.errand == Errand::go) aim(unit, goal);
}

bool Crowd::note_progress(Unit& unit, int left) {
  if (left >= unit.nearest) return false;
  unit.nearest = left;
  unit.stalled = 0;
  return true;
}

void Crowd::block(Unit& unit, const Unit* blocker, const Box& watch) {
  constexpr int most_doublings = 5;
  unit.blocked = true;
  unit.alerted = false;
  unit.watch = watch;
  unit.pause = 1 << unit.failures;
  unit.failures = std::min(unit.failures + 1, most_doublings);
  if (unit.idle()) return;
  unit.status = Status::unreachable;
  unit.blocker = blocker == nullptr ? UnitId{} : blocker->id;
}

void Crowd::unblock(Unit& unit) {
  unit.blocked = unit.alerted = false;
  unit.blocker = {};
  unit.drop_route();
  if (!unit.idle()) unit.status = Status::working;
}

void Crowd::alert(Tile tile) {
  for (Unit& unit : units) unit.alerted |= unit.blocked && unit.watch.contains(tile);
}

void Crowd::alert(Unit& changed) {
  if (std::exchange(changed.watched, Watched::no) == Watched::no) return;
  changed.floor->each_part(changed.at, [&](int part) { alert(grid.tile(part)); });
}

}  // namespace reeve::traffic
