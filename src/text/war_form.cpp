#include "text/war_form.hpp"

#include "base/util.hpp"
#include "reeve/text/genome.hpp"
#include "world/war/genome.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

using war::largest_stat;

void facility_kind_form(Form& form, Facility kind, WarRules& rules, const Vocabulary& names) {
  FacilityKind& numbers = rules.facilities[static_cast<int>(kind)];
  form.number("cost", numbers.cost, 0, largest_stat);
  if (kind != Facility::fortress) {
    form.number("power", numbers.power, 0, largest_stat);
    form.number("income", numbers.income, 0, largest_stat);
  }
  if (kind == Facility::city || kind == Facility::fortress)
    form.number("protection", numbers.protection, 0, 90);
  if (kind == Facility::city) form.choice("yield", rules.yield, names.yields);
  if (kind == Facility::harvester) form.choice("deposit", rules.deposit, names.features);
  if (kind != Facility::fortress) return;
  form.choice("feature", rules.fortress, names.features);
  form.choice("job", rules.fortify, names.jobs);
}

void war_table_form(Form& form, WarRules& rules, const Vocabulary& names) {
  form.require("turn_limit");
  form.number("turn_limit", rules.turn_limit, 1, 1'000'000);
  form.number("metal", rules.metal, 0, war::most_metal);
  form.number("luck", rules.luck, 0, 100);
  form.number("brownout", rules.brownout, 0, 100);
  form.number("most_units", rules.most_units, 0, limits::units);
  form.choice("worker", rules.worker, names.units);
  form.choice("tank", rules.tank, names.units);
  form.choice("air", rules.air, names.units);
  form.choice("anti_air", rules.anti_air, names.units);
  for (int kind = 0; kind < facility_kinds; ++kind) {
    form.table(war::facility_names[kind],
               [&](Form& table) { facility_kind_form(table, static_cast<Facility>(kind), rules, names); });
  }
  supplies_form(form, rules, names);
}

}  // namespace

void arms_form(Form& form, Arms& arms) {
  const Arms usual;
  const auto stat = [&](std::string_view key, int Arms::* value, int low) {
    if (form.reading() || arms.*value != usual.*value) form.number(key, arms.*value, low, largest_stat);
  };
  stat("health", &Arms::health, 1);
  stat("damage", &Arms::damage, 0);
  if (form.reading()) arms.air_damage = arms.damage;
  if (form.reading() || arms.air_damage != arms.damage)
    form.number("air_damage", arms.air_damage, 0, largest_stat);
  if (form.reading() || arms.flies) form.flag("flies", arms.flies);
  stat("power", &Arms::power, 0);
  stat("cost", &Arms::cost, 0);
}

void war_rules_form(Form& form, Rules& rules, const Vocabulary& names) {
  if (!form.reading() && !has_war(rules)) return;
  form.table("war", [&](Form& table) { war_table_form(table, rules.war, names); });
}

void check_war_form(Form& form, const Rules& rules) {
  if (!form.reading() || form.failed()) return;
  if (const Result<> sound = war::check_war_rules(rules); !sound) form.refuse("war", sound.error().cause);
}

void commanders_form(Form& form, std::vector<Genome>& commanders, const Rules& rules) {
  std::vector<std::string> names;
  form.texts("commanders", names);
  if (!names.empty() && !has_war(rules)) form.refuse("commanders", "\"commanders\" needs rules with a [war]");
  for (const std::string& name : names) {
    const Result<Genome> genome = builtin_genome(name);
    if (!genome) return form.refuse("commanders", genome.error().cause);
    if (const Result<> fit = war::check_genome(*genome, rules); !fit)
      return form.refuse("commanders", fit.error().cause);
    commanders.push_back(*genome);
  }
}

}  // namespace reeve
