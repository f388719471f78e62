// No command costs its user a file or a run.
#include <csignal>
#include <ctime>
#include <thread>

#include <nlohmann/json.hpp>

#include "support/support.hpp"

namespace reeve::test {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using Words = std::vector<std::string>;

const std::string endless = "1000000000";

class Outputs : public testing::Test {
 protected:
  /// The command ends in an option that takes an output.
  void expect_spared(const std::string& name, Words command) {
    const std::string before = scratch.read(name);
    fs::create_symlink(scratch.path(name), scratch.path("link.svg"));
    for (const std::string& spelling : {"./" + name, std::string("link.svg")}) {
      command.push_back(scratch.path(spelling));
      const Ran ran = run_reeve(command);
      command.pop_back();
      EXPECT_EQ(ran.status, 2) << name;
      EXPECT_THAT(ran.err, HasSubstr("would replace the input"));
      EXPECT_EQ(scratch.read(name), before);
    }
    fs::remove(scratch.path("link.svg"));
  }

  [[nodiscard]] bool has_drafts() const {
    return std::ranges::any_of(fs::directory_iterator(scratch.path("")),
                               [](const fs::path& file) { return file.extension() == ".tmp"; });
  }

  /// The signal comes once the program has done some work, however busy the machine is.
  static Ran interrupt(int signal, const Words& command) {
    return run_reeve(command, {.meanwhile = [signal](int process) {
                       clockid_t clock{};
                       clock_getcpuclockid(process, &clock);
                       for (timespec used{}; used.tv_sec < 1 && is_running(process);
                            clock_gettime(clock, &used))
                         std::this_thread::sleep_for(std::chrono::milliseconds(10));
                       kill(process, signal);
                     }});
  }

  Scratch scratch;
  std::string map = scratch.write("a.map", "type octile\nheight 1\nwidth 3\nmap\n...\n");
  std::string trips = scratch.write("a.scen", "version 1\n0\ta.map\t3\t1\t0\t0\t2\t0\t2\n");
};

TEST_F(Outputs, NoneReplacesAFileThatTheCommandRead) {
  scratch.write("set.tsx", "<tileset name='s' tilewidth='8' tileheight='8'/>");
  const std::string town = scratch.write(
      "town.tmx", "<map tilewidth='8' tileheight='8' width='2' height='2'><tileset source='set.tsx'/></map>");
  expect_spared("town.tmx", {"map", town, "-o"});
  expect_spared("set.tsx", {"map", town, "-o"});
  expect_spared("legend.toml", {"map", town, "--legend", scratch.write("legend.toml", "format = 1"), "-o"});
  expect_spared("a.scen", {"move", map, "--scen", trips, "-o"});
  expect_spared("a.map", {"run", "maze", "--map", map, "--save"});
  ASSERT_EQ(run_reeve({"new", "fleet", scratch.path("")}).status, 0);
  for (const char* name : {"scenario.toml", "rules.toml", "homeland.toml"})
    expect_spared(name, {"run", scratch.path("scenario.toml"), "--save"});
  const std::string rules = scratch.write("war.toml", "format = 1\nextends = 'skirmish'");
  expect_spared("war.toml", {"evolve", "--rules", rules, "-o"});
  expect_spared("war.toml", {"evolve", "--rules", rules, "-o", scratch.path("g.toml"), "--checkpoint"});
}

TEST_F(Outputs, ASaveMayReplaceTheSaveThatItContinues) {
  const std::string save = scratch.path("game");
  ASSERT_EQ(run_reeve({"run", "village", "--turns", "1", "--save", save}).status, 0);
  ASSERT_EQ(run_reeve({"run", save, "--turns", "2", "--save", save}).status, 0);
  EXPECT_EQ(json::parse(run_reeve({"run", save, "--turns", "0", "--json"}).out)["turn"], 3);
}

TEST_F(Outputs, ABadDestinationIsFoundBeforeAGameThatWouldNeverEnd) {
  const std::string kept = scratch.write("kept.png", "precious");
  fs::permissions(kept, fs::perms::owner_read);
  fs::create_directory(scratch.path("folder.png"));
  const std::vector<std::pair<std::string, std::string>> faults{
      {kept, "read-only"},
      {scratch.path("folder.png"), "it is a folder"},
      {scratch.path("no/a.png"), "there is no folder"},
      {map + "/a.png", "there is no folder"},
      {"/proc/a.png", "cannot write"}};
  for (const auto& [name, cause] : faults) {
    for (const char* option : {"--save", "--image"}) {
      const Ran ran = run_reeve({"run", "maze", "--turns", endless, option, name}, {.setup = "ulimit -t 20"});
      EXPECT_EQ(ran.status, 2);
      EXPECT_THAT(ran.err, AllOf(HasSubstr(name), HasSubstr(cause)));
    }
  }
  EXPECT_EQ(scratch.read("kept.png"), "precious");
  EXPECT_THAT(run_reeve({"run", "--save", scratch.path("a.png"), "--image", scratch.path("./a.png")}).err,
              HasSubstr("a file each"));
  EXPECT_FALSE(has_drafts());
}

TEST_F(Outputs, OneThatFailsLateCostsNoOtherAndNotTheReport) {
  for (Words command : {Words{"run", "maze", "--turns", "1", "--save"}, Words{"map", map, "-o"},
                        Words{"move", map, "--scen", trips, "-o"}}) {
    command.insert(command.end(), {"/dev/full", "--image", scratch.path("a.svg"), "--json"});
    const Ran ran = run_reeve(command);
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("/dev/full: cannot write"));
    EXPECT_TRUE(json::accept(ran.out));
    EXPECT_TRUE(fs::remove(scratch.path("a.svg")));
  }
}

TEST_F(Outputs, AFailedStandardOutputFailsTheCommand) {
  for (const Words& command :
       {Words{"map", map}, Words{"--help"}, Words{"craft", "village", "--want", "wood=9000", "--json"}}) {
    const Ran ran = run_reeve(command, {.setup = "exec >/dev/full"});
    EXPECT_EQ(ran.status, 2);
    EXPECT_THAT(ran.err, HasSubstr("standard output: cannot write"));
  }
}

TEST_F(Outputs, AnEndingMeansTheSameInCapitals) {
  ASSERT_EQ(run_reeve({"map", map, "-o", scratch.path("A.TMX.GZ"), "--image", scratch.path("A.PNG")}).status,
            0);
  EXPECT_EQ(scratch.read("A.TMX.GZ").substr(0, 2), "\x1f\x8b");
  EXPECT_EQ(scratch.read("A.PNG").substr(1, 3), "PNG");
  ASSERT_EQ(run_reeve({"map", map, "-o", scratch.path("B.Tmx")}).status, 0);
  EXPECT_THAT(scratch.read("B.Tmx"), HasSubstr("<map "));
}

using LongOutputs = Outputs;

TEST_F(LongOutputs, AnInterruptedRunWritesWhatWasAskedForAndReports) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const std::string save = scratch.path("game");
    const Ran ran = interrupt(signal, {"run", "village", "--turns", endless, "--save", save, "--image",
                                       scratch.path("a.svg"), "--json"});
    EXPECT_EQ(ran.signal, signal);
    const json report = json::parse(ran.out);
    EXPECT_GT(report["turn"], 0);
    EXPECT_EQ(json::parse(run_reeve({"run", save, "--turns", "0", "--json"}).out)["hash"], report["hash"]);
    EXPECT_TRUE(fs::remove(scratch.path("a.svg")));
    EXPECT_FALSE(has_drafts());
  }
}

TEST_F(LongOutputs, AnInterruptedEvolutionGivesTheGenomeOfTheGenerationsSoFar) {
  const Words start{"evolve", "--population", "4", "--turns", "20", "--json", "--generations"};
  Words command = start;
  command.insert(command.end(),
                 {"1000000", "-o", scratch.path("cut.toml"), "--checkpoint", scratch.path("point")});
  const Ran ran = run_reeve(command, {.meanwhile = [&](int process) {
                              while (!fs::exists(scratch.path("point")) && is_running(process))
                                std::this_thread::yield();
                              kill(process, SIGINT);
                            }});
  EXPECT_EQ(ran.signal, SIGINT);
  command = start;
  command.insert(command.end(),
                 {json::parse(ran.out)["generations"].dump(), "-o", scratch.path("whole.toml")});
  ASSERT_EQ(run_reeve(command).status, 0);
  EXPECT_EQ(scratch.read("cut.toml"), scratch.read("whole.toml"));
}

TEST_F(LongOutputs, AnInterruptedMatchReportsItsGames) {
  const Ran ran =
      interrupt(SIGINT, {"match", "rush", "random", "--turns", "30", "--games", "100000000", "--json"});
  EXPECT_EQ(ran.signal, SIGINT);
  EXPECT_GT(json::parse(ran.out)["games"], 0);
}

TEST_F(LongOutputs, LackOfMemoryNamesTheSizesAndTheAmount) {
  const Ran ran = run_reeve({"run", "maze", "--size", "4096x4096", "--players", "64", "--units", "1587"},
                            {.setup = "ulimit -v 409600"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, AllOf(HasSubstr("out of memory: a map of 4096x4096 with 64 players"),
                             HasSubstr("would need about"), HasSubstr("400 MB")));
}

}  // namespace
}  // namespace reeve::test
