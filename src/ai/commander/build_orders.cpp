// What a side could come to make, and what each type would take first.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// Of some types, the one that takes least to come by, or -1. Those at hand take nothing.
int cheapest(const Rules& rules, const BuildOrders& orders, Set at_hand, Set types) {
  int best = -1;
  std::int64_t least = 0;
  for_each_in(types & (at_hand | orders.possible), [&](int type) {
    const std::int64_t price =
        has(at_hand, type) ? 0 : worth_of_all(rules, orders.missing[type] | only(type));
    if (best < 0 || price < least) std::tie(best, least) = std::pair(type, price);
  });
  return best;
}

}  // namespace

std::int64_t worth_of_all(const Rules& rules, Set types) {
  std::int64_t sum = 0;
  for_each_in(types, [&](int type) { sum += worth_of(rules.units[type]); });
  return sum;
}

bool can_ever_pay(Staff& staff, const UnitType& type) {
  const Rules& rules = staff.rules();
  for (int supply = 0; supply < supply_kinds(rules); ++supply) {
    if (cost_in(type, supply) <= staff.treasury.stock[supply]) continue;
    const auto carries = [&](const WarUnit& one) {
      return one.real->cargo.amount > 0 && one.real->cargo.supply == supply;
    };
    const bool flows =
        (supply == 0 && (staff.treasury.accounts().income > staff.treasury.accounts().gatherers ||
                         is_buildable(rules.war, Facility::harvester))) ||
        accrues(rules, supply, everything) || std::ranges::any_of(staff.army.units(), carries) ||
        std::ranges::count(pits_of(staff), supply, &Pit::supply) > 0;
    if (!flows) return false;
  }
  return true;
}

const BuildOrders& build_orders(Staff& staff) {
  if (staff.resolve.build_orders) return *staff.resolve.build_orders;
  BuildOrders& orders = staff.resolve.build_orders.emplace();
  const Rules& rules = staff.rules();
  orders.missing.resize(rules.units.size());
  const Set at_hand = staff.army.types_with_coming();
  Set open = 0;
  for_each_in(staff.roster.for_sale,
              [&](int type) { open |= can_ever_pay(staff, rules.units[type]) ? only(type) : 0; });
  for (Set before = everything; before != orders.possible;) {
    before = orders.possible;
    for_each_in(open & ~before, [&](int type) {
      const Arms& arms = rules.units[type].arms;
      const int maker = cheapest(rules, orders, at_hand, arms.made_by);
      const Set first = (arms.needs | (maker < 0 ? 0 : only(maker))) & ~at_hand;
      if ((arms.made_by == 0 ? staff.front.cities().empty() : maker < 0) || (first & ~orders.possible) != 0)
        return;
      for_each_in(first, [&](int other) { orders.missing[type] |= only(other) | orders.missing[other]; });
      orders.possible |= only(type);
    });
  }
  for_each_in(orders.possible, [&](int type) {
    const auto yield = [&](int one, int other) {
      return std::int64_t{rules.units[one].arms.provides} * worth_of(rules.units[other]);
    };
    if (rules.units[type].arms.provides > rules.units[type].arms.power &&
        (orders.provider < 0 || yield(type, orders.provider) > yield(orders.provider, type)))
      orders.provider = type;
  });
  return orders;
}

int best_provider(Staff& staff) {
  const bool any =
      std::ranges::any_of(staff.rules().units, [](const UnitType& type) { return type.arms.provides > 0; });
  return any ? build_orders(staff).provider : -1;
}

int cheapest_of(Staff& staff, Set types, Set at_hand) {
  return cheapest(staff.rules(), build_orders(staff), at_hand, types);
}

}  // namespace reeve::war
