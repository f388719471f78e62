// Rules, scenarios and saves by name or from files. Part of reeve::io.
#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include "reeve/game.hpp"
#include "reeve/io/maps.hpp"

namespace reeve {

/// A name with no dot or slash is a built-in rule set; anything else is a file, from `folder`.
[[nodiscard]] Result<Rules> read_rules(const std::string& name, const std::filesystem::path& folder = {});

/// A built-in commander, or else a genome file.
[[nodiscard]] Result<Genome> read_genome(const std::string& name);

/// A built-in scenario, a scenario file or a saved game.
[[nodiscard]] Result<std::variant<Scenario, World>> read_game(const std::string& name);

/// Land for `new_world`: any map that `read_map` reads, with the terrains, cities and units that it names.
/// docs/maps.md says what unnamed ground becomes. Nothing for a Freeciv scenario that comes without a map.
[[nodiscard]] Result<std::optional<World>> read_land(const std::filesystem::path& path, const Rules& rules,
                                                     const MapOptions& options = {});

}  // namespace reeve
