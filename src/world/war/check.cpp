// What the rules of a war must satisfy.
#include "base/util.hpp"
#include "world/war/war.hpp"

namespace reeve::war {
namespace {

bool between(int value, int low, int high) { return value >= low && value <= high; }

bool names_one(int index, const auto& entries) { return between(index, -1, count(entries) - 1); }

Result<> check_arms(const UnitType& type) {
  const Arms& arms = type.arms;
  const auto fits = [](int number) { return between(number, 0, largest_stat); };
  if (arms.health < 1 ||
      !std::ranges::all_of(std::array{arms.health, arms.damage, arms.air_damage, arms.power, arms.cost},
                           fits))
    return Error{type.name +
                 ": its health, damage, power and cost must be from 0 to 10000, and its health above 0"};
  if (!between(type.range, 0, longest_range))
    return Error{type.name + ": in a war its range must be from 0 to " + std::to_string(longest_range)};
  return {};
}

Result<> check_roles(const Rules& rules) {
  const WarRules& war = rules.war;
  for (const int type : {war.worker, war.tank, war.air, war.anti_air}) {
    if (!names_one(type, rules.units)) return Error{"a role has a unit type that the rules do not"};
    if (type < 0) continue;
    const UnitType& unit = rules.units[type];
    if (has(rules.village.units, type))
      return Error{unit.name + " is a villager, so it can have no role in the war"};
    if (unit.arms.cost == 0) return Error{unit.name + " has a role in the war, so it needs a cost"};
    if (type != war.worker && !is_armed(unit))
      return Error{unit.name + " has a fighting role, so it needs a range and damage"};
  }
  if (war.worker >= 0 && (is_armed(rules.units[war.worker]) || rules.units[war.worker].work > 0))
    return Error{"the war's worker is used up by building, so it can neither fight nor have `work`"};
  if (!names_one(war.deposit, rules.features) || !names_one(war.fortress, rules.features) ||
      !names_one(war.fortify, rules.jobs) || !names_one(war.yield, rules.yields))
    return Error{"the war has a feature, job or yield that the rules do not"};
  if (war.of(Facility::harvester).cost > 0 && war.deposit < 0)
    return Error{"harvesters need a deposit to stand on"};
  if ((war.of(Facility::fortress).cost > 0 || war.fortify >= 0) && war.fortress < 0)
    return Error{"fortresses need a feature"};
  return {};
}

}  // namespace

Result<> check_war_rules(const Rules& rules) {
  const WarRules& war = rules.war;
  if (!has_war(rules)) return {};
  for (const UnitType& type : rules.units) REEVE_TRY(check_arms(type));
  for (const FacilityKind& kind : war.facilities) {
    if (!between(kind.cost, 0, largest_stat) || !between(kind.power, 0, largest_stat) ||
        !between(kind.income, 0, largest_stat) || !between(kind.protection, 0, 90))
      return Error{
          "a building's cost, power and income must be from 0 to 10000, and its protection up to 90"};
  }
  if (!between(war.luck, 0, 100) || !between(war.brownout, 0, 100) || !between(war.metal, 0, most_metal))
    return Error{"the war's luck, brownout or metal is out of range"};
  return check_roles(rules);
}

}  // namespace reeve::war
