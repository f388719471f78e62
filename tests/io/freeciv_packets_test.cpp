#include <zlib.h>

#include "io/fault.hpp"
#include "io/freeciv/live/session.hpp"
#include "support/support.hpp"

namespace reeve::freeciv::live {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

const Protocol& protocol_for(const std::string& capabilities) {
  return *find_protocol(capabilities, capabilities);
}
const Protocol& v30() { return protocol_for("+Freeciv-3.0-network"); }

std::vector<Packet> packets_in(std::string_view bytes, Header header = Header::wide) {
  PacketReader reader;
  std::vector<Packet> packets;
  for (const char byte : bytes) {
    reader.feed({&byte, 1});
    while (const std::optional<Packet> packet = reader.next(header)) packets.push_back(*packet);
  }
  return packets;
}

std::string bundled(const std::string& packets, bool jumbo = false) {
  uLongf size = compressBound(packets.size());
  std::string packed(size, '\0');
  compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(packets.data()),
            packets.size(), Z_BEST_SPEED);
  packed.resize(size);
  const auto length = static_cast<std::int64_t>(size);
  return (jumbo ? "\xff\xff" + number_bytes(length + 6, 4) : number_bytes(length + 2 + 16385, 2)) + packed;
}

std::string fault_of(const auto& body) {
  const auto result = catching([&] { return (body(), 0); });
  return result ? "" : result.error().cause;
}

TEST(FreecivPackets, ComeWholeHoweverTheStreamIsCut) {
  EXPECT_THAT(packets_in("\0\5\4ab\0\3\1"s, Header::narrow), ElementsAre(Packet{4, "ab"}, Packet{1, ""}));
  EXPECT_THAT(packets_in("\0\5\1\2x\0\7\0"s), ElementsAre(Packet{258, "x"}));
  EXPECT_EQ(framed({258, "x"}, Header::wide), "\0\5\1\2x"s);
}

TEST(FreecivPackets, BundlesOfBothSizesAreOpened) {
  const std::string two = framed({7, "a"}, Header::wide) + framed({8, "b"}, Header::wide);
  for (const bool jumbo : {false, true}) {
    EXPECT_THAT(packets_in(bundled(two, jumbo) + framed({9, ""}, Header::wide)),
                ElementsAre(Packet{7, "a"}, Packet{8, "b"}, Packet{9, ""}));
  }
}

TEST(FreecivPackets, MalformedStreamsAreRefused) {
  const auto refusal = [](const std::string& bytes) { return fault_of([&] { packets_in(bytes); }); };
  EXPECT_THAT(refusal("\0\3\0"s), HasSubstr("shorter than its header"));
  EXPECT_THAT(refusal("\x40\x01"s), HasSubstr("cannot have that length"));
  EXPECT_THAT(refusal("\xff\xff\xff\xff\xff\xff"s), HasSubstr("cannot have that length"));
  EXPECT_THAT(refusal("\x40\x07zlib"s), HasSubstr("cannot be decompressed"));
  EXPECT_THAT(refusal(bundled("\0\11\0\1"s)), HasSubstr("ends inside"));
  EXPECT_THAT(refusal(bundled(bundled("\0\4\0\1"s))), HasSubstr("holds another"));
  EXPECT_THAT(refusal(bundled(std::string(33 << 20, '\0'), true)), HasSubstr("too large"));
}

TEST(FreecivPackets, AFieldThatIsLeftOutKeepsItsLastValue) {
  DeltaReader reader;
  EXPECT_THAT(reader.decode(v30().activity, "\3\0\7\4"s), ElementsAre("\0\7"s, "\4", "\0"s));
  EXPECT_THAT(reader.decode(v30().automate, "\0"s), ElementsAre("\0\0"s));
  const Fields fields = reader.decode(v30().activity, "\4\xff");
  EXPECT_EQ(encode(v30().activity, fields), (Packet{222, "\7\0\7\4\xff"s}));
}

TEST(FreecivPackets, ABodyMustFitItsLayout) {
  const auto refusal = [](const PacketLayout& layout, const std::string& body) {
    return fault_of([&] { DeltaReader().decode(layout, body); });
  };
  EXPECT_THAT(refusal(v30().automate, "\1\7"), HasSubstr("ends inside"));
  EXPECT_THAT(refusal(v30().automate, "\1\7\7\7"), HasSubstr("after its last field"));
  EXPECT_THAT(refusal(v30().chat_request, "\1no end"), HasSubstr("ends inside"));
  EXPECT_THAT(refusal(v30().orders, "\4\0\xff\xff"s), HasSubstr("too long"));
}

TEST(FreecivPackets, OrdersAreSpeltForEachVersion) {
  const Instruction road{
      Instruction::Kind::follow, 7, 1, 2, {{Order::Kind::move, 4}, {Order::Kind::job, -1, 19, 60, 2, 11}}};
  EXPECT_THAT(
      v30().packets_for(road),
      ElementsAre(Packet{73, "\xe7\7\0\7\0\0\0\1\0\2\0\1\4\xff\x15\x13\xff\xff\0\x0b\x2c\x2c\0\0\0\2"s}));
  const std::string later =
      "\0\0\0\1\0\2\0\x17\xff\xff\xff\xff\xff\xff\x6a\4\4\x17\0\0\0\2\0\x0b\x3c\xff\0\0\0\2"s;
  EXPECT_THAT(protocol_for("+Freeciv-3.1-network").packets_for(road),
              ElementsAre(Packet{74, "\3\0\7\0"s}, Packet{73, "\x67\0\7"s + later}));
  EXPECT_THAT(protocol_for("+Freeciv-3.1-network ids32").packets_for(road),
              ElementsAre(Packet{74, "\3\0\0\0\7\0"s}, Packet{73, "\x67\0\0\0\7"s + later}));
}

class Recorder : public Listener {
 public:
  [[nodiscard]] bool is_taken() const override { return taken; }
  void joined(const std::string& user) override { heard.push_back(user); }
  void handed_over(int unit) override { heard.push_back("over " + std::to_string(unit)); }
  void taken_back(int unit) override { heard.push_back("back " + std::to_string(unit)); }
  void aborted(std::string_view message) override { heard.push_back("aborted " + std::string(message)); }
  [[nodiscard]] bool is_echo(std::string_view message) const override { return message == "echo"; }
  Response begin_turn() override { return asked("begin"); }
  Response end_turn(int turn) override { return asked("end " + std::to_string(turn)); }
  Response follow_up() override { return asked("follow up"); }
  Response command(std::string_view words) override { return asked("command" + std::string(words)); }

  bool taken = false;
  std::vector<std::string> heard;
  Response next;

 private:
  Response asked(const std::string& what) {
    heard.push_back(what);
    return std::exchange(next, {});
  }
};

class FreecivSession : public testing::Test {
 protected:
  static std::string join(const std::string& capabilities, int major = 3, int minor = 0) {
    const std::string version = number_bytes(major, 4) + number_bytes(minor, 4) + number_bytes(0, 4);
    return framed({join_request, "ada\0"s + capabilities + "\0\0"s + version}, Header::narrow);
  }

  void enter(const std::string& capabilities = "+Freeciv-3.0-network") {
    ASSERT_TRUE(session.from_client(join(capabilities)));
    const Packet reply{join_reply, "\1\0"s + capabilities + "\0\0\0\1"s};
    ASSERT_TRUE(session.from_server("\0\3\0"s + framed(reply, Header::narrow) + "\0\4\0\1"s));
    session.to_client.clear();
    session.to_server.clear();
    listener.heard.clear();
  }

  void client_sends(const Packet& packet) { ASSERT_TRUE(session.from_client(framed(packet, Header::wide))); }
  void server_sends(const Packet& packet) { ASSERT_TRUE(session.from_server(framed(packet, Header::wide))); }
  void server_answers() {
    server_sends({request_started});
    server_sends({request_finished});
  }
  std::vector<Packet> client_gets() { return packets_in(std::exchange(session.to_client, {})); }
  std::vector<Packet> server_gets() { return packets_in(std::exchange(session.to_server, {})); }

  Recorder listener;
  Session session{listener};
};

TEST_F(FreecivSession, UnknownPacketsPassUnchangedBothWays) {
  enter();
  client_sends({300, "any"});
  server_sends({301, "thing"});
  EXPECT_THAT(server_gets(), ElementsAre(Packet{300, "any"}));
  EXPECT_THAT(client_gets(), ElementsAre(Packet{301, "thing"}));
  EXPECT_THAT(listener.heard, IsEmpty());
}

TEST_F(FreecivSession, TheWorkerKeyHandsOverAndAnyOrderTakesBack) {
  enter();
  client_sends({74, "\1\0\7"s});
  client_sends({73, "\1\0\0\1"s});
  client_sends({222, "\1\0\2"s});
  client_sends({84, "\1\0\3"s});
  client_sends({75, "\1\0\4"s});
  client_sends({74, "\0"s});
  EXPECT_THAT(listener.heard, ElementsAre("over 7", "back 1", "back 2", "back 3", "back 4", "over 7"));
  EXPECT_EQ(server_gets().back(), (Packet{74, "\1\0\7"s}));
}

TEST_F(FreecivSession, LaterVersionsHandOverOnlyForTheWorkerAgent) {
  enter("+Freeciv-3.2-network");
  client_sends({74, "\3\0\1\0\7\1"s});
  client_sends({74, "\2\2"s});
  EXPECT_THAT(listener.heard, ElementsAre("over 65543", "back 65543"));
}

TEST_F(FreecivSession, TheTurnEndsAfterThePlayersOrdersAndThenReeves) {
  enter();
  listener.next = {{{Instruction::Kind::follow, 7}}, {}, true};
  client_sends({300, ""});
  client_sends({52, "\1\0\11"s});
  client_sends({301, ""});
  EXPECT_THAT(server_gets(), ElementsAre(Packet{300, ""}));
  EXPECT_THAT(listener.heard, IsEmpty());
  server_answers();
  EXPECT_THAT(server_gets(), ElementsAre(testing::Field(&Packet::type, 73)));
  server_answers();
  EXPECT_THAT(server_gets(), ElementsAre(Packet{52, "\1\0\11"s}, Packet{301, ""}));
  EXPECT_THAT(listener.heard, ElementsAre("end 9", "follow up"));
  server_answers();
  EXPECT_FALSE(session.is_settled());
  server_answers();
  EXPECT_TRUE(session.is_settled());
  EXPECT_EQ(client_gets().size(), 2 * 3);  // Reeve's own request is not among them.
}

TEST_F(FreecivSession, ATurnBeginsOnceTheServerIsReady) {
  enter();
  server_sends({126, "\0"s});
  EXPECT_THAT(listener.heard, IsEmpty());
  server_answers();
  EXPECT_THAT(listener.heard, ElementsAre("begin"));
  EXPECT_THAT(client_gets(), ElementsAre(Packet{126, "\0"s}));
}

TEST_F(FreecivSession, ReevesCommandsStayFromTheServerAndOtherChatDoesNot) {
  enter();
  listener.next.chat = {"Because."};
  client_sends({26, "\1/reeve why\0"s});
  client_sends({26, "\1/reeves\0"s});
  EXPECT_THAT(listener.heard, ElementsAre("command why"));
  EXPECT_THAT(client_gets(), ElementsAre(Packet{request_started}, v30().chat_line("Reeve: Because."),
                                         Packet{request_finished}));
  EXPECT_THAT(server_gets(), ElementsAre(Packet{26, "\1/reeves\0"s}));
}

TEST_F(FreecivSession, ChatIsWholeAfterAHiddenLine) {
  enter();
  server_sends({25, "\3echo\0\0\0\0\5"s});
  server_sends({25, "\5oops\0\0\x55"s});
  EXPECT_THAT(client_gets(), ElementsAre(Packet{25, "\x3foops\0\0\0\0\5\0\x55\0\0\0\0\0\0"s}));
  EXPECT_THAT(listener.heard, ElementsAre("aborted oops"));
}

TEST_F(FreecivSession, AnotherVersionIsRefusedByName) {
  EXPECT_FALSE(session.from_client(join("+Freeciv-2.6-network", 2, 6)));
  EXPECT_THAT(session.to_client, HasSubstr("cannot play Freeciv 2.6"));
  EXPECT_THAT(session.to_server, IsEmpty());
}

TEST_F(FreecivSession, ASecondPlayerIsRefused) {
  listener.taken = true;
  EXPECT_FALSE(session.from_client(join("+Freeciv-3.0-network")));
  EXPECT_THAT(session.to_client, HasSubstr("one player"));
}

TEST_F(FreecivSession, ABundleCannotGrowWithoutBoundByRepeatingALongField) {
  enter();
  const int chat = protocol_for("+Freeciv-3.0-network").chat_request.type;
  client_sends({chat, "\1" + std::string(1500, 'a') + '\0'});
  std::string repeats;
  for (int i = 0; i < 50'000; ++i) repeats += framed({chat, "\0"s}, Header::wide);
  const Result<> passed = session.from_client(bundled(repeats));
  ASSERT_FALSE(passed);
  EXPECT_THAT(passed.error().cause, HasSubstr("too much"));
}

TEST_F(FreecivSession, GarbageNeverReachesTheServer) {
  EXPECT_FALSE(session.from_client("\0\5\7hi"s));
  EXPECT_THAT(session.to_server, IsEmpty());
}

}  // namespace
}  // namespace reeve::freeciv::live
