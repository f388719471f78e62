#include "io/freeciv/live/session.hpp"

#include <climits>
#include <utility>

#include "io/fault.hpp"

namespace reeve::freeciv::live {
namespace {

constexpr std::string_view command_word = "/reeve";

bool is_for_reeve(std::string_view line) {
  return line.starts_with(command_word) &&
         (line.size() == command_word.size() || line[command_word.size()] == ' ');
}

}  // namespace

Result<> Session::from_client(std::string_view bytes) {
  return catching([&] {
    client_.feed(bytes);
    serve_client();
    return std::monostate{};
  });
}

Result<> Session::from_server(std::string_view bytes) {
  return catching([&] {
    server_.feed(bytes);
    while (const std::optional<Packet> packet = server_.next(header())) pass_answer(*packet);
    serve_client();
    return std::monostate{};
  });
}

void Session::send(const Packet& packet, Asker asker) {
  // A packet may repeat the fields of the last in no bytes at all, so a small bundle can grow without bound.
  constexpr std::size_t most_at_once = std::size_t{64} << 20;
  if (to_server.size() > most_at_once) malformed("its packets come to too much");
  to_server += framed(packet, header());
  askers_.push_back(asker);
}

void Session::carry_out(const Response& response) {
  for (const Instruction& instruction : response.instructions) {
    for (const Packet& packet : protocol_->packets_for(instruction)) send(packet, Asker::reeve);
  }
  for (const std::string& line : response.chat) tell(protocol_->chat_line("Reeve: " + line));
}

void Session::serve_client() {
  while (true) {
    const bool waits = turn_began_ || held_;
    // Until the reply to a request to join, the size of the next header is unknown.
    if ((waits && !askers_.empty()) || (join_ && !has_joined())) return;
    if (turn_began_) {
      turn_began_ = false;
      carry_out(listener_.begin_turn());
    } else if (held_) {
      release_held();
    } else if (const std::optional<Packet> packet = client_.next(header())) {
      has_joined() ? pass_request(*packet) : ask_to_join(*packet);
    } else {
      return;
    }
  }
}

void Session::ask_to_join(const Packet& packet) {
  if (packet.type != join_request) malformed("the first is no request to join");
  const JoinRequest request = read_join_request(packet.body);
  const auto refuse = [&](const std::string& reason) {
    tell(join_refusal(reason));
    throw Fault{{reason}};
  };
  if (find_protocol(request.capabilities, request.capabilities) == nullptr) {
    const Result<> playable = check_playable(request.version);
    refuse(playable ? "Reeve does not know the protocol of this client" : playable.error().cause);
  }
  if (listener_.is_taken()) refuse("Reeve serves one player, who is already connected");
  join_ = request;
  send(packet, Asker::client);
}

void Session::pass_request(const Packet& packet) {
  if (packet.type == protocol_->phase_done.type) {
    held_ = {Held::Kind::end_turn, client_deltas_.decode(protocol_->phase_done, packet.body).front()};
  } else if (packet.type == protocol_->chat_request.type) {
    const Fields& fields = client_deltas_.decode(protocol_->chat_request, packet.body);
    if (!is_for_reeve(fields.front())) return send(encode(protocol_->chat_request, fields), Asker::client);
    held_ = {Held::Kind::command, fields.front().substr(command_word.size())};
  } else if (const PacketLayout* layout = protocol_->unit_command(packet.type)) {
    const Fields& fields = client_deltas_.decode(*layout, packet.body);
    const auto unit = static_cast<int>(number_in(fields.front()) & INT_MAX);
    protocol_->hands_over(packet.type, fields) ? listener_.handed_over(unit) : listener_.taken_back(unit);
    send(encode(*layout, fields), Asker::client);
  } else {
    send(packet, Asker::client);
  }
}

void Session::release_held() {
  const Held held = *std::exchange(held_, std::nullopt);
  if (held.kind == Held::Kind::command) {
    tell({request_started});
    carry_out(listener_.command(held.field));
    tell({request_finished});
    return;
  }
  const Response response = held.kind == Held::Kind::end_turn
                                ? listener_.end_turn(static_cast<int>(number_in(held.field)))
                                : listener_.follow_up();
  carry_out(response);
  if (response.unfinished) {
    held_ = {Held::Kind::follow_up, held.field};
  } else {
    send(encode(protocol_->phase_done, {held.field}), Asker::client);
  }
}

void Session::pass_answer(const Packet& packet) {
  if (packet.type == request_started || packet.type == request_finished) {
    if (askers_.empty()) malformed("the server answers no request");
    if (askers_.front() == Asker::client) tell(packet);
    if (packet.type == request_finished) askers_.pop_front();
  } else if (!has_joined()) {
    packet.type == join_reply ? pass_join_reply(packet) : tell(packet);
  } else if (packet.type == protocol_->chat.type) {
    pass_chat(packet);
  } else {
    tell(packet);
    if (packet.type != protocol_->phase_started) return;
    // The server ignores the end of a turn that never was, and answers it once it has set this one up.
    send(encode(protocol_->phase_done, {number_bytes(-1, 2)}), Asker::reeve);
    turn_began_ = true;
  }
}

void Session::pass_join_reply(const Packet& packet) {
  const JoinReply reply = read_join_reply(packet.body);
  if (!join_) malformed("the server answers no request");
  if (reply.accepted && listener_.is_taken()) throw Fault{{"another client joined first"}};
  tell(packet);
  if (!reply.accepted) throw Fault{{"the server refused the client"}};
  protocol_ = find_protocol(join_->capabilities, reply.capabilities);
  if (protocol_ == nullptr) throw Fault{{"Reeve does not know the protocol of the server"}};
  listener_.joined(join_->user);
}

void Session::pass_chat(const Packet& packet) {
  const Fields& fields = server_deltas_.decode(protocol_->chat, packet.body);
  if (number_in(fields[chat_event_field]) == protocol_->abort_event)
    listener_.aborted(fields[chat_text_field]);
  if (!listener_.is_echo(fields[chat_text_field])) tell(encode(protocol_->chat, fields));
}

}  // namespace reeve::freeciv::live
