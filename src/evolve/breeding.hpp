// Chromosomes: at random, by crossover and by mutation, and the genomes that they stand for.
#pragma once

#include <span>

#include "reeve/rules.hpp"
#include "world/war/genome.hpp"

namespace reeve::evolve {

/// The thresholds, the default action, and the usual play: the actions of a last rule that always holds.
using Core = std::array<int, war::genes.size() + 1 + war::most_actions>;
/// One rule: its actions, up to four conditions, and a rank that orders it among the others. Its first action
/// and condition say which traits of two parents are versions of each other, as the
/// innovation numbers of Stanley and Miikkulainen (2002) do.
using Trait = std::array<int, war::most_actions + 4 + 1>;

/// The values of `war::roster_genes`.
using Tuning = std::array<int, war::roster_genes.size()>;
[[nodiscard]] Tuning usual_tuning();

/// A genome as rows of numbers, each of which a child can take from either parent.
struct Chromosome {
  Core core{};
  std::vector<Trait> traits;
  Tuning tuning = usual_tuning();
  bool operator==(const Chromosome&) const = default;
};

/// A rule with one sense and one action.
struct Habit {
  war::Sense sense{};
  Action action{};
  bool operator==(const Habit&) const = default;
};
/// The first rules of a genome, which build its economy.
using Opening = std::vector<Habit>;

/// The most rules that a bred genome has.
inline constexpr int longest_genome = 16;

/// Whether some rules leave it to the commander what to make, and do not only give it roles to fill. Under
/// such rules a plain doctrine already plays a whole game, so a search starts from that.
[[nodiscard]] bool has_roster(const Rules& rules);

/// Whether it is not too long, and each of its numbers means something.
[[nodiscard]] bool is_sound(const Chromosome& chromosome);
/// The rules give the names of its types. One that they lack is taken as no type at all.
[[nodiscard]] Genome express(Chromosome chromosome, const Rules& rules = {});
/// The traits that many have, with the commonest choice in each place, or for a threshold or a rank, the
/// median.
[[nodiscard]] Chromosome consensus(std::span<const Chromosome> population);
/// Makes to `first` the changes that `second` makes to `origin`.
[[nodiscard]] Chromosome combine(const Chromosome& origin, Chromosome first, const Chromosome& second);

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
