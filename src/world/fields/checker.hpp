// Holds anything that has a description to its ranges.
#pragma once

#include "world/fields/state.hpp"

namespace reeve {

[[nodiscard]] Result<> check_range(std::string_view what, std::int64_t value, std::int64_t low,
                                   std::int64_t high);
[[nodiscard]] Result<> check_fields(const Fields::Part& description);

/// As in `check_fields(unit, unit_fields, scope)`.
template <class Thing>
[[nodiscard]] Result<> check_fields(const Thing& thing, const auto& description, const auto&... more) {
  // Checking changes nothing.
  return check_fields([&](Fields& form) { description(form, const_cast<Thing&>(thing), more...); });
}

}  // namespace reeve
