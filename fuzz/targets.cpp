#include "targets.hpp"

#include <cstdio>
#include <regex>

#include "base/util.hpp"
#include "io/drawn_map.hpp"
#include "reeve/ai/workers.hpp"
#include "reeve/io/files.hpp"
#include "reeve/io/freeciv.hpp"
#include "reeve/io/games.hpp"
#include "reeve/path.hpp"
#include "reeve/text/game.hpp"
#include "reeve/text/genome.hpp"
#include "reeve/text/scouts.hpp"
#include "reeve/text/traffic.hpp"
#include "text/checkpoint.hpp"

namespace reeve::fuzz {
namespace {

namespace fs = std::filesystem;

/// A larger game is legal, and only slow.
constexpr int most_tiles = 40 * 40;
constexpr int most_units = 100;

void expect(bool holds, const std::string& what) {
  if (holds) return;
  std::fprintf(stderr, "Broken promise: %s\n", what.c_str());
  std::abort();
}

template <class T>
T expect(Result<T> result) {
  if (!result) expect(false, result.error().message());
  return *std::move(result);
}

/// What Reeve writes of anything that it has read, it reads again as the same.
void expect_round_trip(const auto& value, const auto& write, const auto& read) {
  const std::string text = write(value);
  expect(write(expect(read(text))) == text, "a round trip changes nothing");
}

void use_map(const DrawnMap& drawn, const fs::path& copy) {
  const CostMap& map = drawn.costs;
  (void)Pathfinder().find(map, {0, 0}, map.grid().tile(map.grid().size() - 1));
  const Result<std::vector<std::string>> lost = write_drawn_map(copy, drawn);
  if (!lost) return;
  const CostMap again = expect(read_map(copy));
  expect(again.weights() == map.weights(), "a written map has the same tiles");
  expect(!lost->empty() || again.regions() == map.regions(), "a written map has the same regions");
}

fs::path legend_in(const fs::path& folder) { return fs::exists(folder / "legend") ? folder / "legend" : ""; }

const Scenario& homeland() {
  static const Scenario scenario = expect(builtin_scenario("homeland"));
  return scenario;
}

void play(World& world) {
  if (world.grid.size() > most_tiles || count(world.units) > most_units) return;
  Game().step(world);
  expect(hash(expect(parse_save(save_text(world)))) == hash(world), "a game that was played can be saved");
}

void use_scenario(const Scenario& scenario) {
  std::int64_t units = 0;
  for (const Muster& muster : scenario.units) units += muster.count.high;
  if (scenario.shape.width * scenario.shape.height > most_tiles || units > most_units) return;
  if (Result<World> world = new_world(scenario)) play(*world);
}

void use_rules(const Rules& rules) {
  expect_round_trip(rules, rules_text, [](const std::string& text) { return parse_rules(text); });
  if (rules.recipes.items.empty()) return;
  (void)CraftPlanner(rules.recipes).plan({.want = {{count(rules.recipes.items) - 1, 3}}, .budget = {2000}});
}

}  // namespace

void moving_ai(const fs::path& folder) {
  const Result<DrawnMap> map = read_drawn_map(folder / first_file, {.legend = legend_in(folder)});
  if (!map || map->costs.grid().size() > most_tiles) return;
  use_map(*map, folder / "copy.map");
  const Result<std::vector<MapQuery>> queries = read_queries(folder / "queries", map->costs.grid());
  if (!queries) return;
  for (const MapQuery& query : *queries)
    expect(map->costs.grid().contains(query.start) && map->costs.grid().contains(query.goal),
           "a query is on the map");
}

void freeciv(const fs::path& folder) {
  (void)read_freeciv_map(folder / first_file, homeland().rules);
  Result<FreecivGame> game = FreecivGame::read(folder / first_file, {.data = folder});
  if (!game) return;
  World& world = game->world();
  expect(check(world));
  if (world.grid.size() > most_tiles) return;
  world.players[game->player()].workers.effort = Effort::low;
  world.players[game->player()].workers.horizon = 12;
  (void)game->write(folder / "orders", WorkerAi().advise(world, game->player(), {.review_all = true}));
}

void tiled(const fs::path& folder) {
  const Result<DrawnMap> map = read_drawn_map(folder / first_file, {.legend = legend_in(folder)});
  if (!map || map->costs.grid().size() > most_tiles) return;
  use_map(*map, folder / "copy.tmx");
  std::vector<std::string> notes;
  const auto land = read_land(folder / first_file, homeland().rules, {.legend = legend_in(folder)}, notes);
  if (land && *land && !(*land)->cities.empty()) (void)new_world(homeland(), **land);
}

void forms(const fs::path& folder) {
  const std::string path = folder / first_file;
  const Result<std::string> text = read_file(path);
  if (!text) return;
  if (const Result<Genome> genome = parse_genome(*text)) {
    expect_round_trip(*genome, genome_text, [](const std::string& again) { return parse_genome(again); });
  } else if (const Result<Checkpoint> checkpoint = parse_checkpoint(*text, "")) {
    expect_round_trip(*checkpoint, checkpoint_text,
                      [](const std::string& again) { return parse_checkpoint(again, ""); });
  } else if (const auto game = read_game(path); game && std::holds_alternative<Scenario>(*game)) {
    use_scenario(std::get<Scenario>(*game));
  } else if (const Result<Rules> rules = read_rules(path)) {
    use_rules(*rules);
  }
}

void saves(const fs::path& folder) {
  const Result<std::string> text = read_file(folder / first_file);
  if (!text) return;
  if (Result<World> world = parse_save(*text)) play(*world);
}

void movers(const fs::path& folder) {
  constexpr int ticks = 12;
  const Result<std::string> text = read_file(folder / first_file);
  // A side of three digits would only be slow.
  if (!text || std::regex_search(*text, std::regex("(width|height) *= *[0-9_]{3}"))) return;
  if (Result<Traffic> traffic = parse_traffic(*text)) {
    if (traffic->settings().work_per_tick > TrafficSettings{}.work_per_tick) return;
    for (int tick = 0; tick < ticks; ++tick) traffic->tick();
    expect_round_trip(*traffic, traffic_text, [](const std::string& again) { return parse_traffic(again); });
  } else if (Result<SavedScouts> saved = parse_scouts(*text); saved && saved->truth) {
    for (int tick = 0; tick < ticks; ++tick) {
      Eyes().look(saved->team, *saved->truth, saved->strangers);
      ScoutPlanner().plan(saved->team);
      for (Scout& scout : saved->team.scouts) scout.tile = scout.next();
    }
    expect_round_trip(*saved, scouts_text, [](const std::string& again) { return parse_scouts(again); });
  }
}

}  // namespace reeve::fuzz
