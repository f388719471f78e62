// One game of an evolution and its marks, and the means by which many are played anywhere.
#pragma once

#include "reeve/game.hpp"

namespace reeve::evolve {

inline constexpr int most_seats = 4;
inline constexpr int full_marks = 1000;
/// A horizon is the percentage of the turn limit at which a game is stopped.
inline constexpr int in_full = 100;

/// How one game went for one seat.
struct Showing {
  std::uint64_t fired = 0;  ///< A bit for each of its rules.
  std::int32_t score = 0;   ///< Out of `full_marks`: by the result and how soon it came, or else by wealth.
  std::int32_t won = 0;
};
/// It is plain bytes, all 0 until the game is played.
using Verdict = std::array<Showing, most_seats>;

/// Plays to the horizon, or until one side is far ahead.
[[nodiscard]] Verdict judge_game(Game& game, World world, int horizon);

/// A game's own way to play one out, in place of `judge_game`. Each seat of the world has its commander.
using Referee = std::function<Verdict(const World& start)>;
/// From nothing but the winner's seat, which is -1 for a draw.
[[nodiscard]] Verdict verdict_for(int winner, int seats);

using Play = std::function<Verdict(int number, Game& game)>;
/// Returns `play(i, game)` for each i below `games`, on any threads and machines. Each thread should keep its
/// `Game`, since games with neighbouring numbers have the same map.
using Playground = std::function<std::vector<Verdict>(int games, const Play& play)>;
[[nodiscard]] std::vector<Verdict> on_this_thread(int games, const Play& play);

}  // namespace reeve::evolve
