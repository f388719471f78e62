// One small game in the form of each version of Freeciv.
#include "io/freeciv/section_file.hpp"
#include "reeve/io/games.hpp"
#include "support/freeciv_mod.hpp"

namespace reeve {
namespace {

using test::FreecivMod;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;

/// Plans for the first worker to irrigate, clean and cultivate, and returns the save with its orders.
std::string with_three_jobs(const FreecivMod& mod) {
  FreecivGame game = mod.game();
  Advice advice;
  Advice::Plan& plan = advice.plans.emplace_back(UnitId{200});
  for (const auto& [job, tile] :
       {std::pair("irrigation", Tile{1, 1}), {"clean pollution", {2, 0}}, {"cultivate", {3, 0}}})
    plan.tasks.push_back({.aim = Aim::work, .tile = tile, .job = named(game.world().rules.jobs, job)});
  EXPECT_TRUE(game.write(mod.scratch.path("out.sav"), advice));
  return mod.scratch.read("out.sav");
}

class EachFreeciv : public testing::TestWithParam<int> {
 protected:
  FreecivMod mod{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(Saves, EachFreeciv, testing::Values(40, 50, 60));

TEST_P(EachFreeciv, HasTheSameJobs) {
  mod.save.extras = {{"River", {{4, 1}}}, {"Pollution", {{2, 0}}}};
  EXPECT_THAT(mod.jobs_at({1, 1}), ElementsAre(Pair("irrigation", 5), Pair("road", 2)));
  EXPECT_THAT(mod.jobs_at({2, 0}), ElementsAre(Pair("clean pollution", 4), Pair("road", 2)));
  EXPECT_THAT(mod.jobs_at({3, 0}), ElementsAre(Pair("cultivate", 6), Pair("road", 2)));
  EXPECT_THAT(mod.jobs_at({4, 1}), IsEmpty());
  mod.save.techs = {"Bridge Building"};
  EXPECT_THAT(mod.jobs_at({4, 1}), ElementsAre(Pair("road", 2)));
  EXPECT_THAT(mod.game().notes(), IsEmpty());
}

TEST_P(EachFreeciv, CelebrationLiftsThePenaltyOfDespotism) {
  mod.save.extras = {{"Irrigation", {{1, 1}}}};
  mod.save.cities[0].size = 3;
  const auto food = [&](const std::string& text) {
    const World world = mod.game(text).world();
    return land_yield(world.rules, world.land[(Tile{1, 1})], world.cities[0].traits, false)[0];
  };
  EXPECT_EQ(food(mod.save.text()), 3);
  mod.save.government = "Despotism";
  EXPECT_EQ(food(mod.save.text()), 2);
  EXPECT_EQ(food(mod.save.text() + "[player0]\nc0.was_happy=TRUE\n"), 3);
}

TEST_P(EachFreeciv, AMapWrapsAsItsSettingsSay) {
  const auto shape = [&] {
    return read_freeciv_map(mod.scratch.write("map.sav", mod.save.text()), *read_rules("homeland"))
        ->grid.shape();
  };
  EXPECT_FALSE(shape().wrap_x);
  (GetParam() < 60 ? mod.save.topology : mod.save.wrap) = "WRAPX";
  EXPECT_TRUE(shape().wrap_x);
  EXPECT_FALSE(shape().wrap_y);
}

TEST_P(EachFreeciv, OrdersComeBackAsTasks) {
  mod.save.extras = {{"Pollution", {{2, 0}}}};
  const World world = mod.game(with_three_jobs(mod)).world();
  std::vector<std::pair<std::string, Tile>> tasks;
  for (const Task& task : world.find(UnitId{200})->tasks)
    tasks.emplace_back(world.rules.jobs[task.job].name, task.tile);
  EXPECT_THAT(tasks, ElementsAre(Pair("irrigation", Tile{1, 1}), Pair("clean pollution", Tile{2, 0}),
                                 Pair("cultivate", Tile{3, 0})));
}

TEST_P(EachFreeciv, AWorkerGoesOnClearingItsForest) {
  mod.save.units = {
      {{3, 0}, 0, "Workers", {{"activity", GetParam() < 50 ? "3" : "7"}, {"activity_count", "20"}}}};
  const World world = mod.game().world();
  EXPECT_EQ(world.find(UnitId{200})->job, named(world.rules.jobs, "cultivate"));
  EXPECT_EQ(world.find(UnitId{200})->progress, 30);
}

TEST_P(EachFreeciv, ASaveIsCompressedOnlyAsItsServerCanLoad) {
  const FreecivGame game = mod.game();
  EXPECT_TRUE(game.write(mod.scratch.path("out.sav.xz"), {}));
  const auto written = game.write(mod.scratch.path("out.sav.zst"), {});
  EXPECT_EQ(std::filesystem::exists(mod.scratch.path("out.sav.zst")), GetParam() >= 50);
  EXPECT_THAT(written ? "written" : written.error().cause,
              HasSubstr(GetParam() >= 50 ? "written" : "3.0 cannot load zstd"));
}

TEST_P(EachFreeciv, DiplomacyIsReadPastARemovedPlayer) {
  mod.save.relation = "War";
  std::string text = test::replaced(mod.save.text(), "[player1]", "[player2]");
  text = test::replaced(text, "\"War\"\n\"War\"\n}\n", "\"War\"\n}\ndiplstate2.current=\"Alliance\"\n");
  const World world = mod.game(text).world();
  EXPECT_EQ(world.players[0].allies, only(2));
  EXPECT_EQ(world.players[0].enemies, 0);
}

TEST(FreecivVersions, FromThreeOneAJobIsAnActionOnATile) {
  for (const int version : {50, 60}) {
    FreecivMod mod(version);
    mod.save.extras = {{"Pollution", {{2, 0}}}};
    mod.save.units.push_back({{4, 1}, 0, "Workers", {{"transported_by", "7"}}});
    const freeciv::SectionFile file("out", with_three_jobs(mod));
    const freeciv::Table units = file["player0"].table("u");
    const freeciv::Record& worker = units.rows[0];
    EXPECT_EQ(worker["orders_list"].text(), "mpmpmp");
    EXPECT_EQ(worker["activity_list"].text(), "??????");
    EXPECT_EQ(worker["action_vec"].raw, version == 50 ? "-1,4,-1,6,-1,1" : "-1,4,-1,7,-1,1");
    EXPECT_EQ(worker["tgt_vec"].raw, "-1,6,-1,2,-1,3");
    EXPECT_EQ(worker["sub_tgt_vec"].raw, "-1,0,-1,3,-1,-1");
    EXPECT_EQ(worker["server_side_agent"].raw, "0");
    EXPECT_EQ(units.rows[1]["server_side_agent"].raw, "1");
    EXPECT_EQ(units.rows[1]["tgt_vec"].raw, "-1,-1,-1,-1,-1,-1");
    EXPECT_EQ(file["player0"].number("orders_max_length", -1), version == 50 ? -1 : 6);
  }
}

TEST(FreecivVersions, AUnitOnItsWayToFoundACityIsLeftToIt) {
  FreecivMod mod(50);
  const auto taken_over = [&](const char* kind, const char* direction, const char* action) {
    mod.save.units[0].cells = {{"orders_length", "1"},
                               {"orders_list", kind},
                               {"dir_list", direction},
                               {"activity_list", "\"?\""},
                               {"action_vec", action}};
    return mod.game().world().find(UnitId{200})->automated;
  };
  EXPECT_FALSE(taken_over("\"p\"", "\"?\"", "0"));
  EXPECT_TRUE(taken_over("\"p\"", "\"?\"", "3"));
  EXPECT_TRUE(taken_over("\"x\"", "\"6\"", "-1")) << "a goto is only a move";
}

TEST(FreecivVersions, ARuleSetOfAnotherVersionIsRefusedForOrders) {
  FreecivMod mod(50);
  mod.save.version = 40;
  EXPECT_THAT(mod.refusal(mod.save.text()),
              HasSubstr("terrain.ruleset:2: this rule set is of Freeciv 3.1, and the save of 3.0"));
  mod.edit("terrain", "format_version=20", "format_version=40");
  EXPECT_THAT(mod.refusal(mod.save.text()), HasSubstr("rule set format 40 is unknown"));
}

TEST(FreecivVersions, Freeciv21IsRefusedByName) {
  FreecivMod mod(50);
  const std::string text = mod.save.text();
  EXPECT_EQ(mod.refusal(text + "[random]\nindex_J=23\n"), "accepted");
  EXPECT_THAT(mod.refusal(text + "[random]\nstate=\"1 2 3\"\n"), HasSubstr("a save of Freeciv21"));
  EXPECT_THAT(mod.refusal(test::replaced(text, "Found City", "Recycle Unit")),
              HasSubstr("a save of Freeciv21"));
  mod.edit("terrain", "[datafile]", "[datafile]\noptions='+Freeciv-ruleset-Devel-2017.Jan.02'");
  EXPECT_THAT(mod.refusal(text), HasSubstr("a rule set of Freeciv21"));
}

}  // namespace
}  // namespace reeve
