// The microRTS protocol, against messages written here.
#include <nlohmann/json.hpp>

#include "io/microrts/session.hpp"
#include "reeve/text/genome.hpp"
#include "support/support.hpp"

namespace reeve::test {
namespace {

using testing::HasSubstr;
using Message = nlohmann::json;

Message micro_type(const char* name, const Message& changes) {
  Message type =
      Message::parse(R"({"cost":1, "hp":1, "minDamage":1, "maxDamage":1, "attackRange":1, "produceTime":50,
      "moveTime":10, "attackTime":5, "harvestTime":20, "harvestAmount":1, "sightRadius":3, "isResource":false,
      "isStockpile":false, "canHarvest":false, "canMove":false, "canAttack":false, "produces":[]})");
  type["name"] = name;
  type.update(changes);
  return type;
}

Message micro_table() {
  return {{"unitTypes",
           {micro_type("Heap", {{"isResource", true}}),
            micro_type("Camp", {{"cost", 10}, {"hp", 10}, {"isStockpile", true}, {"produces", {"Hand"}}}),
            micro_type("Hand", {{"canHarvest", true},
                                {"canMove", true},
                                {"canAttack", true},
                                {"minDamage", 0},
                                {"maxDamage", 2}})}}};
}

Message micro_unit(int id, const char* type, int player, int x, int y, int resources = 0) {
  return {{"ID", id}, {"type", type},           {"player", player}, {"x", x},
          {"y", y},   {"resources", resources}, {"hitpoints", 1}};
}

/// A heap, a hand beside it and a camp, with the enemy's camp across the map.
Message micro_frame(int time = 0, int resources = 1) {
  return {{"time", time},
          {"pgs",
           {{"width", 12},
            {"height", 3},
            {"terrain", std::string(35, '0') + "1"},
            {"players", {{{"ID", 0}, {"resources", resources}}, {{"ID", 1}, {"resources", 0}}}},
            {"units",
             {micro_unit(1, "Heap", -1, 0, 0, 9), micro_unit(2, "Hand", 0, 1, 0),
              micro_unit(3, "Camp", 0, 1, 1), micro_unit(4, "Camp", 1, 10, 1)}}}},
          {"actions", Message::array()}};
}

class Microrts : public testing::Test {
 protected:
  std::string say(const std::string& line) {
    const auto reply = session.hear(line);
    return reply ? reply->value_or("(nothing)") : "error: " + reply.error().cause;
  }
  std::string send(const std::string& command, const Message& message) {
    EXPECT_EQ(say(command), "(nothing)");
    return say(message.dump());
  }
  /// By unit.
  std::map<int, Message> actions(const Message& frame) {
    std::map<int, Message> all;
    for (const Message& entry : Message::parse(send("getAction 0", frame)))
      all[entry["unitID"]] = entry["unitAction"];
    return all;
  }
  void SetUp() override {
    ASSERT_EQ(say("budget 100 0"), "ack");
    ASSERT_EQ(send("utt", micro_table()), "ack");
  }

  microrts::Session session{*builtin_genome("marshal")};
};

TEST_F(Microrts, TheTableBecomesRules) {
  const Rules& rules = *session.rules();
  ASSERT_EQ(rules.units.size(), 2U);
  const Arms& hand = rules.units[1].arms;
  EXPECT_EQ(std::tuple(hand.damage, hand.scatter, hand.step_time, hand.aim_time, hand.made_by),
            std::tuple(2, 2, 10, 5, only(0)));
}

TEST_F(Microrts, TheHandHarvestsAndTheCampProduces) {
  EXPECT_EQ(send("preGameAnalysis 1000", micro_frame()), "ack");
  auto orders = actions(micro_frame());
  EXPECT_EQ(orders[2], (Message{{"type", 2}, {"parameter", 3}}));
  EXPECT_EQ(orders[3]["unitType"], "Hand");
}

TEST_F(Microrts, BusyUnitsGetNoOrderAndWhatIsUnderWayIsPaidFor) {
  Message frame = micro_frame(7);
  frame["pgs"]["units"].push_back(micro_unit(5, "Camp", 0, 5, 1));
  frame["actions"] = {
      {{"ID", 2}, {"time", 0}, {"action", {{"type", 2}, {"parameter", 3}}}},
      {{"ID", 3}, {"time", 0}, {"action", {{"type", 4}, {"parameter", 2}, {"unitType", "Hand"}}}}};
  EXPECT_EQ(actions(frame), (std::map<int, Message>{{5, {{"type", 0}, {"parameter", 1}}}}));
}

TEST_F(Microrts, ALoadIsReturnedAndAnEnemyAtHandIsAttacked) {
  Message frame = micro_frame(0, 0);
  frame["pgs"]["units"][1]["resources"] = 1;
  EXPECT_EQ(actions(frame)[2], (Message{{"type", 3}, {"parameter", 2}}));
  frame["pgs"]["units"].push_back(micro_unit(6, "Hand", 1, 2, 0));
  EXPECT_EQ(actions(frame)[2], (Message{{"type", 5}, {"x", 2}, {"y", 0}}));
}

TEST_F(Microrts, OneGameFollowsAnother) {
  int winner = -2;
  session.on_game_over = [&](const World&, const microrts::Session::Ending& end) { winner = end.winner; };
  const auto first = actions(micro_frame());
  EXPECT_EQ(say("gameOver 1"), "ack");
  EXPECT_EQ(winner, 1);
  EXPECT_EQ(actions(micro_frame()), first);
}

TEST_F(Microrts, NonsenseIsNamed) {
  EXPECT_THAT(say("hello"), HasSubstr("\"hello\" is no message"));
  Message frame = micro_frame();
  frame["pgs"]["units"][1]["x"] = 12;
  EXPECT_THAT(send("getAction 0", frame), HasSubstr("a frame: \"x\" must be a whole number from 0 to 11"));
  frame["pgs"]["units"][1] = micro_unit(2, "Dragon", 0, 1, 0);
  EXPECT_THAT(send("getAction 0", frame), HasSubstr("no \"Dragon\""));
  EXPECT_THAT(send("utt", {{"unitTypes", {{{"name", "Hand"}}}}}), HasSubstr("isResource"));
  say("utt");
  EXPECT_THAT(say("<rts.units.UnitTypeTable>"), HasSubstr("XML"));
}

}  // namespace
}  // namespace reeve::test
