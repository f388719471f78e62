#include "world/fields/state.hpp"

namespace reeve {
namespace {

void mover_fields(Fields& form, Mover& mover, const Grid& grid) {
  form.id("id", mover.id);
  form.number("team", mover.settings.team, -most_int - 1, most_int);
  form.number("speed", mover.settings.speed, 1, impassable);
  form.tile("tile", mover.tile, grid);
  form.tile("from", mover.from, grid);
  form.number("step_done", mover.step_done, 0, most_int);
  form.number("step_ticks", mover.step_ticks, 0, most_int);
  form.flag("holding", mover.holding);
  form.choice("status", mover.status, status_names());
  form.id("blocker", mover.blocker);
  form.list("waypoint", mover.waypoints, limits::units, [&](Fields& entry, Waypoint& waypoint) {
    entry.tile("tile", waypoint.tile, grid);
    entry.number("group", waypoint.group, 0, most_int);
  });
}

}  // namespace

void traffic_fields(Fields& form, TrafficState& state, const Grid& grid) {
  form.numbers("notes", state.notes, -most_int - 1, most_int);
  form.list("mover", state.movers, limits::units,
            [&](Fields& entry, Mover& mover) { mover_fields(entry, mover, grid); });
}

}  // namespace reeve
