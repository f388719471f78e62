// The war's parts of `check` and `hash`.
#include "base/util.hpp"
#include "world/war/genome.hpp"
#include "world/war/war.hpp"

namespace reeve::war {
namespace {

constexpr int largest_number = 10'000;

bool between(int value, int low, int high) { return value >= low && value <= high; }

bool names_one(int index, const auto& entries) { return between(index, -1, count(entries) - 1); }

Result<> check_arms(const UnitType& type) {
  const Arms& arms = type.arms;
  const auto fits = [](int number) { return between(number, 0, largest_number); };
  if (arms.health < 1 ||
      !std::ranges::all_of(std::array{arms.health, arms.damage, arms.air_damage, arms.power, arms.cost},
                           fits))
    return Error{type.name +
                 ": its health, damage, power and cost must be from 0 to 10000, and its health above 0"};
  if (!between(type.range, 0, longest_range))
    return Error{type.name + ": in a war its range must be from 0 to " + std::to_string(longest_range)};
  return {};
}

Result<> check_roles(const Rules& rules) {
  const WarRules& war = rules.war;
  for (const int type : {war.worker, war.tank, war.air, war.anti_air}) {
    if (!names_one(type, rules.units)) return Error{"a role has a unit type that the rules do not"};
    if (type < 0) continue;
    const UnitType& unit = rules.units[type];
    if (unit.arms.cost == 0) return Error{unit.name + " has a role in the war, so it needs a cost"};
    if (type != war.worker && !is_armed(unit))
      return Error{unit.name + " has a fighting role, so it needs a range and damage"};
  }
  if (war.worker >= 0 && (is_armed(rules.units[war.worker]) || rules.units[war.worker].work > 0))
    return Error{"the war's worker is used up by building, so it can neither fight nor have `work`"};
  if (!names_one(war.deposit, rules.features) || !names_one(war.fortress, rules.features) ||
      !names_one(war.fortify, rules.jobs) || !names_one(war.yield, rules.yields))
    return Error{"the war has a feature, job or yield that the rules do not"};
  if (war.of(Facility::harvester).cost > 0 && war.deposit < 0)
    return Error{"harvesters need a deposit to stand on"};
  if ((war.of(Facility::fortress).cost > 0 || war.fortify >= 0) && war.fortress < 0)
    return Error{"fortresses need a feature"};
  return {};
}

Result<> check_side(const World& world, int player) {
  const Side& side = world.players[player].side;
  if (world.players[player].chart) return Error{"a war cannot be played under fog"};
  if (!between(side.metal, 0, most_metal))
    return Error{"its metal must be from 0 to " + std::to_string(most_metal)};
  for (const Produce& order : side.queue) {
    const City* city = world.find(order.city);
    if (city == nullptr || city->owner != player || !between(order.type, 0, count(world.rules.units) - 1))
      return Error{"its queue has a city that is not its own, or a unit type that the rules do not"};
  }
  if (side.made.size() > world.rules.units.size())
    return Error{"it counts more unit types than the rules have"};
  const CommanderNotes& notes = side.notes;
  const auto on_map = [&](Tile tile) { return world.grid.contains(tile); };
  const auto known = [](CommanderNotes::Step step) { return static_cast<int>(step.action) < action_kinds; };
  if (!between(notes.win_threshold, 0, win_gene.high) ||
      !between(notes.turns_threshold, 0, turns_gene.high) ||
      !std::ranges::all_of(notes.first_cities, on_map) || !std::ranges::all_of(notes.steps, known))
    return Error{"its commander's notes are out of range"};
  return side.genome ? check_genome(*side.genome) : Result<>{};
}

}  // namespace

Result<> check_war_rules(const Rules& rules) {
  const WarRules& war = rules.war;
  if (!has_war(rules)) return {};
  if (!rules.stacking || rules.village.units != 0)
    return Error{"a war needs units that may share a tile, and no villagers"};
  for (const UnitType& type : rules.units) REEVE_TRY(check_arms(type));
  for (const FacilityKind& kind : war.facilities) {
    if (!between(kind.cost, 0, largest_number) || !between(kind.power, 0, largest_number) ||
        !between(kind.income, 0, largest_number) || !between(kind.protection, 0, 90))
      return Error{
          "a building's cost, power and income must be from 0 to 10000, and its protection up to 90"};
  }
  if (!between(war.luck, 0, 100) || !between(war.brownout, 0, 100) || !between(war.metal, 0, most_metal))
    return Error{"the war's luck, brownout or metal is out of range"};
  return check_roles(rules);
}

Result<> check_sides(const World& world) {
  if (!has_war(world.rules)) return world.structures.empty() ? Result<>{} : Error{"structures need a war"};
  for (int player = 0; player < count(world.players); ++player) {
    if (const Result<> side = check_side(world, player); !side)
      return Error{"player " + std::to_string(player) + ": " + side.error().cause};
  }
  for (const Structure& one : world.structures) {
    if ((one.kind != Facility::plant && one.kind != Facility::harvester) || !world.grid.contains(one.tile) ||
        !between(one.owner, 0, count(world.players) - 1) || !between(one.income, 0, largest_number))
      return Error{"a structure must be a player's plant or harvester, on the map"};
  }
  for (const Unit& unit : world.units) {
    if (names_one(unit.type, world.rules.units) && unit.type >= 0 &&
        !between(unit.wounds, 0, world.rules.units[unit.type].arms.health - 1))
      return Error{"unit " + std::to_string(unit.id.value) + ": its wounds must be less than its health"};
  }
  return {};
}

std::uint64_t hash_sides(const World& world, std::uint64_t sum) {
  if (!has_war(world.rules)) return sum;
  const auto add = [&](auto... values) { ((sum = mix(sum, static_cast<std::uint64_t>(values))), ...); };
  for (const Player& player : world.players) {
    const Side& side = player.side;
    add(side.metal, side.out, side.queue.size(), side.notes.win_threshold, side.notes.turns_threshold);
    add(side.news.attackers, side.news.lost, side.news.built, side.news.units_lost);
    for (const Produce& order : side.queue) add(order.city.value, order.type);
  }
  for (const Structure& one : world.structures) add(one.kind, one.owner, one.tile.x, one.tile.y, one.income);
  for (const Unit& unit : world.units) add(unit.wounds, unit.target.value);
  return sum;
}

}  // namespace reeve::war
