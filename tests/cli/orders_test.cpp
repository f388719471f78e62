// The commands that read Freeciv's files.
#include "support/freeciv_save.hpp"

namespace reeve {
namespace {

using test::run_reeve;
using testing::ContainsRegex;
using testing::HasSubstr;

const test::FreecivSave village{
    .terrain = {" gggf", " ggph", " gggd"}, .cities = {{{2, 1}, 3}}, .units = {{{2, 1}}}};

TEST(OrdersCommand, PrintsTasksWithReasonsAndReadsItsOwnCompressedOutput) {
  REQUIRE_FREECIV();
  const test::Scratch scratch;
  const test::Ran ran = run_reeve({"orders", scratch.write("in.sav", village.text()), "-o",
                                   scratch.path("out.sav.xz"), "--player", "Ada", "--turns", "999"});
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.out, ContainsRegex("Workers 200 at 2,1\n  [a-z]+ at .,. by turn [0-9]+, "));
  EXPECT_THAT(ran.out, HasSubstr("for Ashford"));
  const test::Ran again = run_reeve({"orders", scratch.path("out.sav.xz"), "-o", scratch.path("next.sav"),
                                     "--effort", "low", "--weights", "30,17,18", "--json"});
  EXPECT_THAT(again.out, HasSubstr(R"("units":[{"id":200,"tasks":[{"job":)"));
}

TEST(OrdersCommand, BadInputEndsWithStatus2AndWritesNothing) {
  REQUIRE_FREECIV();
  const test::Scratch scratch;
  const std::string save = scratch.write("in.sav", village.text());
  const auto complaint = [&](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"orders", "-o", scratch.path("out.sav")});
    const test::Ran ran = run_reeve(arguments);
    EXPECT_EQ(ran.status, 2);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("out.sav")));
    return ran.err;
  };
  EXPECT_THAT(complaint({scratch.write("notes.txt", "hello")}),
              HasSubstr("notes.txt: this is not a Freeciv"));
  EXPECT_THAT(complaint({save, "--weights", "1,2"}), HasSubstr("food, shields, trade"));
  EXPECT_THAT(complaint({save, "--freeciv-data", scratch.path("")}), HasSubstr("in.sav:4: the rule set"));
}

TEST(RunOnAMap, AMovingAiMapsWallsBecomeWater) {
  const test::Scratch scratch;
  const std::string map = scratch.write("a.map", "type octile\nheight 3\nwidth 4\nmap\n@@@@\n@..@\n@@@@\n");
  const test::Ran ran = run_reeve({"run", "--map", map, "--cities", "1", "--turns", "0", "--json"});
  EXPECT_THAT(ran.out, HasSubstr(R"("jobs_left":)")) << ran.err;
  EXPECT_EQ(run_reeve({"run", "--map", map, "--cities", "3"}).status, 2);
}

TEST(LongRunOnAMap, EveryScenarioOfFreecivPlays) {
  REQUIRE_FREECIV();
  int scenarios = 0;
  for (const auto& file : std::filesystem::directory_iterator("/usr/share/games/freeciv/scenarios")) {
    const test::Ran ran = run_reeve({"run", "--map", file.path(), "--turns", "2", "--effort", "low"});
    EXPECT_EQ(ran.status, 0) << ran.err;
    ++scenarios;
  }
  EXPECT_GE(scenarios, 12);
}

TEST(Maps, FreecivsShallowOceanBecomesCoast) {
  REQUIRE_FREECIV();
  const std::string europe = "/usr/share/games/freeciv/scenarios/europe.sav.gz";
  if (!std::filesystem::exists(europe)) GTEST_SKIP() << "Freeciv's scenarios are not installed";
  const test::Scratch scratch;
  ASSERT_EQ(run_reeve({"run", "--map", europe, "--turns", "0", "--save", scratch.path("game")}).status, 0);
  EXPECT_THAT(scratch.read("game"), HasSubstr("terrain = \"coast\""));
}

}  // namespace
}  // namespace reeve
