#include "traffic/tick.hpp"

namespace reeve::traffic {
namespace {

constexpr int oldest = Ranking::oldest;
constexpr int obstacle_sight = 4;  ///< The steps ahead at which a unit notices one that will not move.
constexpr int longest_way_out =
    32;                      ///< The steps of a corridor to a unit's place in which it lets others out.
constexpr int dodging = 10;  ///< The turns without gaining ground after which going round is no longer tried.
constexpr int longest_hesitation = 16;  ///< In ticks.
constexpr int place_sight = 16;  ///< Further off, a unit looks at its place only once in so many ticks.
constexpr int long_rest = 64;    ///< After so many ticks on its place, a unit's jams are forgotten.

bool is_walled_off(const Unit& unit) {
  return unit.place == unit.goal && unit.floor->walkable(unit.at) &&
         !unit.floor->connected(unit.at, unit.place);
}

/// Whether its goal is a wall, and the ground nearest to that is cut off from it, or has no room.
bool is_put_on_an_island(const Unit& unit) {
  if (!unit.route.empty() || !unit.bound_for_place() || unit.group != 0 || unit.resigned) return false;
  const Floor& floor = *unit.floor;
  if (floor.walkable(unit.goal) || unit.place == unit.goal || !floor.walkable(unit.at)) return false;
  return unit.place == unit.at ? floor.grid().steps(unit.tile, floor.tile(unit.goal)) > floor.size()
                               : !floor.connected(unit.at, unit.place);
}

void note_setback(Unit& unit, const Unit* obstacle) {
  if (obstacle != nullptr && !obstacle->holding && (!obstacle->resting() || obstacle->waited < long_rest))
    unit.setbacks = std::min(unit.setbacks + 1, Unit::most_setbacks);
}

}  // namespace

void Ticker::tick() {
  crowd_.budget = {crowd_.settings.work_per_tick};
  crowd_.report.stepped.clear();
  crowd_.report.arrived.clear();
  steps_.survey();
  jams_.survey();
  marches_.survey();
  places_.survey();
  review_errands();
  flow_.survey();
  marches_.review();
  ranking_.rank(crowd_);
  for (const int number : crowd_.on_routes) find_route(crowd_.units[number]);
  jams_.advance();
  for (int rank = 0; rank < count(crowd_.on_routes); ++rank) {
    crowd_.fetch_ahead(crowd_.on_routes, rank);
    if (const int soon = rank + Crowd::fetch_distance / 2; soon < count(crowd_.on_routes))
      flow_.fetch(crowd_.units[crowd_.on_routes[soon]]);
    improve_route(crowd_.units[crowd_.on_routes[rank]]);
  }
  if (crowd_.floors.has_large_units()) lanes_.advance();
  steps_.take();
  for (Unit& unit : crowd_.units) take_stock(unit);
  for (const int number : crowd_.on_routes) let_out(crowd_.units[number]);
  crowd_.report.work = crowd_.settings.work_per_tick - crowd_.budget.left;
}

bool Ticker::calm() {
  const auto is_calm = [&](const Unit& unit) {
    if (unit.mid_step() || unit.left != none || unit.errand == Errand::parade) return false;
    if (unit.errand == Errand::pursuit && !pursuits_.is_up_to_date(unit)) return false;
    if (unit.blocked) return !unit.alerted && unit.waited > 1 && unit.ticket == 0;
    return unit.resting() && unit.errand != Errand::queue;
  };
  return crowd_.jams.empty() && std::ranges::all_of(crowd_.units, is_calm);
}

void Ticker::map_changed(std::span<const int> tiles) {
  if (tiles.empty()) return;
  for (const int tile : tiles) crowd_.alert(crowd_.grid.tile(tile));
  flow_.map_changed();
  marches_.map_changed(tiles);
  jams_.map_changed(tiles);
}

void Ticker::review_errands() {
  for (const int number : crowd_.on_errands) {
    Unit& unit = crowd_.units[number];
    if (unit.errand == Errand::pursuit && !unit.scripted) pursuits_.review(unit);
  }
  queues_.review();
  parades_.review();
}

void Ticker::find_route(Unit& unit) {
  if (unit.scripted) return;
  if (unit.pause > 0) --unit.pause;
  if (unit.alerted && unit.pause == 0 && !crowd_.budget.spent()) {
    Crowd::aim(unit, unit.place);
    if (unit.errand == Errand::pursuit) unit.sighted = none;
  }
  if (unit.route.empty() && unit.bound_for_place() && !unit.marching() && !crowd_.budget.spent()) {
    const int number = crowd_.number(unit);
    router_.resign_if_cut_off(unit, {&number, 1});
  }
  if (count(unit.route) <= place_sight || unit.blocked || unit.age % place_sight == 0) places_.review(unit);
  if (is_put_on_an_island(unit) && !crowd_.budget.spent())
    Crowd::resign(unit, router_.nearest_to(unit, unit.goal));
  if (unit.blocked && unit.bound_for_place() && unit.options().nearest) Crowd::resign(unit, unit.at);
  if (unit.blocked || crowd_.budget.spent()) return;
  if (crowd_.has_obstacles) get_round_obstacles(unit);
  if (unit.blocked || !unit.route.empty() || unit.marching() || unit.at == unit.place) return;
  if (is_walled_off(unit)) {
    // Asking again costs nothing, so any edit may as well prompt it.
    Crowd::block(unit, nullptr, everywhere);
  } else if (router_.route(unit, unit.place)) {
    unit.failures = 0;
    if (unit.journey == 0) unit.journey = count(unit.route);
  } else {
    deal_with_shut_way(unit);
  }
}

void Ticker::get_round_obstacles(Unit& unit) {
  // Two enemies can sidestep each other for ever, and neither ever stands long enough to be an obstacle.
  const bool dancing = unit.stalled >= dodging;
  const auto bars = [&](const Unit& other) {
    return other.is_obstacle_to(unit) || (dancing && !other.is_friend_of(unit));
  };
  const Unit* obstacle = nullptr;
  for (int i = 0; i < std::min(count(unit.route), obstacle_sight) && obstacle == nullptr; ++i)
    obstacle = crowd_.met(unit, unit.ahead(i), bars);
  if (obstacle == nullptr) return;
  const bool stays_put = obstacle->holding || obstacle->resting();
  if ((stays_put || !dancing) && router_.detour(unit)) return;
  note_setback(unit, obstacle);
  // A member that began afresh would seem to gain ground, and its group would never give up.
  unit.marching() ? unit.drop_route() : Crowd::aim(unit, unit.place);
  if (!(dancing || unit.is_wary()) || unit.marching() || stays_put) return;
  // Two that turn away at the same moment would meet again at the next gap.
  Crowd::block(unit, obstacle, everywhere);
  unit.alerted = true;
  unit.pause = 1 + crowd_.random.below(longest_hesitation);
}

/// After a search that found no clear route.
void Ticker::deal_with_shut_way(Unit& unit) {
  const std::vector<int>& enclosure = router_.enclosure();
  if (places_.make_do(unit, enclosure)) return;
  if (unit.errand == Errand::pursuit && pursuits_.make_do(unit, enclosure)) return;
  if (unit.bound_for_place() && unit.options().nearest) {
    Crowd::resign(unit, places_.nearest_among(unit, enclosure));
    return;
  }
  if (unit.errand == Errand::pursuit && unit.options().nearest) {
    places_.assign(unit, places_.nearest_among(unit, enclosure));
    unit.resigned = true;
    return;
  }
  const Unit* blocker = nullptr;
  for (int i = 0; i < count(unit.route) && blocker == nullptr; ++i)
    blocker = crowd_.obstacle(unit, unit.ahead(i));
  note_setback(unit, blocker);
  if (unit.is_wary()) unit.drop_route();
  Crowd::block(unit, blocker, router_.watch_enclosure(unit));
}

void Ticker::improve_route(Unit& unit) {
  if (count(unit.route) < 2 || unit.blocked || unit.scripted || unit.mid_step() || crowd_.budget.spent())
    return;
  // What a way costs depends on where it begins, so a unit that gets nowhere could change its mind for ever.
  if (unit.stalled >= dodging && !unit.hindered) return;
  const auto is_slow = [&](const Unit& other) { return other.resting() || other.pace < unit.pace; };
  const auto is_parked = [](const Unit& other) { return other.resting(); };
  // In a crowd, looking in every other tick halves the cost and loses nothing.
  const bool troubled = (unit.hindered && unit.age % 2 == 0) || flow_.meets_another(unit) ||
                        crowd_.met(unit, unit.route.back(), is_slow) != nullptr ||
                        (unit.group == 0 && crowd_.met(unit, unit.ahead(1), is_parked) != nullptr);
  if (troubled) router_.detour(unit);
}

/// A friend that is leaving the unit's place, or the narrow way to it, goes before the unit. Otherwise those
/// who want the place would shut it in.
void Ticker::let_out(const Unit& unit) {
  if (!unit.hindered || unit.idle()) return;
  for (int i = 0; i < std::min(count(unit.route), longest_way_out); ++i) {
    Unit* other = crowd_.met(unit, unit.route[i]);
    const bool leaves = other != nullptr && other->is_friend_of(unit) && !other->route.empty() &&
                        other->place != unit.place && (i == 0 || other->route.back() != unit.route[i - 1]);
    if (leaves && other->hindered) {
      other->age = std::max(other->age, unit.age + 1);
      if (other->heft() < unit.heft()) other->favour = Unit::full_favour;
    }
    if (unit.floor->exits(unit.route[i]).are_over_two()) return;
  }
}

void Ticker::take_stock(Unit& unit) {
  if (unit.mid_step()) ++unit.step_done;
  unit.age = unit.resting() ? 0 : std::min(unit.age + 1, oldest);
  if (unit.mid_step() || unit.scripted) return;
  if (unit.favour > 0) --unit.favour;
  if (unit.errand == Errand::pursuit) {
    pursuits_.take_stock(unit);
  } else if (unit.errand == Errand::go && unit.at == unit.place && !unit.idle()) {
    crowd_.finish_order(unit);
  }
  if (unit.errand == Errand::queue || unit.left != none) queues_.take_stock(unit);
  if (unit.marching()) return;
  if (unit.at == unit.place) {
    if (unit.waited >= long_rest) unit.stalled = unit.jams = 0;
  } else if (!unit.route.empty() && !unit.blocked && !Crowd::note_progress(unit, count(unit.route))) {
    unit.stalled = std::min(unit.stalled + 1, oldest);
  }
}

}  // namespace reeve::traffic
