// Metal, power and production, and who has won.
#include "world/expansion.hpp"
#include "world/war/war.hpp"

namespace reeve::war {
namespace {

void earn(int& metal, std::int64_t amount) {
  metal = static_cast<int>(std::clamp<std::int64_t>(metal + amount, 0, most_metal));
}

void enter_units(const Rules& rules, int type, int units, Ledger& ledger) {
  ledger.power_used += units * rules.units[type].arms.power;
  ledger.units += rules.units[type].arms.cost > 0 ? units : 0;
  ledger.workers += type == rules.war.worker ? units : 0;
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

}  // namespace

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
  for (const Unit& unit : world.units) ++units[unit.owner * types + unit.type];
  for (int player = 0; player < count(ledgers); ++player) {
    Ledger& accounts = ledgers[player];
    for (int type = 0; type < types; ++type) {
      const int own = units[player * types + type];
      enter_units(rules, type, own, accounts);
      if (is_armed(rules.units[type])) accounts.military += own * rules.units[type].arms.cost;
    }
    for (const Produce& order : world.players[player].side.queue) enter_units(rules, order.type, 1, accounts);
  }
}

bool can_power(const Rules& rules, const Ledger& ledger, int type) {
  const int upkeep = rules.units[type].arms.power;
  return upkeep == 0 || ledger.power_used + upkeep <= ledger.power ||
         (type == rules.war.worker && ledger.workers == 0);
}

Result<> produce(World& world, int player, const Produce& order) {
  const Rules& rules = world.rules;
  const City* city = world.find(order.city);
  if (city == nullptr || city->owner != player) return Error{"the player has no such city"};
  if (!has_war(rules) || order.type < 0 || order.type >= count(rules.units) ||
      rules.units[order.type].arms.cost == 0)
    return Error{"no such unit can be queued"};
  const UnitType& type = rules.units[order.type];
  Side& side = world.players[player].side;
  if (side.metal < type.arms.cost) {
    return Error{"the " + type.name + " costs " + std::to_string(type.arms.cost) + " metal, and there is " +
                 std::to_string(side.metal)};
  }
  const Ledger accounts = ledger(world, player);
  if (!can_power(rules, accounts, order.type)) return Error{"there is too little power for the " + type.name};
  if (at_unit_limit(rules, accounts))
    return Error{"the player is at the limit of " + std::to_string(rules.war.most_units) + " units"};
  if (count(side.queue) >= limits::units) return Error{"the queue is full"};
  side.metal -= type.arms.cost;
  side.queue.push_back(order);
  return {};
}

void clear_queue(World& world, int player, CityId city) {
  Side& side = world.players[player].side;
  const auto cleared = [&](const Produce& order) { return !city || order.city == city; };
  for (const Produce& order : side.queue) {
    if (cleared(order)) earn(side.metal, world.rules.units[order.type].arms.cost);
  }
  std::erase_if(side.queue, cleared);
}

void make_units(World& world, Events& events) {
  for (const City& city : world.cities) {
    Side& side = world.players[city.owner].side;
    const auto order = std::ranges::find(side.queue, city.id, &Produce::city);
    if (order == side.queue.end() || count(world.units) >= limits::units || !has_ids_left(world)) continue;
    Unit& unit = world.put(UnitId{});
    unit.owner = city.owner;
    unit.type = order->type;
    unit.tile = city.tile;
    unit.home = city.id;
    side.queue.erase(order);
    side.made.resize(world.rules.units.size());
    earn(side.made[unit.type], 1);
    events.push_back({.what = Happening::built, .unit = unit.id, .city = city.id, .tile = city.tile});
  }
}

void collect_income(World& world) {
  for_each_income(world, [&](int owner, int metal) { earn(world.players[owner].side.metal, metal); });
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
  const bool decided = count(world.players) > 1 && war::only_allies_left(world);
  if (!decided && world.turn < world.rules.war.turn_limit) return {};
  std::vector<Ledger> ledgers;
  war::fill_ledgers(world, ledgers);
  const auto rank = [](const Ledger& one) { return std::pair(one.cities, one.income); };
  const auto best = std::ranges::max_element(ledgers, {}, rank);
  const bool alone = std::ranges::count(ledgers, rank(*best), rank) == 1;
  return {true, alone ? static_cast<int>(best - ledgers.begin()) : -1};
}

}  // namespace reeve
