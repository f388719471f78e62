// What tools and bindings need of the C API: layers, pictures, explanations, edits and guarded hooks.
#include "handles.hpp"

namespace reeve::test {
namespace {

using testing::HasSubstr;

int index_of(const reeve_world* world, int table, const char* name) {
  return got<int>(reeve_rules_index, made<reeve_rules>(reeve_world_rules, world), table, name);
}

TEST(CLayers, AWorldMirroredByLayersIsTheOneMirroredByTiles) {
  const auto source = generated("village", 24);
  for (int turn = 0; turn < 60; ++turn) EXPECT_OK(reeve_world_step(source));
  const auto rules = made<reeve_rules>(reeve_world_rules, source);
  const auto grid = got<reeve_grid>(reeve_world_grid, source);
  const auto by_tiles = made<reeve_world>(reeve_world_create, rules, &grid, 1);
  const auto by_layers = made<reeve_world>(reeve_world_create, rules, &grid, 1);
  int taken = 0;
  for (int i = 0; i < 24 * 24; ++i) {
    const auto land = got<reeve_land>(reeve_world_get_land, source, reeve_tile{i % 24, i / 24});
    EXPECT_OK(reeve_world_put_land(by_tiles, &land));
    taken += land.taken;
  }
  EXPECT_GT(taken, 0);

  auto terrain = listed<std::uint8_t>(reeve_world_get_terrain, source);
  std::vector<int> backwards;
  for (int i = got<int>(reeve_rules_count, rules, REEVE_TERRAINS); i-- > 0;) backwards.push_back(i);
  for (std::uint8_t& place : terrain) place = backwards[place];
  EXPECT_OK(
      reeve_world_set_terrain(by_layers, terrain.data(), 24 * 24, backwards.data(), length_of(backwards)));
  for (int feature = 0; feature < got<int>(reeve_rules_count, rules, REEVE_FEATURES); ++feature) {
    const auto layer = listed<std::uint8_t>(reeve_world_get_feature, source, feature);
    EXPECT_OK(reeve_world_set_feature(by_layers, feature, layer.data(), 24 * 24));
  }
  for (int which = 0; which <= REEVE_GROWTH_LAYER; ++which) {
    const auto layer = listed<int>(reeve_world_get_layer, source, which);
    EXPECT_OK(reeve_world_set_layer(by_layers, which, layer.data(), 24 * 24));
  }
  EXPECT_EQ(hash_of(by_layers), hash_of(by_tiles));

  terrain.back() = 200;
  EXPECT_FAULT(reeve_world_set_terrain(by_layers, terrain.data(), 24 * 24, nullptr, 0), REEVE_BAD_ARGUMENT,
               "is 200");
  EXPECT_FAULT(reeve_world_set_terrain(by_layers, terrain.data(), 24, nullptr, 0), REEVE_BAD_ARGUMENT,
               "24 by 24");
  EXPECT_EQ(hash_of(by_layers), hash_of(by_tiles));
}

TEST(CLayers, AMapTakesAndGivesAllItsWeights) {
  const reeve_grid grid = grid_of(3, 2);
  const auto map = made<reeve_map>(reeve_map_create, &grid, nullptr, nullptr, 0);
  const std::vector<std::uint8_t> weights{1, 0, 1, 9, 0, 1};
  EXPECT_OK(reeve_map_set_weights(map, weights.data(), 6));
  EXPECT_EQ(listed<std::uint8_t>(reeve_map_get_weights, map), weights);
  EXPECT_NE(got<int>(reeve_map_region, map, reeve_tile{0, 0}),
            got<int>(reeve_map_region, map, reeve_tile{2, 0}));
  EXPECT_EQ(got<reeve_grid>(reeve_map_grid, map).width, 3);
}

TEST(CPictures, APathOverAGamesOwnMapIsALineThroughItsTiles) {
  const reeve_grid grid = grid_of(4, 1);
  const auto map = made<reeve_map>(reeve_map_create, &grid, nullptr, nullptr, 0);
  const auto search = made<reeve_search>(reeve_search_create);
  const reeve_tile goal{3, 0};
  EXPECT_OK(reeve_search_path(search, map, {0, 0}, &goal, 1, nullptr));
  const auto picture = made<reeve_picture>(reeve_picture_create);
  const reeve_view view{sizeof view, 200, 100, 0, 20, {100, 0}, 1};
  EXPECT_OK(reeve_picture_draw_map(picture, map, search, &view));

  const reeve_shape line = listed<reeve_shape>(reeve_picture_shapes, picture).at(0);
  const std::vector<float> points = listed<float>(reeve_picture_points, picture);
  EXPECT_EQ(line.kind, REEVE_SHAPE_LINE);
  EXPECT_EQ(points.at(2 * line.first), 110);
  EXPECT_EQ(points.at(2 * (line.first + line.points - 1)), 170);
  EXPECT_EQ(got<reeve_tile>(reeve_picture_tile_at, picture, reeve_position{165, 5}), goal);
  EXPECT_EQ(got<reeve_position>(reeve_picture_centre, picture, goal).x, 170);
}

TEST(CPictures, AMapWithNoCaptionFillsItsCanvas) {
  const reeve_grid grid = grid_of(4, 2);
  const auto map = made<reeve_map>(reeve_map_create, &grid, nullptr, nullptr, 0);
  const auto picture = made<reeve_picture>(reeve_picture_create);
  const reeve_view view{sizeof view, 400, 100, 1, 0, {}, 1};
  EXPECT_OK(reeve_picture_draw_map(picture, map, nullptr, &view));
  const auto used = got<reeve_view>(reeve_picture_view, picture);
  EXPECT_NEAR(used.scale, 50, 0.01);
  EXPECT_NEAR(used.origin.x, 100, 0.01);
  EXPECT_NEAR(used.origin.y, 0, 0.01);
}

TEST(CPictures, AWorldHasItsCaptionAndWithoutGroundOnlyItsOverlays) {
  const auto world = generated("homeland", 30);
  EXPECT_OK(reeve_world_step(world));
  const auto picture = made<reeve_picture>(reeve_picture_create);
  EXPECT_OK(reeve_picture_draw_world(picture, world, nullptr, nullptr));
  std::string words;
  for (const reeve_shape& shape : listed<reeve_shape>(reeve_picture_shapes, picture))
    words += shape.kind == REEVE_SHAPE_TEXT ? said(reeve_picture_words, picture, shape.content) : "";
  EXPECT_THAT(words, HasSubstr("homeland"));

  auto view = got<reeve_view>(reeve_picture_view, picture);
  auto style = got<reeve_world_style>(reeve_world_style_init);
  view.ground = 0;
  EXPECT_OK(reeve_picture_draw_world(picture, world, &view, &style));
  EXPECT_TRUE(listed<reeve_shape>(reeve_picture_shapes, picture).empty());
  style.overlays = 1 << REEVE_OVERLAY_TASKS;
  EXPECT_OK(reeve_picture_draw_world(picture, world, &view, &style));
  EXPECT_GT(listed<reeve_shape>(reeve_picture_shapes, picture).size(), 3);
}

TEST(CEditing, AUnitLeavesTheSeaThatIsPaintedUnderItAndSaysWhereItIs) {
  const auto world = generated("homeland", 30);
  const reeve_tile city = listed<reeve_city>(reeve_world_cities, world).at(0).tile;
  const int ocean = index_of(world, REEVE_TERRAINS, "ocean");
  EXPECT_FAULT(reeve_world_paint(world, REEVE_PAINT_TERRAIN, ocean, &city, 1, 0), REEVE_REFUSED,
               "a city stands");
  EXPECT_THAT(said(reeve_world_explain_tile, world, city, 0), HasSubstr("  Size\t"));

  reeve_unit unit = listed<reeve_unit>(reeve_world_units, world).at(0);
  unit.tile = {0, 0};
  EXPECT_OK(reeve_world_put_unit(world, &unit));
  EXPECT_OK(reeve_world_paint(world, REEVE_PAINT_TERRAIN, ocean, &unit.tile, 1, 0));
  const reeve_tile ashore = got<reeve_unit>(reeve_world_get_unit, world, unit.id).tile;
  EXPECT_NE(got<reeve_land>(reeve_world_get_land, world, ashore).terrain, ocean);
  EXPECT_THAT(said(reeve_world_explain_unit, world, unit.id),
              HasSubstr("  Tile\t" + std::to_string(ashore.x) + "," + std::to_string(ashore.y)));
}

TEST(CEditing, AWorldPlaysOnUnderEditedRulesAndRefusesStrangeOnes) {
  const auto world = generated("homeland", 30);
  const std::string text = said(reeve_builtin_text, REEVE_BUILTIN_RULES, "homeland");
  EXPECT_OK(reeve_world_set_rules(
      world, made<reeve_rules>(reeve_rules_create, (text + "[[feature]]\nname = 'henge'").c_str())));
  EXPECT_GT(index_of(world, REEVE_FEATURES, "henge"), 0);
  EXPECT_OK(reeve_world_step(world));
  EXPECT_FAULT(reeve_world_set_rules(world, made<reeve_rules>(reeve_rules_create, "maze")), REEVE_REFUSED,
               "");
}

TEST(CHooks, OneThatUsesOrFreesItsOwnWorldIsRefused) {
  struct Meddler {
    reeve_world* world;
    int refusals = 0;
  };
  const auto world = generated("homeland", 30);
  Meddler meddler{world};
  const auto meddle = [](void* context, const reeve_plot* /*plot*/) {
    Meddler& self = *static_cast<Meddler*>(context);
    if (self.refusals++ > 0) return 0;
    EXPECT_FAULT(reeve_world_step(self.world), REEVE_REFUSED, "a hook cannot use the reeve_world");
    EXPECT_FAULT(reeve_destroy(self.world), REEVE_REFUSED, "a hook cannot use the reeve_world");
    return 0;
  };
  EXPECT_OK(reeve_world_set_empire_gain(world, meddle, &meddler));
  EXPECT_OK(reeve_world_advise(world, 0, REEVE_WORKER_AI, nullptr));
  EXPECT_GT(meddler.refusals, 0);
}

}  // namespace
}  // namespace reeve::test
