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
  Set bereaved = 0;
  Set struck_home = 0;  // The players that have lost a vital unit.
  const auto dead = [&](const Unit& unit) { return health_of(world.rules, unit) <= 0; };
  for (Unit& unit : world.units) {
    const Unit* ferry = unit.aboard ? world.find(unit.aboard) : nullptr;
    if (ferry != nullptr && dead(*ferry)) unit.wounds = world.rules.units[unit.type].arms.health;
    if (!dead(unit)) continue;
    WarNews& news = world.players[unit.owner].side.fresh;
    ++news.units_lost;
    if (is_base(world.rules, unit.type)) news.lost |= bit_of(Facility::city);
    if (world.rules.units[unit.type].arms.gathers != 0) news.lost |= bit_of(Facility::harvester);
    bereaved |= only(unit.owner);
    struck_home |= has(world.rules.war.vital, unit.type) ? only(unit.owner) : 0;
    events.push_back({.what = Happening::died, .unit = unit.id, .tile = unit.tile, .cause = "shot"});
  }
  std::erase_if(world.units, dead);
  for_each_in(bereaved, [&](int player) {
    const bool routed =
        has(struck_home, player) || std::ranges::count(world.units, player, &Unit::owner) == 0;
    if (routed && is_beaten(world, player)) put_out(world, player, events);
  });
}

/// The shots of one turn.
class Volley {
 public:
  Volley(World& world, Events& events) : world_(world), events_(events) {}

  /// Of the units that take time to aim, or of those that do not.
  void open_fire(Gunnery& gunnery, bool aiming) {
    const auto is_one = [&](const UnitType& type) {
      return type.range > 0 && (type.arms.aim_time > 0) == aiming;
    };
    const Set types = types_where(world_.rules, is_one);
    if (types == 0) return;
    gunnery.begin(world_);
    for (int index = 0; index < count(world_.units); ++index) {
      const Unit& unit = world_.units[index];
      gunnery.enlist(index, unit.tile, has(types, unit.type) && is_loaded(world_, unit, unit.spent > 0));
    }
    if (!gunnery.close_ranks()) return;
    for (const int index : gunnery.engaged()) {
      const int victim = target_of(world_, gunnery, index);
      if (victim < 0) continue;
      Unit& shooter = world_.units[index];
      const Arms& arms = world_.rules.units[shooter.type].arms;
      const Activity& escape = world_.units[victim].activity;
      if (aiming && !shooter.target && escape.what == Doing::stepping &&
          escape.until <= world_.turn + arms.aim_time)
        continue;
      if (arms.reload > 1) shooter.reloaded = world_.turn + arms.reload;
      if (aiming) shooter.activity = {Doing::aiming, world_.units[victim].tile, world_.turn + arms.aim_time};
      const int damage = gunnery.damage(index, victim);
      gunnery.wound(victim, aiming ? damage : hit(shooter, world_.units[victim], damage));
    }
  }

  void land_aimed_shots() {
    for (Unit& shooter : world_.units) {
      if (shooter.activity.what != Doing::aiming || shooter.activity.until > world_.turn + 1) continue;
      const Tile tile = std::exchange(shooter.activity, {}).tile;
      const auto harm = [&](const Unit& target) {
        return damage_to(world_.rules.units[shooter.type], world_.rules.units[target.type]);
      };
      const auto target = std::ranges::find_if(world_.units, [&](const Unit& other) {
        return covers(world_.grid, other.tile, world_.rules.units[other.type].size, tile) && !other.aboard &&
               is_foreign(world_, shooter.owner, other.owner) && health_of(world_.rules, other) > 0 &&
               harm(other) > 0;
      });
      if (target != world_.units.end())
        hit(shooter, *target, divide_up(harm(*target) * exposure(world_, target->tile), 100));
    }
  }

  [[nodiscard]] bool has_hit() const { return !ledgers_.empty(); }

 private:
  int hit(const Unit& shooter, Unit& target, int plain) {
    const WarRules& rules = world_.rules.war;
    if (ledgers_.empty()) fill_ledgers(world_, ledgers_);
    const Ledger& accounts = ledgers_[shooter.owner];
    const int vigour = accounts.power_used > accounts.power ? rules.brownout : 100;
    const std::int64_t luck = world_.random.between(100 - rules.luck, 100 + rules.luck);
    int damage = std::max(1, static_cast<int>((plain * luck * vigour + 5000) / 10'000));
    if (const int scatter = world_.rules.units[shooter.type].arms.scatter; scatter > 0)
      damage = std::max(0, damage - world_.random.between(0, scatter));
    target.wounds += damage;
    world_.players[target.owner].side.fresh.attackers |= only(shooter.owner);
    events_.push_back({.what = Happening::shot, .unit = shooter.id, .tile = target.tile, .value = damage});
    return damage;
  }

  World& world_;
  Events& events_;
  std::vector<Ledger> ledgers_;
};

}  // namespace

bool in_range(const World& world, const UnitType& shooter, Tile from, Tile to, int size) {
  const bool round = world.rules.war.round_ranges;
  int least = std::numeric_limits<int>::max();
  for_each_under(world.grid, from, shooter.size, [&](Tile gun) {
    for_each_under(world.grid, to, size, [&](Tile part) {
      least = std::min(least, round ? world.grid.distance_squared(gun, part) : world.grid.steps(gun, part));
    });
  });
  return least <= measured_range(world.rules, shooter.range) &&
         least >= measured_range(world.rules, shooter.arms.least_range);
}

Result<> aim(World& world, Unit& unit, UnitId target) {
  const Unit* other = world.find(target);
  if (!has_war(world.rules) || other == nullptr || !is_foreign(world, unit.owner, other->owner))
    return Error{"its target is no enemy"};
  const UnitType& type = world.rules.units[unit.type];
  const UnitType& prey = world.rules.units[other->type];
  if (damage_to(type, prey) == 0) return Error{"the " + type.name + " cannot hurt the " + prey.name};
  // The target may have moved since the order was given, or may move yet.
  if (gap_between(world.grid, unit.tile, type.size, other->tile, prey.size) >
      reach_of(world.rules, type) + prey.moves)
    return Error{"its target is out of range"};
  unit.target = target;
  return {};
}

void run_war(World& world, Gunnery& gunnery, Events& events) {
  if (!has_war(world.rules)) return;
  // New units are there to be shot at, or a city could never be emptied of its defenders.
  make_units(world, events);
  Volley volley(world, events);
  volley.open_fire(gunnery, true);
  finish_activities(world, events);
  volley.open_fire(gunnery, false);
  volley.land_aimed_shots();
  if (volley.has_hit()) bury(world, events);
  collect_income(world);
  score_objectives(world);
  for (Unit& unit : world.units) unit.target = {};
  for (Player& player : world.players) player.side.news = std::exchange(player.side.fresh, {});
}

}  // namespace reeve::war
