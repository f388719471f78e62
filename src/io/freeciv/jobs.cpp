// Freeciv's activities as jobs. One that is legal in several ways becomes a job for each.
#include <cctype>

#include <fmt/format.h>

#include "base/util.hpp"
#include "io/freeciv/cases.hpp"

namespace reeve::freeciv {
namespace {

/// One activity on one terrain.
struct Prospect {
  int turns = 0;
  Cases cases;
  int becomes = -1;
};

std::string lower_case(std::string_view name) {
  std::string lower;
  for (const unsigned char letter : name) lower += static_cast<char>(std::tolower(letter));
  return lower;
}

/// Writes the jobs of one kind of worker.
class JobWriter {
 public:
  JobWriter(const Realm& realm, const UnitKind& worker, Translation& out)
      : realm_(realm), worker_(worker), out_(out), finder_(realm, out) {}

  void write() {
    for (const Extra& extra : realm_.ruleset.extras) {
      const int feature = index_of(out_.rules.features, extra.name);
      if (feature < 0) continue;
      if (extra.buildable) add_building(extra, feature);
      if (extra.cleaning != nullptr) add_cleaning(extra, feature);
    }
    add_reshaping("cultivate", version_.cultivate, &TerrainKind::cultivation);
    add_reshaping("plant", version_.plant, &TerrainKind::planting);
    add_reshaping("transform", version_.transform, &TerrainKind::transform);
  }

 private:
  [[nodiscard]] Set features_where(const auto& test) const {
    Set features = 0;
    for (const Extra& extra : realm_.ruleset.extras) {
      const int feature = index_of(out_.rules.features, extra.name);
      if (feature >= 0 && test(extra)) features |= only(feature);
    }
    return features;
  }

  /// Where an extra is not there yet, and does not want a bridge that the player cannot build.
  [[nodiscard]] Cases vacancies(const Extra& extra, int feature) const {
    const Names& techs = realm_.ruleset.bridge_techs;
    const Set waters = features_where([&](const Extra& other) { return lists(extra.bridged, other.name); });
    const auto known = [&](std::string_view tech) { return realm_.knows(tech); };
    if (waters == 0 || std::ranges::any_of(techs, known)) return {{{.without = only(feature)}}};
    Cases cases{{{.without = only(feature) | waters}}};
    if (realm_.next_tech && lists(techs, realm_.next_tech->name))
      cases.push_back({{.without = only(feature), .traits = only(out_.trait(realm_.next_tech->name))}});
    return cases;
  }

  /// Where a road may begin, or go on from a piece beside it.
  [[nodiscard]] Cases footholds(const Extra& extra, int feature, const Subject& on) const {
    if (!extra.road || extra.road->first_needs.empty()) return Cases(1);
    Cases cases = finder_.all_of(extra.road->first_needs, on, extra.name);
    cases.push_back({.near = {.features = only(feature), .diagonal = extra.road->diagonal}});
    return cases;
  }

  void add_building(const Extra& extra, int feature) {
    const Set conflicts = features_where([&](const Extra& other) {
      return lists(extra.conflicts, other.name) || lists(other.conflicts, extra.name);
    });
    const Job job{.name = lower_case(extra.name), .builds = only(feature), .removes = conflicts};
    const Labour* labour = labour_for(extra);
    if (labour == nullptr) return;
    const Cases bare = vacancies(extra, feature);
    add(job, *labour, extra.name, [&](int terrain, const Subject& on) {
      if (!has(out_.rules.features[feature].terrains, terrain)) return Prospect{};
      const Cases needs = both(finder_.all_of(extra.needs, on, extra.name), bare);
      if (needs.empty()) return Prospect{};
      return Prospect{
          extra.build_turns > 0 ? extra.build_turns : usual_turns(*labour, *on.terrain) * extra.build_factor,
          both(both(needs, footholds(extra, feature, on)), finder_.possible(labour->permit, on))};
    });
  }

  [[nodiscard]] const Labour* labour_for(const Extra& extra) const {
    if (extra.road) return &version_.road;
    if (lists(extra.causes, "Irrigation")) return &version_.irrigate;
    return lists(extra.causes, "Mine") ? &version_.mine : nullptr;
  }

  [[nodiscard]] int usual_turns(const Labour& labour, const TerrainKind& terrain) const {
    if (&labour == &version_.road) return terrain.road_turns;
    return &labour == &version_.irrigate ? terrain.irrigation.turns : terrain.mining.turns;
  }

  void add_cleaning(const Extra& extra, int feature) {
    const Job job{.name = "clean " + lower_case(extra.name), .removes = only(feature)};
    add(job, *extra.cleaning, extra.name, [&](int terrain, const Subject& on) {
      const Cases needs =
          both(finder_.all_of(extra.removal_needs, on, extra.name), {{{.with = job.removes}}});
      return Prospect{extra.cleaning_turns[terrain],
                      both(needs, finder_.possible(extra.cleaning->permit, on))};
    });
  }

  void add_reshaping(const char* name, const Labour& labour, Alteration TerrainKind::* member) {
    add({.name = name}, labour, "", [&](int terrain, const Subject& on) {
      const Alteration& change = on.terrain->*member;
      if (change.result < 0 || change.result == terrain) return Prospect{};
      const Terrain& result = out_.rules.terrains[change.result];
      const Cases cases = finder_.possible(labour.permit, on);
      if (result.water != on.terrain->oceanic && !cases.empty()) {
        out_.note("turning land into water, or water into land");
        return Prospect{};
      }
      const Cases place{{{.place = result.cities ? Place::anywhere : Place::country}}};
      return Prospect{change.turns, both(cases, place), change.result};
    });
  }

  /// Adds a job for each case, with all the terrains on which that case arises.
  void add(Job blank, const Labour& labour, std::string_view target, const auto& prospect_on) {
    blank.work.resize(out_.rules.terrains.size());
    std::vector<Job> jobs;
    for (int terrain = 0; terrain < count(realm_.ruleset.terrains); ++terrain) {
      const TerrainKind& kind = realm_.ruleset.terrains[terrain];
      if (!lists(kind.native_to, worker_.unit_class)) continue;
      const Prospect prospect = prospect_on(terrain, Subject{.terrain = &kind, .unit = &worker_});
      if (prospect.turns <= 0) continue;
      for (const Case& next : simplified(prospect.cases)) {
        blank.when = next.when;
        blank.near = next.near;
        const auto twin = std::ranges::find_if(jobs, [&](const Job& job) { return same_case(job, blank); });
        Job& job = twin == jobs.end() ? jobs.emplace_back(blank) : *twin;
        job.work[terrain] = prospect.turns * work_per_turn;
        if (prospect.becomes < 0) continue;
        job.becomes.resize(job.work.size(), -1);
        job.becomes[terrain] = prospect.becomes;
      }
    }
    for (const Job& job : jobs) share(job, {labour.activity, labour.letter, target, labour.action});
  }

  static bool same_case(const Job& a, const Job& b) { return same(a.when, b.when) && same(a.near, b.near); }

  /// Gives the worker a job, which another kind may have too.
  void share(const Job& job, const Activity& activity) {
    std::vector<Job>& all = out_.rules.jobs;
    const auto twin = std::ranges::find_if(all, [&](const Job& other) {
      return other.name == job.name && other.work == job.work && same_case(other, job);
    });
    const auto index = static_cast<int>(twin - all.begin());
    if (twin == all.end()) {
      all.push_back(job);
      out_.activities.push_back(activity);
    }
    if (index < limits::kinds) out_.unit_jobs[worker_.name] |= only(index);
  }

  const Realm& realm_;
  const Version& version_ = realm_.ruleset.version();
  const UnitKind& worker_;
  Translation& out_;
  CaseFinder finder_;
};

}  // namespace

void translate_jobs(const Realm& realm, Translation& out) {
  for (const Record& unit : realm.seat().units.rows) {
    const UnitKind& kind = realm.kind_of(unit);
    if (realm.works(kind) && out.unit_jobs.emplace(kind.name, 0).second) JobWriter(realm, kind, out).write();
  }
}

}  // namespace reeve::freeciv
