// What a war's rules say of its resources, and of how each unit type is made, fights and gathers.
// docs/rosters.md is the reference.
#include "text/war_form.hpp"
#include "world/fields/state.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

/// A list of zeros is left empty.
void listed_form(Form& form, std::string_view key, std::vector<int>& values, const Names& names, int low) {
  if (form.given(key)) values.resize(names.words.size());
  form.amounts(key, values, names, low, war::largest_stat);
  while (!values.empty() && values.back() == 0) values.pop_back();
}

}  // namespace

void supplies_form(Form& form, WarRules& rules, const Vocabulary& names) {
  if (form.reading()) static_cast<void>(form.peek_names("resource", "resource", limits::supplies));
  form.list("resource", rules.supplies, limits::supplies, [&](Form& entry, Supply& supply) {
    entry.require("name");
    entry.text("name", supply.name);
    entry.number("start", supply.start, 0, war::most_metal);
    entry.number("income", supply.income, 0, war::largest_stat);
    entry.choice("feature", supply.feature, names.features, -1);
    if (entry.given("amount")) entry.require("feature");
    if (entry.wants(supply.feature >= 0)) entry.number("amount", supply.amount, 0, war::most_metal - 1);
  });
  form.texts("classes", rules.classes);
  if (count(rules.classes) > limits::kinds)
    form.refuse("classes", "there are more classes than the limit of 64");
  if (form.wants(rules.round_ranges)) form.flag("round_ranges", rules.round_ranges);
  form.set("vital", rules.vital, names.units);
  form.choice("objective", rules.objective, names.features, -1);
  if (form.wants(rules.score_to_win != 0))
    form.number("score_to_win", rules.score_to_win, 0, war::most_metal);
}

void roster_form(Form& form, Arms& arms, const Rules& rules, const Vocabulary& names) {
  if (form.failed()) return;
  const Arms usual;
  const Names supplies = supply_names(rules);
  const Names classes{"class of the war", rules.war.classes};
  const auto number = [&](std::string_view key, int Arms::* value, int low, int high) {
    if (!form.wants(arms.*value != usual.*value)) return;
    form.number(key, arms.*value, low, high);
    if (form.given(key) && !has_war(rules))
      form.refuse(key, "\"" + std::string(key) + "\" needs rules with a [war]");
  };
  listed_form(form, "price", arms.price, supplies, 0);
  number("build_time", &Arms::build_time, 1, war::longest_action);
  form.set("made_by", arms.made_by, names.units);
  form.set("needs", arms.needs, names.units);
  number("armour", &Arms::armour, 0, war::largest_stat);
  form.set("classes", arms.classes, classes);
  listed_form(form, "bonus", arms.bonus, classes, -war::largest_stat);
  number("scatter", &Arms::scatter, 0, war::largest_stat);
  number("least_range", &Arms::least_range, 0, war::longest_range);
  number("reload", &Arms::reload, 1, war::longest_action);
  if (form.wants(arms.moves_or_shoots)) form.flag("moves_or_shoots", arms.moves_or_shoots);
  number("aim_time", &Arms::aim_time, 0, war::longest_action);
  number("step_time", &Arms::step_time, 0, war::longest_action);
  number("sight", &Arms::sight, 0, limits::sight);
  form.set("gathers", arms.gathers, supplies);
  number("load", &Arms::load, 1, war::largest_stat);
  number("gather_time", &Arms::gather_time, 1, war::longest_action);
  number("unload_time", &Arms::unload_time, 1, war::longest_action);
  form.set("stores", arms.stores, supplies);
  listed_form(form, "income", arms.income, supplies, 0);
  number("provides", &Arms::provides, 0, war::largest_stat);
}

}  // namespace reeve
