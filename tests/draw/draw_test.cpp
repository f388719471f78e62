#include <cmath>
#include <set>

#include "base/util.hpp"
#include "draw/layers.hpp"
#include "grid/lattice.hpp"
#include "reeve/draw/scouts.hpp"
#include "reeve/draw/traffic.hpp"
#include "reeve/text/game.hpp"
#include "support/junction.hpp"

namespace reeve::draw {
namespace {

using test::Drawing;
using testing::Contains;
using testing::HasSubstr;
using testing::Not;

float distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

bool convex(std::span<const Point> polygon) {
  std::set<bool> turns;
  for (int i = 0, size = count(polygon); i < size; ++i) {
    const Point a = polygon[(i + 1) % size] - polygon[i];
    const Point b = polygon[(i + 2) % size] - polygon[(i + 1) % size];
    if (const float turn = a.x * b.y - a.y * b.x; std::abs(turn) > 0.01F) turns.insert(turn > 0);
  }
  return turns.size() < 2;
}

/// Has only the calls that a canvas must have, and holds Reeve to what they promise.
struct Recorder : Canvas {
  struct Shape {
    std::vector<Point> points;
    std::uint32_t rgb;
  };

  void fill(std::span<const Point> polygon, Colour colour) override {
    EXPECT_TRUE(convex(polygon)) << polygon.size() << " corners in " << std::hex << colour.rgb;
    fills.push_back(checked(polygon, colour));
  }
  void stroke(std::span<const Point> line, float, Colour colour) override {
    lines.push_back(checked(line, colour));
  }
  void text(Point, std::string_view words, float, Colour) override { texts.emplace_back(words); }

  static Shape checked(std::span<const Point> points, Colour colour) {
    EXPECT_TRUE(std::ranges::all_of(points, [](Point point) { return std::isfinite(point.x + point.y); }));
    return {{points.begin(), points.end()}, colour.rgb};
  }

  std::vector<Shape> fills;
  std::vector<Shape> lines;
  std::vector<std::string> texts;
};

Recorder picture(const World& world, const View& view, const WorldStyle& style = {}) {
  Recorder canvas;
  draw_world({canvas, view}, world, style);
  return canvas;
}

Recorder picture(const World& world, const WorldStyle& style = {}) {
  return picture(world, View::whole(world.grid, 1000), style);
}

/// A terrain, a feature, a job and a unit for each symbol, at its index, which is also its colour.
Rules every_symbol() {
  Rules rules{.name = "all"};
  for (std::uint32_t i = 0; i <= static_cast<std::uint32_t>(Symbol::dock); ++i) {
    const Look look{i, static_cast<Symbol>(i)};
    rules.terrains.push_back({.water = look.symbol == Symbol::water, .look = {0xffffff - i, look.symbol}});
    rules.features.push_back({.look = look});
    rules.jobs.push_back({.work = std::vector(limits::kinds, 4), .builds = only(static_cast<int>(i))});
    rules.units.push_back({.look = look, .size = i % 4 == 3 ? 2 : 1});
  }
  return rules;
}

World random_world(Random& random) {
  World world(every_symbol(), test::random_grid(random, 7), 3);
  const auto any_tile = [&] { return world.grid.tile(random.below(world.grid.size())); };
  const auto any_symbol = [&] { return random.below(count(world.rules.units)); };
  for (Land& land : world.land) {
    land = {random.next() & (only(count(world.rules.features)) - 1),
            static_cast<std::uint8_t>(random.chance(40) ? 1 : any_symbol()),
            static_cast<std::int8_t>(random.between(-1, 2))};
  }
  for (int i = 0; i < 4; ++i) {
    world.cities.push_back(
        {.id = {i}, .name = "Town", .tile = any_tile(), .size = 3 * i + 1, .worked = {any_tile()}});
    world.units.push_back({.id = {i},
                           .type = any_symbol(),
                           .tile = any_tile(),
                           .job = any_symbol() - 1,
                           .progress = 2 * i,
                           .tasks = {{Aim::work, any_tile(), any_symbol()}}});
    world.players[0].worker_notes.roads.push_back({any_tile()});
  }
  return world;
}

constexpr int road = static_cast<int>(Symbol::road);

/// How many separate pieces the drawn roads are in, and how many tile edges they cross.
std::pair<int, int> road_pieces(const World& world) {
  const View view = View::whole(world.grid, 1000);
  std::vector<std::pair<Point, Tile>> ends;
  for (const Recorder::Shape& line : picture(world).lines) {
    if (line.rgb != road) continue;
    for (const Point end : {line.points.front(), line.points.back()})
      ends.emplace_back(end, *view.tile_at(line.points[4]));
  }
  Layer<int> piece(world.grid, -1);
  for (const auto& [point, tile] : ends) piece[tile] = world.grid.index(tile);
  int crossings = 0;
  for (const auto& [here, from] : ends) {
    for (const auto& [there, to] : ends) {
      if (from >= to || distance(here, there) > 0.1F) continue;
      std::ranges::replace(piece, int{piece[from]}, int{piece[to]});
      ++crossings;
    }
  }
  std::set<int> pieces(piece.begin(), piece.end());
  pieces.erase(-1);
  return {count(pieces), crossings};
}

World with_roads(const Drawing& rows, Layout layout = Layout::square) {
  World world(every_symbol(), *Grid::create({count(rows[0]), count(rows), layout}));
  for (int i = 0; i < world.grid.size(); ++i) {
    if (rows[world.grid.tile(i).y][world.grid.tile(i).x] == '=') world.land[i].features = only(road);
  }
  return world;
}

TEST(View, EveryPointOfATileFindsItAndLiesOnTheMap) {
  Random random{1};
  for (int round = 0; round < 40; ++round) {
    const View view = View::whole(test::random_grid(random, 9), 500);
    for (int i = 0; i < view.grid.size() * view.sides(); ++i) {
      const Tile tile = view.grid.tile(i / view.sides());
      const Point point = view.centre(tile) + view.corner(i) * 0.95F;
      ASSERT_EQ(view.tile_at(point), tile);
      const Point inside = point - view.origin;
      ASSERT_TRUE(inside.x > 0 && inside.y > 0 && inside.x < view.extent().x && inside.y < view.extent().y);
    }
    EXPECT_FALSE(view.tile_at({-1e30F, 1e30F}));
  }
}

TEST(View, ACloseUpVisitsEveryTileInSightAndFewOthers) {
  for (int layout = 0; layout < layouts; ++layout) {
    const View view{*Grid::create({4096, 4096, static_cast<Layout>(layout)}), {200, 200}, {-7013, -9027}, 20};
    std::set<Tile> visited;
    view.for_each_visible([&](Tile tile) { visited.insert(tile); });
    EXPECT_LT(visited.size(), 300);
    for (const Point corner : {Point{0, 0}, {200, 0}, {0, 200}, {200, 200}})
      EXPECT_TRUE(visited.contains(*view.tile_at(corner)));
  }
}

TEST(Painter, AHugeMapCostsOneLookForEachPixel) {
  Recorder canvas;
  int looks = 0;
  Painter{canvas, View::whole(*Grid::create({4096, 4096}), 100)}.tiles([&](Tile tile) {
    ++looks;
    return Colour{tile.x < 2048 ? 1U : 2U};
  });
  EXPECT_EQ(looks, 100 * 100);
  EXPECT_EQ(canvas.fills.size(), 1 + 2 * 100);
}

TEST(Painter, APathLeavesByOneSideOfASeamAndComesBackByTheOther) {
  Recorder canvas;
  const View view{*Grid::create({.width = 10, .height = 1, .wrap_x = true}), {100, 10}, {}, 10};
  Painter{canvas, view}.path(std::vector<Tile>{{8, 0}, {9, 0}, {0, 0}}, {});
  ASSERT_EQ(canvas.lines.size(), 2);
  EXPECT_FLOAT_EQ(canvas.lines[0].points.back().x, 100);
  EXPECT_FLOAT_EQ(canvas.lines[1].points.front().x, 0);
}

TEST(Painter, NoTwoPlayersShareAColour) {
  std::set<std::uint32_t> colours;
  for (int player = 0; player < limits::players; ++player) colours.insert(player_colour(player).rgb);
  EXPECT_EQ(colours.size(), limits::players);
}

TEST(DrawWorld, AnyWorldIsDrawnAtAnyScaleInConvexShapes) {
  Random random{2};
  for (int round = 0; round < 30; ++round) {
    const World world = random_world(random);
    const View view{world.grid, {400, 400}, {}, std::array{0.5F, 5.0F, 8.5F, 14.0F, 40.0F}[round % 5]};
    const Recorder drawn = picture(world, view, {{Overlay::tasks, Overlay::roads, Overlay::worked}});
    ASSERT_THAT(drawn.texts, Contains("Town"));
  }
}

TEST(DrawWorld, EveryOverlayAddsToThePictureOfAGameThatItSuits) {
  std::set<std::string> shown;
  for (const char* name : {"homeland", "maze", "skirmish"}) {
    Scenario scenario = *builtin_scenario(name);
    scenario.shape.width = scenario.shape.height = 25;
    scenario.cities = {std::min(scenario.cities.low, 2), std::min(scenario.cities.low, 2)};
    scenario.workers.effort = Effort::low;
    World world = *new_world(scenario);
    Game game;
    while (world.turn < (scenario.commanders.empty() ? 2 : 25)) game.step(world);
    const auto colours = [&](const WorldStyle& style) {
      const Recorder drawn = picture(world, View::whole(world.grid, 200), style);
      std::vector<std::uint32_t> all;
      for (const auto* shapes : {&drawn.fills, &drawn.lines}) {
        for (const Recorder::Shape& shape : *shapes) all.push_back(shape.rgb);
      }
      return all;
    };
    const auto bare = colours({});
    for (const OverlayKind& kind : overlay_kinds()) {
      if (kind.suits(world) && !shown.contains(kind.name) && colours({{*overlay_named(kind.name)}}) != bare)
        shown.insert(kind.name);
    }
  }
  EXPECT_EQ(shown.size(), overlay_kinds().size()) << testing::PrintToString(shown);
}

TEST(DrawWorld, RulesWithNoLooksStillShowEachTerrainAndFeature) {
  const Rules rules{.terrains = {{.name = "field"}, {.name = "hills"}, {.name = "lake", .water = true}},
                    .features = {{.name = "farm"}, {.name = "mine"}}};
  std::set<std::set<std::uint32_t>> palettes;
  for (int terrain = 0; terrain < 3; ++terrain) {
    for (const Set features : {Set{0}, only(0), only(1)}) {
      World world(rules, *Grid::create({.width = 2, .height = 2}));
      for (Land& land : world.land) land.terrain = terrain, land.features = features;
      std::set<std::uint32_t> palette;
      for (const Recorder::Shape& shape : picture(world).fills) palette.insert(shape.rgb);
      palettes.insert(palette);
    }
  }
  EXPECT_EQ(palettes.size(), 9);
}

TEST(DrawWorld, RoadsAreThinnedButNeverParted) {
  for (const Layout layout : {Layout::square, Layout::diamond_odd_rows, Layout::hex_odd_rows}) {
    const auto [pieces, crossings] = road_pieces(with_roads(Drawing(8, "========"), layout));
    EXPECT_EQ(pieces, 1);
    EXPECT_LT(crossings, 90);
  }
  EXPECT_EQ(road_pieces(with_roads({"==...=",  //
                                    "..==.."})),
            std::pair(2, 3));
}

TEST(DrawWorld, WordsNameTheCitiesTheTurnAndOnRequestEachClaimsWorth) {
  World world = with_roads(Drawing(6, "........"));
  world.turn = 17;
  world.cities = {{.id = {0}, .name = "Ashford", .tile = {1, 1}, .size = 7}};
  world.units = {
      {.id = {1}, .tile = {4, 4}, .tasks = {{.tile = {5, 4}, .job = road, .reason = {.worth = 420}}}}};
  EXPECT_THAT(picture(world).texts, testing::IsSupersetOf({"Ashford", "7"}));
  EXPECT_THAT(picture(world).texts, Contains(HasSubstr("turn 17")));
  EXPECT_THAT(picture(world, {.caption = false}).texts, Not(Contains(HasSubstr("turn"))));
  EXPECT_THAT(picture(world).texts, Not(Contains("420")));
  EXPECT_THAT(picture(world, {{*overlay_named("tasks")}}).texts, Contains("420"));
}

TEST(DrawWorld, OfTwoNamesThatCollideTheLargerCityKeepsItsOwn) {
  World world = with_roads(Drawing(3, "......"));
  world.cities = {{.id = {0}, .name = "Little Snoring", .tile = {2, 1}},
                  {.id = {1}, .name = "Great Snoring", .tile = {3, 1}, .size = 2}};
  EXPECT_THAT(picture(world).texts,
              testing::AllOf(Contains("Great Snoring"), Not(Contains("Little Snoring"))));
}

/// The colour of the last shape that was filled over a point.
std::uint32_t colour_at(const Recorder& canvas, Point point) {
  std::uint32_t colour = 0;
  for (const Recorder::Shape& shape : canvas.fills) {
    std::set<bool> sides;
    for (int i = 0, size = count(shape.points); i < size; ++i) {
      const Point edge = shape.points[(i + 1) % size] - shape.points[i];
      const Point way = point - shape.points[i];
      sides.insert(edge.x * way.y > edge.y * way.x);
    }
    if (sides.size() == 1) colour = shape.rgb;
  }
  return colour;
}

TEST(TrafficPicture, ShowsEveryTileOfALargeUnitADoorAndAQueue) {
  Traffic traffic = test::busy_junction();
  const View view = View::whole(traffic.map().grid(), 1000);
  const auto drawn = [&] {
    Recorder canvas;
    draw_traffic_ground({canvas, view}, traffic);
    draw_movers({canvas, view}, traffic);
    return canvas;
  };
  const Recorder first = drawn();
  for (const Tile tile : traffic.covered({5}))
    EXPECT_EQ(colour_at(first, view.centre(tile) + Point{0, tile.y == 0 ? -6.0F : 6}), player_colour(0).rgb);
  EXPECT_EQ(colour_at(first, view.centre({6, 2})), player_colour(0).rgb);
  std::set<std::string> signs;
  for (int tick = 0; tick < 30; ++tick, traffic.tick())
    std::ranges::copy(drawn().texts, std::inserter(signs, signs.end()));
  EXPECT_THAT(signs, testing::ElementsAre("H", "P", "Q", "U"));
}

TEST(ScoutPicture, ShowsAConeOnTheSideThatIsFaced) {
  const Grid grid = *Grid::create({20, 20});
  const View view = View::whole(grid, 1000);
  Recorder canvas;
  draw_scouts({canvas, view},
              {Belief::blank(grid), {{.tile = {10, 10}, .sight = 5, .facing = 2, .cone = 90}}}, {1});
  ASSERT_EQ(canvas.lines.size(), 1);
  const std::vector<Point>& outline = canvas.lines[0].points;
  EXPECT_LT(distance(outline[outline.size() / 2], view.centre({5, 10})), 1);
}

}  // namespace
}  // namespace reeve::draw
