// Genetic search for a strong commander. Nothing in it depends on where, or in what order, games are played.
#pragma once

#include "evolve/contest.hpp"

namespace reeve::evolve {

inline constexpr int smallest_population = 2;
inline constexpr int largest_population = 10'000;
inline constexpr int largest_hall = 400;

/// A point of the learning curve.
struct Milestone {
  int generation = 0;
  int wins = 0;
  int games = 0;
};

/// About how long the generations after `first` take, up to `last`, where one without a race takes 1.
[[nodiscard]] std::int64_t effort(int first, int last);

class Evolution {
 public:
  /// The scenario must have a war and at most `most_seats` players, and outlive this.
  Evolution(const Scenario& scenario, Playground playground, Referee referee = {})
      : scenario_(scenario), playground_(std::move(playground)), referee_(std::move(referee)) {}

  /// Plays for the best openings, and gives each to some random chromosomes.
  [[nodiscard]] Lineage begin(int population, std::uint64_t seed) const;
  /// Plays one generation, and breeds the next.
  void advance(Lineage& lineage) const;
  /// The winner of a play-off between the last laureates, without the rules that never fire. Only the count
  /// of games changes, so a run may go on from here as if it had not been asked.
  [[nodiscard]] Genome crown(Lineage& lineage) const;
  /// How the laureates of some generations do against one sample of the whole hall.
  [[nodiscard]] std::vector<Milestone> learning_curve(const Lineage& lineage) const;

 private:
  const Scenario& scenario_;
  Playground playground_;
  Referee referee_;
};

}  // namespace reeve::evolve
