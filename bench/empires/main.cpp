// Plays `archipelago` on many seeds and kinds of map, and times it with 8 players on 256x256.
// Usage: bench_empires [CASE [SEEDS [FIRST_SEED]]]
#include <cstdlib>

#include <fmt/format.h>

#include "base/util.hpp"
#include "clock.hpp"
#include "game/watchdog.hpp"
#include "reeve/ai/empires.hpp"
#include "reeve/text/game.hpp"

namespace reeve::bench {
namespace {

struct Case {
  std::string name;
  int seeds;
  void (*change)(Scenario&);
};

std::vector<Case> cases() {
  return {{"plain", 50, [](Scenario&) {}},
          {"hex", 10, [](Scenario& game) { game.shape.layout = Layout::hex_odd_rows; }},
          {"wrap", 10, [](Scenario& game) { game.shape.wrap_x = game.shape.wrap_y = true; }},
          {"fog", 10, [](Scenario& game) { game.fog = true; }},
          {"crowded", 10, [](Scenario& game) { game.players = 16; }},
          {"everything", 10, [](Scenario& game) {
             game.empire = {.develop_everything = true, .least_site = 150, .disband = true};
           }}};
}

struct Sums {
  int stalled = 0;
  int finished = 0;  ///< Games that ended with no job left and no city unlinked.
  int last_job = 0;  ///< The latest turn on which one was finished.
  int refused = 0;
  int cities = 0;
  int units = 0;
  IslandCount islands;
  int least_percent = 100;
};

void play(World world, std::uint64_t seed, Sums& sums) {
  Game game;
  Watchdog watchdog;
  while (world.turn < 600) {
    const Events events = game.step(world);
    watchdog.observe(world, events);
    sums.refused += static_cast<int>(std::ranges::count(events, Happening::refused, &Event::what));
    if (std::ranges::count(events, Happening::finished_job, &Event::what) > 0)
      sums.last_job = std::max(sums.last_job, world.turn);
  }
  for (const Watchdog::Stall& stall : watchdog.stalls())
    fmt::print("  seed {}: unit {} stalled at {},{} by turn {}\n", seed, stall.unit.value, stall.tile.x,
               stall.tile.y, stall.turn);
  int left = 0;
  for (int player = 0; player < count(world.players); ++player) {
    const Backlog work = backlog(world, player);
    left += work.jobs_left + work.unlinked_cities;
  }
  if (left > 0) fmt::print("  seed {}: {} jobs and links left\n", seed, left);
  const IslandCount islands = count_islands(world);
  sums.stalled += count(watchdog.stalls());
  sums.finished += left == 0 ? 1 : 0;
  sums.cities += count(world.cities);
  sums.units += count(world.units);
  sums.islands = {sums.islands.settled + islands.settled, sums.islands.habitable + islands.habitable};
  sums.least_percent = std::min(sums.least_percent, 100 * islands.settled / std::max(1, islands.habitable));
}

Result<> survey(Scenario scenario, const Case& one, int seeds, int first) {
  one.change(scenario);
  Sums sums;
  for (scenario.seed = first; std::cmp_less(scenario.seed - first, seeds); ++scenario.seed) {
    Result<World> world = new_world(scenario);
    REEVE_TRY(world);
    play(*std::move(world), scenario.seed, sums);
  }
  fmt::print(
      "{:<11}{} seeds: {} stalled; islands {}/{}, at worst {}%; {} finished, by turn {}; "
      "a game has {} cities, {} units, {} refusals\n",
      one.name, seeds, sums.stalled, sums.islands.settled, sums.islands.habitable, sums.least_percent,
      sums.finished, sums.last_job, sums.cities / seeds, sums.units / seeds, sums.refused / seeds);
  return {};
}

/// On one thread. `EmpireAi` is asked a second time, to show its share.
Result<> scale(Scenario scenario) {
  constexpr int span = 50;
  scenario.shape.width = scenario.shape.height = 256;
  scenario.players = 8;
  scenario.workers.effort = Effort::low;
  Result<World> world = new_world(scenario);
  REEVE_TRY(world);
  Game game;
  std::vector<EmpireAi> empires(scenario.players);
  while (world->turn < 300) {
    double all = 0;
    double most = 0;
    double share = 0;
    for (int turn = 0; turn < span; ++turn) {
      const double start = cpu_milliseconds();
      const std::vector<Advice> advice = game.advise(*world);
      const double thought = cpu_milliseconds();
      for (int player = 0; player < scenario.players; ++player)
        static_cast<void>(empires[player].advise(*world, player));
      share += cpu_milliseconds() - thought;
      all += thought - start;
      most = std::max(most, thought - start);
      act(*world, advice);
    }
    fmt::print(
        "scale      to turn {}: {} cities, {} units; {:.1f} ms a turn, at most {:.1f}; EmpireAi {:.1f}\n",
        world->turn, count(world->cities), count(world->units), all / span, most, share / span);
  }
  return {};
}

Result<> run(const std::string& only_case, int seeds, int first) {
  const Result<Scenario> scenario = builtin_scenario("archipelago");
  REEVE_TRY(scenario);
  bool known = only_case.empty() || only_case == "scale";
  for (const Case& one : cases()) {
    if (!only_case.empty() && only_case != one.name) continue;
    known = true;
    REEVE_TRY(survey(*scenario, one, seeds > 0 ? seeds : one.seeds, first));
  }
  if (!known) return Error{"there is no case \"" + only_case + "\""};
  return only_case.empty() || only_case == "scale" ? scale(*scenario) : Result<>{};
}

}  // namespace
}  // namespace reeve::bench

int main(int argc, char** argv) {
  const reeve::Result<> outcome = reeve::bench::run(
      argc > 1 ? argv[1] : "", argc > 2 ? std::atoi(argv[2]) : 0, argc > 3 ? std::atoi(argv[3]) : 1);
  if (!outcome) fmt::print(stderr, "{}\n", outcome.error().message());
  return outcome ? 0 : 2;
}
