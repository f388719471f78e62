// Who shoots at whom, once all have moved.
#include "ai/commander/staff.hpp"

namespace reeve::war {
namespace {

/// Whether a unit has a shot that nobody has chosen a target for.
bool has_shot(const Staff& staff, const WarUnit& unit) {
  if (!unit.armed || unit.real->target ||
      !is_loaded(staff.world(), *unit.real, unit.moved || unit.real->spent > 0))
    return false;
  const Arms& arms = unit.type->arms;
  if (arms.aim_time > 0) return !unit.settled && !(unit.moved && arms.step_time > 0);
  return unit.busy == 0 || is_building(*unit.type);
}

}  // namespace

void take_aim(Staff& staff, Gunnery& gunnery, const std::function<bool(const WarUnit&)>& is_asked) {
  const auto sights = [&](const WarUnit& unit) {
    bool any = false;
    const int reach = reach_of(staff.rules(), *unit.type);
    for (const Camp& foe : staff.front.foes()) {
      if (staff.front.gap(foe, unit.at, unit.type->size) > reach) continue;
      staff.front.mark(foe.tile, sighted);
      any = true;
    }
    return any;
  };
  if (staff.front.foes().empty()) return;
  const std::vector<Unit>& all = staff.world().units;
  const WarUnit* last = nullptr;
  bool engaged = false;
  int shooters = 0;
  for (const std::span<WarUnit> units : {staff.army.units(), staff.army.buildings()}) {
    for (const WarUnit& unit : units) {
      if (!unit.armed) continue;
      if (last == nullptr || last->at != unit.at || last->type != unit.type) engaged = sights(unit);
      last = &unit;
      if (!engaged || !has_shot(staff, unit) || (is_asked && !is_asked(unit))) continue;
      if (shooters++ == 0) gunnery.begin(staff.world());
      gunnery.enlist(static_cast<int>(unit.real - all.data()),
                     unit.gait->step_time > 0 ? unit.real->tile : unit.tile);
    }
  }
  if (shooters == 0) return;
  for (int other = 0; other < count(all); ++other) {
    if (staff.front.marked(staff.front.index(all[other].tile), sighted) &&
        is_foreign(staff.world(), staff.player(), all[other].owner))
      gunnery.enlist(other, all[other].tile, false);
  }
  if (!gunnery.close_ranks()) return;
  for (const int shooter : gunnery.engaged()) {
    const int target = gunnery.best_target(shooter);
    if (target < 0) continue;
    gunnery.wound(target, gunnery.damage(shooter, target));
    staff.walker.commands.emplace_back(Attack{all[shooter].id, all[target].id});
  }
}

}  // namespace reeve::war
