#include "text/war_form.hpp"

#include "base/util.hpp"
#include "reeve/text/genome.hpp"
#include "world/war/genome.hpp"
#include "world/war/war.hpp"

namespace reeve {
namespace {

constexpr int largest_stat = 10'000;

Names facility_words() { return {"building", {war::facility_names.begin(), war::facility_names.end()}}; }

void facility_kind_form(Form& form, Facility kind, WarRules& rules, const Vocabulary& names) {
  FacilityKind& numbers = rules.facilities[static_cast<int>(kind)];
  form.number("cost", numbers.cost, 0, largest_stat);
  if (kind != Facility::fortress) {
    form.number("power", numbers.power, 0, largest_stat);
    form.number("income", numbers.income, 0, largest_stat);
  }
  if (kind == Facility::city || kind == Facility::fortress)
    form.number("protection", numbers.protection, 0, 90);
  if (kind == Facility::city) form.choice("yield", rules.yield, names.yields);
  if (kind == Facility::harvester) form.choice("deposit", rules.deposit, names.features);
  if (kind != Facility::fortress) return;
  form.choice("feature", rules.fortress, names.features);
  form.choice("job", rules.fortify, names.jobs);
}

void war_table_form(Form& form, WarRules& rules, const Vocabulary& names) {
  form.require("turn_limit");
  form.number("turn_limit", rules.turn_limit, 1, 1'000'000);
  form.number("metal", rules.metal, 0, war::most_metal);
  form.number("luck", rules.luck, 0, 100);
  form.number("brownout", rules.brownout, 0, 100);
  form.number("most_units", rules.most_units, 0, limits::units);
  form.choice("worker", rules.worker, names.units);
  form.choice("tank", rules.tank, names.units);
  form.choice("air", rules.air, names.units);
  form.choice("anti_air", rules.anti_air, names.units);
  for (int kind = 0; kind < facility_kinds; ++kind) {
    form.table(war::facility_names[kind],
               [&](Form& table) { facility_kind_form(table, static_cast<Facility>(kind), rules, names); });
  }
}

void news_form(Form& form, WarNews& news, const World& world) {
  Names seats{"player", {}};
  for (int i = 0; i < count(world.players); ++i) seats.words.push_back(std::to_string(i));
  form.set("attackers", news.attackers, seats);
  form.set("lost", news.lost, facility_words());
  form.set("built", news.built, facility_words());
  form.number("units_lost", news.units_lost, 0, limits::units);
}

void commander_notes_form(Form& form, CommanderNotes& notes, const Grid& grid) {
  form.number("win_threshold", notes.win_threshold, 0, war::win_gene.high);
  form.number("turns_threshold", notes.turns_threshold, 0, war::turns_gene.high);
  form.tiles("first_cities", notes.first_cities, grid);
  form.number("rule", notes.rule, -1, war::most_rules - 1);
  const Names actions{"action", war::action_names()};
  form.list("step", notes.steps, war::most_actions * (war::action_kinds + 1),
            [&](Form& entry, CommanderNotes::Step& step) {
              entry.choice("action", step.action, actions);
              entry.flag("handed_over", step.handed_over);
            });
}

void side_table_form(Form& form, Side& side, const World& world, const Vocabulary& names) {
  form.number("metal", side.metal, 0, war::most_metal);
  form.flag("out", side.out);
  form.list("queue", side.queue, limits::units, [&](Form& entry, Produce& order) {
    entry.id("city", order.city);
    entry.choice("type", order.type, names.units);
  });
  form.optional("genome", side.genome, [&](Genome& genome) {
    form.table("genome", [&](Form& table) { genome_form(table, genome); });
  });
  form.table("notes", [&](Form& table) { commander_notes_form(table, side.notes, world.grid); });
  form.table("news", [&](Form& table) { news_form(table, side.news, world); });
  form.table("fresh", [&](Form& table) { news_form(table, side.fresh, world); });
  side.made.resize(names.units.words.size());
  form.amounts("made", side.made, names.units, 0, war::most_metal);
  form.amounts("built", side.built, facility_words(), 0, war::most_metal);
}

}  // namespace

void arms_form(Form& form, Arms& arms) {
  const Arms usual;
  const auto stat = [&](std::string_view key, int Arms::* value, int low) {
    if (form.reading() || arms.*value != usual.*value) form.number(key, arms.*value, low, largest_stat);
  };
  stat("health", &Arms::health, 1);
  stat("damage", &Arms::damage, 0);
  if (form.reading()) arms.air_damage = arms.damage;
  if (form.reading() || arms.air_damage != arms.damage)
    form.number("air_damage", arms.air_damage, 0, largest_stat);
  if (form.reading() || arms.flies) form.flag("flies", arms.flies);
  stat("power", &Arms::power, 0);
  stat("cost", &Arms::cost, 0);
}

void war_rules_form(Form& form, Rules& rules, const Vocabulary& names) {
  if (!form.reading() && !has_war(rules)) return;
  form.table("war", [&](Form& table) { war_table_form(table, rules.war, names); });
  if (!form.reading() || form.failed()) return;
  if (const Result<> sound = war::check_war_rules(rules); !sound) form.refuse("war", sound.error().cause);
}

void commanders_form(Form& form, std::vector<Genome>& commanders, const Rules& rules) {
  std::vector<std::string> names;
  form.texts("commanders", names);
  if (!names.empty() && !has_war(rules)) form.refuse("commanders", "\"commanders\" needs rules with a [war]");
  for (const std::string& name : names) {
    const Result<Genome> genome = builtin_genome(name);
    if (!genome) return form.refuse("commanders", genome.error().cause);
    commanders.push_back(*genome);
  }
}

void side_form(Form& form, Side& side, const World& world, const Vocabulary& names) {
  if (has_war(world.rules))
    form.table("side", [&](Form& table) { side_table_form(table, side, world, names); });
}

void structures_form(Form& form, World& world) {
  form.list("structure", world.structures, world.grid.size(), [&](Form& entry, Structure& structure) {
    facility_form(entry, structure.kind);
    entry.number("owner", structure.owner, 0, count(world.players) - 1);
    entry.tile("tile", structure.tile, world.grid);
    entry.number("income", structure.income, 0, largest_stat);
  });
}

void facility_form(Form& form, Facility& facility) { form.choice("building", facility, facility_words()); }

}  // namespace reeve
