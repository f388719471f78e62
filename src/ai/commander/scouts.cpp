// Under fog. Scouts make for the nearest edge of the unknown, and once there is none they roam.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

constexpr int scouts_apart = 6;
/// A scout roams toward one place for so many turns.
constexpr int roaming_turns = 25;

bool lacks_targets(const Staff& staff) {
  for (int other = 0; other < count(staff.world().players); ++other) {
    if (staff.front.is_opponent(other) && staff.treasury.ledgers[other].cities == 0) return true;
  }
  return false;
}

/// It has run short of a supply that is gathered, and knows of no lode to get it from.
bool lacks_lodes(Staff& staff) {
  const Rules& rules = staff.rules();
  for (int supply = 0; supply < count(rules.war.supplies); ++supply) {
    const auto is_too_dear = [&](const UnitType& type) {
      return cost_in(type, supply) > staff.treasury.spendable(supply);
    };
    const auto yields = [&](const Pit& pit) { return pit.supply == supply && pit.haul != no_way; };
    if (rules.war.supplies[supply].feature >= 0 && std::ranges::any_of(rules.units, is_too_dear) &&
        std::ranges::none_of(pits_of(staff), yields))
      return true;
  }
  return false;
}

void roam(Staff& staff, WarUnit& scout) {
  constexpr int most_tries = 50;
  Random random{mix(staff.world().turn / roaming_turns, scout.real->id.value)};
  for (int tries = 0; tries < most_tries; ++tries) {
    const int tile = random.below(staff.theatre.size());
    if (staff.theatre.costs(scout.real->type)[tile] == 0 || !staff.marcher.reaches(scout, tile)) continue;
    staff.marcher.walk(scout, staff.marcher.wary_route(scout, tile, staff.front.threat()));
    scout.scouting = true;
    return;
  }
}

}  // namespace

Steps reconnoitre(Staff& staff) {
  const Ground& ground = staff.walker.ground();
  if (!ground.foggy() || !staff.front.threatened().empty() || !staff.side().genome) co_return;
  // Objectives are targets enough, and those that nobody holds come before exploring.
  const std::vector<int>& flags = staff.front.objectives();
  if (!std::ranges::all_of(flags, [&](int flag) { return is_held(staff, flag); })) co_return;
  const bool blind = flags.empty() && lacks_targets(staff);
  const int fighters = staff.army.count_free(true);
  // Where there is a base to find and no soldier yet, that is worth the time of one gatherer in four.
  constexpr int gatherers_to_spare_one = 4;
  const bool unfed = staff.roster.gatherers != 0 && (gatherers_wanted(staff) == 0 || lacks_lodes(staff));
  const bool spares =
      fighters == 0 && (unfed || (blind && staff.treasury.accounts().gatherers >= gatherers_to_spare_one));
  int wanted = blind ? 1 + fighters / 3 : 1;
  std::vector<int> goals;
  const auto is_goal = [&](int tile) {
    const auto too_near = [&](int other) { return staff.theatre.steps(tile, other) < scouts_apart; };
    return ground.frontier(tile) && staff.front.threat()[tile] == 0 && std::ranges::none_of(goals, too_near);
  };
  for (WarUnit& unit : staff.army.units()) {
    const bool spared = spares && unit.biddable && unit.doing(Aim::gather) && unit.real->cargo.amount == 0;
    if (!(spared || (unit.free() && unit.armed == (fighters > 0))) || staff.is_precious(unit.real->type) ||
        contains(flags, unit.at))
      continue;
    if (unit.real->activity.what == Doing::stepping && --wanted == 0) co_return;
    if (unit.left == 0) continue;
    if (staff.front.steps_to_foe(unit.at) <= (unit.armed ? defence_steps : alarm_steps)) continue;
    if (const int goal = staff.walker.search(unit, 0, is_goal); goal >= 0) {
      goals.push_back(goal);
      staff.walker.follow(unit, staff.walker.way_to(goal));
      unit.scouting = true;
      if (spared) unit.left = 0;
    } else if (blind && unit.armed) {
      roam(staff, unit);
    }
    if (--wanted == 0) co_return;
    co_yield work_per_unit;
  }
}

}  // namespace reeve::war
