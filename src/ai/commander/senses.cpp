// What a genome's rules may ask about.
#include "ai/commander/staff.hpp"
#include "base/util.hpp"

namespace reeve::war {
namespace {

/// Whether `test(own, theirs)` holds of some measure, against every opponent.
bool against_all(const Staff& staff, const auto& measure, const auto& test) {
  const std::int64_t own = measure(staff.player());
  for (int other = 0; other < count(staff.treasury.ledgers); ++other) {
    if (staff.front.is_opponent(other) && !test(own, std::int64_t{measure(other)})) return false;
  }
  return true;
}

bool ranks(const Staff& staff, int Ledger::* measure, const auto& test) {
  return against_all(staff, [&](int player) { return staff.treasury.ledgers[player].*measure; }, test);
}

bool ranks_in_locations(Staff& staff, const auto& test) {
  const std::vector<int>& locations = staff.front.locations();
  const auto held = [&](int player) {
    return std::ranges::count_if(
        player == staff.player() ? staff.front.friends() : staff.front.foes(), [&](const Camp& camp) {
          return camp.owner == player && camp.range > 0 && std::ranges::binary_search(locations, camp.tile);
        });
  };
  return against_all(staff, held, test);
}

bool attacked_by(const Staff& staff, int seats_on) {
  const int players = count(staff.treasury.ledgers);
  return seats_on < players && has(staff.side().news.attackers, (staff.player() + seats_on) % players);
}

/// By cost.
bool enemy_mostly(const Staff& staff, int type) {
  std::int64_t lead = 0;
  for (const Camp& foe : staff.front.foes()) {
    for (const Force::Squad& squad : foe.force.squads())
      lead += (squad.type == type ? 1 : -1) * squad.units * worth_of(staff.rules().units[squad.type]);
  }
  return lead > 0;
}

int cities_under_way(const Staff& staff) {
  return static_cast<int>(std::ranges::count_if(staff.army.units(), [&](const WarUnit& unit) {
    const int type = unit.doing(Aim::make) ? unit.task->type : unit.real->activity.type;
    return (unit.doing(Aim::construct) && unit.task->facility == Facility::city) ||
           (type >= 0 && is_base(staff.rules(), type));
  }));
}

bool is_low_on_power(Staff& staff) {
  bool low = false;
  for_each_in(staff.roster.fighters & staff.roster.for_sale,
              [&](int type) { low = low || !can_power(staff.rules(), staff.treasury.accounts(), type); });
  return low;
}

/// Whether the free units meet the win threshold against the whole army of some opponent.
bool can_win(const Staff& staff) {
  const Force own = staff.army.free_force();
  for (int other = 0; other < count(staff.treasury.ledgers); ++other) {
    if (!staff.front.is_opponent(other)) continue;
    Force army;
    for (const Camp& foe : staff.front.foes()) {
      if (foe.owner == other) army.add(foe.force);
    }
    if (odds_reach(staff.rules(), own, army, staff.resolve.win_threshold)) return true;
  }
  return false;
}

/// By the walk of its first fighting type.
bool is_enemy_near(Staff& staff, int steps) {
  if (staff.front.homes().empty() || staff.roster.fighters == 0) return false;
  const Distances& field =
      staff.theatre.field(std::countr_zero(staff.roster.fighters), staff.front.homes()[0]);
  return std::ranges::any_of(staff.front.enemy_homes(), [&](int home) { return field[home] <= steps; });
}

bool can_expand(Staff& staff) {
  if (!staff.front.threatened().empty() || cities_under_way(staff) > 0) return false;
  if (staff.treasury.accounts().cities > 1 && ranks(staff, &Ledger::military, std::less{})) return false;
  if (!is_buildable(staff.rules().war, Facility::city)) return depot_to_make(staff) >= 0;
  return any_rich_site(staff) && best_city_site(staff) >= 0;
}

}  // namespace

Steps can_strike(Staff& staff, Sense sense, bool& can) {
  const Facility kind = sense == Sense::can_attack ? Facility::city : Facility::harvester;
  can = false;
  if (staff.army.count_free(true) == 0) co_return;
  for (int other = 0; other < count(staff.treasury.ledgers) && !can; ++other) {
    if (!staff.front.is_opponent(other)) continue;
    const int target = choose_target(staff, other, kind);
    can = target >= 0 && within_means(staff, target);
    co_yield 1;
  }
}

bool in_danger(const Staff& staff) {
  constexpr int home_steps = 12;
  const int reach = staff.roster.has_roles ? home_steps : alarm_steps;
  const auto at_home = [&](const std::vector<Camp>& camps) {
    Force force;
    for (const Camp& camp : camps) {
      const auto near = [&](int city) { return staff.theatre.steps(city, camp.tile) <= reach; };
      if (std::ranges::any_of(staff.front.homes(), near)) force.add(camp.force);
    }
    return force;
  };
  return odds_reach(staff.rules(), at_home(staff.front.foes()), at_home(staff.front.friends()), 1);
}

bool senses(Staff& staff, Sense sense) {
  const WarRules& rules = staff.rules().war;
  const Genome& genome = *staff.side().genome;
  const WarNews& news = staff.side().news;
  const auto builds = [&](Facility kind) { return is_buildable(rules, kind); };
  const auto far_ahead = [](std::int64_t own, std::int64_t theirs) { return own * 2 > theirs * 3; };
  const auto not_far_behind = [](std::int64_t own, std::int64_t theirs) { return own * 3 >= theirs * 2; };
  switch (sense) {
    case Sense::economy_first: return ranks(staff, &Ledger::income, std::greater{});
    case Sense::economy_last: return ranks(staff, &Ledger::income, std::less{});
    case Sense::military_first: return ranks(staff, &Ledger::military, std::greater{});
    case Sense::military_last: return ranks(staff, &Ledger::military, std::less{});
    case Sense::attacked_by_1: return attacked_by(staff, 1);
    case Sense::attacked_by_2: return attacked_by(staff, 2);
    case Sense::attacked_by_3: return attacked_by(staff, 3);
    case Sense::lost_harvester: return (news.lost & bit_of(Facility::harvester)) != 0;
    case Sense::lost_plant: return (news.lost & bit_of(Facility::plant)) != 0;
    case Sense::lost_city: return (news.lost & bit_of(Facility::city)) != 0;
    case Sense::lost_unit: return news.units_lost > 0;
    case Sense::built_harvester: return (news.built & bit_of(Facility::harvester)) != 0;
    case Sense::built_plant: return (news.built & bit_of(Facility::plant)) != 0;
    case Sense::built_city: return (news.built & bit_of(Facility::city)) != 0;
    case Sense::rich: return staff.treasury.spendable() >= genome.metal_threshold;
    case Sense::queue_long: return count(staff.treasury.queue) >= genome.queue_threshold;
    case Sense::ending: return rules.turn_limit - staff.world().turn < staff.resolve.turns_threshold;
    case Sense::enemy_mostly_tanks: return enemy_mostly(staff, rules.tank);
    case Sense::enemy_mostly_air: return enemy_mostly(staff, rules.air);
    case Sense::enemy_mostly_anti_air: return enemy_mostly(staff, rules.anti_air);
    case Sense::cities_first: return ranks(staff, &Ledger::cities, std::greater{});
    case Sense::cities_last: return ranks(staff, &Ledger::cities, std::less{});
    case Sense::many_cities:
      return staff.treasury.accounts().cities + cities_under_way(staff) >= genome.city_threshold;
    case Sense::army_ready: return staff.army.count_free(true) >= genome.army_threshold;
    case Sense::dominant: return ranks(staff, &Ledger::military, far_ahead);
    case Sense::outmatched: return !ranks(staff, &Ledger::military, not_far_behind);
    case Sense::no_income: return staff.treasury.accounts().income == 0;
    case Sense::low_power: return is_low_on_power(staff);
    case Sense::worker_free: return staff.army.count_free(false) > 0;
    case Sense::expanding: return cities_under_way(staff) > 0;
    case Sense::threatened: return !staff.front.threatened().empty();
    case Sense::army_full:
      return rules.most_units > 0 && staff.treasury.accounts().units * 4 >= rules.most_units * 3;
    case Sense::in_danger: return in_danger(staff);
    case Sense::deposit_free:
      return (builds(Facility::harvester) && best_deposit(staff) >= 0) || earner_to_make(staff) >= 0;
    case Sense::site_free: return builds(Facility::city) ? any_rich_site(staff) : depot_to_make(staff) >= 0;
    case Sense::can_expand: return can_expand(staff);
    case Sense::can_win: return can_win(staff);
    case Sense::can_attack:
    case Sense::can_harass: {
      bool can = false;
      can_strike(staff, sense, can).finish();
      return can;
    }
    case Sense::enemy_near: return is_enemy_near(staff, genome.near_threshold);
    case Sense::gatherer_wanted: return staff.treasury.accounts().gatherers < gatherers_wanted(staff);
    case Sense::can_assault: return would_assault(staff);
    case Sense::locations_first: return ranks_in_locations(staff, std::greater{});
    case Sense::locations_last: break;
  }
  return ranks_in_locations(staff, std::less{});
}

}  // namespace reeve::war
