#include "world/ground/walker.hpp"

namespace reeve {

void Walker::begin(const World& world, int player, Caution caution) {
  caution == Caution::wary ? ground_.survey(world, player, trail_) : ground_.look(world, player);
  commands.clear();
}

void Walker::start(const MovingUnit& unit) {
  full_ = std::max(1, unit.gait->full);
  trail_.start(ground_.world().grid.size(), step_bits);
  trail_.offer(unit.at, Cost{unit.gait->full - unit.left} << step_bits, -1);
}

void Walker::expand(const Gait& gait, int tile, int free_steps) {
  if (gait.full == 0) return;
  constexpr int most_steps = (1 << step_bits) - 1;
  const Cost moment = trail_.cost(tile) >> step_bits;
  const int left = full_ - static_cast<int>(moment % full_);
  const int steps = std::min(static_cast<int>(trail_.cost(tile) & most_steps) + 1, most_steps);
  const int least = steps > free_steps ? 1 : 0;
  const auto after = [&](int cost) { return (moment + std::clamp(cost, least, left)) << step_bits | steps; };
  ground_.adjacency().around(tile, [&](int next, bool diagonal) {
    if (!trail_.improves(next, after(0)) || !ground_.prudent(gait, tile, next)) return;
    const Cost then = after(ground_.cost(gait, tile, next, diagonal));
    if (trail_.improves(next, then)) trail_.offer(next, then, tile);
  });
}

bool Walker::reach(const MovingUnit& unit, int goal) {
  const Grid& grid = ground_.world().grid;
  return search(unit, grid.steps(unit.tile, grid.tile(goal)) + 2, [&](int tile) { return tile == goal; }) >=
         0;
}

int Walker::refuge(const MovingUnit& unit) {
  constexpr int free_steps = 8;
  return search(unit, free_steps, [&](int tile) { return ground_.open(*unit.gait, tile); });
}

std::vector<int> Walker::way_to(int tile) const {
  std::vector<int> way = trail_.way_to(tile);
  way.erase(way.begin());
  return way;
}

void Walker::step(MovingUnit& unit, int to) {
  REEVE_ASSERT(can_step(unit, to));
  unit.left = std::max(0, unit.left - ground_.cost(*unit.gait, unit.at, to));
  unit.at = to;
  unit.tile = ground_.adjacency().tile(to);
  unit.ferry = {};
  unit.moved = true;
  commands.emplace_back(Move{unit.real->id, unit.tile});
}

void Walker::follow(MovingUnit& unit, std::span<const int> way) {
  for (const int tile : way) {
    if (unit.left > 0) step(unit, tile);
  }
}

}  // namespace reeve
