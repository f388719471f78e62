// The scenario file. docs/scenarios.md is its reference.
#include "reeve/text/game.hpp"
#include "reeve/text/rules.hpp"
#include "text/content.hpp"
#include "text/forms.hpp"
#include "text/save_form.hpp"
#include "text/village_form.hpp"
#include "text/war_form.hpp"
#include "world/ground/gait.hpp"

namespace reeve {
namespace {

constexpr int scenario_format = 2;

void range_form(Form& form, std::string_view key, Range& range) {
  std::vector<int> ends{range.low, range.high};
  form.numbers(key, ends, 0, limits::units);
  if (ends.empty() || count(ends) > 2 || ends.front() > ends.back()) {
    return form.refuse(key,
                       "\"" + std::string(key) + "\" needs a number, or the lowest and highest as in [2, 5]");
  }
  range = {ends.front(), ends.back()};
}

void map_form(Form& form, Scenario& scenario) {
  shape_fields(form, scenario.shape);
  form.choice("generator", scenario.map.generator,
              {"generator", {"island", "stamps", "maze", "arena", "valley"}});
  form.number("loops", scenario.map.loops, 0, 100);
  form.number("land", scenario.map.land, 1, 100);
  form.number("islands", scenario.map.islands, 1, 10'000);
}

void raid_form(Form& form, std::optional<Raid>& raid) {
  form.optional("raid", raid, [&](Raid& settings) {
    form.table("raid", [&](Form& table) {
      table.number("sight", settings.sight, 1, limits::map_side);
      table.number("cone", settings.cone, 1, 360);
      table.flag("wander", settings.wander);
    });
  });
}

void scenario_form(Form& form, Scenario& scenario) {
  const Vocabulary names(scenario.rules);
  std::string rules;
  form.format(scenario_format);
  form.require("rules");
  form.text("rules", rules);
  form.number("seed", scenario.seed, 0, std::numeric_limits<std::int64_t>::max());
  form.number("turns", scenario.turns, 0, 1'000'000'000);
  form.number("players", scenario.players, 1, limits::players);
  range_form(form, "cities", scenario.cities);
  form.number("patrol", scenario.patrol, 0, 100);
  if (scenario.patrol > 0 && !is_crowded(scenario.rules))
    form.refuse("patrol", "\"patrol\" needs rules with stacking = false or a [[stack]]");
  form.flag("fog", scenario.fog);
  form.number("sight", scenario.sight, 1, limits::sight);
  form.table("empire", [&](Form& table) { empire_fields(table, scenario.empire); });
  form.number("spread", scenario.spread, 0, 100);
  form.table("map", [&](Form& map) { map_form(map, scenario); });
  raid_form(form, scenario.raid);
  form.list("units", scenario.units, 1000, [&](Form& entry, Muster& muster) {
    entry.require("type");
    entry.choice("type", muster.type, names.units);
    range_form(entry, "count", muster.count);
    entry.flag("per_city", muster.per_city);
  });
  village_settings_form(form, scenario.village, scenario.rules);
  commanders_form(form, scenario.commanders, scenario.rules);
  form.table("workers", [&](Form& table) {
    policy_fields(table, scenario.workers, names, *Grid::create(scenario.shape));
  });
}

Result<Scenario> read_scenario(const Node& document, const std::string& file, const RulesFinder& find_rules) {
  Scenario scenario;
  if (const Node* name = document.find("rules"); name != nullptr && name->kind == Node::Kind::text) {
    Result<Rules> rules = find_rules ? find_rules(name->text) : builtin_rules(name->text);
    if (!rules && rules.error().line == 0) return Error{rules.error().message(), file, name->line};
    REEVE_TRY(rules);
    scenario.rules = *std::move(rules);
  } else if (name == nullptr && (document.find("terrain") != nullptr || document.find("extends") != nullptr ||
                                 document.find("recipe") != nullptr)) {
    return Error{"this is a rules file: run a scenario that names it with rules = \"...\"", file, 1};
  }
  REEVE_TRY(Form::read(document, file, [&](Form& form) { scenario_form(form, scenario); }));
  return scenario;
}

template <class T>
Result<std::variant<Scenario, World>> either(Result<T> game) {
  REEVE_TRY(game);
  return std::variant<Scenario, World>(*std::move(game));
}

}  // namespace

Result<Scenario> parse_scenario(std::string_view text, const std::string& file,
                                const RulesFinder& find_rules) {
  const Result<Node> document = parse_toml(text, file);
  REEVE_TRY(document);
  return read_scenario(*document, file, find_rules);
}

Result<Scenario> builtin_scenario(std::string_view name) {
  const Result<std::string_view> text = content_text("scenarios", name);
  REEVE_TRY(text);
  return parse_scenario(*text, std::string(name));
}

Result<std::variant<Scenario, World>> parse_game(std::string_view text, const std::string& file,
                                                 const RulesFinder& find_rules) {
  const Result<Node> document = parse_saved_document(text, file);
  REEVE_TRY(document);
  if (is_save(*document)) return either(read_save(*document, text, file));
  return either(read_scenario(*document, file, find_rules));
}

}  // namespace reeve
