// The test of whether an offset lies in a cone, in integers.
#pragma once

#include "reeve/sight.hpp"

namespace reeve {

class ConeTest {
 public:
  ConeTest(const Grid& grid, Cone cone);

  [[nodiscard]] bool holds(Offset to) const {
    const std::int64_t ahead = dot(facing_, to);
    // Both sides are squared, so the signs are looked at apart.
    const std::int64_t actual = ahead * ahead * one;
    const std::int64_t edge = dot(facing_, facing_) * dot(to, to) * edge_;
    return wide_ ? ahead >= 0 || actual <= edge : ahead >= 0 && actual >= edge;
  }

  static constexpr std::int64_t one = 1 << 24;

 private:
  /// Twice the scalar product. The axes of a hex grid are 60 degrees apart.
  [[nodiscard]] std::int64_t dot(Offset a, Offset b) const {
    return 2 * (a.u * b.u + a.v * b.v) + (hex_ ? a.u * b.v + a.v * b.u : 0);
  }

  bool hex_;
  bool wide_;  ///< Over 180 degrees.
  Offset facing_;
  std::int64_t edge_;  ///< The squared cosine of half the cone, times `one`.
};

}  // namespace reeve
