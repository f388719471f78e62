// Which of two cities gets a tile that both could work.
#pragma once

#include <map>

#include "ai/workers/town.hpp"

namespace reeve {

/// For each tile that is in several towns' `lands`, the town whose citizens would take it first. A town's
/// land has the tiles that it works or might.
[[nodiscard]] std::map<Tile, int> settle_contests(std::span<const Town> towns,
                                                  std::span<const std::vector<Tile>> lands,
                                                  LandStates& states);

}  // namespace reeve
