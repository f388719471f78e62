// Rules, as worlds and crafters need them.
#pragma once

#include "capi/boundary.hpp"
#include "reeve/rules.hpp"

struct reeve_rules : reeve::capi::HandleOf<reeve::capi::Kind::rules> {
  explicit reeve_rules(reeve::Rules rules) : tables(std::move(rules)) {}

  reeve::Rules tables;
};

namespace reeve::capi {

/// In order of item and without zeros, as a world keeps them. An item that is named twice is added up.
[[nodiscard]] std::vector<Amount> items_from(std::span<const reeve_amount> amounts, std::size_t items,
                                             std::int64_t most = limits::craft_amount);
/// One for each index, zeros and all.
[[nodiscard]] std::vector<Amount> numbered(std::span<const int> levels);
[[nodiscard]] std::vector<Amount> by_yield(const Rules& rules, const Yields& yields);
[[nodiscard]] reeve_amount amount_to_c(Amount amount);

}  // namespace reeve::capi
