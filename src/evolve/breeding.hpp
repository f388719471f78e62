// New chromosomes: at random, by crossover and by mutation.
#pragma once

#include "evolve/chromosome.hpp"

namespace reeve::evolve {

/// A rule with one sense and one action.
struct Habit {
  war::Sense sense{};
  Action action{};
  bool operator==(const Habit&) const = default;
};
/// The first rules of a genome, which build its economy.
using Opening = std::vector<Habit>;

/// Whether some rules leave it to the commander what to make, and do not only give it roles to fill. Under
/// such rules a plain doctrine already plays a whole game, so a search starts from that.
[[nodiscard]] bool has_roster(const Rules& rules);

/// It draws only on the actions and senses that mean something under some rules, with so many players.
class Breeder {
 public:
  Breeder(const Rules& rules, int players, Random& random);

  /// Every sense with each action that builds an economy under the rules.
  [[nodiscard]] std::vector<Habit> habits() const;
  [[nodiscard]] Chromosome any_chromosome(const Opening& opening);
  /// For a roster: it earns, makes what is best, and assaults when it can win.
  [[nodiscard]] static Chromosome doctrine();
  /// With `keeps_opening`, the child has its mother's, and no other rule goes before it.
  [[nodiscard]] Chromosome cross(const Chromosome& mother, const Chromosome& father, bool keeps_opening);
  void mutate(Chromosome& chromosome, bool keeps_opening);
  /// About a hundred that differ in one way each: an action of the core, a threshold, or a trait more or
  /// less.
  [[nodiscard]] std::vector<Chromosome> neighbours(const Chromosome& chromosome);
  /// Itself, and one for each habit, which ends its opening in place of the traits with that action.
  [[nodiscard]] std::vector<Chromosome> reopenings(const Chromosome& chromosome) const;

 private:
  [[nodiscard]] Trait any_trait(int lowest_rank);
  void stock_roster(const Rules& rules);
  [[nodiscard]] Trait any_plan(const Chromosome& chromosome);
  [[nodiscard]] std::vector<Chromosome> roster_neighbours(const Chromosome& chromosome);
  [[nodiscard]] int draw(const Tuning& tuning, int place);
  void vary(auto& genes, int place);
  [[nodiscard]] int draw(const Core& core, int place);
  [[nodiscard]] int draw(const Trait& trait, int place);
  [[nodiscard]] int any_action();
  [[nodiscard]] int any_sense();
  [[nodiscard]] int any_condition();

  Random& random_;
  int longest_ending_;
  std::vector<Action> actions_;     ///< Those that are drawn more often are in it more often.
  std::vector<war::Sense> senses_;  ///< Likewise.
  std::vector<int> main_actions_;
  std::vector<int> types_;  ///< Of a roster: those that can be made. Empty under other rules.
  std::vector<int> soldiers_;
};

/// Keeps the rules whose bits are set.
void keep_rules(Genome& genome, Set kept);

}  // namespace reeve::evolve
