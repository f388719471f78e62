#include "io/freeciv/live/seating.hpp"

#include <fmt/format.h>

#include "io/words.hpp"

namespace reeve::freeciv::live {
namespace {

constexpr std::string_view seat_prefix = "player";

bool is_living_player(const Record& section) {
  return section.head.key.starts_with(seat_prefix) && section.find("name") != nullptr &&
         section.truth("is_alive", true) && section.text("ai.barb_type", "None") == "None";
}

bool is_ai(const Record& seat) { return lists(seat.names("flags"), "ai"); }

bool is_called(const Record& seat, std::string_view name) {
  return lists({seat.head.key.substr(seat_prefix.size()), seat.text("name", ""), seat.text("nation", ""),
                seat.text("username", "")},
               name);
}

const Record* choose_seat(const SectionFile& game, std::string_view user, std::string_view player) {
  const Record* best = nullptr;
  const auto rank = [&](const Record& seat) {
    return std::pair(same_name(seat.text("username", ""), user), !is_ai(seat));
  };
  for (const Record& seat : game.sections()) {
    if (!is_living_player(seat) || (!player.empty() && !is_called(seat, player))) continue;
    if (best == nullptr || rank(seat) > rank(*best)) best = &seat;
  }
  return best;
}

/// As one word of a command, which a name from a file must not be able to end.
std::string console_word(std::string_view name) {
  if (name.find_first_of("\"\\#") != std::string_view::npos || printable(name) != name)
    throw Fault{{"the server's console cannot spell the name " + in_quotes(name)}};
  return fmt::format("\"{}\"", name);
}

}  // namespace

bool is_under_way(const SectionFile& game) { return game["game"].text("server_state", "") != "S_S_INITIAL"; }

std::string_view setting_in(const SectionFile& game, std::string_view name) {
  for (const Record& row : game["settings"].table("set").rows) {
    if (row["name"].text() == name) return row["value"].raw;
  }
  return {};
}

std::vector<std::string> seating_commands(const SectionFile& game, std::string_view user,
                                          std::string_view player) {
  // A game that has yet to begin makes a player for whoever joins.
  if (!is_under_way(game) && player.empty()) return {};
  const Record* seat = choose_seat(game, user, player);
  if (seat == nullptr) throw Fault{{"the game has no living player " + in_quotes(player)}};
  std::vector<std::string> commands;
  const auto name = [&] { return console_word(seat->text("name", "")); };
  if (!same_name(seat->text("username", ""), user))
    commands.push_back(fmt::format("take {} {}", console_word(user), name()));
  if (is_ai(*seat) && setting_in(game, "autotoggle") != "TRUE") commands.push_back("aitoggle " + name());
  return commands;
}

}  // namespace reeve::freeciv::live
