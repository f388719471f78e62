// The arguments that choose a game and its settings.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "command.hpp"
#include "io/inputs.hpp"
#include "reeve/game.hpp"

namespace reeve::cli {

/// Reads "WxH" into a shape. Empty text changes nothing.
[[nodiscard]] Result<> parse_size(const std::string& text, Shape& shape);

/// As in "a map of 40x30 with 2 players and 16 units".
[[nodiscard]] std::string sizes_of(const Shape& shape, int players, std::int64_t units);

/// --effort and --weights. It must stay in place until the line is parsed.
struct PlannerArguments {
  std::string effort;
  std::vector<int> weights;

  void declare(CLI::App& command);
  [[nodiscard]] Result<> apply_to(WorkerPolicy& policy, const Rules& rules) const;
};

struct Start {
  World world;
  int turns = 0;                      ///< How many to play.
  std::optional<std::uint64_t> seed;  ///< A saved game has none.
  Paths sources{};  ///< The files that it was made from, which a save must not replace. A saved game is not
                    ///< one.
};

/// SCENARIO and what overrides it. It must stay in place until the line is parsed.
struct GameArguments {
  std::string scenario = "homeland";
  std::string map;
  std::string legend;
  std::string size;
  std::string moves;
  std::string wrap;
  std::optional<std::uint64_t> seed;
  std::optional<int> turns;
  std::optional<int> players;
  std::optional<int> cities;
  std::optional<int> units;
  std::string workers;
  std::string finish;
  std::vector<std::string> commanders;
  PlannerArguments planner;

  void declare(CLI::App& command);
  [[nodiscard]] Result<Start> load(int threads = 1) const;
};

}  // namespace reeve::cli
