#include "world/fields/state.hpp"

namespace reeve {
namespace {

constexpr int most_entries = 100'000;

void errand_fields(Fields& form, Errand& errand, const Scope& scope) {
  form.choice("deed", errand.deed, scope.deeds);
  form.choice("motive", errand.purpose.motive, scope.motives);
  if (form.failed()) return;
  const int items = count(scope.rules.recipes.items);
  const int buildings = count(scope.buildings.words);
  const std::array subjects{count(scope.recipes.words), items, items, buildings, items};
  const std::array goals{items, buildings, count(scope.needs.words), 1};
  form.number("what", errand.what, 0, subjects[static_cast<int>(errand.deed)] - 1);
  form.number("count", errand.count, 1, limits::craft_amount);
  form.number("which", errand.purpose.which, 0, goals[static_cast<int>(errand.purpose.motive)] - 1);
  auto& chain = errand.purpose.through;
  std::vector<int> through(chain.begin(), std::ranges::find(chain, -1));
  form.numbers("through", through, 0, items - 1);
  if (form.reading()) std::copy_n(through.begin(), std::min(through.size(), chain.size()), chain.begin());
  form.tile("tile", errand.tile, scope.grid);
  form.tile("stand", errand.stand, scope.grid);
  form.number("due", errand.due, 0, most_int);
}

void village_notes_fields(Fields& form, VillageNotes& notes, const Scope& scope) {
  form.list("agenda", notes.agendas, limits::units, [&](Fields& entry, Agenda& agenda) {
    entry.id("unit", agenda.unit);
    entry.list("errand", agenda.errands, most_entries,
               [&](Fields& table, Errand& errand) { errand_fields(table, errand, scope); });
    entry.number("review_on", agenda.review_on, 0, most_int);
    entry.number("seek_on", agenda.seek_on, 0, most_int);
    if (entry.wants(agenda.lacking)) entry.flag("lacking", agenda.lacking);
    entry.optional("frontier", agenda.frontier,
                   [&](Tile& tile) { entry.tile("frontier", tile, scope.grid); });
  });
  if (!std::ranges::is_sorted(notes.agendas, {}, &Agenda::unit))
    form.refuse("agenda", "the agendas must be in order of id");
  form.table("traffic", [&](Fields& table) { traffic_fields(table, notes.traffic, scope.grid); });
}

void hamlet_fields(Fields& form, Hamlet& hamlet, const Scope& scope) {
  const RecipeBook& book = scope.rules.recipes;
  form.tile("store", hamlet.store, scope.grid);
  form.goods("stock", hamlet.stock, book, limits::craft_amount);
  form.goods("targets", hamlet.targets, book, limits::craft_amount);
  form.list("site", hamlet.sites, most_entries, [&](Fields& entry, BuildingSite& site) {
    entry.tile("tile", site.tile, scope.grid);
    if (site.tile == hamlet.store ||
        &*std::ranges::find(hamlet.sites, site.tile, &BuildingSite::tile) != &site)
      entry.refuse("tile", "a site shares its tile with a store or another site");
    entry.require("building");
    entry.choice("building", site.building, scope.buildings);
    entry.goods("delivered", site.delivered, book, limits::recipe_number);
    entry.number("progress", site.progress, 0, limits::recipe_number);
  });
}

}  // namespace

Names building_names(const Rules& rules) {
  Names names{"building", {}};
  for (const Building& building : rules.village.buildings)
    names.words.push_back(rules.features[building.feature].name);
  return names;
}

void villager_fields(Fields& form, Villager& self, const Scope& scope) {
  form.number("hamlet", self.hamlet, 0, limits::units);
  form.amounts("needs", self.needs, scope.needs, 0, limits::recipe_number);
  form.goods("pack", self.pack, scope.rules.recipes, limits::craft_amount);
  form.goods("wear", self.wear, scope.rules.recipes, limits::recipe_number);
  form.choice("recipe", self.recipe, scope.recipes, -1);
  form.number("progress", self.progress, 0, limits::recipe_number);
}

void village_fields(Fields& form, Village& village, const Scope& scope) {
  constexpr std::int64_t largest_sum = std::int64_t{1} << 50;
  form.list("hamlet", village.hamlets, limits::units,
            [&](Fields& entry, Hamlet& hamlet) { hamlet_fields(entry, hamlet, scope); });
  form.flag("makes_tools", village.makes_tools);
  form.number("deaths", village.deaths, 0, largest_sum);
  form.number("tools_made", village.tools_made, 0, largest_sum);
  form.number("built", village.built, 0, largest_sum);
  form.number("met_on", village.met_on, -1, most_int);
  form.table("notes", [&](Fields& notes) { village_notes_fields(notes, village.notes, scope); });
}

void harvests_fields(Fields& form, std::vector<Harvest>& harvests, const Scope& scope) {
  form.list("harvest", harvests, scope.grid.size(), [&](Fields& entry, Harvest& harvest) {
    entry.tile("tile", harvest.tile, scope.grid);
    if (&harvest != harvests.data() && (&harvest - 1)->tile >= harvest.tile)
      entry.refuse("tile", "the harvests must be in order of tile, each once");
    entry.number("taken", harvest.taken, 1, limits::recipe_number);
    entry.number("growth", harvest.growth, 0, limits::recipe_number);
  });
}

}  // namespace reeve
