// Keeping a city's plots in order as they change.
#pragma once

#include "world/citizens.hpp"

namespace reeve {

/// Sorts by `tastier`, quickly if few are out of place.
inline void resort(std::span<Plot> plots) {
  for (int i = 1; i < count(plots); ++i) {
    for (int at = i; at > 0 && tastier(plots[at], plots[at - 1]); --at) std::swap(plots[at], plots[at - 1]);
  }
}

}  // namespace reeve
