// War as a system of the world: metal, power and production; building and capture; and the turn's shooting.
#pragma once

#include "base/util.hpp"
#include "reeve/command.hpp"
#include "world/land.hpp"

namespace reeve {

[[nodiscard]] inline bool has_war(const Rules& rules) { return rules.war.turn_limit > 0; }

[[nodiscard]] inline bool is_armed(const UnitType& type) {
  return type.range > 0 && (type.arms.damage > 0 || type.arms.air_damage > 0);
}

}  // namespace reeve

namespace reeve::war {

inline constexpr int most_metal = 1'000'000'000;
inline constexpr int largest_stat = 10'000;  ///< Of a unit type or a building.
inline constexpr int longest_range = 16;
/// In the order of `Facility`.
inline constexpr std::array<const char*, facility_kinds> facility_names{"city", "plant", "fortress",
                                                                        "harvester"};

[[nodiscard]] constexpr Set bit_of(Facility kind) { return only(static_cast<int>(kind)); }

/// Whether some land has a feature; never for -1.
[[nodiscard]] inline bool bears(const Land& land, int feature) {
  return feature >= 0 && has(land.features, feature);
}

[[nodiscard]] inline int health_of(const Rules& rules, const Unit& unit) {
  return rules.units[unit.type].arms.health - unit.wounds;
}

[[nodiscard]] inline int damage_to(const UnitType& shooter, const UnitType& target) {
  if (shooter.range == 0) return 0;
  return target.arms.flies ? shooter.arms.air_damage : shooter.arms.damage;
}

/// How much it matters to a shooter that a target dies.
[[nodiscard]] inline int menace(const UnitType& target, const UnitType& shooter) {
  return 1 + 2 * damage_to(target, shooter) + target.arms.damage;
}

/// What a harvester so many steps from a city earns.
[[nodiscard]] inline int harvest_at(const WarRules& rules, int steps) {
  return steps < 1 || steps > 1000 ? 0 : rules.of(Facility::harvester).income / (steps * steps);
}

/// Null if there is none.
[[nodiscard]] const City* city_at(const World& world, Tile tile);
[[nodiscard]] const Structure* structure_at(const World& world, Tile tile);
/// The percentage of damage that units on a tile take.
[[nodiscard]] int exposure(const World& world, Tile tile);

// economy.cpp

/// Every player's, in one pass.
void fill_ledgers(const World& world, std::vector<Ledger>& ledgers);
/// Whether a side has the power for one more unit of a type. Its only worker needs none.
[[nodiscard]] bool can_power(const Rules& rules, const Ledger& ledger, int type);
[[nodiscard]] inline bool at_unit_limit(const Rules& rules, const Ledger& ledger) {
  return rules.war.most_units > 0 && ledger.units >= rules.war.most_units;
}
[[nodiscard]] Result<> produce(World& world, int player, const Produce& order);
/// Of one city, or with the default id, of all.
void clear_queue(World& world, int player, CityId city = {});
/// Each city makes the first unit of its queue.
void make_units(World& world, Events& events);
void collect_income(World& world);

// buildings.cpp

/// Calls `visit(tile, steps)` over dry land from a deposit, the nearest first, as far as a harvester would
/// earn. It goes on past the tiles for which that is true.
void for_each_haul(const World& world, Tile deposit, const std::function<bool(int, int)>& visit);
/// Why a building cannot stand on a tile; null if it can.
[[nodiscard]] const char* site_fault(const World& world, Facility kind, Tile tile);
/// It removes the worker.
[[nodiscard]] Result<> construct(World& world, const Unit& worker, const Construct& order, Events& events);
/// It may remove units, if their owner is put out of the game.
[[nodiscard]] Result<> capture(World& world, Unit& unit, Tile tile, Events& events);
/// Works out each harvester's income anew, after the map was edited.
void assess_harvesters(World& world);

// combat.cpp

[[nodiscard]] Result<> aim(World& world, Unit& unit, UnitId target);
/// Cities produce, every unit shoots, and income is collected.
void run_war(World& world, Events& events);

// check.cpp

[[nodiscard]] Result<> check_war_rules(const Rules& rules);

}  // namespace reeve::war
