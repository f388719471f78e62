// Sides, commanders and fighting units as lines of the inspector.
#include <fmt/format.h>

#include "base/util.hpp"
#include "insight.hpp"
#include "reeve/ai/commander.hpp"
#include "world/movement.hpp"
#include "world/war/genome.hpp"
#include "world/war/war.hpp"

namespace reeve::view {
namespace {

std::string joined(const std::vector<std::string>& words) {
  std::string text;
  for (const std::string& word : words) text += (text.empty() ? "" : ", ") + word;
  return text;
}

/// An action that hands over to another is followed by an arrow.
void explain_decision(Facts& facts, const Side& side) {
  const CommanderNotes& notes = side.notes;
  if (!side.genome || side.out || notes.steps.empty()) return;
  if (notes.rule >= 0 && notes.rule < count(side.genome->rules)) {
    const std::string senses = joined(war::conditions_of(*side.genome, side.genome->rules[notes.rule]));
    facts.row(fmt::format("Rule {}", notes.rule + 1), senses.empty() ? "always" : senses);
  } else {
    facts.row("Rule", notes.steps[0].action == side.genome->fallback ? "none holds: the default" : "a whim");
  }
  const std::vector<std::string> names = war::action_names();
  std::string actions;
  for (const CommanderNotes::Step& step : notes.steps) {
    actions += actions.empty() ? "" : step.handed_over ? " \xe2\x86\x92 " : "\n";
    actions += names[static_cast<int>(step.action)];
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

void explain_commander(Facts& facts, const Side& side) {
  if (!side.genome) return;
  facts.heading("Its commander, " + side.genome->name);
  explain_decision(facts, side);
  const int threshold = side.notes.win_threshold > 0 ? side.notes.win_threshold : side.genome->win_threshold;
  facts.row("Attacks at", fmt::format("a win chance of {}%", threshold));
}

}  // namespace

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
  if (side.out) return facts.sentence("It has lost its last city.");
  const Ledger accounts = ledger(world, player);
  facts.row("Played by", side.genome ? side.genome->name : "you");
  facts.row("Metal", fmt::format("{}, and {} more each turn", side.metal, accounts.income));
  facts.bar("Power used", accounts.power_used, accounts.power);
  facts.row("Has", fmt::format("{} {}, {} units, an army worth {}", accounts.cities,
                               accounts.cities == 1 ? "city" : "cities",
                               std::ranges::count(world.units, player, &Unit::owner), accounts.military));
  explain_queue(facts, world, side, {});
  explain_decision(facts, side);
}

void explain_fighter(Facts& facts, const World& world, const Unit& unit) {
  const UnitType& type = world.rules.units[unit.type];
  facts.bar("Health", war::health_of(world.rules, unit), type.arms.health, {0x8fe06a});
  if (is_armed(type)) {
    facts.row("Damage", fmt::format("{}, or {} against air, up to {} steps away", type.arms.damage,
                                    type.arms.air_damage, type.range));
  }
  facts.heading("Tasks");
  if (unit.tasks.empty())
    facts.sentence(unit.automated && world.players[unit.owner].side.genome
                       ? "It is free, for its commander to use."
                       : "It awaits orders.");
  for (const Task& task : unit.tasks) {
    const std::string place = to_text(task.tile);
    if (task.aim == Aim::construct) {
      facts.sentence(
          fmt::format("build a {} at {}", war::facility_names[static_cast<int>(task.facility)], place),
          fmt::format("for {} metal", world.rules.war.of(task.facility).cost));
    } else if (task.aim == Aim::attack) {
      std::vector<UnitId> force{unit.id};
      for (const Unit& other : world.units) {
        if (other.id != unit.id && other.owner == unit.owner && !other.tasks.empty() &&
            other.tasks[0].aim == Aim::attack && other.tasks[0].tile == task.tile &&
            other.tasks[0].unit == task.unit)
          force.push_back(other.id);
      }
      facts.sentence("attack " + place, fmt::format("in a force of {}, with a win chance of {}%",
                                                    force.size(), chance_against(world, force, task.tile)));
    } else {
      facts.sentence((task.aim == Aim::guard ? "guard " : "go to ") + place);
    }
  }
  explain_commander(facts, world.players[unit.owner].side);
}

void explain_works(Facts& facts, const World& world, Tile tile) {
  if (const int exposure = war::exposure(world, tile); exposure < 100)
    facts.row("Cover", fmt::format("units take {}% less damage", 100 - exposure));
  if (const Structure* structure = war::structure_at(world, tile)) {
    facts.heading(war::facility_names[static_cast<int>(structure->kind)],
                  draw::player_colour(structure->owner));
    facts.row("Gives", structure->kind == Facility::plant
                           ? fmt::format("{} power", world.rules.war.of(structure->kind).power)
                           : fmt::format("{} metal a turn", structure->income));
  }
  if (const City* city = war::city_at(world, tile)) {
    explain_queue(facts, world, world.players[city->owner].side, city->id);
    explain_commander(facts, world.players[city->owner].side);
  }
}

}  // namespace reeve::view
