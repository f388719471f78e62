// Chromosomes, and the genomes that they stand for.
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

/// The most rules that a bred genome has.
inline constexpr int longest_genome = 16;

/// Whether it is not too long, and each of its numbers means something.
[[nodiscard]] bool is_sound(const Chromosome& chromosome);
/// The rules give the names of its types. One that they lack is taken as no type at all.
[[nodiscard]] Genome express(Chromosome chromosome, const Rules& rules = {});
/// The traits that many have, with the commonest choice in each place, or for a threshold or a rank, the
/// median.
[[nodiscard]] Chromosome consensus(std::span<const Chromosome> population);
/// Makes to `first` the changes that `second` makes to `origin`.
[[nodiscard]] Chromosome combine(const Chromosome& origin, Chromosome first, const Chromosome& second);

}  // namespace reeve::evolve
