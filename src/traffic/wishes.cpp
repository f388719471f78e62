#include "traffic/wishes.hpp"

namespace reeve::traffic {
namespace {

constexpr Cost veering = 1;  ///< The loss of a step in a band that is as good as any, but off the bearing.
constexpr Cost no_way_back = Cost{1} << 28;  ///< Makes a one-way step off the route the last choice.

Losses losses_on_route(const Unit& unit) {
  const Floor& floor = *unit.floor;
  const int reach = std::min(count(unit.route), shortcut_reach);
  std::array<Cost, shortcut_reach> along{};
  for (int i = 0; i < reach; ++i) {
    const Cost step = floor.cost_between(i == 0 ? unit.at : unit.ahead(i - 1), unit.ahead(i));
    along[i] = (i == 0 ? 0 : along[i - 1]) + (step == impassable ? straight_step : step);
  }
  Losses losses;
  losses.by_waiting = along[0];
  for (const int exit : floor.exits(unit.at)) {
    const int to = floor.next(unit.at, exit);
    const Cost out = floor.cost(unit.at, exit);
    Cost loss = 2 * std::max(out, along[0]);
    for (int i = 0; i < reach && to != unit.ahead(0); ++i) {
      const Cost back = to == unit.ahead(i) ? 0 : floor.cost_between(to, unit.ahead(i));
      // A step that leaves the same tile to enter gains nothing on waiting.
      const Cost least = i == 0 ? losses.by_waiting + 1 : 1;
      if (back != impassable) loss = std::min(loss, std::max(least, out + back - along[i]));
    }
    if (floor.has_one_way_steps() && floor.exit_to(to, unit.at) == none) loss += no_way_back;
    losses.by_exit[exit] = reach > 0 && to == unit.ahead(0) ? 0 : loss;
  }
  return losses;
}

Losses losses_in_band(const Unit& unit) {
  const Floor& floor = *unit.floor;
  Losses losses;
  losses.by_waiting = straight_step;
  const unsigned straight_on = floor.along(floor.offset(unit.tile, floor.tile(unit.goal)));
  for (const int exit : floor.exits(unit.at)) {
    const auto has = [&](unsigned mask) { return (mask >> exit & 1) != 0; };
    const Spot spot = unit.spot;
    // In half steps: a way that comes nearer is still better than waiting.
    const int halves = has(spot.ways_down().mask) ? 0 : has(spot.lower) ? 1 : has(spot.inside) ? 4 : 6;
    const Cost loss = halves * floor.cost(unit.at, exit) / 2;
    losses.by_exit[exit] = loss + (has(straight_on) ? 0 : veering);
  }
  return losses;
}

}  // namespace

Losses losses(const Unit& unit) { return unit.follows_band() ? losses_in_band(unit) : losses_on_route(unit); }

bool is_progress(const Unit& unit, int from, int to) {
  constexpr int sight = 256;
  if (const Band* band = unit.route.empty() ? unit.band : nullptr) {
    return (*band)[to] < (*band)[from];
  }
  const auto position = [&](int tile) {
    for (int i = 0; i < std::min(count(unit.route), sight); ++i) {
      if (unit.ahead(i) == tile) return i + 1;
    }
    return tile == unit.at ? 0 : none;
  };
  const int before = position(from);
  const int after = position(to);
  if (before != none || after != none) return after > before;
  // Off its route, a unit wants to come back.
  const Floor& floor = *unit.floor;
  const auto apart = [&](int tile) {
    return steps_in(floor.grid(), floor.offset(unit.tile, floor.tile(tile)));
  };
  return apart(to) < apart(from);
}

}  // namespace reeve::traffic
