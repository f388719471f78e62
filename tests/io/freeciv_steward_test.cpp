#include "io/freeciv/live/seating.hpp"
#include "io/freeciv/live/steward.hpp"
#include "reeve/io/freeciv.hpp"
#include "support/freeciv_save.hpp"

namespace reeve::freeciv::live {
namespace {

using test::replaced;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Ada's Workers 200 and 201 stand beside her city, on grassland by the sea.
class FreecivSteward : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_FREECIV();
    game.terrain = {"      ", " gggg ", " gggg ", " gggg ", "      "};
    game.cities = {{{2, 2}, 4}};
    game.units = {{{1, 1}, 0, "Workers", {{"ai", "FALSE"}}}, {{3, 3}, 0, "Workers", {{"ai", "FALSE"}}}};
    steward.joined("ada");
  }

  Result<std::filesystem::path> save() {
    if (!server_saves) return Error{"the disk is full"};
    const std::string text = replaced(game.text(), "name=\"Ada\"", "name=\"Ada\"\nusername=\"ada\"");
    return {scratch.write("game.sav", replaced(text, "[script]\n", "[script]\nvars=$" + variables + "$\n"))};
  }

  std::string say(std::string_view words) { return steward.command(words).chat.at(0); }

  test::Scratch scratch;
  test::FreecivSave game;
  std::string variables;
  bool server_saves = true;
  std::vector<std::string> typed;
  Steward steward{{.type = [this](const std::string& line) { typed.push_back(line); },
                   .save = [this] { return save(); },
                   .keep = [] { return Result<>{}; }},
                  {.data = FreecivSettings{}.data},
                  [](const std::string&) {}};
};

auto is_for(int unit) { return testing::Field(&Instruction::unit, unit); }

TEST_F(FreecivSteward, OnlyUnitsThatWereHandedOverGetOrders) {
  steward.begin_turn();
  EXPECT_THAT(steward.end_turn(10).instructions, IsEmpty());
  steward.handed_over(201);
  const Response response = steward.end_turn(10);
  ASSERT_THAT(response.instructions, ElementsAre(is_for(201)));
  EXPECT_EQ(response.instructions[0].from, 3 * 6 + 3);
  EXPECT_THAT(response.instructions[0].orders, Not(IsEmpty()));
  steward.taken_back(201);
  EXPECT_THAT(steward.end_turn(10).instructions, IsEmpty());
  EXPECT_EQ(steward.totals().turns, 1);
}

TEST_F(FreecivSteward, TheEndOfAnotherTurnPlansNothing) {
  steward.begin_turn();
  steward.handed_over(200);
  EXPECT_THAT(steward.end_turn(9).instructions, IsEmpty());
  EXPECT_EQ(steward.totals().turns, 0);
}

TEST_F(FreecivSteward, ALoadedGameKeepsItsLedgerAndFreecivsAutomationItsWorkers) {
  variables = "other=1\nreeve_ledger=\"units:200,999;locked:1,2;weights:3,2,1;replace:1;\"\n";
  game.units[1].cells["ai"] = "TRUE";
  EXPECT_THAT(steward.begin_turn().instructions, ElementsAre(is_for(200)));
  steward.end_turn(10);
  EXPECT_EQ(typed.back(), "lua cmd reeve_ledger='units:200;locked:1,2;weights:3,2,1;replace:1;'");
}

TEST_F(FreecivSteward, TheJobInHandComesFirst) {
  game.units[0].cells = {{"activity", "3"}, {"activity_tgt", "0"}, {"activity_count", "40"}};
  steward.begin_turn();
  steward.handed_over(200);
  EXPECT_EQ(steward.end_turn(10).instructions.at(0).orders.at(0), (Order{Order::Kind::job, -1, 3, -1, 7, 0}));
}

TEST_F(FreecivSteward, CultivatingStartsOutsideAnyListOnceTheUnitIsThere) {
  game.terrain = {"      ", " gff  ", "      "};
  game.cities = {{{1, 1}, 2}};
  game.extras["Road"] = {{1, 1}, {2, 1}, {3, 1}};
  game.units = {{{1, 1}}};
  steward.begin_turn();
  steward.handed_over(200);
  say("weights 100,0,0");
  say("lock 1,1");
  say("lock 3,1");
  const Response first = steward.end_turn(10);
  EXPECT_THAT(first.instructions.at(0).orders, ElementsAre(Order{Order::Kind::move, 4}));
  ASSERT_TRUE(first.unfinished);
  EXPECT_THAT(steward.follow_up().instructions, IsEmpty());
  game.units[0].tile = {2, 1};
  const Instruction job = steward.follow_up().instructions.at(0);
  EXPECT_EQ(job.kind, Instruction::Kind::start);
  EXPECT_THAT(job.orders, ElementsAre(Order{Order::Kind::job, -1, 3, -1, 8, -1}));
}

TEST_F(FreecivSteward, LockedTilesGetNoJobs) {
  steward.begin_turn();
  steward.handed_over(200);
  const auto is_at = [](int tile) { return testing::Field(&Order::tile, tile); };
  ASSERT_THAT(steward.end_turn(10).instructions.at(0).orders, Contains(is_at(8)));
  EXPECT_THAT(say("lock [l tgt=\"tile\" x=2 y=1 /]"), HasSubstr("Locked: 2,1."));
  EXPECT_THAT(steward.end_turn(10).instructions.at(0).orders, Not(Contains(is_at(8))));
  EXPECT_THAT(say("unlock all"), HasSubstr("Locked: none."));
}

TEST_F(FreecivSteward, ALinkOnAnIsometricMapIsInOtherCoordinates) {
  game.topology = "ISO";
  game.terrain.emplace_back("      ");
  steward.begin_turn();
  EXPECT_THAT(say("lock [l tgt=\"tile\" x=4 y=5 /]"), HasSubstr("Locked: 2,3."));
}

TEST_F(FreecivSteward, CommandsAnswerOrSayWhatIsWrong) {
  EXPECT_THAT(say("why"), HasSubstr("once you are playing"));
  steward.begin_turn();
  EXPECT_THAT(say("why"), HasSubstr("No worker is Reeve's"));
  steward.handed_over(200);
  EXPECT_THAT(say("why 200"), HasSubstr("for Ashford"));
  EXPECT_THAT(say("why 201"), HasSubstr("not Reeve's"));
  EXPECT_THAT(say(" weights 1, 2, 3 "), HasSubstr("Weights: 1,2,3."));
  EXPECT_THAT(say("weights 1,2"), HasSubstr("three weights"));
  EXPECT_THAT(say("weights auto"), HasSubstr("Weights: auto."));
  EXPECT_THAT(say("replace on"), HasSubstr("Replacing: on."));
  EXPECT_THAT(say("lock 6,0"), HasSubstr("to 5,4"));
  EXPECT_THAT(say("dance"), HasSubstr("no such command"));
}

TEST_F(FreecivSteward, AFailureIsToldInTheChatAndCostsOnlyThatTurn) {
  steward.begin_turn();
  steward.handed_over(200);
  server_saves = false;
  const Response failed = steward.end_turn(10);
  EXPECT_THAT(failed.chat, ElementsAre("No new orders in this turn: the disk is full"));
  EXPECT_FALSE(failed.unfinished);
  server_saves = true;
  EXPECT_THAT(steward.end_turn(10).instructions, ElementsAre(is_for(200)));
  EXPECT_EQ(steward.totals().failures, 1);
}

TEST_F(FreecivSteward, OnlyItsOwnOrdersCountAsAborted) {
  steward.begin_turn();
  steward.handed_over(200);
  steward.end_turn(10);
  steward.aborted("Orders for [l tgt=\"unit\" id=201 name=\"Workers\" /] aborted");
  EXPECT_EQ(steward.totals().aborted, 0);
  steward.aborted("Orders for [l tgt=\"unit\" id=200 name=\"Workers\" /] aborted");
  EXPECT_EQ(steward.totals().aborted, 1);
}

TEST(FreecivLedger, ALongOneIsStoredInLinesThatTheConsoleTakes) {
  Ledger ledger;
  for (int unit = 1000; unit < 1500; ++unit) ledger.units.insert(unit);
  std::string stored;
  for (const std::string& line : ledger.commands()) {
    EXPECT_LT(line.size(), 512);
    stored += line.substr(line.find('\'') + 1, line.rfind('\'') - line.find('\'') - 1);
  }
  EXPECT_EQ(Ledger::read(SectionFile("save", "[script]\nvars=$reeve_ledger=\"" + stored + "\"\n$\n")),
            ledger);
}

TEST(FreecivSeating, TheUserGetsTheirOwnPlayerOrElseTheFirstHuman) {
  const SectionFile game(
      "save",
      "[game]\nserver_state=\"S_S_RUNNING\"\n[settings]\n[players]\n"
      "[player0]\nname=\"Old Al\"\nflags=\"ai\"\n[player1]\nname=\"Bo\"\nusername=\"bob\"\n"
      "[player2]\nname=\"Cy\"\nusername=\"cyd\"\n[player3]\nname=\"Di#\"\n");
  EXPECT_THAT(seating_commands(game, "cyd", ""), IsEmpty());
  EXPECT_THAT(seating_commands(game, "eve", ""), ElementsAre("take \"eve\" \"Bo\""));
  EXPECT_THAT(seating_commands(game, "eve", "0"),
              ElementsAre("take \"eve\" \"Old Al\"", "aitoggle \"Old Al\""));
  EXPECT_THROW((void)seating_commands(game, "eve", "3"), Fault);
  EXPECT_THROW((void)seating_commands(game, "eve", "Flo"), Fault);
}

}  // namespace
}  // namespace reeve::freeciv::live
