#include <numbers>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "base/util.hpp"
#include "map_argument.hpp"
#include "outputs.hpp"
#include "reeve/draw/scouts.hpp"
#include "reeve/io/pictures.hpp"
#include "terminal.hpp"

namespace reeve::cli {
namespace {

struct ScoutArguments {
  MapArgument map;
  std::string start;
  std::string goal;
  int sight = 8;
  std::string image;
  bool json = false;
};

struct Trip {
  ScoutTeam team;
  Status status = Status::unreachable;
  std::vector<Tile> tiles;  ///< As walked; empty if the start is a wall.
  double cost = 0;

  [[nodiscard]] const Scout& scout() const { return team.scouts.front(); }
};

/// In straight steps onto plain ground. Over thousands of steps, 577 / 408 would drift from the true root
/// of 2.
double length_of_step(const CostMap& map, Tile from, const Scout::Step& step) {
  const int direction = step.direction;
  if (direction == Scout::Step::by_link)
    return static_cast<double>(map.step_cost(from, step.tile)) / straight_step;
  const bool longer = map.grid().is_diagonal(direction) && map.settings().diagonals_cost_more;
  const auto cost = static_cast<double>(map.step_cost(from, direction));
  return longer ? cost / diagonal_step * std::numbers::sqrt2 : cost / straight_step;
}

Trip make_trip(const CostMap& map, Tile start, Tile goal, int sight) {
  Trip trip{{.belief = Belief::blank(map.grid(), map.settings()),
             .scouts = {{.tile = start, .sight = sight, .order = {Behaviour::travel, goal}}}}};
  if (!map.walkable(start)) return trip;
  Eyes eyes;
  ScoutPlanner planner;
  for (Scout& scout = trip.team.scouts.front();; scout.tile = scout.next()) {
    trip.tiles.push_back(scout.tile);
    eyes.look(trip.team, map);
    planner.plan(trip.team);
    trip.status = scout.status;
    if (scout.status != Status::working) return trip;
    trip.cost += length_of_step(map, scout.tile, scout.path.at(1));
  }
}

void print_json(const Trip& trip) {
  std::string tiles;
  for (const Tile tile : trip.tiles)
    tiles += fmt::format("{}[{},{}]", tiles.empty() ? "" : ",", tile.x, tile.y);
  show(R"({{"status":"{}","cost":{:.6f},"path":[{}],"replans":{}}})"
       "\n",
       name(trip.status), trip.cost, tiles, trip.scout().replans);
}

void print_table(const Trip& trip) {
  if (trip.tiles.empty()) return show("status   unreachable: the start is a wall\n");
  const Belief& belief = trip.team.belief;
  const bool walled = belief.weights[trip.scout().order.goal] == wall;
  const char* cause = walled ? ": the goal is a wall" : ": no way leads to the goal";
  show("status   {}{}\n", name(trip.status), trip.status == Status::reached ? "" : cause);
  show("cost     {:.3f}\nsteps    {}\nreplans  {}\n", trip.cost, count(trip.tiles) - 1, trip.scout().replans);
  show("seen     {} of {} tiles\n", belief.grid.size() - std::ranges::count(belief.seen, Belief::never),
       belief.grid.size());
}

Result<> draw_trip(const ScoutArguments& arguments, const CostMap& map, const Trip& trip) {
  return write_picture(arguments.image, map.grid(), [&](const draw::Painter& painter) {
    const bool reached = trip.status == Status::reached;
    draw::draw_belief(painter, trip.team.belief, [&](Tile tile) { return map.weight(tile); });
    painter.path(trip.tiles, draw::player_colour(0));
    painter.mark(trip.tiles.empty() ? trip.scout().tile : trip.tiles.front(), draw::Mark::disc,
                 draw::player_colour(0));
    painter.mark(trip.scout().order.goal, reached ? draw::Mark::flag : draw::Mark::cross,
                 draw::player_colour(1));
    painter.caption(arguments.map.name(), fmt::format("{}, cost {:.2f}, {} replans", name(trip.status),
                                                      trip.cost, trip.scout().replans));
  });
}

Result<Exit> scout(const ScoutArguments& arguments) {
  REEVE_TRY(check_image_option(arguments.image));
  Outputs outputs;
  const Result<CostMap> map = arguments.map.load();
  REEVE_TRY(map);
  const Result<Tile> start = parse_tile_on(map->grid(), "start", arguments.start);
  REEVE_TRY(start);
  const Result<Tile> goal = parse_tile_on(map->grid(), "goal", arguments.goal);
  REEVE_TRY(goal);
  REEVE_TRY(outputs.check({arguments.image}));
  const Trip trip = make_trip(*map, *start, *goal, arguments.sight);
  outputs.write(arguments.image, [&] { return draw_trip(arguments, *map, trip); });
  if (arguments.json) {
    print_json(trip);
  } else {
    print_table(trip);
  }
  return outputs.exit(trip.status == Status::reached ? Exit::done : Exit::no_solution);
}

}  // namespace

Action scout_command(CLI::App& command) {
  const auto arguments = std::make_shared<ScoutArguments>();
  command.description("Walk between two tiles, knowing only what has been seen on the way");
  command.footer("Example:\n  reeve scout arena.map 3,4 40,31 --sight 5 --image walk.png");
  arguments->map.declare(command);
  command.add_option("START", arguments->start, "A tile, as X,Y from the top left")->required();
  command.add_option("GOAL", arguments->goal, "Another")->required();
  command.add_option("--sight", arguments->sight, "How many tiles away it sees; walls block the view")
      ->check(CLI::Range(1, 1'000'000))
      ->capture_default_str();
  command.add_option("--image", arguments->image, "Draw the walk and what was seen, to a .png or .svg file");
  command.add_flag("--json", arguments->json, "Print one JSON object");
  return [arguments] { return scout(*arguments); };
}

}  // namespace reeve::cli
