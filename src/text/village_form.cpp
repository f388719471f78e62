#include "text/village_form.hpp"

#include "base/util.hpp"
#include "text/recipes_form.hpp"
#include "world/village.hpp"

namespace reeve {
namespace {

constexpr int largest = limits::recipe_number;

constexpr int most_entries = 100'000;

/// Binds the key that says what an entry is about, and refuses a second entry about the same.
template <class T>
void subject_form(Form& form, std::string_view key, T& entry, int T::* subject, const std::vector<T>& all,
                  const Names& names) {
  form.require(key);
  form.choice(key, entry.*subject, names);
  if (!form.failed() && &*std::ranges::find(all, entry.*subject, subject) != &entry) {
    form.refuse(key, "there is already an entry for \"" + names.words[entry.*subject] + "\"");
  }
}

void need_form(Form& form, Need& need) {
  form.require("name");
  form.text("name", need.name);
  form.number("rate", need.rate, 1, largest);
  form.number("limit", need.limit, 1, largest);
  look_form(form, need.look);
}

void practices_form(Form& form, Rules& rules, const Names& features, const Names& needs) {
  recipes_form(form, rules.recipes, [&](Form& entry, int recipe) {
    if (entry.reading()) rules.village.practices.emplace_back();
    if (recipe >= count(rules.village.practices)) return;
    Practice& practice = rules.village.practices[recipe];
    entry.choice("at", practice.at, features);
    entry.amounts("relieves", practice.relieves, needs, 0, largest);
    if (entry.reading() || !practice.doing.empty()) entry.text("doing", practice.doing);
  });
}

}  // namespace

void village_rules_form(Form& form, Rules& rules, const Vocabulary& names) {
  VillageRules& village = rules.village;
  const Names needs =
      form.reading() ? form.peek_names("need", "need", limits::needs) : names_of("need", village.needs);
  practices_form(form, rules, names.features, needs);
  form.list("need", village.needs, limits::needs, need_form);
  form.list("item", village.items, most_entries, [&](Form& entry, ItemKind& kind) {
    subject_form(entry, "name", kind, &ItemKind::item, village.items, {"item", rules.recipes.items});
    entry.number("weight", kind.weight, 0, limits::load);
    entry.number("wear", kind.wear, 0, largest);
    look_form(entry, kind.look);
  });
  form.list("source", village.sources, limits::kinds, [&](Form& entry, SourceKind& source) {
    subject_form(entry, "feature", source, &SourceKind::feature, village.sources, names.features);
    entry.number("stock", source.stock, 1, largest);
    entry.number("regrow", source.regrow, 0, largest);
  });
  form.list("building", village.buildings, limits::kinds, [&](Form& entry, Building& building) {
    subject_form(entry, "feature", building, &Building::feature, village.buildings, names.features);
    amounts_form(entry, "takes", building.takes, rules.recipes);
    entry.number("work", building.work, 1, largest);
  });
  if (!form.reading() && !has_villagers(rules) && village.blocked == 0) return;
  form.table("villagers", [&](Form& table) {
    table.set("units", village.units, names.units);
    table.set("blocked", village.blocked, names.features);
    table.number("load", village.load, 1, limits::load);
  });
}

void village_settings_form(Form& form, VillageSettings& settings, const Rules& rules) {
  form.table("village", [&](Form& table) {
    if (!has_villagers(rules)) table.refuse("village", "the rules have no [villagers]");
    const Names features = names_of("feature", rules.features);
    table.number("hamlet_size", settings.hamlet_size, 1, limits::units);
    table.choice("store", settings.store, features);
    table.set("amenities", settings.amenities, features);
    amounts_form(table, "targets", settings.targets, rules.recipes, limits::craft_amount);
    std::vector<int> counts(rules.village.buildings.size());
    table.amounts("buildings", counts, building_names(rules), 0, 1000);
    for (int i = 0; i < count(counts); ++i) settings.buildings.insert(settings.buildings.end(), counts[i], i);
    table.flag("makes_tools", settings.makes_tools);
  });
}

}  // namespace reeve
