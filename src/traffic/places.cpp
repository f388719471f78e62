#include "traffic/places.hpp"

#include <set>

namespace reeve::traffic {

namespace {

/// After so many jams, trading would only pass round a place that nobody can get to.
constexpr int jams_without_trade = 3;

bool has_its_turn(const Unit& unit) {
  return unit.queueing == Queueing::called || unit.queueing == Queueing::in_use;
}

}  // namespace

Places::Places(Crowd& crowd) : crowd_(crowd), flood_(crowd.grid) {}

void Places::survey() {
  claims_.resize(crowd_.seats.size(), none);
  for (const int cell : claimed_) claims_[cell] = none;
  claimed_.clear();
  for (const Unit& unit : crowd_.units) {
    if (!unit.marching()) claim(unit);
  }
}

void Places::claim(const Unit& unit) {
  if (!unit.solid || (unit.errand == Errand::queue && unit.ticket == 0)) return;
  unit.floor->each_part(unit.place, [&](int part) {
    if (part == none) return;
    const auto strength = [](const Unit& claimant) {
      return has_its_turn(claimant) ? 3 : (claimant.idle() ? 1 : 0) + (claimant.resting() ? 1 : 0);
    };
    const Unit* other = rival(unit, part);
    if (other == nullptr || strength(*other) < strength(unit))
      claims_[unit.plane + part] = crowd_.number(unit);
    claimed_.push_back(unit.plane + part);
  });
}

const Unit* Places::rival(const Unit& unit, int tile) {
  const int holder = claims_[unit.plane + tile];
  if (holder == none || holder == crowd_.number(unit)) return nullptr;
  const Unit& other = crowd_.units[holder];
  return !other.marching() && other.floor->covers(other.place, tile) ? &other : nullptr;
}

void Places::assign(Unit& unit, int place) {
  Crowd::aim(unit, place);
  claim(unit);
}

bool Places::stays_taken(const Unit& unit, int tile) {
  if (!unit.floor->walkable(tile) || crowd_.obstacle(unit, tile) != nullptr) return true;
  return unit.floor->any_part(tile, [&](int part) {
    const Unit* other = rival(unit, part);
    if (other == nullptr || !other->idle()) return other != nullptr && unit.idle() && has_its_turn(*other);
    // An idle friend gives up its place to a unit that was sent to that very tile, unless it was too or is
    // larger.
    const bool sent_here = unit.bound_for_place() && unit.group == 0 && unit.goal == tile;
    return !sent_here || other->goal == tile || other->floor->size() > unit.floor->size();
  });
}

bool Places::is_claimed(const Unit& unit, int tile) {
  return unit.floor->any_part(tile, [&](int part) { return part != none && rival(unit, part) != nullptr; });
}

bool Places::is_free(const Unit& unit, int tile) {
  return !stays_taken(unit, tile) && !is_claimed(unit, tile);
}

void Places::review(Unit& unit) {
  if (unit.marching() || unit.resting() || unit.errand != Errand::go) return;
  if (unit.group != 0 && !unit.large) trade_with_mates(unit);
  const bool making_do = !unit.idle() && unit.group == 0 && unit.place != unit.goal;
  if (making_do && !stays_taken(unit, unit.goal)) {
    assign(unit, unit.goal);
  } else if (stays_taken(unit, unit.place) && !crowd_.budget.spent()) {
    const int place = nearest_free(unit, unit.idle() ? unit.place : unit.goal);
    if (place != unit.place) assign(unit, place);
  }
}

/// A mate in the way that has less far to go, or is coming the other way, exchanges places with the unit
/// (Okumura and Defago, "Solving simultaneous target assignment and path planning efficiently", ICAPS 2022).
void Places::trade_with_mates(Unit& unit) {
  const auto can_trade = [&](const Unit& member) {
    const int end = member.route.empty() ? member.at : member.route.front();
    return member.group == unit.group && member.is_friend_of(unit) && end == member.place &&
           member.settings.movement_class == unit.settings.movement_class && member.errand == Errand::go &&
           !member.blocked && !member.scripted && member.jams < jams_without_trade;
  };
  for (Unit* rear = &unit; count(rear->route) > 1 && can_trade(*rear);) {
    Unit* mate = crowd_.occupant(unit, rear->route.back());
    if (mate == nullptr || !can_trade(*mate)) return;
    const bool head_on = !mate->route.empty() && mate->route.back() == rear->at;
    if (!head_on && count(mate->route) >= count(rear->route) - 1) return;
    std::swap(rear->route, mate->route);
    std::swap(rear->place, mate->place);
    mate->route.pop_back();
    head_on ? rear->route.pop_back() : rear->route.push_back(mate->at);
    rear->reroute();
    mate->reroute();
    claim(*rear);
    claim(*mate);
    rear = mate;
  }
}

int Places::nearest_free(const Unit& unit, int centre) {
  std::pair best{std::numeric_limits<int>::max(), unit.at};
  flood_.start(*unit.floor, centre);
  do {
    crowd_.budget.spend(count(flood_.ring()));
    for (const int tile : flood_.ring()) {
      if (!is_free(unit, tile)) continue;
      best = std::min(best, {crowd_.grid.distance_squared(unit.tile, crowd_.grid.tile(tile)), tile});
    }
  } while (best.first == std::numeric_limits<int>::max() && flood_.spread_from_walls());
  return best.second;
}

int Places::nearest_among(const Unit& unit, const std::vector<int>& tiles) {
  const Grid& grid = crowd_.grid;
  std::pair best{std::numeric_limits<int>::max(), unit.at};
  for (const int tile : tiles) {
    const int apart = grid.distance_squared(grid.tile(tile), unit.waypoints.front().tile);
    if (apart < best.first && is_free(unit, tile)) best = {apart, tile};
  }
  return best.second;
}

bool Places::make_do(Unit& unit, const std::vector<int>& tiles) {
  if (!unit.bound_for_place() || !stays_taken(unit, unit.goal)) return false;
  const Grid& grid = crowd_.grid;
  const auto apart = [&](int tile) { return grid.steps(grid.tile(tile), grid.tile(unit.goal)); };
  // A tile that is much further off than the place it was given means that the way is shut, not the goal.
  std::pair best{apart(unit.place) + 1 + unit.floor->size(), none};
  for (const int tile : tiles) {
    if (apart(tile) < best.first && is_free(unit, tile)) best = {apart(tile), tile};
  }
  if (best.second != none) assign(unit, best.second);
  return best.second != none;
}

std::vector<int> Places::around(const Unit& unit, int centre, int wanted) {
  std::vector<int> found;
  std::set<int> covered;
  flood_.start(*unit.floor, centre);
  do {
    crowd_.budget.spend(count(flood_.ring()));
    for (const int tile : flood_.ring()) {
      if (count(found) == wanted || !is_free(unit, tile)) continue;
      if (unit.large && unit.floor->any_part(tile, [&](int part) { return covered.contains(part); }))
        continue;
      if (unit.large) unit.floor->each_part(tile, [&](int part) { covered.insert(part); });
      found.push_back(tile);
    }
  } while (count(found) < wanted && flood_.spread_from_walls());
  return found;
}

}  // namespace reeve::traffic
