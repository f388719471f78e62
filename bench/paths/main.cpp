// Paths, fields, set-up, edits and memory on the maps of $REEVE_DATA/paths, and paths in fewest turns on maps
// of its own, beside libtcod and Boost.Graph.
// Usage: bench_paths [QUERIES_PER_MAP]
#include <cmath>
#include <cstdlib>
#include <set>

#include <fmt/format.h>
#include <malloc.h>

#include "base/util.hpp"
#include "clock.hpp"
#include "late_game.hpp"
#include "peers.hpp"
#include "reeve/io/maps.hpp"
#include "reeve/path.hpp"

namespace reeve::bench {
namespace {

struct Case {
  std::string name;
  CostMap map;
  std::vector<MapQuery> queries;
  std::vector<MapQuery> sample;  ///< Evenly spread through the file; the peers would take minutes over all.

  [[nodiscard]] bool uniform() const { return std::ranges::max(map.weights()) == plain; }
};

double heap_bytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

Result<std::vector<Case>> load(const std::filesystem::path& folder, int sample_size) {
  std::error_code fault;
  const std::filesystem::directory_iterator listing(folder, fault);
  if (fault) return Error{fault.message(), folder};
  std::vector<Case> cases;
  for (const auto& file : std::set<std::filesystem::path>(begin(listing), end(listing))) {
    if (file.extension() != ".scen") continue;
    Result<CostMap> map = read_map(folder / file.stem());
    REEVE_TRY(map);
    const Result<std::vector<MapQuery>> queries = read_queries(file, map->grid());
    REEVE_TRY(queries);
    const int size = std::min(sample_size, count(*queries));
    std::vector<MapQuery> sample(size);
    for (int i = 0; i < size; ++i) sample[i] = (*queries)[(2 * i + 1) * queries->size() / (2 * size)];
    cases.push_back({file.stem().stem(), *std::move(map), *queries, sample});
  }
  return cases;
}

Solver reeve_solver(const CostMap& map) {
  return [&map, finder = std::make_shared<Pathfinder>()](Tile start, Tile goal) {
    return finder->find(map, start, goal).tiles.size();
  };
}

/// Runs queries from outside the sample for a while, which brings the map into the processor's caches.
void warm_up(const Case& each, const Solver& solver, Random& random) {
  constexpr double microseconds = 20'000;
  for (double spent = 0; spent < microseconds;) {
    const MapQuery& query = each.queries[random.below(count(each.queries))];
    const bool sampled = std::ranges::count(each.sample, query.line, &MapQuery::line) > 0;
    spent += sampled ? 1 : timed([&] { solver(query.start, query.goal); });
  }
}

/// The mean time of a query.
struct Race {
  double reeve = 0;
  double tcod = 0;
  double boost = 0;
  double cold = 0;  ///< Reeve again, with no warm-up after the peers have emptied the caches.
  double landmarks = 0;
};

/// Each solver sees each query once. They take turns, so that a change in the machine's speed falls on all
/// alike.
Race race(const Case& each) {
  constexpr int rounds = 3;
  CostMap marked = each.map;
  if (!each.uniform()) marked.set_landmarks(8);
  Race means;
  std::vector<std::pair<double*, Solver>> runners{{&means.reeve, reeve_solver(each.map)},
                                                  {&means.tcod, tcod_a_star(each.map)},
                                                  {&means.boost, boost_a_star(each.map)},
                                                  {&means.cold, reeve_solver(each.map)}};
  if (!each.uniform()) runners.emplace_back(&means.landmarks, reeve_solver(marked));
  for (const auto& runner : runners) runner.second(each.queries.front().start, each.queries.front().goal);
  Random random{1};
  for (int round = 0; round < rounds; ++round) {
    for (const auto& runner : runners) {
      if (runner.first != &means.cold) warm_up(each, runner.second, random);
      *runner.first += timed([&] {
                         for (int i = round; i < count(each.sample); i += rounds) {
                           const MapQuery& query = each.sample[i];
                           if (runner.second(query.start, query.goal) == 0)
                             fmt::print("No path on line {}\n", query.line);
                         }
                       }) /
                       count(each.sample);
    }
  }
  return means;
}

void compare_queries(const std::vector<Case>& cases) {
  fmt::print("{:<30}{:>10}{:>12}{:>10}{:>11}{:>9}{:>18}\n", "Query, us", "Reeve", "libtcod", "Boost",
             "x libtcod", "x Boost", "cold, x libtcod");
  std::array<double, 3> logs{};
  int uniform = 0;
  for (const Case& each : cases) {
    const Race means = race(each);
    const auto row = [&](const std::string& name, double time) {
      return fmt::format("{:<30}{:>10.1f}{:>12.0f}{:>10.0f}{:>11.1f}{:>9.1f}", name, time, means.tcod,
                         means.boost, means.tcod / time, means.boost / time);
    };
    fmt::print("{}{:>18.1f}\n", row(each.name, means.reeve), means.tcod / means.cold);
    if (!each.uniform()) {
      fmt::print("{}\n", row(each.name + ", 8 landmarks", means.landmarks));
      continue;
    }
    const std::array ratios{means.tcod / means.reeve, means.boost / means.reeve, means.tcod / means.cold};
    for (int i = 0; i < count(logs); ++i) logs[i] += std::log(ratios[i]);
    ++uniform;
  }
  const auto mean = [&](int i) { return std::exp(logs[i] / uniform); };
  fmt::print("{:<62}{:>11.1f}{:>9.1f}{:>18.1f}\n", "Uniform maps, geometric mean", mean(0), mean(1), mean(2));
}

void compare_fields(const std::vector<Case>& cases) {
  fmt::print("\n{:<30}{:>10}{:>12}{:>11}\n", "Whole distance field, ms", "Reeve", "libtcod", "x libtcod");
  for (const Case& each : cases) {
    const auto mean = [&](auto&& compute) {
      const int fields = std::min(4, count(each.sample));
      compute(each.queries.front().start);
      return timed([&] {
               for (const MapQuery& query : std::span(each.sample).last(fields)) compute(query.start);
             }) /
             fields / 1e3;
    };
    DistanceField field;
    const double ours = mean([&](Tile source) { field.compute(each.map, {&source, 1}, {.outward = true}); });
    const double tcod = mean(tcod_dijkstra(each.map));
    fmt::print("{:<30}{:>10.2f}{:>12.1f}{:>11.1f}\n", each.name, ours, tcod, tcod / ours);
  }
}

std::vector<Tile> tiles_of_weight_from(const CostMap& map, Weight least, int wanted) {
  Random random{1};
  std::vector<Tile> tiles;
  while (count(tiles) < wanted) {
    const Tile tile = map.grid().tile(random.below(map.grid().size()));
    if (map.weight(tile) >= least) tiles.push_back(tile);
  }
  return tiles;
}

/// Walls up a random tile and opens it again.
double mean_edit(CostMap& map) {
  const std::vector<Tile> tiles = tiles_of_weight_from(map, plain, 2000);
  return timed([&] {
           for (const Tile tile : tiles) {
             const Weight weight = map.weight(tile);
             map.set_weight(tile, wall);
             map.set_weight(tile, weight);
           }
         }) /
         (2 * count(tiles));
}

/// Builds a wall down the middle, which is the worst way to cut a map.
double slowest_split(CostMap& map) {
  double slowest = 0;
  for (int y = 0; y < map.grid().height(); ++y) {
    slowest = std::max(slowest, timed([&] { map.set_weight({map.grid().width() / 2, y}, wall); }));
  }
  return slowest;
}

/// Returns how many queries did not get a legal path of the length in the file.
int count_wrong(const Case& each, const CostMap& map, Pathfinder& finder) {
  int wrong = 0;
  for (const MapQuery& query : each.queries) {
    const std::vector<Tile>& tiles = finder.find(map, query.start, query.goal).tiles;
    double length = 0;
    for (int i = 1; i < count(tiles); ++i)
      length += static_cast<double>(map.step_cost(tiles[i - 1], tiles[i])) / straight_step;
    const bool whole = !tiles.empty() && tiles.front() == query.start && tiles.back() == query.goal;
    if (!whole || std::abs(length - query.length) > 0.01) ++wrong;
  }
  return wrong;
}

int measure_upkeep(const std::vector<Case>& cases) {
  fmt::print("\n{:<18}{:>9}{:>7}{:>12}{:>12}{:>10}{:>16}\n", "Reeve alone", "queries", "wrong", "bytes/tile",
             "set-up, ms", "edit, us", "worst cut, ms");
  int all_wrong = 0;
  for (const Case& each : cases) {
    const double before = heap_bytes();
    std::optional<CostMap> map;
    const double set_up =
        timed([&] { map.emplace(each.map.grid(), each.map.settings(), each.map.weights()); });
    Pathfinder finder;
    const int wrong = count_wrong(each, *map, finder);
    const double bytes = (heap_bytes() - before) / map->grid().size();
    const double edit = mean_edit(*map);
    fmt::print("{:<18}{:>9}{:>7}{:>12.1f}{:>12.1f}{:>10.2f}{:>16.2f}\n", each.name, each.queries.size(),
               wrong, bytes, set_up / 1e3, edit, slowest_split(*map) / 1e3);
    all_wrong += wrong;
  }
  return all_wrong;
}

int measure_landmarks(const std::vector<Case>& cases) {
  fmt::print("\n{:<18}{:>7}{:>12}{:>28}\n", "8 landmarks", "wrong", "set-up, ms",
             "a tile made plain, mean ms");
  int all_wrong = 0;
  for (const Case& each : cases) {
    if (each.uniform()) continue;
    CostMap map = each.map;
    const double set_up = timed([&] { map.set_landmarks(8); });
    Pathfinder finder;
    const int wrong = count_wrong(each, map, finder);
    const std::vector<Tile> tiles = tiles_of_weight_from(map, plain + 1, 500);
    const double repairs = timed([&] {
      for (const Tile tile : tiles) map.set_weight(tile, plain);
    });
    fmt::print("{:<18}{:>7}{:>12.0f}{:>28.2f}\n", each.name, wrong, set_up / 1e3,
               repairs / count(tiles) / 1e3);
    all_wrong += wrong;
  }
  return all_wrong;
}

int run(int sample_size) {
  const int differing = race_late_games();
  const char* data = std::getenv("REEVE_DATA");
  if (data == nullptr) {
    fmt::print("Paths on the public maps: skipped, because REEVE_DATA is not set.\n");
    return differing == 0 ? 0 : 1;
  }
  const Result<std::vector<Case>> cases = load(std::filesystem::path(data) / "paths", sample_size);
  if (!cases) {
    fmt::print(stderr, "{}\n", cases.error().message());
    return 2;
  }
  compare_queries(*cases);
  compare_fields(*cases);
  const int wrong = measure_upkeep(*cases);
  return differing + wrong + measure_landmarks(*cases) == 0 ? 0 : 1;
}

}  // namespace
}  // namespace reeve::bench

int main(int argc, char** argv) try {
  return reeve::bench::run(argc > 1 ? std::max(1, std::stoi(argv[1])) : 60);
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_paths [QUERIES_PER_MAP]: %s\n", error.what());
  return 2;
}
