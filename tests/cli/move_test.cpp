// `reeve move`, and the fleet scenario.
#include <sstream>

#include <nlohmann/json.hpp>

#include "support/support.hpp"
#include "traffic/referee.hpp"

namespace reeve::test {
namespace {

using ::testing::HasSubstr;
using Json = nlohmann::json;

class MoveCommand : public ::testing::Test {
 protected:
  Ran move(const Drawing& rows, const std::vector<Trip>& trips, std::vector<std::string> more = {}) {
    std::ostringstream map;
    std::ostringstream scenario;
    map << "type octile\nheight " << rows.size() << "\nwidth " << rows[0].size() << "\nmap\n";
    for (std::string row : rows) {
      std::ranges::replace(row, '#', '@');
      map << row << '\n';
    }
    scenario << "version 1\n";
    for (const auto& [start, goal] : trips) {
      scenario << "0\ta.map\t" << rows[0].size() << '\t' << rows.size() << '\t' << start.x << '\t' << start.y
               << '\t' << goal.x << '\t' << goal.y << "\t0\n";
    }
    more.insert(more.begin(),
                {"move", scratch.write("a.map", map.str()), "--scen", scratch.write("a.scen", scenario.str()),
                 "--moves", "4", "-o", scratch.path("plan.txt"), "--json"});
    return run_reeve(more);
  }

  /// Reads the file as a visualizer does.
  [[nodiscard]] MovePlan read_plan() const {
    const std::string text = scratch.read("plan.txt");
    std::istringstream lines(text.substr(text.find("\nsolution=\n") + 11));
    MovePlan plan;
    int step = 0;
    for (std::string line; std::getline(lines, line); ++step) {
      EXPECT_THAT(line, ::testing::MatchesRegex(std::to_string(step) + ":(\\([0-9]+,[0-9]+\\),)+"));
      std::istringstream tiles(line.substr(line.find(':') + 1));
      char mark = 0;
      Tile tile;
      for (std::size_t unit = 0; tiles >> mark >> tile.x >> mark >> tile.y >> mark >> mark; ++unit) {
        plan.resize(std::max(plan.size(), unit + 1));
        plan[unit].push_back(tile);
      }
    }
    return plan;
  }

  Scratch scratch;
};

const Drawing siding{".......",  //
                     "##.####"};
const std::vector<Trip> reversal{{{4, 0}, {6, 0}}, {{5, 0}, {5, 0}}, {{6, 0}, {4, 0}}};

TEST_F(MoveCommand, WithoutItsHeaderAPlanIsItsStepsAlone) {
  ASSERT_EQ(move({"..."}, {{{0, 0}, {2, 0}}}, {"--no-header"}).status, 0);
  EXPECT_EQ(scratch.read("plan.txt"), "0:(0,0),\n1:(1,0),\n2:(2,0),\n");
}

TEST_F(MoveCommand, ThreeUnitsReverseTheirOrderInEveryMode) {
  for (const std::vector<std::string>& mode :
       {std::vector<std::string>{}, {"--live"}, {"--time-limit", "0.1"}}) {
    const Ran ran = move(siding, reversal, mode);
    ASSERT_EQ(ran.status, 0) << ran.err << ran.out;
    const Json report = Json::parse(ran.out);
    const MovePlan plan = read_plan();
    EXPECT_EQ(referee::fault_in_plan(drawn_map(siding, {.diagonals = false}), reversal, plan), "");
    EXPECT_EQ(report["solved"], true);
    EXPECT_EQ(report["lower_bound"], 4);
    EXPECT_EQ(report["sum_of_costs"], referee::sum_of_costs(plan));
    EXPECT_EQ(report["makespan"], plan[0].size() - 1);
  }
}

TEST_F(MoveCommand, WithoutASolutionItExitsWith1AndWritesNoPlan) {
  for (const std::vector<std::string>& mode : {std::vector<std::string>{}, {"--live"}}) {
    const Ran ran = move({"......."}, reversal, mode);
    EXPECT_EQ(ran.status, 1);
    EXPECT_EQ(Json::parse(ran.out)["solved"], false);
    EXPECT_FALSE(std::filesystem::exists(scratch.path("plan.txt")));
  }
}

TEST_F(MoveCommand, BadInputNamesItsLine) {
  const Ran shared = move(siding, {{{0, 0}, {2, 0}}, {{1, 0}, {2, 0}}});
  EXPECT_EQ(shared.status, 2);
  EXPECT_THAT(shared.err, HasSubstr("a.scen:3: the goal of unit 2, 2,0, is also that of unit 1"));
  EXPECT_THAT(move(siding, {{{0, 1}, {2, 0}}}).err,
              HasSubstr("a.scen:2: the start of unit 1, 0,1, is a wall"));
  EXPECT_THAT(move(siding, reversal, {"--units", "4"}).err, HasSubstr("3 rows, too few"));
}

TEST(FleetScenario, ShipsKeepSailingAndASaveResumesExactly) {
  const Scratch scratch;
  const auto run = [](std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"run", "--json"});
    return Json::parse(run_reeve(arguments).out);
  };
  const Json half = run({"fleet", "--turns", "40", "--save", scratch.path("half.toml")});
  const Json whole = run({"fleet", "--turns", "80"});
  EXPECT_GT(whole["totals"]["waypoints"].get<int>(), half["totals"]["waypoints"].get<int>() + 30);
  EXPECT_EQ(whole["totals"]["stacked"], 0);
  EXPECT_EQ(run({scratch.path("half.toml"), "--turns", "40"})["hash"], whole["hash"]);
}

}  // namespace
}  // namespace reeve::test
