// A scenario's [village], which is only ever read.
#include "text/recipes_form.hpp"
#include "text/village_form.hpp"
#include "world/lots.hpp"

namespace reeve {
namespace {

constexpr int most_keys = 128;
constexpr int most_of_a_kind = 1000;

void plan_key_form(Form& form, PlanKey& key, const Rules& rules) {
  const Names items{"item", rules.recipes.items};
  std::string letter;
  form.require("letter");
  form.text("letter", letter);
  if (letter.size() != 1 || letter == " ")
    form.refuse("letter", "\"letter\" needs one ASCII character but a space");
  key.letter = letter[0];
  form.choice("feature", key.feature, names_of("feature", rules.features), -1);
  form.choice("building", key.building, building_names(rules), -1);
  form.flag("joined", key.joined);
  form.optional("designation", key.designation,
                [&](Designation::Kind& kind) { form.choice("designation", kind, designation_names()); });
  form.number("priority", key.priority, -limits::priority, limits::priority);
  form.optional("store", key.store, [&](Hamlet& store) {
    form.table("store", [&](Form& table) { stockpile_fields(table, store, rules, items); });
  });
  if (key.store && key.building >= 0) form.refuse("store", "a store cannot be on a blueprint");
  form.list("order", key.orders, most_of_a_kind, [&](Form& entry, StandingOrder& order) {
    order_fields(entry, order, rules, names_of("recipe", rules.recipes.recipes), items);
  });
  amounts_form(form, "pile", key.pile, rules.recipes, limits::craft_amount);
}

void plan_form(Form& form, VillageSettings& settings, const Rules& rules) {
  form.texts("plan", settings.plan);
  std::string letters = " ";
  form.list("key", settings.keys, most_keys, [&](Form& entry, PlanKey& key) {
    plan_key_form(entry, key, rules);
    if (contains(letters, key.letter)) entry.refuse("letter", "another key has this letter");
    letters += key.letter;
  });
  for (const std::string& row : settings.plan) {
    if (const std::size_t odd = row.find_first_not_of(letters); odd != std::string::npos)
      form.refuse("plan",
                  "column " + std::to_string(odd + 1) + " of the row \"" + row + "\" has no [[village.key]]");
  }
  if (!settings.plan.empty() &&
      (settings.store >= 0 || settings.amenities != 0 || !settings.buildings.empty()))
    form.refuse("plan", "a plan takes the place of \"store\", \"amenities\" and \"buildings\"");
}

}  // namespace

void village_settings_form(Form& form, VillageSettings& settings, const Rules& rules) {
  form.table("village", [&](Form& table) {
    if (!has_villagers(rules)) table.refuse("village", "the rules have no [villagers]");
    const Names features = names_of("feature", rules.features);
    table.number("hamlet_size", settings.hamlet_size, 1, limits::units);
    table.choice("store", settings.store, features);
    table.set("amenities", settings.amenities, features);
    amounts_form(table, "targets", settings.targets, rules.recipes, limits::craft_amount);
    std::vector<int> counts(rules.village.buildings.size());
    table.amounts("buildings", counts, building_names(rules), 0, most_of_a_kind);
    for (int i = 0; i < count(counts); ++i) settings.buildings.insert(settings.buildings.end(), counts[i], i);
    table.flag("makes_tools", settings.makes_tools);
    table.choice("method", settings.method, villager_method_names());
    plan_form(table, settings, rules);
    if (table.given("designate")) settings.designate.resize(rules.features.size());
    table.amounts("designate", settings.designate, features, 0, limits::units);
    for (int i = 0; i < count(settings.designate); ++i) {
      if (settings.designate[i] > 0 && source_kind(rules, i) == nullptr)
        table.refuse("designate", "\"" + features.words[i] + "\" is no [[source]]");
    }
    table.list("villager", settings.people, most_of_a_kind, [&](Form& entry, Villager& person) {
      talents_fields(entry, person, names_of("kind of work", rules.village.work_kinds));
      amounts_form(entry, "pack", person.pack, rules.recipes);
      entry.amounts("needs", person.needs, names_of("need", rules.village.needs), 0, limits::recipe_number);
    });
  });
}

}  // namespace reeve
