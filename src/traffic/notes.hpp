// What a crowd remembers, to and from the plain state that a save stores.
#pragma once

#include "traffic/crowd.hpp"

namespace reeve::traffic {

[[nodiscard]] TrafficState snapshot(const Crowd& crowd);

/// Whether the state has notes of a version that can be read. If not, its units' orders must be begun again.
[[nodiscard]] bool has_notes(const TrafficState& state);
/// Refuses a damaged state.
Result<Memory> recall(const Floors& floors, const TrafficState& state);

}  // namespace reeve::traffic
