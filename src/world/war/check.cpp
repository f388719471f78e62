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

Result<> check_numbers(const Rules& rules, const UnitType& type) {
  const Arms& arms = type.arms;
  const auto within = [](const auto& numbers, int low, int high) {
    return std::ranges::all_of(numbers, [&](int number) { return between(number, low, high); });
  };
  if (!within(std::array{arms.build_time, arms.reload, arms.gather_time, arms.unload_time}, 1,
              longest_action) ||
      !within(std::array{arms.aim_time, arms.step_time}, 0, longest_action))
    return Error{"one of its times is out of range"};
  if (!within(std::array{arms.armour, arms.scatter, arms.provides}, 0, largest_stat) ||
      !within(arms.price, 0, largest_stat) || !within(arms.income, 0, largest_stat) ||
      !within(arms.bonus, -largest_stat, largest_stat) || !between(arms.load, 1, largest_stat) ||
      !between(arms.sight, 0, limits::sight))
    return Error{"its armour, scatter, price, income, bonus, load or sight is out of range"};
  const auto fits = [](Set set, int kinds) { return static_cast<int>(std::bit_width(set)) <= kinds; };
  if (std::max(count(arms.price), count(arms.income)) > supply_kinds(rules) ||
      !fits(arms.gathers | arms.stores, supply_kinds(rules)) ||
      !fits(arms.made_by | arms.needs, count(rules.units)) || !fits(arms.classes, count(rules.war.classes)) ||
      arms.bonus.size() > rules.war.classes.size())
    return Error{"it names a resource, unit type or class that the rules do not have"};
  return {};
}

Result<> check_supplies(const Rules& rules) {
  const WarRules& war = rules.war;
  if (count(war.supplies) > limits::supplies || count(war.classes) > limits::kinds)
    return Error{"the war has more resources than the limit of 16, or more classes than that of 64"};
  for (const Supply& supply : war.supplies) {
    if (!between(supply.start, 0, most_metal) || !between(supply.income, 0, largest_stat) ||
        !between(supply.amount, 0, most_metal - 1) || !names_one(supply.feature, rules.features))
      return Error{supply.name + ": its start, income, amount or feature is out of range"};
    if (supply.feature >= 0 && std::ranges::count(war.supplies, supply.feature, &Supply::feature) > 1)
      return Error{"two resources are gathered from the " + rules.features[supply.feature].name};
  }
  if (!names_one(war.objective, rules.features) || !between(war.score_to_win, 0, most_metal))
    return Error{"the war's objective or score_to_win is out of range"};
  if (war.score_to_win > 0 && war.objective < 0) return Error{"score_to_win needs an objective to hold"};
  if (war.objective >= 0 && (rules.features[war.objective].blocks || !rules.features[war.objective].stop))
    return Error{"an objective must let units stop on its tile"};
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
    if (worth_of(unit) == 0) return Error{unit.name + " has a role in the war, so it needs a cost"};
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

Result<> check_roster_type(const Rules& rules, int index) {
  const UnitType& type = rules.units[index];
  const Arms& arms = type.arms;
  REEVE_TRY(check_numbers(rules, type));
  if (!between(arms.least_range, 0, type.range)) return Error{"its least_range is above its range"};
  if (arms.made_by != 0 && worth_of(type) == 0) return Error{"it has made_by, so it needs a cost or a price"};
  if (arms.gathers != 0 && is_building(type)) return Error{"it gathers, so it needs moves"};
  for (int supply = 0; supply < supply_kinds(rules); ++supply) {
    if (has(arms.gathers, supply) && (rules.war.supplies.empty() || rules.war.supplies[supply].feature < 0))
      return Error{"it gathers " + supply_name(rules, supply) + ", which has no feature to be gathered from"};
  }
  const bool makes =
      std::ranges::any_of(rules.units, [&](const UnitType& other) { return has(other.arms.made_by, index); });
  if (is_civilian(rules, index) && (makes || arms.gathers != 0 || arms.step_time > 0 || arms.aim_time > 0)) {
    return Error{
        "a villager, ferry, settler, explorer or unit with work is led by another AI, so it cannot "
        "gather, make units or have a step_time or aim_time"};
  }
  if (index == rules.war.worker && (makes || arms.gathers != 0))
    return Error{"the war's worker is used up by building, so it can neither gather nor make units"};
  return {};
}

Result<> check_war_rules(const Rules& rules) {
  const WarRules& war = rules.war;
  if (!has_war(rules)) return {};
  for (const UnitType& type : rules.units) REEVE_TRY(check_arms(type));
  REEVE_TRY(check_supplies(rules));
  for (int type = 0; type < count(rules.units); ++type) {
    if (const Result<> sound = check_roster_type(rules, type); !sound)
      return Error{rules.units[type].name + ": " + sound.error().cause};
  }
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
