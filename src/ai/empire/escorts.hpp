// Armed units that see a settler or a ferry, their ward, through an enemy's reach. An escort's one task names
// its ward, and that is all the memory.
#pragma once

#include "ai/empire/empire.hpp"

namespace reeve {

/// While it lasts, the ground holds no danger if `brave`, and else all that there is.
class Courage {
 public:
  Courage(Empire& empire, bool brave) : walker_(empire.walker), before_(walker_.dare(brave)) {}
  Courage(const Courage&) = delete;
  Courage& operator=(const Courage&) = delete;
  ~Courage() { walker_.dare(before_); }

 private:
  Walker& walker_;
  bool before_;
};

/// Whether a unit, or the ferry that it is aboard, has an escort or is part of a landing,
[[nodiscard]] bool is_escorted(Empire& empire, const EmpireUnit& unit);
/// and whether its own is with it.
[[nodiscard]] bool is_guarded(Empire& empire, const EmpireUnit& unit);
/// As much of a way as a unit can take in this turn without leaving its escort behind.
[[nodiscard]] std::span<const int> in_step(Empire& empire, const EmpireUnit& unit, std::span<const int> way);

/// Dismisses the escorts that are no longer needed, and walks the rest to their wards.
Steps gather_escorts(Empire& empire);
/// Finds escorts for those that have just found no safe way.
Steps call_escorts(Empire& empire);

}  // namespace reeve
