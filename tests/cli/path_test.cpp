// `reeve path` and `reeve map`, and through them the Moving AI reader.
#include <fstream>

#include <nlohmann/json.hpp>

#include "cli/reply.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

using nlohmann::json;
using test::json_reply;
using test::run_reeve;
using testing::HasSubstr;

const std::string header = "type octile\nheight 3\nwidth 5\nmap\n";

struct PathCommand : testing::Test {
  test::Scratch scratch;
  std::string map = scratch.write("a.map", header + "S3.@.\nG@.T.\n...W.\n");

  static std::string refusal(const std::vector<std::string>& arguments) {
    const test::Ran ran = run_reeve(arguments);
    EXPECT_EQ(ran.status, 2);
    EXPECT_EQ(ran.out, "");
    return ran.err;
  }
};

TEST_F(PathCommand, ListsEveryTileAndTheCost) {
  const json answer = json_reply({"path", map, "0,0", "2,1"});
  EXPECT_EQ(answer["queries"],
            json::parse(R"([{"status":"reached","cost":5,"path":[[0,0],[1,0],[2,0],[2,1]]}])"));
  EXPECT_TRUE(answer["setup_ms"].is_number() && answer["query_us"].is_number());
  EXPECT_THAT(run_reeve({"path", map, "0,0", "2,0"}).out, HasSubstr("0,0 1,0 2,0"));
}

TEST_F(PathCommand, ACutOffGoalIsNoSolutionUnlessTheMapWrapsOrNearWillDo) {
  EXPECT_EQ(json_reply({"path", map, "0,0", "4,0"}, 1)["queries"][0]["status"], "unreachable");
  EXPECT_EQ(json_reply({"path", map, "0,0", "4,0", "--wrap", "x"})["queries"][0]["cost"], 1);
  EXPECT_EQ(json_reply({"path", map, "0,0", "4,0", "--nearest"})["queries"][0]["status"], "partial");
  EXPECT_THAT(run_reeve({"path", map, "1,1", "0,0"}).out, HasSubstr("the start is a wall"));
}

TEST_F(PathCommand, ReadsAScenarioHoweverItIsSpaced) {
  const std::string file = scratch.write(
      "a.scen", "version 1.0\r\n0 other/my a.map 5 3 0 0 0 2 2\r\r0\ta.map\t5\t3\t0\t0\t2\t0\t4.00");
  const json queries = json_reply({"path", map, "--scen", file, "--landmarks", "2"})["queries"];
  ASSERT_EQ(queries.size(), 2);
  EXPECT_EQ(queries[1]["cost"], 4);
  EXPECT_THAT(run_reeve({"path", map, "--scen", file}).out, HasSubstr("2 at the file's length"));
}

TEST_F(PathCommand, NamesTheCauseOfABadQuery) {
  EXPECT_THAT(refusal({"path", map, "0,0"}), HasSubstr("give a start and a goal"));
  EXPECT_THAT(refusal({"path", map, "0,0", "5,0"}), HasSubstr("the goal 5,0 is off the map"));
  EXPECT_THAT(refusal({"path", map, "0;0", "1,0"}), HasSubstr("write X,Y"));
  for (const auto& [row, cause] : {std::pair("0 a 3 5 0 0 1 1 1", "b.scen:2: this query is for a map of 3x5"),
                                   {"0 a 5 3 0 0 1 3 1", "b.scen:2: the goal 1,3 is off the map"},
                                   {"0 a 5 3 0 x 1 1 1", "b.scen:2: the start y \"x\" is not a whole number"},
                                   {"0 a 5 3", "b.scen:2: expected 9 columns"}}) {
    EXPECT_THAT(refusal({"path", map, "--scen", scratch.write("b.scen", std::string("version 1\n") + row)}),
                HasSubstr(cause));
  }
}

TEST_F(PathCommand, NamesTheLineOfABadMap) {
  const auto fault = [&](const std::string& text) { return refusal({"map", scratch.write("b.map", text)}); };
  EXPECT_THAT(fault(""), HasSubstr("the file is empty"));
  EXPECT_THAT(fault(header + ".....\n....\n.....\n"), HasSubstr("b.map:6: this row has 4 tiles"));
  EXPECT_THAT(fault(header + "..?..\n"), HasSubstr("b.map:5: unknown tile \"?\" at 2,0"));
  EXPECT_THAT(fault(header + ".....\n"), HasSubstr("ends after 1 rows"));
  EXPECT_THAT(fault("type octile\nheight 5000\n"),
              HasSubstr("b.map:2: a height of 5000 is outside the limit"));
}

TEST_F(PathCommand, MapCountsTilesAndRegionsAndKeepsItsShapeInACopy) {
  const json square = json_reply({"map", map});
  EXPECT_EQ(square,
            json::parse(
                R"({"width":5,"height":3,"shape":"square","moves":8,"wrap":"none","walkable":11,"regions":2,
              "origin":[0,0],"thin_walls":0,"walls":["Moving AI's letters"],"notes":[]})"));
  const json hex = json_reply({"map", map, "--moves", "hex", "--wrap", "x", "-o", scratch.path("copy.map")});
  EXPECT_EQ(hex["regions"], 1);
  EXPECT_EQ(json_reply({"map", scratch.path("copy.map")}), hex);
}

TEST_F(PathCommand, BothCommandsDraw) {
  json_reply({"path", map, "0,0", "2,2", "--image", scratch.path("path.png")});
  json_reply({"map", map, "--image", scratch.path("map.svg")});
  EXPECT_EQ(scratch.read("path.png").substr(1, 3), "PNG");
  EXPECT_THAT(scratch.read("map.svg"), HasSubstr("<svg"));
}

TEST(LongPathCommand, EveryPublicQueryHasTheLengthInItsFile) {
  REQUIRE_DATA();
  int files = 0;
  for (const auto& entry : std::filesystem::directory_iterator(test::data_folder() / "paths")) {
    if (entry.path().extension() != ".scen") continue;
    int rows = -1;
    std::ifstream file(entry.path());
    for (std::string row; std::getline(file, row);) rows += row.size() > 1 ? 1 : 0;
    const std::string map = std::filesystem::path(entry).replace_extension();
    EXPECT_THAT(run_reeve({"path", map, "--scen", entry.path()}).out,
                HasSubstr(", " + std::to_string(rows) + " at the file's length"));
    ++files;
  }
  EXPECT_GT(files, 0);
}

}  // namespace
}  // namespace reeve
