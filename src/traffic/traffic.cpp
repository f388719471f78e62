#include "reeve/traffic.hpp"

#include "traffic/jams.hpp"
#include "traffic/marches.hpp"
#include "traffic/notes.hpp"

namespace reeve {

using traffic::Crowd;
using traffic::none;
using traffic::Unit;

struct Traffic::Parts {
  Parts(const CostMap& map, const TrafficSettings& settings) : crowd(map, settings) {}

  Crowd crowd;
  traffic::Flow flow{crowd};
  traffic::Router router{crowd, flow};
  traffic::Places places{crowd};
  traffic::Marches marches{crowd, router, places};
  traffic::Steps steps{crowd};
  traffic::Jams jams{crowd, steps};
  std::vector<std::pair<std::int64_t, int>> ranks;

  Unit& operator[](UnitId id) {
    Unit* unit = crowd.find(id);
    REEVE_ASSERT(unit != nullptr);
    return *unit;
  }

  void queue(Unit& unit, Waypoint waypoint) {
    REEVE_ASSERT(crowd.grid().contains(waypoint.tile));
    unit.waypoints.push_back(waypoint);
    if (count(unit.waypoints) == 1) crowd.begin_order(unit);
  }

  void map_changed(int tile) {
    crowd.alert(crowd.grid().tile(tile));
    flow.map_changed();
    marches.map_changed(tile);
    jams.map_changed(tile);
  }

  void tick() {
    crowd.budget = {crowd.settings.work_per_tick};
    crowd.report.stepped.clear();
    crowd.report.arrived.clear();
    steps.survey();
    jams.survey();
    marches.survey();
    places.survey();
    flow.survey();
    marches.review();
    rank();
    for (const int number : crowd.by_priority) find_route(crowd.units[number]);
    jams.advance();
    for (const int number : crowd.by_priority) improve_route(crowd.units[number]);
    steps.take();
    for (Unit& unit : crowd.units) take_stock(unit);
    crowd.report.work = crowd.settings.work_per_tick - crowd.budget.left;
  }

  /// The oldest order goes first; in a group, the member in front, so that nobody shoves a mate.
  void rank() {
    ranks.clear();
    for (const Unit& unit : crowd.units) {
      if (unit.resting()) continue;
      const std::int64_t age = unit.blocked ? 0 : unit.age;
      ranks.emplace_back((unit.marching() ? unit.nearest : count(unit.route)) - (age << 32),
                         crowd.number(unit));
    }
    std::ranges::sort(ranks);
    crowd.by_priority.clear();
    for (const auto& entry : ranks) crowd.by_priority.push_back(entry.second);
  }

  bool meets_obstacle(const Unit& unit) {
    constexpr int sight = 4;
    for (int i = 0; i < std::min(count(unit.route), sight); ++i) {
      if (crowd.obstacle(unit, unit.ahead(i)) != nullptr) return true;
    }
    return false;
  }

  bool is_walled_off(const Unit& unit) const {
    const CostMap& map = crowd.floor.map();
    return unit.place == unit.goal && map.walkable(unit.tile) &&
           !map.connected(unit.tile, map.grid().tile(unit.place));
  }

  void find_route(Unit& unit) {
    if (unit.scripted) return;
    if (unit.pause > 0) --unit.pause;
    if (unit.alerted && unit.pause == 0 && !crowd.budget.spent()) Crowd::aim(unit, unit.place);
    places.review(unit);
    if (unit.blocked || crowd.budget.spent()) return;
    if (meets_obstacle(unit) && !router.detour(unit)) Crowd::aim(unit, unit.place);
    if (!unit.route.empty() || unit.marching() || unit.at == unit.place) return;
    if (is_walled_off(unit)) {
      // Asking again costs nothing, so any edit may as well prompt it.
      Crowd::block(unit, nullptr, {.low = {}, .high = {limits::map_side, limits::map_side}});
    } else if (router.route(unit, unit.place)) {
      unit.failures = 0;
    } else if (!places.make_do(unit, router.enclosure())) {
      const Unit* blocker = nullptr;
      for (int i = 0; i < count(unit.route) && blocker == nullptr; ++i)
        blocker = crowd.obstacle(unit, unit.ahead(i));
      Crowd::block(unit, blocker, router.watch_enclosure(unit));
    }
  }

  void improve_route(Unit& unit) {
    if (count(unit.route) < 2 || unit.blocked || unit.scripted || unit.mid_step() || crowd.budget.spent())
      return;
    const Unit* ahead = crowd.occupant(unit.route.back());
    const bool in_the_way = ahead != nullptr && (ahead->resting() || ahead->pace < unit.pace);
    // In a crowd, looking in every other tick halves the cost and loses nothing.
    if (in_the_way || (unit.hindered && unit.age % 2 == 0)) router.detour(unit);
  }

  void take_stock(Unit& unit) {
    constexpr int oldest = 1 << 29;
    constexpr int long_rest = 64;
    unit.age = unit.resting() ? 0 : std::min(unit.age + 1, oldest);
    if (unit.mid_step() || unit.scripted || unit.marching()) return;
    if (unit.at == unit.place) {
      if (!unit.idle()) crowd.finish_order(unit);
      if (unit.waited >= long_rest) unit.stalled = unit.jams = 0;
    } else if (!unit.route.empty() && !unit.blocked && !Crowd::note_progress(unit, count(unit.route))) {
      unit.stalled = std::min(unit.stalled + 1, oldest);
    }
  }
};

Traffic::Traffic(const CostMap& map, const TrafficSettings& settings, int /*layer*/)
    : parts_(std::make_unique<Parts>(map, settings)) {
  REEVE_ASSERT(settings.work_per_tick > 0);
}
Traffic::Traffic(Traffic&&) noexcept = default;
Traffic& Traffic::operator=(Traffic&&) noexcept = default;
Traffic::~Traffic() = default;

Result<> Traffic::add(UnitId unit, Tile tile, const MoverSettings& settings) {
  const Mover mover{.id = unit, .settings = settings, .tile = tile, .from = tile};
  REEVE_TRY(traffic::check_mover(map().grid(), mover));
  const auto fault = [&](const std::string& what) {
    return Error{"unit " + std::to_string(unit.value) + what};
  };
  if (find(unit) != nullptr) return fault(" is already on the map");
  if (!map().walkable(tile)) return fault(" would stand in a wall");
  if (at(tile) != nullptr)
    return fault(" would share a tile with unit " + std::to_string(at(tile)->id.value));
  if (count(parts_->crowd.units) == limits::units) {
    return fault(" is over the limit of " + std::to_string(limits::units) + " units");
  }
  parts_->crowd.insert(mover);
  return {};
}

void Traffic::remove(UnitId unit) { parts_->crowd.erase((*parts_)[unit]); }

void Traffic::change(UnitId unit, const MoverSettings& settings) {
  REEVE_ASSERT(settings.speed > 0);
  Unit& changed = (*parts_)[unit];
  if (std::exchange(changed.settings, settings).team == settings.team) return;
  parts_->crowd.alert(changed);
  changed.alerted = changed.blocked;
}

void Traffic::order(UnitId unit, Tile goal, const OrderOptions& /*options*/) {
  (*parts_)[unit].waypoints.clear();
  queue(unit, goal);
}

void Traffic::queue(UnitId unit, Tile goal, const OrderOptions& /*options*/) { parts_->queue((*parts_)[unit], {goal}); }

void Traffic::order(std::span<const UnitId> group, Tile goal, const OrderOptions& /*options*/) {
  for (const UnitId unit : group) (*parts_)[unit].waypoints.clear();
  queue(group, goal);
}

void Traffic::queue(std::span<const UnitId> group, Tile goal, const OrderOptions& /*options*/) {
  int& made = parts_->crowd.groups_made;
  const int number = group.size() > 1 ? made = made % traffic::last_number + 1 : 0;
  for (const UnitId unit : group) parts_->queue((*parts_)[unit], {goal, number});
}

void Traffic::cancel(UnitId unit) {
  Unit& stopped = (*parts_)[unit];
  if (!stopped.idle()) stopped.status = Status::partial;
  stopped.waypoints.clear();
  stopped.holding = false;
  parts_->crowd.begin_order(stopped);
}

void Traffic::hold(UnitId unit) {
  if ((*parts_)[unit].holding) return;
  cancel(unit);
  (*parts_)[unit].holding = true;
}

void Traffic::set_weight(Tile tile, Weight weight, int /*movement_class*/) {
  if (map().weight(tile) == weight) return;
  parts_->crowd.floor.set_weight(tile, weight);
  parts_->map_changed(map().grid().index(tile));
}

void Traffic::set_map(const CostMap& map, int /*movement_class*/) {
  for (const int tile : parts_->crowd.floor.set_map(map)) parts_->map_changed(tile);
}

const TrafficReport& Traffic::tick() {
  parts_->tick();
  return parts_->crowd.report;
}

const CostMap& Traffic::map(int /*movement_class*/) const { return parts_->crowd.floor.map(); }

const Mover* Traffic::find(UnitId unit) const { return parts_->crowd.find(unit); }

const Mover* Traffic::at(Tile tile) const { return parts_->crowd.occupant(map().grid().index(tile)); }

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
  for (int i = 0; i < count(mover.route); ++i) tiles.push_back(map().grid().tile(mover.ahead(i)));
  if (!mover.marching()) return tiles;
  for (const int tile : parts_->marches.way_on(mover, mover.route.empty() ? mover.at : mover.route.front())) {
    tiles.push_back(map().grid().tile(tile));
  }
  return tiles;
}

bool Traffic::calm() const {
  const Crowd& crowd = parts_->crowd;
  return crowd.jams.empty() && std::ranges::all_of(crowd.units, [](const Unit& unit) {
           return !unit.mid_step() && (unit.resting() || (unit.blocked && !unit.alerted && unit.waited > 1));
         });
}

TrafficState Traffic::state() const { return traffic::snapshot(parts_->crowd); }

Result<> Traffic::restore(const TrafficState& state) {
  REEVE_TRY(traffic::restore(parts_->crowd, state));
  parts_->marches.forget();
  parts_->jams.forget();
  return {};
}

}  // namespace reeve
