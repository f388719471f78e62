// Plays `homeland` under each worker method: what it gains, whether it finishes, and what a large realm
// costs. Usage: bench_workers [gain|finish|scale [SEEDS]]
#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <sys/resource.h>

#include "base/util.hpp"
#include "clock.hpp"
#include "reeve/text/game.hpp"

namespace reeve::bench {
namespace {

Result<double> output_after(Scenario scenario, WorkerMethod method, int turns) {
  scenario.workers.method = method;
  Result<World> world = new_world(scenario);
  REEVE_TRY(world);
  for (Game game; world->turn < turns;) game.step(*world);
  double output = 0;
  for (std::size_t i = 0; i < world->rules.yields.size(); ++i)
    output += static_cast<double>(world->players[0].tally.yields[i] * world->rules.yields[i].weight);
  return output;
}

Result<> gain(Scenario scenario, std::string_view label, int seeds) {
  double sum = 0;
  double least = std::numeric_limits<double>::max();
  const double start = cpu_milliseconds();
  for (scenario.seed = 1; std::cmp_less_equal(scenario.seed, seeds); ++scenario.seed) {
    const Result<double> none = output_after(scenario, WorkerMethod::none, 100);
    REEVE_TRY(none);
    const double ratio = (*output_after(scenario, WorkerMethod::planned, 100) - *none) /
                         (*output_after(scenario, WorkerMethod::staged, 100) - *none);
    sum += ratio;
    least = std::min(least, ratio);
  }
  fmt::print("gain    {:<15}planned/staged {:.3f}, at worst {:.3f}; {} seeds, {:.0f} ms each\n", label,
             sum / seeds, least, seeds, (cpu_milliseconds() - start) / seeds);
  return {};
}

Result<> gains(Scenario scenario, int seeds) {
  REEVE_TRY(gain(scenario, "default", seeds));
  Scenario hasty = scenario;
  hasty.workers.effort = Effort::low;
  REEVE_TRY(gain(hasty, "low effort", seeds));
  scenario.spread = 0;
  return gain(scenario, "packed cities", seeds);
}

/// A game counts as finished only if it is so on its last turn.
Result<> finish(Scenario scenario, WorkerMethod method, int seeds) {
  scenario.workers.method = method;
  int finished = 0;
  int last_job = 0;
  for (scenario.seed = 1; std::cmp_less_equal(scenario.seed, seeds); ++scenario.seed) {
    Result<World> world = new_world(scenario);
    REEVE_TRY(world);
    for (Game game; world->turn < 3000;) {
      if (std::ranges::count(game.step(*world), Happening::finished_job, &Event::what) > 0)
        last_job = std::max(last_job, world->turn);
    }
    const Backlog left = backlog(*world, 0);
    if (left.jobs_left + left.unlinked_cities + left.workers_away == 0) {
      ++finished;
    } else {
      fmt::print("  seed {}: {} jobs, {} cities unlinked, {} workers away\n", scenario.seed, left.jobs_left,
                 left.unlinked_cities, left.workers_away);
    }
  }
  fmt::print("finish  {:<15}{} of {} seeds; the last job was done on turn {}\n",
             method == WorkerMethod::planned ? "planned" : "staged", finished, seeds, last_job);
  return {};
}

Result<> scale(Scenario scenario, int side, int cities) {
  scenario.shape.width = scenario.shape.height = side;
  scenario.cities = {cities, cities};
  scenario.units[0] = {.type = scenario.units[0].type, .count = {2 * cities, 2 * cities}};
  scenario.workers.effort = Effort::low;
  Result<World> world = new_world(scenario);
  REEVE_TRY(world);
  Game game;
  game.step(*world);
  double sum = 0;
  double most = 0;
  while (world->turn < scenario.turns) {
    const double start = cpu_milliseconds();
    const std::vector<Advice> advice = game.advise(*world);
    const double taken = cpu_milliseconds() - start;
    sum += taken;
    most = std::max(most, taken);
    act(*world, advice);
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  fmt::print("scale   {0}x{0}, {1} cities: {2:.1f} ms a turn, at most {3:.1f}; {4} MB\n", side, cities,
             sum / (scenario.turns - 1), most, usage.ru_maxrss / 1024);
  return {};
}

Result<> run(const std::string& name, int seeds) {
  const Result<Scenario> scenario = builtin_scenario("homeland");
  REEVE_TRY(scenario);
  if (!name.empty() && name != "gain" && name != "finish" && name != "scale")
    return Error{"there is no case \"" + name + "\""};
  if (name.empty() || name == "gain") REEVE_TRY(gains(*scenario, seeds > 0 ? seeds : 20));
  if (name.empty() || name == "finish") {
    REEVE_TRY(finish(*scenario, WorkerMethod::planned, seeds > 0 ? seeds : 50));
    REEVE_TRY(finish(*scenario, WorkerMethod::staged, seeds > 0 ? seeds : 50));
  }
  if (name.empty() || name == "scale") {
    REEVE_TRY(scale(*scenario, 162, 100));
    REEVE_TRY(scale(*scenario, 512, 1000));
  }
  return {};
}

}  // namespace
}  // namespace reeve::bench

int main(int argc, char** argv) {
  const reeve::Result<> outcome =
      reeve::bench::run(argc > 1 ? argv[1] : "", argc > 2 ? std::atoi(argv[2]) : 0);
  if (!outcome) fmt::print(stderr, "{}\n", outcome.error().message());
  return outcome ? 0 : 2;
}
