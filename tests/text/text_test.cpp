#include <regex>

#include "reeve/text/game.hpp"
#include "support/worlds.hpp"
#include "text/content.hpp"

namespace reeve::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(RulesFile, EveryBuiltInOneReadsBackAsItWasWritten) {
  for (const std::string& name : content_names("rules")) {
    const Result<Rules> rules = builtin_rules(name);
    ASSERT_TRUE(rules) << rules.error().message();
    const Result<Rules> again = parse_rules(rules_text(*rules));
    ASSERT_TRUE(again) << again.error().message();
    EXPECT_EQ(rules_text(*again), rules_text(*rules));
  }
}

TEST(RulesFile, AMistakeIsReportedWithItsLineAndCause) {
  const std::string start = "format = 1\n[[yield]]\nname = \"food\"\n[[terrain]]\n";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {start + "nmae = \"grass\"", R"(r.toml:5: unknown key "nmae"; did you mean "name"?)"},
      {start + "name = \"grass\"\nyields = { fod = 2 }",
       R"(r.toml:6: unknown yield "fod"; did you mean "food"?)"},
      {start + "name = \"grass\"\nmove = 0", R"(r.toml:6: "move" is 0, outside its limits of 1 to 255)"},
      {start + "name = \"grass\"\nmove = 1.5", R"(r.toml:6: "move" needs a whole number here)"},
      {start + "move = 1", R"(r.toml:4: the key "name" is missing)"},
      {start + "name = \"a\"\n[[terrain]]\nname = \"a\"",
       R"(r.toml:7: there is already a terrain named "a")"},
      {start + "name = \"a\"\n[[job]]\nname = \"dig\"\nbecomes = { a = \"b\" }",
       R"(r.toml:8: unknown terrain "b")"},
      {start + "name = \"a", "r.toml:5: "},
      {start + "na\xc3\xafve = 1", "r.toml:5: "},
      {start + "name = \xc3\xa9", "r.toml:5: "},
      {start + "[=]", "r.toml:5: "},
      {"format = 9\nnew_key = 1", "r.toml:1: format 9 is from a later release"},
      {"name = \"x\"", R"(r.toml:1: the key "format" is missing)"}};
  for (const auto& [text, message] : mistakes) {
    const Result<Rules> rules = parse_rules(text, "r.toml");
    ASSERT_FALSE(rules) << text;
    EXPECT_THAT(rules.error().message(), StartsWith(message));
  }
}

TEST(ScenarioFile, AMistakeIsReportedWithItsLineAndCause) {
  const std::string start = "format = 1\nrules = \"homeland\"\n";
  const std::vector<std::pair<std::string, std::string>> mistakes{
      {"format = 1\nrules = \"homland\"", R"(did you mean "homeland"?)"},
      {start + "cities = [9, 5]", R"(s.toml:3: "cities" needs a number, or the lowest and highest)"},
      {start + "[map]\nwidth = 5000", "s.toml:4: \"width\" is 5000, outside its limits of 1 to 4096"},
      {start + "[map]\nheight = 5\nwrap_y = true\nlayout = \"diamond_odd_rows\"\n[workers]",
       "s.toml:6: a map with staggered rows"},
      {start + "[[units]]\ntype = \"wroker\"", R"(s.toml:4: unknown unit "wroker"; did you mean "worker"?)"},
      {start + "[workers]\nlocked = [[40, 0]]", R"(s.toml:4: "locked" is 40)"}};
  for (const auto& [text, message] : mistakes) {
    const Result<Scenario> scenario = parse_scenario(text, "s.toml");
    ASSERT_FALSE(scenario) << text;
    EXPECT_THAT(scenario.error().message(), HasSubstr(message));
  }
}

}  // namespace
}  // namespace reeve::test
