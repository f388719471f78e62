#include <nlohmann/json.hpp>

#include "cli/reply.hpp"
#include "support/support.hpp"

namespace reeve {
namespace {

nlohmann::json report(std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), "run");
  arguments.insert(arguments.end(), {"--workers", "staged"});
  return test::json_reply(arguments);
}

TEST(Archipelago, ACopyFromNewPlaysTheSameOnAnyNumberOfThreads) {
  const test::Scratch folder;
  ASSERT_EQ(test::run_reeve({"new", "archipelago", folder.path("mine")}).status, 0);
  EXPECT_THAT(folder.read("mine/rules.toml"), testing::HasSubstr("extends = \"homeland.toml\""));
  const nlohmann::json builtin = report({"archipelago", "--turns", "40", "--threads", "1"});
  EXPECT_EQ(report({folder.path("mine/scenario.toml"), "--turns", "40", "--threads", "3"})["hash"],
            builtin["hash"]);
  EXPECT_EQ(builtin["totals"]["stalled_units"], 0);
  EXPECT_GE(builtin["totals"]["settled_islands"], 4);
  EXPECT_GE(builtin["totals"]["habitable_islands"], builtin["totals"]["settled_islands"]);
}

TEST(Archipelago, RulesThatExtendThemselvesAreRefused) {
  const test::Scratch folder;
  folder.write("a.toml", "format = 1\nextends = \"b.toml\"\n");
  folder.write("b.toml", "format = 1\nextends = \"./a.toml\"\n");
  const test::Ran ran =
      test::run_reeve({"run", folder.write("game.toml", "format = 1\nrules = \"a.toml\"\n")});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err,
              testing::AllOf(testing::HasSubstr("b.toml:2:"), testing::HasSubstr("extend themselves")));
}

TEST(LongArchipelago, IsSettledOnFreecivsMaps) {
  REQUIRE_FREECIV();
  for (const std::string name : {"japan", "british-isles"}) {
    const std::string map = "/usr/share/games/freeciv/scenarios/" + name + ".sav.gz";
    if (!std::filesystem::exists(map)) GTEST_SKIP() << "Freeciv's scenarios are not installed";
    const nlohmann::json totals = report({"archipelago", "--map", map, "--turns", "300"})["totals"];
    EXPECT_EQ(totals["stalled_units"], 0) << name;
    EXPECT_GE(totals["settled_islands"].get<int>() * 10, totals["habitable_islands"].get<int>() * 9) << name;
  }
}

}  // namespace
}  // namespace reeve
