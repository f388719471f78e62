#include <CLI/CLI.hpp>

#include "base/util.hpp"
#include "command.hpp"
#include "microrts/server.hpp"
#include "outputs.hpp"
#include "reeve/io/files.hpp"
#include "reeve/io/games.hpp"
#include "reeve/text/rules.hpp"
#include "terminal.hpp"

namespace reeve::cli {
namespace {

struct MicrortsArguments {
  int port = 9898;
  std::string commander = "microrts";
  std::string rules;
  bool json = false;
};

[[maybe_unused]] microrts::Session session_for(const MicrortsArguments& arguments, const Genome& commander) {
  microrts::Session session(commander);
  session.on_game_over = [&](const World& world, const microrts::Session::Ending& end) {
    const char* result = end.winner == end.seat ? "won" : end.winner < 0 ? "drawn" : "lost";
    if (arguments.json) {
      show("{{\"result\":\"{}\",\"seat\":{},\"frames\":{},\"slowest_ms\":{:.2f}}}\n", result, end.seat,
           world.turn + 1, end.slowest_ms);
    } else {
      show("{} from seat {} on {}x{} in {} frames, the slowest of which took {:.1f} ms\n", result, end.seat,
           world.grid.width(), world.grid.height(), world.turn + 1, end.slowest_ms);
    }
    std::fflush(stdout);
  };
  session.on_rules = [&](const Rules& rules) {
    if (arguments.rules.empty()) return;
    if (const Result<> written = write_file(arguments.rules, rules_text(rules)); !written)
      show_error(written.error());
  };
  return session;
}

Result<Exit> run_microrts(const MicrortsArguments& arguments) {
  const Result<Genome> commander = read_genome(arguments.commander);
  REEVE_TRY(commander);
  REEVE_TRY(Outputs().check({arguments.rules}));
#ifdef REEVE_ASIO
  REEVE_TRY(serve_microrts(
      arguments.port, [&] { return session_for(arguments, *commander); },
      [](int port) { show_aside(fmt::format("Listening on 127.0.0.1 port {}", port)); }));
  return Exit::done;
#else
  return Error{"this reeve was built without Asio, which `reeve microrts` needs"};
#endif
}

}  // namespace

Action microrts_command(CLI::App& command) {
  const auto arguments = std::make_shared<MicrortsArguments>();
  command.description("Be a bot for microRTS, one game after another");
  command.footer("Example:\n  reeve microrts --port 9898");
  command.add_option("--port", arguments->port, "On 127.0.0.1; with 0, any that is free")
      ->check(CLI::Range(0, 65535))
      ->capture_default_str();
  command.add_option("--commander", arguments->commander, "A built-in name or a genome file")
      ->capture_default_str();
  command.add_option("--write-rules", arguments->rules, "Write the game's unit table to this file, as rules");
  command.add_flag("--json", arguments->json, "Print one JSON object for each game");
  return [arguments] { return run_microrts(*arguments); };
}

}  // namespace reeve::cli
