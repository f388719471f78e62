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
  for (Unit& unit : crowd_.units) {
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
  unit.floor->each_part(to == none ? before : to,
                        [&](int part) { crowd_.seats[unit.plane + part].taker = to == none ? none : number; });
}

bool Steps::force(std::span<const int> units, std::span<const int> tiles) {
  const auto any_seat = [&](int number, int tile, const auto& test) {
    const Unit& unit = crowd_.units[number];
    return unit.floor->any_part(tile,
                                [&](int part) { return part == none || test(crowd_.seats[unit.plane + part]); });
  };
  const auto is_taken = [](Seat seat) { return seat.taker != none; };
  const auto stays_occupied = [&](Seat seat) { return seat.occupant != none && next_[seat.occupant] == none; };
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
  for (const int number : crowd_.by_priority) {
    const Unit& unit = crowd_.units[number];
    if (!is_ready(number) || (unit.large && unit.solid)) continue;
    plane_ = unit.plane;
    if (!unit.solid) {
      const int to = wish(unit);
      if (to != none && unit.floor->exit_to(unit.at, to) != none) next_[number] = to;
    } else if (const int to = open_road(unit); to != none) {
      pibt.take(number, to);
    } else {
      pibt.decide(number);
    }
  }
  start_steps(crowd_, next_);
}

/// The usual case, which needs no weighing of choices: the tile that the unit wants is free, and is no
/// corridor.
int Steps::open_road(const Unit& unit) const {
  const int to = wish(unit);
  if (to == none) return none;
  const Seat ahead = crowd_.seats[unit.plane + to];
  const bool free =
      ahead.taker == none &&
      (ahead.occupant == none || (next_[ahead.occupant] != none && next_[ahead.occupant] != unit.at));
  return free && std::popcount(unit.floor->exits(to).mask) > 2 && allowed(crowd_.number(unit), to) ? to : none;
}

bool Steps::wants(int number, int from, int to) const { return is_progress(crowd_.units[number], from, to); }

/// Breaks ties: keep out of the pusher's way, and disturb nobody (Okumura and Nagai, arXiv 2505.12623).
int Steps::hindrance(const Unit& unit, int pusher, int to) const {
  int score = 0;
  if (pusher != none && wants(pusher, unit.at, to)) score += 4;
  if (const int other = crowd_.seats[unit.plane + to].occupant;
      other != none && (next_[other] == none || next_[other] == to)) {
    score += crowd_.units[other].route.empty() || crowd_.units[other].route.back() == unit.at ? 2 : 1;
  }
  return score;
}

Choices Steps::choices(int number, int pusher) {
  const Unit& unit = crowd_.units[number];
  const Losses lost = losses(unit);
  std::uint64_t dice = crowd_.random.next();
  Choices choices;
  choices.add(lost.by_waiting << 8, unit.at);
  for (const int exit : unit.floor->exits(unit.at)) {
    const int to = unit.floor->next(unit.at, exit);
    const auto luck = static_cast<int>((dice >>= 4) & 15);
    choices.add(lost.by_exit[exit] << 8 | hindrance(unit, pusher, to) << 5 | (luck + 1), to);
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
