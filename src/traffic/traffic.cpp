#include "reeve/traffic.hpp"

#include "traffic/checks.hpp"
#include "traffic/notes.hpp"
#include "traffic/tick.hpp"

namespace reeve {

using traffic::Crowd;
using traffic::none;
using traffic::Unit;

struct Traffic::Parts {
  Parts(const CostMap& map, const TrafficSettings& settings, int layer) : crowd(map, settings, layer) {}

  Crowd crowd;
  traffic::Ticker ticker{crowd};

  Unit& operator[](UnitId id) {
    Unit* unit = crowd.find(id);
    REEVE_ASSERT(unit != nullptr);
    return *unit;
  }

  /// Whether a unit that is not yet seated could stand where it is.
  Result<> check_room(Unit& unit) {
    REEVE_TRY(traffic::check_mover(crowd.floors, unit));
    unit.at = crowd.grid.index(unit.tile);
    crowd.house(unit);
    if (!crowd.floors.open(unit.settings.movement_class).walkable(unit.at))
      return traffic::unit_error(unit.id, "would stand in a wall");
    const Unit* other = crowd.met(unit, unit.at, [&](const Unit& there) { return there.id != unit.id; });
    if (other == nullptr) return {};
    return traffic::unit_error(unit.id, "would share a tile with unit " + std::to_string(other->id.value));
  }

  void give(std::span<const UnitId> units, Tile goal, const OrderOptions& options, bool queued) {
    REEVE_ASSERT(crowd.grid.contains(goal) && traffic::is_sound(options));
    const bool together = units.size() > 1 && !options.target && options.range == 0 && options.use_ticks == 0;
    const int group = together ? crowd.groups_made = crowd.groups_made % traffic::last_number + 1 : 0;
    for (const UnitId id : units) {
      Unit& unit = (*this)[id];
      if (!queued) unit.waypoints.clear();
      if (!queued && !options.target) unit.paused.clear();
      std::vector<Waypoint>& list = queued && !unit.paused.empty() ? unit.paused : unit.waypoints;
      list.push_back({goal, group, options});
      if (&list == &unit.waypoints && count(list) == 1) crowd.begin_order(unit);
    }
  }

  void stop(Unit& unit) {
    if (!unit.idle()) unit.status = Status::partial;
    unit.waypoints.clear();
    unit.holding = false;
    crowd.begin_order(unit);
  }

  void set_door(Tile tile, int layer, const Door* door) {
    const std::vector<int> changed = crowd.floors.set_door(tile, layer, door);
    for (Unit& unit : crowd.units) crowd.house(unit);
    ticker.map_changed(changed);
  }
};

Traffic::Traffic(const CostMap& map, const TrafficSettings& settings, int layer)
    : parts_(std::make_unique<Parts>(map, settings, layer)) {
  REEVE_ASSERT(settings.work_per_tick > 0 && traffic::check_layer(layer));
}
Traffic::Traffic(Traffic&&) noexcept = default;
Traffic& Traffic::operator=(Traffic&&) noexcept = default;
Traffic::~Traffic() = default;

Result<int> Traffic::add_class(const CostMap& map, int layer) {
  REEVE_TRY(traffic::check_layer(layer));
  if (map.grid() != parts_->crowd.grid) return Error{"every class of movement needs a map of the same grid"};
  if (classes() == most_classes)
    return Error{"there can be no more than " + std::to_string(most_classes) + " classes of movement"};
  return parts_->crowd.add_class(map, layer);
}

Result<> Traffic::add(UnitId unit, Tile tile, const MoverSettings& settings) {
  Unit added{{.id = unit, .settings = settings, .tile = tile, .from = tile}};
  if (find(unit) != nullptr) return traffic::unit_error(unit, "is already on the map");
  REEVE_TRY(parts_->check_room(added));
  if (count(parts_->crowd.units) == limits::units)
    return traffic::unit_error(unit, "is over the limit of " + std::to_string(limits::units) + " units");
  parts_->crowd.insert(added);
  return {};
}

void Traffic::remove(UnitId unit) { parts_->crowd.erase((*parts_)[unit]); }

void Traffic::change(UnitId unit, const MoverSettings& settings) {
  REEVE_ASSERT(settings.speed > 0 && settings.turn_ticks >= 0 && settings.turn_ticks <= most_ticks);
  Unit& changed = (*parts_)[unit];
  const MoverSettings before = std::exchange(changed.settings, settings);
  changed.settings.movement_class = before.movement_class;
  if (before.team == settings.team) return;
  parts_->crowd.house(changed);
  parts_->crowd.alert(changed);
  changed.alerted = changed.blocked;
}

Result<> Traffic::change_class(UnitId unit, int movement_class) {
  Crowd& crowd = parts_->crowd;
  Unit* present = crowd.find(unit);
  if (present == nullptr) return traffic::unit_error(unit, "is not on the map");
  if (present->settings.movement_class == movement_class) return {};
  Unit changed = *present;
  changed.settings.movement_class = movement_class;
  changed.from = changed.tile;
  changed.step_done = changed.step_ticks = changed.step_delay = 0;
  REEVE_TRY(parts_->check_room(changed));
  crowd.alert(*present);
  crowd.seat(*present, none);
  *present = std::move(changed);
  crowd.seat(*present, crowd.number(*present));
  crowd.begin_order(*present);
  for (traffic::Jam& jam : crowd.jams) jam.over |= contains(jam.cast, unit);
  // Its groups set out again, with a place for it.
  for (const auto* waypoints : {&present->waypoints, &present->paused}) {
    for (const Waypoint& waypoint : *waypoints) crowd.groups.erase({waypoint.group, movement_class});
  }
  return {};
}

void Traffic::face(UnitId unit, int direction) {
  REEVE_ASSERT(direction >= 0 && direction < map().grid().directions());
  (*parts_)[unit].facing = direction;
}

void Traffic::order(UnitId unit, Tile goal, const OrderOptions& options) { order({&unit, 1}, goal, options); }

void Traffic::queue(UnitId unit, Tile goal, const OrderOptions& options) { queue({&unit, 1}, goal, options); }

void Traffic::order(std::span<const UnitId> group, Tile goal, const OrderOptions& options) {
  parts_->give(group, goal, options, false);
}

void Traffic::queue(std::span<const UnitId> group, Tile goal, const OrderOptions& options) {
  parts_->give(group, goal, options, true);
}

void Traffic::approach(UnitId unit, UnitId target, int range) {
  order(unit, (*parts_)[target].tile, {.range = range, .target = target});
}

void Traffic::follow(UnitId unit, UnitId target, int range) {
  order(unit, (*parts_)[target].tile, {.range = range, .target = target, .escort = true});
}

void Traffic::cancel(UnitId unit) {
  (*parts_)[unit].paused.clear();
  parts_->stop((*parts_)[unit]);
}

void Traffic::hold(UnitId unit) {
  Unit& held = (*parts_)[unit];
  if (held.holding) return;
  parts_->stop(held);
  held.holding = true;
}

void Traffic::pause(UnitId unit) {
  Unit& stopped = (*parts_)[unit];
  if (stopped.idle()) return;
  if (stopped.paused.empty()) stopped.paused = stopped.waypoints;
  parts_->stop(stopped);
}

void Traffic::resume(UnitId unit) {
  Unit& resumed = (*parts_)[unit];
  if (resumed.paused.empty()) return;
  resumed.waypoints = std::exchange(resumed.paused, {});
  parts_->crowd.begin_order(resumed);
}

void Traffic::set_weight(Tile tile, Weight weight, int movement_class) {
  REEVE_ASSERT(movement_class >= 0 && movement_class < classes());
  parts_->ticker.map_changed(parts_->crowd.floors.set_weight(movement_class, tile, weight));
}

void Traffic::set_map(const CostMap& map, int movement_class) {
  REEVE_ASSERT(movement_class >= 0 && movement_class < classes());
  parts_->ticker.map_changed(parts_->crowd.floors.set_map(movement_class, map));
}

void Traffic::set_door(const Door& door) {
  REEVE_ASSERT(traffic::check_door(map().grid(), door));
  parts_->set_door(door.tile, door.layer, &door);
}

void Traffic::remove_door(Tile tile, int layer) { parts_->set_door(tile, layer, nullptr); }

const TrafficReport& Traffic::tick() {
  parts_->ticker.tick();
  return parts_->crowd.report;
}

const TrafficSettings& Traffic::settings() const { return parts_->crowd.settings; }

int Traffic::classes() const { return parts_->crowd.floors.classes(); }

const CostMap& Traffic::map(int movement_class) const {
  REEVE_ASSERT(movement_class >= 0 && movement_class < classes());
  return parts_->crowd.floors.open(movement_class).map();
}

int Traffic::layer(int movement_class) const {
  REEVE_ASSERT(movement_class >= 0 && movement_class < classes());
  return parts_->crowd.floors.layer(movement_class);
}

const std::vector<Door>& Traffic::doors() const { return parts_->crowd.floors.doors(); }

const CostMap& Traffic::map_for(UnitId unit) const { return (*parts_)[unit].floor->map(); }

const Mover* Traffic::find(UnitId unit) const { return parts_->crowd.find(unit); }

const Mover* Traffic::at(Tile tile) const {
  for (int layer = 0; layer < layers; ++layer) {
    if (const Mover* unit = at(tile, layer)) return unit;
  }
  return nullptr;
}

const Mover* Traffic::at(Tile tile, int layer) const {
  const Crowd& crowd = parts_->crowd;
  const int plane = crowd.floors.plane_of_layer(layer);
  const int number = plane == none ? none : crowd.seats[plane + crowd.grid.index(tile)].occupant;
  return number == none ? nullptr : &crowd.units[number];
}

std::vector<Tile> Traffic::covered(UnitId unit) const {
  const Unit& mover = (*parts_)[unit];
  std::vector<Tile> tiles;
  mover.floor->each_part(mover.at, [&](int part) { tiles.push_back(mover.floor->tile(part)); });
  return tiles;
}

std::vector<UnitId> Traffic::units() const {
  std::vector<UnitId> ids;
  ids.reserve(parts_->crowd.roll.size());
  for (const auto& entry : parts_->crowd.roll) ids.push_back(entry.id);
  return ids;
}

std::vector<Tile> Traffic::route(UnitId unit) const {
  const Unit& mover = (*parts_)[unit];
  std::vector<Tile> tiles;
  tiles.reserve(mover.route.size());
  for (int i = 0; i < count(mover.route); ++i) tiles.push_back(mover.floor->tile(mover.ahead(i)));
  for (const int tile : parts_->ticker.way_on(mover, mover.route.empty() ? mover.at : mover.route.front()))
    tiles.push_back(mover.floor->tile(tile));
  return tiles;
}

bool Traffic::calm() const { return parts_->ticker.calm(); }

TrafficState Traffic::state() const { return traffic::snapshot(parts_->crowd); }

Result<> Traffic::restore(const TrafficState& state) {
  Crowd& crowd = parts_->crowd;
  Result<traffic::Memory> memory = traffic::recall(crowd.floors, state);
  REEVE_TRY(memory);
  crowd.replace({});
  if (state.doors != doors()) {
    for (const Door& door : std::vector(doors())) remove_door(door.tile, door.layer);
    for (const Door& door : state.doors) set_door(door);
  }
  crowd.replace(*std::move(memory));
  if (!traffic::has_notes(state)) {
    for (Unit& unit : crowd.units) crowd.begin_order(unit);
  }
  parts_->ticker.forget();
  return {};
}

}  // namespace reeve
