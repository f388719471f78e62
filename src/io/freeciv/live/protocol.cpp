#include "io/freeciv/live/protocol.hpp"

#include "base/util.hpp"

namespace reeve::freeciv::live {
namespace {

constexpr int worker_agent = 1;  // From 3.1, among the agents that the server can put in charge of a unit.
constexpr std::size_t longest_chat_line = 1400;

std::vector<Protocol> make_protocols() {
  constexpr Field int8{Field::Kind::number, 1};
  constexpr Field int16{Field::Kind::number, 2};
  constexpr Field int32{Field::Kind::number, 4};
  constexpr Field flag{Field::Kind::flag};
  constexpr Field text{Field::Kind::text};
  constexpr Field length{Field::Kind::length, 2};
  const auto list = [](int size) { return Field{Field::Kind::list, size}; };

  Protocol v30;
  v30.version = "3.0";
  v30.capability = "+Freeciv-3.0-network";
  v30.no_activity = 21;
  v30.no_action = 44;
  v30.phase_started = 126;
  v30.chat_event = 95;
  v30.abort_event = 85;
  v30.chat = {25, {text, int32, int16, int16, int16, int16}};  // Then tile, event, turn, phase and sender.
  v30.chat_request = {26, {text}};
  v30.phase_done = {52, {int16}};
  v30.orders = {73, {int16, int32, length, flag, flag, list(1), list(1), list(1), list(2), list(1), int32}};
  v30.automate = {74, {int16}};
  v30.activity = {222, {int16, int8, int8}};
  v30.other_commands.push_back({75, {int16, int16, int32}});              // Board a ship.
  v30.other_commands.push_back({76, {int16, int16}});                     // Leave one.
  v30.other_commands.push_back({84, {int16, int32, int16, text, int8}});  // Do an action.

  const auto v31_with = [&](std::string_view option, Field unit) {
    Protocol v31 = v30;
    v31.version = "3.1";
    v31.capability = "+Freeciv-3.1-network";
    v31.option = option;
    v31.jobs_are_actions = true;
    v31.no_activity = 23;
    v31.no_action = 106;
    v31.orders = {73, {unit, int32, length, flag, flag, list(10), int32}};
    v31.automate = {74, {unit, int8}};
    v31.activity = {222, {unit, int8, int8}};
    v31.other_commands = {{84, {unit, int32, int16, text, int8}}};
    return v31;
  };

  Protocol v32 = v31_with("", int32);
  v32.version = "3.2";
  v32.capability = "+Freeciv-3.2-network";
  v32.no_activity = 16;
  v32.no_action = 125;
  return {v30, v31_with("ids32", int32), v31_with("", int16), v32};
}

const std::vector<Protocol>& protocols() {
  static const std::vector<Protocol> all = make_protocols();
  return all;
}

bool is_capable(std::string_view capabilities, std::string_view word) {
  const auto spaced = [](std::string_view words) { return " " + std::string(words) + " "; };
  return word.empty() || spaced(capabilities).find(spaced(word)) != std::string::npos;
}

Packet of_numbers(const PacketLayout& layout, const std::vector<std::int64_t>& numbers) {
  Fields fields;
  for (int i = 0; i < count(layout.fields); ++i)
    fields.push_back(number_bytes(numbers[i], layout.fields[i].size));
  return encode(layout, fields);
}

/// In 3.0 a list for each part of an order, and later one list of whole orders.
Fields order_lists(const Protocol& protocol, const std::vector<Order>& orders) {
  constexpr int move = 0, activity = 1, full_moves = 2, action = 4;
  Fields lists(protocol.jobs_are_actions ? 1 : 5);
  for (const Order& order : orders) {
    const int job = protocol.jobs_are_actions ? action : activity;
    const int kind = order.kind == Order::Kind::move  ? move
                     : order.kind == Order::Kind::job ? job
                                                      : full_moves;
    const Fields parts{number_bytes(kind, 1), number_bytes(order.direction, 1),
                       number_bytes(kind == activity ? order.activity : protocol.no_activity, 1),
                       number_bytes(order.extra, 2),
                       number_bytes(kind == action ? order.action : protocol.no_action, 1)};
    if (protocol.jobs_are_actions) {
      lists[0] += parts[0] + parts[2] + number_bytes(order.tile, 4) + parts[3] + parts[4] + parts[1];
    } else {
      for (int i = 0; i < count(parts); ++i) lists[i] += parts[i];
    }
  }
  return lists;
}

Packet orders_packet(const Protocol& protocol, const Instruction& instruction) {
  REEVE_ASSERT(count(instruction.orders) <= most_orders);
  Fields fields{number_bytes(instruction.unit, protocol.orders.fields[0].size),
                number_bytes(instruction.from, 4), number_bytes(count(instruction.orders), 2), "", ""};
  for (std::string& list : order_lists(protocol, instruction.orders)) fields.push_back(std::move(list));
  fields.push_back(number_bytes(instruction.to, 4));
  return encode(protocol.orders, fields);
}

bool has_agents(const Protocol& protocol) { return count(protocol.automate.fields) > 1; }

}  // namespace

const PacketLayout* Protocol::unit_command(int type) const {
  for (const PacketLayout* layout : {&orders, &automate, &activity}) {
    if (layout->type == type) return layout;
  }
  const auto other = std::ranges::find(other_commands, type, &PacketLayout::type);
  return other == other_commands.end() ? nullptr : &*other;
}

bool Protocol::hands_over(int type, const Fields& fields) const {
  return type == automate.type && (!has_agents(*this) || number_in(fields[1]) == worker_agent);
}

std::vector<Packet> Protocol::packets_for(const Instruction& instruction) const {
  if (instruction.kind == Instruction::Kind::mark)
    return {of_numbers(automate, {instruction.unit, worker_agent})};
  std::vector<Packet> packets;
  // In 3.0 any command ends the server's own automation.
  if (has_agents(*this)) packets.push_back(of_numbers(automate, {instruction.unit, 0}));
  if (instruction.kind == Instruction::Kind::follow) {
    packets.push_back(orders_packet(*this, instruction));
  } else {
    const Order& job = instruction.orders.front();
    packets.push_back(of_numbers(activity, {instruction.unit, job.activity, job.extra}));
  }
  return packets;
}

Packet Protocol::chat_line(std::string_view text) const {
  const std::string none = number_bytes(-1, 2);
  return encode(chat, {std::string(text.substr(0, longest_chat_line)), number_bytes(-1, 4),
                       number_bytes(chat_event, 2), none, none, none});
}

const Protocol* find_protocol(std::string_view client, std::string_view server) {
  const auto shared = [&](std::string_view word) {
    return is_capable(client, word) && is_capable(server, word);
  };
  for (const Protocol& protocol : protocols()) {
    if (shared(protocol.capability) && shared(protocol.option)) return &protocol;
  }
  return nullptr;
}

Result<> check_playable(std::string_view version) {
  std::string known;
  for (const Protocol& protocol : protocols()) {
    if (protocol.version == version) return {};
    if (!known.ends_with(protocol.version))
      known += (known.empty() ? "" : ", ") + std::string(protocol.version);
  }
  return Error{"Reeve cannot play Freeciv " + std::string(version) + " live, only " + known};
}

JoinRequest read_join_request(std::string_view body) {
  JoinRequest request;
  request.user = take_text(body);
  request.capabilities = take_text(body);
  take_text(body);
  request.version = std::to_string(number_in(take_bytes(body, 4))) + ".";
  request.version += std::to_string(number_in(take_bytes(body, 4)));
  take_bytes(body, 4);
  return request;
}

JoinReply read_join_reply(std::string_view body) {
  const bool accepted = number_in(take_bytes(body, 1)) != 0;
  take_text(body);
  return {accepted, std::string(take_text(body))};
}

Packet join_refusal(std::string_view reason) {
  // After the reason come no capabilities, no file to prove access by, and no number for the connection.
  return {join_reply, '\0' + std::string(reason) + std::string(3, '\0') + number_bytes(-1, 2)};
}

}  // namespace reeve::freeciv::live
