#include <cmath>
#include <numbers>

#include <CLI/CLI.hpp>
#include <fmt/compile.h>
#include <fmt/format.h>

#include "base/util.hpp"
#include "map_argument.hpp"
#include "memory.hpp"
#include "outputs.hpp"
#include "reeve/draw/paths.hpp"
#include "reeve/io/maps.hpp"
#include "reeve/io/pictures.hpp"
#include "terminal.hpp"

namespace reeve::cli {
namespace {

struct PathArguments {
  MapArgument map;
  std::string start;
  std::string goal;
  std::string scenario;
  int landmarks = 0;
  PathOptions options;
  std::string image;
  bool json = false;
};

struct Answers {
  std::vector<Path> paths;
  double setup_ms = 0;
  double query_us = 0;

  [[nodiscard]] auto with(Status status) const { return std::ranges::count(paths, status, &Path::status); }
};

Result<std::vector<MapQuery>> queries_of(const PathArguments& arguments, const Grid& grid) {
  if (!arguments.scenario.empty()) return read_queries(arguments.scenario, grid);
  if (arguments.goal.empty()) return Error{"give a start and a goal, as in 3,4 20,9, or --scen FILE"};
  const Result<Tile> start = parse_tile_on(grid, "start", arguments.start);
  REEVE_TRY(start);
  const Result<Tile> goal = parse_tile_on(grid, "goal", arguments.goal);
  REEVE_TRY(goal);
  return std::vector<MapQuery>{{*start, *goal}};
}

/// Reading a file builds the map too, so to time the building alone it is done once more.
double milliseconds_to_build(const CostMap& map) {
  const double before = cpu_milliseconds();
  const CostMap rebuilt(map.grid(), map.settings(), map.weights());
  return cpu_milliseconds() - before;
}

Answers answer(const PathArguments& arguments, CostMap& map, const std::vector<MapQuery>& queries) {
  Answers answers;
  const double before = cpu_milliseconds();
  map.set_landmarks(arguments.landmarks);
  answers.setup_ms = cpu_milliseconds() - before;
  answers.setup_ms += milliseconds_to_build(map);
  PathOptions options = arguments.options;
  options.list_visited = !arguments.image.empty() && arguments.scenario.empty();
  Pathfinder finder;
  for (const MapQuery& query : queries) {
    const double asked = cpu_milliseconds();
    const Path& path = finder.find(map, query.start, query.goal, options);
    answers.query_us += (cpu_milliseconds() - asked) * 1000 / count(queries);
    answers.paths.push_back(path);
  }
  return answers;
}

/// In straight steps onto plain ground, with the true square root of 2 that benchmark files use.
double length(const CostMap& map, const Path& path) {
  const Grid& grid = map.grid();
  Cost diagonals = 0;
  for (int i = 1; grid.directions() == 8 && i < count(path.tiles); ++i) {
    const Offset step = grid.offset(path.tiles[i - 1], path.tiles[i]);
    if (step.u != 0 && step.v != 0) diagonals += map.weight(path.tiles[i]);
  }
  const double excess =
      map.settings().diagonals_cost_more ? diagonal_step - std::numbers::sqrt2 * straight_step : 0;
  return (static_cast<double>(path.cost) - excess * static_cast<double>(diagonals)) / straight_step;
}

/// A scenario's paths may hold millions of tiles, which a JSON document would take gigabytes to hold.
void print_json(const CostMap& map, const Answers& answers) {
  show(R"({{"queries":[)");
  for (const Path& path : answers.paths) {
    fmt::memory_buffer tiles;
    for (const Tile tile : path.tiles)
      fmt::format_to(fmt::appender(tiles), FMT_COMPILE(",[{},{}]"), tile.x, tile.y);
    const bool found = !path.tiles.empty();
    fmt::print(R"({}{{"status":"{}","cost":{},"path":[{}]}})", &path == answers.paths.data() ? "" : ",",
               name(path.status), found ? fmt::format("{:.6f}", length(map, path)) : "null",
               fmt::to_string(tiles).substr(found ? 1 : 0));
  }
  show("],\"setup_ms\":{:.3f},\"query_us\":{:.3f}}}\n", answers.setup_ms, answers.query_us);
}

const char* obstacle(const CostMap& map, const MapQuery& query) {
  if (!map.walkable(query.start)) return "the start is a wall";
  return map.walkable(query.goal) ? "no way leads to the goal" : "the goal is a wall";
}

void print_one(const CostMap& map, const MapQuery& query, const Path& path) {
  show("status  {}{}\n", name(path.status),
       path.status == Status::reached ? "" : fmt::format(": {}", obstacle(map, query)));
  if (path.tiles.empty()) return;
  show("cost    {:.3f}\nsteps   {}\npath   ", length(map, path), count(path.tiles) - 1);
  constexpr int at_each_end = 6;
  for (int i = 0; i < count(path.tiles); ++i) {
    if (i < at_each_end || i >= count(path.tiles) - at_each_end) {
      show(" {},{}", path.tiles[i].x, path.tiles[i].y);
    } else if (i == at_each_end) {
      show(" ...");
    }
  }
  show("\n");
}

void print_many(const CostMap& map, const std::vector<MapQuery>& queries, const Answers& answers) {
  int as_listed = 0;
  for (int i = 0; i < count(queries); ++i) {
    const Path& path = answers.paths[i];
    if (path.status == Status::reached && std::abs(length(map, path) - queries[i].length) <= 0.01)
      ++as_listed;
  }
  show("queries      {}\nreached      {}, {} at the file's length\n", queries.size(),
       answers.with(Status::reached), as_listed);
  for (const Status status : {Status::partial, Status::unreachable}) {
    if (answers.with(status) > 0) show("{:<13}{}\n", name(status), answers.with(status));
  }
  show("set-up       {:.1f} ms\neach query   {:.1f} us\n", answers.setup_ms, answers.query_us);
}

Result<> draw_answers(const PathArguments& arguments, const CostMap& map,
                      const std::vector<MapQuery>& queries, const Answers& answers) {
  return write_picture(arguments.image, map.grid(), [&](const draw::Painter& painter) {
    draw::draw_paths(painter, map, answers.paths);
    std::string details = fmt::format("{} of {} reached", answers.with(Status::reached), queries.size());
    if (arguments.scenario.empty()) {
      const Path& path = answers.paths.front();
      details = path.tiles.empty() ? obstacle(map, queries.front())
                                   : fmt::format("{}, cost {:.2f}, {} tiles visited", name(path.status),
                                                 length(map, path), path.visited.size());
      if (path.tiles.empty()) painter.mark(queries.front().start, draw::Mark::disc, draw::player_colour(0));
      if (path.status != Status::reached)
        painter.mark(queries.front().goal, draw::Mark::cross, draw::player_colour(1));
    }
    painter.caption(arguments.map.name(), details);
  });
}

Result<Exit> find_paths(const PathArguments& arguments) {
  REEVE_TRY(check_image_option(arguments.image));
  Outputs outputs;
  Result<CostMap> map = arguments.map.load();
  REEVE_TRY(map);
  const Result<std::vector<MapQuery>> queries = queries_of(arguments, map->grid());
  REEVE_TRY(queries);
  REEVE_TRY(outputs.check({arguments.image}));
  blame_memory_on(fmt::format("{} with {} landmarks and {} queries", size_of(map->grid()),
                              arguments.landmarks, queries->size()));
  const Answers answers = answer(arguments, *map, *queries);
  outputs.write(arguments.image, [&] { return draw_answers(arguments, *map, *queries, answers); });
  if (arguments.json) {
    print_json(*map, answers);
  } else if (arguments.scenario.empty()) {
    print_one(*map, queries->front(), answers.paths.front());
  } else {
    print_many(*map, *queries, answers);
  }
  return outputs.exit(answers.with(Status::unreachable) == 0 ? Exit::done : Exit::no_solution);
}

}  // namespace

Action path_command(CLI::App& command) {
  const auto arguments = std::make_shared<PathArguments>();
  command.description("Find the cheapest path between two tiles, or for each query of a scenario");
  command.footer(
      "Examples:\n  reeve path arena.map 3,4 40,31 --image path.png\n  reeve path arena.map --scen "
      "arena.map.scen");
  arguments->map.declare(command);
  CLI::Option* start = command.add_option("START", arguments->start, "A tile, as X,Y from the top left");
  command.add_option("GOAL", arguments->goal, "Another");
  command.add_option("--scen", arguments->scenario, "A Moving AI scenario, in place of the two tiles")
      ->excludes(start);
  command
      .add_option("--landmarks", arguments->landmarks,
                  "Prepare this many, to search mixed costs faster; 8 is usual")
      ->check(CLI::Range(0, 32));
  command.add_flag("--nearest", arguments->options.nearest,
                   "If the goal cannot be reached, go as near as can be");
  command.add_flag("--straight", arguments->options.straight,
                   "Among equally cheap paths, keep to straight lines");
  command.add_option("--image", arguments->image,
                     "Draw the path over the tiles visited, to a .png or .svg file");
  command.add_flag("--json", arguments->json, "Print one JSON object");
  return [arguments] { return find_paths(*arguments); };
}

}  // namespace reeve::cli
