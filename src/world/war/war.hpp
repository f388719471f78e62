// War as a system of the world: metal, power and production; building and capture; and the turn's shooting.
#pragma once

#include "base/util.hpp"
#include "reeve/command.hpp"
#include "world/cities.hpp"
#include "world/land.hpp"

namespace reeve {

class Ground;

[[nodiscard]] inline bool has_war(const Rules& rules) { return rules.war.turn_limit > 0; }

[[nodiscard]] inline bool is_armed(const UnitType& type) {
  return type.range > 0 && (type.arms.damage > 0 || type.arms.air_damage > 0);
}

}  // namespace reeve

namespace reeve::war {

class Gunnery;

inline constexpr int most_metal = 1'000'000'000;
inline constexpr int largest_stat = 10'000;  ///< Of a unit type or a building.
inline constexpr int longest_range = 16;
inline constexpr int longest_action = 100'000;  ///< In turns.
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
  int damage = target.arms.flies ? shooter.arms.air_damage : shooter.arms.damage;
  if (damage == 0 || (target.arms.classes == 0 && target.arms.armour == 0)) [[likely]]
    return damage;
  for (int kind = 0; kind < count(shooter.arms.bonus); ++kind)
    damage += has(target.arms.classes, kind) ? shooter.arms.bonus[kind] : 0;
  return damage <= 0 ? 0 : std::max(1, damage - target.arms.armour);
}

/// Turns from one shot to the next.
[[nodiscard]] inline int period_of(const UnitType& type) {
  return std::max(type.arms.reload, type.arms.aim_time);
}

/// The most steps away that a type can strike.
[[nodiscard]] inline int reach_of(const Rules& rules, const UnitType& type) {
  return rules.war.round_ranges ? type.range * 3 / 2 : type.range;
}
/// A range as distances are compared with it: in steps, or squared where ranges are round.
[[nodiscard]] inline int measured_range(const Rules& rules, int range) {
  return rules.war.round_ranges ? range * range : range;
}
/// Whether an AI other than the commander leads a unit type.
[[nodiscard]] inline bool is_civilian(const Rules& rules, int type) {
  const UnitType& kind = rules.units[type];
  return has(rules.village.units, type) || kind.work > 0 || kind.founds || kind.carries > 0 || kind.explores;
}

/// Whether a shooter on one tile is neither too far from a unit of some size on another, nor too near.
[[nodiscard]] bool in_range(const World& world, const UnitType& shooter, Tile from, Tile to, int size);

[[nodiscard]] inline bool is_busy(const Unit& unit) { return unit.activity.what != Doing::nothing; }

/// Whether a unit can shoot on this turn, or begin to aim.
[[nodiscard]] inline bool is_loaded(const World& world, const Unit& unit, bool moved) {
  const UnitType& type = world.rules.units[unit.type];
  if (unit.reloaded > world.turn || (moved && type.arms.moves_or_shoots)) return false;
  if (!is_busy(unit)) return true;
  const bool on_the_move = unit.activity.what == Doing::stepping && !type.arms.moves_or_shoots;
  return type.arms.aim_time == 0 && (on_the_move || type.moves == 0);
}

/// An amount of each supply.
using Purse = std::array<int, limits::supplies>;

[[nodiscard]] inline int supply_kinds(const Rules& rules) { return std::max(1, count(rules.war.supplies)); }

[[nodiscard]] inline int cost_in(const UnitType& type, int supply) {
  return (supply == 0 ? type.arms.cost : 0) + (supply < count(type.arms.price) ? type.arms.price[supply] : 0);
}

[[nodiscard]] inline bool has_income(const UnitType& type) { return !type.arms.income.empty(); }
/// Its cost, summed over the supplies; 0 if it cannot be made.
[[nodiscard]] inline int worth_of(const UnitType& type) {
  int sum = type.arms.cost;
  for (const int amount : type.arms.price) sum += amount;
  return sum;
}

[[nodiscard]] inline bool is_building(const UnitType& type) { return type.moves == 0; }

[[nodiscard]] inline bool is_base(const Rules& rules, int type) {
  return is_building(rules.units[type]) && (rules.units[type].arms.stores != 0 || has(rules.war.vital, type));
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
[[nodiscard]] const Structure* structure_at(const World& world, Tile tile);
/// The percentage of damage that units on a tile take.
[[nodiscard]] int exposure(const World& world, Tile tile);

// economy.cpp

[[nodiscard]] Purse purse_of(const Side& side);
/// Within the bounds of a stock. The amount may be below 0.
void credit(Side& side, int supply, std::int64_t amount);
[[nodiscard]] std::string supply_name(const Rules& rules, int supply);
/// Whether a supply comes with no city, harvester or gatherer: by itself, or from a unit of some types.
[[nodiscard]] bool accrues(const Rules& rules, int supply, Set types);
/// Pays for a unit, unless the side lacks the means, the power or something that must exist first.
[[nodiscard]] Result<> buy(World& world, int player, int type);
/// A new unit, which counts as made by the side.
Unit& turn_out(World& world, int player, int type, Tile tile);
/// Every player's, in one pass.
void fill_ledgers(const World& world, std::vector<Ledger>& ledgers);
/// Whether a side has the power for one more unit of a type. Its only worker needs none.
[[nodiscard]] bool can_power(const Rules& rules, const Ledger& ledger, int type);
[[nodiscard]] inline bool at_unit_limit(const Rules& rules, const Ledger& ledger) {
  return rules.war.most_units > 0 && ledger.units >= rules.war.most_units;
}
/// A building that a unit makes is free of that limit.
[[nodiscard]] inline bool counts_toward_limit(const UnitType& type) {
  return !is_building(type) || type.arms.made_by == 0;
}
[[nodiscard]] Result<> produce(World& world, int player, const Produce& order);
/// Of one city, or with the default id, of all.
void clear_queue(World& world, int player, CityId city = {});
/// Each city works on the first unit of its queue.
void make_units(World& world, Events& events);
void collect_income(World& world);
void score_objectives(World& world);

// activities.cpp

/// The supply that can be gathered on some land, or -1.
[[nodiscard]] int supply_on(const Rules& rules, const Land& land);
/// What can still be gathered from a tile; `most_metal` if it never runs out.
[[nodiscard]] int left_on(const World& world, Tile tile);
/// Why a unit cannot be made on a tile now, wherever its maker is; null if it can.
[[nodiscard]] const char* place_fault(const Ground& ground, int type, int tile);
[[nodiscard]] Result<> make(World& world, Ground& ground, Unit& maker, const Make& order);
[[nodiscard]] Result<> gather(World& world, Unit& unit, Tile tile);
[[nodiscard]] Result<> unload(World& world, Unit& unit, Tile tile);
/// Ends those that are due, but for aiming.
void finish_activities(World& world, Events& events);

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
/// Whether a side has neither a city nor a vital unit.
[[nodiscard]] bool is_beaten(const World& world, int player);
void put_out(World& world, int player, Events& events);
/// Works out each harvester's income anew, after the map was edited.
void assess_harvesters(World& world);

// combat.cpp

[[nodiscard]] Result<> aim(World& world, Unit& unit, UnitId target);
/// Cities produce, every unit shoots, and income is collected.
void run_war(World& world, Gunnery& gunnery, Events& events);

// check.cpp

[[nodiscard]] Result<> check_roster_type(const Rules& rules, int index);
[[nodiscard]] Result<> check_war_rules(const Rules& rules);

}  // namespace reeve::war
