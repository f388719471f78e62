// The sections of a rules file that are about movement. docs/movement.md is their reference.
#include "text/forms.hpp"

namespace reeve {
namespace {

void edge_form(Form& form, EdgeKind& edge, const Vocabulary& names) {
  form.require("name");
  form.text("name", edge.name);
  form.number("move", edge.move, 0, 255);
  form.flag("ends_turn", edge.ends_turn);
  form.flag("blocks", edge.blocks);
  form.set("opens", edge.opens, names.edges);
  form.set("bridges", edge.bridges, names.features);
  form.set("traits", edge.traits, names.traits);
  if (form.given("traits") && edge.bridges == 0)
    form.refuse("traits", "an edge's \"traits\" are for its \"bridges\", and it has none");
  look_form(form, edge.look);
  if (form.wants(edge.habitat.zone != Zone::none)) habitat_form(form, edge.habitat);
  if (edge.habitat.zone != Zone::none && edge.habitat.zone != Zone::river)
    form.refuse("habitat", "an edge's habitat can only have the zone \"river\"");
}

void speed_form(Form& form, Speed& speed, const Vocabulary& names) {
  form.set("units", speed.units, names.units, everything);
  form.set("traits", speed.traits, names.traits);
  form.set("unless", speed.unless, names.traits);
  form.number("moves", speed.moves, -100, 100);
  speed.move.resize(names.terrains.words.size());
  form.amounts("move", speed.move, names.terrains, 1, 255);
  speed.step.resize(names.features.words.size(), -1);
  form.table("step", [&](Form& table) {
    for (int i = 0; i < count(speed.step); ++i) {
      if (table.wants(speed.step[i] >= 0)) table.number(names.features.words[i], speed.step[i], 0, 1000);
    }
  });
  form.set("enters", speed.enters, names.terrains);
  form.set("ignores", speed.ignores, names.features);
  form.set("crosses", speed.crosses, names.edges);
}

}  // namespace

void movement_form(Form& form, Rules& rules, const Vocabulary& names) {
  form.list("edge", rules.edges, limits::edge_kinds, [&](Form& entry, EdgeKind& edge) {
    edge_form(entry, edge, names);
    if (entry.reading() && has(edge.opens, static_cast<int>(&edge - rules.edges.data())))
      entry.refuse("opens", "an edge that opens itself would count for nothing");
  });
  form.list("speed", rules.speeds, 1000, [&](Form& entry, Speed& speed) { speed_form(entry, speed, names); });
  Set classed = 0;
  form.list("stack", rules.stacks, limits::stacks, [&](Form& entry, StackClass& stack) {
    entry.text("name", stack.name);
    entry.require("units");
    entry.set("units", stack.units, names.units, ~stack.units);
    entry.number("most", stack.most, 1, 1000);
    entry.flag("passes", stack.passes);
    if (entry.wants(stack.apart)) entry.flag("apart", stack.apart);
    if (const Set twice = classed & stack.units; twice != 0 && entry.reading())
      entry.refuse("units",
                   "\"" + names.units.words[std::countr_zero(twice)] + "\" is already in another class");
    classed |= stack.units;
  });
  if (!form.wants(rules.zones.control != Control::none)) return;
  form.table("zones", [&](Form& table) {
    table.require("control");
    table.choice("control", rules.zones.control, {"control", {"none", "halts", "slows", "bars"}});
    table.set("units", rules.zones.units, names.units);
    table.set("ignored_by", rules.zones.ignored_by, names.units);
    const bool exerted = rules.zones.units != 0 || std::ranges::any_of(rules.units, &UnitType::range);
    if (rules.zones.control != Control::none && !exerted)
      table.refuse("control", "no unit has a range, so name the \"units\" that exert a zone of control");
  });
}

}  // namespace reeve
