// The whole army against the whole of the enemy's.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

bool is_soldier(const Staff& staff, const WarUnit& unit) {
  return unit.armed && unit.biddable && !unit.at_sea && !staff.is_precious(unit.real->type) &&
         (!unit.task || unit.doing(Aim::attack));
}

/// Nothing is under way, and no soldier can be had: waiting will not help.
bool is_at_its_peak(Staff& staff) {
  return (staff.army.types_coming() & staff.roster.fighters) == 0 && best_buys(staff).empty();
}

/// An objective that it does not hold; else where its army is already going; else the nearest enemy home, or
/// unit.
int assault_target(Staff& staff, const WarUnit& first) {
  std::vector<int> goals = staff.front.objectives();
  std::erase_if(goals, [&](int flag) { return is_held(staff, flag); });
  if (goals.empty() && !staff.front.objectives().empty()) return -1;
  for (const WarUnit& unit : staff.army.units()) {
    if (unit.biddable && unit.doing(Aim::attack) && staff.marcher.reaches(first, unit.post)) return unit.post;
  }
  if (const int flag = nearest_by_walk(staff, first, goals); flag >= 0) return flag;
  goals = staff.front.enemy_homes();
  if (const int home = nearest_by_walk(staff, first, goals); home >= 0) return home;
  for (const Camp& foe : staff.front.foes()) goals.push_back(foe.tile);
  return nearest_by_walk(staff, first, goals);
}

/// What the enemy's makers will turn out while a force walks up, if they go on as they are.
Force reinforcements(Staff& staff, const WarUnit& first) {
  Force force;
  for (const Unit& unit : staff.world().units) {
    const int type = unit.activity.what == Doing::making ? unit.activity.type : -1;
    if (type < 0 || !has(staff.roster.fighters, type) ||
        !is_foreign(staff.world(), staff.player(), unit.owner))
      continue;
    const Arms& arms = staff.rules().units[type].arms;
    const int steps = staff.theatre.steps(first.at, staff.front.index(unit.tile));
    const std::int64_t spare =
        std::int64_t{steps} * pace_of(*first.type) / 100 - (unit.activity.until - staff.world().turn);
    constexpr int most = 4;
    const int units = 1 + static_cast<int>(std::clamp<std::int64_t>(spare / arms.build_time, 0, most));
    force.add({type, units, std::int64_t{units} * arms.health});
  }
  return force;
}

}  // namespace

int assault_odds(Staff& staff) {
  if (staff.resolve.assault_odds >= 0) return staff.resolve.assault_odds;
  Force ours;
  std::vector<UnitId> ids;
  Force theirs = staff.front.whole_enemy();
  for (const WarUnit& unit : staff.army.units()) {
    if (!is_soldier(staff, unit)) continue;
    if (ours.empty()) theirs.add(reinforcements(staff, unit));
    ours.add(staff.rules(), *unit.real);
    ids.push_back(unit.real->id);
  }
  return staff.resolve.assault_odds = settle_odds(staff, ids, 0, no_way, odds(staff.rules(), ours, theirs));
}

bool would_assault(Staff& staff) {
  const auto is_recruit = [&](const WarUnit& unit) { return is_soldier(staff, unit); };
  return std::ranges::any_of(staff.army.units(), is_recruit) &&
         (assault_odds(staff) >= staff.resolve.win_threshold || is_at_its_peak(staff));
}

bool assault(Staff& staff) {
  const auto is_recruit = [&](const WarUnit& unit) {
    return !unit.task && is_soldier(staff, unit) && !contains(staff.front.objectives(), unit.at);
  };
  if (std::ranges::none_of(staff.army.units(), is_recruit) || !would_assault(staff)) return true;
  bool any = false;
  for (WarUnit& unit : staff.army.units()) {
    const int target = is_recruit(unit) ? assault_target(staff, unit) : -1;
    if (target < 0) continue;
    const auto fellow = std::ranges::find_if(staff.army.units(), [&](const WarUnit& other) {
      return other.post == target && other.doing(Aim::attack) && (other.tactical || other.retasked);
    });
    const UnitId banner = fellow == staff.army.units().end() ? unit.real->id : fellow->task->unit;
    staff.army.assign(unit, {.aim = Aim::attack, .unit = banner, .chance = assault_odds(staff)}, target);
    any = true;
  }
  return any || !staff.front.objectives().empty();
}

}  // namespace reeve::war
