#include "game/dead_ends.hpp"

#include "world/war/genome.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

bool any_in(const Rules& rules, Set types, const auto& test) {
  return (types & types_where(rules, test)) != 0;
}

bool has_cities(const World& world, Set at_hand) {
  return !world.cities.empty() ||
         any_in(world.rules, at_hand, [](const UnitType& type) { return type.founds; }) ||
         (war::is_buildable(world.rules.war, Facility::city) && world.rules.war.worker >= 0 &&
          has(at_hand, world.rules.war.worker));
}

/// With these unit types at hand.
bool flows(const World& world, Set at_hand, int supply) {
  const Rules& rules = world.rules;
  const bool cities = has_cities(world, at_hand);
  const auto gathers = [&](const UnitType& type) { return has(type.arms.gathers, supply); };
  const auto stores = [&](const UnitType& type) { return has(type.arms.stores, supply); };
  return (supply == 0 && cities) || war::accrues(rules, supply, at_hand) ||
         (any_in(rules, at_hand, gathers) && (cities || any_in(rules, at_hand, stores)));
}

/// Why a type cannot be made with some others at hand; empty if it can.
std::string obstacle(const World& world, Set at_hand, const UnitType& type) {
  const Rules& rules = world.rules;
  const Arms& arms = type.arms;
  if (arms.made_by == 0 && !has_cities(world, at_hand)) return "it has no made_by, and there are no cities";
  if (arms.made_by != 0 && (arms.made_by & at_hand) == 0) return "nothing that makes it can be had";
  if (const Set lacking = arms.needs & ~at_hand; lacking != 0)
    return "it needs a " + rules.units[std::countr_zero(lacking)].name + ", which cannot be had";
  const auto provides = [](const UnitType& other) { return other.arms.provides > 0; };
  if (arms.power > 0 && !has_cities(world, at_hand) && !any_in(rules, at_hand, provides))
    return "it takes power, and nothing provides any";
  for (int supply = 0; supply < war::supply_kinds(rules); ++supply) {
    if (war::cost_in(type, supply) > war::purse_of(world.players[0].side)[supply] &&
        !flows(world, at_hand, supply))
      return "its " + war::supply_name(rules, supply) + " needs an income, or a gatherer and a depot";
  }
  return {};
}

}  // namespace

std::vector<std::string> dead_ends(const World& world) {
  const Rules& rules = world.rules;
  if (!has_war(rules)) return {};
  Set at_hand = 0;
  for (const Unit& unit : world.units) at_hand |= only(unit.type);
  for (std::size_t round = 0; round < rules.units.size(); ++round) {
    at_hand |= types_where(rules, [&](const UnitType& type) {
      return war::worth_of(type) > 0 && obstacle(world, at_hand, type).empty();
    });
  }
  std::vector<std::string> notes;
  for (const UnitType& type : rules.units) {
    if (const std::string why = obstacle(world, at_hand, type); war::worth_of(type) > 0 && !why.empty())
      notes.push_back("the " + type.name + " can never be made: " + why);
    if (type.arms.damage > 0 && type.range == 0)
      notes.push_back("the " + type.name + " has damage but no range, so it never shoots");
  }
  return notes;
}

}  // namespace reeve
