// What the numbers of a chromosome mean. Checkpoints hold them, so a new meaning takes a new number.
#pragma once

#include "evolve/breeding.hpp"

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

/// Unless it has one of that kind, or no room.
void add_trait(Chromosome& chromosome, const Trait& trait);

}  // namespace reeve::evolve
