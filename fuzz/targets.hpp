// Each target reads the files of one input as the programs would, and then uses what it has read.
#pragma once

#include <filesystem>

namespace reeve::fuzz {

/// The name of an input's first file.
inline constexpr const char* first_file = "input";

void moving_ai(const std::filesystem::path& folder);
void freeciv(const std::filesystem::path& folder);
void packets(const std::filesystem::path& folder);
void tiled(const std::filesystem::path& folder);
void forms(const std::filesystem::path& folder);
void saves(const std::filesystem::path& folder);
void movers(const std::filesystem::path& folder);

}  // namespace reeve::fuzz
