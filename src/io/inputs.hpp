// Which files some work has read, so that no output replaces one of them.
#pragma once

#include <filesystem>
#include <vector>

#include "reeve/base.hpp"

namespace reeve {

using Paths = std::vector<std::filesystem::path>;

/// While it lasts, it lists each file that `read_file` reads on this thread, such as a map's tilesets.
class InputLog {
 public:
  InputLog();
  InputLog(const InputLog&) = delete;
  InputLog& operator=(const InputLog&) = delete;
  ~InputLog();

  static void note(const std::filesystem::path& path);

  Paths files;

 private:
  InputLog* outer_;
};

/// By any names or links, and whether or not it exists yet. A device or a pipe may be shared, and so never
/// is.
[[nodiscard]] bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

/// Refuses an output that is one of the inputs, or that cannot be written.
[[nodiscard]] Result<> check_output(const std::filesystem::path& output, const Paths& inputs);

}  // namespace reeve
