#include <numeric>

#include <fmt/format.h>

#include "bench.hpp"
#include "scout/scenes.hpp"

namespace reeve::bench {
namespace {

/// Scouts start on random tiles of one region, in fog. A traveller that arrives is sent somewhere else.
void time_crowd(const std::string& name, const CostMap& map, Behaviour behaviour, const char* doing) {
  constexpr int scouts = 200;
  constexpr int ticks = 1000;
  Random random{1};
  std::vector<Tile> tiles(2000);
  std::ranges::generate(tiles, [&] { return scenes::open_tile(map, random); });
  const Tile hub = std::ranges::max(tiles, {}, [&](Tile one) {
    return std::ranges::count_if(tiles, [&](Tile other) { return map.connected(one, other); });
  });
  std::erase_if(tiles, [&](Tile tile) { return !map.connected(tile, hub); });
  scenes::Party party(map, {tiles.begin(), tiles.begin() + std::min(scouts, count(tiles))}, {behaviour});
  std::vector<double> times;
  double waits = 0;
  for (int tick = 0; tick < ticks && (behaviour != Behaviour::explore || party.busy()); ++tick) {
    for (Scout& scout : party.team.scouts) {
      const bool free = tick == 0 || scout.status != Status::working;
      if (behaviour == Behaviour::travel && free) scout.order.goal = tiles[random.below(count(tiles))];
    }
    const double start = cpu_milliseconds();
    party.think(map);
    if (tick > 0) times.push_back(cpu_milliseconds() - start);
    for (const Scout& scout : party.team.scouts) {
      if (scout.status == Status::working && scout.next() == scout.tile) ++waits;
    }
    party.move();
  }
  fmt::print("{:<16}{:<9}{:>7}{:>9.2f}{:>9.2f}{:>9.1f}%\n", name, doing, count(times) + 1,
             std::accumulate(times.begin(), times.end(), 0.0) / count(times), std::ranges::max(times),
             100 * waits / scouts / (count(times) + 1));
}

void measure_exploring(int pitch, int sight) {
  constexpr int seeds = 20;
  double alone = 0;
  double together = 0;
  double worst = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    const double one = scenes::ticks_to_explore(seed, 1, pitch, sight);
    const double four = scenes::ticks_to_explore(seed, 4, pitch, sight);
    alone += one / seeds;
    together += four / seeds;
    worst = std::max(worst, four / one);
  }
  fmt::print("Rooms of {}, sight {}: one explorer {:.0f} ticks, four {:.0f}: {:.1f}%, at worst {:.1f}%\n",
             pitch, sight, alone, together, 100 * together / alone, 100 * worst);
}

void measure_fleeing(const char* name, const auto& make_map) {
  constexpr int cap = 500;
  for (const scenes::Fugitive kind : {scenes::Fugitive::flees, scenes::Fugitive::steps_away}) {
    std::vector<int> ticks;
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
      Random random{seed};
      const CostMap map = make_map(random);
      ticks.push_back(scenes::ticks_at_large(map, random, kind, cap));
    }
    fmt::print("{}, a fugitive that {}: median {} ticks; {} of 100 are free after {}\n", name,
               kind == scenes::Fugitive::flees ? "flees" : "steps away", scenes::median(ticks),
               std::ranges::count(ticks, cap), cap);
  }
}

}  // namespace

void time_crowds(const std::filesystem::path& map) {
  const CostMap truth = or_throw(read_map(map));
  time_crowd(map.stem(), truth, Behaviour::travel, "travel");
  time_crowd(map.stem(), truth, Behaviour::wander, "wander");
  time_crowd(map.stem(), truth, Behaviour::explore, "explore");
  time_crowd(map.stem(), truth, Behaviour::search, "patrol");
}

void measure_behaviours() {
  for (const int pitch : {8, 16, 32}) {
    for (const int sight : {3, 8}) measure_exploring(pitch, sight);
  }
  constexpr int cap = 20'000;
  std::vector<int> ticks;
  for (std::uint64_t seed = 0; seed < 100; ++seed) ticks.push_back(scenes::ticks_to_find(seed, cap));
  fmt::print("A still hider: found on {} of 100 seeds, median {} ticks, at most {}\n",
             100 - std::ranges::count(ticks, cap), scenes::median(ticks), std::ranges::max(ticks));
  measure_fleeing("Maze with loops", [](Random& random) { return scenes::maze(50, random); });
  measure_fleeing("Maze without loops", [](Random& random) { return scenes::maze(50, random, 0); });
  measure_fleeing("Rooms", [](Random& random) { return scenes::rooms(48, 8, random); });
}

}  // namespace reeve::bench
