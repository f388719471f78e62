#include "world/ground/walker.hpp"

namespace reeve {
namespace {

/// How far a friend looks for somewhere to make way to.
constexpr int most_tiles_aside = 400;

/// Two that want the same tile would take it from each other for ever.
bool wants_to_stay(const Unit& unit) {
  if (unit.tasks.empty()) return false;
  const Task& task = unit.tasks[0];
  return task.tile == unit.tile && task.reason.why != Why::home && task.aim != Aim::wait &&
         task.aim != Aim::guard;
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
  const bool slow = unit.gait->step_time > 0;  // It holds both tiles until it is there.
  unit.left = slow ? 0 : std::max(0, unit.left - ground_.cost(*unit.gait, unit.at, to));
  if (!slow) leave(unit);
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
    const bool room = ground_.has_room(gait, tile, unit.stands());
    if (ground_.lets_stop(gait, tile) && room) return {full, steps};
    if (ground_.lets_stop(gait, tile) && full == 0) full = steps;
    if ((!room && !gait.passes) || gait.step_time > 0) break;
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
    if (full == 0 || !(clear_for_large(unit, way, full - 1) || make_way(unit, way, full - 1))) return;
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

MovingUnit* Walker::yielding(int index, const Gait& gait) {
  const Unit& real = ground_.world().units[index];
  if (real.owner != ground_.player() || !real.automated || real.job >= 0) return nullptr;
  MovingUnit*& unit = records_[index];
  if (unit == nullptr) unit = &others_.emplace_back(ground_.moving(real));
  return !unit->moved && !unit->ferry && unit->left > 0 && unit->gait->stack == gait.stack ? unit : nullptr;
}

MovingUnit* Walker::blocker(const Gait& gait, int tile, bool for_good) {
  const std::vector<Unit>& units = ground_.world().units;
  const Tile place = ground_.adjacency().tile(tile);
  for (int i = 0; i < count(units); ++i) {
    MovingUnit* unit = units[i].tile == place ? yielding(i, gait) : nullptr;
    if (unit != nullptr && unit->gait->size == 1 && !(for_good && wants_to_stay(units[i]))) return unit;
  }
  return nullptr;
}

bool Walker::clear_for_large(const MovingUnit& unit, std::span<const int> way, int place) {
  const World& world = ground_.world();
  if (!has_large_units(world.rules)) return false;
  const Tile wanted = ground_.adjacency().tile(way[place]);
  bool any = false;
  for (int i = 0; i < count(world.units); ++i) {
    const Unit& real = world.units[i];
    const int size = size_of(world, real);
    if (&real == unit.real || (size == 1 && unit.gait->size == 1) ||
        gap_between(world.grid, wanted, unit.gait->size, real.tile, size) > 0 ||
        (place + 1 == count(way) && wants_to_stay(real)))
      continue;
    if (MovingUnit* other = yielding(i, *unit.gait)) any = step_aside(*other, unit, way) || any;
  }
  return any;
}

/// It sets out for the nearest place that is clear of the unit's next steps.
bool Walker::step_aside(MovingUnit& other, const MovingUnit& unit, std::span<const int> way) {
  constexpr int steps_ahead = 8;
  const Gait& gait = *other.gait;
  const Grid& grid = ground_.world().grid;
  const auto is_clear = [&](int tile) {
    return std::ranges::none_of(way.first(std::min(count(way), steps_ahead)), [&](int passed) {
      return gap_between(grid, grid.tile(passed), unit.gait->size, grid.tile(tile), gait.size) == 0;
    });
  };
  std::map<int, int> before{{other.at, -1}};
  int pocket = -1;
  ground_.adjacency().flood({other.at}, [&](int tile, int from) {
    if (pocket >= 0 || count(before) > most_tiles_aside || before.contains(tile)) return false;
    if (!may_try(gait, from, tile) || !may_search(gait, from, tile) || !ground_.lets_stop(gait, tile) ||
        !ground_.has_room(gait, tile, other.at))
      return false;
    before[tile] = from;
    if (is_clear(tile)) pocket = tile;
    return true;
  });
  std::vector<int> steps;
  for (int tile = pocket; tile >= 0 && tile != other.at; tile = before[tile])
    steps.insert(steps.begin(), tile);
  for (std::span<const int> left = steps; advance(other, left);) {
  }
  if (other.moved) other.left = 0;
  return other.moved;
}

/// It looks for the nearest free tile that is off the way, and shifts the friends between by a step each. If
/// there is none, they are in a dead end, and it is the other's turn to push.
bool Walker::make_way(const MovingUnit& unit, std::span<const int> way, int place) {
  if (unit.gait->size > 1) return false;
  const int start = way[place];
  const MovingUnit* first = blocker(*unit.gait, start, place + 1 == count(way));
  if (first == nullptr) return false;
  const Gait& gait = *first->gait;
  std::map<int, int> before{{start, -1}, {unit.at, -1}};
  int pocket = -1;
  ground_.adjacency().flood({start}, [&](int tile, int from) {
    if (pocket >= 0 || count(before) > most_tiles_aside || before.contains(tile) ||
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
    if (next->gait->step_time > 0) return false;
  }
  return pocket >= 0;
}

}  // namespace reeve
