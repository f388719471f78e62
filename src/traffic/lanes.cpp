#include "traffic/lanes.hpp"

#include "traffic/wishes.hpp"

namespace reeve::traffic {
namespace {

constexpr int lane_length = 12;  ///< Longer lanes find refuges that last, and cost more in every tick.
constexpr int off_lane = std::numeric_limits<int>::max();
constexpr int furthest_refuge = 20;  ///< In steps: past the end of a lane that fills a corridor.
/// The turns without gaining ground after which a unit's lane lapses, so that it holds up nobody else.
constexpr int lane_patience = 24;

/// How far ahead others must clear the lane: time enough to walk out of its middle.
int near_depth(const Unit& owner) { return owner.floor->size() + 2; }

std::vector<int> way_ahead(const Unit& unit) {
  std::vector<int> way;
  for (int i = 0; i < std::min(count(unit.route), lane_length); ++i) way.push_back(unit.ahead(i));
  if (!way.empty() || unit.band == nullptr) return way;
  for (int tile = wish(unit); tile != none && count(way) < lane_length;
       tile = unit.band->downhill(*unit.floor, tile))
    way.push_back(tile);
  return way;
}

}  // namespace

Lanes::Lanes(Crowd& crowd, Steps& steps)
    : crowd_(crowd), steps_(steps), shoves_(crowd, steps), flood_(crowd.grid) {}

void Lanes::advance() {
  marks_.resize(crowd_.seats.size());
  ranks_.assign(crowd_.units.size(), std::numeric_limits<int>::max());
  for (int rank = 0; rank < count(crowd_.by_priority); ++rank) ranks_[crowd_.by_priority[rank]] = rank;
  sent_aside_.assign(crowd_.units.size(), false);
  retreats_.clear();
  for (const int number : crowd_.by_priority) {
    Unit& unit = crowd_.units[number];
    if (!unit.solid || unit.scripted || sent_aside_[number]) continue;
    if (steps_.is_ready(number)) keep_out(unit);
    const bool has_lane = (unit.large || unit.favour > 0) && !unit.blocked && unit.stalled < lane_patience;
    if (has_lane && !steps_.is_waiting(number)) open_lane(unit, way_ahead(unit));
  }
  const auto in_a_lane = [&](const Unit& unit, int tile) { return is_in_a_lane(unit, tile); };
  // Those who make way for one that is itself making way come later in the list, and must go first.
  for (int i = count(retreats_) - 1; i >= 0; --i) {
    shoves_.step(retreats_[i].unit, retreats_[i].to, retreats_[i].owner, in_a_lane);
    steps_.keep_waiting(retreats_[i].unit);
  }
  for (const int number : crowd_.by_priority) {
    const Unit& unit = crowd_.units[number];
    if (unit.large && unit.solid && steps_.is_ready(number)) shoves_.decide(number, in_a_lane);
  }
  for (const int cell : marked_) marks_[cell] = {};
  marked_.clear();
}

void Lanes::open_lane(Unit& owner, const std::vector<int>& way) {
  std::vector<Unit*> met;
  for (int depth = 0; depth < count(way) && owner.floor->walkable(way[depth]); ++depth) {
    owner.floor->each_part(way[depth], [&](int part) {
      Unit* other = crowd_.occupant(owner, part);
      Mark& mark = marks_[owner.plane + part];
      if (other == &owner) return;
      if (mark.owner == none) marked_.push_back(owner.plane + part);
      if (mark.owner == none || depth < mark.depth) mark = {crowd_.number(owner), depth};
      if (other != nullptr && depth < near_depth(owner) && !contains(met, other)) met.push_back(other);
    });
  }
  for (Unit* other : met) {
    if (owner.favour > 0 && other->floor->size() > owner.floor->size()) owner.favour = Unit::full_favour;
    if (!sent_aside_[crowd_.number(*other)] && must_give_way(*other, owner) && !is_moving_on(*other, owner))
      send_aside(*other, owner);
  }
}

void Lanes::send_aside(Unit& unit, Unit& owner) {
  if (!unit.can_make_way_for(owner)) return;
  const std::vector<int> way = way_to_refuge(unit, owner);
  if (way.empty()) {
    // It is in a dead end, so it is the owner that must let it out.
    if (!unit.resting() && owner.favour == 0) unit.favour = Unit::full_favour;
    return;
  }
  const int number = crowd_.number(unit);
  sent_aside_[number] = true;
  retreats_.push_back({number, way.front(), crowd_.number(owner)});
  ranks_[number] = ranks_[crowd_.number(owner)];
  if (unit.large) open_lane(unit, way);
}

/// One-tile units pass each other without lanes.
bool Lanes::must_give_way(const Unit& unit, const Unit& owner) const {
  return unit.is_friend_of(owner) && (unit.large || owner.large) &&
         ranks_[crowd_.number(unit)] > ranks_[crowd_.number(owner)];
}

/// Whether the unit will be out of the owner's way by itself, since it crosses the lane or goes along it.
bool Lanes::is_moving_on(const Unit& unit, const Unit& owner) const {
  const int to = wish(unit);
  if (to == none || unit.blocked || !unit.floor->walkable(to)) return false;
  const bool smaller =
      unit.floor->size() < owner.floor->size() && (unit.group == 0 || unit.group != owner.group);
  if (smaller && (unit.hindered || unit.pace < owner.pace)) return false;
  const bool head_on = crowd_.met(unit, to, [&](const Unit& other) { return &other == &owner; }) != nullptr;
  return !head_on && depth_at(unit, to, owner) >= depth_at(unit, unit.at, owner);
}

/// How soon the owner would meet the unit if that stood on a tile.
int Lanes::depth_at(const Unit& unit, int tile, const Unit& owner) const {
  int depth = off_lane;
  unit.floor->each_part(tile, [&](int part) {
    const Mark& mark = marks_[unit.plane + part];
    if (mark.owner == crowd_.number(owner)) depth = std::min(depth, mark.depth);
  });
  return depth;
}

bool Lanes::is_in_a_lane(const Unit& unit, int tile) const {
  return unit.floor->any_part(tile, [&](int part) {
    const int owner = marks_[unit.plane + part].owner;
    return owner != none && owner != crowd_.number(unit) && crowd_.units[owner].is_friend_of(unit);
  });
}

/// The steps to the nearest place outside all lanes, a vacant one if there is a choice; or none.
std::vector<int> Lanes::way_to_refuge(const Unit& unit, const Unit& owner) {
  const auto bars = [&](const Unit& other) {
    return &other == &owner || other.immovable() || !other.is_friend_of(unit) ||
           (other.large && ranks_[crowd_.number(other)] < ranks_[crowd_.number(owner)]);
  };
  const auto enters = [&](int tile) { return crowd_.met(unit, tile, bars) == nullptr; };
  const int bound_for = unit.marching() ? unit.goal : unit.place;
  flood_.start(*unit.floor, unit.at);
  for (int ring = 0; ring < furthest_refuge && flood_.spread(enters); ++ring) {
    crowd_.budget.spend(count(flood_.ring()));
    std::tuple best{2, 0, none};
    for (const int tile : flood_.ring()) {
      if (is_in_a_lane(unit, tile)) continue;
      const int apart = crowd_.grid.distance_squared(crowd_.grid.tile(tile), crowd_.grid.tile(bound_for));
      best = std::min(best, {crowd_.met(unit, tile) == nullptr ? 0 : 1, apart, tile});
    }
    if (std::get<2>(best) != none) return flood_.way_to(std::get<2>(best));
  }
  return {};
}

/// Has the unit wait if its step would take it into the near part of a lane. If instead a larger friend is
/// parked there, the unit gets the right of way.
void Lanes::keep_out(Unit& unit) {
  const int to = wish(unit);
  if (to == none || !unit.floor->walkable(to)) return;
  const bool shut = unit.floor->any_part(to, [&](int part) {
    const Mark& mark = marks_[unit.plane + part];
    if (mark.owner == none) return false;
    const Unit& owner = crowd_.units[mark.owner];
    return mark.depth < near_depth(owner) && must_give_way(unit, owner) &&
           depth_at(unit, unit.at, owner) == off_lane;
  });
  if (shut) steps_.keep_waiting(crowd_.number(unit));
  const auto is_parked = [&](const Unit& other) {
    return other.large && other.floor->size() >= unit.floor->size() && other.is_friend_of(unit) &&
           !other.immovable() && (other.resting() || other.blocked);
  };
  if (!unit.idle() && !unit.blocked && crowd_.met(unit, to, is_parked) != nullptr)
    unit.favour = Unit::full_favour;
}

}  // namespace reeve::traffic
