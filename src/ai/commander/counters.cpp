// What to make. Each type is tried as the next purchase, in a Lanchester model of the whole army against all
// that the enemy has been seen to have: the best lasts longest for the time that it needs to kill them all.
#include "ai/commander/staff.hpp"
#include "world/expansion.hpp"

namespace reeve::war {
namespace {

/// Numbers of units are in parts of one.
constexpr std::int64_t one_unit = 64;
constexpr std::int64_t full_rate = 1 << 20;
/// A purchase is of at least so many of the dearest type.
constexpr int least_purchase = 4;

using Host = std::vector<std::int64_t>;  ///< By type.

/// Kills in a turn, out of `full_rate`. It counts the shots that a longer range gives while the other closes.
std::int64_t kill_rate(const UnitType& shooter, const UnitType& target) {
  const int damage = mean_damage(shooter, target);
  if (damage == 0) return 0;
  const std::int64_t shots = divide_up(2 * target.arms.health, damage);
  const std::int64_t lead = std::max(0, shooter.range - std::max(1, target.range));
  const std::int64_t free_percent =
      is_building(target) ? 0 : lead * pace_of(target) / period_of(shooter) / shots;
  std::int64_t percent = 100 + std::min<std::int64_t>(free_percent / 2, 150);
  if (target.range > 0 && target.range < shooter.arms.least_range) percent = percent * 2 / 3;
  if (shooter.arms.moves_or_shoots) percent = percent * 9 / 10;
  return std::max<std::int64_t>(1, full_rate * percent / 100 / shots / period_of(shooter));
}

class Model {
 public:
  explicit Model(const Rules& rules) : rules_(rules), types_(count(rules.units)) {
    for (const UnitType& shooter : rules.units) {
      for (const UnitType& target : rules.units) rates_.push_back(kill_rate(shooter, target));
    }
  }

  /// How long one host takes to kill another. What it cannot hurt at all takes long, and not for ever.
  [[nodiscard]] std::int64_t time_to_kill(const Host& shooters, const Host& targets) const {
    constexpr int hopeless = 24;
    const Host firing = in_the_line(shooters);
    const auto fire_on = [&](int target) {
      std::int64_t fire = 0;
      for (int type = 0; type < types_; ++type) fire += firing[type] * rates_[type * types_ + target];
      return fire;
    };
    std::int64_t time = 1;
    for (int target = 0; target < types_; ++target) {
      if (targets[target] == 0) continue;
      std::int64_t best = 0;
      for (int type = 0; type < types_; ++type) best = std::max(best, rates_[type * types_ + target]);
      const std::int64_t floor = std::max<std::int64_t>(1, best * one_unit / hopeless);
      time += targets[target] * full_rate * 256 / std::max(floor, fire_on(target));
    }
    return time;
  }

 private:
  /// Where units do not stack, only so many get to shoot: more, the longer their range.
  [[nodiscard]] Host in_the_line(Host host) const {
    if (rules_.stacking) return host;
    std::array<std::int64_t, 2> files{};
    const auto rank = [&](int type) { return rules_.units[type].range > 1 ? 1 : 0; };
    for (int type = 0; type < types_; ++type)
      files[rank(type)] += is_armed(rules_.units[type]) ? host[type] : 0;
    for (int type = 0; type < types_; ++type) {
      const std::int64_t frontage = one_unit * (1 + 3 * rules_.units[type].range);
      host[type] = host[type] * frontage / (frontage + files[rank(type)]);
    }
    return host;
  }

  const Rules& rules_;
  int types_;
  std::vector<std::int64_t> rates_;
};

/// What has been seen, and a little of all that could be made. Gatherers and buildings count for less.
Host enemy_host(const Staff& staff, std::int64_t budget) {
  const Rules& rules = staff.rules();
  const Set possible = staff.roster.fighters & staff.roster.for_sale;
  Host host(rules.units.size());
  for (int type = 0; type < count(host); ++type) {
    const UnitType& kind = rules.units[type];
    host[type] = one_unit * staff.front.enemies(type) /
                 (!is_armed(kind)          ? 8
                  : kind.arms.gathers != 0 ? 2
                                           : 1);
    if (has(possible, type))
      host[type] += 1 + one_unit * budget / (3 * std::popcount(possible) * worth_of(kind));
  }
  return host;
}

/// With its share of what provides its power.
std::int64_t full_price(Staff& staff, const UnitType& type) {
  const FacilityKind& plant = staff.rules().war.of(Facility::plant);
  std::int64_t upkeep = plant.power > 0 ? std::int64_t{type.arms.power} * plant.cost / plant.power : 0;
  if (const int provider = best_provider(staff); provider >= 0) {
    const UnitType& kind = staff.rules().units[provider];
    upkeep = std::int64_t{type.arms.power} * worth_of(kind) / kind.arms.provides;
  }
  return worth_of(type) + upkeep;
}

/// How many more of a type the limits on units and power leave room for.
std::int64_t room_for(Staff& staff, const UnitType& type) {
  const Ledger& accounts = staff.treasury.accounts();
  const WarRules& rules = staff.rules().war;
  std::int64_t room = rules.most_units > 0 ? rules.most_units - accounts.units : limits::units;
  if (type.arms.power > 0 && best_provider(staff) < 0 && !is_buildable(rules, Facility::plant))
    room = std::min<std::int64_t>(room, (accounts.power - accounts.power_used) / type.arms.power);
  return std::max<std::int64_t>(room, 0);
}

}  // namespace

bool gets_to_enemy(Staff& staff, int type) {
  const Front& front = staff.front;
  if (front.enemy_homes().empty() || front.homes().empty() || staff.walker.ground().foggy() ||
      (has_empires(staff.rules()) && std::ranges::any_of(staff.rules().units, &UnitType::carries)))
    return true;
  if (staff.theatre.connects(type, front.homes()[0], front.enemy_homes()[0])) return true;
  std::vector<int> doors;  // The homes and the tiles beside them,
  for (const int home : front.homes()) {
    doors.push_back(home);
    std::ranges::copy(staff.theatre.around(home), std::back_inserter(doors));
  }
  std::map<int, int> starts;  // and one of those in each region. A goal is always reached from its own tile.
  for (const int door : doors) {
    if (front.marked(door, enemy_home)) return true;
    starts.try_emplace(staff.theatre.region(type, door), door);
  }
  return std::ranges::any_of(front.enemy_homes(), [&](int goal) {
    return std::ranges::any_of(
        starts, [&](const auto& start) { return staff.theatre.connects(type, start.second, goal); });
  });
}

const std::vector<Buy>& best_buys(Staff& staff) {
  if (staff.resolve.buys) return *staff.resolve.buys;
  std::vector<Buy>& buys = staff.resolve.buys.emplace();
  const Rules& rules = staff.rules();
  const BuildOrders& orders = build_orders(staff);
  Set types = staff.roster.fighters & orders.possible;
  const auto prefer = [&](const auto& test) {
    Set passing = 0;
    for_each_in(types, [&](int type) { passing |= test(type) ? only(type) : 0; });
    if (passing != 0) types = passing;
  };
  prefer([&](int type) { return !staff.is_precious(type); });
  if (staff.front.threatened().empty()) prefer([&](int type) { return gets_to_enemy(staff, type); });
  // Where none can walk there, the longest range may yet reach across.
  int range = 0;
  bool cut_off = true;
  for_each_in(types, [&](int type) {
    range = std::max(range, rules.units[type].range);
    cut_off = cut_off && !gets_to_enemy(staff, type);
  });
  if (cut_off) prefer([&](int type) { return rules.units[type].range == range; });
  if (!cut_off && in_danger(staff)) prefer([&](int type) { return orders.missing[type] == 0; });
  std::int64_t budget = staff.treasury.accounts().military / 2;
  for_each_in(types, [&](int type) {
    budget = std::max(budget, least_purchase * full_price(staff, rules.units[type]));
  });
  const Model model(rules);
  const Host enemy = enemy_host(staff, budget);
  Host own(rules.units.size());
  for_each_in(staff.roster.fighters & ~staff.roster.gatherers,
              [&](int type) { own[type] = one_unit * staff.army.with_coming(type); });
  for_each_in(types, [&](int type) {
    const UnitType& kind = rules.units[type];
    const std::int64_t outlay = worth_of_all(rules, orders.missing[type]);
    // What must be built first serves later purchases too.
    const std::int64_t spent = budget * budget / (budget + outlay / 3);
    Host army = own;
    army[type] += std::min(one_unit * spent / full_price(staff, kind), one_unit * room_for(staff, kind));
    if (army[type] == own[type]) return;
    buys.push_back({type, 1 + 1024 * model.time_to_kill(enemy, army) / model.time_to_kill(army, enemy)});
  });
  std::ranges::sort(buys, {}, [](const Buy& buy) { return std::pair(-buy.merit, buy.type); });
  return buys;
}

}  // namespace reeve::war
