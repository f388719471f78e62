// `Traffic::restore` finds what one key alone does not show.
#include "world/fields/state.hpp"

namespace reeve {
namespace {

void waypoint_fields(Fields& form, Waypoint& waypoint, const Grid& grid) {
  form.tile("tile", waypoint.tile, grid);
  form.number("group", waypoint.group, 0, most_int);
  OrderOptions& options = waypoint.options;
  if (form.wants(options.nearest)) form.flag("nearest", options.nearest);
  if (form.wants(options.range != 0)) form.number("range", options.range, 0, Traffic::most_range);
  form.id("target", options.target);
  if (form.wants(options.escort)) form.flag("escort", options.escort);
  if (form.wants(options.formation != Formation::loose))
    form.choice("formation", options.formation, formation_names());
  if (form.wants(options.use_ticks != 0)) form.number("use_ticks", options.use_ticks, 0, Traffic::most_ticks);
}

void settings_fields(Fields& form, MoverSettings& settings) {
  form.number("team", settings.team, -most_int - 1, most_int);
  form.number("speed", settings.speed, 1, impassable);
  if (form.wants(settings.movement_class != 0))
    form.number("class", settings.movement_class, 0, Traffic::most_classes - 1);
  if (form.wants(settings.turn_ticks != 0))
    form.number("turn_ticks", settings.turn_ticks, 0, Traffic::most_ticks);
}

void mover_fields(Fields& form, Mover& mover, const Grid& grid) {
  form.id("id", mover.id);
  settings_fields(form, mover.settings);
  form.tile("tile", mover.tile, grid);
  form.tile("from", mover.from, grid);
  form.number("step_done", mover.step_done, 0, most_int);
  form.number("step_ticks", mover.step_ticks, 0, most_int);
  if (form.wants(mover.step_delay != 0)) form.number("step_delay", mover.step_delay, 0, most_int);
  if (form.wants(mover.facing != 0)) form.number("facing", mover.facing, 0, grid.directions() - 1);
  form.flag("holding", mover.holding);
  form.choice("status", mover.status, status_names());
  form.id("blocker", mover.blocker);
  if (form.wants(mover.queueing != Queueing::none)) form.choice("queueing", mover.queueing, queueing_names());
  const auto each = [&](Fields& entry, Waypoint& waypoint) { waypoint_fields(entry, waypoint, grid); };
  form.list("waypoint", mover.waypoints, limits::units, each);
  if (form.wants(!mover.paused.empty())) form.list("paused", mover.paused, limits::units, each);
}

}  // namespace

void traffic_fields(Fields& form, TrafficState& state, const Grid& grid) {
  form.numbers("notes", state.notes, -most_int - 1, most_int);
  form.list("mover", state.movers, limits::units,
            [&](Fields& entry, Mover& mover) { mover_fields(entry, mover, grid); });
  if (!form.wants(!state.doors.empty())) return;
  form.list("door", state.doors, most_int, [&](Fields& entry, Door& door) {
    entry.tile("tile", door.tile, grid);
    entry.number("layer", door.layer, 0, Traffic::layers - 1);
    entry.numbers("teams", door.teams, -most_int - 1, most_int);
  });
}

}  // namespace reeve
