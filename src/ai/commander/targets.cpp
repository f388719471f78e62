// Where to strike and with what, and what to shore up.
#include "ai/commander/staff.hpp"
#include "reeve/ai/commander.hpp"

namespace reeve::war {
namespace {

/// A crossing by ferry counts for so many moves besides its length.
constexpr int crossing_moves = 12;
/// Enemies further than so many steps from a target are never counted as its defenders.
constexpr int longest_warning = 12;

std::vector<int> buildings_of(const Staff& staff, int owner, Facility kind) {
  std::vector<int> tiles;
  tiles.reserve(staff.world().cities.size());
  for (const City& city : staff.world().cities) {
    if (kind == Facility::city && city.owner == owner) tiles.push_back(staff.front.index(city.tile));
  }
  for (const Structure& structure : staff.world().structures) {
    if (structure.kind == kind && structure.owner == owner)
      tiles.push_back(staff.front.index(structure.tile));
  }
  const auto add_units = [&](Set types) {
    for (const Unit& unit : types != 0 ? std::span(staff.world().units) : std::span<const Unit>()) {
      if (unit.owner == owner && has(types, unit.type) && !unit.aboard)
        tiles.push_back(staff.front.index(unit.tile));
    }
  };
  // Where units gather and build, a building is as a city, and a gatherer as a harvester.
  add_units(kind == Facility::city ? staff.roster.buildings : staff.roster.gatherers);
  if (tiles.empty() && kind == Facility::city && !staff.roster.has_roles) add_units(everything);
  return tiles;
}

/// A free unit of the tile that has the most; one that walks, if any does.
const WarUnit& main_body(Staff& staff) {
  SparseLayer<int> heads;
  heads.clear(staff.theatre.size());
  const auto counts = [](const WarUnit& unit) { return unit.free() && unit.armed; };
  for (const WarUnit& unit : staff.army.units()) heads.edit(unit.at) += counts(unit) ? 1 : 0;
  return least_by(staff.army.units(), [&](const WarUnit& unit) {
    return std::tuple(!counts(unit), unit.type->arms.flies, -heads[unit.at]);
  });
}

/// The enemy that covers the first threatened tile of a way.
int first_obstacle(const Staff& staff, Approach::Way way) {
  const auto margin = [&](const Camp& foe) {
    return foe.range == 0 ? no_way : staff.front.gap(foe, way.danger) - foe.range;
  };
  const int obstacle = least_by(staff.front.foes(), margin).tile;
  // Those who stand by the goal are its own defenders.
  return staff.theatre.steps(obstacle, way.goal) <= 2 || !staff.theatre.dry(obstacle) ? way.goal : obstacle;
}

/// The safe tile nearest to a target on which a ferry may land units; with none, the safest; or -1.
int beachhead(Staff& staff, int type, int target) {
  const std::vector<UnitType>& types = staff.rules().units;
  if (std::ranges::none_of(types, [](const UnitType& one) { return one.carries > 0; })) return -1;
  const Ground& ground = staff.walker.ground();
  std::tuple least(0, no_way, -1);
  const auto is_past_the_best = [&](int tile, int moves) {
    if (std::get<0>(least) < -defence_steps && moves > std::get<1>(least)) return true;
    if (ground.open(ground.gait(type), tile))
      least = std::min(least, {-std::min(staff.front.steps_to_foe(tile), defence_steps + 1), moves, tile});
    return false;
  };
  const std::vector<std::uint8_t>& costs = staff.theatre.costs(type);
  Distances field;
  staff.theatre.search(type, {&target, 1}, field, [&](int tile) { return costs[tile]; }, is_past_the_best);
  return std::get<2>(least);
}

struct Recruit {
  int moves = 0;
  int unit = 0;
  int landing = -1;
  friend auto operator<=>(const Recruit&, const Recruit&) = default;
};

/// The free fighting units that can get to a target, the nearest first.
Steps find_recruits(Staff& staff, int target, std::vector<Recruit>& recruits) {
  recruits.reserve(staff.army.units().size());
  std::optional<int> landing;
  Set measured = 0;
  for (int i = 0; i < count(staff.army.units()); ++i) {
    const WarUnit& unit = staff.army.units()[i];
    if (!unit.free() || !unit.armed || staff.is_precious(unit.real->type)) continue;
    // Each type may need a search of its own.
    if (!has(std::exchange(measured, measured | only(unit.real->type)), unit.real->type)) co_yield 1;
    if (const int moves = staff.marcher.distance(unit, target); moves != no_way) {
      recruits.push_back({moves, i});
      continue;
    }
    if (!landing) landing = beachhead(staff, unit.real->type, target);
    if (*landing >= 0)
      recruits.push_back({crossing_moves + staff.theatre.steps(unit.at, target), i, *landing});
  }
  std::ranges::sort(recruits);
}

/// Those sent against one target on one turn are one force. Where a fight is expected, so are any that are
/// near enough to wait for each other.
UnitId banner_for(const Staff& staff, int target, const WarUnit& first, bool defended) {
  constexpr int waiting_steps = 6;
  const auto fellow = std::ranges::find_if(staff.army.units(), [&](const WarUnit& unit) {
    return unit.biddable && unit.post == target && unit.doing(Aim::attack) &&
           (unit.retasked || (defended && staff.theatre.steps(unit.at, first.at) <= waiting_steps));
  });
  return fellow == staff.army.units().end() ? first.real->id : fellow->task->unit;
}

int find_target(Staff& staff, int opponent, Facility kind) {
  const std::vector<int> goals = buildings_of(staff, opponent, kind);
  if (goals.empty()) return -1;
  const WarUnit& from = main_body(staff);
  const Approach::Way way = staff.marcher.approach(from.real->type, from.at, goals, staff.front.threat());
  if (way.goal >= 0) return way.danger < 0 ? way.goal : first_obstacle(staff, way);
  // All are overseas: the nearest that has somewhere to land.
  using Rank = std::pair<bool, int>;
  std::vector<std::pair<Rank, int>> bounds;
  for (int i = 0; i < count(goals); ++i)
    bounds.push_back({{false, staff.theatre.steps(from.at, goals[i])}, i});
  return goals[least_within_bounds(std::move(bounds), [&](int goal, Rank bound) {
    return std::optional(Rank(beachhead(staff, from.real->type, goals[goal]) < 0, bound.second));
  })];
}

/// As `nearest_by_walk`, in one search outward from the unit, which must be able to get to some goal.
int nearest_of_many(Staff& staff, const WarUnit& unit, std::span<const int> goals, int within) {
  SparseLayer<int> places;  // One more than each goal's first in the list.
  places.clear(staff.theatre.size());
  for (int i = count(goals) - 1; i >= 0; --i) places.edit(goals[i]) = i + 1;
  if (places[unit.at] != 0) return within > 0 ? unit.at : -1;
  const std::vector<std::uint8_t>& costs = staff.theatre.costs(unit.real->type);
  const auto cost = [&](int tile) { return costs[tile] == 0 && places[tile] != 0 ? 1 : int{costs[tile]}; };
  std::pair least(within, 0);
  const auto is_past_the_best = [&](int tile, int back) {
    // The way out pays for its last tile, where the way back pays for the unit's.
    const int between = back - costs[unit.at];
    if (places[tile] != 0) least = std::min(least, {between + cost(tile), places[tile]});
    return between >= least.first;
  };
  Distances field;
  staff.theatre.search(unit.real->type, {&unit.at, 1}, field, cost, is_past_the_best);
  return least.second == 0 ? -1 : goals[least.second - 1];
}

/// They include the enemies who can be there before the nearest free unit is.
int defence_reach(const Staff& staff, int target) {
  int warning = longest_warning;
  for (const WarUnit& unit : staff.army.units()) {
    if (unit.free() && unit.armed) warning = std::min(warning, staff.theatre.steps(unit.at, target));
  }
  return std::max(warning, defence_steps);
}

}  // namespace

int nearest_by_walk(Staff& staff, const WarUnit& unit, std::span<const int> goals, int within) {
  // The fields of a few goals are shared by all who ask, but a far unit would need those of all the goals.
  constexpr int few_goals = 8;
  const auto reaches = [&](int goal) { return staff.marcher.reaches(unit, goal); };
  if (count(goals) > few_goals)
    return std::ranges::any_of(goals, reaches) ? nearest_of_many(staff, unit, goals, within) : -1;
  std::vector<std::pair<int, int>> bounds;
  bounds.reserve(goals.size());
  for (int i = 0; i < count(goals); ++i) {
    if (const int steps = staff.theatre.steps(unit.at, goals[i]); steps < within)
      bounds.emplace_back(steps, i);
  }
  const int best = least_within_bounds(std::move(bounds), [&](int goal, int) {
    const int moves = staff.marcher.distance(unit, goals[goal]);
    return moves < within ? std::optional(moves) : std::nullopt;
  });
  return best < 0 ? -1 : goals[best];
}

int choose_target(Staff& staff, int opponent, Facility kind) {
  for (const Quarry& known : staff.resolve.quarries) {
    if (known.opponent == opponent && known.kind == kind) return known.target;
  }
  staff.resolve.quarries.push_back({opponent, kind, find_target(staff, opponent, kind)});
  return staff.resolve.quarries.back().target;
}

bool within_means(const Staff& staff, int target) {
  return odds_reach(staff.rules(), staff.army.free_force(),
                    staff.front.foes_near(target, defence_reach(staff, target)), staff.resolve.win_threshold);
}

int settle_odds(const Staff& staff, std::span<const UnitId> force, int tile, int steps, int estimate) {
  if (staff.side().genome->rehearses == 0) return estimate;
  Force ours;
  for (const UnitId id : force) ours.add(staff.rules(), *staff.world().find(id));
  const Force theirs = staff.front.foes_near(tile, steps);
  // It is one-sided if doubling the weaker would change nothing.
  Force doubled = estimate < 50 ? ours : theirs;
  doubled.add(estimate < 50 ? ours : theirs);
  if (estimate < 50 ? !odds_reach(staff.rules(), doubled, theirs, 1)
                    : odds_reach(staff.rules(), ours, doubled, 100))
    return estimate;
  std::vector<UnitId> defenders;
  for (const Unit& unit : staff.world().units) {
    if (is_foreign(staff.world(), staff.player(), unit.owner) &&
        staff.theatre.steps(staff.front.index(unit.tile), tile) <= steps)
      defenders.push_back(unit.id);
  }
  return win_chance(staff.world(), force, defenders);
}

Steps send_force(Staff& staff, int target, bool& sent) {
  const int reach = defence_reach(staff, target);
  const Force defenders = staff.front.foes_near(target, reach);
  const int threshold = staff.resolve.win_threshold;
  const bool rehearses = staff.side().genome->rehearses != 0;
  if (!rehearses && !odds_reach(staff.rules(), staff.army.free_force(), defenders, threshold)) co_return;
  std::vector<Recruit> recruits;
  co_yield find_recruits(staff, target, recruits);
  const auto foremost = [&](int size) {
    Force force;
    for (const Recruit& recruit : std::span(recruits).first(size))
      force.add(staff.rules(), *staff.army.units()[recruit.unit].real);
    return force;
  };
  const auto chance_of = [&](int size) {
    std::vector<UnitId> ids;
    for (const Recruit& recruit : std::span(recruits).first(rehearses ? size : 0))
      ids.push_back(staff.army.units()[recruit.unit].real->id);
    return settle_odds(staff, ids, target, reach, odds(staff.rules(), foremost(size), defenders));
  };
  const auto suffice = [&](int size) {
    return rehearses ? chance_of(size) >= threshold
                     : odds_reach(staff.rules(), foremost(size), defenders, threshold);
  };
  int enough = count(recruits);
  if ((rehearses || enough < staff.army.count_free(true)) && !suffice(enough)) co_return;
  for (int too_few = 0; enough - too_few > 1;) {
    const int middle = (too_few + enough) / 2;
    (suffice(middle) ? enough : too_few) = middle;
    if (rehearses) co_yield work_per_action;
  }
  const WarUnit& first = staff.army.units()[recruits[0].unit];
  const Task task{.aim = Aim::attack,
                  .unit = banner_for(staff, target, first, !defenders.empty()),
                  .chance = chance_of(enough)};
  for (const Recruit& recruit : std::span(recruits).first(enough)) {
    WarUnit& unit = staff.army.units()[recruit.unit];
    staff.army.assign(unit, task, target);
    unit.landing = recruit.landing;
    unit.at_sea = recruit.landing >= 0;
  }
  sent = true;
}

Force garrison(const Staff& staff, int site) {
  Force force;
  const int shelter = exposure(staff.world(), staff.theatre.tile(site));
  for (const WarUnit& unit : staff.army.units()) {
    if (unit.armed && unit.post == site && unit.doing(Aim::guard))
      force.add(staff.rules(), *unit.real, shelter);
  }
  return force;
}

int weakest_site(Staff& staff, std::span<const int> sites) {
  // Where no enemy is near, the smallest garrison is the weakest, and then the one nearest to an enemy city.
  const auto firmness = [&](int site) {
    const Force guards = garrison(staff, site);
    std::int64_t health = 0;
    for (const Force::Squad& squad : guards.squads()) health += squad.health;
    int front = no_way;
    for (const City& city : staff.world().cities) {
      if (staff.front.is_opponent(city.owner))
        front = std::min(front, staff.theatre.steps(staff.front.index(city.tile), site));
    }
    return std::tuple(-odds(staff.rules(), staff.front.foes_near(site, alarm_steps), guards), health, front,
                      site);
  };
  std::optional<decltype(firmness(0))> least;
  for (const int site : sites) least = least ? std::min(*least, firmness(site)) : firmness(site);
  return least ? std::get<3>(*least) : -1;
}

}  // namespace reeve::war
