// The part of `check` that needs no world.
#pragma once

#include "reeve/world.hpp"

namespace reeve {

[[nodiscard]] Result<> check_rules(const Rules& rules);

}  // namespace reeve
