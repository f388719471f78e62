// The steps of a unit that covers several tiles: each of them takes a step of its own.
#include "world/ground/ground.hpp"

namespace reeve {

bool Ground::all_steps(const Gait& gait, int from, int to, const std::function<bool(int, int)>& test) const {
  const Grid& grid = world_->grid;
  return all_parts(grid, gait.size, [&](Offset part) {
    const std::optional<Tile> there = grid.shifted(adjacency_.tile(to), part);
    return there &&
           test(grid.index(grid.shifted(adjacency_.tile(from), part).value_or(*there)), grid.index(*there));
  });
}

std::pair<Obstacle, int> Ground::large_obstacle(const Gait& gait, int from, int to) const {
  std::pair found{Obstacle::rim, to};
  const bool free = all_steps(gait, from, to, [&](int here, int there) {
    const Obstacle obstacle = tile_obstacle(gait, here, there);
    if (obstacle != Obstacle::none) found = {obstacle, there};
    return obstacle == Obstacle::none;
  });
  if (!free) return found;
  return {straddles_wall(*world_, gait, adjacency_.tile(to)) ? Obstacle::edge : Obstacle::none, to};
}

bool Ground::bears_large(const Gait& gait, int tile) const {
  return throughout(gait, tile, [&](int part) { return land_obstacle(gait, part) == Obstacle::none; }) &&
         !straddles_wall(*world_, gait, adjacency_.tile(tile));
}

bool Ground::is_prudent_for_large(const Gait& gait, int from, int to) const {
  const auto threatened = [&](int tile) {
    return anywhere(gait, tile, [&](int part) { return dangerous(part); });
  };
  return bears(gait, to) && (!threatened(to) || threatened(from)) && !shuns(gait, to) &&
         all_steps(gait, from, to,
                   [&](int here, int there) { return !barred(there) && !crosses_border(here, there); });
}

}  // namespace reeve
