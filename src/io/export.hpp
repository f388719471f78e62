// Built-in content as files.
#pragma once

#include <filesystem>
#include <string>

#include "reeve/base.hpp"

namespace reeve {

/// Copies a built-in scenario and its rules into a folder, for editing, and returns the scenario's path.
/// It replaces no file.
[[nodiscard]] Result<std::filesystem::path> export_scenario(const std::string& name,
                                                            const std::filesystem::path& folder);

}  // namespace reeve
