// What the rules say about one tile: conditions and jobs.
#pragma once

#include <algorithm>
#include <bit>
#include <span>

#include "base/util.hpp"
#include "reeve/world.hpp"

namespace reeve {

/// Calls `body` with each index in a set, the lowest first.
void for_each_in(Set set, const auto& body) {
  for (; set != 0; set &= set - 1) body(std::countr_zero(set));
}

/// The entries of one of the rules' lists that pass a test.
[[nodiscard]] Set set_where(const auto& entries, const auto& test) {
  Set set = 0;
  for (int i = 0; i < count(entries); ++i) set |= std::invoke(test, entries[i]) ? only(i) : 0;
  return set;
}

void add_yields(auto& sums, const Yields& yields, int times = 1) {
  for (int i = 0; i < limits::yields; ++i) sums[i] += yields[i] * times;
}

/// All that a condition asks about a tile besides its land.
struct Situation {
  Set traits = 0;
  bool city = false;
  bool fresh = false;
  std::uint8_t edges = 0;  ///< The kinds on any of its sides.
  friend auto operator<=>(const Situation&, const Situation&) = default;
};

[[nodiscard]] bool has_fresh_water(const World& world, Tile tile);
[[nodiscard]] Situation situation_of(const World& world, Tile tile, Set traits, bool city);

[[nodiscard]] bool holds_rest(const Condition& when, const Land& land, const Situation& situation);
[[nodiscard]] inline bool holds(const Condition& when, const Land& land, const Situation& situation) {
  return has(when.terrains, land.terrain) && (land.features & when.with) == when.with &&
         (land.features & when.without) == 0 && (situation.traits & when.traits) == when.traits &&
         (situation.traits & when.unless) == 0 &&
         when.place != (situation.city ? Place::country : Place::city) && holds_rest(when, land, situation);
}
/// Those that it names, however deep.
[[nodiscard]] Set traits_in(const Condition& when);

/// A tile's neighbours as they are, or as they will be.
struct Around {
  Around() = default;
  Around(const World& world, Tile tile);

  [[nodiscard]] std::span<const Land> all() const { return std::span(lands).first(size); }

  std::array<Land, 8> lands;
  int size = 0;
};

[[nodiscard]] inline bool counts(const Beside& beside, const Land& land) {
  return (has(beside.terrains, land.terrain) || (land.features & beside.features) != 0) &&
         (land.features & beside.without) == 0;
}
/// Whether any yield depends on a tile's neighbours.
[[nodiscard]] bool has_adjacency(const Rules& rules);

[[nodiscard]] Yields yield_in(const Rules& rules, const Land& land, const Situation& situation,
                              std::span<const Land> around = {});
/// What a tile would give where it lies, if its land were so.
[[nodiscard]] Yields yield_at(const World& world, Tile tile, const Land& land, Set traits, bool city);
/// For a tile that has no city.
[[nodiscard]] Yields upkeep_of(const Rules& rules, const Land& land);

[[nodiscard]] Land after_job(const Rules& rules, Land land, const Job& job);
/// The feature of some land that grows with use, or -1;
[[nodiscard]] int growing_feature(const Rules& rules, const Land& land);
/// and the land once it has.
[[nodiscard]] Land matured(const Rules& rules, Land land);

/// Whether a job builds something, and some land has all of that.
[[nodiscard]] inline bool is_built(const Land& land, const Job& job) {
  return job.builds != 0 && (land.features & job.builds) == job.builds;
}
/// Whether a job can be done on some land and would change it, leaving aside its neighbours.
[[nodiscard]] bool job_fits(const Rules& rules, const Land& land, const Job& job, const Situation& situation);

[[nodiscard]] inline bool is_source(const Source& source, const Land& land) {
  return has(source.terrains, land.terrain) || (land.features & source.features) != 0;
}

/// Whether a job's source is on or beside a tile, or the job needs none.
[[nodiscard]] bool has_source(const World& world, Tile tile, const Job& job);

/// Whether no neighbour has a feature that a job must keep apart from.
[[nodiscard]] bool is_apart(const World& world, Tile tile, const Job& job);
[[nodiscard]] inline bool neighbours_allow(const World& world, Tile tile, const Job& job) {
  return has_source(world, tile, job) && is_apart(world, tile, job);
}

/// The turn from which a player has each trait: its own or an earlier one if it has it now, and
/// `never_gained` if it is not expected.
inline constexpr int never_gained = std::numeric_limits<int>::max();
[[nodiscard]] std::vector<int> trait_turns(const World& world, int player);

/// The features that link cities.
[[nodiscard]] Set road_features(const Rules& rules);

[[nodiscard]] Set types_where(const Rules& rules, const auto& test) { return set_where(rules.units, test); }

[[nodiscard]] inline Set worker_types(const Rules& rules) { return types_where(rules, &UnitType::work); }

[[nodiscard]] inline bool is_worker(const Rules& rules, const Unit& unit) {
  return rules.units[unit.type].work > 0;
}

/// Nothing for one that lasts for ever.
[[nodiscard]] inline std::optional<int> charges_of(const Rules& rules, const Unit& unit) {
  const int usual = rules.units[unit.type].charges;
  return unit.charges ? unit.charges : usual > 0 ? std::optional(usual) : std::nullopt;
}

/// Whether `other`, a player or -1, is one whose land and tiles a player's units must keep off.
[[nodiscard]] inline bool is_foreign(const World& world, int player, int other) {
  return other >= 0 && other != player && !has(world.players[player].allies, other);
}

}  // namespace reeve
