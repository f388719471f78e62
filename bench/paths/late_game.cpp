#include "late_game.hpp"

#include "base/util.hpp"
#include "reeve/sight.hpp"

namespace reeve::bench {
namespace {

/// Noise that is smooth over more tiles with more passes, and spread evenly from 0 to 99.
Layer<int> percentiles(const Grid& grid, int passes, Random& random) {
  Layer<int> values(grid);
  for (int& value : values) value = random.below(1 << 20);
  for (int pass = 0; pass < passes; ++pass) {
    const Layer<int> before = values;
    for (int index = 0; index < grid.size(); ++index) {
      const Neighbours around = grid.neighbours(grid.tile(index));
      for (const auto [next, direction] : around) values[index] += before[next];
      values[index] /= around.size + 1;
    }
  }
  std::vector<int> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  for (int& value : values)
    value = static_cast<int>(std::ranges::lower_bound(sorted, value) - sorted.begin()) * 100 / grid.size();
  return values;
}

Layer<Weight> terrain(const Grid& grid, Random& random) {
  constexpr int sea_level = 35;
  const Layer<int> height = percentiles(grid, 30, random);
  const Layer<int> roughness = percentiles(grid, 1, random);
  Layer<Weight> weights(grid);
  for (int index = 0; index < grid.size(); ++index) {
    const int rough = roughness[index];
    weights[index] = height[index] < sea_level || rough >= 96 ? wall : rough >= 88 ? 3 : rough >= 55 ? 2 : 1;
  }
  return weights;
}

/// It winds along the sides of a chain of tiles, and costs one more step to cross.
void add_river(CostMap& map, Tile source, Random& random) {
  const int heading = random.below(6);
  std::optional<Tile> at = source;
  for (int length = random.between(5, 20); length > 0 && at && map.walkable(*at); --length) {
    for (const int bank : {1, 2}) map.set_edge(*at, (heading + bank) % 6, straight_step);
    at = map.grid().step(*at, (heading + (random.chance(70) ? 0 : 5)) % 6);
  }
}

std::vector<Tile> place_cities(const CostMap& map, Random& random) {
  constexpr int spacing = 4;
  std::vector<Tile> cities;
  for (int tries = map.grid().size() / 10; tries > 0; --tries) {
    const Tile site = map.grid().tile(random.below(map.grid().size()));
    const auto crowds = [&](Tile city) { return map.grid().steps(city, site) < spacing; };
    if (map.walkable(site) && std::ranges::none_of(cities, crowds)) cities.push_back(site);
  }
  return cities;
}

void join(CostMap& map, Tile from, Tile to, Way way) {
  const std::vector<Tile> tiles = line(map.grid(), from, to);
  if (!std::ranges::all_of(tiles, [&](Tile tile) { return map.walkable(tile); })) return;
  for (const Tile tile : tiles) map.set_way(tile, std::max(way, map.way(tile)));
}

void add_ways(CostMap& map, int railed, Random& random) {
  constexpr int longest = 6;
  const Layer<int> backwardness = percentiles(map.grid(), 60, random);
  const std::vector<Tile> cities = place_cities(map, random);
  for (const Tile from : cities) {
    for (const Tile to : cities) {
      if (from >= to || map.grid().steps(from, to) > longest) continue;
      join(map, from, to, std::max(backwardness[from], backwardness[to]) < railed ? Way::rail : Way::road);
    }
  }
}

}  // namespace

CostMap late_game_map(const LateGame& game) {
  Random random{game.seed};
  const Grid grid = *Grid::create({game.width, game.height, Layout::hex_odd_rows, true, true});
  CostMap map(grid, {}, terrain(grid, random));
  const auto anywhere = [&] { return grid.tile(random.below(grid.size())); };
  for (int rivers = grid.size() / 100; rivers > 0; --rivers) add_river(map, anywhere(), random);
  add_ways(map, game.railed, random);
  for (int enemies = grid.size() / 400; enemies > 0; --enemies) {
    for (const auto [next, direction] : grid.neighbours(anywhere())) map.set_ends_turn(next, true);
  }
  return map;
}

}  // namespace reeve::bench
