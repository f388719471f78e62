// Rivers between tiles, judged by where they are drawn.
#include <map>

#include "base/disjoint_sets.hpp"
#include "base/util.hpp"
#include "reeve/mapgen.hpp"
#include "reeve/text/rules.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

/// The tiles that meet at one end of a side, in order.
std::vector<Tile> corner_of(const Grid& grid, Tile tile, int side, int turn) {
  const int sides = grid.is_hex() ? 6 : 4;
  const int other = (side + turn + sides) % sides;
  std::vector<Tile> tiles{tile, *grid.step(tile, side)};
  if (const auto next = grid.step(tile, other)) tiles.push_back(*next);
  if (const auto far = grid.step(tiles[1], other); far && !grid.is_hex()) tiles.push_back(*far);
  std::ranges::sort(tiles);
  return tiles;
}

/// Joins the two ends of each side that has a river, and every corner on a shore to the sea, which is 0.
void expect_rivers_drain(const World& world) {
  const Grid& grid = world.grid;
  const auto is_water = [&](Tile tile) { return world.rules.terrains[world.land[tile].terrain].water; };
  std::map<std::vector<Tile>, int> corners;
  const auto number = [&](const std::vector<Tile>& corner) {
    return std::ranges::any_of(corner, is_water)
               ? 0
               : corners.try_emplace(corner, count(corners) + 1).first->second;
  };
  DisjointSets basins(2 * grid.size() + 1);
  int sides = 0;
  for (int index = 0; index < grid.size(); ++index) {
    const Tile tile = grid.tile(index);
    for (const auto [next, side] : grid.neighbours(tile)) {
      if (next < tile || edges_between(world, tile, next) == 0) continue;
      EXPECT_FALSE(is_water(tile) || is_water(next)) << tile;
      const int one_end = number(corner_of(grid, tile, side, 1));
      const int other_end = number(corner_of(grid, tile, side, -1));
      EXPECT_TRUE(basins.join(one_end, other_end)) << "a loop at " << tile;
      ++sides;
    }
  }
  EXPECT_EQ(sides, count(corners)) << "a river ends inland";
  const int land = static_cast<int>(std::ranges::count_if(
      world.land, [&](const Land& one) { return !world.rules.terrains[one.terrain].water; }));
  EXPECT_NEAR(sides * 100.0 / land, world.rules.edges[0].habitat.share, 4);
}

TEST(EdgeRivers, TakeTheirShareAndRunToAShoreWithNoLoopOnEveryLayout) {
  const Rules rules = *builtin_rules("heartland");
  for (int layout = 0; layout <= static_cast<int>(Layout::hex_even_columns); ++layout) {
    SCOPED_TRACE(layout);
    World world(
        rules,
        *Grid::create(
            {.width = 44, .height = 40, .layout = static_cast<Layout>(layout), .wrap_x = layout % 2 == 0}));
    world.random = {static_cast<std::uint64_t>(layout)};
    ASSERT_TRUE(generate_land(world));
    expect_rivers_drain(world);
  }
}

TEST(EdgeRivers, ATinyMapIsStillSound) {
  const Rules rules = *builtin_rules("heartland");
  for (Random random{5}; const int round : {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}) {
    World world(rules, test::random_grid(random, 3 + round));
    ASSERT_TRUE(generate_land(world, {.land = 90}));
    EXPECT_TRUE(check(world));
  }
}

}  // namespace
}  // namespace reeve
