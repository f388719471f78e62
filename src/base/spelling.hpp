// Messages for a name that is not known.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace reeve {

/// `unknown KIND "NAME"; did you mean "NEAREST"?` for a near miss, whatever its case. Otherwise it lists the
/// known names, or the nearest of them if they are many.
[[nodiscard]] std::string unknown_name(std::string_view kind, std::string_view name,
                                       std::span<const std::string> known);
/// The known name that another may be a slip for.
[[nodiscard]] std::optional<std::string> near_miss(std::string_view name, std::span<const std::string> known);

}  // namespace reeve
