// What the rules say about one tile: conditions and jobs.
#pragma once

#include <algorithm>
#include <bit>

#include "base/util.hpp"
#include "reeve/world.hpp"

namespace reeve {

/// Calls `body` with each index in a set, the lowest first.
void for_each_in(Set set, const auto& body) {
  for (; set != 0; set &= set - 1) body(std::countr_zero(set));
}

[[nodiscard]] inline bool holds(const Condition& when, const Land& land, Set traits, bool city) {
  return has(when.terrains, land.terrain) && (land.features & when.with) == when.with &&
         (land.features & when.without) == 0 && (traits & when.traits) == when.traits &&
         (traits & when.unless) == 0 && when.place != (city ? Place::country : Place::city);
}

[[nodiscard]] Land after_job(const Rules& rules, Land land, const Job& job);

/// Whether a job can be done on some land and would change it, leaving aside its source.
[[nodiscard]] bool job_fits(const Rules& rules, const Land& land, const Job& job, Set traits, bool city);

[[nodiscard]] inline bool is_source(const Source& source, const Land& land) {
  return has(source.terrains, land.terrain) || (land.features & source.features) != 0;
}

/// Whether a job's source is on or beside a tile, or the job needs none.
[[nodiscard]] bool has_source(const World& world, Tile tile, const Job& job);

/// The features that link cities.
[[nodiscard]] Set road_features(const Rules& rules);

/// The unit types that pass a test.
[[nodiscard]] Set types_where(const Rules& rules, const auto& test) {
  Set types = 0;
  for (int type = 0; type < count(rules.units); ++type)
    types |= std::invoke(test, rules.units[type]) ? only(type) : 0;
  return types;
}

[[nodiscard]] inline Set worker_types(const Rules& rules) { return types_where(rules, &UnitType::work); }

[[nodiscard]] inline bool is_worker(const Rules& rules, const Unit& unit) {
  return rules.units[unit.type].work > 0;
}

/// Whether `other`, a player or -1, is one whose land and tiles a player's units must keep off.
[[nodiscard]] inline bool is_foreign(const World& world, int player, int other) {
  return other >= 0 && other != player && !has(world.players[player].allies, other);
}

}  // namespace reeve
