// Villagers over many seeds: whether they live and finish, what tools and numbers gain, and the time of a
// turn.
// Usage: bench_villagers [SEEDS]; with 0, only the time of a turn.
#include <algorithm>

#include <fmt/format.h>

#include "clock.hpp"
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

void crowd(const char* name, int turns) {
  Scenario scenario = *builtin_scenario(name);
  scenario.shape = {256, 256};
  scenario.units.front().count = {1000, 1000};
  World world = *new_world(scenario);
  Game game;
  game.step(world);
  double thinking = 0;
  double longest = 0;
  const double start = cpu_milliseconds();
  for (int turn = 0; turn < turns; ++turn) {
    const double before = cpu_milliseconds();
    const std::vector<Advice> advice = game.advise(world);
    const double taken = cpu_milliseconds() - before;
    thinking += taken;
    longest = std::max(longest, taken);
    act(world, advice);
  }
  const Village& village = world.players[0].village;
  fmt::print(
      "{}, 1000 on 256x256, {} turns: AI {:.2f} ms a turn, at most {:.2f}; whole turn {:.2f}; {} deaths, {} "
      "unmet\n",
      name, turns, thinking / turns, longest, (cpu_milliseconds() - start) / turns, village.deaths,
      village.unmet());
}

}  // namespace

int main(int argc, char** argv) {
  const int seeds = argc > 1 ? std::atoi(argv[1]) : 50;
  if (seeds > 0) {
    survive("village", seeds);
    survive("frontier", seeds);
    without_tools(seeds);
    many_hands(seeds);
  }
  crowd("village", 500);
  crowd("frontier", 500);
}
