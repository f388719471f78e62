#include "world/ground/maps.hpp"

#include <map>

#include "base/util.hpp"

namespace reeve {

Weight weight_at(const World& world, const Footing& footing, Tile tile) {
  Weight heaviest = wall;
  const bool fits = all_under(world.grid, tile, footing.size, [&](Tile part) {
    const Weight weight = weight_of(world.rules, footing, world.land[part]);
    heaviest = std::max(heaviest, weight);
    return weight != wall;
  });
  return fits && (footing.size == 1 || !straddles_wall(world, footing, tile)) ? heaviest : wall;
}

Layer<Weight> weights_of(const World& world, const Gait& gait) {
  Layer<Weight> weights(world.grid);
  std::ranges::transform(world.land, weights.begin(), [&](const Land& land) {
    return gait.stops_on(land) ? weight_of(world.rules, gait, land) : wall;
  });
  return weights;
}

void set_tolls(const World& world, const Gait& gait, CostMap& map) {
  if (!has_tolls(world, gait)) return;
  for (int index = 0; index < world.grid.size(); ++index) {
    const Tile from = world.grid.tile(index);
    for (const auto [to, direction] : world.grid.neighbours(from)) {
      const bool diagonal = world.grid.is_diagonal(direction);
      if (diagonal && !world.step_cost) continue;
      const int cost = gait.fits(world.land[to]) ? part_cost(world, gait, from, to, diagonal)
                                                 : edge_toll(world, gait, from, to);
      // The map adds the toll of a corner itself.
      const int known = gait.cost(world.land[from], world.land[to], diagonal) +
                        (diagonal ? edge_toll(world, gait, from, to) : 0);
      const Cost extra =
          std::clamp<Cost>(straight_step * (cost - known) / world.rules.fragments, 0, largest_extra);
      const Cost toll = cost == no_step ? impassable : extra;
      if (map.edge(from, direction) != toll) map.set_edge(from, direction, toll, Travel::one_way);
    }
  }
}

CostMap map_of(const World& world, const Gait& gait, const Layer<Weight>& weights, CostSettings moves) {
  moves.unit_size = gait.size;
  moves.corners = std::min(moves.corners, gait.corners);
  CostMap map(world.grid, moves, weights);
  set_tolls(world, gait, map);
  return map;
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
  CostMap map = map_of(world, gait, weights, moves);
  for (int index = 0; index < world.grid.size(); ++index) {
    Way best = Way::none;
    Set shared = ways;
    for_each_under(world.grid, world.grid.tile(index), gait.size,
                   [&](Tile part) { shared &= world.land[part].features; });
    for_each_in(shared,
                [&](int way) { best = std::max(best, cost(way) < moves.road_step ? Way::rail : Way::road); });
    if (best != Way::none) map.set_way(world.grid.tile(index), best);
  }
  return map;
}

void admit(Traffic& traffic, const Unit& unit, const MoverSettings& settings) {
  const CostMap& map = traffic.map(settings.movement_class);
  std::vector<Tile> walls;
  for_each_under(map.grid(), unit.tile, map.settings().unit_size, [&](Tile tile) {
    if (map.weight(tile) == wall) walls.push_back(tile);
  });
  for (const Tile tile : walls) traffic.set_weight(tile, plain, settings.movement_class);
  static_cast<void>(traffic.add(unit.id, unit.tile, settings));
  for (const Tile tile : walls) traffic.set_weight(tile, wall, settings.movement_class);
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
