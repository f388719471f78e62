#include "traffic/detours.hpp"

namespace reeve::traffic {
namespace {

constexpr int stretch_length = 16;    ///< At 12 there is too little room to dodge, and 20 gains nothing.
constexpr int most_expansions = 400;  ///< At 100, most searches in a crowd fail.
constexpr int haste = 3;              ///< Sixteenths that are added to the estimate, so that a search dives.
constexpr Cost per_rung = 32;         ///< Ways that differ by less count as equal.
constexpr Cost dearest_detour = 4096 * per_rung;  ///< Over the least that the stretch could cost.

}  // namespace

bool Detours::improve(Unit& unit) {
  flow_.lift(unit);
  const Prices prices(crowd_, flow_, unit);
  const Stretch present = next_stretch(unit, prices);
  const int target = unit.ahead(present.moves - 1);
  const int last = search(unit, prices, target, present.cost);
  if (last != none) {
    unit.route.resize(unit.route.size() - present.moves);
    for (int node = last; open_[node].parent != none; node = open_[node].parent)
      unit.route.push_back(open_[node].tile);
  }
  flow_.lay(unit);
  return last != none || present.cost < through_obstacle;
}

/// It ends before a link, which the search could not aim for, but never on an obstacle.
Detours::Stretch Detours::next_stretch(const Unit& unit, const Prices& prices) {
  Stretch stretch;
  for (int from = unit.at; stretch.moves < count(unit.route);) {
    const int exit = unit.floor->exit_to(from, unit.ahead(stretch.moves));
    const bool far_enough = stretch.moves >= stretch_length || (stretch.moves > 0 && exit >= first_link);
    if (far_enough && crowd_.obstacle(unit, from) == nullptr) break;
    stretch.cost += exit == none ? through_obstacle : prices.step(from, exit, stretch.moves);
    from = unit.ahead(stretch.moves++);
  }
  crowd_.budget.spend(1 + stretch.moves / 4);
  return stretch;
}

int Detours::search(const Unit& unit, const Prices& prices, int target, Cost limit) {
  const Floor& floor = *unit.floor;
  const Tile goal = floor.tile(target);
  const Cost least = floor.least_cost(unit.tile, goal);
  limit = std::min(limit, least + dearest_detour);
  if (limit <= least || limit > std::numeric_limits<int>::max()) return none;
  for (const int tile : expanded_) closed_[tile] = false;
  expanded_.clear();
  const auto push = [&](int tile, int parent, Cost cost, int depth) {
    const Cost left = floor.least_cost(floor.tile(tile), goal);
    if (cost + left >= limit) return;
    const Cost key = std::max<Cost>(cost + left - least, 0) + left * haste / 16;
    open_.push(static_cast<int>(key / per_rung), {tile, parent, static_cast<int>(cost), depth});
  };
  open_.clear();
  push(unit.at, none, 0, 0);
  while (!open_.empty() && count(expanded_) < most_expansions) {
    const int entry = open_.pop();
    const Node node = open_[entry];
    if (node.tile == target) return entry;
    if (closed_[node.tile]) continue;
    closed_[expanded_.emplace_back(node.tile)] = true;
    crowd_.budget.spend();
    for (const int exit : floor.exits(node.tile)) {
      const int to = floor.next(node.tile, exit);
      if (!closed_[to]) push(to, entry, node.cost + prices.step(node.tile, exit, node.depth), node.depth + 1);
    }
  }
  return none;
}

}  // namespace reeve::traffic
