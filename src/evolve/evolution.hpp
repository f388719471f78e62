// Genetic search for a strong commander. Nothing in it depends on where, or in what order, games are played.
#pragma once

#include <span>

#include "evolve/breeding.hpp"
#include "reeve/game.hpp"

namespace reeve::evolve {

inline constexpr int smallest_population = 2;
inline constexpr int largest_population = 10'000;
inline constexpr int largest_hall = 400;
inline constexpr int most_seats = 4;
/// A hall-of-famer's `toughness` is out of so much.
inline constexpr int full_marks = 1000;

/// How one game went for one seat.
struct Showing {
  std::uint64_t fired = 0;  ///< A bit for each of its rules.
  std::int32_t score = 0;   ///< Out of `full_marks`: by the result and how soon it came, or else by wealth.
  std::int32_t won = 0;
};
/// It is plain bytes, all 0 until the game is played.
using Verdict = std::array<Showing, most_seats>;

using Play = std::function<Verdict(int number, Game& game)>;
/// Returns `play(i, game)` for each i below `games`, on any threads and machines. Each thread should keep its
/// `Game`, since games with neighbouring numbers have the same map.
using Playground = std::function<std::vector<Verdict>(int games, const Play& play)>;
[[nodiscard]] std::vector<Verdict> on_this_thread(int games, const Play& play);

/// The consensus of one generation's parents.
struct Laureate {
  Genome genome;
  int generation = 0;
  int toughness = full_marks / 2;  ///< What it has lately scored against later generations.
};

/// All that a run is between two generations.
struct Lineage {
  int generation = 0;  ///< How many are done.
  std::int64_t games = 0;
  Random random;
  std::vector<Chromosome> population;
  std::vector<Laureate> hall;
};

/// A point of the learning curve.
struct Milestone {
  int generation = 0;
  int wins = 0;
  int games = 0;
};

class Evolution {
 public:
  /// The scenario must have a war and at most `most_seats` players, and outlive this.
  Evolution(const Scenario& scenario, Playground playground)
      : scenario_(scenario), playground_(std::move(playground)) {}

  [[nodiscard]] Lineage begin(int population, std::uint64_t seed) const;
  /// Plays one generation, and breeds the next.
  void advance(Lineage& lineage) const;
  /// The winner of a play-off between the last laureates, without the rules that never fire. Only the count
  /// of games changes, so a run may go on from here as if it had not been asked.
  [[nodiscard]] Genome crown(Lineage& lineage) const;
  /// How the laureates of some generations do against one sample of the whole hall.
  [[nodiscard]] std::vector<Milestone> learning_curve(const Lineage& lineage) const;

 private:
  struct Entrant;
  struct Table;

  [[nodiscard]] Table lay_table(Random& random, bool in_full) const;
  [[nodiscard]] Table against_hall(Lineage& lineage, std::span<Entrant* const> entrants, bool in_full) const;
  /// Plays the tables' games, and adds them to their entrants' records. Returns how many there were.
  int hold(std::span<Table> tables) const;
  void meet_peers(Lineage& lineage, std::vector<Entrant*> field) const;
  void meet_hall(Lineage& lineage, std::vector<Entrant*> field) const;
  /// All play the same games against the hall.
  void examine(Lineage& lineage, std::span<Entrant> entrants, int games, bool in_full) const;

  const Scenario& scenario_;
  Playground playground_;
};

}  // namespace reeve::evolve
