#include "world/ground/maps.hpp"

#include <map>

#include "base/util.hpp"

namespace reeve {

Layer<Weight> weights_of(const World& world, const Gait& gait) {
  Layer<Weight> weights(world.grid);
  std::ranges::transform(world.land, weights.begin(),
                         [&](const Land& land) { return weight_of(world.rules, gait, land); });
  return weights;
}

/// A cost map has two kinds of way. The quickest of the gait's are its rails, and the slowest set the cost of
/// its roads.
CostMap map_with_ways(const World& world, const Gait& gait, const Layer<Weight>& weights) {
  const auto cost = [&](int way) { return straight_step * gait.steps[way] / world.rules.fragments; };
  CostSettings moves = world_moves;
  moves.road_step = 0;
  moves.rail_step = straight_step;
  Set ways = 0;
  for_each_in(gait.ways[0], [&](int way) {
    if (cost(way) > straight_step) return;
    ways |= only(way);
    moves.road_step = std::max(moves.road_step, cost(way));
    moves.rail_step = std::min(moves.rail_step, cost(way));
  });
  moves.rail_step = std::min(moves.rail_step, moves.road_step);
  CostMap map(world.grid, moves, weights);
  for (int index = 0; index < world.grid.size(); ++index) {
    Way best = Way::none;
    for_each_in(world.land[index].features & ways,
                [&](int way) { best = std::max(best, cost(way) < moves.road_step ? Way::rail : Way::road); });
    if (best != Way::none) map.set_way(world.grid.tile(index), best);
  }
  return map;
}

std::vector<Tile> largest_region(const CostMap& map) {
  std::map<int, std::vector<Tile>> regions;
  for (int index = 0; index < map.grid().size(); ++index) {
    const Tile tile = map.grid().tile(index);
    if (map.walkable(tile)) regions[map.region(tile)].push_back(tile);
  }
  const auto size = [](const auto& region) { return std::pair(count(region.second), region.second.front()); };
  return regions.empty() ? std::vector<Tile>{} : std::ranges::max_element(regions, {}, size)->second;
}

}  // namespace reeve
