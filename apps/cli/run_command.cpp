#include <chrono>
#include <ctime>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "base/util.hpp"
#include "game/act.hpp"
#include "game/patrols.hpp"
#include "game_arguments.hpp"
#include "interrupt.hpp"
#include "picture_arguments.hpp"
#include "reeve/ai/commander.hpp"
#include "reeve/io/files.hpp"
#include "reeve/text/game.hpp"
#include "run_report.hpp"
#include "terminal.hpp"
#include "world/expansion.hpp"
#include "world/village.hpp"

namespace reeve::cli {
namespace {

struct RunArguments {
  GameArguments game;
  PictureArguments pictures;
  int threads = -1;
  std::string save;
  bool explain = false;
  bool json = false;
};

void explain_turn(const World& world) {
  for (int player = 0; player < count(world.players); ++player) {
    const Side& side = world.players[player].side;
    if (!side.genome || side.out) continue;
    show_aside(
        fmt::format("{:>4} {:<10} {}", world.turn - 1, side.genome->name, describe_decision(world, player)));
  }
}

Result<Exit> run(const RunArguments& arguments) {
  Outputs outputs;
  Result<Start> start = arguments.game.load(threads_of(arguments.threads));
  REEVE_TRY(start);
  World& world = start->world;
  if (!start->seed && same_file(arguments.game.scenario, arguments.save)) outputs.may_replace(arguments.save);
  REEVE_TRY(outputs.check({arguments.save, arguments.pictures.image, arguments.pictures.film}));
  Result<Camera> camera = Camera::create(arguments.pictures, world, start->turns);
  REEVE_TRY(camera);
  Game game(parallel_on(arguments.threads));
  AiTime time;
  Watchdog watchdog;
  PatrolWatch rounds;
  promise_to_wind_up();
  for (int turn = 0; turn < start->turns && !war_outcome(world).over && !interrupted(); ++turn) {
    show_status(fmt::format("turn {} of {}", turn + 1, start->turns));
    camera->before_turn();
    std::chrono::duration<double, std::milli> taken{};
    std::clock_t used = 0;
    const Stopwatch watch = [&](const std::function<void()>& work) {
      used -= std::clock();
      const auto before = std::chrono::steady_clock::now();
      work();
      taken += std::chrono::steady_clock::now() - before;
      used += std::clock();
    };
    std::vector<Advice> advice;
    watch([&] { advice = game.advise(world); });
    const Events events = act(world, advice, watch);
    camera->after_thought(taken.count());
    if (turn > 0) {
      time.wall.add(taken.count());
      time.cpu.add(1e3 * static_cast<double>(used) / CLOCKS_PER_SEC);
      time.turns = turn;
    }
    if (has_empires(world.rules) || has_villagers(world.rules)) watchdog.observe(world, events);
    rounds.observe(world);
    if (arguments.explain) explain_turn(world);
  }
  show_status("");
  if (interrupted()) show_note(fmt::format("interrupted at turn {}", world.turn));
  outputs.write(arguments.save, [&] { return write_file(arguments.save, save_text(world)); });
  camera->finish(outputs);
  print_report(world, count(watchdog.stalls()) + count(rounds.stalls()), time, arguments.json);
  return outputs.exit();
}

}  // namespace

Action run_command(CLI::App& command) {
  const auto arguments = std::make_shared<RunArguments>();
  command.description("Play a scenario or a saved game");
  command.footer("Example:\n  reeve run homeland --seed 7 --turns 100 --image homeland.png");
  arguments->game.declare(command);
  arguments->pictures.declare(command);
  command.add_option("--threads", arguments->threads, "The result is the same for any number")
      ->check(CLI::Range(1, 1024));
  command.add_option("--save", arguments->save, "Write the game to this file at the end");
  command.add_flag("--explain", arguments->explain, "Print each commander's decisions on standard error");
  command.add_flag("--json", arguments->json, "Print one JSON object");
  return [arguments] { return run(*arguments); };
}

}  // namespace reeve::cli
