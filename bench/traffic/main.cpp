// Traffic on the Moving AI MAPF benchmark, with every plan and tick judged by the tests' referee.
// Usage: bench_traffic [first|improve|live|puzzles|lifelong|steady|groups|mixed] [part of a map's name]
#include <cstdlib>
#include <numeric>
#include <stdexcept>

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/util.hpp"
#include "clock.hpp"
#include "reeve/io/maps.hpp"
#include "traffic/referee.hpp"
#include "traffic/trips.hpp"

namespace reeve {
namespace {

struct Case {
  std::string name;
  int units = 0;  ///< 0 for a puzzle, which uses all of its rows.
};

long peak_mb() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss / 1024;
}

template <class T>
T need(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message());
  return *std::move(result);
}

void need_no(const std::string& fault) {
  if (!fault.empty()) throw std::runtime_error(fault);
}

CostMap load_map(const std::string& name) {
  return need(
      read_map(std::filesystem::path(std::getenv("REEVE_DATA")) / (name + ".map"), {.moves = Moves::four}));
}

struct Problem {
  explicit Problem(const Case& which) : map(load_map(stem(which))) {
    const std::string file = stem(which) + (which.units > 0 ? "-random-1.scen" : ".scen");
    for (const MapQuery& row :
         need(read_queries(std::filesystem::path(std::getenv("REEVE_DATA")) / file, map.grid()))) {
      if (which.units == 0 || count(trips) < which.units) trips.push_back({row.start, row.goal});
    }
  }
  static std::string stem(const Case& which) {
    return (which.units > 0 ? "traffic/" : "traffic/puzzles/") + which.name;
  }

  [[nodiscard]] std::string judged(const MovePlan& plan) const {
    need_no(referee::fault_in_plan(map, trips, plan));
    const std::int64_t cost = referee::sum_of_costs(plan);
    return fmt::format("cost {:6} = {:.3f} x bound", cost,
                       static_cast<double>(cost) / static_cast<double>(fewest_steps(map, trips)));
  }

  CostMap map;
  std::vector<Trip> trips;
};

/// Ticks, and keeps the times of all ticks but the first.
struct Stopwatch {
  const TrafficReport& tick(Traffic& traffic) {
    const std::vector<Mover> before = judging ? referee::movers(traffic) : std::vector<Mover>{};
    const double start = cpu_milliseconds();
    const TrafficReport& report = traffic.tick();
    const double took = cpu_milliseconds() - start;
    if (judging) need_no(referee::fault_in_tick(traffic, before));
    if (++ticks > 1) {
      times.push_back(took);
      work += report.work;
    }
    return report;
  }
  [[nodiscard]] std::string figures() const {
    return fmt::format("{} ticks of {} work, mean {:.3f} ms, longest {:.2f} ms, {} MB", ticks, work / ticks,
                       std::reduce(times.begin(), times.end()) / count(times), std::ranges::max(times),
                       peak_mb());
  }

  bool judging = false;
  int ticks = 0;
  std::int64_t work = 0;
  std::vector<double> times{};
};

/// Every run does the same, so the shorter of a tick's two times leaves out most of a shared machine's
/// stalls. The referee would flush the caches between ticks, so it watches a third run.
std::string timed_then_judged(const std::function<std::string(Stopwatch&)>& run) {
  Stopwatch timed;
  const std::string outcome = run(timed);
  const std::string figures = timed.figures();
  Stopwatch again;
  run(again);
  std::ranges::transform(timed.times, again.times, again.times.begin(), std::ranges::min);
  Stopwatch judged{.judging = true};
  if (run(judged) != outcome || judged.work != timed.work) throw std::runtime_error("two runs differ");
  return fmt::format("{}, {}; longest in both of two runs {:.2f} ms", outcome, figures,
                     std::ranges::max(again.times));
}

std::string plan_ahead(const Case& which, double limit_ms) {
  const Problem problem(which);
  const double start = cpu_milliseconds();
  MovePlanner planner = need(MovePlanner::create(problem.map, problem.trips));
  Budget budget;
  if (planner.solve(budget) != Status::reached) throw std::runtime_error("no plan");
  while (cpu_milliseconds() - start < limit_ms && planner.improve(budget = {50'000})) {
  }
  const MovePlan plan = planner.plan();
  const std::string spent = fmt::format("{:7.1f} ms, {} MB", cpu_milliseconds() - start, peak_mb());
  return problem.judged(plan) + ", " + spent;
}

Traffic send_all(const Problem& problem) {
  Traffic traffic(problem.map);
  for (int i = 0; i < count(problem.trips); ++i) {
    need(traffic.add({i}, problem.trips[i].start));
    traffic.order(UnitId{i}, problem.trips[i].goal);
  }
  return traffic;
}

std::string live(const Case& which) {
  const Problem problem(which);
  Traffic traffic = send_all(problem);
  MovePlan plan(problem.trips.size());
  Stopwatch watch;
  for (bool last = false; !last; watch.tick(traffic)) {
    for (int i = 0; i < count(plan); ++i) plan[i].push_back(traffic.find({i})->tile);
    last = traffic.calm() || watch.ticks > 20'000;
  }
  return problem.judged(plan) + ", " + watch.figures();
}

/// Any other tile of the same region.
Tile random_goal(const CostMap& map, Tile from, Random& random) {
  for (;;) {
    const Tile tile = map.grid().tile(random.below(map.grid().size()));
    if (tile != from && map.connected(from, tile)) return tile;
  }
}

/// A new goal on each arrival. The first `warm_up` ticks are not counted.
std::string lifelong(const Case& which, int warm_up, std::uint64_t seed, Stopwatch& watch) {
  const Problem problem(which);
  Traffic traffic = send_all(problem);
  std::vector<Trip> trips = problem.trips;
  Random random{seed};
  int goals = 0;
  for (int tick = 0; tick < warm_up + 1000; ++tick) {
    if (tick == warm_up) watch = {.judging = watch.judging};
    for (const UnitId unit : watch.tick(traffic).arrived) {
      Trip& trip = trips[unit.value];
      goals += tick >= warm_up && traffic.find(unit)->tile == trip.goal ? 1 : 0;
      trip.goal = random_goal(problem.map, trip.goal, random);
      traffic.order(unit, trip.goal);
    }
  }
  return fmt::format("{:.2f} goals a tick", static_cast<double>(goals) / watch.ticks);
}

/// 10,000 units in groups of one size. Each group gets a new goal when nine in ten of it have settled.
std::string groups(const Case& which, Stopwatch& watch) {
  const CostMap map = load_map("paths/Berlin_0_512");
  Traffic traffic(map);
  Random random{1};
  const Tile square{256, 256};
  std::vector<std::vector<UnitId>> armies(10'000 / which.units);
  std::int64_t made = 0;
  for (std::vector<UnitId>& army : armies) {
    for (const Tile tile : map.grid().within(random_goal(map, square, random), 20 * which.units)) {
      if (count(army) < which.units && map.connected(square, tile) && traffic.add({made}, tile))
        army.push_back({made++});
    }
  }
  std::int64_t steps = 0;
  int orders = 0;
  while (watch.ticks < 600) {
    for (const std::vector<UnitId>& army : armies) {
      const auto is_busy = [&](UnitId unit) { return !traffic.find(unit)->waypoints.empty(); };
      if (10 * std::ranges::count_if(army, is_busy) > count(army)) continue;
      traffic.order(army, random_goal(map, square, random));
      ++orders;
    }
    steps += count(watch.tick(traffic).stepped);
  }
  return fmt::format("{} units, {} orders, {} steps a tick", made, orders, steps / watch.ticks);
}

/// Units of four sizes, each with a new goal as it arrives: of every 25, one is 4x4, two are 3x3 and five
/// 2x2.
std::string mixed(const Case& which, Stopwatch& watch) {
  const CostMap map = load_map("traffic/" + which.name);
  Traffic traffic(map);
  for (const int size : {2, 3, 4})
    need(traffic.add_class(CostMap(map.grid(), {.unit_size = size}, map.weights())));
  Random random{1};
  const auto send = [&](UnitId unit) {
    traffic.order(unit, random_goal(traffic.map_for(unit), traffic.find(unit)->tile, random));
  };
  for (int made = 0; made < which.units;) {
    const int size_class = made % 25 < 1 ? 3 : made % 25 < 3 ? 2 : made % 25 < 8 ? 1 : 0;
    const Tile tile = map.grid().tile(random.below(map.grid().size()));
    const Tile far = map.grid().tile(random.below(map.grid().size()));
    const bool has_room = map.grid().steps(tile, far) > 20 && traffic.map(size_class).connected(tile, far);
    if (has_room && traffic.add({made}, tile, {.movement_class = size_class})) send({made++});
  }
  std::vector<int> last_step(which.units);
  int goals = 0;
  int longest = 0;
  while (watch.ticks < 1000) {
    const TrafficReport& report = watch.tick(traffic);
    for (const UnitId unit : report.stepped) last_step[unit.value] = watch.ticks;
    longest = std::max(longest, watch.ticks - std::ranges::min(last_step));
    goals += count(report.arrived);
    for (const UnitId unit : report.arrived) send(unit);
  }
  return fmt::format("{:.2f} goals a tick, longest halt {}", static_cast<double>(goals) / watch.ticks,
                     longest);
}

/// Measures in a process of its own, so that the peak of memory is its own too.
bool measure(const std::string& label, const std::function<std::string()>& body) {
  std::fflush(stdout);
  if (fork() == 0) {
    try {
      fmt::print("{:42} {}\n", label, body());
    } catch (const std::exception& error) {
      fmt::print("{:42} FAILED: {}\n", label, error.what());
      std::exit(1);
    }
    std::exit(0);
  }
  int status = 0;
  wait(&status);
  return status == 0;
}

bool run(const std::string& part, const std::string& filter) {
  const std::vector<Case> cases{{"random-32-32-20", 400},
                                {"maze-32-32-2", 300},
                                {"random-64-64-20", 1000},
                                {"room-64-64-8", 1000},
                                {"warehouse-20-40-10-2-2", 1000},
                                {"ost003d", 1000},
                                {"den520d", 1000},
                                {"Paris_1_256", 1000}};
  const std::vector<Case> puzzles{{"tunnel"}, {"corners"},   {"string"},
                                  {"tree"},   {"connector"}, {"loop-chain"}};
  bool sound = true;
  const auto each = [&](const std::string& name, const std::vector<Case>& list, const auto& body) {
    for (const Case& which : list) {
      if (!name.starts_with(part) || which.name.find(filter) == std::string::npos) continue;
      sound &= measure(name + " " + which.name, [&] { return body(which); });
    }
  };
  each("first", cases, [](const Case& which) { return plan_ahead(which, 0); });
  each("improve", cases, [](const Case& which) { return plan_ahead(which, 5000); });
  each("live", cases, live);
  each("puzzles ahead", puzzles, [](const Case& which) { return plan_ahead(which, 1000); });
  each("puzzles live", puzzles, live);
  for (const int seed : {1, 2, 3, 4, 5}) {
    each(fmt::format("lifelong {}", seed), {cases.front()}, [&](const Case& which) {
      return timed_then_judged([&](Stopwatch& watch) { return lifelong(which, 0, seed, watch); });
    });
  }
  each("steady", {cases.back()}, [](const Case& which) {
    return timed_then_judged([&](Stopwatch& watch) { return lifelong(which, 200, 1, watch); });
  });
  each("groups", {{"of 20", 20}, {"of 100", 100}, {"of 1000", 1000}}, [](const Case& which) {
    return timed_then_judged([&](Stopwatch& watch) { return groups(which, watch); });
  });
  each("mixed", {{"den520d", 400}, {"Paris_1_256", 1000}}, [](const Case& which) {
    return timed_then_judged([&](Stopwatch& watch) { return mixed(which, watch); });
  });
  return sound;
}

}  // namespace
}  // namespace reeve

int main(int argc, char** argv) try {
  if (std::getenv("REEVE_DATA") == nullptr) {
    fmt::print("Skipped: REEVE_DATA does not name the folder of benchmark files.\n");
    return 0;
  }
  return reeve::run(argc > 1 ? argv[1] : "", argc > 2 ? argv[2] : "") ? 0 : 1;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
