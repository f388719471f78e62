// Scenarios and saved games, to and from TOML in memory. Part of reeve::text.
#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "reeve/game.hpp"
#include "reeve/text/rules.hpp"

namespace reeve {

/// `file` is only for the error's sake.
[[nodiscard]] Result<Scenario> parse_scenario(std::string_view text, const std::string& file = "",
                                              const RulesFinder& find_rules = {});

/// A scenario that comes with Reeve, such as "homeland".
[[nodiscard]] Result<Scenario> builtin_scenario(std::string_view name);

/// The whole game with its rules. Playing on from it gives the same result as never stopping.
[[nodiscard]] std::string save_text(const World& world);

/// Refuses a save that is damaged or from a later release.
[[nodiscard]] Result<World> parse_save(std::string_view text, const std::string& file = "");

/// Whichever of the two the text is.
[[nodiscard]] Result<std::variant<Scenario, World>> parse_game(std::string_view text,
                                                               const std::string& file = "",
                                                               const RulesFinder& find_rules = {});

}  // namespace reeve
