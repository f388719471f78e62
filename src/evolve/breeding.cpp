#include "evolve/breeding.hpp"

#include <utility>

#include "base/util.hpp"
#include "evolve/genes.hpp"
#include "world/land.hpp"

namespace reeve::evolve {
namespace {

using war::Sense;

constexpr int common = 12;

/// The main actions, which build, make or strike, are equally `common`. Between two players all attacks are
/// the same, as are all raids, so one of each stands for the rest.
int action_weight(Action action, const WarRules& rules, int players) {
  const auto builds = [&](Facility kind) { return war::is_buildable(rules, kind) ? common : 0; };
  const auto makes = [](int type) { return type >= 0 ? common : 0; };
  switch (action) {
    case Action::attack_weakest_military:
    case Action::harass_strongest_economy: return players > 2 ? common / 2 : common;
    case Action::attack_3:
    case Action::harass_3: return players > 3 ? 2 : 0;
    case Action::seize_metal: return builds(Facility::harvester);
    case Action::found_city: return builds(Facility::city);
    case Action::make_worker: return makes(rules.worker);
    case Action::make_tank: return makes(rules.tank);
    case Action::make_air: return makes(rules.air);
    case Action::make_anti_air: return makes(rules.anti_air);
    case Action::nothing: return 0;
    default: return action < Action::attack_1 || action >= Action::make_worker ? 1 : players > 2 ? 2 : 0;
  }
}

/// Those that hold for one turn after an event, or name a seat, tell less than those of a lasting state.
int sense_weight(Sense sense, int players) {
  if (sense == Sense::attacked_by_2) return players > 2 ? 1 : 0;
  if (sense == Sense::attacked_by_3) return players > 3 ? 1 : 0;
  if (sense == Sense::locations_first || sense == Sense::locations_last) return 1;
  return sense >= Sense::attacked_by_1 && sense <= Sense::built_city ? 1 : 3;
}

/// Genes that lie together work together, and so mostly come from one parent.
void blend(auto& genes, const auto& other, Random& random) {
  const int others = random.chance(50) ? 25 : 75;
  for (int place = 0; place < count(genes); ++place) {
    if (random.chance(others)) genes[place] = other[place];
  }
}

}  // namespace

Breeder::Breeder(const Rules& rules, int players, Random& random)
    : random_(random),
      longest_ending_(std::clamp(rules.war.turn_limit / 3, war::turns_gene.low, war::turns_gene.high)) {
  if (has_roster(rules)) {
    stock_roster(rules);
    return;
  }
  for (int code = 0; code < war::action_kinds; ++code) {
    const auto action = static_cast<Action>(code);
    const int weight = action_weight(action, rules.war, players);
    actions_.insert(actions_.end(), weight, action);
    if (weight >= common / 2) main_actions_.push_back(code);
  }
  for (int code = 0; code < war::first_sense_kinds; ++code) {
    const auto sense = static_cast<Sense>(code);
    senses_.insert(senses_.end(), sense_weight(sense, players), sense);
  }
}

std::vector<Habit> Breeder::habits() const {
  std::vector<Habit> all;
  for (int sense = 0; sense < war::first_sense_kinds; ++sense) {
    for (const Action action : {Action::seize_metal, Action::found_city, Action::make_worker}) {
      if (contains(actions_, action)) all.push_back({static_cast<Sense>(sense), action});
    }
  }
  return all;
}

int Breeder::any_action() { return code_of(actions_[random_.below(count(actions_))]); }

/// As a condition that it must hold.
int Breeder::any_sense() { return when(senses_[random_.below(count(senses_))]); }

int Breeder::any_condition() {
  const int condition = any_sense();
  return condition + random_.below(2);
}

int Breeder::draw(const Core&, int place) {
  if (place >= fallback_place) return any_action();
  // An end that begins in mid-game makes its rule so harmful that it dies out before the threshold can fall.
  const war::Gene& gene = war::genes[place];
  return random_.between(gene.low,
                         gene.value == &Genome::turns_threshold ? longest_ending_ : gene.usual_high);
}

int Breeder::draw(const Tuning&, int place) {
  const war::Gene& gene = war::roster_genes[place];
  return random_.between(std::max(gene.low, gene.usual_high / 5), gene.usual_high);
}

/// For any place but the two that make its kind.
int Breeder::draw(const Trait&, int place) {
  if (place >= condition_place) return random_.chance(70) ? any_condition() : 0;
  return random_.chance(60) ? any_action() : random_.chance(50) ? blank : as_usual;
}

/// It either does one thing alone, or makes one change to the usual play.
Trait Breeder::any_trait(int lowest_rank) {
  const int condition = any_sense();
  const int action = any_action();
  const int rest = random_.chance(50) ? blank : as_usual;
  Trait trait = simple_trait(condition, action, rest, random_.between(lowest_rank, highest_rank));
  if (random_.chance(20)) trait[condition_place + 1] = any_condition();
  return trait;
}

Chromosome Breeder::any_chromosome(const Opening& opening) {
  Chromosome chromosome;
  for (const auto [sense, action] : opening)
    add_trait(chromosome,
              simple_trait(when(sense), static_cast<int>(action), blank, count(chromosome.traits)));
  for (int place = 0; place < count(chromosome.core); ++place)
    chromosome.core[place] = draw(chromosome.core, place);
  add_trait(chromosome, any_trait(first_free_rank));
  return chromosome;
}

Chromosome Breeder::cross(const Chromosome& mother, const Chromosome& father, bool keeps_opening) {
  const auto is_kept = [&](const Trait& trait) {
    return keeps_opening && trait[rank_place] < first_free_rank;
  };
  Chromosome child{mother.core, {}, mother.tuning};
  if (!types_.empty()) blend(child.tuning, father.tuning, random_);
  blend(child.core, father.core, random_);
  for (Trait trait : mother.traits) {
    const auto match = find_kind(father.traits, trait);
    if (match != father.traits.end() && !is_kept(trait) && !is_kept(*match)) blend(trait, *match, random_);
    if (is_kept(trait) || match != father.traits.end() || random_.chance(50)) add_trait(child, trait);
  }
  for (const Trait& trait : father.traits) {
    if (!is_kept(trait) && find_kind(mother.traits, trait) == mother.traits.end() && random_.chance(50))
      add_trait(child, trait);
  }
  return child;
}

void Breeder::vary(auto& genes, int place) {
  constexpr int quantity_percent = 8;
  constexpr int choice_percent = 2;
  const auto [low, high, stride] = locus(genes, place);
  if (!random_.chance(stride > 0 ? quantity_percent : choice_percent)) return;
  genes[place] = stride > 0 ? std::clamp(genes[place] + random_.between(-stride, stride), low, high)
                            : draw(genes, place);
}

void Breeder::mutate(Chromosome& chromosome, bool keeps_opening) {
  constexpr int new_trait_percent = 15;
  constexpr int new_kind_percent = 8;
  const int lowest_rank = keeps_opening ? first_free_rank : 0;
  const auto is_kept = [&](const Trait& trait) { return trait[rank_place] < lowest_rank; };
  for (int place = 0; place < count(chromosome.core); ++place) vary(chromosome.core, place);
  for (int place = 0; place < count(chromosome.tuning) && !types_.empty(); ++place)
    vary(chromosome.tuning, place);
  sort_traits(chromosome);  // So that an opening is put back before a mutant can take its kind.
  for (Trait trait : std::exchange(chromosome.traits, {})) {
    if (!is_kept(trait)) {
      if (random_.chance(1)) continue;
      for (int place = action_place + 1; place < count(trait); ++place) {
        if (place != condition_place) vary(trait, place);
      }
      trait[rank_place] = std::max(trait[rank_place], lowest_rank);
      if (random_.chance(new_kind_percent)) {
        const int place = random_.chance(75) ? condition_place : action_place;
        trait[place] = place == condition_place ? any_sense() : any_action();
      }
    }
    add_trait(chromosome, trait);
  }
  if (random_.chance(new_trait_percent))
    add_trait(chromosome, types_.empty() ? any_trait(lowest_rank) : any_plan(chromosome));
}

std::vector<Chromosome> Breeder::neighbours(const Chromosome& chromosome) {
  constexpr int new_traits = 60;
  if (!types_.empty()) return roster_neighbours(chromosome);
  std::vector<Chromosome> all;
  for (int place = fallback_place; place < count(chromosome.core); ++place) {
    for (const int action : main_actions_) all.emplace_back(chromosome).core[place] = action;
  }
  // The win threshold bears on every strike, and the next two on the commonest senses.
  for (const int place : {0, 0, 1, 2})
    all.emplace_back(chromosome).core[place] = draw(chromosome.core, place);
  for (const Trait& trait : chromosome.traits) std::erase(all.emplace_back(chromosome).traits, trait);
  for (int i = 0; i < new_traits; ++i) {
    const int condition = any_sense();
    const int action = main_actions_[random_.below(count(main_actions_))];
    const int rank = random_.between(first_free_rank, highest_rank);
    add_trait(all.emplace_back(chromosome), simple_trait(condition, action, as_usual, rank));
  }
  return all;
}

std::vector<Chromosome> Breeder::reopenings(const Chromosome& chromosome) const {
  std::vector<Chromosome> all{chromosome};
  for (const Habit habit : habits()) {
    const int action = static_cast<int>(habit.action);
    Chromosome& changed = all.emplace_back(chromosome);
    std::erase_if(changed.traits, [&](const Trait& trait) { return trait[action_place] == action; });
    add_trait(changed, simple_trait(when(habit.sense), action, blank, first_free_rank - 1));
  }
  return all;
}

void keep_rules(Genome& genome, Set kept) {
  for (int rule = count(genome.rules) - 1; rule >= 0; --rule) {
    if (!has(kept, rule)) genome.rules.erase(genome.rules.begin() + rule);
  }
}

}  // namespace reeve::evolve
