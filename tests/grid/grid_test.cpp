#include "reeve/grid.hpp"

#include <queue>

#include "support/support.hpp"

namespace reeve {
namespace {

using testing::HasSubstr;

Layer<int> steps_by_flood(const Grid& grid, Tile start) {
  Layer<int> steps(grid, -1);
  std::queue<Tile> open({start});
  steps[start] = 0;
  for (; !open.empty(); open.pop()) {
    for (const auto [next, direction] : grid.neighbours(open.front())) {
      if (steps[next] >= 0) continue;
      steps[next] = steps[open.front()] + 1;
      open.push(next);
    }
  }
  return steps;
}

TEST(Grid, RefusesASideBeyondTheLimit) {
  EXPECT_THAT(Grid::create({.width = 4097, .height = 1}).error().cause, HasSubstr("4096"));
  EXPECT_FALSE(Grid::create({.width = 0, .height = 5}));
}

TEST(Grid, RefusesASeamThatWouldNotMeet) {
  EXPECT_THAT(
      Grid::create({.width = 4, .height = 5, .layout = Layout::hex_odd_rows, .wrap_y = true}).error().cause,
      HasSubstr("even height"));
}

TEST(Grid, ACityRadiusCovers21SquaresOr19Hexes) {
  EXPECT_EQ(Grid::create({9, 9})->within({4, 4}, 5).size(), 21);
  EXPECT_EQ(Grid::create({9, 12, Layout::diamond_odd_rows})->within({4, 6}, 5).size(), 21);
  EXPECT_EQ(Grid::create({9, 9, Layout::hex_even_columns})->within({4, 4}, 5).size(), 19);
  EXPECT_EQ(Grid::create({.width = 2, .height = 2, .wrap_x = true, .wrap_y = true})->within({}, 5).size(), 4);
}

TEST(Grid, EveryStepCanBeTakenBack) {
  Random random{1};
  for (int round = 0; round < 300; ++round) {
    const Grid grid = test::random_grid(random, 9);
    const Tile tile = grid.tile(random.below(grid.size()));
    for (const auto [next, direction] : grid.neighbours(tile)) {
      EXPECT_EQ(grid.step(next, grid.opposite(direction)), tile);
    }
  }
}

TEST(Grid, StepsAreTheFewestOverOpenGround) {
  Random random{2};
  for (int round = 0; round < 300; ++round) {
    const Grid grid = test::random_grid(random, 9);
    const Tile start = grid.tile(random.below(grid.size()));
    const Layer<int> flooded = steps_by_flood(grid, start);
    for (int index = 0; index < grid.size(); ++index) {
      ASSERT_EQ(grid.steps(start, grid.tile(index)), flooded[index]) << "round " << round;
      ASSERT_EQ(grid.shifted(start, grid.offset(start, grid.tile(index))), grid.tile(index));
    }
  }
}

}  // namespace
}  // namespace reeve
