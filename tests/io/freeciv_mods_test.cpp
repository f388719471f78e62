// How a rule set is found and read.
#include <cstdlib>

#include "reeve/io/maps.hpp"
#include "support/freeciv_mod.hpp"
#include "world/ground/gait.hpp"

namespace reeve {
namespace {

using test::FreecivMod;
using testing::Contains;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Key;
using testing::Not;

/// Sets a variable of the environment for as long as it lasts.
class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = std::getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};

class FreecivMods : public testing::Test {
 protected:
  /// By the rule set that the search path leads to; 0 if there is none.
  [[nodiscard]] int cost_of_forest() const {
    const Result<CostMap> map = read_map(mod.scratch.write("map.sav", mod.save.text()));
    return map ? map->weight({3, 0}) : 0;
  }

  FreecivMod mod{50};
};

TEST_F(FreecivMods, AreFoundAtHomeUnlessTheDataPathIsSet) {
  const Variable home("HOME", mod.scratch.path("home"));
  const Variable unset("FREECIV_DATA_PATH", "");
  mod.install("home/.freeciv/3.0");
  EXPECT_EQ(cost_of_forest(), 0) << "each version has a folder of its own";
  mod.install("home/.freeciv/3.1");
  EXPECT_EQ(cost_of_forest(), 2);
  EXPECT_TRUE(FreecivGame::read(mod.scratch.path("map.sav")));
  mod.put("first/mod/terrain.ruleset",
          test::replaced(mod.parts["terrain"], "movement_cost=2", "movement_cost=3"));
  const Variable path("FREECIV_DATA_PATH", mod.scratch.path("first") + ":~/.freeciv/3.1");
  EXPECT_EQ(cost_of_forest(), 3) << "each file is looked for on its own";
}

TEST_F(FreecivMods, TheFolderOfAnotherVersionIsPassedOver) {
  FreecivMod older(40);
  older.edit("terrain", "movement_cost=2", "movement_cost=3");
  older.install("data");
  mod.install("data");
  const Variable path("FREECIV_DATA_PATH", older.scratch.path("data") + ":" + mod.scratch.path("data"));
  EXPECT_EQ(cost_of_forest(), 2);
  EXPECT_TRUE(FreecivGame::read(mod.scratch.path("map.sav")));
}

TEST_F(FreecivMods, AFolderThatIsNamedWinsOverTheDataPathEvenIfItIsTheUsualOne) {
  REQUIRE_FREECIV();
  const Variable path("FREECIV_DATA_PATH", mod.scratch.path("nowhere"));
  const test::FreecivSave classic{.terrain = {"gg"}, .cities = {{{0, 0}}}, .units = {{{0, 0}}}};
  std::vector<std::string> orders{"orders", mod.scratch.write("in.sav", classic.text()), "-o",
                                  mod.scratch.path("out.sav")};
  EXPECT_EQ(test::run_reeve(orders).status, 2);
  orders.push_back("--freeciv-data=" + FreecivSettings{}.data.string());
  EXPECT_EQ(test::run_reeve(orders).status, 0);
}

TEST_F(FreecivMods, ATechIsExpectedWhenItsCostInEachStyleIsMet) {
  mod.parts["techs"] =
      "[advance_b]\nname='Bridge Building'\nflags='Bridge'\nreq1='A'\nreq2='B'\ncost=70\n"
      "[advance_1]\nname='A'\nreq1='B'\n[advance_2]\nname='B'\n";
  mod.parts["effects"] += "[effect_cost]\ntype='Tech_Cost_Factor'\nvalue=2\n";
  mod.save.research = "Bridge Building";
  const std::string game = mod.parts["game"];
  for (const auto& [style, turns] :
       {std::pair("Civ I|II", 4), {"Linear", 12}, {"Classic", 16}, {"Classic+", 14}, {"Experimental", 13}}) {
    mod.parts["game"] = game + "[research]\nbase_tech_cost=20\ntech_cost_style='" + style + "'\n";
    EXPECT_EQ(mod.game().world().players[0].expected.at(0).turn, 11 + turns) << style;
  }
}

TEST_F(FreecivMods, AMissingPartComesFromTheDefaultFolder) {
  const std::string units = mod.parts.extract("units").mapped();
  EXPECT_THAT(mod.refusal(mod.save.text()), HasSubstr("\"mod\" has no units.ruleset in"));
  mod.put("data/default/units.ruleset", units);
  EXPECT_THAT(mod.jobs_at({1, 1}), Contains(Key("road")));
}

TEST_F(FreecivMods, ASaveMayNameAnotherFolderToFallBackOn) {
  mod.save.ruleset = "gone";
  EXPECT_THAT(mod.refusal(mod.save.text()), HasSubstr("\"gone\" is not in"));
  EXPECT_EQ(mod.refusal(mod.save.text() + "[savefile]\nruleset_alt_dir=\"mod\"\n"), "accepted");
}

TEST_F(FreecivMods, AnIncludeStandsForItsTextAnywhere) {
  mod.put("data/shared/time.txt", "cultivate_time=9");
  mod.put("data/shared/rows.txt", "'Tech','Railroad','Player'\n");
  mod.edit("terrain", "cultivate_time=6", "*include 'shared/time.txt' ; a comment");
  mod.edit("game", "'TerrainClass'", "*include 'shared/rows.txt'\n'TerrainClass'");
  EXPECT_EQ(mod.jobs_at({3, 0}).at("cultivate"), 9);
  EXPECT_THAT(mod.jobs_at({1, 1}), Not(Contains(Key("irrigation"))));
  mod.save.techs = {"Railroad"};
  EXPECT_THAT(mod.jobs_at({1, 1}), Contains(Key("irrigation")));
}

TEST_F(FreecivMods, AMistakeIsBlamedOnTheFileThatHoldsIt) {
  mod.parts["cities"] = "[parameters]\n*include 'more.txt'\nbroken\n";
  EXPECT_THAT(mod.refusal(mod.save.text()),
              HasSubstr("cities.ruleset:2: it includes \"more.txt\", which is not in"));
  mod.put("data/more.txt", "a=1\nb=2\nc=3\nd\n");
  EXPECT_THAT(mod.refusal(mod.save.text()), HasSubstr("more.txt:4: expected"));
  mod.put("data/more.txt", "a=1\nb=2\nc=3\n");
  EXPECT_THAT(mod.refusal(mod.save.text()), HasSubstr("cities.ruleset:3: expected"));
}

TEST_F(FreecivMods, KeysThatAreLeftOutHaveTheServersDefaults) {
  const Rules rules = mod.game().world().rules;
  EXPECT_EQ(rules.fragments, 3);
  EXPECT_EQ(rules.cities.appetite, 2);
  EXPECT_EQ(rules.cities.granary[0], 20);
  EXPECT_EQ(rules.cities.granary[2], 40);
}

TEST_F(FreecivMods, TypesAndActionsIgnoreCase) {
  mod.edit("effects", "Irrigation_Pct", "IRRIGATION_pct");
  mod.edit("effects", "'Extra','Irrigation','Local'", "'extra','irrigation','local'");
  mod.edit("game", "action='Build Irrigation'", "action='build irrigation'");
  mod.edit("game", "TerrainClass", "terrainclass");
  mod.save.extras = {{"Irrigation", {{1, 0}}}};
  const World world = mod.game().world();
  EXPECT_EQ(land_yield(world.rules, world.land[(Tile{1, 0})], 0, false)[0], 3);
  EXPECT_THAT(mod.jobs_at({1, 1}), Contains(Key("irrigation")));
}

TEST_F(FreecivMods, AnExtraSpeedsOnlyTheClassesThatItIsNativeTo) {
  const auto ways = [&] {
    const World world = mod.game().world();
    return gait_of(world, 0, world.find(UnitId{200})->type).ways[0];
  };
  const Rules rules = mod.game().world().rules;
  const Set road = only(named(rules.features, "Road"));
  EXPECT_EQ(ways(), road | only(named(rules.features, "River")));
  mod.edit("terrain", "buildable=FALSE\nnative_to='Foot'", "buildable=FALSE\nnative_to='Boat'");
  EXPECT_EQ(ways(), road);
}

TEST_F(FreecivMods, ARoadWithNeedsForItsFirstPieceGrowsFromAnother) {
  mod.parts["terrain"] += FreecivMod::needs("first_reqs", "'Terrain','Forest','Local'");
  mod.save.extras = {{"Road", {{1, 0}}}};
  EXPECT_THAT(mod.jobs_at({3, 0}), Contains(Key("road")));
  EXPECT_THAT(mod.jobs_at({1, 1}), Contains(Key("road")));
  EXPECT_THAT(mod.jobs_at({4, 1}), IsEmpty());
}

TEST_F(FreecivMods, AWonderThatThePlayerLacksNeedsNoNote) {
  mod.parts["effects"] +=
      "[effect_a]\ntype='Size_Adj'\n" + FreecivMod::needs("reqs", "'Building','Colossus','Continent'");
  EXPECT_THAT(mod.game().notes(), IsEmpty());
  mod.save.cities[0].buildings = {"Colossus"};
  EXPECT_THAT(mod.game().notes(), Contains(HasSubstr("\"Colossus\" at Continent range")));
}

TEST(FreecivNotes, NameEachRuleThatIsLeftOut) {
  const std::vector<std::array<std::string, 3>> additions{
      {"terrain", "move_mode='Relaxed'", "diagonal steps along Road"},
      {"terrain", "integrates='River'", "between Road and other roads"},
      {"terrain", "[parameters]\npythagorean_diagonal=TRUE", "longer diagonal steps"},
      {"terrain", "[terrain_ocean]\nroad_time=9\n[extra_road]\nflags='NativeTile'", "Road opens to Workers"},
      {"game", "[civstyle]\noutput_granularity=10", "output_granularity of 10"},
      {"game", "[actionenabler_Unit Move]\n" + FreecivMod::needs("target_reqs", "'Terrain','Forest','Local'"),
       "moves of Workers"},
      {"effects", "[effect_a]\ntype='Activity_Time'", "Activity_Time"},
      {"effects", "[effect_a]\ntype='Output_Add_Tile'\nmultiplier='Toil'", "Policy \"Toil\""},
      {"effects", "[effect_a]\ntype='Size_Adj'\n" + FreecivMod::needs("reqs", "'MinYear','5','World'"),
       "Size_Adj, where it depends on MinYear"},
      {"effects",
       "[effect_a]\ntype='Tile_Workable'\n" + FreecivMod::needs("reqs", "'Terrain','Forest','Local'"),
       "cannot work Grassland"}};
  for (const auto& [part, addition, note] : additions) {
    FreecivMod mod(50);
    mod.parts[part] += addition;
    EXPECT_THAT(mod.game().notes(), Contains(HasSubstr(note)));
  }
}

}  // namespace
}  // namespace reeve
