#include "world/fields/state.hpp"

namespace reeve {
namespace {

void errand_fields(Fields& form, Errand& errand, const Scope& scope) {
  form.choice("deed", errand.deed, scope.deeds);
  form.choice("motive", errand.purpose.motive, scope.motives);
  if (form.failed()) return;
  const int items = count(scope.rules.recipes.items);
  const int buildings = count(scope.buildings.words);
  const int recipes = count(scope.recipes.words);
  const int features = count(scope.rules.features);
  const std::array subjects{recipes, items, items, buildings, items, features};
  const std::array goals{items, buildings, count(scope.needs.words), 1, features, recipes, items};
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
  if (form.wants(errand.fixed)) form.flag("fixed", errand.fixed);
  if (form.wants(errand.begun)) form.flag("begun", errand.begun);
  if (form.wants(errand.gives_way)) form.flag("gives_way", errand.gives_way);
}

void agenda_fields(Fields& form, Agenda& agenda, const Scope& scope) {
  const auto place = [&](std::string_view key, std::optional<Tile>& value) {
    form.optional(key, value, [&](Tile& tile) { form.tile(key, tile, scope.grid); });
  };
  form.id("unit", agenda.unit);
  form.list("errand", agenda.errands, most_tasks,
            [&](Fields& table, Errand& errand) { errand_fields(table, errand, scope); });
  form.number("review_on", agenda.review_on, 0, most_int);
  form.number("seek_on", agenda.seek_on, 0, most_int);
  if (form.wants(agenda.lacking)) form.flag("lacking", agenda.lacking);
  place("frontier", agenda.frontier);
  place("goal", agenda.goal);
  place("ordered", agenda.ordered);
  if (form.wants(agenda.obeyed)) form.flag("obeyed", agenda.obeyed);
  if (form.wants(agenda.steps_aside)) form.flag("steps_aside", agenda.steps_aside);
  if (form.wants(agenda.held_since >= 0)) form.number("held_since", agenda.held_since, -1, most_int);
}

}  // namespace

void village_notes_fields(Fields& form, VillageNotes& notes, const Scope& scope) {
  form.list("agenda", notes.agendas, limits::units,
            [&](Fields& entry, Agenda& agenda) { agenda_fields(entry, agenda, scope); });
  if (!std::ranges::is_sorted(notes.agendas, {}, &Agenda::unit))
    form.refuse("agenda", "the agendas must be in order of id");
  form.table("traffic", [&](Fields& table) { traffic_fields(table, notes.traffic, scope.grid); });
}

}  // namespace reeve
