#include <regex>

#include "reeve/ai/villagers.hpp"
#include "reeve/text/game.hpp"
#include "reeve/text/genome.hpp"
#include "support/fixtures.hpp"
#include "support/worlds.hpp"
#include "text/content.hpp"
#include "text/node.hpp"

namespace reeve::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// One game never stops. Its twin is loaded afresh, with new AIs, before every turn.
void expect_resumes(Scenario scenario, int turns) {
  scenario.workers.effort = Effort::low;
  World world = *new_world(scenario);
  std::string twin = save_text(world);
  for (Game game; world.turn < turns && !war_outcome(world).over;) {
    Result<World> loaded = parse_save(twin);
    ASSERT_TRUE(loaded) << loaded.error().message();
    game.step(world);
    Game().step(*loaded);
    ASSERT_EQ(hash(*loaded), hash(world)) << "on turn " << world.turn;
    twin = save_text(*loaded);
  }
  EXPECT_TRUE(twin == save_text(world));
}

class LongSave : public testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(, LongSave, testing::ValuesIn(content_names("scenarios")));

TEST_P(LongSave, AtAnyTurnPlaysOnToTheSameHash) { expect_resumes(*builtin_scenario(GetParam()), 60); }

TEST(Save, OfTheFirstTurnsPlaysOnToTheSameHash) {
  for (const std::string& name : content_names("scenarios")) {
    SCOPED_TRACE(name);
    expect_resumes(*builtin_scenario(name), 2);
  }
}

/// A later release may write more keys, and may drop the working notes.
void expect_kept(const Node& old, const Node* now, const std::string& path = "") {
  if (old.key.ends_with("notes") || old.key == "checksum" || old.key == "format") return;
  ASSERT_NE(now, nullptr) << path;
  EXPECT_EQ(now->number, old.number) << path;
  EXPECT_EQ(now->text, old.text) << path;
  if (old.kind == Node::Kind::list) {
    ASSERT_EQ(now->items.size(), old.items.size()) << path;
  }
  for (std::size_t i = 0; i < old.items.size(); ++i) {
    const Node& item = old.items[i];
    expect_kept(item, old.kind == Node::Kind::list ? &now->items[i] : now->find(item.key),
                path + "." + item.key);
  }
}

void expect_whole(const std::string& old, const std::string& now) {
  const Node rewritten = *parse_toml(now, "");
  expect_kept(*parse_toml(old, ""), &rewritten);
}

/// From the first format that had the scenario.
std::string oldest_save(const std::string& scenario) {
  const std::string text = fixture("v1/saves/" + scenario + ".toml");
  return text.empty() ? fixture("v2/saves/" + scenario + ".toml") : text;
}

TEST(Version1, EveryScenariosSaveOpensWholeAndPlaysOn) {
  for (const std::string& name : content_names("scenarios")) {
    SCOPED_TRACE(name);
    const std::string text = oldest_save(name);
    Result<World> world = parse_save(text);
    ASSERT_TRUE(world) << world.error().message();
    expect_whole(text, save_text(*world));
    const int turn = world->turn;
    Game().step(*world);
    EXPECT_EQ(world->turn, turn + 1);
    EXPECT_TRUE(check(*world));
  }
}

TEST(Version2, EverySaveAndTheRulesOpenWholeAndPlayOn) {
  int saves = 0;
  for (const auto& entry : std::filesystem::directory_iterator(REEVE_SOURCE_DIR "/tests/fixtures/v2/saves")) {
    const std::string text = fixture("v2/saves/" + entry.path().filename().string());
    Result<World> world = parse_save(text, entry.path().string());
    ASSERT_TRUE(world) << world.error().message();
    expect_whole(text, save_text(*world));
    EXPECT_FALSE(Game().step(*world).empty());
    EXPECT_TRUE(check(*world));
    ++saves;
  }
  EXPECT_GE(saves, 4);
  expect_whole(fixture("v2/rules.toml"), rules_text(*parse_rules(fixture("v2/rules.toml"))));
}

TEST(Version2, AScenarioOpensAndLaysItsPlanOut) {
  const Result<Scenario> scenario = parse_scenario(fixture("v2/scenario.toml"));
  ASSERT_TRUE(scenario) << scenario.error().message();
  const World world = *new_world(*scenario);
  const Village& village = world.players[0].village;
  EXPECT_EQ(world.units.size(), 12);
  EXPECT_GT(village_jobs(world, 0).size(), 200);
  EXPECT_FALSE(village.designations.empty());
  EXPECT_FALSE(village.piles.empty());
}

void drop_notes(Node& node) {
  std::erase_if(node.items,
                [](const Node& item) { return item.key.ends_with("notes") || item.key == "checksum"; });
  for (Node& item : node.items) drop_notes(item);
}

TEST(Save, WithoutItsWorkingNotesPlaysOn) {
  for (const std::string& name : content_names("scenarios")) {
    Node document = *parse_toml(oldest_save(name), "");
    drop_notes(document);
    Result<World> world = parse_save(to_toml(document), name);
    ASSERT_TRUE(world) << world.error().message();
    EXPECT_FALSE(Game().step(*world).empty()) << name;
    EXPECT_TRUE(check(*world)) << name;
  }
}

TEST(Version1, AGenomeOpensWhole) {
  const Result<Genome> genome = parse_genome(fixture("v1/genome.toml"));
  ASSERT_TRUE(genome) << genome.error().message();
  expect_whole(fixture("v1/genome.toml"), genome_text(*genome));
}

World steered_world() {
  World world = homeland({"C.h", "~r."}, {.layout = Layout::hex_even_rows});
  add_worker(world, {1, 0});
  world.cities[0].name = "Zoë's \"<Ford>\"";
  world.cities[0].weights = Yields{};
  world.cities[0].max_worked = 3;
  world.players[0].enemies = only(1);
  world.players[0].workers = {
      .weights = Yields{1, 2, 3}, .leash = 4, .locked = {{2, 0}}, .requests = {{{1, 1}, 0}}};
  return world;
}

TEST(Save, KeepsNamesAndEveryWish) {
  const World world = *parse_save(save_text(steered_world()));
  EXPECT_EQ(world.cities[0].name, "Zoë's \"<Ford>\"");
  EXPECT_EQ(world.cities[0].weights, Yields{});
  EXPECT_EQ(world.cities[0].taste, std::nullopt);
  EXPECT_EQ(world.cities[0].max_worked, 3);
  EXPECT_EQ(world.players[0].workers.weights, (Yields{1, 2, 3}));
  EXPECT_EQ(world.players[0].workers.requests.at(0).tile, (Tile{1, 1}));
  EXPECT_EQ(hash(world), hash(steered_world()));
}

TEST(Save, SurvivesAnEditorsLineEndingsButNotDamage) {
  const std::string text = save_text(steered_world());
  EXPECT_TRUE(parse_save("\xef\xbb\xbf" + std::regex_replace(text, std::regex("\n"), " \r\n")));
  EXPECT_THAT(parse_save(replaced(text, "leash = 4", "leash = 5"), "g").error().message(),
              StartsWith("g:2: the save is damaged"));
  EXPECT_THAT(parse_save(replaced(text, "leash = 4", "lash = 4")).error().cause,
              HasSubstr(R"(did you mean "leash"?)"));
  EXPECT_THAT(parse_save(replaced(text, "format = 2", "format = 9")).error().cause,
              StartsWith("format 9 is from a later release"));
  for (std::size_t length = text.find("format"); length < text.size() - 3; length += 97)
    EXPECT_THAT(parse_game(text.substr(0, length)).error().cause, StartsWith("the save is damaged"))
        << length;
}

TEST(Save, WithAnyNumberChangedIsRefusedOrPlays) {
  std::string text = save_text(steered_world());
  text.erase(0, text.find("format"));
  Random random{9};
  int refused = 0;
  for (int round = 0; round < 60; ++round) {
    const std::size_t digit = text.find_first_of("0123456789", random.below(static_cast<int>(text.size())));
    if (digit == std::string::npos) continue;
    Result<World> world = parse_save(
        std::string(text).replace(digit, 1, std::array{"0", "-1", "9", "999999"}[random.below(4)]));
    refused += world ? 0 : 1;
    if (!world) continue;
    for (Player& player : world->players) player.workers.effort = Effort::low;
    Game().step(*world);
    EXPECT_TRUE(check(*world));
  }
  EXPECT_GT(refused, 5);
}

}  // namespace
}  // namespace reeve::test
