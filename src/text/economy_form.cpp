// Conditions, and the sections of a rules file that are about a whole empire. docs/economy.md is their
// reference.
#include "text/forms.hpp"

namespace reeve {
namespace {

void optional_flag(Form& form, std::string_view key, std::optional<bool>& value) {
  form.optional(key, value, [&](bool& flag) { form.flag(key, flag); });
}

void borders_form(Form& form, BorderRules& borders) {
  form.require("prices");
  form.number("first_radius_squared", borders.first_radius_squared, 0, limits::city_radius_squared);
  form.number("radius_squared", borders.radius_squared, 0, limits::city_radius_squared);
  form.number("culture", borders.culture, 0, 1'000'000);
  form.numbers("prices", borders.prices, 1, 10'000'000);
  if (form.given("prices") && borders.prices.empty())
    form.refuse("prices", "\"prices\" needs at least one number");
  form.number("per_step", borders.per_step, -largest_weight, largest_weight);
}

void mood_form(Form& form, MoodRules& mood, const Vocabulary& names) {
  form.require("yield");
  form.choice("yield", mood.yield, names.yields);
  form.number("base", mood.base, -largest_yield, largest_yield);
  form.number("per_city", mood.per_city, -largest_yield, largest_yield);
  form.number("per_citizen", mood.per_citizen, -largest_yield, largest_yield);
  mood.per_city_with.resize(names.traits.words.size());
  form.amounts("per_city_with", mood.per_city_with, names.traits, -largest_yield, largest_yield);
  form.number("slow_percent", mood.slow_percent, 0, 100);
  form.number("stop", mood.stop, -1'000'000, -1);
}

}  // namespace

void condition_form(Form& form, Condition& when, const Vocabulary& names) {
  form.set("terrains", when.terrains, names.terrains, everything);
  form.set("with", when.with, names.features);
  form.set("without", when.without, names.features);
  form.set("traits", when.traits, names.traits);
  form.set("unless", when.unless, names.traits);
  form.choice("place", when.place, {"place", {"anywhere", "city", "country"}});
  form.set("with_any", when.with_any, names.features);
  form.set("edges", when.edges, names.edges);
  optional_flag(form, "owned", when.owned);
  optional_flag(form, "fresh", when.fresh);
  form.list("any_of", when.any_of, 1000,
            [&](Form& entry, Condition& other) { condition_form(entry, other, names); });
}

void economy_form(Form& form, Rules& rules, const Vocabulary& names) {
  form.list("resource", rules.resources, limits::resources, [&](Form& entry, Resource& resource) {
    entry.require("name");
    entry.text("name", resource.name);
    condition_form(entry, resource.when, names);
    yields_form(entry, "first", resource.first, names);
    yields_form(entry, "further", resource.further, names);
    entry.flag("linked", resource.linked);
    if (entry.reading() && resource.linked && std::ranges::none_of(rules.features, &Feature::road))
      entry.refuse("linked", "a linked resource needs a feature with road = true");
  });
  form.table("fresh_water", [&](Form& table) {
    table.set("terrains", rules.fresh_water.terrains, names.terrains);
    table.set("features", rules.fresh_water.features, names.features);
    table.set("edges", rules.fresh_water.edges, names.edges);
  });
  if (form.wants(!rules.borders.prices.empty()))
    form.table("borders", [&](Form& table) { borders_form(table, rules.borders); });
  if (form.wants(rules.mood.yield >= 0))
    form.table("mood", [&](Form& table) { mood_form(table, rules.mood, names); });
}

}  // namespace reeve
