#include "ai/commander/roster.hpp"

#include "world/ground/gait.hpp"

namespace reeve::war {

bool is_commanded(const Rules& rules, int type) {
  const UnitType& kind = rules.units[type];
  if (type == rules.war.worker) return true;
  if (is_civilian(rules, type)) return false;
  const auto is_its_work = [&](const UnitType& other) { return has(other.arms.made_by, type); };
  return is_armed(kind) || is_building(kind) || kind.arms.gathers != 0 || has(rules.war.vital, type) ||
         has_income(kind) || kind.arms.provides > 0 || std::ranges::any_of(rules.units, is_its_work);
}

Roster::Roster(const Rules& rules)
    : has_roles(std::max({rules.war.tank, rules.war.air, rules.war.anti_air}) >= 0) {
  int quickest = 0;
  for (int type = 0; type < count(rules.units); ++type) {
    if (!is_commanded(rules, type)) continue;
    const UnitType& kind = rules.units[type];
    const Arms& arms = kind.arms;
    const auto enter = [&](Set& set, bool member) { set |= member ? only(type) : 0; };
    enter(commanded, true);
    enter(for_sale, worth_of(kind) > 0);
    enter(fighters, is_armed(kind) && !is_building(kind));
    enter(gatherers, arms.gathers != 0);
    enter(buildings, is_building(kind));
    makers |= arms.made_by;
    const bool crowded = !rules.stacking || stack_of(rules, type) < count(rules.stacks);
    enter(tactical, crowded || arms.least_range > 0 || arms.reload > 1 || arms.moves_or_shoots ||
                        arms.aim_time > 0 || arms.step_time > 0);
    if (arms.step_time > 0 && (quickest == 0 || arms.step_time < quickest)) quickest = arms.step_time;
  }
  tempo = std::max(1, quickest);
  // With no city to fall back on, even a stack has to know where to stand.
  if (!has_roles) tactical = commanded;
}

}  // namespace reeve::war
