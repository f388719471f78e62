// A `Traffic` by itself, to and from TOML in memory. Part of reeve::text.
#pragma once

#include <string>
#include <string_view>

#include "reeve/traffic.hpp"

namespace reeve {

/// All of it: its settings, maps, doors, units and working notes.
[[nodiscard]] std::string traffic_text(const Traffic& traffic);

/// It carries on exactly as the traffic that was saved would have. Refuses a save that is damaged or from a
/// later release. `file` is only for the error's sake.
[[nodiscard]] Result<Traffic> parse_traffic(std::string_view text, const std::string& file = "");

}  // namespace reeve
