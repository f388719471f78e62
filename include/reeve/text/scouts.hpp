// A team of scouts by itself, to and from TOML in memory. Part of reeve::text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "reeve/scout.hpp"

namespace reeve {

/// A team, and perhaps what its `Eyes` were being shown, with which the viewer plays on.
struct SavedScouts {
  ScoutTeam team;
  std::optional<CostMap> truth;
  std::vector<Sighting> strangers;
  Layer<std::uint8_t> opaque;  ///< 1 where the view is blocked. Empty if just walls do that.
};

[[nodiscard]] std::string scouts_text(const SavedScouts& saved);

/// The team carries on exactly as the one that was saved would have. Refuses a save that is damaged or from a
/// later release. `file` is only for the error's sake.
[[nodiscard]] Result<SavedScouts> parse_scouts(std::string_view text, const std::string& file = "");

}  // namespace reeve
