// Reading a command line, for both programs.
#pragma once

#include <optional>

#include "command.hpp"

namespace reeve::cli {

/// Fills in the arguments that were declared. Returns a status if the program is over, as after --help.
[[nodiscard]] std::optional<Exit> parse_command_line(CLI::App& app, int argc, char** argv);

}  // namespace reeve::cli
