#include "text/village_form.hpp"

#include "base/util.hpp"
#include "text/recipes_form.hpp"
#include "world/fields/layers.hpp"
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

void practices_form(Form& form, Rules& rules, const Names& features, const Names& needs, const Names& kinds) {
  recipes_form(form, rules.recipes, [&](Form& entry, int recipe) {
    if (entry.reading()) rules.village.practices.emplace_back();
    if (recipe >= count(rules.village.practices)) return;
    Practice& practice = rules.village.practices[recipe];
    entry.choice("at", practice.at, features);
    entry.amounts("relieves", practice.relieves, needs, 0, largest);
    if (entry.reading() || !practice.doing.empty()) entry.text("doing", practice.doing);
    entry.choice("kind", practice.work_kind, kinds, -1);
    entry.choice("sows", practice.sows, features, -1);
  });
}

void fixtures_form(Form& form, Rules& rules, const Names& features, const Names& kinds) {
  VillageRules& village = rules.village;
  form.list("source", village.sources, limits::kinds, [&](Form& entry, SourceKind& source) {
    subject_form(entry, "feature", source, &SourceKind::feature, village.sources, features);
    entry.number("stock", source.stock, 1, largest);
    entry.number("regrow", source.regrow, 0, largest);
    if (entry.wants(source.designated)) entry.flag("designated", source.designated);
    if (entry.wants(source.ripens != 0)) entry.number("ripens", source.ripens, 0, largest);
    if (source.ripens > 0 && source.regrow > 0)
      entry.refuse("ripens", "a source that ripens cannot also regrow");
  });
  form.list("station", village.stations, limits::kinds, [&](Form& entry, StationKind& station) {
    subject_form(entry, "feature", station, &StationKind::feature, village.stations, features);
    entry.number("room", station.room, 1, largest);
  });
  form.list("building", village.buildings, limits::kinds, [&](Form& entry, Building& building) {
    subject_form(entry, "feature", building, &Building::feature, village.buildings, features);
    amounts_form(entry, "takes", building.takes, rules.recipes);
    entry.number("work", building.work, 1, largest);
    entry.choice("kind", building.work_kind, kinds, -1);
    if (entry.wants(building.floor)) entry.flag("floor", building.floor);
    entry.choice("rest", building.rest, features, -1);
    amounts_form(entry, "salvage", building.salvage, rules.recipes);
  });
}

}  // namespace

void village_rules_form(Form& form, Rules& rules, const Vocabulary& names) {
  VillageRules& village = rules.village;
  const Names needs =
      form.reading() ? form.peek_names("need", "need", limits::needs) : names_of("need", village.needs);
  const Names kinds = form.reading() ? form.peek_names("work", "kind of work", limits::work_kinds)
                                     : names_of("kind of work", village.work_kinds);
  practices_form(form, rules, names.features, needs, kinds);
  form.list("work", village.work_kinds, limits::work_kinds, [](Form& entry, WorkKind& kind) {
    entry.require("name");
    entry.text("name", kind.name);
  });
  form.list("need", village.needs, limits::needs, need_form);
  form.list("item", village.items, most_entries, [&](Form& entry, ItemKind& kind) {
    subject_form(entry, "name", kind, &ItemKind::item, village.items, {"item", rules.recipes.items});
    entry.number("weight", kind.weight, 0, limits::load);
    entry.number("wear", kind.wear, 0, largest);
    look_form(entry, kind.look);
    if (entry.wants(kind.designated)) entry.flag("designated", kind.designated);
  });
  fixtures_form(form, rules, names.features, kinds);
  for (int i = 0; i < count(village.practices) && form.reading() && !form.failed(); ++i) {
    if (const Result<> sound = check_sowing(rules, village.practices[i]); !sound)
      form.refuse("recipe", "\"" + rules.recipes.recipes[i].name + "\": " + sound.error().cause);
  }
  if (!form.reading() && !has_villagers(rules) && village.blocked == 0) return;
  form.table("villagers", [&](Form& table) {
    table.set("units", village.units, names.units);
    table.set("blocked", village.blocked, names.features);
    table.number("load", village.load, 1, limits::load);
    table.choice("hauling", village.hauling, kinds, -1);
    if (table.wants(village.piles)) table.flag("piles", village.piles);
    if (table.wants(village.pace != 0)) table.number("pace", village.pace, 0, limits::pace);
    if (table.wants(village.corners != Corners::always_cut)) corners_field(table, village.corners);
  });
}

}  // namespace reeve
