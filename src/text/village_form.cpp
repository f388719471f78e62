#include "text/village_form.hpp"

#include "base/util.hpp"
#include "text/recipes_form.hpp"
#include "text/traffic_form.hpp"
#include "world/village.hpp"

namespace reeve {
namespace {

constexpr int largest = limits::recipe_number;
constexpr int most_int = std::numeric_limits<int>::max();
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

Names building_names(const Rules& rules) {
  Names names{"building", {}};
  for (const Building& building : rules.village.buildings)
    names.words.push_back(rules.features[building.feature].name);
  return names;
}

void errand_form(Form& form, Errand& errand, const Grid& grid) {
  form.choice("deed", errand.deed, {"deed", {"use", "take", "put", "build", "drop"}});
  form.number("what", errand.what, 0, most_int);
  form.number("count", errand.count, 1, limits::craft_amount);
  form.choice("motive", errand.purpose.motive, {"motive", {"target", "building", "need", "tidying"}});
  form.number("which", errand.purpose.which, 0, most_int);
  auto& chain = errand.purpose.through;
  std::vector<int> through(chain.begin(), std::ranges::find(chain, -1));
  form.numbers("through", through, 0, most_int);
  std::copy_n(through.begin(), std::min(through.size(), chain.size()), chain.begin());
  form.tile("tile", errand.tile, grid);
  form.tile("stand", errand.stand, grid);
  form.number("due", errand.due, 0, most_int);
}

void notes_form(Form& form, VillageNotes& notes, const Grid& grid) {
  form.list("agenda", notes.agendas, limits::units, [&](Form& entry, Agenda& agenda) {
    entry.id("unit", agenda.unit);
    entry.list("errand", agenda.errands, most_entries,
               [&](Form& table, Errand& errand) { errand_form(table, errand, grid); });
    entry.number("review_on", agenda.review_on, 0, most_int);
    entry.number("seek_on", agenda.seek_on, 0, most_int);
  });
  form.table("traffic", [&](Form& table) { traffic_form(table, notes.traffic, grid); });
}

void hamlet_form(Form& form, Hamlet& hamlet, const World& world) {
  const RecipeBook& book = world.rules.recipes;
  form.tile("store", hamlet.store, world.grid);
  amounts_form(form, "stock", hamlet.stock, book, limits::craft_amount);
  amounts_form(form, "targets", hamlet.targets, book, limits::craft_amount);
  form.list("site", hamlet.sites, most_entries, [&](Form& entry, BuildingSite& site) {
    entry.tile("tile", site.tile, world.grid);
    entry.require("building");
    entry.choice("building", site.building, building_names(world.rules));
    amounts_form(entry, "delivered", site.delivered, book);
    entry.number("progress", site.progress, 0, largest);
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

void villager_form(Form& form, Unit& unit, const Rules& rules) {
  if (!form.reading() && !is_villager(rules, unit)) return;
  form.table("villager", [&](Form& table) {
    Villager& self = unit.villager;
    table.number("hamlet", self.hamlet, 0, limits::units);
    table.amounts("needs", self.needs, names_of("need", rules.village.needs), 0, largest);
    amounts_form(table, "pack", self.pack, rules.recipes, limits::craft_amount);
    amounts_form(table, "wear", self.wear, rules.recipes);
    table.choice("recipe", self.recipe, names_of("recipe", rules.recipes.recipes));
    table.number("progress", self.progress, 0, largest);
  });
}

void village_form(Form& form, Village& village, const World& world) {
  if (!form.reading() && !has_villagers(world.rules)) return;
  form.table("village", [&](Form& table) {
    constexpr std::int64_t largest_sum = std::int64_t{1} << 50;
    table.list("hamlet", village.hamlets, limits::units,
               [&](Form& entry, Hamlet& hamlet) { hamlet_form(entry, hamlet, world); });
    table.flag("makes_tools", village.makes_tools);
    table.number("deaths", village.deaths, 0, largest_sum);
    table.number("tools_made", village.tools_made, 0, largest_sum);
    table.number("built", village.built, 0, largest_sum);
    table.number("met_on", village.met_on, -1, most_int);
    table.table("notes", [&](Form& notes) { notes_form(notes, village.notes, world.grid); });
  });
}

void harvests_form(Form& form, World& world) {
  form.list("harvest", world.harvests, world.grid.size(), [&](Form& entry, Harvest& harvest) {
    entry.tile("tile", harvest.tile, world.grid);
    entry.number("taken", harvest.taken, 1, largest);
    entry.number("growth", harvest.growth, 0, largest);
  });
}

}  // namespace reeve
