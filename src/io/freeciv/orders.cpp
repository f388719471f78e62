#include "io/freeciv/orders.hpp"

#include <climits>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/util.hpp"
#include "world/land.hpp"

namespace reeve::freeciv {
namespace {

constexpr std::string_view targets_key = "sub_tgt_vec";
constexpr char move_order = 'm';
constexpr char job_order = 'a';
constexpr char pause_order = 'w';
constexpr char blank = '?';

/// A unit's orders as the save spells them: each string has a letter for each order.
struct OrderList {
  std::string kinds;
  std::string directions;
  std::string activities;
  std::vector<int> targets;

  void add(char kind, char direction = blank, char activity = blank, int target = -1) {
    kinds += kind;
    directions += direction;
    activities += activity;
    targets.push_back(target);
  }
};

std::string_view letters(const Record& unit, std::string_view key) {
  const int length = unit.number("orders_length", 0);
  if (length <= 0) return {};
  const std::string_view text = unit[key].text();
  if (count(text) != length)
    unit[key].fail(fmt::format("{} has {} letters for {} orders", key, text.size(), length));
  return text;
}

/// Orders keep no reasons, so each counts as the planner's own choice, which it may revise.
Task task_for(const World& world, Tile tile, int job) {
  Task task{.aim = Aim::work, .tile = tile, .job = job, .reason = {Why::output}};
  const std::vector<int>& becomes = world.rules.jobs[job].becomes;
  if (!becomes.empty() && becomes[world.land[tile].terrain] >= 0) task.terrain = world.land[tile].terrain;
  return task;
}

void add_ordered_tasks(const Realm& realm, const Mirror& mirror, const Record& row, Unit& unit) {
  const std::string_view kinds = letters(row, "orders_list");
  if (kinds.empty()) return;
  const std::string_view directions = letters(row, "dir_list");
  const std::string_view activities = letters(row, "activity_list");
  const std::vector<Value> targets = row[targets_key].items();
  const Names extras = realm.save.numbering("extras");
  std::optional<Tile> tile = unit.tile;
  for (int i = row["orders_index"].number(0, count(kinds)); i < count(kinds) && tile; ++i) {
    if (kinds[i] == move_order) tile = realm.save.atlas().step(*tile, directions[i]);
    if (kinds[i] != job_order) continue;
    const auto matches = [&](const Activity& activity) { return activity.letter == activities[i]; };
    const std::string_view target = i < count(targets) ? extra_name(extras, targets[i]) : "";
    const int job = find_job(mirror, unit, mirror.world.land[*tile], matches, target);
    if (job >= 0) unit.tasks.push_back(task_for(mirror.world, *tile, job));
  }
}

OrderList spelt(const Realm& realm, const Mirror& mirror, const Itinerary& itinerary) {
  const Names extras = realm.save.numbering("extras");
  OrderList list;
  Tile tile = mirror.world.find(itinerary.unit)->tile;
  for (const Step& step : itinerary.steps) {
    if (step.job >= 0) {
      const Activity& activity = mirror.translation.activities[step.job];
      const auto extra = std::ranges::find(extras, activity.target);
      list.add(job_order, blank, activity.letter,
               extra == extras.end() ? -1 : static_cast<int>(extra - extras.begin()));
    } else if (step.tile != tile) {
      list.add(move_order, realm.save.atlas().digit(std::exchange(tile, step.tile), step.tile));
    } else {
      list.add(pause_order);
    }
  }
  return list;
}

/// Collects the changes to the table of units.
class OrderWriter {
 public:
  /// The table needs a column for each order of the longest list.
  OrderWriter(const Realm& realm, int longest) {
    const Names activities = realm.save.numbering("activities");
    idle_ = std::to_string(std::ranges::find(activities, "Idle") - activities.begin());
    const Value* header = realm.seat().units.header.find(targets_key);
    if (header == nullptr) return;
    old_width_ = count(header->items());
    width_ = std::max(old_width_, longest);
    std::string columns(header->raw);
    for (int i = old_width_; i < width_; ++i) columns += fmt::format(",\"{},{}\"", targets_key, i);
    edits.push_back({header->raw, columns});
  }

  void keep(const Record& unit) {
    const Value* targets = unit.find(targets_key);
    if (targets == nullptr || width_ == old_width_) return;
    std::string cells(targets->raw);
    for (int i = count(targets->items()); i < width_; ++i) cells += ",-1";
    edits.push_back({targets->raw, cells});
  }

  void give(const Record& unit, OrderList list) {
    const auto quoted = [](const std::string& text) { return '"' + (text.empty() ? "-" : text) + '"'; };
    set(unit, "orders_length", std::to_string(list.kinds.size()));
    set(unit, "orders_index", "0");
    for (const char* key : {"ai", "orders_repeat", "orders_vigilant"}) set(unit, key, "FALSE");
    set(unit, "orders_list", quoted(list.kinds));
    set(unit, "dir_list", quoted(list.directions));
    set(unit, "activity_list", quoted(list.activities));
    set(unit, "action_list", quoted(std::string(list.kinds.size(), blank)));
    list.targets.resize(std::max({count(list.targets), width_, 1}), -1);
    set(unit, targets_key, fmt::to_string(fmt::join(list.targets, ",")));
  }

  /// Orders run only while a unit is idle. Through `changed_from` it could get its progress back.
  void rouse(const Record& unit) {
    if (unit["activity"].raw == idle_) return;
    for (const char* key : {"activity", "changed_from"}) {
      set(unit, key, idle_);
      set(unit, fmt::format("{}_count", key), "0");
      set(unit, fmt::format("{}_tgt", key), "-1");
    }
  }

  std::vector<Edit> edits;

 private:
  void set(const Record& unit, std::string_view key, std::string text) {
    edits.push_back({unit[key].raw, std::move(text)});
  }

  std::string idle_;
  int old_width_ = 0;
  int width_ = 0;
};

UnitId id_of(const Record& unit) { return {unit["id"].number(1, INT_MAX)}; }

}  // namespace

std::string_view extra_name(const Names& extras, const Value& number) {
  const int index = number.number(-1, count(extras) - 1);
  return index < 0 ? "" : extras[index];
}

int find_job(const Mirror& mirror, const Unit& unit, const Land& land,
             const std::function<bool(const Activity&)>& matches, std::string_view target) {
  const Rules& rules = mirror.world.rules;
  int found = -1;
  for_each_in(rules.units[unit.type].jobs, [&](int job) {
    const Activity& activity = mirror.translation.activities[job];
    if (!matches(activity) || !same_name(activity.target, target)) return;
    if (found < 0 || job_fits(rules, land, rules.jobs[job], {})) found = job;
  });
  return found;
}

bool has_only_worker_orders(const Record& unit) {
  return !unit.truth("orders_repeat", false) &&
         letters(unit, "orders_list").find_first_not_of("maw") == std::string_view::npos &&
         letters(unit, "activity_list").find_first_not_of("?Rimopu") == std::string_view::npos;
}

void recover_tasks(const Realm& realm, Mirror& mirror) {
  for (const Record& row : realm.seat().units.rows) {
    Unit* unit = mirror.world.find(id_of(row));
    if (unit == nullptr) continue;
    if (unit->job >= 0) unit->tasks.push_back(task_for(mirror.world, unit->tile, unit->job));
    if (unit->automated) add_ordered_tasks(realm, mirror, row, *unit);
  }
}

std::string with_orders(const Realm& realm, const Mirror& mirror, std::span<const Itinerary> itineraries) {
  int longest = 0;
  for (const Itinerary& itinerary : itineraries) longest = std::max(longest, count(itinerary.steps));
  OrderWriter writer(realm, longest);
  for (const Record& row : realm.seat().units.rows) {
    const auto itinerary = std::ranges::find(itineraries, id_of(row), &Itinerary::unit);
    if (itinerary == itineraries.end()) {
      writer.keep(row);
      continue;
    }
    writer.give(row, spelt(realm, mirror, *itinerary));
    const bool resting = contains(mirror.resting, itinerary->unit);
    if (itinerary->drops_job || (resting && !itinerary->steps.empty())) writer.rouse(row);
  }
  return realm.save.file().edited(std::move(writer.edits));
}

}  // namespace reeve::freeciv
