// What the commands of `reeve` share. Each command is one file, NAME_command.cpp.
#pragma once

#include <functional>
#include <string>

#include "reeve/io/maps.hpp"

namespace CLI {
class App;
}

namespace reeve::cli {

/// A command that returns an `Error` ends with `bad_input` too.
enum class Exit : int { done = 0, no_solution = 1, bad_input = 2 };

/// Runs a command once its arguments are parsed.
using Action = std::function<Result<Exit>()>;

/// Reads "X,Y".
[[nodiscard]] Result<Tile> parse_tile(const std::string& text);

/// From --moves, --wrap and --legend, each of which may be empty.
[[nodiscard]] MapOptions map_options(const std::string& moves, const std::string& wrap,
                                     const std::string& legend);

/// The processor time that the calling thread has used.
[[nodiscard]] double cpu_milliseconds();

/// So many threads, or with -1 as many as there are cores.
[[nodiscard]] ParallelFor parallel_on(int threads);
/// How many of those work at once.
[[nodiscard]] int threads_of(int threads);

}  // namespace reeve::cli
