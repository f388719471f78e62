// Which player of a loaded game the user gets.
#pragma once

#include "io/freeciv/section_file.hpp"

namespace reeve::freeciv::live {

/// The lines for the server's console that put a user in charge of a player of a game that it has loaded.
/// The player is a number or the name of a leader, a nation or a user. If it is empty, it is the user's own,
/// or else the first human, or else the first that lives. A player who is not there is thrown as a `Fault`.
[[nodiscard]] std::vector<std::string> seating_commands(const SectionFile& game, std::string_view user,
                                                        std::string_view player);

/// False for a new game, and for a scenario that has yet to begin.
[[nodiscard]] bool is_under_way(const SectionFile& game);

/// The value of one of the server's settings, as a save spells it; empty if the save leaves it out.
[[nodiscard]] std::string_view setting_in(const SectionFile& game, std::string_view name);

}  // namespace reeve::freeciv::live
