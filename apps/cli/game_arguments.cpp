#include "game_arguments.hpp"

#include <sstream>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "base/util.hpp"
#include "game/dead_ends.hpp"
#include "game/fitness.hpp"
#include "game/footprint.hpp"
#include "io/drawn_map.hpp"
#include "memory.hpp"
#include "reeve/io/games.hpp"
#include "terminal.hpp"
#include "world/war/war.hpp"

namespace reeve::cli {
namespace {

constexpr int turns_after_a_save = 100;
const std::vector<std::string> efforts{"low", "normal", "high"};
const std::vector<std::string> methods{"planned", "staged", "none"};
const std::vector<std::string> finishes{"everything", "workable", "nothing"};

template <class Enum>
void choose(Enum& value, const std::vector<std::string>& words, const std::string& word) {
  if (!word.empty()) value = static_cast<Enum>(std::ranges::find(words, word) - words.begin());
}

/// A size that is past a limit is left for that limit to refuse.
Result<> claim_game(GameSize size, int threads) {
  size.units = std::min<std::int64_t>(size.units, limits::units);
  return claim_memory(sizes_of(size.shape, size.players, size.units),
                      Grid::create(size.shape) ? memory_needed(size, threads) : 0);
}

Result<World> generated(const Scenario& scenario, int threads) {
  REEVE_TRY(claim_game(size_of(scenario), threads));
  return new_world(scenario);
}

Result<World> world_on_map(const GameArguments& arguments, const Scenario& scenario,
                           const MapOptions& options, int threads) {
  std::vector<std::string> notes;
  blame_memory_on("the map " + arguments.map);
  const Result<std::optional<World>> read = read_land(arguments.map, scenario.rules, options, notes);
  REEVE_TRY(read);
  for (const std::string& note : notes) show_note(note);
  const std::optional<World>& map = *read;
  if (!map) {
    show_aside(arguments.map + " leaves its map to be generated, so this one comes from the seed");
    return generated(scenario, threads);
  }
  GameSize size = size_of(scenario);
  size.shape = map->grid.shape();
  REEVE_TRY(claim_game(size, threads));
  Result<World> world = new_world(scenario, *map);
  if (!world) return Error{world.error().cause, arguments.map};
  for (const std::string& note : notes_on_map(*map, *world)) show_note(note);
  return world;
}

Result<Start> begin(const GameArguments& arguments, Scenario scenario, int threads) {
  REEVE_TRY(parse_size(arguments.size, scenario.shape));
  const MapOptions options = map_options(arguments.moves, arguments.wrap, arguments.legend);
  scenario.shape = overridden(scenario.shape, options);
  scenario.seed = arguments.seed.value_or(scenario.seed);
  scenario.players = arguments.players.value_or(std::max(scenario.players, count(arguments.commanders)));
  if (arguments.cities) scenario.cities = {*arguments.cities, *arguments.cities};
  if (arguments.units) {
    if (scenario.units.empty()) return Error{"--units needs a scenario with a [[units]] entry"};
    scenario.units.front() = {scenario.units.front().type, {*arguments.units, *arguments.units}};
  }
  Result<World> world = arguments.map.empty() ? generated(scenario, threads)
                                              : world_on_map(arguments, scenario, options, threads);
  REEVE_TRY(world);
  for (const std::string& note : dead_ends(*world)) show_note(note);
  if (has_war(world->rules) && scenario.commanders.empty() && arguments.commanders.empty())
    show_note("the scenario has no commanders, so nobody makes war; try --commanders marshal");
  return Start{*std::move(world), scenario.turns, scenario.seed};
}

Result<Start> begin(const GameArguments& arguments, World world, int threads) {
  if (arguments.seed || arguments.players || arguments.cities || arguments.units ||
      !(arguments.map + arguments.size + arguments.moves + arguments.wrap).empty()) {
    return Error{
        "a saved game already has its map, seed, players, cities and units: leave out the options that set "
        "them",
        arguments.scenario};
  }
  REEVE_TRY(claim_game(size_of(world), threads));
  return Start{std::move(world), turns_after_a_save};
}

/// They are dealt to the seats in turn.
Result<> seat_commanders(const std::vector<std::string>& names, World& world) {
  if (names.empty()) return {};
  if (!has_war(world.rules)) return Error{"--commanders needs a scenario with a war, such as skirmish"};
  if (names.size() > world.players.size()) return Error{"there are more commanders than players"};
  for (int first = 0; first < count(names); ++first) {
    const Result<Genome> genome = read_genome(names[first]);
    REEVE_TRY(genome);
    for (int seat = first; seat < count(world.players); seat += count(names)) {
      Side& side = world.players[seat].side;
      if (side.genome != *genome) side.notes = {.first_cities = side.notes.first_cities};
      side.genome = *genome;
    }
  }
  return {};
}

}  // namespace

Result<> parse_size(const std::string& text, Shape& shape) {
  std::istringstream in(text);
  char cross = 0;
  if (text.empty() ||
      (in >> shape.width >> cross >> shape.height && (cross == 'x' || cross == 'X') && in.eof()))
    return {};
  return Error{"\"" + text + "\" is not a size: write WxH, as in 40x30"};
}

std::string sizes_of(const Shape& shape, int players, std::int64_t units) {
  return fmt::format("a map of {}x{} with {} player{} and {} unit{}", shape.width, shape.height, players,
                     players == 1 ? "" : "s", units, units == 1 ? "" : "s");
}

void PlannerArguments::declare(CLI::App& command) {
  command.add_option("--effort", effort, "How hard the AIs think")->check(CLI::IsMember(efforts));
  command.add_option("--weights", weights, "What each yield is worth, in the rules' order, as in 30,17,18")
      ->delimiter(',')
      ->allow_extra_args(false)
      ->check(CLI::Range(-10'000, 10'000));
}

Result<> PlannerArguments::apply_to(WorkerPolicy& policy, const Rules& rules) const {
  choose(policy.effort, efforts, effort);
  if (weights.empty()) return {};
  if (weights.size() != rules.yields.size()) {
    std::string names;
    for (const YieldKind& yield : rules.yields) names += (names.empty() ? "" : ", ") + yield.name;
    return Error{fmt::format("--weights needs {} numbers, for: {}", rules.yields.size(), names)};
  }
  std::ranges::copy(weights, policy.weights.emplace().begin());
  return {};
}

void GameArguments::declare(CLI::App& command) {
  command.add_option("SCENARIO", scenario, "A built-in name, a scenario file or a saved game")
      ->capture_default_str();
  CLI::Option* size_option = command.add_option("--size", size, "The size of a generated map, as WxH");
  CLI::Option* map_option = command.add_option("--map", map, "Play on this map file")->excludes(size_option);
  command.add_option("--legend", legend, "A file that says what that map's layers, classes or letters mean")
      ->needs(map_option);
  command.add_option("--moves", moves, "The tiles' neighbours")->check(CLI::IsMember({"4", "8", "hex"}));
  command.add_option("--wrap", wrap, "Join opposite edges")->check(CLI::IsMember({"x", "y", "xy"}));
  command.add_option("--seed", seed, "The same seed gives the same game")->check(CLI::NonNegativeNumber);
  command.add_option("--turns", turns, "How many more to play")->check(CLI::Range(0, 1'000'000'000));
  command.add_option("--players", players, "How many")->check(CLI::Range(1, limits::players));
  command.add_option("--cities", cities, "For each player")->check(CLI::Range(0, limits::units));
  command.add_option("--units", units, "For each player")->check(CLI::Range(0, limits::units));
  command.add_option("--workers", workers, "The workers' policy")->check(CLI::IsMember(methods));
  command.add_option("--finish", finish, "What workers develop when no job adds output")
      ->check(CLI::IsMember(finishes));
  command
      .add_option("--commanders", commanders,
                  "In a war: built-in names or genome files, as in rush,mine.toml")
      ->delimiter(',')
      ->allow_extra_args(false);
  planner.declare(command);
}

Result<Start> GameArguments::load(int threads) const {
  InputLog inputs;
  blame_memory_on("the game " + scenario);
  auto game = read_game(scenario);
  REEVE_TRY(game);
  if (std::holds_alternative<World>(*game)) inputs.files.clear();
  Result<Start> start = std::visit(
      [&](auto& which) { return begin(*this, std::move(which), turns == 0 ? 0 : threads); }, *game);
  REEVE_TRY(start);
  start->turns = turns.value_or(start->turns);
  for (Player& player : start->world.players) {
    choose(player.workers.method, methods, workers);
    choose(player.workers.finish, finishes, finish);
    REEVE_TRY(planner.apply_to(player.workers, start->world.rules));
  }
  REEVE_TRY(seat_commanders(commanders, start->world));
  start->sources = inputs.files;
  blame_memory_on(
      sizes_of(start->world.grid.shape(), count(start->world.players), count(start->world.units)));
  return start;
}

}  // namespace reeve::cli
