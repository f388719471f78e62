// What `match` and `evolve` share.
#pragma once

#include <optional>
#include <string>

#include "command.hpp"
#include "reeve/game.hpp"

namespace reeve::cli {

/// Where the games are played, and on how many threads. It must stay in place until the line is parsed.
struct WarArguments {
  std::string scenario = "skirmish";
  std::string rules;
  std::string size;
  std::optional<int> turns;
  std::uint64_t seed = 1;
  int threads = -1;  ///< For as many as there are cores.
  bool json = false;

  void declare(CLI::App& command);
  /// Refuses a scenario that has no war, or in which so many players cannot start, or that takes too much
  /// memory when the threads play so many games.
  [[nodiscard]] Result<Scenario> load(int players, int games = std::numeric_limits<int>::max()) const;
  [[nodiscard]] ParallelFor parallel() const { return parallel_on(threads); }
};

struct Rate {
  double rate = 0;
  double low = 0;
  double high = 0;
};

/// With Wilson's 95% interval.
[[nodiscard]] Rate win_rate(int wins, int games);

}  // namespace reeve::cli
