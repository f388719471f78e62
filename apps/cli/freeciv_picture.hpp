// A picture of a plan for a Freeciv game.
#pragma once

#include <filesystem>

#include "reeve/world.hpp"

namespace reeve::cli {

/// A close-up of one player's cities and workers in a mirror, with the workers' tasks.
[[nodiscard]] Result<> draw_freeciv_plan(const std::filesystem::path& image, World world, int player);

}  // namespace reeve::cli
