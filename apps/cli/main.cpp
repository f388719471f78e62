#include <cstdio>
#include <map>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "command.hpp"

namespace reeve::cli {
// Each declares its arguments on the subcommand that it is given.
#define COMMAND(name) Action name##_command(CLI::App& command);
#include "commands.inc"
#undef COMMAND

namespace {

constexpr int bad_input = 2;

int run(int argc, char** argv) {
  CLI::App app("Reeve: unit AI for tile-based strategy games.", "reeve");
  app.set_version_flag("--version", "reeve " REEVE_VERSION);
  app.footer("Example:\n  reeve run --image homeland.png");
  app.require_subcommand(1);
  std::map<std::string, Action> actions;
#define COMMAND(name) actions[#name] = name##_command(*app.add_subcommand(#name));
#include "commands.inc"
#undef COMMAND
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : bad_input;
  }
  const Result<Exit> outcome = actions.at(app.get_subcommands().front()->get_name())();
  if (outcome) return static_cast<int>(*outcome);
  fmt::print(stderr, "{}\n", outcome.error().message());
  return bad_input;
}

}  // namespace
}  // namespace reeve::cli

int main(int argc, char** argv) {
  try {
    return reeve::cli::run(argc, argv);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "reeve: %s\n", error.what());
    return reeve::cli::bad_input;
  }
}
