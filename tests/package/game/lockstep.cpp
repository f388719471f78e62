// Runs every AI with the core alone, and prints a hash for each. Every toolchain must print the same.
#include <algorithm>
#include <cinttypes>
#include <cstdio>

#include <reeve/move_planner.hpp>
#include <reeve/path.hpp>

#include "scenarios.hpp"

using namespace reeve;

namespace {

struct Digest {
  std::uint64_t sum = 0;

  void add(std::uint64_t value) { sum = Random{sum ^ value}.next(); }
  void add(std::span<const Tile> tiles) {
    for (const Tile tile : tiles) add(tile.x * limits::map_side + tile.y);
  }
  /// A hash proves nothing of an AI that did nothing.
  bool print(const char* name, bool worked) const {
    std::printf("%s %016" PRIx64 "%s\n", name, sum, worked ? "" : " did nothing");
    return worked;
  }
};

bool play(const char* name, const Scenario& scenario, Happening expected) {
  Result<World> world = new_world(scenario);
  if (!world) std::printf("%s: %s\n", name, world.error().message().c_str());
  if (!world) return false;
  Digest digest;
  bool happened = false;
  Game game;
  for (int turn = 0; turn < scenario.turns; ++turn) {
    for (const Event& event : game.step(*world)) happened |= event.what == expected;
    digest.add(hash(*world));
  }
  return digest.print(name, happened);
}

CostMap rough_map(int heaviest) {
  Random random{7};
  CostMap map(*Grid::create({48, 48}));
  for (int i = 0; i < map.grid().size(); ++i)
    map.set_weight(map.grid().tile(i),
                   random.chance(15) ? wall : static_cast<Weight>(random.between(1, heaviest)));
  return map;
}

std::vector<Trip> crossings(const CostMap& map) {
  std::vector<Trip> trips;
  for (int y = 0; y < 48; ++y) {
    if (map.connected({0, y}, {47, 47 - y})) trips.push_back({{0, y}, {47, 47 - y}});
  }
  return trips;
}

bool paths() {
  Digest digest;
  Pathfinder finder;
  bool reached = true;
  for (const int heaviest : {1, 4}) {
    CostMap map = rough_map(heaviest);
    for (const Trip& trip : crossings(map)) {
      map.set_landmarks(trip.start.y < 24 ? 0 : 4);
      const Path& path = finder.find(map, trip.start, trip.goal);
      reached &= path.status == Status::reached;
      digest.add(path.tiles);
    }
  }
  return digest.print("paths", reached && digest.sum != 0);
}

bool move_plan() {
  const CostMap map = rough_map(1);
  Result<MovePlanner> planner = MovePlanner::create(map, crossings(map));
  Budget budget{2'000'000};
  const bool solved = planner->solve(budget) == Status::reached;
  planner->improve(budget);
  Digest digest;
  for (const std::vector<Tile>& journey : planner->plan()) digest.add(journey);
  return digest.print("move-plan", solved);
}

bool craft() {
  CraftPlanner planner(village().rules.recipes);
  const CraftPlan& plan = planner.plan({.want = {{0, 50}}});
  Digest digest;
  for (const CraftStep& step : plan.steps) digest.add(step.recipe * 1000 + step.times);
  digest.add(plan.work);
  return digest.print("craft", plan.optimal);
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape)
  const std::array worked{paths(),
                          move_plan(),
                          craft(),
                          play("planned", workers(WorkerMethod::planned), Happening::finished_job),
                          play("staged", workers(WorkerMethod::staged), Happening::finished_job),
                          play("empires", empires(), Happening::boarded),
                          play("traffic", fleet(), Happening::moved),
                          play("scouts", hunt(), Happening::caught),
                          play("villagers", village(), Happening::used_recipe),
                          play("commanders", war(), Happening::shot)};
  return std::ranges::count(worked, false) == 0 ? 0 : 1;
}
