#include "io/freeciv/translation.hpp"

#include <fmt/format.h>

#include "base/util.hpp"

namespace reeve::freeciv {
namespace {

/// Bases and ruins change neither yields nor a worker's way.
bool matters(const Extra& extra) { return !extra.causes.empty() && !lists(extra.causes, "Base"); }

bool can_lie_on(const Realm& realm, const Extra& extra, int index) {
  const TerrainKind& terrain = realm.ruleset.terrains[index];
  if (extra.resource) return lists(terrain.resources, extra.name);
  if (lists(extra.causes, "Irrigation") && terrain.irrigation.result != index) return false;
  if (lists(extra.causes, "Mine") && terrain.mining.result != index) return false;
  if (extra.road && lists(extra.road->flags, "River")) return lists(terrain.flags, "CanHaveRiver");
  if (extra.road && terrain.road_turns == 0) return false;
  return std::ranges::none_of(extra.needs, [&](const Requirement& need) {
    return same_name(need.range, "Local") && terrain_is(realm.ruleset, terrain, need) == !need.present;
  });
}

Feature feature_for(const Realm& realm, const Extra& extra) {
  Feature feature{.name = std::string(extra.name), .terrains = 0};
  for (int i = 0; i < count(realm.ruleset.terrains); ++i)
    feature.terrains |= can_lie_on(realm, extra, i) ? only(i) : 0;
  if (extra.road) {
    feature.step = extra.road->step;
    feature.diagonal = extra.road->diagonal;
    feature.road = extra.buildable && !lists(extra.road->flags, "River");
  }
  return feature;
}

void check_room(const Realm& realm, int used, const char* what) {
  if (used <= limits::kinds) return;
  realm.save.file()["savefile"]["rulesetdir"].fail(
      fmt::format("the rule set is over the limit of {} kinds of {}", limits::kinds, what));
}

}  // namespace

void Translation::note(const std::string& what) {
  const std::string sentence = "not modelled: " + what;
  if (!contains(notes, sentence)) notes.push_back(sentence);
}

void Translation::note_pace(const std::string& what) {
  punctual = false;
  note(what);
}

int Translation::trait(std::string_view name) {
  if (index_of(rules.traits, name) < 0) rules.traits.push_back({std::string(name)});
  // Past the limit, `translate` refuses the result.
  return std::min(index_of(rules.traits, name), limits::kinds - 1);
}

Translation translate(const Realm& realm) {
  Translation out;
  Rules& rules = out.rules;
  rules.name = realm.save.file()["savefile"]["rulesetdir"].text();
  rules.fragments = realm.ruleset.fragments;
  // Those of Freeciv's own automation, but that by its 17 for a shield the best plan trades shields away for
  // food.
  rules.yields = {{"food", 30}, {"shields", 21}, {"trade", 18}};
  for (const TerrainKind& terrain : realm.ruleset.terrains) {
    rules.terrains.push_back({.name = std::string(terrain.name),
                              .yields = terrain.yields,
                              .move = terrain.move,
                              .water = terrain.oceanic,
                              .cities = !lists(terrain.flags, "NoCities")});
  }
  rules.terrains.push_back({.name = "Undiscovered", .cities = false});
  for (const Extra& extra : realm.ruleset.extras) {
    if (!matters(extra)) continue;
    check_room(realm, count(rules.features) + 1, "extra");
    if (lists(extra.causes, "Hut")) out.huts |= only(count(rules.features));
    rules.features.push_back(feature_for(realm, extra));
  }
  translate_yields(realm, out);
  translate_jobs(realm, out);
  note_omissions(realm, out);
  check_room(realm, count(rules.traits), "building that changes tiles");
  check_room(realm, count(rules.jobs), "job");
  return out;
}

}  // namespace reeve::freeciv
