// Usage: bench_frames [SCENARIO [BUDGET]]
// Each scenario at scale: how far its longest turn is from its mean, and how well slices keep to a budget.
#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include "clock.hpp"
#include "reeve/text/game.hpp"

namespace {

using namespace reeve;

struct Case {
  const char* name;
  int side;
  int turns;
  int players = 0;  ///< Each of these is the scenario's own if 0.
  int cities = 0;
  int units = 0;
};

constexpr Case cases[] = {
    {"homeland", 162, 200, 0, 100, 200},
    {"heartland", 128, 100, 0, 40, 60},
    {"archipelago", 256, 120, 8},
    {"archipelago-war", 128, 150, 4},
    {"village", 256, 400, 0, 0, 1000},
    {"frontier", 256, 400, 0, 0, 1000},
    {"colony", 256, 400, 0, 0, 1000},
    {"skirmish", 128, 300, 4},
    {"fiefdom", 96, 400, 4},
    {"maze", 255, 400, 0, 0, 200},
    {"village", 128, 1000, 0, 0, 200},
    {"colony", 128, 1000, 0, 0, 200},
};

World world_of(const Case& one) {
  Scenario scenario = *builtin_scenario(one.name);
  scenario.shape.width = scenario.shape.height = one.side;
  scenario.workers.effort = Effort::low;
  if (one.players > 0) scenario.players = one.players;
  if (one.cities > 0) scenario.cities = {one.cities, one.cities};
  if (one.units > 0) scenario.units.front() = {scenario.units.front().type, {one.units, one.units}};
  return *new_world(scenario);
}

struct Tally {
  double total = 0;
  double most = 0;
  int count = 0;

  void add(double value) {
    total += value;
    most = std::max(most, value);
    ++count;
  }
  [[nodiscard]] double mean() const { return total / std::max(count, 1); }
};

/// Returns each slice's time.
std::vector<double> think_in_slices(Game& game, const World& world, std::int64_t budget, Tally& work) {
  std::vector<double> times;
  double before = cpu_milliseconds();
  game.begin(world);
  for (Status status = Status::working; status == Status::working;) {
    Budget slice{budget};
    status = game.resume(slice);
    work.add(static_cast<double>(budget - slice.left));
    const double after = cpu_milliseconds();
    times.push_back(after - std::exchange(before, after));
  }
  return times;
}

/// Twins think about each turn, and each slice counts the shorter of their times. That leaves out the
/// machine's own stalls. The first turn, in which they allocate their memory, is left out too.
void measure(const Case& one, std::int64_t budget) {
  World world = world_of(one);
  std::array<Game, 2> twins;
  static_cast<void>(twins[1].advise(world));
  twins[0].step(world);
  Tally turns;
  Tally slices;
  Tally work;
  for (int turn = 1; turn < one.turns && !war_outcome(world).over; ++turn) {
    const std::vector<double> first = think_in_slices(twins[0], world, budget, work);
    const std::vector<double> second = think_in_slices(twins[1], world, budget, work);
    double whole = 0;
    for (std::size_t i = 0; i < first.size(); ++i) {
      slices.add(std::min(first[i], second.at(i)));
      whole += std::min(first[i], second[i]);
    }
    turns.add(whole);
    act(world, twins[0].finish());
  }
  const double per_budget = slices.total / (work.total / 2) * static_cast<double>(budget);
  std::printf("%-16s%5d%7d%9.2f%9.2f%7.1f%11.2f%9.2f%11.2f\n", one.name, one.side, turns.count + 1,
              turns.mean(), turns.most, turns.most / turns.mean(), per_budget, slices.most,
              work.most / static_cast<double>(budget));
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view wanted = argc > 1 ? argv[1] : "all";
  const std::int64_t budget = argc > 2 ? std::max(std::atoi(argv[2]), 1) : 60'000;
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  std::printf("%-16s%5s%7s%9s%9s%7s%11s%9s%11s\n", "scenario", "side", "turns", "mean ms", "most ms", "ratio",
              "budget ms", "slice ms", "most work");
  for (const Case& one : cases) {
    if (wanted == "all" || wanted == one.name) measure(one, budget);
  }
}
