#include "traffic/flow.hpp"

namespace reeve::traffic {

void Flow::survey() {
  counts_.resize(crowd_.seats.size());
  const int kept = std::exchange(stale_, false) ? 0 : count(crowd_.units);
  for (int number = kept; number < count(traces_); ++number) lift(traces_[number], horizon);
  traces_.resize(crowd_.units.size());
  for (Unit& unit : crowd_.units) {
    if (lay(unit)) continue;
    lift(unit);
    Crowd::aim(unit, unit.place);
  }
}

bool Flow::lay(const Unit& unit) {
  Trace& trace = traces_[crowd_.number(unit)];
  const int wanted = std::min(count(unit.route), horizon);
  if (wanted == 0 && trace.steps == 0) return true;
  // As a rule the unit has taken one step, and the rest of what was counted still holds.
  if (trace.tiles[0] != unit.at) lift(trace, 1);
  const bool holds =
      trace.floor == unit.floor && trace.tiles[0] == unit.at && trace.steps <= wanted &&
      std::equal(unit.route.rbegin(), unit.route.rbegin() + trace.steps, trace.tiles.begin() + 1);
  if (!holds) lift(trace, horizon);
  trace.floor = unit.floor;
  trace.plane = unit.solid ? unit.plane : none;
  for (trace.tiles[0] = unit.at; trace.steps < wanted; ++trace.steps) {
    const int from = trace.tiles[trace.steps];
    const int exit = unit.floor->exit_to(from, trace.tiles[trace.steps + 1] = unit.ahead(trace.steps));
    if (exit == none) return false;
    trace.exits[trace.steps] = static_cast<std::uint8_t>(exit);
    count_step(trace, trace.steps, 1);
  }
  return true;
}

void Flow::count_step(const Trace& trace, int step, int change) {
  const int exit = trace.exits[step];
  if (exit >= first_link || trace.plane == none) return;
  trace.floor->each_part(trace.tiles[step], [&](int part) {
    if (part != none) counts_[trace.plane + part][exit] += static_cast<std::uint8_t>(change);
  });
}

void Flow::lift(Trace& trace, int steps) {
  steps = std::min(steps, trace.steps);
  for (int i = 0; i < steps; ++i) count_step(trace, i, -1);
  std::shift_left(trace.tiles.begin(), trace.tiles.end(), steps);
  std::shift_left(trace.exits.begin(), trace.exits.end(), steps);
  trace.steps -= steps;
}

}  // namespace reeve::traffic
