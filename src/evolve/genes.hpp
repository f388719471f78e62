// What the numbers of a chromosome mean. Checkpoints hold them, so a new meaning takes a new number.
#pragma once

#include "base/util.hpp"
#include "evolve/chromosome.hpp"

namespace reeve::evolve {

inline constexpr int blank = static_cast<int>(Action::nothing);
/// In place of an action: whatever the usual play has there.
inline constexpr int as_usual = war::action_kinds;
/// Ranks below this are those of the opening.
inline constexpr int first_free_rank = longest_genome;
inline constexpr int highest_rank = first_free_rank + 100;

/// The places of a `Core`,
inline constexpr int fallback_place = count(war::genes);
inline constexpr int usual_place = fallback_place + 1;
/// and those of a `Trait`. A condition is 0 for none, 1 + 2 × a sense that must hold, or one more if it must
/// not.
inline constexpr int action_place = 0;
inline constexpr int condition_place = war::most_actions;
inline constexpr int rank_place = count(Trait{}) - 1;

[[nodiscard]] constexpr int when(war::Sense sense) { return 1 + 2 * static_cast<int>(sense); }

/// `rest` fills the places of its other actions.
[[nodiscard]] inline Trait simple_trait(int condition, int action, int rest, int rank) {
  Trait trait{};
  std::fill_n(trait.begin(), war::most_actions, rest);
  trait[action_place] = action;
  trait[condition_place] = condition;
  trait[rank_place] = rank;
  return trait;
}

/// The actions past the first 32 come after `as_usual`.
[[nodiscard]] constexpr int code_of(Action action) {
  return static_cast<int>(action) + (action > Action::nothing ? 1 : 0);
}
[[nodiscard]] constexpr int making(int type) { return code_of(war::make_named(type)); }

/// Conditions from here on count the units of a type, to below `most_counted`.
inline constexpr int first_count = 1000;
inline constexpr int most_counted = 32;
inline constexpr int last_count = first_count + limits::kinds * most_counted * 4 - 1;
[[nodiscard]] constexpr int counting(const Genome::Rule::Count& tally) {
  return first_count + (tally.type * most_counted + tally.number) * 4 + (tally.fewer ? 2 : 0) +
         (tally.enemy ? 1 : 0);
}
/// Its type is an index into the rules.
[[nodiscard]] constexpr Genome::Rule::Count count_of(int condition) {
  const int code = condition - first_count;
  return {code / 4 / most_counted, code / 4 % most_counted, (code & 2) != 0, (code & 1) != 0};
}

/// What one place holds.
struct Locus {
  int low = 0;
  int high = 0;
  int stride = 0;  ///< How far a mutation moves a quantity; 0 for a choice.
};

[[nodiscard]] inline Locus locus(const Core&, int place) {
  if (place >= fallback_place) return {0, blank};
  const war::Gene& gene = war::genes[place];
  return {gene.low, gene.high, std::max(1, gene.usual_high / 4)};
}

[[nodiscard]] inline Locus locus(const Trait&, int place) {
  if (place == rank_place) return {0, highest_rank, highest_rank / 2};
  if (place >= condition_place) return {place == condition_place ? 1 : 0, 2 * war::sense_kinds};
  return {0, place == action_place ? blank - 1 : as_usual};
}

[[nodiscard]] inline Locus locus(const Tuning&, int place) {
  const war::Gene& gene = war::roster_genes[place];
  return {gene.low, gene.high, std::max(1, gene.usual_high / 5)};
}

/// Traits of one kind are versions of the same rule.
[[nodiscard]] inline std::pair<int, int> kind_of(const Trait& trait) {
  return {trait[condition_place], trait[action_place]};
}

[[nodiscard]] auto find_kind(auto& traits, const Trait& like) {
  return std::ranges::find(traits, kind_of(like), kind_of);
}

/// By rank.
void sort_traits(Chromosome& chromosome);
/// Unless it has one of that kind, or no room.
void add_trait(Chromosome& chromosome, const Trait& trait);

}  // namespace reeve::evolve
