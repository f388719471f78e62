// Breeding for rules with a roster. Their games are slower, and the commander's own judgment is already
// sound, so the search is a climb from one doctrine by changes that each mean something under the rules.
#include "ai/commander/roster.hpp"
#include "evolve/breeding.hpp"
#include "evolve/genes.hpp"

namespace reeve::evolve {
namespace {

using war::Sense;

/// The senses that tell most under any roster.
constexpr std::array roster_senses{Sense::in_danger,      Sense::threatened,      Sense::outmatched,
                                   Sense::dominant,       Sense::army_ready,      Sense::rich,
                                   Sense::military_first, Sense::can_expand,      Sense::enemy_near,
                                   Sense::can_assault,    Sense::gatherer_wanted, Sense::ending};

int drawn_from(const std::vector<int>& values, Random& random) { return values[random.below(count(values))]; }

}  // namespace

bool has_roster(const Rules& rules) {
  const war::Roster roster(rules);
  Set others = roster.for_sale;
  for (const int type : {rules.war.worker, rules.war.tank, rules.war.air, rules.war.anti_air})
    others &= type < 0 ? everything : ~only(type);
  return !roster.has_roles || others != 0;
}

Chromosome Breeder::doctrine() {
  constexpr int careful = 80;
  Chromosome chromosome;
  const Genome usual;
  for (int place = 0; place < fallback_place; ++place)
    chromosome.core[place] = usual.*war::genes[place].value;
  chromosome.core[0] = careful;
  // The first place is left for a trait to fill.
  const std::array plays{Action::make_best, Action::nothing,   Action::seize_metal,
                         Action::make_best, Action::make_best, Action::assault};
  std::ranges::transform(plays, chromosome.core.begin() + fallback_place, code_of);
  add_trait(chromosome,
            simple_trait(when(Sense::in_danger), code_of(Action::make_best), as_usual, first_free_rank));
  Trait expands = simple_trait(when(Sense::can_expand), code_of(Action::found_city), as_usual, highest_rank);
  expands[condition_place + 1] = when(Sense::army_ready);
  add_trait(chromosome, expands);
  return chromosome;
}

void Breeder::stock_roster(const Rules& rules) {
  const war::Roster roster(rules);
  for_each_in(roster.for_sale != 0 ? roster.for_sale : only(0), [&](int type) { types_.push_back(type); });
  for_each_in(roster.for_sale & roster.fighters, [&](int type) { soldiers_.push_back(type); });
  actions_ = {Action::make_best,
              Action::make_best,
              Action::assault,
              Action::attack_weakest_military,
              Action::harass_strongest_economy,
              Action::seize_metal,
              Action::make_worker,
              Action::found_city,
              Action::fortify_city};
  for (const int type : soldiers_) actions_.push_back(war::make_named(type));
  for (const Action action : actions_) {
    if (!contains(main_actions_, code_of(action))) main_actions_.push_back(code_of(action));
  }
  senses_.assign(roster_senses.begin(), roster_senses.end());
}

/// Up to so many of a type; a type against another; or one action upon one sense.
Trait Breeder::any_plan(const Chromosome& chromosome) {
  constexpr int largest_squad = 8;
  const int rank = random_.between(first_free_rank + 1, highest_rank);
  const int kind = soldiers_.empty() ? 2 : random_.below(3);
  if (kind == 0) {
    const int type = drawn_from(types_, random_);
    const int most = random_.between(1, contains(soldiers_, type) ? largest_squad : 2);
    Trait trait = simple_trait(counting({type, most, true}), making(type), as_usual, rank);
    if (random_.chance(50)) trait[condition_place + 1] = when(Sense::gatherer_wanted) + 1;
    return trait;
  }
  if (kind == 1) {
    const int seen = counting({drawn_from(soldiers_, random_), random_.between(1, 4), false, true});
    return simple_trait(seen, making(drawn_from(soldiers_, random_)), as_usual, rank);
  }
  const int condition = any_condition();
  Trait trait = simple_trait(condition, any_action(), as_usual, rank);
  // It may also hold the army back, or do without more gatherers.
  const int dropped = random_.between(1, 2 * war::most_actions);
  if (dropped < war::most_actions && chromosome.core[usual_place + dropped] != blank) trait[dropped] = blank;
  return trait;
}

std::vector<Chromosome> Breeder::roster_neighbours(const Chromosome& chromosome) {
  constexpr int new_plays = 12;
  constexpr int new_plans = 14;
  std::vector<Chromosome> all;
  for (int i = 0; i < new_plays; ++i) {
    const int place = random_.between(usual_place, count(chromosome.core) - 1);
    all.emplace_back(chromosome).core[place] =
        random_.chance(10) ? blank : drawn_from(main_actions_, random_);
  }
  for (const int type : soldiers_) {
    // Nothing but that type.
    Core& core = all.emplace_back(chromosome).core;
    std::replace(core.begin() + usual_place, core.end(), code_of(Action::make_best), making(type));
  }
  for (const int place : {0, 0, 0, 4})
    all.emplace_back(chromosome).core[place] = draw(chromosome.core, place);
  // Not the foresight: more is stronger, and would slow every later game.
  for (const int place : {0, 0, 0, 0, 1, 2, 2, 2})
    all.emplace_back(chromosome).tuning[place] = draw(chromosome.tuning, place);
  for (const Trait& trait : chromosome.traits) std::erase(all.emplace_back(chromosome).traits, trait);
  for (int i = 0; i < new_plans; ++i) add_trait(all.emplace_back(chromosome), any_plan(chromosome));
  return all;
}

}  // namespace reeve::evolve
