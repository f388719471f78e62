// Villagers over many seeds: whether they live and finish, what tools and numbers gain, and the time of a
// turn.
// Usage: bench_villagers [SEEDS]; with 0, only the time of a turn.
#include <algorithm>

#include <fmt/format.h>

#include "clock.hpp"
#include "reeve/colony.hpp"
#include "reeve/text/game.hpp"

namespace {

using namespace reeve;

/// Sums over seeds. A game that never meets its targets counts as meeting them on its last turn.
struct Outcome {
  double turns = 0;
  std::int64_t deaths = 0;
  int unmet = 0;
  int toolless = 0;
  int refused = 0;
};

Outcome play(Scenario scenario, int seeds, int turns, bool stop_when_met) {
  Outcome sum;
  for (int seed = 1; seed <= seeds; ++seed) {
    scenario.seed = seed;
    World world = *new_world(scenario);
    const Village& village = world.players[0].village;
    Game game;
    while (world.turn < turns && !(stop_when_met && village.met_on >= 0)) {
      for (const Event& event : game.step(world)) sum.refused += event.what == Happening::refused;
    }
    sum.turns += static_cast<double>(village.met_on >= 0 ? village.met_on : turns) / seeds;
    sum.deaths += village.deaths;
    sum.unmet += village.unmet();
    sum.toolless += village.tools_made == 0;
  }
  return sum;
}

void survive(const char* name, int seeds) {
  Scenario scenario = *builtin_scenario(name);
  const Outcome with = play(scenario, seeds, 5000, false);
  fmt::print(
      "{}, {} seeds of 5000 turns: {} deaths, {} targets unmet, {} games without tools, {} commands refused; "
      "met on turn {:.0f}\n",
      name, seeds, with.deaths, with.unmet, with.toolless, with.refused, with.turns);
}

void without_tools(int seeds) {
  Scenario scenario = *builtin_scenario("village");
  const Outcome with = play(scenario, seeds, 20'000, true);
  scenario.village.makes_tools = false;
  const Outcome without = play(scenario, seeds, 20'000, true);
  fmt::print("With tools {:.0f} turns, without {:.0f} ({} unmet): {:.2f} times as fast\n", with.turns,
             without.turns, without.unmet, without.turns / with.turns);
}

void many_hands(int seeds) {
  Scenario scenario = *builtin_scenario("village");
  for (Amount& target : scenario.village.targets) target.count *= 3;
  const Outcome eight = play(scenario, seeds, 50'000, true);
  scenario.units.front().count = {1, 1};
  const Outcome one = play(scenario, seeds, 50'000, true);
  fmt::print("Three times the stock: 8 villagers {:.0f} turns, one {:.0f} ({} unmet): {:.2f} times as fast\n",
             eight.turns, one.turns, eight.unmet + one.unmet, one.turns / eight.turns);
}

/// The priorities that a player of the genre would set: hauling last, and `grade` says the rest from each
/// skill.
Scenario with_priorities(Scenario scenario, int (*grade)(int skill)) {
  for (Villager& person : scenario.village.people) {
    std::ranges::transform(person.skills, person.priorities.begin(), grade);
    person.priorities[scenario.rules.village.hauling] = -3;
  }
  return scenario;
}

void against_the_nearest_job(int seeds) {
  Scenario scenario = *builtin_scenario("colony");
  const Outcome planned = play(scenario, seeds, 6000, true);
  fmt::print("colony: finished on turn {:.0f} ({} unmet)\n", planned.turns, planned.unmet);
  scenario.village.method = VillagerMethod::nearest;
  const auto compare = [&](const char* priorities, const Scenario& rival) {
    const Outcome nearest = play(rival, seeds, 6000, true);
    fmt::print("  The nearest job, with {}: turn {:.0f} ({} unmet); ours takes {:.2f} of that\n", priorities,
               nearest.turns, nearest.unmet, planned.turns / nearest.turns);
  };
  compare("the same priorities", scenario);
  compare("each one's best skill first",
          with_priorities(scenario, [](int skill) { return skill >= 50 ? 1 : 0; }));
  compare("a priority for every 25% of skill",
          with_priorities(scenario, [](int skill) { return skill / 25; }));
}

/// Designates sources and plans floors at random, until so many jobs are open.
void keep_busy(World& world, int jobs, Random& random) {
  const auto is_floor = [](const Building& building) { return building.floor; };
  const std::vector<Building>& buildings = world.rules.village.buildings;
  const auto floor = static_cast<int>(std::ranges::find_if(buildings, is_floor) - buildings.begin());
  for (int open = world.players[0].village.unmet(); open < jobs; open = world.players[0].village.unmet()) {
    std::vector<Tile> tiles(jobs - open);
    for (Tile& tile : tiles) tile = world.grid.tile(random.below(world.grid.size()));
    if (designate(world, 0, tiles, Designation::Kind::gather) && random.chance(50))
      static_cast<void>(place_blueprint(world, 0, floor, std::span(tiles).first(1)));
  }
}

void crowd(const char* name, int turns, int jobs = 0) {
  Scenario scenario = *builtin_scenario(name);
  scenario.shape = {256, 256};
  scenario.units.front().count = {1000, 1000};
  World world = *new_world(scenario);
  Random random;
  keep_busy(world, jobs, random);
  Game game;
  game.step(world);
  double thinking = 0;
  double longest = 0;
  double whole = 0;
  for (int turn = 0; turn < turns; ++turn) {
    keep_busy(world, jobs, random);
    const double before = cpu_milliseconds();
    const std::vector<Advice> advice = game.advise(world);
    const double taken = cpu_milliseconds() - before;
    thinking += taken;
    longest = std::max(longest, taken);
    act(world, advice);
    whole += cpu_milliseconds() - before;
  }
  const Village& village = world.players[0].village;
  fmt::print(
      "{}, 1000 on 256x256, {} turns: AI {:.2f} ms a turn, at most {:.2f}; whole turn {:.2f}; {} deaths, {} "
      "unmet\n",
      name, turns, thinking / turns, longest, whole / turns, village.deaths, village.unmet());
}

}  // namespace

int main(int argc, char** argv) {
  const int seeds = argc > 1 ? std::atoi(argv[1]) : 50;
  if (seeds > 0) {
    survive("village", seeds);
    survive("frontier", seeds);
    without_tools(seeds);
    many_hands(seeds);
    against_the_nearest_job(seeds);
  }
  crowd("village", 500);
  crowd("frontier", 500);
  crowd("colony", 500, 10'000);
}
