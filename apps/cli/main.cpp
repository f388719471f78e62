#include <cerrno>
#include <cstdio>
#include <cstring>
#include <map>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "command.hpp"
#include "command_line.hpp"
#include "interrupt.hpp"
#include "memory.hpp"
#include "terminal.hpp"

namespace reeve::cli {
// Each declares its arguments on the subcommand that it is given.
#define COMMAND(name) Action name##_command(CLI::App& command);
#include "commands.inc"
#undef COMMAND

namespace {

Result<Exit> run(int argc, char** argv) {
  CLI::App app("Reeve: unit AI for tile-based strategy games.", "reeve");
  app.set_version_flag("--version", "reeve " REEVE_VERSION);
  app.footer("Example:\n  reeve run --image homeland.png");
  app.require_subcommand(1);
  std::map<std::string, Action> actions;
#define COMMAND(name) actions[#name] = name##_command(*app.add_subcommand(#name));
#include "commands.inc"
#undef COMMAND
  if (const std::optional<Exit> over = parse_command_line(app, argc, argv)) return *over;
  return actions.at(app.get_subcommands().front()->get_name())();
}

Exit run_and_report(int argc, char** argv) {
  Result<Exit> outcome;
  try {
    outcome = run(argc, argv);
  } catch (const std::exception& error) {
    outcome = Error{cause_of(error), "reeve"};
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    outcome = Error{std::string("cannot write: ") + std::strerror(errno), "standard output"};
  if (!outcome) show_error(outcome.error());
  return outcome ? *outcome : Exit::bad_input;
}

}  // namespace
}  // namespace reeve::cli

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  reeve::cli::catch_interrupts();
  const reeve::cli::Exit status = reeve::cli::run_and_report(argc, argv);
  reeve::cli::end_if_interrupted();
  return static_cast<int>(status);
}
