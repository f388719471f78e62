// Many games between some commanders, with the seats rotated.
#pragma once

#include <span>

#include "reeve/game.hpp"

namespace reeve::evolve {

/// A scenario's world for so many players, on the land that `map` picks.
[[nodiscard]] Result<World> stage(Scenario scenario, int players, std::uint64_t map);

/// Plays until the war is over, or `goes_on`, which is asked after each turn, says no. A `Game` that last
/// played on the same land is quicker.
WarOutcome play_out(Game& game, World& world, const std::function<bool(const World&)>& goes_on = {});

struct MatchReport {
  struct Record {
    int wins = 0;
    int draws = 0;  ///< Games that nobody won, and at whose end it was still in.
  };
  /// Summed over some sides of the games that had a winner.
  struct Arsenal {
    int sides = 0;
    std::vector<std::int64_t> units;  ///< By type.
    std::array<std::int64_t, facility_kinds> buildings{};
  };
  int games = 0;
  int conquests = 0;  ///< Games that ended before the turn limit.
  std::int64_t turns = 0;
  std::vector<Record> players;
  std::vector<int> seat_wins;
  Arsenal winners;
  Arsenal losers;
};

/// Each map is played once with each rotation of the seats. `progress` is told of the games done so far.
/// Any thread may ask `stopped` between maps. Once that holds, the report is of the maps begun, one at least.
/// A `host_game` plays each in place of Reeve, and returns the winner or -1.
[[nodiscard]] Result<MatchReport> play_match(const Scenario& scenario, std::span<const Genome> players,
                                             int games, std::uint64_t seed, const ParallelFor& parallel = {},
                                             const std::function<void(int)>& progress = {},
                                             const std::function<bool()>& stopped = {},
                                             const std::function<int(const World&)>& host_game = {});

}  // namespace reeve::evolve
