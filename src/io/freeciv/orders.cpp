#include "io/freeciv/orders.hpp"

#include <climits>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/util.hpp"
#include "world/land.hpp"

namespace reeve::freeciv {
namespace {

constexpr char move_order = 'm';
constexpr char last_move_order = 'x';  // The client ends a goto with it.
constexpr char job_order = 'a';
constexpr char action_order = 'p';
constexpr char pause_order = 'w';
constexpr char blank = '?';

struct Order {
  char kind = blank;
  char direction = blank;
  char activity = blank;
  int action = -1;
  int tile = -1;
  int target = -1;
};

/// A part of every order that a save holds as a list of numbers, in as many columns as the longest needs.
struct NumberColumn {
  std::string_view key;
  int Order::* part;
};
constexpr NumberColumn actions_column{"action_vec", &Order::action};
constexpr NumberColumn tiles_column{"tgt_vec", &Order::tile};
constexpr NumberColumn targets_column{"sub_tgt_vec", &Order::target};

std::string_view letters(const Record& unit, std::string_view key) {
  const int length = unit.number("orders_length", 0);
  if (length <= 0) return {};
  const std::string_view text = unit[key].text();
  if (count(text) != length)
    unit[key].fail(fmt::format("{} has {} letters for {} orders", key, text.size(), length));
  return text;
}

/// The name that each order's number stands for, which is empty for -1.
Names names_in_orders(const Record& unit, const NumberColumn& column, const Names& numbering) {
  const int length = count(letters(unit, "orders_list"));
  Names names(length);
  if (length == 0 || numbering.empty()) return names;
  const std::vector<Value> numbers = unit[column.key].items();
  for (int i = 0; i < std::min(length, count(numbers)); ++i) {
    // In some versions "no action" is the number after the last.
    const int number = numbers[i].number();
    if (number >= 0 && number < count(numbering)) names[i] = numbering[number];
  }
  return names;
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
  const Names actions = names_in_orders(row, actions_column, realm.save.actions());
  const Names targets = names_in_orders(row, targets_column, realm.save.numbering("extras"));
  std::optional<Tile> tile = unit.tile;
  for (int i = row["orders_index"].number(0, count(kinds)); i < count(kinds) && tile; ++i) {
    if (kinds[i] == move_order || kinds[i] == last_move_order)
      tile = realm.save.atlas().step(*tile, directions[i]);
    if (kinds[i] != job_order && kinds[i] != action_order) continue;
    const auto matches = [&](const Activity& activity) {
      return activity.action.empty() ? activity.letter == activities[i]
                                     : same_name(activity.action, actions[i]);
    };
    const int job = find_job(mirror, unit, mirror.world.land[*tile], matches, targets[i]);
    if (job >= 0) unit.tasks.push_back(task_for(mirror.world, *tile, job));
  }
}

std::vector<Order> spelt(const Save& save, const Mirror& mirror, const Itinerary& itinerary) {
  const Names extras = save.numbering("extras");
  const Names actions = save.actions();
  const auto order_for = [&](const Activity& activity, Tile native) {
    const int target = place_in(extras, activity.target);
    if (activity.action.empty())
      return Order{.kind = job_order, .activity = activity.letter, .target = target};
    const int action = place_in(actions, activity.action);
    if (action < 0)
      save.file()["savefile"]["action_vector"].fail(
          fmt::format("there is no action \"{}\"", activity.action));
    return Order{.kind = action_order,
                 .action = action,
                 .tile = native.y * save.atlas().columns() + native.x,
                 .target = target};
  };
  std::vector<Order> orders;
  Tile tile = mirror.world.find(itinerary.unit)->tile;
  for (const Step& step : itinerary.steps) {
    if (step.job >= 0) {
      orders.push_back(order_for(mirror.translation.activities[step.job], save.atlas().native(tile)));
    } else if (step.tile != tile) {
      orders.push_back({move_order, save.atlas().digit(std::exchange(tile, step.tile), step.tile)});
    } else {
      orders.push_back({pause_order});
    }
  }
  return orders;
}

/// Collects the changes to the table of units.
class OrderWriter {
 public:
  /// The table needs a column for each order of the longest list.
  OrderWriter(const Realm& realm, int longest) : save_(realm.save) {
    idle_ = std::to_string(std::max(0, place_in(save_.numbering("activities"), "Idle")));
    if (save_.version().jobs_are_actions) columns_ = {actions_column, tiles_column, targets_column};
    const Record& header = realm.seat().units.header;
    for (const NumberColumn& column : columns_) {
      if (const Value* names = header.find(column.key))
        width_ = std::max({width_, longest, count(names->items())});
    }
    widen(header, [](std::string_view key, int i) { return fmt::format(",\"{},{}\"", key, i); });
    const Value* stated = realm.seat().section->find(save_.version().order_width_key);
    if (stated != nullptr && stated->number() < longest)
      edits.push_back({stated->raw, std::to_string(longest)});
  }

  void keep(const Record& unit) {
    widen(unit, [](std::string_view, int) { return ",-1"; });
  }

  void give(const Record& unit, std::vector<Order> orders) {
    const auto spell = [&](std::string_view key, const auto& part) {
      std::string text;
      for (const Order& order : orders) text += std::invoke(part, order);
      set(unit, key, '"' + (text.empty() ? "-" : text) + '"');
    };
    end_automation(unit);
    set(unit, "orders_length", std::to_string(orders.size()));
    set(unit, "orders_index", "0");
    for (const char* key : {"orders_repeat", "orders_vigilant"}) set(unit, key, "FALSE");
    spell("orders_list", &Order::kind);
    spell("dir_list", &Order::direction);
    spell("activity_list", &Order::activity);
    if (!save_.version().jobs_are_actions) spell("action_list", [](const Order&) { return blank; });
    orders.resize(std::max({count(orders), width_, 1}));
    for (const NumberColumn& column : columns_) {
      std::vector<int> numbers(orders.size());
      std::ranges::transform(orders, numbers.begin(), column.part);
      set(unit, column.key, fmt::to_string(fmt::join(numbers, ",")));
    }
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

  /// Adds cells to each list of numbers in a line of the table, until it fills its columns.
  void widen(const Record& line, const auto& cell) {
    for (const NumberColumn& column : columns_) {
      const Value* cells = line.find(column.key);
      if (cells == nullptr) continue;
      std::string text(cells->raw);
      for (int i = count(cells->items()); i < width_; ++i) text += cell(column.key, i);
      edits.push_back({cells->raw, text});
    }
  }

  void end_automation(const Record& unit) {
    const std::string_view column = save_.version().agent_column;
    if (column.empty()) {
      set(unit, "ai", "FALSE");
    } else {
      const Names agents = save_.file()["savefile"].names("server_side_agent_list");
      set(unit, column, std::to_string(std::max(0, place_in(agents, "None"))));
    }
  }

  const Save& save_;
  std::vector<NumberColumn> columns_{targets_column};
  std::string idle_;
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

bool has_only_worker_orders(const Record& unit, const Names& actions) {
  if (unit.truth("orders_repeat", false)) return false;
  const std::string_view kinds = letters(unit, "orders_list");
  const std::string_view activities = letters(unit, "activity_list");
  const Names performed = names_in_orders(unit, actions_column, actions);
  for (int i = 0; i < count(kinds); ++i) {
    const bool walks = contains(std::array{move_order, last_move_order, pause_order}, kinds[i]);
    const bool works = kinds[i] == job_order ? is_labour(activities[i])
                                             : kinds[i] == action_order && is_labour(performed[i]);
    if (!walks && !works) return false;
  }
  return true;
}

void recover_tasks(const Realm& realm, Mirror& mirror) {
  for (const Record& row : realm.seat().units.rows) {
    Unit* unit = mirror.world.find(id_of(row));
    if (unit == nullptr) continue;
    if (unit->job >= 0)
      unit->tasks.emplace_back(task_for(mirror.world, unit->tile, unit->job)).reason = {Why::finishing};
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
    writer.give(row, spelt(realm.save, mirror, *itinerary));
    const bool resting = contains(mirror.resting, itinerary->unit);
    if (itinerary->drops_job || (resting && !itinerary->steps.empty())) writer.rouse(row);
  }
  return realm.save.file().edited(std::move(writer.edits));
}

}  // namespace reeve::freeciv
