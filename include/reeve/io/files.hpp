// Whole files in and out. Part of reeve::io.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "reeve/base.hpp"

namespace reeve {

/// A file's bytes, decompressed if need be, up to `limits::file_bytes`.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path);

/// Replaces a file whole or not at all. A name that ends in .gz, .xz, .bz2 or .zst is compressed, whatever
/// its case. A read-only file is not replaced.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

/// Whether `write_file` could begin: ask before a long run. It changes nothing.
[[nodiscard]] Result<> check_writable(const std::filesystem::path& path);

}  // namespace reeve
