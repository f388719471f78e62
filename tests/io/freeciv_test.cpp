#include "reeve/io/freeciv.hpp"

#include <set>

#include "io/freeciv/atlas.hpp"
#include "io/freeciv/section_file.hpp"
#include "reeve/ai/workers.hpp"
#include "reeve/io/files.hpp"
#include "reeve/io/games.hpp"
#include "reeve/io/maps.hpp"
#include "support/freeciv_save.hpp"
#include "world/work.hpp"

namespace reeve {
namespace {

using freeciv::SectionFile;
using test::FreecivSave;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAre;

constexpr UnitId first{200};
constexpr UnitId second{201};

TEST(FreecivSectionFile, ReadsListsTablesAndFlatKeysAndEditsOnlyWhatIsAsked) {
  const std::string text = R"(; comment
[one]
name = _("?unit:Workers") # another
flags = "a, b",
        "say \"c\"\\"
t = { "id", "vec", "vec,1"
  1, 5, 6, 7
}
t1.id=2
)";
  const SectionFile file("f", text);
  EXPECT_EQ(file["one"]["name"].text(), "Workers");
  EXPECT_THAT(file["one"].names("flags"), ElementsAre("a, b", R"(say \"c\"\\)"));
  const freeciv::Table table = file["one"].table("t");
  ASSERT_EQ(table.rows.size(), 2);
  EXPECT_EQ(table.rows[0]["vec"].raw, "5, 6, 7");
  EXPECT_EQ(file.edited({{table.rows[1]["id"].raw, "33"}}), text.substr(0, text.size() - 2) + "33\n");
}

// Freeciv's own arithmetic: its directions hold in slanted coordinates, unless the map is plain squares.
Tile native_step(Tile from, int right, int down, bool slanted) {
  if (!slanted) return {(from.x + right + 6) % 6, (from.y + down + 8) % 8};
  const int y = from.y + right + down + 8;
  return {(from.x + (from.y + 9) / 2 + right - (y + 1) / 2 + 6) % 6, y % 8};
}

TEST(FreecivAtlas, EveryKeypadDirectionLeadsWhereTheServerGoes) {
  const std::map<std::string, std::string> digits{
      {"", "12346789"}, {"|ISO", "12346789"}, {"|HEX", "124689"}, {"|ISO|HEX", "234678"}};
  for (const auto& [topology, legal] : digits) {
    const freeciv::Atlas atlas = *freeciv::Atlas::create(6, 8, "WRAPX|WRAPY" + topology);
    for (int index = 0; index < atlas.grid().size(); ++index) {
      const Tile from = atlas.grid().tile(index);
      std::set<char> used;
      for (const auto& next : atlas.grid().neighbours(from)) {
        const int key = *used.insert(atlas.digit(from, next.tile)).first - '1';
        ASSERT_EQ(atlas.native(next.tile),
                  native_step(atlas.native(from), key % 3 - 1, 1 - key / 3, !topology.empty()));
      }
      ASSERT_EQ(std::string(used.begin(), used.end()), legal) << topology;
    }
  }
}

class Freeciv : public testing::Test {
 protected:
  void SetUp() override { REQUIRE_FREECIV(); }

  Result<FreecivGame> read(const std::string& text, const FreecivSettings& settings = {}) {
    return FreecivGame::read(scratch.write("in.sav", text), settings);
  }

  World& load(const std::string& text) {
    game.emplace(read(text));
    if (!*game) throw std::runtime_error(game->error().message());
    return (*game)->world();
  }
  World& load() { return load(save.text()); }

  std::vector<int> yield_at(Tile tile, bool centre = false) {
    const World& world = load();
    const Yields all = land_yield(world.rules, world.land[tile], world.cities[0].traits, centre);
    return {all.begin(), all.begin() + 3};
  }

  std::vector<std::string> jobs_at(Tile tile, UnitId unit = first) {
    const World& world = load();
    std::vector<std::string> names;
    for (int job = 0; job < std::ssize(world.rules.jobs); ++job) {
      if (can_work(world, *world.find(unit), tile, job, false)) names.push_back(world.rules.jobs[job].name);
    }
    return names;
  }

  /// A job, and the turn until which the worker may wait for it to become possible.
  struct Wish {
    const char* job;
    Tile tile;
    int arrive = 0;
  };

  /// Writes a plan for each unit in turn, and returns their orders as "kinds directions activities".
  std::vector<std::string> orders_for(const std::vector<std::vector<Wish>>& plans) {
    const World& world = load();
    Advice advice;
    for (const std::vector<Wish>& wishes : plans) {
      Advice::Plan& plan = advice.plans.emplace_back(UnitId{first.value + std::ssize(advice.plans)});
      for (const Wish& wish : wishes) {
        plan.tasks.push_back({.aim = Aim::work,
                              .tile = wish.tile,
                              .job = named(world.rules.jobs, wish.job),
                              .arrive = wish.arrive});
      }
    }
    ordered = *(*game)->write(scratch.path("out.sav"), advice);
    std::vector<std::string> orders;
    for (int i = 0; i < std::ssize(plans); ++i)
      orders.push_back(written(i, "orders_list") + " " + written(i, "dir_list") + " " +
                       written(i, "activity_list"));
    return orders;
  }

  std::string written(int unit, const char* column) {
    const SectionFile file(scratch.path("out.sav"));
    std::string cell(file["player0"].table("u").rows[unit][column].raw);
    std::erase(cell, '"');
    return cell;
  }

  test::Scratch scratch;
  FreecivSave save{.terrain = {" gggfggggg",  //
                               " ggphggggg",  //
                               " gggdggggg"},
                   .cities = {{{2, 1}}},
                   .units = {{{2, 1}}}};
  std::optional<Result<FreecivGame>> game;
  std::vector<Advice::Plan> ordered;
};

TEST_F(Freeciv, YieldsFollowTheGovernmentAndTheExtras) {
  save.extras = {{"Irrigation", {{3, 1}}}, {"Road", {{3, 1}, {4, 1}}}, {"Wheat", {{3, 1}, {3, 0}}},
                 {"Mine", {{4, 1}}},       {"Railroad", {{4, 1}}},     {"Pollution", {{4, 0}}}};
  EXPECT_THAT(yield_at({3, 1}), ElementsAre(4, 1, 1));
  EXPECT_THAT(yield_at({3, 0}), ElementsAre(2, 0, 0)) << "wheat counts only on plains";
  EXPECT_THAT(yield_at({4, 1}), ElementsAre(1, 4, 0));
  EXPECT_THAT(yield_at({4, 0}), ElementsAre(1, 1, 0));
  EXPECT_THAT(yield_at({2, 1}, true), ElementsAre(3, 1, 0));
  save.government = "Despotism";
  EXPECT_THAT(yield_at({3, 1}), ElementsAre(3, 1, 1));
  save.government = "Republic";
  EXPECT_THAT(yield_at({3, 1}), ElementsAre(4, 1, 2));
}

TEST_F(Freeciv, ABuildingChangesOnlyItsOwnCitysTiles) {
  save.cities = {{{2, 1}, 1, {"Harbour", "Supermarket"}}, {{7, 1}}};
  save.extras = {{"Irrigation", {{1, 1}}}, {"Farmland", {{1, 1}}}};
  EXPECT_THAT(yield_at({0, 0}), ElementsAre(2, 0, 2));
  EXPECT_THAT(yield_at({1, 1}), ElementsAre(4, 0, 0));
  std::swap(save.cities[0], save.cities[1]);
  EXPECT_THAT(yield_at({0, 0}), ElementsAre(1, 0, 2));
}

TEST_F(Freeciv, JobsFollowTechsWaterAndTheKindOfWorker) {
  save.units.push_back({{2, 1}, 0, "Engineers"});
  save.extras = {{"River", {{8, 0}}}, {"Road", {{6, 2}}}, {"Irrigation", {{6, 2}}}, {"Pollution", {{4, 2}}}};
  EXPECT_THAT(jobs_at({1, 1}), UnorderedElementsAre("irrigation", "road", "plant"));
  EXPECT_THAT(jobs_at({2, 0}, second), UnorderedElementsAre("road", "plant", "transform"));
  EXPECT_THAT(jobs_at({9, 1}), Not(Contains("irrigation"))) << "water does not flow diagonally";
  EXPECT_THAT(jobs_at({8, 0}), UnorderedElementsAre("irrigation", "plant"));
  EXPECT_THAT(jobs_at({4, 2}), UnorderedElementsAre("road", "clean pollution"));
  save.techs = {"Bridge Building", "Construction", "Railroad", "Refrigeration"};
  EXPECT_THAT(jobs_at({8, 0}), Contains("road"));
  EXPECT_THAT(jobs_at({4, 2}), Contains("oil well"));
  EXPECT_THAT(jobs_at({6, 2}), UnorderedElementsAre("railroad", "farmland", "plant"));
  EXPECT_THAT((*game)->notes(), Contains(HasSubstr("water into land")));
}

TEST_F(Freeciv, Civ2civ3AllowsFarmlandInTheDesertOnlyOnARiverOrAnOasis) {
  save.ruleset = "civ2civ3";
  save.techs = {"Refrigeration", "Electricity"};
  EXPECT_THAT(jobs_at({4, 2}), Contains("irrigation")) << "electricity needs no water";
  save.extras = {{"Irrigation", {{4, 2}}}};
  EXPECT_THAT(jobs_at({4, 2}), Not(Contains("farmland")));
  save.extras["Oasis"] = {{4, 2}};
  EXPECT_THAT(jobs_at({4, 2}), Contains("farmland"));
}

TEST_F(Freeciv, CitiesGetTheirCapsTastesAndGranaries) {
  save.cities = {{{2, 1}, 3, {"Palace", "Temple"}}, {{7, 1}, 2, {"Granary"}}};
  const World& world = load();
  EXPECT_EQ(world.cities[0].max_worked, 5);
  EXPECT_EQ(world.cities[1].max_worked, 4);
  EXPECT_EQ(world.cities[0].max_size, 8);
  EXPECT_EQ((*world.cities[0].taste)[1] / 10, 75) << "the palace adds half to shields";
  EXPECT_EQ((*world.cities[1].taste)[2], 165)
      << "corruption takes a quarter at five steps, less its rounding";
  EXPECT_EQ(world.cities[1].reserve.at(2), 20);
  EXPECT_EQ(world.cities[0].reserve.at(2), 0);
}

TEST_F(Freeciv, AGranaryShortensTheNextGrowth) {
  const auto size_after_30_turns = [&] {
    World& world = load();
    for (int turn = 0; turn < 30; ++turn) end_turn(world);
    return world.cities[0].size;
  };
  const int without = size_after_30_turns();
  save.cities[0].buildings = {"Granary"};
  EXPECT_GT(size_after_30_turns(), without);
}

TEST_F(Freeciv, ABuildingThatIsNearlyDoneCountsAlready) {
  save.cities[0].building = "Harbour";
  EXPECT_THAT(yield_at({0, 0}), ElementsAre(1, 0, 2));
  save.cities[0].shields = 55;
  EXPECT_THAT(yield_at({0, 0}), ElementsAre(2, 0, 2));
}

TEST_F(Freeciv, PlansCountOnTheTechInResearchAndOrdersDoNot) {
  save.extras = {{"River", {{2, 0}}}};
  save.units = {{{2, 0}}};
  save.research = "Bridge Building";
  save.bulbs = 200;
  World& world = load();
  ASSERT_EQ(world.players[0].expected.size(), 1);
  EXPECT_EQ(world.players[0].expected[0].turn, 11 + 3) << "it is the seventh tech of its line, and costs 226";
  world.players[0].workers.weights = {0, 0, 1};
  world.cities[0].worked = {{2, 0}};
  const Advice advice = WorkerAi().advise(world, 0, {.review_all = true});
  const auto is_bridge = [&](const Task& task) {
    return task.tile == Tile{2, 0} && world.rules.jobs[task.job].name == "road";
  };
  const auto bridge = std::ranges::find_if(advice.plans[0].tasks, is_bridge);
  ASSERT_NE(bridge, advice.plans[0].tasks.end());
  EXPECT_GE(bridge->arrive, 14);
  EXPECT_TRUE(std::ranges::none_of((*(*game)->write(scratch.path("out.sav"), advice))[0].tasks, is_bridge));
}

TEST_F(Freeciv, TheLocksAndWeightsOfALiveGameHoldForItsSave) {
  const WorkerPolicy& policy =
      load(test::replaced(save.text(), "[script]\n",
                          "[script]\nvars=$reeve_ledger=\"units:;locked:3,2;weights:3,2,1;replace:0;\"\n$\n"))
          .players[0]
          .workers;
  EXPECT_THAT(policy.locked, ElementsAre(Tile{3, 2}));
  EXPECT_EQ(policy.weights, (Yields{3, 2, 1}));
}

TEST_F(Freeciv, TheMirrorHoldsOnlyWhatThePlayerKnows) {
  save.undiscovered = {{9, 0}};
  save.relation = "War";
  save.units.push_back({{4, 0}, 1, "Warriors"});
  save.units.push_back({{8, 2}, 1, "Warriors"});
  const World& world = load();
  EXPECT_EQ(world.rules.terrains[world.land[(Tile{9, 0})].terrain].name, "Undiscovered");
  ASSERT_NE(world.find(second), nullptr);
  EXPECT_EQ(world.rules.units[world.find(second)->type].range, 1);
  EXPECT_EQ(world.find(UnitId{202}), nullptr);
  EXPECT_EQ(world.players[0].enemies, only(1));
  EXPECT_THAT(world.players[0].workers.avoided, Contains(Tile{3, 1}));
}

TEST_F(Freeciv, WorkersLeaveAnAllysLandAndHutsAlone) {
  save.relation = "Alliance";
  save.foreign = {{9, 1}};
  save.extras = {{"Hut", {{6, 0}}}};
  const WorkerPolicy& policy = load().players[0].workers;
  EXPECT_THAT(policy.locked, ElementsAre(Tile{9, 1}));
  EXPECT_THAT(policy.avoided, ElementsAre(Tile{6, 0}));
}

TEST_F(Freeciv, AVeteranEngineerWorksFaster) {
  save.ruleset = "civ2civ3";
  save.units = {{{2, 1}}, {{2, 1}, 0, "Engineers", {{"veteran", "1"}}}};
  const World& world = load();
  EXPECT_EQ(world.rules.units[world.find(second)->type].work,
            3 * world.rules.units[world.find(first)->type].work);
}

TEST_F(Freeciv, APlanBecomesOrdersAndComesBackAsTasks) {
  EXPECT_THAT(orders_for({{{"irrigation", {1, 1}}, {"road", {1, 1}}, {"cultivate", {4, 0}}}}),
              ElementsAre(testing::MatchesRegex(R"(maammma 4\?\?[369]{3}\? \?iR\?\?\?i)")));
  EXPECT_EQ(written(0, "sub_tgt_vec"), "-1,0,5,-1,-1,-1,-1");
  EXPECT_EQ(written(0, "ai"), "FALSE");
  const World& world = load(scratch.read("out.sav"));
  std::vector<std::pair<std::string, Tile>> tasks;
  for (const Task& task : world.find(first)->tasks)
    tasks.emplace_back(world.rules.jobs[task.job].name, task.tile);
  EXPECT_THAT(tasks, ElementsAre(std::pair("irrigation", Tile{1, 1}), std::pair("road", Tile{1, 1}),
                                 std::pair("cultivate", Tile{4, 0})));
}

TEST_F(Freeciv, EverythingButTheTableOfUnitsStaysByteForByte) {
  orders_for({{{"road", {3, 1}}}});
  const std::string before = save.text();
  const std::string after = scratch.read("out.sav");
  EXPECT_EQ(after.substr(0, after.find("\"sub_tgt_vec\"")), before.substr(0, before.find("\"sub_tgt_vec\"")));
  EXPECT_EQ(after.substr(after.find("\nc={")), before.substr(before.find("\nc={")));
}

TEST_F(Freeciv, ABusyWorkerIsNotToldItsJobAgain) {
  save.units = {{{4, 1}, 0, "Workers", {{"activity", "2"}, {"activity_tgt", "1"}, {"activity_count", "40"}}}};
  EXPECT_EQ(load().find(first)->progress, 50);
  EXPECT_THAT(orders_for({{{"mine", {4, 1}}, {"road", {4, 1}}}}), ElementsAre("a ? R"));
  EXPECT_EQ(written(0, "activity_count"), "40");
}

TEST_F(Freeciv, ASentryIsWokenForItsOrders) {
  save.units[0].cells = {{"activity", "4"}};
  EXPECT_THAT(orders_for({{{"road", {2, 1}}}}), ElementsAre("a ? R"));
  EXPECT_EQ(written(0, "activity"), "0");
}

TEST_F(Freeciv, WorkersWithOtherBusinessKeepIt) {
  save.units = {{{5, 1}, 0, "Workers", {{"activity", "5"}, {"activity_tgt", "10"}}},
                {{0, 1}, 0, "Workers", {{"transported_by", "7"}}},
                {{6, 1},
                 0,
                 "Settlers",
                 {{"orders_length", "1"}, {"orders_list", "\"p\""}, {"activity_list", "\"?\""}}}};
  orders_for({});
  EXPECT_THAT(ordered, IsEmpty());
  EXPECT_EQ(scratch.read("out.sav"), save.text());
}

TEST_F(Freeciv, AListEndsWhereTheWorkerWouldHaveToWaitForWater) {
  save.units = {{{1, 0}}, {{2, 0}}};
  EXPECT_THAT(orders_for({{{"irrigation", {1, 0}}}, {{"road", {2, 0}}, {"irrigation", {2, 0}, 16}}}),
              ElementsAre("a ? i", "a ? R"));
  EXPECT_EQ(ordered[1].tasks.size(), 1);
}

TEST_F(Freeciv, AWorkerThatArrivesATurnBeforeTheWaterPauses) {
  save.units = {{{1, 0}}, {{7, 0}}};
  save.terrain[0] = " ggggggggg";
  EXPECT_THAT(orders_for({{{"irrigation", {1, 0}}}, {{"irrigation", {2, 0}, 16}}})[1],
              testing::StartsWith("mmmmmwa "));
}

TEST_F(Freeciv, NobodyCountsOnAnotherWorkerWhileAnEngineerMayBePromoted) {
  save.ruleset = "civ2civ3";
  save.units = {{{1, 0}}, {{2, 0}}};
  const std::vector<std::vector<Wish>> plans{
      {{"irrigation", {1, 0}}}, {{"road", {2, 0}}, {"road", {2, 1}}, {"irrigation", {2, 0}, 16}}};
  EXPECT_THAT(orders_for(plans)[1], testing::EndsWith("i"));
  save.units.push_back({{9, 2}, 0, "Engineers"});
  EXPECT_THAT(orders_for(plans)[1], Not(HasSubstr("i")));
}

TEST_F(Freeciv, AHelperJoinsInChangingTheTerrainUnlessThatMayBeDoneBeforeItComes) {
  save.ruleset = "civ2civ3";
  save.terrain = {" gggggggggggggg", " gggggggggggggg"};
  save.units = {{{1, 0}}, {{2, 0}}, {{9, 0}}, {{14, 1}, 0, "Engineers"}};
  const std::vector<Wish> plant{{"plant", {1, 0}}};
  const std::vector<std::string> orders = orders_for({plant, plant, plant});
  EXPECT_THAT(orders[1], testing::EndsWith("m"));
  EXPECT_THAT(orders[2], Not(HasSubstr("a")));
  save.units[0].cells = {{"activity", "2"}, {"activity_count", "130"}};
  EXPECT_THAT(orders_for({plant, plant})[1], Not(HasSubstr("a"))) << "it has a turn to go";
}

TEST_F(Freeciv, TasksGetTheTurnsThatTheirOrdersWillTake) {
  save.extras = {{"Road", {{2, 1}, {3, 2}, {4, 2}}}};
  orders_for({{{"road", {5, 2}}, {"road", {6, 2}}}});
  EXPECT_THAT(ordered[0].tasks,
              ElementsAre(testing::Field(&Task::finish, 14), testing::Field(&Task::finish, 17)));
}

TEST_F(Freeciv, TwoWorkersNeverMineAndIrrigateOneTile) {
  save.extras = {{"River", {{4, 1}}}};
  save.units = {{{4, 1}}, {{4, 1}}};
  EXPECT_THAT(orders_for({{{"mine", {4, 1}}}, {{"irrigation", {4, 1}}}}), ElementsAre("a ? m", "- - -"));
}

TEST_F(Freeciv, AMistakeNamesTheFileTheLineAndTheCause) {
  const auto error_with = [&](const std::string& from, const std::string& to) {
    std::string text = save.text();
    const auto line = 1 + std::count(text.begin(), text.begin() + std::ptrdiff_t(text.find(from)), '\n');
    const Result<FreecivGame> result = read(text.replace(text.find(from), from.size(), to));
    if (result) return std::string("accepted");
    EXPECT_EQ(result.error().file, scratch.path("in.sav"));
    EXPECT_EQ(result.error().line, line) << result.error().cause;
    return result.error().cause;
  };
  EXPECT_THAT(error_with("version=40", "version=70"), HasSubstr("save version 70 is unknown"));
  EXPECT_THAT(error_with("\"classic\"", "\"mine\""), HasSubstr("the rule set \"mine\" is not in"));
  EXPECT_THAT(error_with(" ggphggggg", " ggp"), HasSubstr("4 tiles, but the map is 10 wide"));
  EXPECT_THAT(error_with(" ggphggggg", " ggpZggggg"), HasSubstr("'Z'"));
  EXPECT_THAT(error_with("200,2,1", "200,12,1"), HasSubstr("x is 12"));
  EXPECT_THAT(error_with("\"Workers\"", "\"Gnomes\""), HasSubstr("no unit \"Gnomes\""));
  EXPECT_THAT(error_with("phase=1", "phase 1"), HasSubstr("key=value"));
  EXPECT_THAT(read(save.text(), {.player = "Cy"}).error().cause, HasSubstr("only 0 (Ada), 1 (Ben)"));
  EXPECT_EQ(read(save.text(), {.player = "ben"})->player(), 1);
}

TEST_F(Freeciv, ADamagedSaveIsReadOrRefusedButNeverCrashes) {
  const std::string whole = save.text();
  Random random{1};
  int refused = 0;
  for (int i = 0; i < 100; ++i) {
    std::string text = whole;
    const int at = random.below(static_cast<int>(text.size()));
    if (i % 4 == 0) text.resize(at);
    if (i % 4 != 0) text[at] = "9-\",\n{}=[$"[random.below(10)];
    const Result<FreecivGame> result = read(text);
    refused += result && result->write(scratch.path("out.sav"), {}) ? 0 : 1;
  }
  EXPECT_GT(refused, 50);
}

TEST_F(Freeciv, EveryInstalledRuleSetLoads) {
  save.extras.clear();
  save.terrain = {"ggg", "ggg"};
  save.units = {{{2, 1}, 0, "Settlers"}};
  for (const char* name : {"civ1", "civ2", "civ2civ3", "classic", "experimental", "multiplayer", "sandbox"}) {
    save.ruleset = name;
    EXPECT_THAT(jobs_at({1, 1}), Contains("road")) << name;
  }
}

TEST_F(Freeciv, AMapTakesTheTerrainsAndFeaturesOfOtherRules) {
  save.extras = {{"River", {{3, 1}}}, {"Hut", {{3, 1}}}};
  const Rules rules = *read_rules("homeland");
  const World world = *read_freeciv_map(scratch.write("map.sav", save.text()), rules);
  EXPECT_TRUE(rules.terrains[world.land[0].terrain].water);
  EXPECT_EQ(world.land[(Tile{3, 1})], (Land{.features = only(named(rules.features, "river")),
                                            .terrain = std::uint8_t(named(rules.terrains, "plains"))}));
}

TEST_F(Freeciv, AsAMapForPathsTheSeaIsAWallAndHillsAreSlow) {
  const CostMap map = *read_map(scratch.write("map.sav", save.text()));
  EXPECT_EQ(map.weight({0, 1}), wall);
  EXPECT_EQ(map.weight({3, 1}), plain);
  EXPECT_EQ(map.weight({4, 1}), 2);
}

TEST(LongFreecivGames, EveryPlayerOfARealGameGetsASoundMirror) {
  REQUIRE_FREECIV();
  REQUIRE_DATA();
  for (const char* name : {"civ2civ3_turn80.sav.xz", "classic_turn230.sav.xz"}) {
    for (const char* player : {"0", "1", "2", "3", "4", "5"}) {
      Result<FreecivGame> game = FreecivGame::read(test::data_folder() / "freeciv/games" / name, {player});
      ASSERT_TRUE(game) << game.error().message();
      EXPECT_TRUE(check(game->world()));
    }
  }
}

}  // namespace
}  // namespace reeve
