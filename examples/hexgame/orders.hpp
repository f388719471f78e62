// Reeve's commands, as the game's orders.
#pragma once

#include <reeve/command.hpp>

#include "edition.hpp"

namespace hexgame {

/// One order for each unit that has commands, in a sequence in which each finds its last tile free. The units
/// are where the turn found them.
[[nodiscard]] Json translate_commands(const reeve::World& world, std::span<const reeve::Unit> units,
                                      std::span<const reeve::Command> commands);

}  // namespace hexgame
