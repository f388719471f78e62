// The map of a Freeciv save, for paths.
#pragma once

#include <filesystem>
#include <string_view>

#include "io/drawn_map.hpp"

namespace reeve::freeciv {

/// Whether some text looks like a save or a scenario.
[[nodiscard]] bool is_save(std::string_view text);

/// What the terrain costs a unit on foot, by the rule set of that name in any version. Water is a wall.
[[nodiscard]] Result<DrawnMap> read_costs(const std::filesystem::path& path);

}  // namespace reeve::freeciv
