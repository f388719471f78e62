// The shooting at the end of a turn. All shots fall together, so no seat gains by moving first.
#include "world/war/gunnery.hpp"

namespace reeve::war {
namespace {

int target_of(const World& world, Gunnery& gunnery, int shooter) {
  const UnitId chosen = world.units[shooter].target;
  if (const Unit* target = chosen ? world.find(chosen) : nullptr) {
    const auto index = static_cast<int>(target - world.units.data());
    if (gunnery.can_hit(shooter, index)) return index;
  }
  return gunnery.best_target(shooter);
}

/// A ferry takes its passengers with it.
void bury(World& world, Events& events) {
  const auto dead = [&](const Unit& unit) { return health_of(world.rules, unit) <= 0; };
  for (Unit& unit : world.units) {
    const Unit* ferry = unit.aboard ? world.find(unit.aboard) : nullptr;
    if (ferry != nullptr && dead(*ferry)) unit.wounds = world.rules.units[unit.type].arms.health;
    if (!dead(unit)) continue;
    ++world.players[unit.owner].side.fresh.units_lost;
    events.push_back({.what = Happening::died, .unit = unit.id, .tile = unit.tile, .cause = "shot"});
  }
  std::erase_if(world.units, dead);
}

void exchange_fire(World& world, Events& events) {
  const WarRules& rules = world.rules.war;
  Gunnery gunnery;
  gunnery.begin(world);
  for (int unit = 0; unit < count(world.units); ++unit) gunnery.enlist(unit, world.units[unit].tile);
  if (!gunnery.close_ranks()) return;
  std::vector<Ledger> ledgers;
  fill_ledgers(world, ledgers);
  events.reserve(events.size() + gunnery.engaged().size() * 5 / 4);
  for (const int index : gunnery.engaged()) {
    const int victim = target_of(world, gunnery, index);
    if (victim < 0) continue;
    const Unit& shooter = world.units[index];
    Unit& target = world.units[victim];
    const Ledger& accounts = ledgers[shooter.owner];
    const int vigour = accounts.power_used > accounts.power ? rules.brownout : 100;
    const std::int64_t luck = world.random.between(100 - rules.luck, 100 + rules.luck);
    const int damage =
        std::max(1, static_cast<int>((gunnery.damage(index, victim) * luck * vigour + 5000) / 10'000));
    gunnery.wound(victim, damage);
    target.wounds += damage;
    world.players[target.owner].side.fresh.attackers |= only(shooter.owner);
    events.push_back({.what = Happening::shot, .unit = shooter.id, .tile = target.tile, .value = damage});
  }
  bury(world, events);
}

}  // namespace

Result<> aim(World& world, Unit& unit, UnitId target) {
  const Unit* other = world.find(target);
  if (!has_war(world.rules) || other == nullptr || !is_foreign(world, unit.owner, other->owner))
    return Error{"its target is no enemy"};
  const UnitType& type = world.rules.units[unit.type];
  const UnitType& prey = world.rules.units[other->type];
  if (damage_to(type, prey) == 0) return Error{"the " + type.name + " cannot hurt the " + prey.name};
  // The target may have moved since the order was given, or may move yet.
  if (gap_between(world.grid, unit.tile, type.size, other->tile, prey.size) > type.range + prey.moves)
    return Error{"its target is out of range"};
  unit.target = target;
  return {};
}

void run_war(World& world, Events& events) {
  if (!has_war(world.rules)) return;
  // New units are there to be shot at, or a city could never be emptied of its defenders.
  make_units(world, events);
  exchange_fire(world, events);
  collect_income(world);
  for (Unit& unit : world.units) unit.target = {};
  for (Player& player : world.players) player.side.news = std::exchange(player.side.fresh, {});
}

}  // namespace reeve::war
