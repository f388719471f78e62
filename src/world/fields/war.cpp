#include "world/war/war.hpp"

#include "world/fields/state.hpp"
#include "world/war/genome.hpp"

namespace reeve {
namespace {

void news_fields(Fields& form, WarNews& news, const Scope& scope) {
  form.set("attackers", news.attackers, scope.seats);
  form.set("lost", news.lost, scope.facilities);
  form.set("built", news.built, scope.facilities);
  form.number("units_lost", news.units_lost, 0, limits::units);
}

void commander_notes_fields(Fields& form, CommanderNotes& notes, const Grid& grid) {
  form.number("win_threshold", notes.win_threshold, 0, war::win_gene.high);
  form.number("turns_threshold", notes.turns_threshold, 0, war::turns_gene.high);
  form.tiles("first_cities", notes.first_cities, grid);
  form.number("rule", notes.rule, -1, war::most_rules - 1);
  const Names actions{"action", war::action_names()};
  form.list("step", notes.steps, war::most_actions * (war::action_kinds + 1),
            [&](Fields& entry, CommanderNotes::Step& step) {
              entry.choice("action", step.action, actions);
              entry.flag("handed_over", step.handed_over);
            });
}

}  // namespace

void side_fields(Fields& form, Side& side, const Scope& scope) {
  form.number("metal", side.metal, 0, war::most_metal);
  form.flag("out", side.out);
  form.list("queue", side.queue, limits::units, [&](Fields& entry, Produce& order) {
    entry.id("city", order.city);
    entry.choice("type", order.type, scope.names.units);
  });
  form.optional("genome", side.genome,
                [&](Genome& genome) { form.table("genome", [&](Fields& table) { table.genome(genome); }); });
  form.table("notes", [&](Fields& table) { commander_notes_fields(table, side.notes, scope.grid); });
  form.table("news", [&](Fields& table) { news_fields(table, side.news, scope); });
  form.table("fresh", [&](Fields& table) { news_fields(table, side.fresh, scope); });
  if (form.reading()) side.made.resize(scope.rules.units.size());
  if (side.made.size() > scope.rules.units.size())
    form.refuse("made", "it counts more unit types than the rules have");
  form.amounts("made", side.made, scope.names.units, 0, war::most_metal);
  form.amounts("built", side.built, scope.facilities, 0, war::most_metal);
}

void structures_fields(Fields& form, std::vector<Structure>& structures, const Scope& scope) {
  form.list("structure", structures, scope.grid.size(), [&](Fields& entry, Structure& structure) {
    entry.choice("building", structure.kind, scope.facilities);
    if (!has_war(scope.rules) || (structure.kind != Facility::plant && structure.kind != Facility::harvester))
      entry.refuse("building", "a structure must be a plant or a harvester, in a war");
    entry.number("owner", structure.owner, 0, count(scope.world.players) - 1);
    entry.tile("tile", structure.tile, scope.grid);
    entry.number("income", structure.income, 0, war::largest_stat);
  });
}

}  // namespace reeve
