#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/util.hpp"
#include "game_arguments.hpp"
#include "memory.hpp"
#include "outputs.hpp"
#include "reeve/ai/workers.hpp"
#include "reeve/io/freeciv.hpp"
#include "terminal.hpp"
#include "world/names.hpp"

namespace reeve::cli {
namespace {

using Json = nlohmann::ordered_json;

struct OrdersArguments {
  std::string save;
  std::string out;
  FreecivSettings settings;
  int turns = WorkerPolicy{}.horizon;
  PlannerArguments planner;
  bool replace = false;
  int show = 4;
  bool json = false;
};

Result<> steer(const OrdersArguments& arguments, FreecivGame& game) {
  WorkerPolicy& policy = game.world().players[game.player()].workers;
  policy.horizon = std::min(arguments.turns, limits::horizon);
  policy.replace = arguments.replace;
  return arguments.planner.apply_to(policy, game.world().rules);
}

Advice plan(const World& world, int player) { return WorkerAi().advise(world, player, {.review_all = true}); }

std::string in_words(FreecivGame& game, Task task) {
  task.tile = game.native(task.tile);
  return describe_task(game.world(), task);
}

void print_table(FreecivGame& game, const std::vector<Advice::Plan>& plans, int most) {
  const World& world = game.world();
  show("Orders for {} {} of {}, from turn {}\n", plans.size(), plans.size() == 1 ? "worker" : "workers",
       name_of(world, game.player()), world.turn);
  for (const Advice::Plan& plan : plans) {
    const Unit& unit = *world.find(plan.unit);
    const Tile tile = game.native(unit.tile);
    show("\n{} {} at {},{}\n", world.rules.units[unit.type].name, unit.id.value, tile.x, tile.y);
    for (int i = 0; i < std::min(most, count(plan.tasks)); ++i) show("  {}\n", in_words(game, plan.tasks[i]));
    if (plan.tasks.empty()) show("  nothing that it can safely do\n");
    if (count(plan.tasks) > most) show("  and {} more\n", count(plan.tasks) - most);
  }
  if (!game.notes().empty()) show("\n");
  for (const std::string& note : game.notes()) show("Note: {}\n", note);
}

Json to_json(FreecivGame& game, const Advice::Plan& plan) {
  const World& world = game.world();
  Json tasks = Json::array();
  for (const Task& task : plan.tasks) {
    const Tile tile = game.native(task.tile);
    tasks.push_back({{"job", task.aim == Aim::work ? world.rules.jobs[task.job].name : "go"},
                     {"tile", {tile.x, tile.y}},
                     {"arrive", task.arrive},
                     {"finish", task.finish},
                     {"worth", task.reason.worth},
                     {"text", in_words(game, task)}});
  }
  return {{"id", plan.unit.value}, {"tasks", tasks}};
}

Result<Exit> give_orders(const OrdersArguments& arguments) {
  const double start = cpu_milliseconds();
  Outputs outputs;
  blame_memory_on("the save " + arguments.save);
  Result<FreecivGame> game = FreecivGame::read(arguments.save, arguments.settings);
  REEVE_TRY(game);
  REEVE_TRY(steer(arguments, *game));
  outputs.may_replace(arguments.save);
  if (arguments.out.empty()) return Error{"-o needs the name of a file"};
  REEVE_TRY(game->check_name(arguments.out));
  REEVE_TRY(outputs.check({arguments.out}));
  blame_memory_on(
      sizes_of(game->world().grid.shape(), count(game->world().players), count(game->world().units)));
  const double loaded = cpu_milliseconds();
  const Advice advice = plan(game->world(), game->player());
  const double planned = cpu_milliseconds();
  std::vector<Advice::Plan> plans = advice.plans;
  outputs.write(arguments.out, [&]() -> Result<> {
    Result<std::vector<Advice::Plan>> ordered = game->write(arguments.out, advice);
    REEVE_TRY(ordered);
    plans = *std::move(ordered);
    return {};
  });
  if (!arguments.json) {
    print_table(*game, plans, arguments.show);
    return outputs.exit();
  }
  Json report{{"player", game->player()},
              {"turn", game->world().turn},
              {"read_ms", loaded - start},
              {"plan_ms", planned - loaded},
              {"write_ms", cpu_milliseconds() - planned},
              {"notes", game->notes()},
              {"units", Json::array()}};
  for (const Advice::Plan& plan : plans) report["units"].push_back(to_json(*game, plan));
  show("{}\n", json_text(report));
  return outputs.exit();
}

}  // namespace

Action orders_command(CLI::App& command) {
  const auto arguments = std::make_shared<OrdersArguments>();
  command.description("Plan one player's workers in a Freeciv 3.0, 3.1 or 3.2 save, and write their orders");
  command.footer("Example:\n  reeve orders game.sav.xz -o out.sav --player 0");
  command.add_option("SAVE", arguments->save, "A saved game, compressed or not")->required();
  command.add_option("-o,--output", arguments->out, "The save to write")->required();
  command.add_option("--player", arguments->settings.player, "A number, or a leader, nation or user")
      ->capture_default_str();
  command
      .add_option("--turns", arguments->turns,
                  fmt::format("Turns of output that count; more than {0} count as {0}", limits::horizon))
      ->check(CLI::Range(1, std::numeric_limits<int>::max()).description(""))
      ->capture_default_str();
  arguments->planner.declare(command);
  command.add_flag("--replace", arguments->replace, "Allow a mine to replace irrigation, and the like");
  command
      .add_option("--freeciv-data", arguments->settings.data,
                  "Folders of rule sets, with colons between them, in place of Freeciv's search path")
      // The colon tells a folder that was named from the same one as the default.
      ->transform([](const std::string& folders) { return folders + ":"; });
  command.add_option("--show", arguments->show, "Tasks to print for each worker")
      ->check(CLI::Range(0, 1000))
      ->capture_default_str();
  command.add_flag("--json", arguments->json, "Print one JSON object");
  return [arguments] { return give_orders(*arguments); };
}

}  // namespace reeve::cli
