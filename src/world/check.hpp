// The part of `check` that needs no world.
#pragma once

#include "reeve/world.hpp"

namespace reeve {

[[nodiscard]] Result<> check_rules(const Rules& rules);
/// Two of its parts, for a reader that knows the line to blame.
[[nodiscard]] Result<> check_size(const Rules& rules, int type);
[[nodiscard]] Result<> check_dock(const Rules& rules, const Feature& feature);

}  // namespace reeve
