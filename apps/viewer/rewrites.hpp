// Waiting for another program to write its save again.
#pragma once

#include <filesystem>
#include <memory>

#include "reeve/world.hpp"

namespace reeve::view {

/// What tells one writing of a file from the next.
using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

struct Rewrite {
  Stamp stamp;
  Result<World> world;
};

/// Returns once the file is no longer as `known`, or `watch` has expired. A file that cannot be read is given
/// a while to be finished before that counts as an error.
[[nodiscard]] Rewrite next_rewrite(const std::string& file, Stamp known, const std::weak_ptr<bool>& watch);

/// Gives a file that cannot be read the same while.
void wait_until_written(const std::string& file);

}  // namespace reeve::view
