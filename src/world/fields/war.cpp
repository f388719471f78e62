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

void commander_notes_fields(Fields& form, CommanderNotes& notes, const Scope& scope) {
  form.number("win_threshold", notes.win_threshold, 0, war::win_gene.high);
  form.number("turns_threshold", notes.turns_threshold, 0, war::turns_gene.high);
  form.tiles("first_cities", notes.first_cities, scope.grid);
  form.number("rule", notes.rule, -1, war::most_rules - 1);
  const Names actions{"action", war::action_names()};
  form.list("step", notes.steps, war::most_steps, [&](Fields& entry, CommanderNotes::Step& step) {
    entry.choice("action", step.action, actions);
    entry.flag("handed_over", step.handed_over);
    if (entry.wants(step.type >= 0)) entry.choice("type", step.type, scope.names.units, -1);
  });
  if (form.wants(notes.struck_on != 0)) form.number("struck_on", notes.struck_on, 0, last_turn);
  if (form.wants(notes.spent_on != 0)) form.number("spent_on", notes.spent_on, 0, last_turn);
  if (form.wants(notes.saving_for >= 0)) form.choice("saving_for", notes.saving_for, scope.names.units, -1);
  if (form.given("seen")) notes.seen.resize(scope.rules.units.size());
  if (notes.seen.size() > scope.rules.units.size())
    form.refuse("seen", "it counts more unit types than the rules have");
  if (form.wants(std::ranges::any_of(notes.seen, std::identity{})))
    form.amounts("seen", notes.seen, scope.names.units, 0, limits::units);
}

}  // namespace

void side_fields(Fields& form, Side& side, const Scope& scope) {
  form.number("metal", side.metal, 0, war::most_metal);
  form.flag("out", side.out);
  form.list("queue", side.queue, limits::units, [&](Fields& entry, Produce& order) {
    entry.id("city", order.city);
    entry.choice("type", order.type, scope.names.units);
    if (entry.wants(order.progress != 0)) entry.number("progress", order.progress, 0, war::longest_action);
  });
  form.optional("genome", side.genome,
                [&](Genome& genome) { form.table("genome", [&](Fields& table) { table.genome(genome); }); });
  form.table("notes", [&](Fields& table) { commander_notes_fields(table, side.notes, scope); });
  form.table("news", [&](Fields& table) { news_fields(table, side.news, scope); });
  form.table("fresh", [&](Fields& table) { news_fields(table, side.fresh, scope); });
  if (form.reading()) side.made.resize(scope.rules.units.size());
  if (side.made.size() > scope.rules.units.size())
    form.refuse("made", "it counts more unit types than the rules have");
  form.amounts("made", side.made, scope.names.units, 0, war::most_metal);
  form.amounts("built", side.built, scope.facilities, 0, war::most_metal);
  const Names others{"resource", {scope.supplies.words.begin() + 1, scope.supplies.words.end()}};
  if (form.reading()) side.stock.resize(others.words.size());
  if (side.stock.size() > others.words.size())
    form.refuse("stock", "it counts more resources than the rules have");
  form.amounts("stock", side.stock, others, 0, war::most_metal);
  if (form.wants(side.score != 0)) form.number("score", side.score, 0, war::most_metal);
}

Names supply_names(const Rules& rules) {
  return rules.war.supplies.empty() ? Names{"resource", {"metal"}} : names_of("resource", rules.war.supplies);
}

void combatant_fields(Fields& form, Unit& unit, const Scope& scope) {
  if (form.wants(unit.reloaded != 0)) form.number("reloaded", unit.reloaded, 0, 2 * last_turn);
  if (form.wants(unit.cargo.amount != 0)) {
    form.choice("carries", unit.cargo.supply, scope.supplies);
    form.number("load", unit.cargo.amount, 0, war::largest_stat);
  }
  if (!form.wants(war::is_busy(unit))) return;
  form.table("activity", [&](Fields& table) {
    Activity& activity = unit.activity;
    table.choice("what", activity.what, scope.activities);
    if (war::is_busy(unit) && !has_war(scope.rules))
      table.refuse("what", "an activity needs rules with a war");
    table.tile("tile", activity.tile, scope.grid);
    table.number("until", activity.until, 0, 2 * last_turn);
    if (activity.what == Doing::making) table.require("type");
    table.choice("type", activity.type, scope.names.units, activity.what == Doing::making ? 0 : -1);
  });
}

void lodes_fields(Fields& form, std::vector<Lode>& lodes, const Scope& scope) {
  if (!form.wants(!lodes.empty())) return;
  form.list("lode", lodes, scope.grid.size(), [&](Fields& entry, Lode& lode) {
    entry.tile("tile", lode.tile, scope.grid);
    if (&lode != lodes.data() && lode.tile <= (&lode - 1)->tile)
      entry.refuse("tile", "lodes must be in order of tile, and each on its own");
    entry.require("left");
    entry.number("left", lode.left, 1, war::most_metal - 1);
  });
}

void sightings_fields(Fields& form, std::vector<KnownBuilding>& sightings, const Scope& scope) {
  if (!form.wants(!sightings.empty())) return;
  form.list("building", sightings, limits::units, [&](Fields& entry, KnownBuilding& one) {
    entry.require("id");
    entry.id("id", one.id);
    entry.number("owner", one.owner, 0, count(scope.world.players) - 1);
    entry.choice("type", one.type, scope.names.units);
    entry.tile("tile", one.tile, scope.grid);
  });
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
