// Small helpers that every module may use.
#pragma once

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>

#include "reeve/base.hpp"

/// Returns the error of a failed Result from the calling function.
#define REEVE_TRY(expression)                                              \
  do {                                                                     \
    if (const auto& tried_ = (expression); !tried_) return tried_.error(); \
  } while (false)

namespace reeve {

namespace detail {}
using namespace detail;

/// A container's size, in the type that Reeve counts and indexes with.
[[nodiscard]] constexpr int count(const auto& items) { return static_cast<int>(std::size(items)); }

[[nodiscard]] constexpr bool contains(const auto& items, const auto& item) {
  return std::find(std::begin(items), std::end(items), item) != std::end(items);
}

/// Rounds up; for a dividend of 0 or more.
template <class T>
[[nodiscard]] constexpr T divide_up(T dividend, T divisor) {
  return (dividend + divisor - 1) / divisor;
}

/// A random order that is the same with every standard library.
void scramble(auto& items, Random& random) {
  for (int i = count(items) - 1; i > 0; --i) std::swap(items[i], items[random.below(i + 1)]);
}

/// Folds a number into a running hash, the same on every platform.
[[nodiscard]] inline std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
  return Random{hash ^ (value * 0xd6e8feb86659fd93)}.next();
}

inline void for_each_index(const ParallelFor& parallel, int total, const std::function<void(int)>& body) {
  if (parallel) {
    parallel(total, body);
    return;
  }
  for (int i = 0; i < total; ++i) body(i);
}

}  // namespace reeve
