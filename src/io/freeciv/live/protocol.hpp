// The few packets that the proxy understands, in each version of Freeciv. The rest pass through unread.
#pragma once

#include "io/freeciv/live/deltas.hpp"
#include "reeve/base.hpp"

namespace reeve::freeciv::live {

// These are the same in every version, since they come before the version is known.
inline constexpr int request_started = 0;  ///< With the next, it brackets the answer to each packet.
inline constexpr int request_finished = 1;
inline constexpr int join_request = 4;
inline constexpr int join_reply = 5;

/// One step of a unit's list, in the server's numbers.
struct Order {
  enum class Kind : std::uint8_t { move, job, pause };
  Kind kind = Kind::pause;
  int direction = -1;
  int activity = -1;
  int action = -1;
  int tile = -1;  ///< Where a job is done.
  int extra = -1;
  friend bool operator==(const Order&, const Order&) = default;
};

/// What Reeve asks of the server for one unit, in the player's name.
struct Instruction {
  enum class Kind : std::uint8_t {
    follow,  ///< Take the orders in place of all that the unit is doing.
    start,   ///< Begin the one job among the orders, outside any list.
    mark,    ///< Count as automated, so that the client does not ask the player about the unit.
  };
  Kind kind = Kind::follow;
  std::int64_t unit = 0;
  int from = -1;
  int to = -1;
  std::vector<Order> orders;
};

/// The most orders that fit in a packet, in any version.
inline constexpr int most_orders = 400;

struct Protocol {
  std::string_view version;
  std::string_view capability;  ///< What both sides name on joining.
  std::string_view option;      ///< A further capability that these layouts need, if any.
  bool jobs_are_actions = false;
  int no_activity = 0;
  int no_action = 0;
  int phase_started = 0;  ///< A packet's type.
  int chat_event = 0;
  int abort_event = 0;

  PacketLayout chat;
  PacketLayout chat_request;
  PacketLayout phase_done;
  // The first field of each of the rest is a unit.
  PacketLayout orders;
  PacketLayout automate;
  PacketLayout activity;
  std::vector<PacketLayout> other_commands;

  /// The layout of a client's packet that commands a unit, or null.
  [[nodiscard]] const PacketLayout* unit_command(int type) const;
  /// Whether such a packet comes from the key for an automatic worker.
  [[nodiscard]] bool hands_over(int type, const Fields& fields) const;
  [[nodiscard]] std::vector<Packet> packets_for(const Instruction& instruction) const;
  /// A line for the client's chat.
  [[nodiscard]] Packet chat_line(std::string_view text) const;
};

// Places among the fields of `Protocol::chat`.
inline constexpr int chat_text_field = 0;
inline constexpr int chat_event_field = 2;

/// For a client and a server with these capabilities, or null.
[[nodiscard]] const Protocol* find_protocol(std::string_view client, std::string_view server);
/// Refuses by name a version that Reeve cannot play, such as "2.6".
[[nodiscard]] Result<> check_playable(std::string_view version);

struct JoinRequest {
  std::string user;
  std::string capabilities;
  std::string version;  ///< As in "3.0".
};

struct JoinReply {
  bool accepted = false;
  std::string capabilities;
};

[[nodiscard]] JoinRequest read_join_request(std::string_view body);
[[nodiscard]] JoinReply read_join_reply(std::string_view body);
[[nodiscard]] Packet join_refusal(std::string_view reason);

}  // namespace reeve::freeciv::live
