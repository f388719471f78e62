// Numbers as they are typed, and names as they are printed.
#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace reeve::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

TEST(Numbers, LeadingZerosChangeNothing) {
  const auto hash = [](const std::string& zero) {
    const Ran ran =
        run_reeve({"run", "--turns", zero + "10", "--seed", zero + "19", "--cities", zero + "2", "--size",
                   zero + "30x" + zero + "20", "--weights", zero + "30," + zero + "17,9", "--json"});
    return nlohmann::json::parse(ran.out)["hash"];
  };
  EXPECT_EQ(hash("0"), hash(""));
}

TEST(Numbers, AnythingButDecimalIsRefusedByName) {
  for (const char* word : {"0x10", "1e2", "-1", "99999999999999999999"}) {
    const Ran ran = run_reeve({"run", "--turns", "0", "--seed", word});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, AllOf(HasSubstr("--seed"), HasSubstr(word)));
  }
  EXPECT_THAT(run_reeve({"move", "a", "--scen", "b", "--time-limit", "nan"}).err,
              HasSubstr("not a decimal number"));
}

TEST(Names, NoControlCodeOfAFileReachesTheTerminal) {
  const Scratch scratch;
  const std::string name = R"("a\u001b[31m\u0007\u007f\u009b\rz")";
  const std::string recipes = scratch.write(
      "r.toml", "format = 1\n[[recipe]]\nname = " + name + "\nmakes = { clay = 1, " + name + " = 1 }");
  const std::string genome = scratch.write("g.toml", "format = 1\nname = " + name);
  const std::vector<std::vector<std::string>> commands{
      {"craft", recipes, "--want", "clay"},
      {"craft", recipes, "--want", "unheard-of"},
      {"craft", scratch.write("bad.toml", "format = 1\n" + name + " = 1"), "--want", "clay"},
      {"match", genome, "rush", "--games", "1", "--turns", "2"},
      {"run", "skirmish", "--commanders", genome, "--turns", "1", "--explain"}};
  for (std::vector<std::string> command : commands) {
    for (int pass = 0; pass < 2; ++pass, command.emplace_back("--json")) {
      const Ran ran = run_reeve(command);
      const std::string all = ran.out + ran.err;
      EXPECT_THAT(all, HasSubstr("[31m")) << command[0];
      EXPECT_EQ(all.find_first_of("\x1b\x07\x7f\x9b\r"), std::string::npos) << command[0];
    }
  }
}

TEST(Names, OnlyANearMissGetsASuggestion) {
  const auto said = [](const char* name) { return run_reeve({"run", name}).err; };
  for (const char* name : {"VILLAGE", "vilage", "Villgae"})
    EXPECT_THAT(said(name), HasSubstr("did you mean \"village\"?"));
  EXPECT_THAT(said("town"),
              AllOf(Not(HasSubstr("did you mean")), HasSubstr("the choices are \"archipelago\", ")));

  const Scratch scratch;
  std::string book = "format = 1\n";
  for (int i = 100; i < 200; ++i)
    book +=
        "[[recipe]]\nname = 'r" + std::to_string(i) + "'\nmakes = { item" + std::to_string(i) + " = 1 }\n";
  const std::string many = run_reeve({"craft", scratch.write("r.toml", book), "--want", "gold"}).err;
  EXPECT_THAT(many, HasSubstr("the nearest of 100 choices are \"item100\", "));
  EXPECT_LT(many.size(), 200U);
}

TEST(Mistakes, EachIsToldForWhatItIs) {
  const Scratch scratch;
  const std::string rules =
      scratch.write("rules.toml", "format = 2\nextends = 'homeland'\nedge = [{ name = 'a', opens = ['a'] }]");
  const std::string scenario = scratch.write("scenario.toml", "format = 1\nrules = 'rules.toml'\ncities = 2");
  const std::string book =
      scratch.write("book.toml", "format = 1\nrecipe = [{ name = 'a', any_of = ['b', 'c'] }]");
  const std::vector<std::pair<std::vector<std::string>, std::string>> mistakes{
      {{"run", rules}, "this is a rules file"},
      {{"run", scenario}, "rules.toml:3: an edge that opens itself"},
      {{"craft", scenario, "--want", "a"}, "scenario.toml:2: this is a scenario"},
      {{"craft", book, "--want", "a"}, "needs a list of tables here, as in any_of = [{ ... }]"},
      {{"rnu"}, R"(unknown command "rnu"; did you mean "run"?)"},
      {{"run", "--save", ""}, "--save: the name of the file is empty"}};
  for (const auto& [command, cause] : mistakes) {
    const Ran ran = run_reeve(command);
    EXPECT_EQ(ran.status, 2) << cause;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
}

TEST(Mistakes, AMisspeltChoiceOfIngredientGetsANote) {
  const Scratch scratch;
  const std::string book = scratch.write("book.toml", R"(format = 1
recipe = [{ name = 'fell', makes = { birch = 1, oak = 1 } },
          { name = 'join', any_of = [{ items = ['oak', 'brich', 'driftwood'] }], makes = { stool = 1 } }])");
  EXPECT_EQ(run_reeve({"craft", book, "--want", "stool"}).err,
            "Note: nothing makes \"brich\", which \"join\" can take; did you mean \"birch\"?\n");
}

TEST(Names, NewListsEveryFileThatItWrote) {
  const Scratch scratch;
  EXPECT_THAT(run_reeve({"new", "fleet", scratch.path("mine")}).out, HasSubstr("mine/homeland.toml"));
}

}  // namespace
}  // namespace reeve::test
