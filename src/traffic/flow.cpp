#include "traffic/flow.hpp"

namespace reeve::traffic {

void Flow::count_step(const Trace& trace, int step, int change) {
  if (trace.plane == none) return;
  const int exit = trace.exit(step);
  const int slot = trace.slot + step < slots ? trace.slot + step : trace.slot + step - slots;
  const auto count_on = [&](int part) {
    if (part == none) return;
    Cell& cell = cells_[trace.plane + part];
    if (exit < first_link) cell.entering[exit] += static_cast<std::uint8_t>(change);
    if (trace.timed) cell.visits[slot] += static_cast<std::uint8_t>(change * visit(exit));
  };
  trace.floor->each_part(trace.tile(step), count_on);
}

void Flow::survey() {
  cells_.resize(crowd_.seats.size());
  for (int step = horizon, now = slots_[0] + 1; step >= 0; --step) slots_[step] = (now + step) % slots;
  const int kept = std::exchange(stale_, false) ? 0 : count(crowd_.units);
  for (int number = kept; number < count(traces_); ++number) lift(traces_[number], horizon);
  traces_.resize(crowd_.units.size());
  for (Unit& unit : crowd_.units) {
    fetch_ahead(crowd_.number(unit));
    if (unit.laid && unit.route.empty()) continue;
    Trace& trace = traces_[crowd_.number(unit)];
    // As a rule the unit has done as it meant to, and the rest of what was counted still holds.
    const bool alike =
        unit.laid && trace.steps > 0 && trace.floor == unit.floor && trace.timed == keeps_time(unit);
    if (alike && trace.tile(1) == unit.at) {
      lift(trace, 1);
    } else if (!alike || trace.timed || trace.tile(0) != unit.at) {
      lift(trace, horizon);
    }
    if (lay(unit)) continue;
    lift(unit);
    Crowd::aim(unit, unit.place);
  }
}

void Flow::fetch_ahead(int number) const {
  if (number + 2 * Crowd::fetch_distance >= count(crowd_.units)) return;
  if (const Unit& later = crowd_.units[number + 2 * Crowd::fetch_distance]; count(later.route) >= horizon)
    prefetch(&later.route[later.route.size() - horizon]);
  const Unit& soon = crowd_.units[number + Crowd::fetch_distance];
  if (count(soon.route) < horizon) return;
  prefetch(&traces_[number + Crowd::fetch_distance]);
  prefetch(&cells_[soon.plane + soon.at]);
  prefetch(&cells_[soon.plane + soon.ahead(horizon - 1)]);
  prefetch(soon.floor->cell_address(soon.ahead(horizon - 2)));
}

bool Flow::lay(Unit& unit) {
  unit.laid = true;
  if (unit.route.empty()) return true;
  Trace& trace = traces_[crowd_.number(unit)];
  if (trace.steps == 0) {
    trace.floor = unit.floor;
    trace.plane = unit.solid && !unit.marching() ? unit.plane : none;
    trace.timed = keeps_time(unit);
    trace.slot = slots_[0];
    trace.entry(0) = unit.at << 4;
  }
  for (const int wanted = std::min(count(unit.route), horizon); trace.steps < wanted;) {
    const int to = unit.ahead(trace.steps);
    const int exit = unit.floor->exit_to(trace.tile(trace.steps), to);
    if (exit == none) return false;
    trace.entry(++trace.steps) = to << 4 | std::min(exit, first_link);
    count_step(trace, trace.steps, 1);
  }
  return true;
}

void Flow::lift(Trace& trace, int steps) {
  steps = std::min(steps, trace.steps);
  for (int step = 1; step <= steps; ++step) count_step(trace, step, -1);
  trace.first += steps;
  trace.slot = (trace.slot + steps) % slots;
  trace.steps -= steps;
}

}  // namespace reeve::traffic
