// `reeve scout`.
#include <fstream>

#include <nlohmann/json.hpp>

#include "cli/reply.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

using nlohmann::json;
using test::run_reeve;
using testing::HasSubstr;

struct ScoutCommand : testing::Test {
  test::Scratch scratch;
  std::string map =
      scratch.write("a.map", "type octile\nheight 3\nwidth 8\nmap\n....@.@.\n.@@@@.@.\n......@.\n");
};

TEST_F(ScoutCommand, ReportsThePathAsItWasWalked) {
  const test::Ran ran = run_reeve({"scout", map, "0,0", "5,0", "--sight", "1", "--json"});
  const json reply = json::parse(ran.out);
  EXPECT_EQ(ran.status, 0);
  EXPECT_EQ(reply["status"], "reached");
  EXPECT_EQ(reply["cost"], 15);
  EXPECT_EQ(reply["path"].size(), 16);
  EXPECT_EQ(reply["path"][3], json({3, 0}));
  EXPECT_GT(reply["replans"], 0);
}

TEST_F(ScoutCommand, SaysWhyItCannotArrive) {
  const test::Ran ran = run_reeve({"scout", map, "0,0", "7,0", "--image", scratch.path("walk.svg")});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, HasSubstr("unreachable: no way leads to the goal"));
  EXPECT_THAT(scratch.read("walk.svg"), HasSubstr("<svg"));
  EXPECT_THAT(run_reeve({"scout", map, "0,0", "4,0"}).out, HasSubstr("the goal is a wall"));
  EXPECT_THAT(run_reeve({"scout", map, "4,0", "0,0"}).out, HasSubstr("the start is a wall"));
}

TEST_F(ScoutCommand, RefusesBadArguments) {
  EXPECT_THAT(run_reeve({"scout", map, "0,0", "8,0"}).err, HasSubstr("the goal 8,0 is off the map"));
  EXPECT_EQ(run_reeve({"scout", map, "0,0", "5,0", "--sight", "0"}).status, 2);
  EXPECT_EQ(run_reeve({"scout", map, "0,0"}).status, 2);
}

json play(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "run");
  return test::json_reply(arguments);
}

/// A small raid in a maze without loops, where a fugitive cannot last.
std::string small_raid(const std::string& settings) {
  return "format = 1\nrules = \"maze\"\nplayers = 2\n"
         "map = { width = 15, height = 15, generator = \"maze\", loops = 0 }\n"
         "units = [{ type = \"searcher\", count = 2 }, { type = \"fugitive\" }]\n[raid]\n" +
         settings;
}

TEST(MazeScenario, SearchersCatchAFugitiveWhoHasNoLoopToRun) {
  const test::Scratch scratch;
  const std::string raid = scratch.write("raid.toml", small_raid(""));
  EXPECT_EQ(play({raid, "--turns", "0"})["totals"]["fugitives"], 1);
  EXPECT_EQ(play({raid, "--turns", "300"})["totals"]["units"], 2);
}

TEST(MazeScenario, NobodyIsCaughtWhenAllWander) {
  const test::Scratch scratch;
  const json totals =
      play({scratch.write("raid.toml", small_raid("wander = true")), "--turns", "300"})["totals"];
  EXPECT_EQ(totals["units"], 3);
  EXPECT_GT(totals["tiles_seen"], 200);
}

TEST(MazeScenario, ASavedRaidPlaysOnTheSame) {
  const test::Scratch scratch;
  play({"maze", "--size", "24x24", "--turns", "120", "--save", scratch.path("whole")});
  play({"maze", "--size", "24x24", "--turns", "45", "--save", scratch.path("half")});
  play({scratch.path("half"), "--turns", "75", "--save", scratch.path("resumed")});
  EXPECT_EQ(scratch.read("resumed"), scratch.read("whole"));
}

/// The start and goal of the rows a quarter and three quarters of the way through a scenario.
std::vector<std::pair<std::string, std::string>> sample_queries(const std::filesystem::path& scenario) {
  std::ifstream in(scenario);
  const std::vector<std::string> words{std::istream_iterator<std::string>(in), {}};
  const std::size_t rows = (words.size() - 2) / 9;
  std::vector<std::pair<std::string, std::string>> queries;
  for (const std::size_t row : {rows / 4, 3 * rows / 4}) {
    const std::string* numbers = &words[2 + 9 * row + 4];
    queries.emplace_back(numbers[0] + "," + numbers[1], numbers[2] + "," + numbers[3]);
  }
  return queries;
}

TEST(LongScoutCommand, ArrivesOnEveryBenchmarkMap) {
  REQUIRE_DATA();
  for (const auto& entry : std::filesystem::directory_iterator(test::data_folder() / "paths")) {
    if (entry.path().extension() != ".scen") continue;
    const std::string map = std::filesystem::path(entry.path()).replace_extension();
    for (const auto& [start, goal] : sample_queries(entry.path())) {
      for (const char* sight : {"1", "8"}) {
        EXPECT_EQ(run_reeve({"scout", map, start, goal, "--sight", sight}).status, 0) << map << " " << start;
      }
    }
  }
}

}  // namespace
}  // namespace reeve
