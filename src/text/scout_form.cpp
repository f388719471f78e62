#include "text/scout_form.hpp"

namespace reeve {
namespace {

constexpr int any_int = std::numeric_limits<int>::max();

/// Pairs of numbers: a value, and how many tiles in a row have it. An empty layer has no key.
template <class T>
void runs_form(Form& form, std::string_view key, Layer<T>& layer, const Grid& grid) {
  std::vector<int> runs;
  for (int index = 0; !form.reading() && index < layer.size(); ++index) {
    if (index == 0 || layer[index] != layer[index - 1]) runs.insert(runs.end(), {layer[index], 0});
    ++runs.back();
  }
  form.numbers(key, runs, Belief::never, any_int);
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

void belief_form(Form& form, Belief& belief, const Grid& grid) {
  if (form.reading()) belief.grid = grid;
  form.number("now", belief.now, 1, any_int);
  form.choice("corners", belief.corners, {"rule for corners", {"never_cut", "past_one_wall", "always_cut"}});
  form.flag("diagonals_cost_more", belief.diagonals_cost_more);
  runs_form(form, "weights", belief.weights, grid);
  runs_form(form, "seen", belief.seen, grid);
  runs_form(form, "barred", belief.barred, grid);
  form.list("sighting", belief.sightings, any_int, [&](Form& entry, Sighting& sighting) {
    entry.id("unit", sighting.unit);
    entry.tile("tile", sighting.tile, grid);
    entry.number("tick", sighting.tick, 0, belief.now);
  });
  form.list("news", belief.news, any_int, [&](Form& entry, Belief::News& news) {
    entry.tile("tile", news.tile, grid);
    entry.flag("easier", news.easier);
  });
}

void order_form(Form& form, Scout::Order& order, const Grid& grid) {
  form.choice("behaviour", order.behaviour,
              {"behaviour", {"idle", "travel", "explore", "search", "chase", "flee", "wander"}});
  form.tile("goal", order.goal, grid);
  form.id("target", order.target);
}

/// Four numbers a step: its column, row, direction and weight.
void path_form(Form& form, std::vector<Scout::Step>& path) {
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

void notes_form(Form& form, Scout& scout, const Grid& grid) {
  Scout::Notes& notes = scout.notes;
  order_form(form, notes.order, grid);
  path_form(form, scout.path);
  form.flag("unchecked", notes.unchecked);
  form.flag("improvable", notes.improvable);
  form.flag("lost", notes.lost);
  form.flag("casting_about", notes.casting_about);
  form.number("open_country", notes.open_country, 0, highest);
  form.number("detours", notes.detours, lowest, highest);
  form.number("planned", notes.planned, 0, any_int);
  form.number("round", notes.round, 0, any_int);
  form.number("lead", notes.lead, Belief::never, any_int);
}

void scout_form(Form& form, Scout& scout, const Grid& grid) {
  form.id("id", scout.id);
  form.tile("tile", scout.tile, grid);
  form.number("sight", scout.sight, 1, any_int);
  form.choice("status", scout.status, {"status", {"reached", "partial", "unreachable", "working"}});
  form.tile("goal", scout.goal, grid);
  form.number("replans", scout.replans, 0, any_int);
  form.table("order", [&](Form& table) { order_form(table, scout.order, grid); });
  form.table("notes", [&](Form& table) { notes_form(table, scout, grid); });
}

void team_form(Form& form, ScoutTeam& team, const Grid& grid) {
  form.number("work_per_tick", team.settings.work_per_tick, 1, any_int);
  form.number("memory", team.settings.memory, 0, any_int);
  form.number("random", team.random.state, lowest, highest);
  form.table("notes", [&](Form& notes) {
    notes.number("turn", team.turn, 0, limits::units);
    notes.number("debt", team.debt, 0, highest);
  });
  runs_form(form, "likelihood", team.likelihood, grid);
  form.table("belief", [&](Form& table) { belief_form(table, team.belief, grid); });
  form.list("scout", team.scouts, limits::units,
            [&](Form& entry, Scout& scout) { scout_form(entry, scout, grid); });
}

}  // namespace

void raid_form(Form& form, std::optional<Raid>& raid) {
  form.optional("raid", raid, [&](Raid& settings) {
    form.table("raid", [&](Form& table) {
      table.number("sight", settings.sight, 1, limits::map_side);
      table.flag("wander", settings.wander);
    });
  });
}

void scouts_form(Form& form, std::optional<ScoutTeam>& team, const Grid& grid) {
  form.optional("scouts", team, [&](ScoutTeam& present) {
    form.table("scouts", [&](Form& table) { team_form(table, present, grid); });
  });
}

}  // namespace reeve
