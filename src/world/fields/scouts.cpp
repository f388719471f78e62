// `check` of a team finds what one key alone does not show.
#include "world/fields/layers.hpp"
#include "world/fields/state.hpp"

namespace reeve {
namespace {

void belief_fields(Fields& form, Belief& belief, const Grid& grid) {
  if (form.reading()) belief.grid = grid;
  if (belief.grid != grid) form.refuse("now", "it is of a map with another shape");
  form.number("now", belief.now, 1, most_int);
  corners_fields(form, belief.corners, belief.diagonals_cost_more);
  if (form.wants(belief.expects_links)) form.flag("expects_links", belief.expects_links);
  runs_fields(form, "weights", belief.weights, grid);
  runs_fields(form, "seen", belief.seen, grid);
  runs_fields(form, "barred", belief.barred, grid);
  if (form.wants(belief.opaque.size() != 0)) runs_fields(form, "opaque", belief.opaque, grid);
  links_fields(form, belief.links, grid);
  form.list("sighting", belief.sightings, most_int, [&](Fields& entry, Sighting& sighting) {
    entry.id("unit", sighting.unit);
    entry.tile("tile", sighting.tile, grid);
    entry.number("tick", sighting.tick, 0, belief.now);
  });
  form.list("news", belief.news, most_int, [&](Fields& entry, Belief::News& news) {
    entry.tile("tile", news.tile, grid);
    entry.flag("easier", news.easier);
  });
}

void order_fields(Fields& form, Scout::Order& order, const Grid& grid) {
  form.choice("behaviour", order.behaviour, behaviour_names());
  form.tile("goal", order.goal, grid);
  form.id("target", order.target);
}

/// Four numbers a step: its column, row, direction and weight.
void path_fields(Fields& form, std::vector<Scout::Step>& path) {
  std::vector<int> numbers;
  for (const Scout::Step& step : path)
    numbers.insert(numbers.end(), {step.tile.x, step.tile.y, step.direction, step.weight});
  form.numbers("path", numbers, 0, limits::map_side);
  if (!form.reading()) return;
  for (std::size_t i = 0; i < numbers.size(); i += 4) {
    if (i + 4 > numbers.size() || numbers[i + 2] > Scout::Step::by_link ||
        !std::in_range<Weight>(numbers[i + 3])) {
      return form.refuse("path", "\"path\" needs a column, a row, a direction and a weight for each step");
    }
    path.push_back({{numbers[i], numbers[i + 1]},
                    static_cast<std::uint8_t>(numbers[i + 2]),
                    static_cast<Weight>(numbers[i + 3])});
  }
}

/// One for each step that takes a link.
void link_costs_fields(Fields& form, std::vector<Scout::Step>& path) {
  std::vector<int> costs;
  for (const Scout::Step& step : path) {
    if (step.direction == Scout::Step::by_link) costs.push_back(step.link_cost);
  }
  const int links = count(costs);
  if (form.wants(links > 0)) form.numbers("link_costs", costs, 0, largest_extra);
  if (!form.reading()) return;
  if (count(costs) != links)
    return form.refuse("link_costs", "\"link_costs\" needs a number for each link of the path");
  auto cost = costs.begin();
  for (Scout::Step& step : path) step.link_cost = step.direction == Scout::Step::by_link ? *cost++ : 0;
}

void scout_notes_fields(Fields& form, Scout& scout, const Grid& grid) {
  Scout::Notes& notes = scout.notes;
  order_fields(form, notes.order, grid);
  path_fields(form, scout.path);
  link_costs_fields(form, scout.path);
  if (form.wants(notes.seeking_link)) form.flag("seeking_link", notes.seeking_link);
  form.flag("unchecked", notes.unchecked);
  form.flag("improvable", notes.improvable);
  form.flag("lost", notes.lost);
  form.flag("casting_about", notes.casting_about);
  form.number("open_country", notes.open_country, 0, highest);
  form.number("detours", notes.detours, lowest, highest);
  form.number("planned", notes.planned, 0, most_int);
  form.number("round", notes.round, 0, most_int);
  form.number("lead", notes.lead, Belief::never, most_int);
}

void scout_fields(Fields& form, Scout& scout, const Grid& grid) {
  form.id("id", scout.id);
  form.tile("tile", scout.tile, grid);
  form.number("sight", scout.sight, 1, most_int);
  if (form.wants(scout.facing != 0)) form.number("facing", scout.facing, 0, grid.directions() - 1);
  if (form.wants(scout.cone != 360)) form.number("cone", scout.cone, 1, 360);
  form.choice("status", scout.status, status_names());
  form.tile("goal", scout.goal, grid);
  form.number("replans", scout.replans, 0, most_int);
  form.table("order", [&](Fields& table) { order_fields(table, scout.order, grid); });
  form.table("notes", [&](Fields& table) { scout_notes_fields(table, scout, grid); });
}

}  // namespace

void scouts_fields(Fields& form, ScoutTeam& team, const Grid& grid) {
  form.number("work_per_tick", team.settings.work_per_tick, 1, most_int);
  form.number("memory", team.settings.memory, 0, most_int);
  form.number("random", team.random.state, lowest, highest);
  form.table("notes", [&](Fields& notes) {
    notes.number("turn", team.turn, 0, limits::units);
    notes.number("debt", team.debt, 0, highest);
  });
  runs_fields(form, "likelihood", team.likelihood, grid);
  form.table("belief", [&](Fields& table) { belief_fields(table, team.belief, grid); });
  form.list("scout", team.scouts, limits::units,
            [&](Fields& entry, Scout& scout) { scout_fields(entry, scout, grid); });
}

}  // namespace reeve
