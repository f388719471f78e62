#include "world/ground/marcher.hpp"

namespace reeve::war {

Route Marcher::wary_route(const MovingUnit& unit, int goal, const Field& threat) {
  constexpr int look_ahead = 6;
  const Route plain = plain_route(unit, goal);
  MovingUnit scout = unit;
  scout.left = 1;
  bool clear = true;
  for (int i = 0; i < look_ahead && clear && theatre_.steps(scout.at, goal) > 1; ++i) {
    scout.at = next_step(scout, plain);
    clear = scout.at >= 0 && threat[scout.at] == 0;
  }
  if (clear) return plain;
  const std::vector<std::uint8_t>& costs = theatre_.costs(unit.real->type);
  const auto cost = [&](int tile) {
    return walker_.ground().barred(tile) ? 0 : resistance(costs[tile], threat[tile]);
  };
  theatre_.search(unit.real->type, {&goal, 1}, wary_, cost, [&](int tile, int) { return tile == unit.at; });
  return {goal, &wary_, &threat};
}

int Marcher::next_step(const MovingUnit& unit, const Route& route) const {
  const Distances& field = *route.field;
  if (unit.left <= 0 || field[unit.at] == no_way) return -1;
  const std::vector<std::uint8_t>& costs = theatre_.costs(unit.real->type);
  int best = -1;
  int least = no_way;
  for (const int next : theatre_.around(unit.at)) {
    if (field[next] >= field[unit.at]) continue;
    const int total =
        field[next] + resistance(costs[next], route.threat != nullptr ? (*route.threat)[next] : 0);
    if (total >= least || !walker_.can_step(unit, next)) continue;
    least = total;
    best = next;
  }
  return best;
}

int Marcher::step_toward(const MovingUnit& unit, int tile) const {
  const std::vector<std::uint8_t>& costs = theatre_.costs(unit.real->type);
  const int steps = theatre_.steps(unit.at, tile);
  int best = -1;
  for (const int next : theatre_.around(unit.at)) {
    if (theatre_.steps(next, tile) < steps && (best < 0 || costs[next] < costs[best]) &&
        walker_.can_step(unit, next))
      best = next;
  }
  return best;
}

void Marcher::walk(MovingUnit& unit, const Route& route, const std::function<bool(int)>& far_enough) {
  if (!walker_.ground().simple(*unit.gait)) return walker_.follow(unit, find_way(unit, route, far_enough));
  for (int next = next_step(unit, route); next >= 0; next = next_step(unit, route)) {
    walker_.step(unit, next);
    if (far_enough && far_enough(next)) return;
  }
}

MovingUnit Marcher::after_step(MovingUnit unit, int to) const {
  unit.left = unit.gait->step_time > 0 ? 0 : unit.left - walker_.ground().cost(*unit.gait, unit.at, to);
  unit.at = to;
  return unit;
}

std::vector<std::vector<int>> Marcher::short_ways(const MovingUnit& unit) const {
  constexpr int most_ways = 64;
  std::vector<MovingUnit> ends{unit};
  std::vector<std::vector<int>> ways(1);
  for (int from = 0; from < count(ends) && count(ends) < most_ways; ++from) {
    for (const int next : theatre_.around(ends[from].at)) {
      if (!walker_.can_step(ends[from], next) || std::ranges::count(ends, next, &MovingUnit::at) > 0)
        continue;
      ends.push_back(after_step(ends[from], next));
      ways.emplace_back(std::vector(ways[from])).push_back(next);
    }
    if (unit.gait->size > 1) break;  // It would be in its own way.
  }
  ways.erase(ways.begin());
  return ways;
}

int Marcher::stop_on(const MovingUnit& unit, std::span<const int> way) const {
  MovingUnit ghost = unit;
  for (const int tile : way) {
    if (!walker_.can_step(ghost, tile)) break;
    ghost = after_step(ghost, tile);
  }
  return ghost.at;
}

std::vector<int> Marcher::find_way(const MovingUnit& unit, const Route& route,
                                   const std::function<bool(int)>& far_enough) {
  // Past so many tiles it settles for the nearest to the goal so far.
  constexpr int most_tiles = 400;
  const Distances& field = *route.field;
  const Ground& ground = walker_.ground();
  if (unit.left == 0 || field[unit.at] == no_way) return {};
  const bool enters = ground.admits(*unit.gait, route.goal) && !ground.taken(*unit.gait, route.goal);
  // Beyond the unit's own distance, a field holds only what earlier searches happened to leave there.
  const auto rest = [&field, own = field[unit.at]](int tile) { return std::min(field[tile], own); };
  const auto at_hand = [&](int tile) {
    if (unit.gait->size == 1)
      return theatre_.steps(tile, route.goal) <= 1 && !ground.parts(*unit.gait, tile, route.goal);
    return is_at_hand(ground.world(),
                      {.owner = ground.player(), .type = unit.real->type, .tile = theatre_.tile(tile)},
                      theatre_.tile(route.goal));
  };
  int best = unit.at;
  int tiles = 0;
  const auto arrives = [&](int tile) {
    const bool there = field[tile] == 0 || (!enters && at_hand(tile)) ||
                       (far_enough && tile != unit.at && ground.has_room(*unit.gait, tile, unit.stands()) &&
                        far_enough(tile));
    if (there || rest(tile) < rest(best)) best = tile;
    return there || ++tiles == most_tiles;
  };
  walker_.search(unit, 0, arrives,
                 [&](int tile) { return Cost{ground.world().rules.fragments} * rest(tile); });
  return walker_.way_to(best);
}

}  // namespace reeve::war
