// How many gather, and who gathers what.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// What a choice of lode costs, in moves: for each other gatherer on it, for leaving the one that it has, and
/// for lying nearer to the enemy than to the depot.
constexpr int crew_toll = 4;
constexpr int change_toll = 3;
constexpr int enemy_toll = 20;
constexpr int at_hand_bonus = 12;
/// The bounds of the gatherers for each depot, where the genome leaves that open.
constexpr int fewest_gatherers = 2;
constexpr int most_gatherers = 10;

/// Moves from a field's goal to a tile that may itself be a wall.
int moves_up_to(const Staff& staff, const Distances& field, int tile) {
  int least = field[tile];
  for (const int next : staff.theatre.around(tile)) least = std::min(least, field[next] + 1);
  return std::min(least, no_way);
}

std::vector<Pit> survey_pits(Staff& staff) {
  const Rules& rules = staff.rules();
  std::vector<Pit> pits;
  for (int supply = 0; supply < count(rules.war.supplies); ++supply) {
    const Set types = staff.roster.gatherers & types_where(rules, [&](const UnitType& type) {
                        return has(type.arms.gathers, supply);
                      });
    if (types == 0) continue;
    const int type = std::countr_zero(types);
    const Distances& hauls = staff.theatre.field(type, depots_for(staff, supply));
    for (const int tile : staff.theatre.lodes()) {
      if (supply_on(rules, staff.world().land[tile]) != supply ||
          staff.walker.ground().declined().has({OrderKind::toil, staff.theatre.tile(tile), -1}))
        continue;
      Pit pit{tile, supply, moves_up_to(staff, hauls, tile)};
      for (const int next : staff.theatre.around(tile))
        pit.faces += next != tile && staff.theatre.costs(type)[next] != 0 ? 1 : 0;
      const int enemy = staff.front.nearest_enemy(tile);
      pit.exposed = enemy >= 0 && staff.front.marked(enemy, enemy_home) &&
                    staff.theatre.steps(enemy, tile) < pit.haul &&
                    staff.theatre.steps(enemy, tile) <= alarm_steps;
      pits.push_back(pit);
    }
  }
  staff.theatre.work += count(pits);
  return pits;
}

/// How much each supply is wanted: by the prices of what the side may make and is saving for, less its stock.
Purse demand_of(const Staff& staff) {
  constexpr int saving_weight = 2;
  const Rules& rules = staff.rules();
  const Set types = staff.roster.for_sale & (staff.roster.fighters != 0 ? staff.roster.fighters : everything);
  const int saving = staff.side().notes.saving_for;
  Purse demand{};
  for (int supply = 0; supply < supply_kinds(rules); ++supply) {
    std::int64_t usual = 0;
    for_each_in(types, [&](int type) { usual += cost_in(rules.units[type], supply); });
    usual = 4 * usual / std::max(1, std::popcount(types));
    const std::int64_t wanted =
        usual + (saving < 0 ? 0 : saving_weight * cost_in(rules.units[saving], supply));
    demand[supply] =
        static_cast<int>(16 * std::max(wanted - staff.treasury.spendable(supply), wanted / 8) + 1);
  }
  return demand;
}

/// The lode that a gatherer had best work, or null. It changes supply only where that wastes no walk.
Pit* choose_pit(Staff& staff, const WarUnit& unit, const Purse& demand) {
  std::vector<Pit>& all = pits_of(staff);
  Purse crews{};
  for (const Pit& pit : all) crews[pit.supply] += pit.crew;
  const auto own = std::ranges::find(all, unit.post, &Pit::tile);
  const bool under_way =
      own != all.end() && std::ranges::none_of(staff.theatre.around(unit.at), [&](int next) {
        return staff.front.marked(next, own_building | own_city);
      });
  const auto is_free = [&](int tile) {
    return staff.theatre.costs(unit.real->type)[tile] != 0 &&
           staff.walker.ground().has_room(*unit.gait, tile);
  };
  using Rank = std::pair<int, int>;
  std::vector<std::pair<Rank, int>> bounds;
  for (const Pit& pit : all) {
    if (pit.haul == no_way || !has(unit.type->arms.gathers, pit.supply) ||
        (under_way && pit.supply != own->supply))
      continue;
    int tolls = 2 * pit.haul + crew_toll * pit.crew * (pit.crew >= pit.faces ? 2 : 1) +
                (pit.tile == unit.post ? 0 : change_toll) +
                (pit.exposed || staff.front.threat()[pit.tile] > 0 ? enemy_toll : 0);
    // Whoever stands at a lode works it, and nobody walks up to one that has no place left.
    const int steps = staff.theatre.steps(unit.at, pit.tile);
    if (steps <= 1) tolls -= at_hand_bonus;
    if (steps > 1 && steps <= served_steps / 2 &&
        std::ranges::none_of(staff.theatre.around(pit.tile), is_free))
      tolls += at_hand_bonus;
    const int need = -demand[pit.supply] / (1 + crews[pit.supply]);
    if (need <= 0) bounds.push_back({{need, tolls + steps}, static_cast<int>(&pit - all.data())});
  }
  const int best = least_within_bounds(std::move(bounds), [&](int pit, Rank rank) {
    const int moves = staff.marcher.distance(unit, all[pit].tile);
    rank.second += moves - staff.theatre.steps(unit.at, all[pit].tile);
    return moves == no_way ? std::nullopt : std::optional(rank);
  });
  return best < 0 ? nullptr : &all[best];
}

void employ(Staff& staff, WarUnit& unit, const Purse& demand) {
  for (Pit& pit : pits_of(staff)) pit.crew -= pit.tile == unit.post ? 1 : 0;
  Pit* pit = choose_pit(staff, unit, demand);
  if (pit == nullptr) return unit.task ? staff.army.release(unit) : void();
  ++pit->crew;
  if (pit->tile != unit.post) staff.army.assign(unit, {.aim = Aim::gather}, pit->tile);
}

/// In turns.
std::int64_t trip_of(const UnitType& type, int haul) {
  return type.arms.gather_time + type.arms.unload_time +
         std::int64_t{2} * std::max(1, haul - 2) * pace_of(type) / 100;
}

/// As many as bring in what two makers spend on the usual fighting unit.
int gatherers_per_depot(const Staff& staff, int haul) {
  if (const int given = staff.side().genome->gatherers; given > 0) return given;
  const Rules& rules = staff.rules();
  std::int64_t price = 0;
  std::int64_t time = 1;
  for_each_in(staff.roster.fighters & staff.roster.for_sale & ~staff.roster.gatherers, [&](int type) {
    price += worth_of(rules.units[type]);
    time += rules.units[type].arms.build_time;
  });
  const UnitType& type = rules.units[std::countr_zero(staff.roster.gatherers)];
  const std::int64_t trip = trip_of(type, haul);
  return static_cast<int>(std::clamp<std::int64_t>(divide_up(2 * price * trip, time * type.arms.load),
                                                   fewest_gatherers, most_gatherers));
}

/// As many as bring in a little more than its buildings can spend as they are.
int gatherers_to_feed(const Staff& staff, int haul) {
  constexpr std::int64_t spare_percent = 120;
  const Rules& rules = staff.rules();
  const UnitType& gatherer = rules.units[std::countr_zero(staff.roster.gatherers)];
  std::int64_t percent = 0;
  for (const WarUnit& maker : staff.army.buildings()) {
    std::int64_t most = 0;
    for (const UnitType& type : rules.units) {
      if (has(type.arms.made_by, maker.real->type))
        most = std::max(most, spare_percent * worth_of(type) * trip_of(gatherer, haul) /
                                  type.arms.build_time / gatherer.arms.load);
    }
    percent += most;
  }
  return static_cast<int>(
      std::clamp<std::int64_t>(divide_up<std::int64_t>(percent, 100), fewest_gatherers, limits::units));
}

/// Where its soldiers cannot beat the enemies among its homes and its armed gatherers would tip that, the
/// nearest of those join in.
void call_militia(Staff& staff) {
  constexpr int raid_steps = 2;
  constexpr int muster_steps = 6;
  constexpr int enough = 60;
  Force raiders;
  int tile = -1;
  for (const Camp& foe : staff.front.foes()) {
    const auto is_raided = [&](int home) {
      return staff.front.gap(foe, home) <= std::max(raid_steps, foe.range);
    };
    if (foe.force.empty() || std::ranges::none_of(staff.front.threatened(), is_raided)) continue;
    raiders.add(foe.force);
    tile = foe.tile;
  }
  if (tile < 0) return;
  Force defence;
  std::vector<std::pair<int, WarUnit*>> militia;
  for (WarUnit& unit : staff.army.units()) {
    const int steps = staff.theatre.steps(unit.at, tile);
    if (!unit.armed || !unit.biddable || steps > muster_steps || unit.doing(Aim::make)) continue;
    unit.doing(Aim::gather) ? void(militia.emplace_back(steps, &unit))
                            : defence.add(staff.rules(), *unit.real);
  }
  std::ranges::sort(militia);
  int called = 0;
  for (; called < count(militia) && !odds_reach(staff.rules(), defence, raiders, enough); ++called)
    defence.add(staff.rules(), *militia[called].second->real);
  if (!odds_reach(staff.rules(), defence, raiders, 1) &&
      std::ranges::any_of(raiders.squads(), [&](const Force::Squad& squad) {
        return !has(staff.roster.gatherers, squad.type);
      }))
    return;
  for (const auto& [steps, unit] : std::span(militia).first(called)) unit->drafted = true;
}

}  // namespace

std::vector<Pit>& pits_of(Staff& staff) {
  if (staff.resolve.pits) return *staff.resolve.pits;
  std::vector<Pit>& pits = staff.resolve.pits.emplace(survey_pits(staff));
  for (const WarUnit& unit : staff.army.units()) {
    const auto pit = unit.doing(Aim::gather) ? std::ranges::find(pits, unit.post, &Pit::tile) : pits.end();
    if (pit != pits.end()) ++pit->crew;
  }
  staff.theatre.work += count(pits);
  return pits;
}

std::int64_t earnings_in(Staff& staff, int turns) {
  constexpr std::int64_t parts = 64;
  const Ledger& accounts = staff.treasury.accounts();
  std::int64_t sum = parts * turns * (accounts.income - accounts.gatherers);
  for (const WarUnit& unit : staff.army.units()) {
    const auto pit = std::ranges::find(pits_of(staff), unit.doing(Aim::gather) ? unit.post : -1, &Pit::tile);
    if (pit == pits_of(staff).end() || pit->haul == no_way) continue;
    const std::int64_t share = left_on(staff.world(), staff.theatre.tile(pit->tile)) / std::max(1, pit->crew);
    // What is nearly spent will not keep a new maker busy.
    constexpr int lasting = 4;
    sum += std::min(parts * turns * unit.type->arms.load / trip_of(*unit.type, pit->haul),
                    parts * share / lasting);
  }
  return sum / parts;
}

int gatherers_wanted(Staff& staff) {
  if (staff.roster.gatherers == 0) return 0;
  int nearest = no_way;
  int room = 0;
  for (const Pit& pit : pits_of(staff)) {
    if (pit.haul == no_way || pit.exposed) continue;
    nearest = std::min(nearest, pit.haul);
    room += pit.faces + pit.haul / 4;
  }
  if (room == 0) return 0;
  // A depot whose lodes are spent needs nobody.
  int depots = 0;
  for (const int home : staff.front.homes()) {
    const auto serves = [&](const Pit& pit) {
      return pit.haul <= served_steps && staff.theatre.steps(home, pit.tile) <= pit.haul &&
             contains(depots_for(staff, pit.supply), home);
    };
    depots += std::ranges::any_of(pits_of(staff), serves) ? 1 : 0;
  }
  const int wanted = std::min(room, gatherers_per_depot(staff, nearest) * std::max(1, depots));
  const bool needed_to_fight = (staff.roster.gatherers & staff.roster.fighters) != 0 && in_danger(staff);
  return needed_to_fight ? std::min(wanted, gatherers_to_feed(staff, nearest)) : wanted;
}

Steps review_gatherers(Staff& staff) {
  if (staff.roster.gatherers == 0) co_return;
  int working = 0;
  for (WarUnit& unit : staff.army.units()) {
    if (!unit.doing(Aim::gather)) continue;
    const int supply = supply_on(staff.rules(), staff.world().land[unit.post]);
    const bool spent = supply < 0 || !has(unit.type->arms.gathers, supply);
    if (spent && unit.real->cargo.amount == 0) staff.army.release(unit);
    working += unit.task ? 1 : 0;
  }
  if (!staff.side().genome) co_return;
  // Those that are armed and not wanted for it are soldiers.
  const int wanted = gatherers_wanted(staff);
  const Purse demand = demand_of(staff);
  std::vector<std::pair<int, WarUnit*>> idle;
  for (WarUnit& unit : staff.army.units()) {
    if (!unit.biddable || unit.at_sea || unit.type->arms.gathers == 0 ||
        unit.real->activity.what == Doing::making)
      continue;
    const int home = staff.front.homes().empty() ? unit.at : staff.front.homes()[0];
    if (unit.free() || (working == 0 && unit.doing(Aim::attack)))
      idle.emplace_back(staff.theatre.steps(unit.at, home), &unit);
    if (!unit.doing(Aim::gather) || unit.left == 0 || unit.real->cargo.amount > 0) continue;
    if (!unit.armed || working <= wanted) {
      employ(staff, unit, demand);
      co_yield work_per_unit;
    } else {
      staff.army.release(unit);
      --working;
    }
  }
  std::ranges::sort(idle);
  for (const auto& [steps, unit] : idle) {
    const bool laden = unit->real->cargo.amount > 0 && depot_for(staff, *unit) >= 0;
    if (unit->armed && working >= wanted && !laden) continue;
    employ(staff, *unit, demand);
    if (laden && !unit->task) staff.army.assign(*unit, {.aim = Aim::gather}, unit->at);
    working += unit->task ? 1 : 0;
    co_yield work_per_unit;
  }
  call_militia(staff);
}

}  // namespace reeve::war
