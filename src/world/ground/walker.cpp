#include "world/ground/walker.hpp"

namespace reeve {
namespace {

bool is_idling(const Task& task) {
  return task.reason.why == Why::home || task.aim == Aim::wait || task.aim == Aim::guard;
}

}  // namespace

void Walker::begin(const World& world, int player, Caution caution) {
  look(world, player, caution);
  commands.clear();
  others_.clear();
  held_up_.clear();
  records_.assign(ground_.counts_friends() ? world.units.size() : 0, nullptr);
}

void Walker::enrol(MovingUnit& unit) {
  if (!records_.empty()) records_[unit.real - ground_.world().units.data()] = &unit;
}

void Walker::step(MovingUnit& unit, int to) {
  REEVE_ASSERT(unit.left > 0 && may_try(*unit.gait, unit.at, to));
  unit.left = std::max(0, unit.left - ground_.cost(*unit.gait, unit.at, to));
  leave(unit);
  ground_.count_in(*unit.gait, to, 1);
  unit.at = to;
  unit.tile = ground_.adjacency().tile(to);
  unit.ferry = {};
  unit.moved = true;
  commands.emplace_back(Move{unit.real->id, unit.tile});
}

void Walker::command(MovingUnit& unit, const Command& order) {
  commands.push_back(order);
  unit.left = 0;
}

std::pair<int, int> Walker::stops(const MovingUnit& unit, std::span<const int> way) const {
  const Gait& gait = *unit.gait;
  int full = 0;
  for (int steps = 1, from = unit.at, left = unit.left; steps <= count(way) && left > 0; ++steps) {
    const int tile = way[steps - 1];
    if (!may_try(gait, from, tile)) break;
    const bool room = ground_.has_room(gait, tile);
    if (ground_.lets_stop(gait, tile) && room) return {full, steps};
    if (ground_.lets_stop(gait, tile) && full == 0) full = steps;
    if (!room && !gait.passes) break;
    left -= ground_.cost(gait, std::exchange(from, tile), tile);
  }
  return {full, 0};
}

bool Walker::advance(MovingUnit& unit, std::span<const int>& way) {
  const int steps = stops(unit, way).second;
  for (const int tile : way.first(steps)) step(unit, tile);
  way = way.subspan(steps);
  return steps > 0;
}

void Walker::follow(MovingUnit& unit, std::span<const int> way) {
  while (advance(unit, way)) {
  }
  if (stops(unit, way).first > 0) held_up_.push_back({&unit, {way.begin(), way.end()}});
}

void Walker::press_on(MovingUnit& unit, std::span<const int> way) {
  while (true) {
    if (advance(unit, way)) continue;
    const int full = stops(unit, way).first;
    if (full == 0 || !make_way(unit, way, full - 1)) return;
  }
}

void Walker::sort_out() {
  for (const auto& [unit, way] : std::exchange(held_up_, {})) {
    if (unit->left > 0 && ground_.world().grid.steps(unit->tile, ground_.adjacency().tile(way[0])) == 1)
      press_on(*unit, way);
  }
}

int Walker::flee(MovingUnit& unit) {
  const int safe = refuge(unit);
  if (safe >= 0) press_on(unit, way_to(safe));
  return safe;
}

MovingUnit* Walker::blocker(const Gait& gait, int tile, bool for_good) {
  const std::vector<Unit>& units = ground_.world().units;
  const Tile place = ground_.adjacency().tile(tile);
  for (int i = 0; i < count(units); ++i) {
    const Unit& real = units[i];
    if (real.tile != place || real.owner != ground_.player() || !real.automated || real.job >= 0) continue;
    MovingUnit& unit =
        *(records_[i] != nullptr ? records_[i] : records_[i] = &others_.emplace_back(ground_.moving(real)));
    // Two that want the same tile would take it from each other for ever.
    const bool wants_it = !real.tasks.empty() && real.tasks[0].tile == place && !is_idling(real.tasks[0]);
    if (!unit.moved && !unit.ferry && unit.left > 0 && unit.gait->stack == gait.stack &&
        !(for_good && wants_it))
      return &unit;
  }
  return nullptr;
}

/// It looks for the nearest free tile that is off the way, and shifts the friends between by a step each. If
/// there is none, they are in a dead end, and it is the other's turn to push.
bool Walker::make_way(const MovingUnit& unit, std::span<const int> way, int place) {
  constexpr int most_tiles = 400;
  const int start = way[place];
  const MovingUnit* first = blocker(*unit.gait, start, place + 1 == count(way));
  if (first == nullptr) return false;
  const Gait& gait = *first->gait;
  std::map<int, int> before{{start, -1}, {unit.at, -1}};
  int pocket = -1;
  ground_.adjacency().flood({start}, [&](int tile, int from) {
    if (pocket >= 0 || count(before) > most_tiles || before.contains(tile) ||
        contains(way.first(place), tile))
      return false;
    if (!may_try(gait, from, tile) || !may_search(gait, from, tile) || !ground_.lets_stop(gait, tile))
      return false;
    const bool room = ground_.has_room(gait, tile);
    if (!room && blocker(gait, tile, false) == nullptr) return false;
    before[tile] = from;
    if (room && !contains(way, tile)) pocket = tile;
    return true;
  });
  int gap = pocket;
  for (int tile = pocket; tile >= 0; tile = before[tile]) gap = ground_.has_room(gait, tile) ? tile : gap;
  for (; gap >= 0 && gap != start; gap = before[gap]) {
    MovingUnit* next = blocker(gait, before[gap], false);
    if (next == nullptr || !can_step(*next, gap) || !may_search(*next->gait, next->at, gap)) return false;
    step(*next, gap);
    next->left = 0;
  }
  return pocket >= 0;
}

}  // namespace reeve
