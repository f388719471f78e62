// The rules file. docs/rules.md is its reference.
#include "reeve/text/rules.hpp"
#include "text/extends.hpp"
#include "text/forms.hpp"
#include "text/village_form.hpp"
#include "text/war_form.hpp"
#include "world/check.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

constexpr int rules_format = 2;

void name_form(Form& form, std::string& name) {
  form.require("name");
  form.text("name", name);
}

void opaque_form(Form& form, std::optional<bool>& opaque) {
  form.optional("opaque", opaque, [&](bool& blocks) { form.flag("opaque", blocks); });
}

void terrain_form(Form& form, Terrain& terrain, const Vocabulary& names) {
  name_form(form, terrain.name);
  yields_form(form, "yields", terrain.yields, names);
  form.number("move", terrain.move, 1, 255);
  form.flag("water", terrain.water);
  if (form.reading()) terrain.cities = !terrain.water;
  form.flag("cities", terrain.cities);
  form.flag("unknown", terrain.unknown);
  form.texts("aliases", terrain.aliases);
  look_form(form, terrain.look);
  habitat_form(form, terrain.habitat);
  if (form.wants(!terrain.stop)) form.flag("stop", terrain.stop);
  opaque_form(form, terrain.opaque);
}

void feature_form(Form& form, Feature& feature, const Vocabulary& names) {
  name_form(form, feature.name);
  form.set("terrains", feature.terrains, names.terrains, everything);
  form.number("step", feature.step, -1, 1000);
  form.flag("diagonal", feature.diagonal);
  form.flag("road", feature.road);
  form.texts("aliases", feature.aliases);
  look_form(form, feature.look);
  habitat_form(form, feature.habitat);
  if (form.wants(feature.move != 0)) form.number("move", feature.move, 0, 255);
  if (form.wants(feature.blocks)) form.flag("blocks", feature.blocks);
  if (form.wants(!feature.stop)) form.flag("stop", feature.stop);
  opaque_form(form, feature.opaque);
  if (form.wants(feature.gate)) form.flag("gate", feature.gate);
  if (form.wants(feature.dock != 0)) form.number("dock", feature.dock, 0, longest_stay);
  yields_form(form, "upkeep", feature.upkeep, names);
  form.choice("grows_into", feature.grows_into, names.features, -1);
  if (feature.grows_into >= 0) form.require("grows_after");
  if (form.given("grows_after")) form.require("grows_into");
  if (form.reading() && feature.grows_into >= 0 && names.features.words[feature.grows_into] == feature.name)
    form.refuse("grows_into", "a feature cannot grow into itself");
  if (form.wants(feature.grows_into >= 0)) form.number("grows_after", feature.grows_after, 1, longest_growth);
  if (form.wants(feature.appeal != 0)) form.number("appeal", feature.appeal, -largest_weight, largest_weight);
}

void effect_form(Form& form, Effect& effect, const Vocabulary& names) {
  condition_form(form, effect.when, names);
  constexpr std::array keys{"add", "add_if_any", "add_percent", "penalty_above", "at_least", "replace"};
  bool found = false;
  for (int i = 0; i < count(keys); ++i) {
    if (found && form.given(keys[i]))
      form.refuse(keys[i], "an effect makes one change: put this one in another");
    if (form.given(keys[i])) effect.change = static_cast<Change>(i);
    found = found || form.given(keys[i]);
    if (form.reading() || effect.change == static_cast<Change>(i))
      yields_form(form, keys[i], effect.amounts, names);
  }
  if (!form.reading() && effect.change == Change::replace && effect.amounts == Yields{})
    form.table("replace", [](Form&) {}, true);
  if (!form.wants(effect.beside.needed())) return;
  form.table("beside", [&](Form& table) {
    table.set("terrains", effect.beside.terrains, names.terrains);
    table.set("features", effect.beside.features, names.features);
    table.set("without", effect.beside.without, names.features);
    table.number("per", effect.beside.per, 1, 8);
    table.number("most", effect.beside.most, 1, 8);
    if (!effect.beside.needed())
      table.refuse("features", "\"beside\" needs \"terrains\" or \"features\" to count");
  });
}

void job_form(Form& form, Job& job, const Vocabulary& names) {
  name_form(form, job.name);
  const int terrains = count(names.terrains.words);
  if (form.reading()) job.work.resize(terrains);
  form.amounts("work", job.work, names.terrains, 0, 1'000'000);
  form.table("becomes", [&](Form& table) {
    if (table.reading()) job.becomes.resize(terrains, -1);
    for (int i = 0; i < count(job.becomes); ++i)
      table.choice(names.terrains.words[i], job.becomes[i], names.terrains);
  });
  form.set("builds", job.builds, names.features);
  form.set("removes", job.removes, names.features);
  condition_form(form, job.when, names);
  form.table("near", [&](Form& near) {
    near.set("terrains", job.near.terrains, names.terrains);
    near.set("features", job.near.features, names.features);
    near.flag("diagonal", job.near.diagonal);
  });
  form.flag("on_request", job.on_request);
  form.set("apart", job.apart, names.features);
  yields_form(form, "gives", job.gives, names);
  yields_form(form, "price", job.price, names);
  if (form.wants(job.charges != 1)) form.number("charges", job.charges, 0, most_charges);
}

void unit_form(Form& form, UnitType& type, const Rules& rules, const Vocabulary& names) {
  name_form(form, type.name);
  form.number("moves", type.moves, 0, 100);
  Set dry_land = 0;
  for (int i = 0; i < count(rules.terrains); ++i) dry_land |= rules.terrains[i].water ? 0 : only(i);
  if (form.reading()) type.terrains = dry_land;
  form.set("terrains", type.terrains, names.terrains, dry_land);
  form.flag("roads", type.roads);
  form.number("work", type.work, 0, 1'000'000);
  form.set("jobs", type.jobs, names.jobs, everything);
  form.flag("founds", type.founds);
  form.number("carries", type.carries, 0, 1000);
  form.flag("explores", type.explores);
  form.number("range", type.range, 0, 100);
  arms_form(form, type.arms);
  roster_form(form, type.arms, rules, names);
  look_form(form, type.look);
  if (form.wants(type.charges != 0)) form.number("charges", type.charges, 0, most_charges);
  if (form.wants(type.size != 1)) form.number("size", type.size, 1, limits::unit_type_size);
}

void cities_form(Form& form, CityRules& cities, const Vocabulary& names) {
  form.number("radius_squared", cities.radius_squared, 0, limits::city_radius_squared);
  form.number("spacing", cities.spacing, 1, 100);
  form.choice("food", cities.food, names.yields);
  form.number("appetite", cities.appetite, 0, largest_yield);
  form.numbers("granary", cities.granary, 1, 100'000'000);
  if (cities.granary.empty()) form.refuse("granary", "\"granary\" needs at least one number");
  form.number("max_size", cities.max_size, 1, 1000);
  form.number("max_worked", cities.max_worked, 0, 1000);
  form.amounts("taste", cities.taste, names.yields, -largest_weight, largest_weight);
  form.number("first_hunger", cities.first_hunger, 0, 1000);
  form.number("least_taste", cities.least_taste, -1'000'000, 1'000'000);
  form.number("surplus", cities.surplus, 0, largest_yield);
  form.flag("restless", cities.restless);
  form.set("features", cities.features, names.features);
  yields_form(form, "link_bonus", cities.link_bonus, names);
  form.set("builds", cities.builds, names.units);
  form.number("build_turns", cities.build_turns, 1, 1000);
  form.texts("names", cities.names);
  if (form.wants(cities.works != Tenure::open))
    form.choice("works", cities.works, {"tenure", {"open", "player", "city"}});
  if (form.wants(cities.wastes_food)) form.flag("wastes_food", cities.wastes_food);
  if (form.wants(cities.keeps_overflow)) form.flag("keeps_overflow", cities.keeps_overflow);
  if (form.wants(cities.ties_by_rank)) form.flag("ties_by_rank", cities.ties_by_rank);
  form.set("clears", cities.clears, names.features);
  form.amounts("link_per_citizen", cities.link_per_citizen, names.yields, -largest_weight, largest_weight);
  form.amounts("link_per_capital_citizen", cities.link_per_capital_citizen, names.yields, -largest_weight,
               largest_weight);
}

/// For a key that can be judged only when all the rules have been read.
void refuse_entries(Form& form, std::string_view list, std::string_view key, const auto& judge) {
  const Node* entries = form.failed() ? nullptr : form.take(list, Node::Kind::list);
  for (int i = 0; entries != nullptr && i < count(entries->items); ++i) {
    const Node* given = entries->items[i].find(key);
    if (const Result<> sound = judge(i); given != nullptr && !sound)
      form.refuse_at(*given, sound.error().cause);
  }
}

Vocabulary vocabulary_of(Form& form, const Rules& rules) {
  Vocabulary names(rules);
  if (!form.reading()) return names;
  names.yields = form.peek_names("yield", "yield", limits::yields);
  names.traits = form.peek_names("trait", "trait", limits::kinds);
  names.terrains = form.peek_names("terrain", "terrain", limits::kinds);
  names.features = form.peek_names("feature", "feature", limits::kinds);
  names.jobs = form.peek_names("job", "job", limits::kinds);
  names.units = form.peek_names("unit", "unit", limits::kinds);
  names.resources = form.peek_names("resource", "resource", limits::resources);
  names.edges = form.peek_names("edge", "edge", limits::edge_kinds);
  return names;
}

}  // namespace

void rules_form(Form& form, Rules& rules) {
  form.format(rules_format);
  form.text("name", rules.name);
  form.number("fragments", rules.fragments, 1, 1000);
  form.flag("stacking", rules.stacking);
  const Vocabulary names = vocabulary_of(form, rules);
  form.list("yield", rules.yields, limits::yields, [](Form& entry, YieldKind& yield) {
    name_form(entry, yield.name);
    entry.number("weight", yield.weight, -largest_weight, largest_weight);
  });
  form.list("trait", rules.traits, limits::kinds, [](Form& entry, Trait& trait) {
    name_form(entry, trait.name);
    entry.number("from_turn", trait.from_turn, -1, 1'000'000'000);
  });
  form.list("terrain", rules.terrains, limits::kinds,
            [&](Form& entry, Terrain& terrain) { terrain_form(entry, terrain, names); });
  form.list("feature", rules.features, limits::kinds,
            [&](Form& entry, Feature& feature) { feature_form(entry, feature, names); });
  form.list("effect", rules.effects, 1000,
            [&](Form& entry, Effect& effect) { effect_form(entry, effect, names); });
  form.list("job", rules.jobs, limits::kinds, [&](Form& entry, Job& job) { job_form(entry, job, names); });
  war_rules_form(form, rules, names);
  form.list("unit", rules.units, limits::kinds,
            [&](Form& entry, UnitType& type) { unit_form(entry, type, rules, names); });
  movement_form(form, rules, names);
  economy_form(form, rules, names);
  village_rules_form(form, rules, names);
  form.table("cities", [&](Form& table) { cities_form(table, rules.cities, names); });
  if (has_war(rules))
    refuse_entries(form, "unit", "name", [&](int type) { return war::check_roster_type(rules, type); });
  check_war_form(form, rules);
  refuse_entries(form, "unit", "size", [&](int type) { return check_size(rules, type); });
  refuse_entries(form, "feature", "dock",
                 [&](int feature) { return check_dock(rules, rules.features[feature]); });
}

Result<Rules> parse_rules(std::string_view text, const std::string& file, const RulesFinder& find_rules) {
  Result<Node> document = parse_toml(text, file);
  if (document) document = with_base(*std::move(document), file, find_rules);
  REEVE_TRY(document);
  Rules rules;
  REEVE_TRY(Form::read(*document, file, [&](Form& form) { rules_form(form, rules); }));
  return rules;
}

std::string rules_text(const Rules& rules) {
  Rules bound = rules;
  return to_toml(Form::write([&](Form& form) { rules_form(form, bound); }));
}

}  // namespace reeve
