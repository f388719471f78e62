#include <ctime>
#include <numeric>

#include <CLI/CLI.hpp>
#include <fmt/chrono.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include "base/util.hpp"
#include "freeciv/live_game.hpp"
#include "freeciv_picture.hpp"
#include "game_arguments.hpp"
#include "reeve/io/files.hpp"
#include "reeve/io/freeciv.hpp"
#include "reeve/io/pictures.hpp"
#include "terminal.hpp"

namespace reeve::cli {
namespace {

constexpr int usual_freeciv_port = 5556;

struct FreecivArguments {
  LiveSettings live{.server = {.program = "freeciv-server"}, .plan = {.data = FreecivSettings{}.data}};
  std::optional<int> port;
  PlannerArguments planner;
  std::string image;
  bool json = false;
};

/// Where Freeciv's client looks for games to load.
Result<std::filesystem::path> usual_saves_folder() {
  const char* home = std::getenv("HOME");
  if (home == nullptr) return Error{"HOME is not set, so name the file for the game with --save"};
  const std::filesystem::path folder = std::filesystem::path(home) / ".freeciv" / "saves";
  std::error_code problem;
  std::filesystem::create_directories(folder, problem);
  if (problem) return Error{problem.message() + ": name the file for the game with --save", folder};
  return folder;
}

Result<LiveSettings> settings_for(const FreecivArguments& arguments) {
  LiveSettings settings = arguments.live;
  WorkerPolicy policy;
  Rules rules;
  rules.yields = {{"food"}, {"shields"}, {"trade"}};
  REEVE_TRY(arguments.planner.apply_to(policy, rules));
  settings.plan.effort = policy.effort;
  settings.plan.weights = arguments.planner.weights;
  settings.port = arguments.port.value_or(settings.no_client ? usual_freeciv_port : 0);
  const Result<std::filesystem::path> saves =
      settings.no_client && !settings.save.empty() ? Error{} : usual_saves_folder();
  if (saves && !settings.no_client) settings.server.saves = *saves;
  if (!settings.save.empty()) return settings;
  REEVE_TRY(saves);
  const std::time_t now = std::time(nullptr);
  settings.save = *saves / fmt::format("reeve-{:%Y%m%d-%H%M%S}.sav.gz", *std::localtime(&now));
  return settings;
}

Result<> check_files(const LiveSettings& settings, const std::string& image, Outputs& outputs) {
  for (const std::string& input : {settings.server.game, settings.server.script}) {
    if (!input.empty()) REEVE_TRY(read_file(input));
  }
  if (same_file(settings.server.game, settings.save)) outputs.may_replace(settings.save);
  REEVE_TRY(check_image_option(image));
  return outputs.check({settings.save, image});
}

Result<> draw_plan(const std::string& image, const std::optional<freeciv::live::TurnPlan>& plan) {
  if (!plan)
    return Error{"there is no plan to draw, since no turn ended with a worker in Reeve's hands", image};
  return draw_freeciv_plan(image, plan->world, plan->player);
}

nlohmann::ordered_json mean_and_max(const std::vector<double>& times) {
  if (times.empty()) return {{"mean", 0}, {"max", 0}};
  return {{"mean", std::reduce(times.begin(), times.end()) / count(times)}, {"max", std::ranges::max(times)}};
}

void report_sitting(const LiveOutcome& outcome, const std::string& save, bool json) {
  const freeciv::live::Totals& totals = outcome.totals;
  if (json) {
    nlohmann::ordered_json report{{"turns", totals.turns},
                                  {"orders", totals.orders},
                                  {"aborted", totals.aborted},
                                  {"failures", totals.failures},
                                  {"plan_ms", mean_and_max(totals.plan_ms)},
                                  {"wait_ms", mean_and_max(totals.wait_ms)},
                                  {"save", nullptr}};
    if (outcome.saved) report["save"] = save;
    return show("{}\n", json_text(report));
  }
  show("Turns    {}\nOrders   {}\nAborted  {}\n", totals.turns, totals.orders, totals.aborted);
  if (totals.failures > 0) show("Failures {}\n", totals.failures);
  if (outcome.saved) show("Saved as {}\n", save);
}

Result<Exit> play_freeciv(const FreecivArguments& arguments) {
  if (geteuid() == 0) return Error{"Freeciv's server will not run as root: run this as an ordinary user"};
  Outputs outputs;
  const Result<LiveSettings> settings = settings_for(arguments);
  REEVE_TRY(settings);
  REEVE_TRY(check_files(*settings, arguments.image, outputs));
#ifdef REEVE_ASIO
  const Result<LiveOutcome> outcome = play_live(*settings, outputs);
#else
  const Result<LiveOutcome> outcome =
      Error{"this reeve was built without Asio: install libasio-dev, and build it again"};
#endif
  REEVE_TRY(outcome);
  outputs.write(arguments.image, [&] { return draw_plan(arguments.image, outcome->last_plan); });
  report_sitting(*outcome, settings->save, arguments.json);
  if (outcome->failure) return *outcome->failure;
  return outputs.exit();
}

}  // namespace

Action freeciv_command(CLI::App& command) {
  const auto arguments = std::make_shared<FreecivArguments>();
  LiveSettings& live = arguments->live;
  command.description("Play Freeciv, with Reeve behind the key for an automatic worker");
  command.footer("Example:\n  reeve freeciv game.sav.xz");
  CLI::Option* game =
      command.add_option("SAVE", live.server.game, "A saved game or a scenario; without it, a new game");
  command.add_option("--save", live.save,
                     "Where the game is kept, turn by turn; by default in ~/.freeciv/saves");
  command.add_option("--player", live.player, "Whom to play in SAVE: a number, or a leader, nation or user")
      ->needs(game);
  CLI::Option* no_client = command.add_flag(
      "--no-client", live.no_client, "Wait for one client, start when it joins, and end when it leaves");
  command
      .add_option("--port", arguments->port, "On 127.0.0.1; 0 for any. With --no-client the default is 5556")
      ->check(CLI::Range(0, 65535));
  command.add_option("--client", live.client, "Freeciv's client, if not the first that is installed")
      ->excludes(no_client);
  command.add_option("--server", live.server.program, "Freeciv's server")->capture_default_str();
  command.add_option("--read", live.server.script, "A file of commands for the server to run first");
  command.add_option("--freeciv-data", live.plan.data,
                     "Folders of rule sets, with colons between them, in place of Freeciv's search path");
  command.add_option("--turns", live.plan.horizon, "Turns of output that count")
      ->check(CLI::Range(1, limits::horizon))
      ->capture_default_str();
  arguments->planner.declare(command);
  command.add_option("--image", arguments->image, "Draw the last plan to a .png or .svg file");
  command.add_flag("--json", arguments->json, "Print one JSON object");
  return [arguments] { return play_freeciv(*arguments); };
}

}  // namespace reeve::cli
