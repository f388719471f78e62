#include <nlohmann/json.hpp>
#include <sys/wait.h>

#include "cli/reply.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

using test::json_reply;
using Words = std::vector<std::string>;

void expect_war_refusal(const Words& arguments, const std::string& cause) {
  const test::Ran ran = test::run_reeve(arguments);
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, testing::HasSubstr(cause));
}

TEST(Skirmish, IsExplainedAndOnceOverStaysAsItIs) {
  const test::Scratch folder;
  const test::Ran ran = test::run_reeve({"run", "skirmish", "--commanders", "rush,random", "--size", "16x16",
                                         "--explain", "--json", "--save", folder.path("end")});
  EXPECT_THAT(ran.err, testing::HasSubstr("rule 1 (no-income, !can-win): seize-metal > make-worker"));
  const nlohmann::json end = nlohmann::json::parse(ran.out);
  EXPECT_EQ(end["totals"]["over"], true);
  EXPECT_EQ(json_reply({"run", folder.path("end"), "--turns", "5"})["hash"], end["hash"]);
}

TEST(Match, CountsEveryGameAlikeOnAnyNumberOfThreads) {
  const test::Scratch folder;
  const std::string idle = folder.write("idle.toml", "format = 1\ndefault = 'nothing'");
  const auto play = [&](const char* threads) {
    nlohmann::json report =
        json_reply({"match", idle, "rush", idle, "--games", "6", "--size", "16x16", "--threads", threads});
    report.erase("games_per_cpu_second");
    return report;
  };
  const nlohmann::json report = play("1");
  EXPECT_EQ(report, play("3"));
  EXPECT_EQ(report["players"][0]["name"], "idle");
  EXPECT_EQ(report["players"][1]["wins"], 6);
  EXPECT_NEAR(report["players"][1]["low"].get<double>(), 0.6097, 1e-4);
  EXPECT_EQ(report["seat_wins"], nlohmann::json({2, 2, 2}));
  EXPECT_GT(report["built"]["winners"]["harvester"], 0);
  const nlohmann::json draws =
      json_reply({"match", idle, idle, "--games", "2", "--turns", "5"})["players"][0];
  EXPECT_EQ(draws["draws"], 2);
  EXPECT_EQ(draws["win_rate"], 0);
}

TEST(Match, PlaysByOtherRulesAndRefusesWhatItCannotPlay) {
  const test::Scratch folder;
  const std::string poor = folder.write("poor.toml", "format = 1\nextends = 'skirmish'\n[war]\nmetal = 0");
  EXPECT_EQ(json_reply({"match", "rush", "random", "--games", "2", "--rules", poor})["players"][0]["draws"],
            2);
  expect_war_refusal({"match", "rush", "turtel"}, "did you mean \"turtle\"?");
  expect_war_refusal({"match", "rush", folder.write("g.toml", "format = 1\n\ndefault = 'atack-1'")},
                     "g.toml:3: unknown action \"atack-1\"; did you mean \"attack-1\"?");
  expect_war_refusal({"match", "rush", "rush", "--rules", "homeland"}, "no [war]");
  expect_war_refusal({"match", "rush", "rush", "--size", "5x5"}, "at least 12 tiles");
}

Words small_evolution(const std::string& output, Words more) {
  more.insert(more.begin(),
              {"evolve", "-o", output, "--population", "4", "--size", "12x12", "--turns", "20"});
  return more;
}

TEST(LongEvolve, GivesOneGenomeOnAnyNumberOfThreadsAndAfterResuming) {
  const test::Scratch folder;
  const std::string checkpoint = folder.path("run");
  const nlohmann::json whole = json_reply(small_evolution(
      folder.path("whole"), {"--generations", "4", "--threads", "1", "--image", folder.path("a.svg")}));
  EXPECT_THAT(folder.read("a.svg"), testing::HasSubstr("<svg"));
  json_reply(small_evolution(folder.path("parts"),
                             {"--generations", "2", "--threads", "2", "--checkpoint", checkpoint}));
  const Words rest = small_evolution(folder.path("parts"),
                                     {"--generations", "4", "--threads", "3", "--checkpoint", checkpoint});
  EXPECT_EQ(json_reply(rest)["games"], whole["games"]);
  EXPECT_EQ(folder.read("parts"), folder.read("whole"));

  const std::string saved = folder.read("run");
  expect_war_refusal(small_evolution(folder.path("x"), {"--seed", "2", "--checkpoint", checkpoint}),
                     "give --seed 1");
  expect_war_refusal(small_evolution(folder.path("x"), {"--players", "3", "--checkpoint", checkpoint}),
                     "other rules");
  expect_war_refusal(small_evolution(folder.path("x"), {"--checkpoint", folder.path("whole")}),
                     "not a checkpoint");
  expect_war_refusal(small_evolution(folder.path("no/x"), {}), "there is no folder");
  EXPECT_EQ(folder.read("run"), saved);
}

TEST(LongEvolve, SurvivesBeingKilledAndEndsTheSameOnTwoRanks) {
  constexpr int skipped = 77;
  const std::string program = std::filesystem::read_symlink("/proc/self/exe").replace_filename("reeve");
  const std::string script = "python3 -B '" REEVE_SOURCE_DIR "/tests/evolve/ranks_test.py' '" + program + "'";
  const int status = std::system(script.c_str());
  if (WEXITSTATUS(status) == skipped) GTEST_SKIP() << "MPI is not installed";
  EXPECT_EQ(status, 0);
}

}  // namespace
}  // namespace reeve
