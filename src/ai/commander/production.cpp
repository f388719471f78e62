// Getting a type made: the next step of its build order, as an order to a city or a maker.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// The city with the shortest queue; of those, the nearest to where the unit is wanted. A worker is not
/// made under fire if it can be helped.
CityId factory(const Staff& staff, int type, int wanted_at) {
  const bool worker = type == staff.rules().war.worker;
  std::optional<std::tuple<bool, std::ptrdiff_t, int, CityId>> best;
  for (const City& city : staff.world().cities) {
    if (city.owner != staff.player() ||
        staff.walker.ground().declined().has({OrderKind::produce, city.tile, type}))
      continue;
    const int tile = staff.front.index(city.tile);
    const int front = staff.front.steps_to_foe(tile);
    const int distance = wanted_at >= 0 ? staff.theatre.steps(tile, wanted_at) : worker ? -front : front;
    const std::tuple rank(worker && front <= defence_steps,
                          std::ranges::count(staff.treasury.queue, city.id, &Produce::city), distance,
                          city.id);
    if (!best || rank < *best) best = rank;
  }
  return best ? std::get<CityId>(*best) : CityId{};
}

/// Power for one more worker is kept back, since those that it has may all be far from a plant's site.
bool has_power_for(const Staff& staff, int type) {
  const int worker = staff.rules().war.worker;
  Ledger accounts = staff.treasury.accounts();
  if (type != worker && worker >= 0) accounts.power_used += staff.rules().units[worker].arms.power;
  return can_power(staff.rules(), accounts, type);
}

/// Under a limit on units, a few places are kept for workers.
bool has_place_for(const Staff& staff, int type) {
  constexpr int kept_places = 2;
  const Rules& rules = staff.rules();
  if (!counts_toward_limit(rules.units[type])) return true;
  Ledger accounts = staff.treasury.accounts();
  if (type != rules.war.worker && rules.war.worker >= 0)
    accounts.units += std::max(0, kept_places - accounts.workers);
  return !at_unit_limit(rules, accounts);
}

class Buyer {
 public:
  Buyer(Staff& staff, const Wish& wish) : staff_(staff), rules_(staff.rules()), wish_(wish) {}

  Purchase procure(int type) {
    if (has(tried_, type) || !has(staff_.roster.for_sale, type) || !has_place_for(staff_, type))
      return {Outcome::impossible, type};
    tried_ |= only(type);
    const Arms& arms = rules_.units[type].arms;
    if (const Set lacking = arms.needs & ~staff_.army.types(); lacking != 0)
      return procure_first(type, lacking);
    if (arms.made_by == 0) return enqueue(type);
    if ((arms.made_by & staff_.army.types()) != 0) return have_made(type);
    const int maker = cheapest_of(staff_, arms.made_by, staff_.army.types_with_coming());
    return maker < 0 ? Purchase{Outcome::impossible, type} : procure_first(type, only(maker));
  }

 private:
  Purchase procure_first(int type, Set lacking) {
    if (!has(build_orders(staff_).possible, type)) return {Outcome::impossible, type};
    const Set to_begin = lacking & ~staff_.army.types_with_coming();
    return to_begin == 0 ? Purchase{Outcome::waiting, type} : procure(std::countr_zero(to_begin));
  }

  /// So that the wishes after it on this turn do not spend what it needs.
  Purchase save_for(int type) {
    if (wish_.saves && can_ever_pay(staff_, rules_.units[type])) {
      staff_.treasury.set_aside_for(rules_.units[type], 1);
      if (staff_.resolve.saving_for < 0) staff_.resolve.saving_for = type;
    }
    return {Outcome::short_of_means, type};
  }

  Purchase provide_for(int type) {
    const int provider = best_provider(staff_);
    if (provider < 0) return {Outcome::short_of_power, type};
    return staff_.army.coming(provider) > 0 ? Purchase{Outcome::waiting, type} : procure(provider);
  }

  Purchase enqueue(int type) {
    const UnitType& kind = rules_.units[type];
    const bool declined = !staff_.walker.ground().declined().all().empty() && !factory(staff_, type, -1);
    if (staff_.front.cities().empty() || declined) return {Outcome::impossible, type};
    if (kind.arms.build_time > 1 && staff_.treasury.queue.size() >= staff_.front.cities().size())
      return {Outcome::makers_busy, type};
    if (!staff_.treasury.affords(kind)) return save_for(type);
    if (!has_power_for(staff_, type)) return provide_for(type);
    staff_.treasury.queue.push_back({factory(staff_, type, wish_.wanted_at), type});
    staff_.walker.commands.emplace_back(staff_.treasury.queue.back());
    account_for(staff_, type, 1);
    return {Outcome::ordered, type};
  }

  /// The one with least to lose, and then the nearest to where it is wanted.
  WarUnit* idle_maker(int type, int goal) {
    const bool builds = has(staff_.roster.buildings, type);
    WarUnit* best = nullptr;
    int least = no_way;
    for (const std::span<WarUnit> units : {staff_.army.buildings(), staff_.army.units()}) {
      for (WarUnit& unit : units) {
        if (!has(rules_.units[type].arms.made_by, unit.real->type) || !unit.biddable || unit.at_sea ||
            unit.settled)
          continue;
        const bool walks = builds && !is_building(*unit.type);
        if (unit.real->activity.what == Doing::making || (unit.task && !unit.doing(Aim::gather))) continue;
        if (!walks && (is_busy(*unit.real) || !has_birthplace(staff_, unit, type))) continue;
        constexpr int errand_toll = 3;
        const int toll =
            (goal < 0 ? 0 : staff_.theatre.steps(unit.at, goal)) +
            (unit.real->cargo.amount > 0 || unit.real->activity.what == Doing::gathering ? errand_toll : 0) +
            (walks && staff_.front.steps_to_foe(unit.at) <= defence_steps ? 10 * errand_toll : 0);
        if (toll < least) std::tie(best, least) = std::pair(&unit, toll);
      }
    }
    return best;
  }

  Purchase have_made(int type) {
    const UnitType& kind = rules_.units[type];
    const std::vector<int>& homes = staff_.front.homes();
    const bool builds = has(staff_.roster.buildings, type);
    const int home = homes.empty() ? -1 : homes[0];
    const int lode = builds && kind.arms.stores != 0 ? unserved_lode(staff_, type) : -1;
    WarUnit* maker = idle_maker(type, lode >= 0            ? lode
                                      : builds || home < 0 ? home
                                                           : staff_.front.nearest_enemy(home));
    if (maker == nullptr) return {Outcome::makers_busy, type};
    if (!has_power_for(staff_, type)) return provide_for(type);
    if (!staff_.treasury.affords(kind)) return save_for(type);
    if (!builds || is_building(*maker->type)) {
      order_made(staff_, *maker, type, birthplace(staff_, *maker, type));
      return {Outcome::ordered, type};
    }
    const int site = lode >= 0 ? depot_site(staff_, *maker, type, lode) : building_site(staff_, *maker, type);
    if (site < 0) return {Outcome::waiting, type};
    staff_.army.assign(*maker, {.aim = Aim::make, .type = type}, site);
    staff_.resolve.spent = true;
    return {Outcome::ordered, type};
  }

  Staff& staff_;
  const Rules& rules_;
  const Wish& wish_;
  Set tried_ = 0;
};

/// Power is built ahead, so that no maker waits for it.
void provide_ahead(Staff& staff, int type) {
  const int provider = best_provider(staff);
  const Ledger& accounts = staff.treasury.accounts();
  const int upkeep = staff.rules().units[type].arms.power;
  if (provider >= 0 && upkeep > 0 && accounts.power_used + upkeep > accounts.power &&
      staff.army.coming(provider) == 0 && has_place_for(staff, type))
    static_cast<void>(Buyer(staff, {}).procure(provider));
}

/// When all the makers of a type are at work, and the side earns more than they spend or has a hoard.
std::optional<Purchase> add_maker(Staff& staff, int type) {
  constexpr int spare_percent = 125;
  constexpr int hoard = 4;  // Units, for each maker.
  const Rules& rules = staff.rules();
  const UnitType& kind = rules.units[type];
  const int maker = cheapest_of(staff, kind.arms.made_by);
  if (maker < 0 || staff.army.coming(maker) > 0) return std::nullopt;
  const std::int64_t makers = staff.army.with_coming(maker);
  const bool outearns =
      100 * earnings_in(staff, kind.arms.build_time) >= spare_percent * makers * worth_of(kind);
  for (int supply = 0; supply < supply_kinds(rules); ++supply) {
    const std::int64_t spare = outearns ? cost_in(kind, supply) / 2 : hoard * makers * cost_in(kind, supply);
    if (staff.treasury.spendable(supply) < cost_in(rules.units[maker], supply) + spare) return std::nullopt;
  }
  const Purchase purchase = Buyer(staff, {}).procure(maker);
  return purchase.outcome == Outcome::ordered ? std::optional(purchase) : std::nullopt;
}

}  // namespace

void account_for(Staff& staff, int type, int more) {
  const UnitType& kind = staff.rules().units[type];
  Treasury& treasury = staff.treasury;
  for (int supply = 0; supply < supply_kinds(staff.rules()); ++supply)
    treasury.stock[supply] = std::min(most_metal, treasury.stock[supply] - more * cost_in(kind, supply));
  treasury.accounts().power_used += more * kind.arms.power;
  treasury.accounts().units += counts_toward_limit(kind) ? more : 0;
  treasury.accounts().workers += type == staff.rules().war.worker ? more : 0;
  staff.army.expect(type, more);
  staff.resolve.spent = staff.resolve.spent || more > 0;
}

bool can_pay_now(const Staff& staff, int type) {
  const UnitType& kind = staff.rules().units[type];
  for (int supply = 0; supply < supply_kinds(staff.rules()); ++supply) {
    if (staff.treasury.stock[supply] < cost_in(kind, supply)) return false;
  }
  return (kind.arms.needs & ~staff.army.types()) == 0 &&
         can_power(staff.rules(), staff.treasury.accounts(), type) && has_place_for(staff, type);
}

void order_made(Staff& staff, WarUnit& maker, int type, int tile) {
  staff.walker.command(maker, Make{maker.real->id, type, staff.theatre.tile(tile)});
  staff.walker.reserve(staff.walker.ground().gait(type), tile);
  if (has(staff.roster.buildings, type)) staff.front.mark(tile, planned);
  maker.busy = staff.rules().units[type].arms.build_time;
  maker.settled = true;
  account_for(staff, type, 1);
}

Purchase procure(Staff& staff, int type, const Wish& wish) {
  const Purchase purchase = Buyer(staff, wish).procure(type);
  if (purchase.outcome == Outcome::ordered) provide_ahead(staff, type);
  if (purchase.outcome != Outcome::makers_busy || !has(staff.roster.fighters & ~staff.roster.gatherers, type))
    return purchase;
  return add_maker(staff, type).value_or(purchase);
}

Purchase procure_best(Staff& staff) {
  /// Spare means go to any type that has this percentage of the best's merit.
  constexpr int second_best = 60;
  const std::vector<Buy>& buys = best_buys(staff);
  if (buys.empty()) return {Outcome::impossible, -1};
  const Purchase first = procure(staff, buys[0].type, {.saves = true});
  if (first.outcome == Outcome::ordered) return first;
  const bool urgent = in_danger(staff);
  for (const Buy& buy : std::span(buys).subspan(1)) {
    if (build_orders(staff).missing[buy.type] != 0 ||
        (!urgent && buy.merit * 100 < buys[0].merit * second_best))
      continue;
    if (const Purchase other = Buyer(staff, {}).procure(buy.type); other.outcome == Outcome::ordered)
      return other;
  }
  return first;
}

}  // namespace reeve::war
