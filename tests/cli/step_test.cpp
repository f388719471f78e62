#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace reeve::test {
namespace {

TEST(StepCommand, PlaysOnTheSameWithOrWithoutAStop) {
  for (const std::string kind : {"traffic", "scouts"}) {
    const Scratch scratch;
    const std::string save = REEVE_SOURCE_DIR "/tests/fixtures/v2/" + kind + ".toml";
    const Ran whole = run_reeve({"step", save, "--ticks", "20", "--json", "--save", scratch.path("whole"),
                                 "--image", scratch.path("a.svg")});
    ASSERT_EQ(whole.status, 0) << whole.err;
    EXPECT_EQ(nlohmann::json::parse(whole.out)["kind"], kind);
    EXPECT_EQ(nlohmann::json::parse(whole.out)["ticks"], 20);
    run_reeve({"step", save, "--ticks", "8", "--save", scratch.path("parts")});
    run_reeve({"step", scratch.path("parts"), "--ticks", "12", "--save", scratch.path("parts")});
    EXPECT_TRUE(scratch.read("parts") == scratch.read("whole"));
    EXPECT_THAT(run_reeve({"run", save}).err, testing::HasSubstr("reeve step"));
  }
}

TEST(RunCommand, TheConvoyCountsItsWaypointsAndSaysWhenItHasNoRoom) {
  const nlohmann::json report =
      nlohmann::json::parse(run_reeve({"run", "convoy", "--turns", "80", "--json"}).out);
  EXPECT_GT(report["totals"]["waypoints"], 50);
  EXPECT_EQ(report["totals"]["stacked"], 0);
  EXPECT_EQ(report["totals"]["stalled_units"], 0);
  EXPECT_THAT(run_reeve({"run", "convoy", "--size", "30x10"}).err,
              testing::HasSubstr("needs a map of at least"));
}

}  // namespace
}  // namespace reeve::test
