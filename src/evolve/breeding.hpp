// Chromosomes: at random, by crossover and by mutation, and the genomes that they stand for.
#pragma once

#include <span>

#include "reeve/rules.hpp"

namespace reeve::evolve {

/// A genome as a row of numbers in which each place always means the same: a threshold, or one rule's rank,
/// sense or action. So a child can take each from either parent, and every game tests them all at once.
using Chromosome = std::vector<int>;

/// The most rules that a bred genome has.
inline constexpr int longest_genome = 16;

/// Whether it has the right length, and each of its numbers means something.
[[nodiscard]] bool is_sound(const Chromosome& chromosome);
[[nodiscard]] Genome express(const Chromosome& chromosome);
/// The commonest choice in each place, or for a threshold or a rank, the median.
[[nodiscard]] Chromosome consensus(std::span<const Chromosome> population);

/// It draws only on the actions and senses that mean something under some rules, with so many players.
class Breeder {
 public:
  Breeder(const Rules& rules, int players, Random& random);

  [[nodiscard]] Chromosome any_chromosome();
  [[nodiscard]] Chromosome cross(const Chromosome& mother, const Chromosome& father);
  void mutate(Chromosome& chromosome);
  /// Gives a genome another win threshold, and mostly another style: it founds no city, only raids, makes
  /// only anti-air, founds cities with less care, or never strikes and plays for the turn limit.
  void restyle(Genome& genome);

 private:
  [[nodiscard]] int draw(int place);
  [[nodiscard]] int any_action();
  [[nodiscard]] int any_condition();

  Random& random_;
  int longest_ending_;
  std::vector<Action> actions_;  ///< Those that are drawn more often are in it more often.
  std::vector<int> senses_;
};

/// Keeps the rules whose bits are set.
void keep_rules(Genome& genome, Set kept);

}  // namespace reeve::evolve
