// Under fog, units make for the nearest edge of the unknown (Yamauchi, "A frontier-based approach for
// autonomous exploration", 1997), by ferry if need be.
#include "ai/empire/empire.hpp"

namespace reeve {

bool spoken_for(const Empire& empire, const EmpireUnit& unit, Tile tile) {
  constexpr int apart = 5;
  return std::ranges::any_of(empire.units, [&](const EmpireUnit& other) {
    return &other != &unit && !other.tasks.empty() && other.tasks.back().reason.why == Why::explore &&
           (other.type->carries > 0) == (unit.type->carries > 0) &&
           empire.world.grid.steps(other.tasks.back().tile, tile) < apart;
  });
}

bool explore(Empire& empire, EmpireUnit& unit) {
  if (!empire.ground.foggy()) return false;
  return send(empire, unit, {.aim = Aim::travel, .reason = {Why::explore}}, [&](int tile, int) {
    return empire.ground.frontier(tile) && !spoken_for(empire, unit, empire.world.grid.tile(tile));
  });
}

Steps send_scouts(Empire& empire) {
  for (EmpireUnit& unit : empire.units) {
    if (!unit.advised || !unit.type->explores || unit.type->founds || unit.type->carries > 0) continue;
    co_yield Empire::work_per_unit;
    if (!unit.real->automated || unit.goal() != nullptr || !due(empire, unit) || explore(empire, unit))
      continue;
    if (!unit.ferry || empire.policy.disband || !send_home(empire, unit)) strand(empire, unit);
  }
}

}  // namespace reeve
