// A turn's decision: the first rule of the genome that holds, and its actions.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// Sets `first` if any rule holds. A sense is asked at most once, and only while its answer can matter.
Steps find_rule_that_holds(Staff& staff, const Genome& genome, int& first) {
  const auto adds_up = [&](const Genome::Rule::Count& tally) {
    const int type = named(staff.rules().units, genome.types[tally.type]);
    const int number = type < 0 ? 0 : tally.enemy ? staff.front.enemies(type) : staff.army.with_coming(type);
    return (number < tally.number) == tally.fewer;
  };
  Set asked = 0;
  Set found = 0;
  for (const Genome::Rule& rule : genome.rules) {
    if (!std::ranges::all_of(rule.counts, adds_up)) continue;
    const auto refuted = [&] { return ((rule.when & asked & ~found) | (rule.unless & found)) != 0; };
    for (Set left = (rule.when | rule.unless) & ~asked; left != 0 && !refuted(); left &= left - 1) {
      const int index = std::countr_zero(left);
      const auto sense = static_cast<Sense>(index);
      if (sense == Sense::locations_first || sense == Sense::locations_last)
        co_yield staff.front.survey_locations();
      asked |= only(index);
      bool holds = false;
      if (sense == Sense::can_attack || sense == Sense::can_harass) {
        co_yield can_strike(staff, sense, holds);
      } else {
        holds = senses(staff, sense);
      }
      if (holds) found |= only(index);
      co_yield 1;
    }
    if (refuted()) continue;
    first = static_cast<int>(&rule - genome.rules.data());
    break;
  }
}

bool ever_takes(const Genome& genome, const auto& test) {
  return test(genome.fallback) || std::ranges::any_of(genome.rules, [&](const Genome::Rule& rule) {
           return std::ranges::any_of(rule.actions, test);
         });
}

/// No genome foresees everything. One that fights at all does not sit on its means, or on an army that has
/// twice the enemy's strength, for more than so many steps.
Steps press_on(Staff& staff, CommanderNotes& notes) {
  constexpr int longest_thrift = 15;
  constexpr int longest_truce = 30;
  const int turn = staff.world().turn;
  const CommanderNotes& before = staff.side().notes;
  const bool afield =
      std::ranges::any_of(staff.army.units(), [](const WarUnit& unit) { return unit.doing(Aim::attack); });
  notes.struck_on = afield ? turn : before.struck_on;
  notes.spent_on = staff.resolve.spent ? turn : before.spent_on;
  const bool thrifty = turn - notes.spent_on >= longest_thrift * staff.roster.tempo;
  const bool idle = turn - notes.struck_on >= longest_truce * staff.roster.tempo;
  const auto strikes = [](Action action) {
    return (action >= Action::attack_1 && action <= Action::harass_weakest_economy) ||
           action == Action::assault;
  };
  if ((!thrifty && !idle) || !ever_takes(*staff.side().genome, strikes)) co_return;
  std::int64_t means = 0;
  int dearest = staff.rules().war.of(Facility::city).cost;
  for (int supply = 0; supply < supply_kinds(staff.rules()); ++supply)
    means += staff.treasury.spendable(supply);
  for (const UnitType& type : staff.rules().units) dearest = std::max(dearest, worth_of(type));
  if (thrifty && dearest > 0 && means >= 2 * std::int64_t{dearest} &&
      !at_unit_limit(staff.rules(), staff.treasury.accounts()))
    co_yield take_action(staff, notes, Action::make_best);
  std::int64_t theirs = 0;
  for (int type = 0; type < count(staff.rules().units); ++type) {
    const UnitType& kind = staff.rules().units[type];
    theirs += is_armed(kind) ? std::int64_t{staff.front.enemies(type)} * worth_of(kind) : 0;
  }
  if (idle && staff.treasury.accounts().military >= 2 * theirs && staff.army.count_free(true) > 0 &&
      assault_odds(staff) == 100)
    co_yield take_action(staff, notes, Action::assault);
}

}  // namespace

Steps decide(Staff& staff, CommanderNotes& notes) {
  const Genome& genome = *staff.side().genome;
  const bool whim = staff.resolve.random.chance(genome.whim);
  notes.rule = -1;
  if (!whim) co_yield find_rule_that_holds(staff, genome, notes.rule);
  notes.steps.reserve(4 * most_actions);
  co_yield work_per_action;
  if (notes.rule < 0) {
    const auto action =
        whim ? static_cast<Action>(staff.resolve.random.below(action_kinds)) : genome.fallback;
    co_yield take_action(staff, notes, action);
  } else {
    for (const Action action : genome.rules[notes.rule].actions) co_yield take_action(staff, notes, action);
  }
  co_yield press_on(staff, notes);
  notes.saving_for = staff.resolve.saving_for >= 0 || staff.resolve.spent ? staff.resolve.saving_for
                                                                          : staff.side().notes.saving_for;
  if (staff.walker.ground().foggy()) notes.seen = staff.front.enemies();
  notes.win_threshold = staff.resolve.win_threshold;
  notes.turns_threshold = staff.resolve.turns_threshold;
}

}  // namespace reeve::war
