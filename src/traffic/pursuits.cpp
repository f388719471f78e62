#include "traffic/pursuits.hpp"

namespace reeve::traffic {
namespace {

/// A unit keeps its route until the target has moved by this share of what is left of it.
constexpr int route_per_drift = 4;
constexpr int ticks_between_looks = 8;  ///< For a unit that has found all places in range taken.
constexpr int tiles_per_work = 4;       ///< Looking at a tile is that much quicker than searching from it.

}  // namespace

bool Pursuits::in_range(const Unit& unit, int tile, const Unit* target) const {
  const Grid& grid = crowd_.grid;
  const int centre = target == nullptr ? grid.index(unit.waypoints.front().tile) : target->at;
  const bool collide = target != nullptr && unit.solid && unit.plane == target->plane;
  const int range = std::max(unit.options().range, collide ? 1 : 0);
  const auto is_near = [&](int a, int b, int steps) {
    return grid.steps(grid.tile(a), grid.tile(b)) <= steps;
  };
  const int bulk = unit.floor->size() + (target == nullptr ? 1 : target->floor->size());
  return is_near(tile, centre, range + 2 * bulk) && unit.floor->any_part(tile, [&](int part) {
    const auto reaches = [&](int other) { return is_near(part, other, range); };
    return target == nullptr ? reaches(centre) : target->floor->any_part(centre, reaches);
  });
}

bool Pursuits::is_up_to_date(const Unit& unit) {
  const Unit* target = crowd_.find(unit.options().target);
  return unit.options().target ? target != nullptr && target->at == unit.sighted : unit.sighted != none;
}

/// Not on the place of another, whom it has pushed off in passing and who would do the same to it.
bool Pursuits::may_stop(const Unit& unit) {
  return unit.resting() || unit.blocked || !places_.is_claimed(unit, unit.at);
}

void Pursuits::review(Unit& unit) {
  const Unit* target = crowd_.find(unit.options().target);
  if (unit.options().target && (target == nullptr || target == &unit)) {
    unit.resigned = true;
    crowd_.finish_order(unit);
    return;
  }
  if (target != nullptr) unit.waypoints.front().tile = target->tile;
  const Tile centre = unit.waypoints.front().tile;
  if (in_range(unit, unit.at, target)) {
    if (unit.blocked || (!unit.resting() && may_stop(unit))) places_.assign(unit, unit.at);
    unit.sighted = unit.goal = crowd_.grid.index(centre);
    unit.resigned = false;
    return;
  }
  if (crowd_.budget.spent()) return;
  const bool moved = unit.sighted != crowd_.grid.index(centre);
  const int drift = crowd_.grid.steps(centre, crowd_.grid.tile(unit.goal));
  const bool outdated = unit.sighted == none || (drift > 0 && drift * route_per_drift >= count(unit.route));
  const bool lost = unit.resting() ? moved || unit.waited % ticks_between_looks == 0
                                   : places_.stays_taken(unit, unit.place);
  if (unit.blocked ? moved && unit.pause == 0 : outdated || lost) {
    choose_place(unit, target);
  } else if (unit.blocked && moved) {
    return;
  }
  unit.sighted = crowd_.grid.index(centre);
}

void Pursuits::take_stock(Unit& unit) {
  const Unit* target = crowd_.find(unit.options().target);
  if (unit.options().target && (target == nullptr || unit.options().escort)) return;
  const bool there = in_range(unit, unit.at, target) && may_stop(unit);
  if (there) unit.resigned = false;
  if (there || (unit.resigned && unit.resting())) crowd_.finish_order(unit);
}

/// The free tile in range that is nearest to the unit. If all are taken it waits near by.
void Pursuits::choose_place(Unit& unit, const Unit* target) {
  const Grid& grid = crowd_.grid;
  const Floor& floor = *unit.floor;
  const Tile centre = unit.waypoints.front().tile;
  unit.goal = grid.index(centre);
  unit.resigned = false;
  const int reach = unit.options().range + floor.size() + (target == nullptr ? 0 : target->floor->size());
  crowd_.budget.spend(4 * reach * reach / tiles_per_work);
  std::tuple best{2, 0, none};
  for (int v = -reach; v <= reach; ++v) {
    for (int u = -reach; u <= reach; ++u) {
      const std::optional<Tile> tile = grid.shifted(centre, {u, v});
      if (!tile || !floor.walkable(grid.index(*tile))) continue;
      const int index = grid.index(*tile);
      if ((floor.walkable(unit.at) && !floor.connected(unit.at, index)) || !in_range(unit, index, target))
        continue;
      const bool free = places_.is_free(unit, index) && crowd_.met(unit, index, [&](const Unit& other) {
        return &other == target;
      }) == nullptr;
      best = std::min(best, {free ? 0 : 1, grid.distance_squared(unit.tile, *tile), index});
    }
  }
  const auto [taken, apart, tile] = best;
  if (tile != none) {
    places_.assign(unit, taken == 0 ? tile : places_.nearest_free(unit, tile));
  } else if (unit.options().nearest) {
    unit.resigned = true;
    places_.assign(unit, places_.nearest_free(unit, router_.nearest_to(unit, unit.goal)));
  } else {
    places_.assign(unit, unit.at);
    Crowd::block(unit, nullptr, everywhere);
  }
}

bool Pursuits::make_do(Unit& unit, const std::vector<int>& tiles) {
  const Unit* target = crowd_.find(unit.options().target);
  const auto found = std::ranges::find_if(
      tiles, [&](int tile) { return in_range(unit, tile, target) && places_.is_free(unit, tile); });
  if (found != tiles.end()) places_.assign(unit, *found);
  return found != tiles.end();
}

}  // namespace reeve::traffic
