#include <nlohmann/json.hpp>

#include "cli/reply.hpp"
#include "support/support.hpp"

namespace reeve::test {
namespace {

using testing::HasSubstr;

nlohmann::json run(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"run", "--effort", "low"});
  return json_reply(arguments);
}

TEST(Run, ASeedGivesOneHashOnAnyNumberOfThreads) {
  const auto hash = [](const char* seed, const char* threads) {
    return run(
        {"--turns", "20", "--players", "3", "--cities", "3", "--seed", seed, "--threads", threads})["hash"];
  };
  EXPECT_EQ(hash("4", "1"), hash("4", "3"));
  EXPECT_NE(hash("4", "1"), hash("5", "1"));
}

TEST(Run, FinishIsEveryPlayersPolicyAndSavesWorkThatAddsNothing) {
  const Scratch scratch;
  const auto roads = [&](const char* finish) {
    return run({"--size", "20x16", "--cities", "1", "--units", "8", "--turns", "90", "--finish", finish,
                "--save", scratch.path("game.toml")})["totals"]["built"]["road"]
        .get<int>();
  };
  const int all = roads("everything");
  EXPECT_LT(roads("nothing"), all);
  EXPECT_THAT(scratch.read("game.toml"), HasSubstr("finish = \"nothing\""));
  EXPECT_EQ(run_reeve({"run", "--finish", "some"}).status, 2);
}

TEST(Run, HeartlandUsesItsWholeEconomy) {
  const nlohmann::json totals = run({"heartland"})["totals"];
  for (const auto& [job, done] : totals["built"].items()) EXPECT_GT(done, 0) << job;
  for (const auto& [resource, copies] : totals["resources"].items()) EXPECT_GT(copies, 0) << resource;
  EXPECT_EQ(totals["resources"].size(), 4);
  EXPECT_TRUE(totals["mood"].is_number());
  EXPECT_EQ(totals["stalled_units"], 0);
}

TEST(Run, ASaveIsKnownByItsContentAndPlaysOn) {
  const Scratch scratch;
  run({"--turns", "9", "--save", scratch.path("game.map.gz")});
  EXPECT_EQ(run({scratch.path("game.map.gz"), "--turns", "11"})["hash"], run({"--turns", "20"})["hash"]);
  EXPECT_THAT(run_reeve({"run", scratch.path("game.map.gz"), "--seed", "2"}).err, HasSubstr("already has"));
}

TEST(Run, AFullDiskLeavesTheOldFileWholeAndNoDraft) {
  const test::Scratch scratch;
  for (const std::string name : {"game", "game.gz"}) {
    const std::string path = scratch.write(name, "the old save");
    const std::vector<std::string> saving{"run", "--turns", "0", "--save", path};
    const test::Ran full = run_reeve(saving, {.setup = "ulimit -f 2"});
    EXPECT_EQ(full.status, 2);
    EXPECT_THAT(full.err, testing::HasSubstr(name + ": cannot write: File too large"));
    EXPECT_EQ(scratch.read(name), "the old save");
    for (const std::filesystem::path file : std::filesystem::directory_iterator(scratch.path("")))
      EXPECT_NE(file.extension(), ".tmp");
    EXPECT_EQ(run_reeve(saving).status, 0);
    EXPECT_EQ(run_reeve({"run", path, "--turns", "1"}).status, 0);
  }
}

TEST(Version1, AScenarioWithItsRulesPlaysAndACheckpointResumes) {
  const test::Scratch scratch;
  std::filesystem::copy(REEVE_SOURCE_DIR "/tests/fixtures/v1", scratch.path(""));
  EXPECT_EQ(run_reeve({"run", scratch.path("scenario.toml"), "--turns", "5"}).status, 0);
  const test::Ran ran = run_reeve({"evolve", "--scenario", scratch.path("scenario.toml"), "--checkpoint",
                                   scratch.path("checkpoint.toml"), "--population", "4", "--generations", "3",
                                   "-o", scratch.path("out.toml"), "--json"});
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(scratch.read("checkpoint.toml"), testing::HasSubstr("generation = 3"));
}

TEST(Run, NewWritesAScenarioThatPlaysAlikeAndReplacesNothing) {
  const Scratch scratch;
  ASSERT_EQ(run_reeve({"new", "homeland", scratch.path("mine")}).status, 0);
  EXPECT_EQ(run({scratch.path("mine/scenario.toml"), "--turns", "5"})["hash"], run({"--turns", "5"})["hash"]);
  scratch.write("mine/rules.toml", "format = 1\nfragmints = 3\n");
  EXPECT_EQ(run_reeve({"new", "homeland", scratch.path("mine")}).status, 2);
  const Ran ran = run_reeve({"run", scratch.path("mine/scenario.toml")});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("rules.toml:2: unknown key \"fragmints\"; did you mean \"fragments\"?"));
}

TEST(Run, BadRequestsAreRefusedWithTheirCause) {
  const std::vector<std::pair<std::vector<std::string>, std::string>> requests{
      {{"run", "--size", "5000x5"}, "4096"},
      {{"run", "--size", "big"}, "WxH"},
      {{"run", "--size", "8x8", "--cities", "50"}, "fit"},
      {{"run", "--weights", "1,2"}, "food, shields, trade"},
      {{"run", "--save", "/no/such/folder/game"}, "/no/such/folder"},
      {{"run", "homland"}, "did you mean \"homeland\"?"}};
  for (auto [arguments, cause] : requests) {
    arguments.insert(arguments.end(), {"--turns", "0"});
    const Ran ran = run_reeve(arguments);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
}

TEST(LongRun, BothPoliciesFinishTheLandAndGoHome) {
  for (const char* policy : {"planned", "staged"}) {
    const nlohmann::json totals = run({"--turns", "3000", "--seed", "2", "--workers", policy})["totals"];
    for (const char* key : {"jobs_left", "unlinked_cities", "workers_away"})
      EXPECT_EQ(totals[key], 0) << policy << key;
  }
}

TEST(LongRun, PlannedGainsMoreThanStaged) {
  for (const char* seed : {"1", "2", "3"}) {
    const auto output = [&](const char* policy) {
      return run({"--turns", "100", "--seed", seed, "--workers", policy})["totals"]["output"].get<double>();
    };
    const double none = output("none");
    EXPECT_GT(output("staged"), 1.5 * none);
    EXPECT_GT(output("planned") - none, 1.1 * (output("staged") - none));
  }
}

}  // namespace
}  // namespace reeve::test
