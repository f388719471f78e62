#include "io/freeciv/live/chat.hpp"

#include <charconv>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/util.hpp"

namespace reeve::freeciv::live {
namespace {

using Lines = std::vector<std::string>;

constexpr int tasks_told = 4;  // Of one unit. Asked about them all, Reeve tells only the next of each.

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
  return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// From native coordinates, or from a link, which has the server's map coordinates.
std::optional<Tile> tile_named(std::string_view words, const Atlas& atlas) {
  std::vector<int> place = numbers_in(words);
  const std::optional<int> x = linked_number(words, "x");
  const std::optional<int> y = linked_number(words, "y");
  if (x && y && std::min(*x, *y) >= 0 && std::max(*x, *y) <= atlas.columns() + atlas.rows()) {
    const int row = *x + *y - atlas.columns();
    const bool slanted = atlas.grid().shape().layout != Layout::square;
    place = slanted ? std::vector{*x - (row + 1) / 2, row} : std::vector{*x, *y};
  }
  if (place.size() != 2 || place[0] < 0 || place[0] >= atlas.columns() || place[1] < 0 ||
      place[1] >= atlas.rows())
    return std::nullopt;
  return Tile{place[0], place[1]};
}

std::string state_in_words(const Ledger& ledger) {
  Lines tiles;
  for (const Tile tile : ledger.locked) tiles.push_back(fmt::format("{},{}", tile.x, tile.y));
  return fmt::format("Workers: {}. Weights: {}. Replacing: {}. Locked: {}.", ledger.units.size(),
                     ledger.weights.empty() ? "auto" : fmt::to_string(fmt::join(ledger.weights, ",")),
                     ledger.replace ? "on" : "off",
                     tiles.empty() ? "none" : fmt::to_string(fmt::join(tiles, " ")));
}

Lines list_commands() {
  return {"/reeve why, or /reeve why UNIT: what the workers will do, and what for",
          "/reeve weights 30,17,18, or auto: what food, shields and trade are worth",
          "/reeve lock X,Y, /reeve unlock X,Y, or unlock all: tiles to leave as they are",
          "/reeve replace on, or off: whether a mine may replace irrigation, and the like"};
}

std::string doings(const World& world, const Atlas& atlas, const Unit& unit, int most) {
  if (!unit.automated) return "aboard a ship or at a job that Reeve does not plan, and left to it";
  if (unit.tasks.empty()) return "no job that it can safely reach would add anything";
  Lines tasks;
  for (Task task : std::span(unit.tasks).first(std::min(most, count(unit.tasks)))) {
    task.tile = atlas.native(task.tile);
    tasks.push_back(describe_task(world, task));
  }
  return fmt::to_string(fmt::join(tasks, "; then "));
}

Lines explain(std::string_view words, const Atlas& atlas, const Ledger& ledger,
              const std::function<TurnPlan()>& make_plan) {
  const std::vector<int> numbers = numbers_in(words);
  const std::optional<int> asked = numbers.size() == 1 ? numbers[0] : linked_number(words, "id");
  if (!words.empty() && !asked) return {"Name a unit by its number or by a link, or name none."};
  if (asked && !ledger.units.contains(*asked)) return {fmt::format("Unit {} is not Reeve's.", *asked)};
  const World world = make_plan().world;
  Lines lines;
  for (const Unit& unit : world.units) {
    if (!ledger.units.contains(unit.id.value) || (asked && unit.id.value != *asked)) continue;
    const Tile tile = atlas.native(unit.tile);
    lines.push_back(fmt::format("[l tgt=\"unit\" id={1}]{0} {1}[/l] at {2},{3}: {4}",
                                world.rules.units[unit.type].name, unit.id.value, tile.x, tile.y,
                                doings(world, atlas, unit, asked ? tasks_told : 1)));
  }
  if (lines.empty()) return {"No worker is Reeve's. The key for an automatic worker hands one over."};
  return lines;
}

Result<> change_lock(bool lock, std::string_view words, const Atlas& atlas, Ledger& ledger) {
  if (!lock && words == "all") {
    ledger.locked.clear();
  } else if (const std::optional<Tile> tile = tile_named(words, atlas); !tile) {
    return Error{fmt::format("Name a tile by a link, or by its native coordinates, from 0,0 to {},{}.",
                             atlas.columns() - 1, atlas.rows() - 1)};
  } else if (lock) {
    ledger.locked.insert(*tile);
  } else {
    ledger.locked.erase(*tile);
  }
  return {};
}

Result<> change(std::string_view verb, std::string_view words, const Atlas& atlas, Ledger& ledger) {
  if (verb == "lock" || verb == "unlock") return change_lock(verb == "lock", words, atlas, ledger);
  if (verb == "weights") {
    if (words != "auto" && !are_weights(numbers_in(words)))
      return Error{fmt::format("Give three weights up to {}, as in 30,17,18, or auto.", greatest_weight)};
    ledger.weights = numbers_in(words);
  } else if (verb == "replace") {
    if (words != "on" && words != "off") return Error{"Replacing is either on or off."};
    ledger.replace = words == "on";
  } else {
    return Error{"There is no such command. /reeve lists them."};
  }
  return {};
}

}  // namespace

std::optional<int> linked_number(std::string_view text, std::string_view key) {
  const std::string mark = fmt::format(" {}=", key);
  const std::size_t at = text.find(mark, text.find("[l "));
  if (at == std::string_view::npos) return std::nullopt;
  int number = 0;
  if (std::from_chars(text.data() + at + mark.size(), text.data() + text.size(), number).ec != std::errc{})
    return std::nullopt;
  return number;
}

std::vector<std::string> obey(std::string_view words, const Atlas& atlas, Ledger& ledger,
                              const std::function<TurnPlan()>& plan) {
  words = trimmed(words);
  const std::string_view verb = words.substr(0, words.find(' '));
  words = trimmed(words.substr(verb.size()));
  if (verb == "why") return explain(words, atlas, ledger, plan);
  if (verb.empty() || verb == "help") {
    Lines lines = list_commands();
    lines.push_back(state_in_words(ledger));
    return lines;
  }
  const Result<> changed = change(verb, words, atlas, ledger);
  return {changed ? state_in_words(ledger) : changed.error().cause};
}

}  // namespace reeve::freeciv::live
