#include "evolve/chromosome.hpp"

#include <map>

#include "evolve/genes.hpp"
#include "world/land.hpp"

namespace reeve::evolve {
namespace {

Action express_action(int code, const Rules& rules, Genome& genome) {
  const auto action = static_cast<Action>(code - (code > as_usual ? 1 : 0));
  const int type = war::named_by(action);
  if (type < 0) return action;
  return type < count(rules.units) ? war::make_named(war::mention(genome, rules.units[type].name))
                                   : Action::make_best;
}

std::vector<Action> express_actions(std::span<const int> own, const Core& core, const Rules& rules,
                                    Genome& genome) {
  std::vector<Action> actions;
  for (int place = 0; place < war::most_actions; ++place) {
    const int code = own[place] == as_usual ? core[usual_place + place] : own[place];
    if (code != blank) actions.push_back(express_action(code, rules, genome));
  }
  return actions;
}

/// Types are mentioned in the order in which a file has them.
Genome::Rule express_rule(const Trait& trait, const Core& core, const Rules& rules, Genome& genome) {
  Genome::Rule rule;
  for (int place = condition_place; place < rank_place; ++place) {
    if (trait[place] >= first_count) {
      Genome::Rule::Count tally = count_of(trait[place]);
      if (tally.type >= count(rules.units)) continue;
      tally.type = war::mention(genome, rules.units[tally.type].name);
      rule.counts.push_back(tally);
      continue;
    }
    const int sense = (trait[place] - 1) / 2;
    if (trait[place] != 0 && !has(rule.when | rule.unless, sense))
      (trait[place] % 2 == 1 ? rule.when : rule.unless) |= only(sense);
  }
  rule.actions = express_actions(trait, core, rules, genome);
  return rule;
}

bool is_roster_action(int code) {
  return code == code_of(Action::make_best) || code == code_of(Action::assault) ||
         (code >= making(0) && code < making(limits::kinds));
}

/// The numbers that only a roster's chromosomes have.
bool is_for_a_roster(const Core& core, int place) {
  return place >= fallback_place && is_roster_action(core[place]);
}
bool is_for_a_roster(const Tuning&, int) { return false; }
bool is_for_a_roster(const Trait& trait, int place) {
  if (place < condition_place) return is_roster_action(trait[place]);
  return place < rank_place && trait[place] >= first_count && trait[place] <= last_count;
}

template <class Genes>
Genes commonest(const std::vector<Genes>& versions) {
  Genes genes{};
  std::vector<int> values(versions.size());
  for (int place = 0; place < count(genes); ++place) {
    std::ranges::transform(versions, values.begin(), [&](const Genes& one) { return one[place]; });
    std::ranges::sort(values);
    const auto votes = [&](int value) { return std::ranges::equal_range(values, value).size(); };
    genes[place] = locus(genes, place).stride > 0 ? values[values.size() / 2]
                                                  : *std::ranges::max_element(values, {}, votes);
  }
  return genes;
}

}  // namespace

void sort_traits(Chromosome& chromosome) {
  std::ranges::sort(chromosome.traits, {}, [](const Trait& one) { return std::pair(one[rank_place], one); });
}

Tuning usual_tuning() {
  Tuning tuning{};
  const Genome usual;
  for (int place = 0; place < count(tuning); ++place) tuning[place] = usual.*war::roster_genes[place].value;
  return tuning;
}

void add_trait(Chromosome& chromosome, const Trait& trait) {
  std::vector<Trait>& traits = chromosome.traits;
  if (count(traits) < longest_genome - 1 && find_kind(traits, trait) == traits.end()) traits.push_back(trait);
}

bool is_sound(const Chromosome& chromosome) {
  const auto sound = [](const auto& genes) {
    for (int place = 0; place < count(genes); ++place) {
      if (is_for_a_roster(genes, place)) continue;
      if (genes[place] < locus(genes, place).low || genes[place] > locus(genes, place).high) return false;
    }
    return true;
  };
  return sound(chromosome.core) && sound(chromosome.tuning) && count(chromosome.traits) < longest_genome &&
         std::ranges::all_of(chromosome.traits, sound);
}

Genome express(Chromosome chromosome, const Rules& rules) {
  const Core& core = chromosome.core;
  Genome genome;
  for (int place = 0; place < fallback_place; ++place) genome.*war::genes[place].value = core[place];
  for (int place = 0; place < count(chromosome.tuning); ++place)
    genome.*war::roster_genes[place].value = chromosome.tuning[place];
  genome.fallback = express_action(core[fallback_place], rules, genome);
  sort_traits(chromosome);
  for (const Trait& trait : chromosome.traits)
    genome.rules.push_back(express_rule(trait, core, rules, genome));
  Genome::Rule usual{.actions = express_actions(std::span(core).subspan(usual_place), core, rules, genome)};
  if (!usual.actions.empty()) genome.rules.push_back(std::move(usual));
  return genome;
}

Chromosome consensus(std::span<const Chromosome> population) {
  constexpr int quorum_percent = 40;
  std::vector<Core> cores;
  std::vector<Tuning> tunings;
  std::map<std::pair<int, int>, std::vector<Trait>> kinds;
  for (const Chromosome& one : population) {
    cores.push_back(one.core);
    tunings.push_back(one.tuning);
    for (const Trait& trait : one.traits) kinds[kind_of(trait)].push_back(trait);
  }
  Chromosome agreed{commonest(cores), {}, commonest(tunings)};
  for (const auto& [kind, versions] : kinds) {
    if (count(versions) * 100 > count(population) * quorum_percent) add_trait(agreed, commonest(versions));
  }
  sort_traits(agreed);
  return agreed;
}

Chromosome combine(const Chromosome& origin, Chromosome first, const Chromosome& second) {
  for (int place = 0; place < count(origin.core); ++place) {
    if (first.core[place] == origin.core[place]) first.core[place] = second.core[place];
  }
  for (int place = 0; place < count(origin.tuning); ++place) {
    if (first.tuning[place] == origin.tuning[place]) first.tuning[place] = second.tuning[place];
  }
  std::erase_if(first.traits, [&](const Trait& trait) {
    return contains(origin.traits, trait) && !contains(second.traits, trait);
  });
  for (const Trait& trait : second.traits) {
    if (!contains(origin.traits, trait)) add_trait(first, trait);
  }
  return first;
}

}  // namespace reeve::evolve
