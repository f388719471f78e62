// Built-in content as files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "reeve/base.hpp"

namespace reeve {

/// Copies a built-in scenario and its rules into a folder, for editing, and returns their paths, the
/// scenario's first. It replaces no file.
[[nodiscard]] Result<std::vector<std::filesystem::path>> export_scenario(const std::string& name,
                                                                         const std::filesystem::path& folder);

}  // namespace reeve
