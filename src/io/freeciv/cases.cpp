#include "io/freeciv/cases.hpp"

#include <tuple>

#include <fmt/format.h>

#include "base/util.hpp"
#include "world/land.hpp"

namespace reeve::freeciv {
namespace {

std::optional<Case> joined(const Case& a, const Case& b) {
  Case both{{.with = a.when.with | b.when.with,
             .without = a.when.without | b.when.without,
             .traits = a.when.traits | b.when.traits,
             .unless = a.when.unless | b.when.unless,
             .place = std::max(a.when.place, b.when.place)},
            a.near.needed() ? a.near : b.near};
  const Condition& when = both.when;
  const bool two_places =
      a.when.place != b.when.place && std::min(a.when.place, b.when.place) != Place::anywhere;
  // A job has one source, so a case that needs two is given up.
  const bool two_sources = a.near.needed() && b.near.needed() && !same(a.near, b.near);
  if ((when.with & when.without) != 0 || (when.traits & when.unless) != 0 || two_places || two_sources)
    return std::nullopt;
  if ((both.near.features & when.with) != 0) both.near = {};
  return both;
}

/// Whether `wide` holds wherever `narrow` does.
bool covers(const Case& wide, const Case& narrow) {
  const std::optional<Case> both = joined(narrow, wide);
  return both && same(both->when, narrow.when) && same(both->near, narrow.near);
}

Cases any_feature(Set features) {
  Cases cases;
  for_each_in(features, [&](int feature) {
    cases.push_back({{.with = only(feature), .without = features & (only(feature) - 1)}});
  });
  return cases;
}

Cases with_trait(int trait, bool present) {
  return {{present ? Condition{.traits = only(trait)} : Condition{.unless = only(trait)}}};
}

}  // namespace

bool same(const Condition& a, const Condition& b) {
  const auto parts = [](const Condition& c) {
    return std::tie(c.with, c.without, c.traits, c.unless, c.place);
  };
  return parts(a) == parts(b);
}

bool same(const Source& a, const Source& b) {
  return a.terrains == b.terrains && a.features == b.features && a.diagonal == b.diagonal;
}

Cases both(const Cases& a, const Cases& b) {
  constexpr int most = 256;  // Requirements can multiply cases without end.
  Cases cases;
  for (const Case& first : a) {
    for (const Case& second : b) {
      const std::optional<Case> next = joined(first, second);
      if (next && count(cases) < most) cases.push_back(*next);
    }
  }
  return cases;
}

Cases simplified(const Cases& cases) {
  Cases needed;
  for (const Case& next : cases) {
    if (std::ranges::any_of(needed, [&](const Case& kept) { return covers(kept, next); })) continue;
    std::erase_if(needed, [&](const Case& kept) { return covers(next, kept); });
    needed.push_back(next);
  }
  Cases merged;
  for (const Case& next : needed) {
    const auto twin = std::ranges::find_if(merged, [&](const Case& kept) {
      return same(kept.when, next.when) && kept.near.diagonal == next.near.diagonal;
    });
    if (twin == merged.end()) {
      merged.push_back(next);
    } else {
      twin->near.terrains |= next.near.terrains;
      twin->near.features |= next.near.features;
    }
  }
  return merged;
}

std::optional<Set> CaseFinder::features_of(const Requirement& need) const {
  if (need.type != "Extra" && need.type != "ExtraFlag") return std::nullopt;
  Set features = 0;
  for (const Extra& extra : realm_.ruleset.extras) {
    if (need.type == "Extra" ? !same_name(extra.name, need.name) : !lists(extra.flags, need.name)) continue;
    const int feature = index_of(out_.rules.features, extra.name);
    if (feature < 0) return std::nullopt;
    features |= only(feature);
  }
  return features;
}

std::optional<Cases> CaseFinder::beside(const Requirement& need) const {
  Source near{.features = features_of(need).value_or(0), .diagonal = same_name(need.range, "Adjacent")};
  for (int i = 0; i < count(realm_.ruleset.terrains); ++i)
    near.terrains |= terrain_is(realm_.ruleset, realm_.ruleset.terrains[i], need) == true ? only(i) : 0;
  if (!need.present || !near.needed()) return std::nullopt;
  return Cases{{.near = near}};
}

bool CaseFinder::is_awaited(const Requirement& need) const {
  return need.type == "Tech" && same_name(need.range, "Player") && realm_.awaits(need.name);
}

std::optional<Cases> CaseFinder::of(const Requirement& need, const Subject& subject) const {
  if (is_awaited(need)) return with_trait(out_.trait(realm_.next_tech->name), need.present);
  if (const std::optional<bool> met = realm_.meets(need, subject)) return Cases(*met ? 1 : 0);
  if (same_name(need.range, "Adjacent") || same_name(need.range, "CAdjacent")) return beside(need);
  const bool festive = need.type == "CityStatus" && same_name(need.name, "Celebration");
  if ((festive || need.type == "Building") && same_name(need.range, "City"))
    return with_trait(out_.trait(festive ? celebration : need.name), need.present);
  if (!same_name(need.range, "Local")) return std::nullopt;
  if (need.type == "CityTile" && same_name(need.name, "Center"))
    return Cases{{{.place = need.present ? Place::city : Place::country}}};
  const std::optional<Set> features = features_of(need);
  if (!features) return std::nullopt;
  return need.present ? any_feature(*features) : Cases{{{.without = *features}}};
}

Cases CaseFinder::all_of(const Requirements& needs, const Subject& subject, std::string_view what) const {
  const auto unmet = [&](const Requirement& need) {
    return !is_awaited(need) && realm_.meets(need, subject) == false;
  };
  if (std::ranges::any_of(needs, unmet)) return {};
  Cases cases(1);
  for (const Requirement& need : needs) {
    const std::optional<Cases> own = of(need, subject);
    if (!own) {
      out_.note(depending_on(what, need));
      return {};
    }
    cases = both(cases, *own);
  }
  return cases;
}

Cases CaseFinder::possible(std::string_view type, const Subject& subject) const {
  if (type.empty()) return Cases(1);
  Cases allowed;
  Cases unbarred(1);
  const auto add = [&](Cases& cases, const Requirements& needs) {
    std::ranges::copy(all_of(needs, subject, type), std::back_inserter(cases));
  };
  for (const Bonus& effect : realm_.ruleset.bonuses(type)) {
    if (effect.value > 0) add(allowed, effect.needs);
    if (effect.value >= 0) continue;
    Cases escapes;
    for (const Requirement& need : effect.needs)
      add(escapes, {{need.type, need.name, need.range, !need.present}});
    unbarred = both(unbarred, escapes);
  }
  return both(allowed, unbarred);
}

}  // namespace reeve::freeciv
