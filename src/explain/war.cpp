// Sides, commanders and fighting units as lines of the inspector.
#include "world/war/war.hpp"

#include "base/util.hpp"
#include "explain/facts.hpp"
#include "reeve/ai/commander.hpp"
#include "world/movement.hpp"
#include "world/war/genome.hpp"

namespace reeve {
namespace {

std::string joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : ", ") + word;
  return text;
}

/// An action that hands over to another is followed by an arrow.
void explain_decision(Facts& facts, const Rules& rules, const Side& side) {
  const CommanderNotes& notes = side.notes;
  if (!side.genome || side.out || notes.steps.empty()) return;
  if (notes.rule >= 0 && notes.rule < count(side.genome->rules)) {
    const std::string senses = joined(war::conditions_of(*side.genome, side.genome->rules[notes.rule]));
    facts.row(filled("Rule {}", notes.rule + 1), senses.empty() ? "always" : senses);
  } else {
    facts.row("Rule",
              war::is_default(*side.genome, notes.steps[0].action) ? "none holds: the default" : "a whim");
  }
  std::string actions;
  for (const CommanderNotes::Step& step : notes.steps) {
    actions += actions.empty() ? "" : step.handed_over ? " \xe2\x86\x92 " : "\n";
    actions += war::word_for(rules, step);
  }
  facts.row("Actions", actions);
}

void explain_queue(Facts& facts, const World& world, const Side& side, CityId city) {
  std::vector<std::string> queued;
  for (const Produce& order : side.queue) {
    if (!city || order.city == city) queued.push_back(world.rules.units[order.type].name);
  }
  if (!queued.empty()) facts.row("Queue", joined(queued));
}

void explain_commander(Facts& facts, const Rules& rules, const Side& side) {
  if (!side.genome) return;
  facts.heading("Its commander, " + side.genome->name);
  explain_decision(facts, rules, side);
  const int threshold = side.notes.win_threshold > 0 ? side.notes.win_threshold : side.genome->win_threshold;
  facts.row("Attacks at", filled("a win chance of {}%", threshold));
}

void explain_arms(Facts& facts, const Rules& rules, const UnitType& type) {
  const Arms& arms = type.arms;
  if (arms.armour > 0) facts.row("Armour", std::to_string(arms.armour));
  if (!is_armed(type)) return;
  std::string text = std::to_string(arms.damage);
  if (arms.air_damage != arms.damage) text += filled(", or {} against air", arms.air_damage);
  for (int kind = 0; kind < count(arms.bonus); ++kind) {
    if (arms.bonus[kind] != 0)
      text += filled(", {}{} against {}", arms.bonus[kind] > 0 ? "+" : "", arms.bonus[kind],
                     rules.war.classes[kind]);
  }
  text += arms.least_range > 1 ? filled(", {} to {} steps away", arms.least_range, type.range)
                               : filled(", up to {} {} away", type.range, type.range == 1 ? "step" : "steps");
  if (war::period_of(type) > 1) text += filled(", every {} turns", war::period_of(type));
  facts.row("Damage", text);
}

void explain_activity(Facts& facts, const World& world, const Unit& unit) {
  constexpr std::array verbs{"", "stepping to", "aiming at", "making", "gathering at", "unloading at"};
  const Activity& activity = unit.activity;
  if (unit.cargo.amount > 0)
    facts.row("Carries",
              filled("{} {}", unit.cargo.amount, war::supply_name(world.rules, unit.cargo.supply)));
  if (!war::is_busy(unit)) return;
  const std::string what =
      activity.what == Doing::making ? world.rules.units[activity.type].name : to_text(activity.tile);
  facts.row("Busy",
            filled("{} {}, until turn {}", verbs[static_cast<int>(activity.what)], what, activity.until));
}

}  // namespace

std::string price_text(const Rules& rules, const UnitType& type) {
  std::vector<std::string> parts;
  for (int supply = 0; supply < war::supply_kinds(rules); ++supply) {
    if (const int cost = war::cost_in(type, supply); cost > 0)
      parts.push_back(filled("{} {}", cost, war::supply_name(rules, supply)));
  }
  return joined(parts);
}

std::string stock_text(const Rules& rules, const Side& side) {
  std::vector<std::string> parts;
  for (int supply = 0; supply < war::supply_kinds(rules); ++supply)
    parts.push_back(filled("{} {}", war::purse_of(side)[supply], war::supply_name(rules, supply)));
  return joined(parts);
}

int chance_against(const World& world, std::span<const UnitId> force, Tile target) {
  constexpr int near = 3;
  std::vector<UnitId> defenders;
  for (const Unit& unit : world.units) {
    if (is_foreign(world, world.find(force.front())->owner, unit.owner) &&
        world.grid.steps(unit.tile, target) <= near)
      defenders.push_back(unit.id);
  }
  return win_chance(world, force, defenders);
}

void explain_side(Facts& facts, const World& world, int player) {
  const Side& side = world.players[player].side;
  if (side.out) return facts.sentence("It is out of the game.");
  const Ledger accounts = ledger(world, player);
  facts.row("Played by", side.genome ? side.genome->name : "you");
  if (world.rules.war.supplies.empty()) {
    facts.row("Metal", filled("{}, and {} more each turn", side.metal, accounts.income));
  } else {
    facts.row("Stock", stock_text(world.rules, side));
  }
  if (world.rules.war.objective >= 0) facts.row("Score", std::to_string(side.score));
  if (accounts.power + accounts.power_used > 0) facts.bar("Power used", accounts.power_used, accounts.power);
  const int homes = accounts.cities + accounts.bases;
  facts.row("Has", filled("{} {}, {} units, an army worth {}", homes,
                          accounts.bases > 0 ? (homes == 1 ? "base" : "bases")
                          : homes == 1       ? "city"
                                             : "cities",
                          std::ranges::count(world.units, player, &Unit::owner), accounts.military));
  explain_queue(facts, world, side, {});
  explain_decision(facts, world.rules, side);
}

void explain_fighter(Facts& facts, const World& world, const Unit& unit) {
  const UnitType& type = world.rules.units[unit.type];
  facts.bar("Health", war::health_of(world.rules, unit), type.arms.health, {0x8fe06a});
  explain_arms(facts, world.rules, type);
  explain_activity(facts, world, unit);
  facts.heading("Tasks");
  if (unit.tasks.empty())
    facts.sentence(unit.automated && world.players[unit.owner].side.genome
                       ? "It is free, for its commander to use."
                       : "It awaits orders.");
  for (const Task& task : unit.tasks) {
    const std::string place = to_text(task.tile);
    if (task.aim == Aim::construct) {
      facts.sentence(filled("build a {} at {}", war::facility_names[static_cast<int>(task.facility)], place),
                     filled("for {} metal", world.rules.war.of(task.facility).cost));
    } else if (task.aim == Aim::attack) {
      std::vector<UnitId> force{unit.id};
      for (const Unit& other : world.units) {
        if (other.id != unit.id && other.owner == unit.owner && !other.tasks.empty() &&
            other.tasks[0].aim == Aim::attack && other.tasks[0].tile == task.tile &&
            other.tasks[0].unit == task.unit)
          force.push_back(other.id);
      }
      const std::string odds = task.chance < 0 ? "" : filled(", sent at a win chance of {}%", task.chance);
      facts.sentence("attack " + place, filled("in a force of {}{}", force.size(), odds));
    } else if (task.aim == Aim::gather) {
      facts.sentence("gather at " + place);
    } else if (task.aim == Aim::make) {
      const UnitType& made = world.rules.units[task.type];
      facts.sentence(filled("make a {} at {}", made.name, place), "for " + price_text(world.rules, made));
    } else {
      facts.sentence((task.aim == Aim::guard ? "guard " : "go to ") + place);
    }
  }
  explain_commander(facts, world.rules, world.players[unit.owner].side);
}

void explain_works(Facts& facts, const World& world, Tile tile) {
  if (const int exposure = war::exposure(world, tile); exposure < 100)
    facts.row("Cover", filled("units take {}% less damage", 100 - exposure));
  if (const int supply = war::supply_on(world.rules, world.land[tile]); supply >= 0) {
    const int left = war::left_on(world, tile);
    facts.row("To gather", filled("{} {}", left == war::most_metal ? "endless" : std::to_string(left),
                                  war::supply_name(world.rules, supply)));
  }
  if (const Structure* structure = war::structure_at(world, tile)) {
    facts.heading(war::facility_names[static_cast<int>(structure->kind)],
                  draw::player_colour(structure->owner));
    facts.row("Gives", structure->kind == Facility::plant
                           ? filled("{} power", world.rules.war.of(structure->kind).power)
                           : filled("{} metal a turn", structure->income));
  }
  if (const City* city = city_at(world, tile)) {
    explain_queue(facts, world, world.players[city->owner].side, city->id);
    explain_commander(facts, world.rules, world.players[city->owner].side);
  }
}

}  // namespace reeve
