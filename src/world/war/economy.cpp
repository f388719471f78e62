// Metal, power and production, and who has won.
#include <set>

#include "grid/body.hpp"
#include "world/expansion.hpp"
#include "world/war/war.hpp"

namespace reeve::war {
namespace {

void earn(int& metal, std::int64_t amount) {
  metal = static_cast<int>(std::clamp<std::int64_t>(metal + amount, 0, most_metal));
}

void enter_units(const Rules& rules, int type, int units, Ledger& ledger) {
  const UnitType& kind = rules.units[type];
  ledger.power_used += units * kind.arms.power;
  ledger.units += worth_of(kind) > 0 && counts_toward_limit(kind) ? units : 0;
  ledger.workers += type == rules.war.worker ? units : 0;
}

/// For the units that are there, and not only under way.
void enter_standing(const Rules& rules, int type, int units, Ledger& ledger) {
  const UnitType& kind = rules.units[type];
  const std::int64_t worth = std::int64_t{units} * worth_of(kind);
  earn(ledger.worth, worth);
  if (is_armed(kind) && kind.arms.gathers == 0) earn(ledger.military, worth);
  earn(ledger.power, std::int64_t{units} * kind.arms.provides);
  ledger.bases += is_base(rules, type) ? units : 0;
  ledger.gatherers += kind.arms.gathers != 0 ? units : 0;
  for (const int amount : kind.arms.income) earn(ledger.income, std::int64_t{units} * amount);
}

/// Calls `body(owner, metal)` for each source of income.
void for_each_income(const World& world, const auto& body) {
  const WarRules& rules = world.rules.war;
  for (const City& city : world.cities) {
    const int collected = rules.yield < 0 ? 0 : std::max(0, city_yield(world, city)[rules.yield]);
    body(city.owner, rules.of(Facility::city).income + collected);
  }
  for (const Structure& structure : world.structures) body(structure.owner, structure.income);
}

bool only_allies_left(const World& world) {
  for (int a = 0; a < count(world.players); ++a) {
    for (int b = 0; b < count(world.players); ++b) {
      if (!world.players[a].side.out && !world.players[b].side.out && is_foreign(world, a, b)) return false;
    }
  }
  return true;
}

Result<> check_needs(const World& world, int player, const UnitType& type) {
  Set lacking = type.arms.needs;
  for (const Unit& unit : lacking == 0 ? std::span<const Unit>() : world.units)
    lacking &= unit.owner == player ? ~only(unit.type) : everything;
  if (lacking == 0) return {};
  return Error{"the " + type.name + " needs a " + world.rules.units[std::countr_zero(lacking)].name};
}

bool has_winning_score(const World& world) {
  const int goal = world.rules.war.score_to_win;
  return goal > 0 &&
         std::ranges::any_of(world.players, [&](const Player& one) { return one.side.score >= goal; });
}

}  // namespace

Purse purse_of(const Side& side) {
  Purse purse{side.metal};
  std::ranges::copy(side.stock, purse.begin() + 1);
  return purse;
}

void credit(Side& side, int supply, std::int64_t amount) {
  if (supply > count(side.stock)) side.stock.resize(supply);
  earn(supply == 0 ? side.metal : side.stock[supply - 1], amount);
}

std::string supply_name(const Rules& rules, int supply) {
  return rules.war.supplies.empty() ? "metal" : rules.war.supplies[supply].name;
}

bool accrues(const Rules& rules, int supply, Set types) {
  const auto earns = [&](const UnitType& type) {
    return supply < count(type.arms.income) && type.arms.income[supply] > 0;
  };
  return (supply < count(rules.war.supplies) && rules.war.supplies[supply].income > 0) ||
         (types & types_where(rules, earns)) != 0;
}

void fill_ledgers(const World& world, std::vector<Ledger>& ledgers) {
  const Rules& rules = world.rules;
  ledgers.assign(world.players.size(), {});
  for_each_income(world, [&](int owner, int metal) { earn(ledgers[owner].income, metal); });
  for (const City& city : world.cities) {
    ++ledgers[city.owner].cities;
    earn(ledgers[city.owner].power, rules.war.of(Facility::city).power);
  }
  for (const Structure& structure : world.structures)
    earn(ledgers[structure.owner].power, rules.war.of(structure.kind).power);
  const int types = count(rules.units);
  std::array<int, limits::players * limits::kinds> units;  // By owner and type.
  std::fill_n(units.begin(), count(ledgers) * types, 0);
  for (const Unit& unit : world.units) {
    ++units[unit.owner * types + unit.type];
    if (unit.activity.what == Doing::making) enter_units(rules, unit.activity.type, 1, ledgers[unit.owner]);
  }
  for (int player = 0; player < count(ledgers); ++player) {
    Ledger& accounts = ledgers[player];
    for (int type = 0; type < types; ++type) {
      const int own = units[player * types + type];
      if (own == 0) continue;
      enter_units(rules, type, own, accounts);
      enter_standing(rules, type, own, accounts);
    }
    for (const Supply& supply : rules.war.supplies) earn(accounts.income, supply.income);
    for (const Produce& order : world.players[player].side.queue) enter_units(rules, order.type, 1, accounts);
  }
}

bool can_power(const Rules& rules, const Ledger& ledger, int type) {
  const int upkeep = rules.units[type].arms.power;
  return upkeep == 0 || ledger.power_used + upkeep <= ledger.power ||
         (type == rules.war.worker && ledger.workers == 0);
}

Result<> buy(World& world, int player, int type) {
  const Rules& rules = world.rules;
  const UnitType& kind = rules.units[type];
  Side& side = world.players[player].side;
  REEVE_TRY(check_needs(world, player, kind));
  const Purse purse = purse_of(side);
  for (int supply = 0; supply < supply_kinds(rules); ++supply) {
    if (purse[supply] >= cost_in(kind, supply)) continue;
    return Error{"the " + kind.name + " costs " + std::to_string(cost_in(kind, supply)) + " " +
                 supply_name(rules, supply) + ", and there is " + std::to_string(purse[supply])};
  }
  const Ledger accounts = ledger(world, player);
  if (!can_power(rules, accounts, type)) return Error{"there is too little power for the " + kind.name};
  if (at_unit_limit(rules, accounts) && counts_toward_limit(kind))
    return Error{"the player is at the limit of " + std::to_string(rules.war.most_units) + " units"};
  for (int supply = 0; supply < supply_kinds(rules); ++supply) credit(side, supply, -cost_in(kind, supply));
  return {};
}

Unit& turn_out(World& world, int player, int type, Tile tile) {
  Unit& unit = world.put(UnitId{});
  unit.owner = player;
  unit.type = type;
  unit.tile = tile;
  std::vector<int>& made = world.players[player].side.made;
  made.resize(world.rules.units.size());
  earn(made[type], 1);
  return unit;
}

Result<> produce(World& world, int player, const Produce& order) {
  const Rules& rules = world.rules;
  const City* city = world.find(order.city);
  if (city == nullptr || city->owner != player) return Error{"the player has no such city"};
  if (!has_war(rules) || order.type < 0 || order.type >= count(rules.units) ||
      worth_of(rules.units[order.type]) == 0 || rules.units[order.type].arms.made_by != 0)
    return Error{"no such unit can be queued"};
  Side& side = world.players[player].side;
  if (count(side.queue) >= limits::units) return Error{"the queue is full"};
  REEVE_TRY(buy(world, player, order.type));
  side.queue.push_back({order.city, order.type});
  return {};
}

void clear_queue(World& world, int player, CityId city) {
  Side& side = world.players[player].side;
  const auto cleared = [&](const Produce& order) { return !city || order.city == city; };
  for (const Produce& order : side.queue) {
    for (int supply = 0; cleared(order) && supply < supply_kinds(world.rules); ++supply)
      credit(side, supply, cost_in(world.rules.units[order.type], supply));
  }
  std::erase_if(side.queue, cleared);
}

void make_units(World& world, Events& events) {
  for (const City& city : world.cities) {
    Side& side = world.players[city.owner].side;
    const auto order = std::ranges::find(side.queue, city.id, &Produce::city);
    if (order == side.queue.end() || count(world.units) >= limits::units || !has_ids_left(world)) continue;
    if (++order->progress < world.rules.units[order->type].arms.build_time) continue;
    Unit& unit = turn_out(world, city.owner, order->type, city.tile);
    unit.home = city.id;
    side.queue.erase(order);
    events.push_back({.what = Happening::built, .unit = unit.id, .city = city.id, .tile = city.tile});
  }
}

void collect_income(World& world) {
  for_each_income(world, [&](int owner, int metal) { earn(world.players[owner].side.metal, metal); });
  const Rules& rules = world.rules;
  for (Player& player : world.players) {
    for (int supply = 0; supply < count(rules.war.supplies) && !player.side.out; ++supply)
      credit(player.side, supply, rules.war.supplies[supply].income);
  }
  if (std::ranges::none_of(rules.units, has_income)) return;
  for (const Unit& unit : world.units) {
    const std::vector<int>& income = rules.units[unit.type].arms.income;
    for (int supply = 0; supply < count(income); ++supply)
      credit(world.players[unit.owner].side, supply, income[supply]);
  }
}

void score_objectives(World& world) {
  if (world.rules.war.objective < 0) return;
  std::set<std::pair<int, Tile>> held;
  for (const Unit& unit : world.units) {
    for_each_under(world.grid, unit.tile, world.rules.units[unit.type].size, [&](Tile part) {
      if (!unit.aboard && bears(world.land[part], world.rules.war.objective)) held.emplace(unit.owner, part);
    });
  }
  for (const auto& [player, tile] : held) earn(world.players[player].side.score, 1);
}

}  // namespace reeve::war

namespace reeve {

Ledger ledger(const World& world, int player) {
  std::vector<Ledger> ledgers;
  war::fill_ledgers(world, ledgers);
  return ledgers[player];
}

WarOutcome war_outcome(const World& world) {
  if (!has_war(world.rules)) return {};
  const bool decided =
      (count(world.players) > 1 && war::only_allies_left(world)) || war::has_winning_score(world);
  if (!decided && world.turn < world.rules.war.turn_limit) return {};
  std::vector<Ledger> ledgers;
  war::fill_ledgers(world, ledgers);
  const auto rank = [&](const Ledger& one) {
    const Side& side = world.players[&one - ledgers.data()].side;
    return std::tuple(!side.out, side.score, one.cities + one.bases, one.income,
                      world.rules.war.vital != 0 ? one.worth : 0);
  };
  const auto best = std::ranges::max_element(ledgers, {}, rank);
  const bool alone = std::get<0>(rank(*best)) && std::ranges::count(ledgers, rank(*best), rank) == 1;
  return {true, alone ? static_cast<int>(best - ledgers.begin()) : -1};
}

}  // namespace reeve
