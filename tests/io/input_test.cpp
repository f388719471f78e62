// Every kind of file as people really save it, at its limits, and as the fuzzers have damaged it.
#include <regex>

#include <pugixml.hpp>

#include "reeve/io/files.hpp"
#include "reeve/io/freeciv.hpp"
#include "reeve/io/games.hpp"
#include "reeve/text/game.hpp"
#include "reeve/text/genome.hpp"
#include "support/freeciv_save.hpp"
#include "text/checkpoint.hpp"
#include "tiled_text.hpp"

namespace reeve::test {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string repeated(const std::string& part, int times) {
  std::string text;
  while (times-- > 0) text += part;
  return text;
}

std::string with_line_ends(const std::string& text, const std::string& end) {
  std::string changed;
  for (const char letter : text) changed += letter == '\n' ? end : std::string(1, letter);
  return changed;
}

std::string source_file(const std::string& name) { return *read_file(REEVE_SOURCE_DIR "/" + name); }

template <class T>
std::string fault_of(const Result<T>& result) {
  return result ? "no fault" : result.error().message();
}

class Input : public MapFiles {
 protected:
  /// `summary(path)` reads a file, and throws if it cannot.
  void expect_habits_change_nothing(const std::string& text, const auto& summary) {
    const auto clean = summary(scratch.write("clean", text));
    std::filesystem::create_directory(scratch.path("mes données"));
    for (const std::string& variant :
         {with_line_ends(text, "\r\n"), "\xEF\xBB\xBF" + text, "\n\n" + with_line_ends(text, "\n\n"),
          with_line_ends(text, " \t\n"), text.substr(0, text.find_last_not_of('\n') + 1),
          "\xEF\xBB\xBF\r\n" + with_line_ends(text, " \r\n \r\n")}) {
      EXPECT_EQ(summary(scratch.write("mes données/été 2 & co.txt", variant)), clean)
          << variant.substr(0, 200);
    }
    ASSERT_TRUE(write_file(scratch.path("packed.gz"), text));
    EXPECT_EQ(summary(scratch.path("packed.gz")), clean);
  }
};

TEST_F(Input, MapsQueriesAndLegendsAreReadHoweverTheyWereSaved) {
  const auto tiles = [](const std::string& path) { return drawing_of(*read_map(path)); };
  const std::string moving_ai = "type octile\nheight 2\nwidth 3\nmap\n.@3\nW..\n";
  expect_habits_change_nothing(moving_ai, tiles);
  expect_habits_change_nothing(FreecivSave{.terrain = {" gh", "gg "}}.text(), tiles);
  expect_habits_change_nothing(
      "<?xml version='1.0'?>\n" +
          tmx(2, 2, "<layer name='Collision'>\n<data encoding='csv'>\n0,1,\n1,0\n</data>\n</layer>"),
      tiles);
  expect_habits_change_nothing(
      "{\"width\":2,\"height\":1,\n\"tilewidth\":8,\"tileheight\":8,\"layers\":[{\"name\":\"Collision\","
      "\"data\":[0,\n1]}]}\n",
      tiles);
  const std::string map = scratch.write("a.map", moving_ai);
  expect_habits_change_nothing(
      "version 1\n0\tma carte.map\t3\t2\t0\t0\t2\t1\t3\n",
      [&](const std::string& path) { return read_queries(path, read_map(map)->grid())->at(0).goal; });
  expect_habits_change_nothing(
      "format = 1\n[[entry]]\nletters = 'W'\ncost = 2\n",
      [&](const std::string& path) { return drawing_of(*read_map(map, {.legend = path})); });
  expect_habits_change_nothing(tileset("\n<tile id='0' type='wall'/>\n"), [&](const std::string& path) {
    const std::string source = std::regex_replace(path, std::regex("&"), "&amp;");
    return walls(tmx(2, 1, "<tileset source='" + source + "'/>" + tile_layer("a", {"12"})));
  });
}

TEST_F(Input, EveryTomlFormIsReadHoweverItWasSaved) {
  const std::string recipes = "format = 1\n[[recipe]]\nname = 'thé vert'\ntime = 1\nmakes = { 'thé' = 1 }\n";
  for (const std::string& rules : {source_file("content/rules/maze.toml"), recipes})
    expect_habits_change_nothing(rules,
                                 [](const std::string& path) { return rules_text(*read_rules(path)); });
  expect_habits_change_nothing(source_file("content/commanders/rush.toml"),
                               [](const std::string& path) { return genome_text(*read_genome(path)); });
  Scenario scenario = *builtin_scenario("maze");
  scenario.shape = {9, 9};
  expect_habits_change_nothing("format = 1\nrules = 'maze'\nseed = 7\n[map]\nwidth = 9\n",
                               [](const std::string& path) {
                                 const Scenario read = std::get<Scenario>(*read_game(path));
                                 return std::pair(read.seed, read.shape.width);
                               });
  expect_habits_change_nothing(save_text(*new_world(scenario)), [](const std::string& path) {
    return hash(std::get<World>(*read_game(path)));
  });
  expect_habits_change_nothing(source_file("tests/fixtures/v1/checkpoint.toml"), [](const std::string& path) {
    return checkpoint_text(*parse_checkpoint(*read_file(path), path));
  });
}

TEST_F(Input, ACompressedFileThatIsTooLargeIsRefusedAndALargeOneIsReadWhole) {
  const std::string block(1 << 20, 'x');
  ASSERT_TRUE(write_file(scratch.path("block.zst"), block));
  EXPECT_THAT(fault_of(read_file(scratch.write("bomb", repeated(scratch.read("block.zst"), 257)))),
              HasSubstr("limit of 256 MB"));
  EXPECT_TRUE(*read_file(scratch.write("large", repeated(scratch.read("block.zst"), 17))) ==
              repeated(block, 17));
}

TEST_F(Input, AMapPastTheLimitIsRefusedInEveryFormat) {
  const std::string far_apart =
      "<layer><data encoding='csv'><chunk x='-9000000' width='1' height='1'>1</chunk>"
      "<chunk x='9000000' width='1' height='1'>1</chunk></data></layer>";
  for (const std::string& map :
       {std::string("type octile\nheight 4097\nwidth 1\nmap\n"), tmx(4097, 1, ""),
        tmx(1, 1, "<layer width='100000' height='100000'/>"), tmx(1, 1, far_apart, "infinite='1'"),
        std::string(R"({"width":4000000000,"height":1,"tilewidth":1,"tileheight":1})"),
        FreecivSave{.terrain = {std::string(4097, 'g')}}.text()}) {
    EXPECT_THAT(refusal(map), testing::AllOf(HasSubstr("limit"), HasSubstr("4096")));
  }
  EXPECT_THAT(fault_of(parse_scenario("format = 1\nrules = 'maze'\n[map]\nwidth = 4097")), HasSubstr("4096"));
}

TEST_F(Input, ASmallTiledMapCannotStandForAVastOne) {
  scratch.write("big.tx", "<template><object name='" + std::string(1 << 20, 'x') + "'/></template>");
  EXPECT_THAT(refusal(tmx(1, 1, objects(repeated("<object template='big.tx'/>", 300)))),
              HasSubstr("over the limit of 256 MB"));
  const std::string star =
      "<object type='collision'><polygon points='" + repeated("0,0 9000,9000 ", 3000) + "'/></object>";
  EXPECT_THAT(refusal(tmx(500, 500, objects(star))), HasSubstr("past the limit"));
}

TEST_F(Input, DeepNestingIsRefusedInXmlJsonAndToml) {
  constexpr int deep = 100'000;
  EXPECT_THAT(refusal(tmx(1, 1, repeated("<group>", deep) + repeated("</group>", deep))),
              HasSubstr("a.tmx:2: elements are nested past the limit of 64"));
  EXPECT_TRUE(attempt(tmx(1, 1, repeated("<group>", 63) + repeated("</group>", 63))));
  EXPECT_THAT(refusal("{\"a\":" + repeated("[", deep)), HasSubstr("limit of 64"));
  EXPECT_THAT(refusal(repeated("{\"a\":", deep)), HasSubstr("limit of 64"));
  for (const std::string& text : {"a = " + repeated("[", deep), "a = " + repeated("{a=", deep),
                                  repeated("a.", deep) + "a = 1", "[" + repeated("'#' . ", deep) + "a]",
                                  "a = { b = \"\\\"\", " + repeated("\"=\".", deep) + "a = 1 }"}) {
    EXPECT_THAT(fault_of(parse_rules(text)), HasSubstr(" 64")) << text.substr(0, 20);
  }
  const std::string dots(100, '.');
  EXPECT_EQ(
      parse_rules("# " + dots + "\nformat = 1\nname = \"\"\"" + dots + "\"" + dots + "\"\"\"\"\n")->name,
      dots + '"' + dots + '"');
}

TEST_F(Input, AFileThatRefersToItselfIsRefused) {
  scratch.write("a.tsx", "<tileset source='a.tsx'/>");
  scratch.write("a.tx", "<template><object template='./a.tx'/></template>");
  scratch.write(
      "b.tsx", "<tileset><tile id='0'><objectgroup><object template='b.tx'/></objectgroup></tile></tileset>");
  scratch.write("b.tx", "<template><tileset source='b.tsx'/><object gid='1'/></template>");
  for (const std::string& body : {std::string("<tileset source='a.tsx'/>"),
                                  objects("<object template='a.tx'/>"), objects("<object template='b.tx'/>")})
    EXPECT_THAT(refusal(tmx(1, 1, body)), HasSubstr("refers to itself"));
  EXPECT_THAT(refusal(tmx(1, 1, "<tileset source='a.tmx'/>")), HasSubstr("not a Tiled tileset"));
  scratch.write("b.toml", "format = 1\nextends = 'a.toml'");
  EXPECT_THAT(fault_of(read_rules(scratch.write("a.toml", "format = 1\nextends = 'b.toml'"))),
              HasSubstr("extend themselves"));
  EXPECT_THAT(fault_of(read_game(scratch.write("c.toml", "format = 1\nrules = 'c.toml'"))),
              HasSubstr("c.toml:2: this is a scenario or a saved game"));
}

TEST_F(Input, AChainOfFilesEndsAtTheLimit) {
  for (int i = 0; i < 70; ++i) {
    scratch.write(std::to_string(i) + ".tsx", "<tileset source='" + std::to_string(i + 1) + ".tsx'/>");
    scratch.write(std::to_string(i) + ".toml", "format = 1\nextends = '" + std::to_string(i + 1) + ".toml'");
  }
  EXPECT_THAT(refusal(tmx(1, 1, "<tileset source='0.tsx'/>")), HasSubstr("limit of 64"));
  EXPECT_THAT(fault_of(read_rules(scratch.path("0.toml"))), HasSubstr("limit of 64"));
}

TEST_F(Input, AFreecivRuleSetThatIncludesItselfIsRefused) {
  std::filesystem::copy(FreecivSettings{}.data / "classic", scratch.path("classic"));
  scratch.write("classic/effects.ruleset", "*include \"classic/effects.ruleset\"\n");
  const std::string save = scratch.write("a.sav", FreecivSave{.terrain = {"gg"}}.text());
  EXPECT_THAT(fault_of(FreecivGame::read(save, {.data = scratch.path("")})), HasSubstr("over 64 files"));
}

TEST_F(Input, NamesStayTextInTmxJsonAndSvg) {
  const std::string name = "<b>&\"é'</b>";
  const std::string escaped = "&lt;b>&amp;&quot;é&apos;&lt;/b>";
  const std::string map =
      scratch.write("<b>&\".tmx", tmx(9, 9,
                                      tileset("<tile id='0' type='" + escaped + "'/>") +
                                          tile_layer("Collision " + escaped, {"1"}) +
                                          objects("<object type='city' name='" + escaped +
                                                  "' x='70' y='70'/><object name='\xff&#1;'/>")));
  EXPECT_THAT(
      run_reeve({"map", map, "--json", "-o", scratch.path("b.tmx"), "--image", scratch.path("map.svg")}).out,
      HasSubstr(R"("walls":["the layer \"Collision <b>&\"é'</b>\""])"));
  const DrawnMap again = *read_drawn_map(scratch.path("b.tmx"), {});
  EXPECT_EQ(again.labels.at(1).names.at(0), name);
  EXPECT_EQ(again.pieces.at(0).name, name);
  EXPECT_EQ(again.pieces.at(1).name, "??");
  EXPECT_EQ(run_reeve({"run", "--map", map, "--turns", "0", "--image", scratch.path("run.svg"), "--save",
                       scratch.path("save")})
                .status,
            0);
  EXPECT_EQ(std::get<World>(*read_game(scratch.path("save"))).cities.at(0).name, name);
  for (const char* file : {"b.tmx", "map.svg", "run.svg"}) {
    EXPECT_TRUE(pugi::xml_document().load_string(scratch.read(file).c_str()));
    EXPECT_THAT(scratch.read(file), Not(HasSubstr("<b>")));
  }
  const std::string rules =
      scratch.write("r.toml", "format = 1\n[[recipe]]\nname = '<\"&\\'\ntime = 1\nmakes = { a = 1 }\n");
  EXPECT_THAT(run_reeve({"craft", rules, "--want", "a=1", "--json"}).out, HasSubstr(R"("steps":["<\"&\\"])"));
}

TEST(Fuzzed, TomlThatItsLibraryTakesForImpossibleIsAnOrdinaryMistake) {
  for (const char* text :
       {"format = 1\n[=]", "format = 1\n[[\n", "format = 1\nname = été", "format = 1\né = 1"})
    EXPECT_EQ(parse_rules(text).error().line, 2) << text;
}

}  // namespace
}  // namespace reeve::test
