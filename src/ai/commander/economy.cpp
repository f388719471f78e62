// What `seize-metal`, `make-worker`, `found-city` and the fortifying actions come to where units gather and
// build.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

Set types_with(const Staff& staff, const auto& test) {
  return staff.roster.for_sale & types_where(staff.rules(), test);
}

/// The type whose income soonest repays it, if that is well within the war; or -1.
int best_earner(Staff& staff) {
  constexpr int usual_earners = 4;
  constexpr int repayments = 4;
  const Rules& rules = staff.rules();
  const Set types = types_with(staff, has_income);
  if (types == 0) return -1;
  const int given = staff.side().genome->gatherers;
  int best = -1;
  int least = (rules.war.turn_limit - staff.world().turn) / repayments;
  for_each_in(types & build_orders(staff).possible, [&](int type) {
    const UnitType& kind = rules.units[type];
    int income = 0;
    for (const int amount : kind.arms.income) income += amount;
    const int turns = kind.arms.build_time + worth_of(kind) / std::max(1, income);
    if (income > 0 && turns < least && staff.army.with_coming(type) < (given > 0 ? given : usual_earners))
      std::tie(best, least) = std::pair(type, turns);
  });
  return best;
}

}  // namespace

bool has_trades(const Staff& staff) {
  return staff.roster.gatherers != 0 || std::ranges::any_of(staff.rules().units, has_income);
}

int gatherer_to_make(Staff& staff) {
  // One for a supply that nobody can gather yet comes first.
  Set covered = 0;
  for_each_in(staff.army.types_with_coming(),
              [&](int type) { covered |= staff.rules().units[type].arms.gathers; });
  Set wanted = 0;
  for (const Pit& pit : pits_of(staff)) wanted |= pit.haul != no_way ? only(pit.supply) : 0;
  const int first = cheapest_of(staff, types_with(staff, [&](const UnitType& type) {
                                  return (type.arms.gathers & wanted & ~covered) != 0;
                                }));
  if (first >= 0) return first;
  int best = -1;
  for_each_in(staff.roster.gatherers & build_orders(staff).possible, [&](int type) {
    const auto rank = [&](int one) {
      const UnitType& kind = staff.rules().units[one];
      return std::tuple(
          build_orders(staff).missing[one] != 0, (kind.arms.gathers & wanted) == 0,
          (1 + staff.army.with_coming(one)) * std::int64_t{worth_of(kind)} * 64 / kind.arms.load);
    };
    if (best < 0 || rank(type) < rank(best)) best = type;
  });
  return best;
}

int depot_to_make(Staff& staff) {
  const Set depots =
      types_with(staff, [](const UnitType& type) { return type.arms.stores != 0 && is_building(type); });
  if (depots == 0 || (depots & staff.army.types_coming()) != 0) return -1;
  Set useful = 0;
  for_each_in(depots, [&](int type) { useful |= unserved_lode(staff, type) >= 0 ? only(type) : 0; });
  return cheapest_of(staff, useful);
}

int earner_to_make(Staff& staff) {
  if (!has_trades(staff)) return -1;
  int gatherers = 0;
  for_each_in(staff.roster.gatherers, [&](int type) { gatherers += staff.army.with_coming(type); });
  for (const WarUnit& unit : staff.army.units())
    gatherers -= unit.type->arms.gathers != 0 && unit.doing(Aim::attack) ? 1 : 0;
  if (gatherers < gatherers_wanted(staff)) return gatherer_to_make(staff);
  const bool stranded =
      std::ranges::all_of(pits_of(staff), [](const Pit& pit) { return pit.haul > 3 * served_steps; });
  const int depot = stranded ? depot_to_make(staff) : -1;
  return depot >= 0 ? depot : best_earner(staff);
}

int tower_to_make(Staff& staff) {
  const Set towers =
      types_with(staff, [](const UnitType& type) { return is_building(type) && is_armed(type); });
  return towers == 0 || (towers & staff.army.types_coming()) != 0 ? -1 : cheapest_of(staff, towers);
}

}  // namespace reeve::war
