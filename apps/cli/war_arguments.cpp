#include "war_arguments.hpp"

#include <cmath>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "base/util.hpp"
#include "game/dead_ends.hpp"
#include "game/footprint.hpp"
#include "game_arguments.hpp"
#include "memory.hpp"
#include "reeve/io/games.hpp"
#include "terminal.hpp"

namespace reeve::cli {
namespace {

Result<> replace_rules(Scenario& scenario, const std::string& name) {
  Result<Rules> rules = read_rules(name);
  REEVE_TRY(rules);
  for (Muster& muster : scenario.units) {
    const std::string& type = scenario.rules.units[muster.type].name;
    muster.type = named(rules->units, type);
    if (muster.type < 0)
      return Error{"the scenario starts with a \"" + type + "\", which these rules lack", name};
  }
  scenario.rules = *std::move(rules);
  return {};
}

}  // namespace

void WarArguments::declare(CLI::App& command) {
  command.add_option("--scenario", scenario, "A built-in name or a scenario file, with a war")
      ->capture_default_str();
  command.add_option("--rules", rules, "A built-in name or a rules file, in place of the scenario's");
  command.add_option("--size", size, "The size of the maps, as WxH");
  command.add_option("--turns", turns, "The turn limit, in place of the rules'")
      ->check(CLI::Range(1, 1'000'000));
  command.add_option("--seed", seed, "The same seed gives the same result")
      ->check(CLI::NonNegativeNumber)
      ->capture_default_str();
  command.add_option("--threads", threads, "The result is the same for any number")
      ->check(CLI::Range(1, 1024));
  command.add_flag("--json", json, "Print one JSON object");
}

Result<Scenario> WarArguments::load(int players, int games) const {
  auto game = read_game(scenario);
  REEVE_TRY(game);
  Scenario* setting = std::get_if<Scenario>(&*game);
  if (setting == nullptr) return Error{"this is a saved game, and new maps need a scenario", scenario};
  if (!rules.empty()) REEVE_TRY(replace_rules(*setting, rules));
  int& limit = setting->rules.war.turn_limit;
  if (limit == 0)
    return Error{"the rules have no [war], so commanders cannot play them", rules.empty() ? scenario : rules};
  limit = turns.value_or(limit);
  REEVE_TRY(parse_size(size, setting->shape));
  setting->players = players;
  setting->commanders.clear();
  REEVE_TRY(Grid::create(setting->shape));
  const int at_once = std::min(threads_of(threads), games);
  REEVE_TRY(
      claim_memory(fmt::format("{} game{} at once on maps of {}x{} for {} players", at_once,
                               at_once == 1 ? "" : "s", setting->shape.width, setting->shape.height, players),
                   at_once * memory_needed(size_of(*setting), 1)));
  const Result<World> sample = new_world(*setting);
  REEVE_TRY(sample);
  for (const std::string& note : dead_ends(*sample)) show_note(note);
  return std::move(*setting);
}

Rate win_rate(int wins, int games) {
  constexpr double z = 1.959964;
  const double n = games;
  const double rate = wins / n;
  const double middle = (rate + z * z / (2 * n)) / (1 + z * z / n);
  const double half = z * std::sqrt(rate * (1 - rate) / n + z * z / (4 * n * n)) / (1 + z * z / n);
  return {rate, std::clamp(middle - half, 0.0, rate), std::clamp(middle + half, rate, 1.0)};
}

}  // namespace reeve::cli
