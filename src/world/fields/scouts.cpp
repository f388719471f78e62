// `check` of a team finds what one key alone does not show.
#include "world/fields/state.hpp"

namespace reeve {
namespace {

/// Pairs of numbers: a value, and how many tiles in a row have it. An empty layer has no key.
template <class T>
void runs_fields(Fields& form, std::string_view key, Layer<T>& layer, const Grid& grid) {
  std::vector<int> runs;
  for (int index = 0; !form.reading() && index < layer.size(); ++index) {
    if (index == 0 || layer[index] != layer[index - 1]) runs.insert(runs.end(), {layer[index], 0});
    ++runs.back();
  }
  form.numbers(key, runs, Belief::never, most_int);
  if (!form.given(key) || form.failed()) return;
  layer = Layer<T>(grid);
  int filled = 0;
  int used = 0;
  for (; used + 1 < count(runs); used += 2) {
    const int length = runs[used + 1];
    if (!std::in_range<T>(runs[used]) || length < 1 || length > grid.size() - filled) break;
    std::fill_n(layer.begin() + filled, length, static_cast<T>(runs[used]));
    filled += length;
  }
  if (used != count(runs) || filled != grid.size()) {
    form.refuse(key,
                "\"" + std::string(key) + "\" needs pairs of a value and a count that just cover the map");
  }
}

void belief_fields(Fields& form, Belief& belief, const Grid& grid) {
  if (form.reading()) belief.grid = grid;
  if (belief.grid != grid) form.refuse("now", "it is of a map with another shape");
  form.number("now", belief.now, 1, most_int);
  form.choice("corners", belief.corners, {"rule for corners", {"never_cut", "past_one_wall", "always_cut"}});
  form.flag("diagonals_cost_more", belief.diagonals_cost_more);
  runs_fields(form, "weights", belief.weights, grid);
  runs_fields(form, "seen", belief.seen, grid);
  runs_fields(form, "barred", belief.barred, grid);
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
  form.choice("behaviour", order.behaviour,
              {"behaviour", {"idle", "travel", "explore", "search", "chase", "flee", "wander"}});
  form.tile("goal", order.goal, grid);
  form.id("target", order.target);
}

/// Four numbers a step: its column, row, direction and weight.
void path_fields(Fields& form, std::vector<Scout::Step>& path) {
  std::vector<int> numbers;
  for (const auto& [tile, direction, weight] : path)
    numbers.insert(numbers.end(), {tile.x, tile.y, direction, weight});
  form.numbers("path", numbers, 0, limits::map_side);
  if (!form.reading()) return;
  for (std::size_t i = 0; i < numbers.size(); i += 4) {
    if (i + 4 > numbers.size() || numbers[i + 2] > 7 || !std::in_range<Weight>(numbers[i + 3])) {
      return form.refuse("path", "\"path\" needs a column, a row, a direction and a weight for each step");
    }
    path.push_back({{numbers[i], numbers[i + 1]},
                    static_cast<std::uint8_t>(numbers[i + 2]),
                    static_cast<Weight>(numbers[i + 3])});
  }
}

void scout_notes_fields(Fields& form, Scout& scout, const Grid& grid) {
  Scout::Notes& notes = scout.notes;
  order_fields(form, notes.order, grid);
  path_fields(form, scout.path);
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

void scout_fields(Fields& form, Scout& scout, const Scope& scope) {
  const Grid& grid = scope.grid;
  form.id("id", scout.id);
  form.tile("tile", scout.tile, grid);
  form.number("sight", scout.sight, 1, most_int);
  form.choice("status", scout.status, scope.statuses);
  form.tile("goal", scout.goal, grid);
  form.number("replans", scout.replans, 0, most_int);
  form.table("order", [&](Fields& table) { order_fields(table, scout.order, grid); });
  form.table("notes", [&](Fields& table) { scout_notes_fields(table, scout, grid); });
}

}  // namespace

void scouts_fields(Fields& form, ScoutTeam& team, const Scope& scope) {
  const Grid& grid = scope.grid;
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
            [&](Fields& entry, Scout& scout) { scout_fields(entry, scout, scope); });
}

}  // namespace reeve
