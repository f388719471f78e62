// The MAP argument, with --moves, --wrap and --legend, for every command that takes one.
#pragma once

#include <string>

#include "command.hpp"
#include "io/drawn_map.hpp"

namespace reeve::cli {

struct MapArgument {
  std::string path;
  std::string moves;  ///< Set it before `declare` to give a command a default of its own.
  std::string wrap;
  std::string legend;

  /// Adds MAP as the next positional argument. This object must stay in place until the line is parsed.
  void declare(CLI::App& command);
  [[nodiscard]] MapOptions options() const { return map_options(moves, wrap, legend); }
  [[nodiscard]] Result<DrawnMap> read() const;
  /// Its notes go to standard error.
  [[nodiscard]] Result<CostMap> load() const;
  /// The file's name without its folder, for a caption.
  [[nodiscard]] std::string name() const;
};

/// As in "a map of 40x30".
[[nodiscard]] std::string size_of(const Grid& grid);

/// Reads "X,Y", and refuses a tile that is off the map. `what` names it in the message, as in "start".
[[nodiscard]] Result<Tile> parse_tile_on(const Grid& grid, const std::string& what, const std::string& text);

}  // namespace reeve::cli
