#include "world/ground/gait.hpp"

#include "base/util.hpp"

namespace reeve {

Gait gait_of(const Rules& rules, int type) {
  const UnitType& kind = rules.units[type];
  Gait gait{
      .full = kind.moves * rules.fragments, .terrains = kind.terrains, .blocked = rules.village.blocked};
  for (int i = 0; i < count(rules.terrains); ++i)
    gait.entries[i] = (kind.arms.flies ? 1 : rules.terrains[i].move) * rules.fragments;
  for (int i = 0; i < count(rules.features) && kind.roads; ++i) {
    const Feature& way = rules.features[i];
    if (way.step < 0) continue;
    gait.steps[i] = static_cast<std::int16_t>(way.step);
    gait.ways[0] |= only(i);
    if (way.diagonal) gait.ways[1] |= only(i);
  }
  return gait;
}

Gait gait_of_any(const Rules& rules, Set types) {
  Gait gait = types == 0 ? Gait{} : gait_of(rules, std::countr_zero(types));
  for_each_in(types, [&](int type) { gait.terrains |= rules.units[type].terrains; });
  return gait;
}

Gait gait_of_all(const Rules& rules, Set types) {
  Gait gait = gait_of_any(rules, types);
  for_each_in(types, [&](int type) { gait.terrains &= rules.units[type].terrains; });
  return gait;
}

}  // namespace reeve
