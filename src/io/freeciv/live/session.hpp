// One client's connection to the server, as the proxy passes it on. It has no sockets, and plans nothing.
#pragma once

#include <deque>

#include "io/freeciv/live/protocol.hpp"

namespace reeve::freeciv::live {

struct Response {
  std::vector<Instruction> instructions;
  std::vector<std::string> chat;
  bool unfinished =
      false;  ///< The turn cannot end until the server has done these, and `follow_up` its part.
};

/// What a session tells and asks. Whenever it asks, the server has dealt with every packet so far.
class Listener {
 public:
  Listener() = default;
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  virtual ~Listener() = default;

  /// Whether some client has joined, and not yet left.
  [[nodiscard]] virtual bool is_taken() const = 0;
  virtual void joined(const std::string& user) = 0;
  virtual void handed_over(int unit) = 0;
  virtual void taken_back(int unit) = 0;
  virtual void aborted(std::string_view message) = 0;
  /// Whether a line of chat only echoes what Reeve typed at the server's console.
  [[nodiscard]] virtual bool is_echo(std::string_view message) const = 0;

  virtual Response begin_turn() = 0;
  virtual Response end_turn(int turn) = 0;
  virtual Response follow_up() = 0;
  /// For what follows "/reeve" in the chat.
  virtual Response command(std::string_view words) = 0;
};

class Session {
 public:
  explicit Session(Listener& listener) : listener_(listener) {}

  /// Any piece of either stream. After an error, send the client what is left for it and close both sides.
  [[nodiscard]] Result<> from_client(std::string_view bytes);
  [[nodiscard]] Result<> from_server(std::string_view bytes);

  [[nodiscard]] bool has_joined() const { return protocol_ != nullptr; }
  /// Whether the server has dealt with all that the client has sent.
  [[nodiscard]] bool is_settled() const { return askers_.empty() && !held_; }

  // The bytes to send, which the caller takes away.
  std::string to_client;
  std::string to_server;

 private:
  enum class Asker : std::uint8_t { client, reeve };

  /// A request of the client's that waits until the server has caught up.
  struct Held {
    enum class Kind : std::uint8_t { end_turn, follow_up, command };
    Kind kind = Kind::end_turn;
    std::string field;  ///< The turn, or the words.
  };

  [[nodiscard]] Header header() const { return has_joined() ? Header::wide : Header::narrow; }
  void send(const Packet& packet, Asker asker);
  void tell(const Packet& packet) { to_client += framed(packet, header()); }
  void carry_out(const Response& response);

  void serve_client();
  void ask_to_join(const Packet& packet);
  void pass_request(const Packet& packet);
  void release_held();
  void pass_answer(const Packet& packet);
  void pass_join_reply(const Packet& packet);
  void pass_chat(const Packet& packet);

  Listener& listener_;
  PacketReader client_;
  PacketReader server_;
  DeltaReader client_deltas_;
  DeltaReader server_deltas_;
  std::optional<JoinRequest> join_;
  const Protocol* protocol_ = nullptr;
  /// For each packet that the server has yet to answer. The client numbers its requests by counting answers.
  std::deque<Asker> askers_;
  std::optional<Held> held_;
  bool turn_began_ = false;
};

}  // namespace reeve::freeciv::live
