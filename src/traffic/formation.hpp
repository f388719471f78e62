// The geometry of formations: who stands where, whichever way they face.
#pragma once

#include <span>
#include <vector>

#include "reeve/traffic.hpp"

namespace reeve::traffic {

/// The point of the compass that is nearest to an offset. It stays `before` unless another is clearly nearer.
[[nodiscard]] int facing_of(const Grid& grid, Offset way, int before);

/// A slot for each unit, given their offsets from the middle, such that few have to pass each other. `u` is
/// across and `v` is back, in tiles; for `as_they_stand` a slot is the offset itself.
[[nodiscard]] std::vector<Offset> deal_slots(const Grid& grid, Formation formation, int facing, int spacing,
                                             std::span<const Offset> offsets);

/// Where a slot lies from the middle of a formation that faces one way.
[[nodiscard]] Offset slot_offset(const Grid& grid, Offset slot, int facing);
/// An offset turned clockwise by some points of the compass.
[[nodiscard]] Offset turned(const Grid& grid, Offset offset, int points);

}  // namespace reeve::traffic
