#include "traffic/queues.hpp"

namespace reeve::traffic {
namespace {

/// In steps. A way in that is narrow for longer is taken to end there, and nobody waits longer for a leaver.
constexpr int longest_way_in = 64;
constexpr int most_tiles_tried = 2000;  ///< In looking for a place to wait.

/// How far apart two tiles are along the axis on which they differ most.
int spacing(const Floor& floor, int a, int b) {
  const Offset apart = floor.offset(floor.tile(a), floor.tile(b));
  return std::max(std::abs(apart.u), std::abs(apart.v));
}

}  // namespace

Queues::Queues(Crowd& crowd, Places& places)
    : crowd_(crowd), places_(places), flood_(crowd.grid), around_(crowd.grid) {}

void Queues::review() {
  std::map<int, Queue> queues;
  for (const int number : crowd_.on_errands) {
    Unit& unit = crowd_.units[number];
    if (unit.errand == Errand::queue) queues[unit.plane + unit.goal].comers.push_back(&unit);
    if (unit.left == none) continue;
    queues[unit.plane + unit.left].leavers.push_back(&unit);
    // With no order to take it away, it has to be given somewhere to go.
    if (unit.idle() && unit.place == unit.left && !unit.holding) stand_aside(unit, unit.left, unit.at);
  }
  for (const auto& [cell, queue] : queues) serve(queue);
}

void Queues::serve(const Queue& queue) {
  const auto waiting = static_cast<int>(std::ranges::count(queue.comers, Queueing::waiting, &Unit::queueing));
  Unit* first = nullptr;
  bool taken = false;
  for (Unit* unit : queue.comers) {
    if (unit->blocked && unit->queueing == Queueing::waiting) places_.assign(*unit, unit->at);
    if (unit->blocked && unit->queueing == Queueing::called) {
      unit->queueing = Queueing::none;
      unit->ticket = 0;
    }
    if (unit->ticket == 0 && has_come_near(*unit, waiting)) {
      unit->ticket = crowd_.tickets = crowd_.tickets % last_number + 1;
      unit->queueing = Queueing::waiting;
    }
    taken |= unit->queueing == Queueing::called || unit->queueing == Queueing::in_use;
    if (unit->queueing == Queueing::waiting && (first == nullptr || unit->ticket < first->ticket))
      first = unit;
  }
  taken |= std::ranges::any_of(queue.leavers, [&](const Unit* leaver) { return leaver != first; });
  if (first != nullptr && !taken) {
    first->queueing = Queueing::called;
    first->left = none;
    if (first->place != first->goal) places_.assign(*first, first->goal);
  }
  for (Unit* unit : queue.comers) {
    if (unit->queueing != Queueing::waiting || unit->scripted) continue;
    if (unit->place == unit->goal) {
      const bool outside = unit->mouth > 0 && unit->mouth < count(unit->route);
      stand_aside(*unit, unit->goal, outside ? unit->route[unit->mouth] : unit->at);
    } else if (!unit->resting() && places_.stays_taken(*unit, unit->place)) {
      stand_aside(*unit, unit->goal, unit->place);
    }
  }
}

/// Whether the unit is about to reach those who wait, or the narrow way in.
bool Queues::has_come_near(Unit& unit, int waiting) {
  if (unit.blocked || unit.route.empty()) return !unit.blocked && unit.at == unit.goal;
  const int last = std::min(count(unit.route) - 1, longest_way_in);
  if (unit.mouth == 0) {
    for (unit.mouth = 1; unit.mouth < last && !is_open_ground(unit, unit.route[unit.mouth], unit.goal);)
      ++unit.mouth;
  }
  int rows = 1;
  while (rows * rows < waiting) ++rows;
  return count(unit.route) <= unit.mouth + 1 + 2 * unit.floor->size() * rows;
}

/// Gives the unit the nearest place at which it is in nobody's way; if there is none, its own tile, or the
/// next for one that is done with the place.
void Queues::stand_aside(Unit& unit, int used, int near) {
  const Grid& grid = crowd_.grid;
  std::pair best{std::numeric_limits<int>::max(), unit.at};
  // Not through the place itself, which may be a door.
  const auto enters = [&](int tile) { return tile != used && crowd_.obstacle(unit, tile) == nullptr; };
  flood_.start(*unit.floor, near);
  do {
    crowd_.budget.spend(count(flood_.ring()));
    for (const int tile : flood_.ring()) {
      if (places_.is_free(unit, tile) && has_elbow_room(unit, tile) && is_open_ground(unit, tile, used))
        best = std::min(best, {grid.distance_squared(unit.tile, grid.tile(tile)), tile});
    }
  } while (best.first == std::numeric_limits<int>::max() && count(flood_.tiles()) < most_tiles_tried &&
           flood_.spread(enters));
  const auto is_aside = [&](int tile) { return tile != used && places_.is_free(unit, tile); };
  const auto aside = best.second == used && unit.idle() ? std::ranges::find_if(flood_.tiles(), is_aside)
                                                        : flood_.tiles().end();
  places_.assign(unit, aside != flood_.tiles().end() ? *aside : best.second);
}

/// Whether one of its own size could pass between the unit and any other that means to stand near by.
bool Queues::has_elbow_room(const Unit& unit, int tile) {
  const int size = unit.floor->size();
  for (int v = -size; v <= size; v += size) {
    for (int u = -size; u <= size; u += size) {
      const std::optional<Tile> beside = crowd_.grid.shifted(crowd_.grid.tile(tile), {u, v});
      if (beside && places_.is_claimed(unit, crowd_.grid.index(*beside))) return false;
    }
  }
  return true;
}

/// Whether the unit could stand on a tile, away from the place in use, and one of its size still get round
/// it.
bool Queues::is_open_ground(const Unit& unit, int tile, int used) {
  const Floor& floor = *unit.floor;
  if (spacing(floor, tile, used) < 2 * floor.size()) return false;
  std::vector<int> rim;
  const auto overlaps = [&](int other) {
    if (spacing(floor, tile, other) >= floor.size()) rim.push_back(other);
    return spacing(floor, tile, other) < floor.size();
  };
  for (around_.start(floor, tile); around_.spread(overlaps);) {
  }
  if (rim.empty()) return false;
  const auto is_way_round = [&](int other) {
    return spacing(floor, tile, other) >= floor.size() && spacing(floor, tile, other) <= floor.size() + 1;
  };
  for (around_.start(floor, rim.front()); around_.spread(is_way_round);) {
  }
  crowd_.budget.spend(count(around_.tiles()));
  return std::ranges::all_of(rim, [&](int other) { return around_.has_seen(other); });
}

void Queues::take_stock(Unit& unit) {
  if (unit.left != none) {
    const bool stays = unit.holding || unit.blocked || (unit.resting() && unit.at != unit.left);
    if (stays || --unit.countdown <= 0 || is_open_ground(unit, unit.at, unit.left)) stop_leaving(unit);
  }
  if (unit.queueing == Queueing::called && unit.at == unit.goal) {
    unit.queueing = Queueing::in_use;
    unit.countdown = unit.options().use_ticks;
  } else if (unit.queueing == Queueing::in_use && --unit.countdown <= 0) {
    unit.left = unit.at;
    unit.ticket = 0;
    unit.countdown = 2 * longest_way_in;
    unit.queueing = Queueing::leaving;
    crowd_.finish_order(unit);
  }
}

void Queues::stop_leaving(Unit& unit) {
  unit.left = none;
  if (unit.queueing == Queueing::leaving) unit.queueing = Queueing::none;
}

}  // namespace reeve::traffic
