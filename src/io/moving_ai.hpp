// The map and scenario formats of the Moving AI benchmarks (Sturtevant, IEEE TCIAIG 2012), in memory.
#pragma once

#include <string>
#include <string_view>

#include "io/legend.hpp"

namespace reeve::moving_ai {

/// Errors carry a line but no file.
[[nodiscard]] Result<DrawnMap> parse_map(std::string_view text, Legend& legend);
[[nodiscard]] Result<std::vector<MapQuery>> parse_queries(std::string_view text, const Grid& grid);
[[nodiscard]] Result<std::string> format_map(const CostMap& map);

}  // namespace reeve::moving_ai
