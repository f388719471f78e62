// A colony directed through the C API alone.
#include "handles.hpp"

namespace reeve::test {
namespace {

/// One row of meadow, with a tree at 0, a colonist at 2 and a sawbench at 7.
struct Clearing {
  Clearing() {
    for (int x = 0; x < grid.width; ++x) {
      auto land = got<reeve_land>(reeve_land_init);
      land.tile = {x, 0};
      land.terrain = index(REEVE_TERRAINS, "meadow");
      land.features = x == 0   ? only(index(REEVE_FEATURES, "tree"))
                      : x == 7 ? only(index(REEVE_FEATURES, "sawbench"))
                               : 0;
      EXPECT_OK(reeve_world_put_land(world, &land));
    }
    auto unit = got<reeve_unit>(reeve_unit_init);
    unit.id = 1;
    unit.tile = {2, 0};
    EXPECT_OK(reeve_world_put_unit(world, &unit));
  }

  [[nodiscard]] std::int32_t index(std::int32_t table, const char* name) const {
    return got<std::int32_t>(reeve_rules_index, rules, table, name);
  }
  void play(int turns) const {
    for (int turn = 0; turn < turns; ++turn) {
      EXPECT_OK(reeve_world_advise(world, 0, REEVE_VILLAGER_AI, nullptr));
      const auto commands = listed<reeve_command>(reeve_world_commands, world);
      EXPECT_OK(reeve_world_apply(world, 0, commands.data(), length_of(commands)));
      EXPECT_OK(reeve_world_end_turn(world));
    }
  }
  [[nodiscard]] std::string why(reeve_tile tile) const {
    EXPECT_OK(reeve_world_review_jobs(world, 0, &tile));
    return said(reeve_world_describe_job, world, 0);
  }

  Owned<reeve_rules> rules = made<reeve_rules>(reeve_rules_create, "colony");
  reeve_grid grid = grid_of(8, 1);
  Owned<reeve_world> world = made<reeve_world>(reeve_world_create, rules, &grid, 1);
  std::array<reeve_tile, 2> yard{{{3, 0}, {4, 0}}};
  reeve_tile tree{0, 0};
  reeve_tile bench{7, 0};
};

TEST(CColonies, AnOrderSaysWhatItLacksAndIsFilledOnceThatIsDesignated) {
  const Clearing game;
  EXPECT_OK(reeve_world_place_stockpile(game.world, 0, game.yard.data(), 2));
  auto order = got<reeve_standing_order>(reeve_standing_order_init);
  order.recipe = game.index(REEVE_RECIPES, "saw planks");
  order.count = 6;
  EXPECT_OK(reeve_world_put_standing_order(game.world, 0, REEVE_NONE, &order, &game.bench, 1));
  EXPECT_EQ(listed<reeve_tile>(reeve_world_standing_order_tiles, game.world, 0, 0), std::vector{game.bench});
  EXPECT_EQ(game.why(game.bench), "saw planks at 7,0: no log, because no tree is designated");
  EXPECT_EQ(listed<reeve_village_job>(reeve_world_jobs, game.world).at(0).hindrance, REEVE_UNDESIGNATED);
  EXPECT_EQ(listed<std::int32_t>(reeve_world_job_lacks, game.world, 0),
            std::vector{game.index(REEVE_ITEMS, "log")});

  EXPECT_EQ(
      got<std::int32_t>(reeve_world_designate, game.world, 0, &game.tree, 1, REEVE_TO_GATHER, 0, everything),
      1);
  const reeve_amount skill{game.index(REEVE_WORK_KINDS, "cut"), 300};
  EXPECT_OK(reeve_world_set_amounts(game.world, REEVE_VILLAGER_SKILLS, 1, &skill, 1));
  game.play(100);
  const auto stock = listed<reeve_amount>(reeve_world_get_goods, game.world, REEVE_STOCK, game.yard[0]);
  ASSERT_EQ(stock.size(), 2U);
  EXPECT_EQ(std::pair(stock[0].count, stock[1].count), std::pair(2, 6));
  EXPECT_TRUE(listed<reeve_standing_order>(reeve_world_standing_orders, game.world, 0).empty());
  EXPECT_TRUE(listed<reeve_designation>(reeve_world_designations, game.world, 0).empty());
  EXPECT_OK(reeve_world_remove_stockpile(game.world, 0, game.yard[1]));
  EXPECT_EQ(listed<reeve_amount>(reeve_world_get_pile, game.world, 0, game.yard[0]).size(), 2U);
}

TEST(CColonies, ThePlayersSayIsReadBackAndSaved) {
  const Clearing game;
  EXPECT_OK(
      reeve_world_place_blueprint(game.world, 0, game.index(REEVE_BUILDINGS, "bed"), game.yard.data(), 2, 3));
  EXPECT_OK(reeve_world_set_area(game.world, 0, 1, "yard", game.yard.data(), 2));
  const reeve_amount logs{game.index(REEVE_ITEMS, "log"), 5};
  EXPECT_OK(reeve_world_set_pile(game.world, 0, {5, 0}, &logs, 1));
  auto unit = got<reeve_unit>(reeve_world_get_unit, game.world, 1);
  unit.keeps_to = 2;
  unit.barred = 1;
  EXPECT_OK(reeve_world_put_unit(game.world, &unit));

  const auto loaded = made<reeve_world>(reeve_world_load, said(reeve_world_save, game.world).c_str());
  EXPECT_EQ(hash_of(loaded), hash_of(game.world));
  EXPECT_EQ(listed<reeve_structure>(reeve_world_structures, loaded).at(0).priority, 3);
  EXPECT_EQ(listed<reeve_tile>(reeve_world_get_footprint, loaded, game.yard[0]), std::vector{game.yard[1]});
  EXPECT_EQ(got<std::int32_t>(reeve_world_area_count, loaded, 0), 2);
  EXPECT_EQ(said(reeve_world_area_name, loaded, 0, 1), "yard");
  EXPECT_EQ(listed<reeve_tile>(reeve_world_piles, loaded, 0), (std::vector<reeve_tile>{{5, 0}}));
  EXPECT_EQ(got<reeve_unit>(reeve_world_get_unit, loaded, 1).keeps_to, 2U);
  EXPECT_EQ(got<std::int32_t>(reeve_world_cancel_jobs, loaded, 0, &game.yard[1], 1), 1);
}

TEST(CColonies, AMistakeIsNamedAndChangesNothing) {
  const Clearing game;
  const std::uint64_t before = hash_of(game.world);
  const std::array<reeve_tile, 2> twice{{{1, 0}, {1, 0}}};
  EXPECT_FAULT(reeve_world_place_blueprint(game.world, 0, 0, twice.data(), 2, 0), REEVE_REFUSED,
               "named twice");
  EXPECT_FAULT(reeve_world_designate(game.world, 0, twice.data(), 1, REEVE_TO_LEAVE, 10, 0, nullptr),
               REEVE_BAD_ARGUMENT, "priority");
  auto order = got<reeve_standing_order>(reeve_standing_order_init);
  order.recipe = game.index(REEVE_RECIPES, "make an axe");
  EXPECT_FAULT(reeve_world_put_standing_order(game.world, 0, REEVE_NONE, &order, twice.data(), 1),
               REEVE_BAD_ARGUMENT, "no place");
  EXPECT_FAULT(reeve_world_remove_standing_order(game.world, 0, 0), REEVE_BAD_ARGUMENT, "index");
  const std::array marks{got<reeve_designation>(reeve_designation_init),
                         got<reeve_designation>(reeve_designation_init)};
  EXPECT_FAULT(reeve_world_set_designations(game.world, 0, marks.data(), 2), REEVE_BAD_ARGUMENT,
               "more than one");
  auto command = got<reeve_command>(reeve_command_init);
  command.kind = REEVE_RAISE;
  command.unit = 1;
  EXPECT_FAULT(
      reeve_world_report(game.world, 0, &command, nullptr, REEVE_NONE, nullptr, REEVE_NONE, REEVE_NONE),
      REEVE_REFUSED, "not set to take reports");
  EXPECT_EQ(hash_of(game.world), before);
}

}  // namespace
}  // namespace reeve::test
