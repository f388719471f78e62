#include "ai/scouts.hpp"

namespace reeve {

Steps ScoutAi::think(const World& world, int player) {
  Advice& advice = advice_ = {.player = player, .scouts = world.players[player].scouts};
  co_yield scan_work(world.grid.size());
  planner_.begin(*advice.scouts);
  co_yield steps_of(planner_);
  walker_.begin(world, player, Caution::bold);
  std::deque<MovingUnit> units;
  std::vector<std::vector<int>> ways;
  for (const Scout& scout : advice.scouts->scouts) {
    const Unit* real = world.find(scout.id);
    if (real == nullptr || !real->automated || real->owner != player || real->tile != scout.tile) continue;
    MovingUnit& unit = units.emplace_back(walker_.ground().moving(*real));
    unit.left = std::min(unit.left, 1);
    walker_.enrol(unit);
    std::vector<int>& way = ways.emplace_back();
    const int steps = walker_.ground().counts_friends() ? count(scout.path) : std::min(2, count(scout.path));
    for (int i = 1; i < steps; ++i) way.push_back(world.grid.index(scout.path[i].tile));
  }
  for (int i = 0; i < count(units); ++i) walker_.follow(units[i], ways[i]);
  walker_.sort_out();
  advice.commands = std::move(walker_.commands);
}

}  // namespace reeve
