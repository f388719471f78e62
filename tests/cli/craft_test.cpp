#include <fstream>

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace reeve::test {
namespace {

using testing::HasSubstr;

const std::string recipes = R"(format = 1
[[recipe]]
name = "dig"
makes = { clay = 1 }
time = 3
[[recipe]]
name = "fire"
takes = { clay = 2 }
tools = ["kiln"]
makes = { brick = 1 }
)";

Ran craft(const std::string& text, std::vector<std::string> arguments) {
  const Scratch scratch;
  arguments.insert(arguments.begin(), {"craft", scratch.write("recipes.toml", text)});
  return run_reeve(arguments);
}

TEST(CraftCommand, NamesARecipeOnceForEachUse) {
  const Ran ran = craft(recipes, {"--want", "brick=1", "--have", "kiln=1", "--json"});
  const auto answer = nlohmann::json::parse(ran.out);
  EXPECT_EQ(answer["steps"], nlohmann::json({"dig", "dig", "fire"}));
  EXPECT_EQ(answer["time"], 7);
}

TEST(CraftCommand, SaysWhatIsMissing) {
  const Ran ran = craft(recipes, {"--want", "brick=1"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.out, HasSubstr("Missing: 1 kiln"));
}

const std::string planks = R"(format = 1
[[recipe]]
name = "table"
any_of = [{ items = ["oak", "birch"], count = 4 }]
makes = { table = 1 }
)";

TEST(CraftCommand, SaysWhichOfSeveralItemsItTakes) {
  EXPECT_THAT(craft(planks, {"--want", "table", "--have", "oak=1,birch=3"}).out,
              HasSubstr("1 table (from 1 oak, 3 birch)"));
  const auto answer = nlohmann::json::parse(
      craft(planks, {"--want", "table=2,oak=5", "--have", "oak=5,birch=8", "--json"}).out);
  EXPECT_EQ(answer["steps"], nlohmann::json({"table", "table"}));
  EXPECT_EQ(answer["picks"].dump(), R"([{"step":0,"takes":{"birch":8},"uses":2}])");
  EXPECT_THAT(craft(planks + "tools = ['oak']", {"--want", "table"}).err,
              HasSubstr(":4: \"oak\" is already a tool"));
  EXPECT_THAT(craft(replaced(planks, R"("oak", "birch")", ""), {"--want", "table"}).err,
              HasSubstr("at least one item"));
}

TEST(CraftCommand, BadInputNamesItsCause) {
  const auto expect_refusal = [](const std::string& text, const std::string& want, const std::string& cause) {
    const Ran ran = craft(text, {"--want", want});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr(cause));
  };
  expect_refusal(recipes, "brik=1", "did you mean \"brick\"");
  expect_refusal(recipes, "brick=-1", "needs a whole number");
  expect_refusal(recipes + "time = -1", "brick=1", "recipes.toml:11: \"time\" is -1");
  expect_refusal(recipes + "[[recipe]]\nname = \"dig\"", "brick=1", ":12: there is already a recipe");
}

TEST(CraftCommand, ProvesEveryWorkshopCost) {
  REQUIRE_DATA();
  std::ifstream table(data_folder() / "crafting/workshop-optimal.tsv");
  std::string have, want;
  std::getline(table, have);
  int rows = 0;
  for (int cost = 0, length = 0; table >> have >> want >> cost >> length; ++rows) {
    std::vector<std::string> words{"craft", data_folder() / "crafting/workshop.toml", "--want", want,
                                   "--json"};
    if (have != "-") words.insert(words.end(), {"--have", have});
    const auto answer = nlohmann::json::parse(run_reeve(words).out);
    EXPECT_EQ(answer["time"], cost) << want;
    EXPECT_EQ(answer["optimal"], true) << want;
  }
  EXPECT_EQ(rows, 10);
}

}  // namespace
}  // namespace reeve::test
