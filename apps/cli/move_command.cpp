#include <chrono>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "base/util.hpp"
#include "interrupt.hpp"
#include "map_argument.hpp"
#include "memory.hpp"
#include "outputs.hpp"
#include "reeve/io/files.hpp"
#include "reeve/io/maps.hpp"
#include "reeve/io/pictures.hpp"
#include "reeve/move_planner.hpp"
#include "reeve/traffic.hpp"
#include "terminal.hpp"
#include "traffic/trips.hpp"

namespace reeve::cli {
namespace {

constexpr double default_patience = 60;  ///< Seconds in which to find any plan, if no limit is given.
constexpr std::int64_t slice = 50'000;   ///< The work between two looks at the clock.

struct MoveArguments {
  MapArgument map;
  std::string scenario;
  int units = 0;
  double time_limit = 0;
  bool live = false;
  std::string output;
  bool no_header = false;
  std::string image;
  bool json = false;
};

struct Outcome {
  MovePlan plan;
  std::string failure;  ///< Empty if every unit is on its goal.
  std::int64_t lower_bound = 0;
  double first_ms = 0;

  [[nodiscard]] std::int64_t sum_of_costs() const {
    std::int64_t sum = 0;
    for (const auto& path : plan) sum += count(path) - 1;
    return sum;
  }
  [[nodiscard]] int makespan() const {
    int longest = 0;
    for (const auto& path : plan) longest = std::max(longest, count(path) - 1);
    return longest;
  }
};

class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds > 0 ? seconds : default_patience) {}

  [[nodiscard]] bool passed() const {
    return interrupted() || std::chrono::duration<double>(Clock::now() - start_).count() >= seconds_;
  }
  [[nodiscard]] std::string excuse() const {
    return interrupted() ? "it was interrupted" : fmt::format("no plan was found in {} s", seconds_);
  }

 private:
  using Clock = std::chrono::steady_clock;
  double seconds_;
  Clock::time_point start_ = Clock::now();
};

Result<std::vector<Trip>> read_trips(const MoveArguments& arguments, const CostMap& map) {
  const Result<std::vector<MapQuery>> rows = read_queries(arguments.scenario, map.grid());
  REEVE_TRY(rows);
  const int wanted = arguments.units > 0 ? arguments.units : std::max(1, count(*rows));
  if (wanted > count(*rows)) {
    return Error{fmt::format("it has {} rows, too few for --units {}", rows->size(), wanted),
                 arguments.scenario};
  }
  std::vector<Trip> trips;
  for (const MapQuery& row : std::span(*rows).first(wanted)) trips.push_back({row.start, row.goal});
  const Result<> checked = check_trips(map, trips);
  if (checked) return trips;
  const Error& error = checked.error();
  return Error{error.cause, arguments.scenario, error.line > 0 ? (*rows)[error.line - 1].line : 0};
}

Result<Outcome> plan_ahead(const CostMap& map, const std::vector<Trip>& trips, double time_limit) {
  const Deadline deadline(time_limit);
  const double start = cpu_milliseconds();
  Result<MovePlanner> planner = MovePlanner::create(map, trips);
  REEVE_TRY(planner);
  Status status = Status::working;
  for (Budget budget; status == Status::working && !deadline.passed();)
    status = planner->solve(budget = {slice});
  Outcome outcome{.first_ms = cpu_milliseconds() - start};
  bool improving = status == Status::reached && time_limit > 0;
  for (Budget budget; improving && !deadline.passed();) improving = planner->improve(budget = {slice});
  outcome.plan = planner->plan();
  outcome.lower_bound = planner->lower_bound();
  if (status == Status::unreachable) outcome.failure = "no plan exists";
  if (status == Status::partial) outcome.failure = "the search ran out of memory";
  if (status == Status::working) outcome.failure = deadline.excuse();
  return outcome;
}

std::string why_unfinished(const Traffic& traffic, const std::vector<Trip>& trips) {
  for (int i = 0; i < count(trips); ++i) {
    const Mover& unit = *traffic.find({i});
    if (unit.tile == trips[i].goal) continue;
    if (unit.blocker) return fmt::format("unit {} is blocked by unit {}", i + 1, unit.blocker.value + 1);
    return fmt::format("unit {} cannot get to its goal", i + 1);
  }
  return {};
}

Result<Outcome> move_live(const CostMap& map, const std::vector<Trip>& trips, double time_limit) {
  const Deadline deadline(time_limit);
  const double start = cpu_milliseconds();
  // There is no frame to keep to, and in a plan file every step takes one tick.
  Traffic traffic(map, {.work_per_tick = 5'000'000});
  Outcome outcome;
  for (int i = 0; i < count(trips); ++i) {
    REEVE_TRY(traffic.add({i}, trips[i].start, {.speed = impassable}));
    traffic.order(UnitId{i}, trips[i].goal);
    outcome.plan.push_back({trips[i].start});
  }
  for (int step = 1; !traffic.calm() && !deadline.passed(); ++step) {
    for (const UnitId unit : traffic.tick().stepped) {
      std::vector<Tile>& path = outcome.plan[unit.value];
      path.resize(step, Tile{path.back()});
      path.push_back(traffic.find(unit)->tile);
    }
  }
  outcome.first_ms = cpu_milliseconds() - start;
  outcome.failure = why_unfinished(traffic, trips);
  if (!outcome.failure.empty() && !traffic.calm()) outcome.failure = deadline.excuse();
  if (!outcome.failure.empty()) outcome.plan.clear();
  outcome.lower_bound = fewest_steps(map, trips);
  return outcome;
}

std::string plan_file(const MoveArguments& arguments, const Outcome& outcome) {
  const auto positions = [&](int step) {
    std::string line;
    for (const auto& path : outcome.plan) {
      const Tile tile = path[std::min(step, count(path) - 1)];
      line.append("(").append(std::to_string(tile.x)).append(",").append(std::to_string(tile.y)).append("),");
    }
    return line;
  };
  const int makespan = outcome.makespan();
  std::string text = fmt::format(
      "agents={}\nmap_file={}\nsolver=reeve\nsolved=1\nsoc={}\nsoc_lb={}\nmakespan={}\nstarts={}\ngoals={}"
      "\nsolution=\n",
      outcome.plan.size(), arguments.map.name(), outcome.sum_of_costs(), outcome.lower_bound, makespan,
      positions(0), positions(makespan));
  if (arguments.no_header) text.clear();
  for (int step = 0; step <= makespan; ++step) text += fmt::format("{}:{}\n", step, positions(step));
  return text;
}

std::string summary(const Outcome& outcome) {
  if (!outcome.failure.empty()) return "Not solved: " + outcome.failure;
  return fmt::format("sum of costs {}, lower bound {}, makespan {}", outcome.sum_of_costs(),
                     outcome.lower_bound, outcome.makespan());
}

void draw_plan(const draw::Painter& painter, const CostMap& map, const std::vector<Trip>& trips,
               const Outcome& outcome) {
  constexpr int colours = 8;
  painter.cost_map(map);
  for (int i = 0; i < count(outcome.plan); ++i) {
    std::vector<Tile> path = outcome.plan[i];
    path.erase(std::unique(path.begin(), path.end()), path.end());
    painter.path(path, {draw::player_colour(i % colours).rgb, count(trips) > 50 ? 0.3F : 0.8F}, 0.12F);
  }
  for (int i = 0; i < count(trips); ++i) {
    painter.mark(trips[i].goal, draw::Mark::ring, draw::player_colour(i % colours));
    painter.mark(trips[i].start, draw::Mark::dot, draw::player_colour(i % colours));
  }
  painter.caption(fmt::format("{} units, dot to ring", trips.size()), summary(outcome));
}

void print(const Outcome& outcome, int units, bool json) {
  const bool solved = outcome.failure.empty();
  if (json) {
    show(
        R"({{"solved":{},"units":{},"sum_of_costs":{},"lower_bound":{},"makespan":{},"first_plan_ms":{:.3f},"cause":"{}"}})"
        "\n",
        solved, units, outcome.sum_of_costs(), outcome.lower_bound, outcome.makespan(), outcome.first_ms,
        outcome.failure);
  } else if (solved) {
    show(
        "Units          {}\nSum of costs   {}\nLower bound    {}\nMakespan       {}\nFirst plan in  {:.1f} "
        "ms\n",
        units, outcome.sum_of_costs(), outcome.lower_bound, outcome.makespan(), outcome.first_ms);
  } else {
    show("{}\n", summary(outcome));
  }
}

Result<Exit> move(const MoveArguments& arguments) {
  REEVE_TRY(check_image_option(arguments.image));
  Outputs outputs;
  const Result<CostMap> map = arguments.map.load();
  REEVE_TRY(map);
  const Result<std::vector<Trip>> trips = read_trips(arguments, *map);
  REEVE_TRY(trips);
  REEVE_TRY(outputs.check({arguments.output, arguments.image}));
  blame_memory_on(fmt::format("{} with {} units", size_of(map->grid()), trips->size()));
  promise_to_wind_up();
  const Result<Outcome> outcome =
      (arguments.live ? move_live : plan_ahead)(*map, *trips, arguments.time_limit);
  REEVE_TRY(outcome);
  const bool solved = outcome->failure.empty();
  if (solved)
    outputs.write(arguments.output,
                  [&] { return write_file(arguments.output, plan_file(arguments, *outcome)); });
  const auto scene = [&](const draw::Painter& painter) { draw_plan(painter, *map, *trips, *outcome); };
  outputs.write(arguments.image, [&] { return write_picture(arguments.image, map->grid(), scene); });
  print(*outcome, count(*trips), arguments.json);
  return outputs.exit(solved ? Exit::done : Exit::no_solution);
}

}  // namespace

Action move_command(CLI::App& command) {
  const auto arguments = std::make_shared<MoveArguments>();
  command.description("Take many units to their goals without a collision");
  command.footer(
      "Example:\n  reeve move room.map --scen room.scen --units 400 --moves 4 --time-limit 5 -o plan.txt");
  arguments->map.declare(command);
  command
      .add_option("--scen", arguments->scenario, "A Moving AI scenario: each row is a unit's start and goal")
      ->required();
  command.add_option("--units", arguments->units, "How many of its rows to use; all if left out")
      ->check(CLI::Range(1, limits::units));
  command
      .add_option("--time-limit", arguments->time_limit,
                  "Seconds to find a plan and improve it; without it, stop at the first plan or after 60")
      ->check(CLI::Range(0.0, 1e9).description(""));
  command.add_flag("--live", arguments->live, "Only give the orders and tick, as a game would");
  CLI::Option* output =
      command.add_option("-o,--output", arguments->output, "The plan to write, as MAPF visualizers read it");
  command
      .add_flag("--no-header", arguments->no_header, "Write only its steps, as the web MAPF visualizer needs")
      ->needs(output);
  command.add_option("--image", arguments->image, "Draw the paths to a .png or .svg");
  command.add_flag("--json", arguments->json, "Print one JSON object");
  return [arguments] { return move(*arguments); };
}

}  // namespace reeve::cli
