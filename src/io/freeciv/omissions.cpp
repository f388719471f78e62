// The rules of a rule set that the translation has no place for, as notes where they bear on the player.
#include <fmt/format.h>

#include "base/util.hpp"
#include "io/freeciv/translation.hpp"

namespace reeve::freeciv {
namespace {

bool walks_freely(const Realm& realm, const UnitKind& worker) {
  if (!realm.ruleset.version().jobs_are_actions) return true;
  const auto met = [&](const Requirement& need) { return realm.meets(need, {.unit = &worker}) == true; };
  return std::ranges::any_of(std::array{"Unit Move", "Unit Move 2", "Unit Move 3"}, [&](const char* action) {
    return std::ranges::any_of(realm.ruleset.bonuses(action),
                               [&](const Bonus& enabler) { return std::ranges::all_of(enabler.needs, met); });
  });
}

void note_ways(const Realm& realm, const UnitKind& worker, Translation& out) {
  const auto closed = [&](const TerrainKind& terrain) {
    return !lists(terrain.native_to, worker.unit_class);
  };
  for (const Extra& extra : realm.ruleset.extras) {
    if (!lists(extra.native_to, worker.unit_class)) continue;
    const int feature = index_of(out.rules.features, extra.name);
    if (feature < 0) continue;
    for (int i = 0; i < count(realm.ruleset.terrains); ++i) {
      if (lists(extra.flags, "NativeTile") && has(out.rules.features[feature].terrains, i) &&
          closed(realm.ruleset.terrains[i]))
        out.note(fmt::format("the terrain that {} opens to {}", extra.name, worker.name));
    }
    if (!extra.road) continue;
    if (extra.road->relaxed) out.note_pace(fmt::format("diagonal steps along {}", extra.name));
    if (!extra.road->joins.empty())
      out.note_pace(fmt::format("steps between {} and other roads", extra.name));
  }
}

void note_worker(const Realm& realm, const UnitKind& worker, Translation& out) {
  note_ways(realm, worker, out);
  if (lists(worker.flags, "IgTer")) out.note_pace(fmt::format("the quick steps of {}", worker.name));
  if (!walks_freely(realm, worker)) out.note_pace(fmt::format("the conditions on moves of {}", worker.name));
}

void note_workable_tiles(const Realm& realm, Translation& out) {
  if (realm.ruleset.bonuses("Tile_Workable").empty()) return;
  for (const TerrainKind& terrain : realm.ruleset.terrains) {
    const auto barred = [&](const Town& town) {
      return realm.bonus("Tile_Workable", {.terrain = &terrain, .town = &town}) <= 0;
    };
    if (terrain.yields != Yields{} && std::ranges::any_of(realm.towns, barred))
      out.note(fmt::format("cities that cannot work {}", terrain.name));
  }
}

}  // namespace

void note_omissions(const Realm& realm, Translation& out) {
  const Ruleset& ruleset = realm.ruleset;
  for (const UnitKind& kind : ruleset.units) {
    if (out.unit_jobs.contains(kind.name)) note_worker(realm, kind, out);
  }
  note_workable_tiles(realm, out);
  if (ruleset.long_diagonals) out.note_pace("the longer diagonal steps");
  if (!ruleset.bonuses("Activity_Time").empty()) out.note_pace("the times that Activity_Time gives to jobs");
  if (ruleset.granularity != 1)
    out.note(
        fmt::format("an output_granularity of {}, in tiles' bonuses and penalties", ruleset.granularity));
}

}  // namespace reeve::freeciv
