// What a standing order counts, and how far it has got.
#pragma once

#include "world/village.hpp"

namespace reeve {

/// -1 if it makes nothing.
[[nodiscard]] int item_of(const Rules& rules, const StandingOrder& order);
/// What one use of its recipe adds to its count; at least 1.
[[nodiscard]] std::int64_t yield_of(const Rules& rules, const StandingOrder& order);
/// How many of its item lie where it counts them, or grow on its fields.
[[nodiscard]] std::int64_t in_stock(const World& world, const Village& village, const StandingOrder& order);
/// Counts a use of a recipe toward the first order to make it there.
void count_use(const Rules& rules, Village& village, int recipe, Tile tile);

[[nodiscard]] Result<> check_order(const Rules& rules, const StandingOrder& order);

}  // namespace reeve
