// A tile's output as a list of effects, in the order in which Freeciv works it out.
#include <fmt/format.h>

#include "base/util.hpp"
#include "io/freeciv/cases.hpp"

namespace reeve::freeciv {
namespace {

class EffectWriter {
 public:
  EffectWriter(const Realm& realm, Translation& out) : realm_(realm), out_(out), finder_(realm, out) {}

  void write() {
    Cases celebrating;
    Cases calm(1);
    if (std::ranges::any_of(realm_.towns, &Town::celebrating)) {
      celebrating.push_back({{.traits = only(out_.trait(celebration))}});
      if (realm_.ruleset.version().celebration_lifts_penalty)
        calm[0].when.unless = celebrating[0].when.traits;
    }
    add_resources();
    add_alteration("Irrigation_Pct", &TerrainKind::irrigation, food);
    add_alteration("Mining_Pct", &TerrainKind::mining, shields);
    add_roads();
    add_bonuses("Output_Add_Tile", Change::add);
    add_bonuses("Output_Inc_Tile_Celebrate", Change::add_if_any, 1, celebrating);
    add_bonuses("Output_Inc_Tile", Change::add_if_any);
    add_bonuses("Output_Per_Tile", Change::add_percent);
    add_bonuses("Output_Penalty_Tile", Change::penalty_above, 1, calm);
    add_bonuses("Output_Tile_Punish_Pct", Change::add_percent, -1);
    add({.place = Place::city}, Change::at_least, realm_.ruleset.least_at_centre);
  }

 private:
  void add(const Condition& when, Change change, const Yields& amounts) {
    if (amounts != Yields{}) out_.rules.effects.push_back({when, change, amounts});
  }

  /// Adds one of Freeciv's effects, as one of Reeve's for each group of terrains on which it acts alike.
  void add_by_terrain(Change change, const auto& effects_on) {
    std::vector<Effect> groups;
    for (int terrain = 0; terrain < count(realm_.ruleset.terrains); ++terrain) {
      for (Effect effect : effects_on(realm_.ruleset.terrains[terrain])) {
        effect.when.terrains = only(terrain);
        const auto group = std::ranges::find_if(groups, [&](const Effect& other) {
          return same(other.when, effect.when) && other.amounts == effect.amounts;
        });
        (group == groups.end() ? groups.emplace_back(effect) : *group).when.terrains |= only(terrain);
      }
    }
    for (const Effect& group : groups) add(group.when, change, group.amounts);
  }

  /// Adds an amount of one output under each case, to the effect that has that case already if there is one.
  void collect(std::vector<Effect>& effects, const Cases& cases, int output, int amount,
               std::string_view type) {
    for (const Case& next : cases) {
      if (next.near.needed()) {
        out_.note(fmt::format("{}, where it depends on neighbouring tiles", type));
        continue;
      }
      const auto twin =
          std::ranges::find_if(effects, [&](const Effect& e) { return same(e.when, next.when); });
      (twin == effects.end() ? effects.emplace_back(Effect{next.when}) : *twin).amounts[output] = amount;
    }
  }

  void add_bonuses(std::string_view type, Change change, int sign = 1, const Cases& only_when = Cases(1)) {
    for (const Bonus& bonus : realm_.ruleset.bonuses(type)) {
      add_by_terrain(change, [&](const TerrainKind& terrain) {
        std::vector<Effect> effects;
        for (int i = 0; i < count(outputs); ++i) {
          const Cases cases = finder_.all_of(bonus.needs, {.terrain = &terrain, .output = outputs[i]}, type);
          collect(effects, both(cases, only_when), i, sign * bonus.value, type);
        }
        return effects;
      });
    }
  }

  void add_alteration(std::string_view type, Alteration TerrainKind::* alteration, int output) {
    for (const Bonus& bonus : realm_.ruleset.bonuses(type)) {
      add_by_terrain(Change::add, [&](const TerrainKind& terrain) {
        std::vector<Effect> effects;
        collect(effects, finder_.all_of(bonus.needs, {.terrain = &terrain}, type), output,
                (terrain.*alteration).gain * bonus.value / 100, type);
        return effects;
      });
    }
  }

  void each_extra(const auto& visit) const {
    for (const Extra& extra : realm_.ruleset.extras) {
      const int feature = index_of(out_.rules.features, extra.name);
      if (feature >= 0) visit(extra, Condition{.with = only(feature)});
    }
  }

  void add_resources() {
    each_extra([&](const Extra& extra, const Condition& there) {
      if (extra.resource) add(there, Change::add, *extra.resource);
    });
  }

  void add_roads() {
    each_extra([&](const Extra& extra, const Condition& there) {
      if (!extra.road) return;
      add_by_terrain(Change::add, [&](const TerrainKind& terrain) {
        Yields gain = extra.road->fixed_gain;
        for (int i = 0; i < count(outputs); ++i)
          gain[i] += extra.road->gain[i] * terrain.road_percent[i] / 100;
        return std::array{Effect{there, Change::add, gain}};
      });
    });
    each_extra([&](const Extra& extra, const Condition& there) {
      if (extra.road) add(there, Change::add_percent, extra.road->percent);
    });
  }

  const Realm& realm_;
  Translation& out_;
  CaseFinder finder_;
};

}  // namespace

void translate_yields(const Realm& realm, Translation& out) { EffectWriter(realm, out).write(); }

}  // namespace reeve::freeciv
