#include "traffic/steps.hpp"

#include "traffic/strides.hpp"
#include "traffic/wishes.hpp"

namespace reeve::traffic {

Steps::Steps(Crowd& crowd) : crowd_(crowd) {}

Steps::Mark& Steps::mark(int cell) {
  marked_.push_back(cell);
  return marks_[cell];
}

void Steps::survey() {
  marks_.resize(crowd_.seats.size());
  for (const int cell : marked_) marks_[cell] = {};
  marked_.clear();
  next_.assign(crowd_.units.size(), none);
  waiting_.assign(crowd_.units.size(), false);
  crowd_.has_obstacles = false;
  crowd_.on_errands.clear();
  for (Unit& unit : crowd_.units) {
    crowd_.has_obstacles |= unit.holding || !unit.is_friend_of(crowd_.units.front());
    if (unit.errand != Errand::go || unit.left != none) crowd_.on_errands.push_back(crowd_.number(unit));
    unit.scripted = false;
    if (!unit.mid_step()) {
      unit.from = unit.tile;
      unit.step_done = unit.step_ticks = unit.step_delay = 0;
      continue;
    }
    if (crowd_.grid.directions() != 8 || !unit.solid) continue;
    const int from = crowd_.grid.index(unit.from);
    for (int diagonal = 4; diagonal < 8; ++diagonal) {
      if (unit.floor->next(from, diagonal) != unit.at) continue;
      unit.floor->each_part(from, [&](int part) {
        mark(unit.plane + part).leaving |= static_cast<std::uint8_t>(1 << diagonal);
      });
    }
  }
}

void Steps::reserve(int cell, int team) {
  mark(cell).reserved = true;
  marks_[cell].team = team;
}

void Steps::fix(int number, int to) {
  const Unit& unit = crowd_.units[number];
  const int before = std::exchange(next_[number], to);
  if (!unit.solid || (to == none && before == none)) return;
  unit.floor->each_part(to == none ? before : to, [&](int part) {
    crowd_.seats[unit.plane + part].taker = to == none ? none : number;
  });
}

bool Steps::force(std::span<const int> units, std::span<const int> tiles) {
  const auto any_seat = [&](int number, int tile, const auto& test) {
    const Unit& unit = crowd_.units[number];
    return unit.floor->any_part(
        tile, [&](int part) { return part == none || test(crowd_.seats[unit.plane + part]); });
  };
  const auto is_taken = [](Seat seat) { return seat.taker != none; };
  const auto stays_occupied = [&](Seat seat) {
    return seat.occupant != none && next_[seat.occupant] == none;
  };
  int taken = 0;
  for (; taken < count(units) && !any_seat(units[taken], tiles[taken], is_taken); ++taken)
    fix(units[taken], tiles[taken]);
  const auto is_safe = [&](int unit) {
    const int to = next_[unit];
    return to == at(unit) || (allowed(unit, to) && !any_seat(unit, to, stays_occupied) && !swaps(unit, to));
  };
  if (taken == count(units) && std::ranges::all_of(units, is_safe)) return true;
  for (const int unit : units.first(taken)) fix(unit, none);
  return false;
}

void Steps::take() {
  Pibt pibt(*this);
  for (int rank = 0; rank < count(crowd_.by_priority); ++rank) {
    crowd_.fetch_ahead(crowd_.by_priority, rank);
    const int number = crowd_.by_priority[rank];
    const Unit& unit = crowd_.units[number];
    if (!is_ready(number) || (unit.large && unit.solid)) continue;
    plane_ = unit.plane;
    if (!unit.solid) {
      const int to = wish(unit);
      if (to != none && unit.floor->exit_to(unit.at, to) != none) next_[number] = to;
    } else {
      pibt.decide(number);
    }
  }
  start_steps(crowd_, next_);
}

/// The usual cases, which need no weighing of choices: the tile that the unit wants is free and is no
/// corridor, or it marches and all its ways on are taken. Otherwise `none`.
int Steps::obvious(int number, int pusher) const {
  const Unit& unit = crowd_.units[number];
  const Floor& floor = *unit.floor;
  int to = wish(unit);
  if (to == none) return none;
  for (Exits left = unit.ways_down(); unit.route.empty() && crowd_.seats[unit.plane + to].taker != none;) {
    left.mask &= ~(1U << straightest(unit, left));
    if (left.mask == 0) return pusher == none ? unit.at : none;
    to = floor.next(unit.at, straightest(unit, left));
  }
  const Seat ahead = crowd_.seats[unit.plane + to];
  const bool free =
      ahead.taker == none &&
      (ahead.occupant == none || (next_[ahead.occupant] != none && next_[ahead.occupant] != unit.at));
  if (!free || !floor.exits(to).are_over_two()) return none;
  const bool by_band = unit.route.empty() && crowd_.grid.directions() != 8 && crowd_.jams.empty();
  return by_band || allowed(number, to) ? to : none;
}

bool Steps::wants(int number, int from, int to) const { return is_progress(crowd_.units[number], from, to); }

/// How much a step puts out whoever is on the tile: more if that one rests or is coming the other way.
int Steps::disturbance(const Unit& unit, int to) const {
  const int other = crowd_.seats[unit.plane + to].occupant;
  if (other == none || (next_[other] != none && next_[other] != to)) return 0;
  const int theirs = crowd_.units[other].route.empty() ? unit.at : crowd_.units[other].route.back();
  return theirs == unit.at ? 2 : 1;
}

/// Ties go to keeping out of the pusher's way, and to disturbing nobody (Okumura and Nagai, arXiv
/// 2505.12623).
Choices Steps::choices(int number, int pusher) {
  const Unit& unit = crowd_.units[number];
  const Losses lost = losses(unit);
  std::uint64_t dice = crowd_.random.next();
  Choices choices;
  choices.add(lost.by_waiting << 8, unit.at);
  for (const int exit : unit.floor->exits(unit.at)) {
    const int to = unit.floor->next(unit.at, exit);
    const auto luck = static_cast<int>((dice >>= 4) & 15);
    const bool hinders = pusher != none && stays_ahead_of(crowd_.units[pusher], exit, to);
    choices.add(lost.by_exit[exit] << 8 | (hinders ? 128 : 0) | disturbance(unit, to) << 5 | (luck + 1), to);
  }
  return choices;
}

bool Steps::yields(int other, int unit, int pusher) const {
  const Unit& asked = crowd_.units[other];
  const Unit& asker = crowd_.units[unit];
  return !(asker.blocked && pusher == none) && !asked.large && asked.can_make_way_for(asker);
}

bool Steps::insists(int unit) const {
  constexpr int forbearance = 3;
  return !crowd_.units[unit].idle() && crowd_.units[unit].stalled >= forbearance;
}

bool Steps::allowed(int number, int to) const {
  const Unit& unit = crowd_.units[number];
  const Floor& floor = *unit.floor;
  const int exit = floor.exit_to(unit.at, to);
  if (exit == none) return false;
  if (exit < 4 && crowd_.jams.empty()) return true;
  const auto is_kept_out = [&](int part) {
    const Mark& ahead = marks_[unit.plane + part];
    return ahead.reserved && ahead.team == unit.settings.team;
  };
  if (!crowd_.jams.empty() && !unit.scripted && floor.any_part(to, is_kept_out)) return false;
  const auto goes_between = [&](int a, int b) {
    for (const int diagonal : Exits{marks_[unit.plane + a].leaving}) {
      if (floor.next(a, diagonal) == b) return true;
    }
    return destination(unit.plane + a) == b;
  };
  return !floor.any_part(unit.at, [&](int part) {
    const Flanks flanks = floor.flanks(part, exit);
    return flanks.a != none && (goes_between(flanks.a, flanks.b) || goes_between(flanks.b, flanks.a));
  });
}

bool Steps::swaps(int number, int to) const {
  const Unit& unit = crowd_.units[number];
  for (int i = 0; i < unit.floor->parts(); ++i) {
    if (destination(unit.plane + unit.floor->part(to, i)) == unit.floor->part(unit.at, i)) return true;
  }
  return false;
}

/// The tile to which the part of a unit that is on a cell will go, if that is fixed.
int Steps::destination(int cell) const {
  const int number = crowd_.seats[cell].occupant;
  if (number == none || next_[number] == none) return none;
  const Unit& unit = crowd_.units[number];
  int index = 0;
  while (unit.plane + unit.floor->part(unit.at, index) != cell) ++index;
  return unit.floor->part(next_[number], index);
}

}  // namespace reeve::traffic
