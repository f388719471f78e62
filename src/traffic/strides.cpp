#include "traffic/strides.hpp"

#include "traffic/wishes.hpp"

namespace reeve::traffic {
namespace {

/// Keeps the route whole from the tile that the unit steps to: by a short cut, or else by the way that it
/// came.
void follow_route(Unit& unit, int to) {
  unit.hindered = !unit.route.empty() && unit.route.back() != to;
  if (unit.hindered) unit.reroute();
  if (unit.route.empty()) {
    if (unit.at == unit.place) {
      unit.route.push_back(unit.at);
      unit.reroute();
    }
  } else if (unit.hindered) {
    int skipped = std::min(count(unit.route), shortcut_reach) - 1;
    while (skipped >= 0 && unit.ahead(skipped) != to && unit.floor->exit_to(to, unit.ahead(skipped)) == none)
      --skipped;
    if (skipped < 0) unit.route.push_back(unit.at);
    if (skipped > 0) unit.route.resize(unit.route.size() - skipped);
  }
  if (!unit.route.empty() && unit.route.back() == to) {
    unit.route.pop_back();
    if (unit.route.empty()) unit.reroute();
  }
  if (to == unit.place) unit.drop_route();
}

/// Returns the ticks that it takes.
int turn(Unit& unit, int exit) {
  if (exit >= first_link) return 0;
  const int before = std::exchange(unit.facing, exit);
  if (unit.settings.turn_ticks == 0) return 0;
  const Grid& grid = unit.floor->grid();
  const int points = std::abs(point_of(grid, exit) - point_of(grid, before));
  return std::min(points, compass_points(grid) - points) * unit.settings.turn_ticks;
}

void start_step(Crowd& crowd, Unit& unit, int to) {
  if (unit.watched == Watched::for_steps) crowd.alert(unit);
  const int exit = unit.floor->exit_to(unit.at, to);
  REEVE_ASSERT(exit != none);
  const Cost cost = unit.floor->cost(unit.at, exit);
  const Cost pace = std::min(unit.pace, cost);
  const Cost spare = std::min(unit.spare, pace - 1);
  const Cost ticks = pace == cost ? 1 : divide_up(cost - spare, pace);
  unit.spare = ticks * pace + spare - cost;
  unit.step_delay = turn(unit, exit);
  unit.step_ticks = unit.step_delay + static_cast<int>(ticks);
  unit.waited = 0;
  follow_route(unit, to);
  // A follower may have taken its seat already.
  const int number = crowd.number(unit);
  unit.floor->each_part(unit.at, [&](int part) {
    if (int& occupant = crowd.seats[unit.plane + part].occupant; occupant == number) occupant = none;
  });
  unit.at = to;
  unit.tile = unit.floor->tile(to);
  if (unit.solid)
    unit.floor->each_part(to, [&](int part) { crowd.seats[unit.plane + part] = {number, none}; });
  crowd.report.stepped.push_back(unit.id);
}

void stand(Crowd& crowd, Unit& unit, bool seated) {
  constexpr int longest_counted = (1 << 20) - 1;
  if (seated) unit.floor->each_part(unit.at, [&](int part) { crowd.seats[unit.plane + part].taker = none; });
  if (unit.mid_step()) return;
  unit.waited = std::min(unit.waited + 1, longest_counted);
  unit.hindered = !unit.route.empty() || unit.marching();
  unit.spare = 0;
}

/// A unit must not enter a tile while the one ahead still turns on it, nor be fully in before that is fully
/// out.
void hold_back_followers(Crowd& crowd, std::vector<const Unit*>& leaders) {
  while (!leaders.empty()) {
    const Unit& leader = *leaders.back();
    leaders.pop_back();
    const int ticks = leader.step_ticks - leader.step_done;
    const int delay = leader.step_delay - leader.step_done;
    leader.floor->each_part(crowd.grid.index(leader.from), [&](int part) {
      Unit* follower = crowd.occupant(leader, part);
      if (follower == nullptr || follower->step_done > 0 || !follower->mid_step()) return;
      if (follower->step_ticks >= ticks && follower->step_delay >= delay) return;
      follower->step_delay = std::max(follower->step_delay, delay);
      follower->step_ticks = std::max(follower->step_ticks, ticks);
      follower->spare = 0;
      leaders.push_back(follower);
    });
  }
}

}  // namespace

void start_steps(Crowd& crowd, std::span<const int> next) {
  std::vector<const Unit*> leaders;
  for (Unit& unit : crowd.units) {
    const int to = next[crowd.number(unit)];
    if (const int later = crowd.number(unit) + Crowd::fetch_distance;
        later < count(next) && next[later] != none) {
      crowd.fetch_ground(crowd.units[later], crowd.units[later].at);
      crowd.fetch_ground(crowd.units[later], next[later]);
    }
    to == none || to == unit.at ? stand(crowd, unit, to != none) : start_step(crowd, unit, to);
    if (unit.step_ticks - unit.step_done > 1) leaders.push_back(&unit);
  }
  hold_back_followers(crowd, leaders);
}

}  // namespace reeve::traffic
