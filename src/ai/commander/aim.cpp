// Who shoots at whom, once all have moved.
#include "ai/commander/staff.hpp"

namespace reeve::war {

void take_aim(Staff& staff, Gunnery& gunnery) {
  const auto sights = [&](const WarUnit& unit) {
    bool any = false;
    for (const Camp& foe : staff.front.foes()) {
      if (staff.front.gap(foe, unit.at, unit.type->size) > unit.type->range) continue;
      staff.front.mark(foe.tile, sighted);
      any = true;
    }
    return any;
  };
  const std::vector<Unit>& all = staff.world().units;
  const WarUnit* last = nullptr;
  bool engaged = false;
  int shooters = 0;
  for (const WarUnit& unit : staff.army.units()) {
    if (!unit.armed || unit.real->target) continue;
    if (last == nullptr || last->at != unit.at || last->type != unit.type) engaged = sights(unit);
    last = &unit;
    if (engaged && shooters++ == 0) gunnery.begin(staff.world());
    if (engaged) gunnery.enlist(static_cast<int>(unit.real - all.data()), unit.tile);
  }
  if (shooters == 0) return;
  for (int other = 0; other < count(all); ++other) {
    if (staff.front.marked(staff.front.index(all[other].tile), sighted) &&
        is_foreign(staff.world(), staff.player(), all[other].owner))
      gunnery.enlist(other, all[other].tile);
  }
  if (!gunnery.close_ranks()) return;
  for (const int shooter : gunnery.engaged()) {
    const int target = all[shooter].owner == staff.player() ? gunnery.best_target(shooter) : -1;
    if (target < 0) continue;
    gunnery.wound(target, gunnery.damage(shooter, target));
    staff.walker.commands.emplace_back(Attack{all[shooter].id, all[target].id});
  }
}

}  // namespace reeve::war
