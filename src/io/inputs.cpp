#include "io/inputs.hpp"

#include "reeve/io/files.hpp"

namespace reeve {
namespace {

namespace fs = std::filesystem;

thread_local InputLog* innermost_log = nullptr;

}  // namespace

InputLog::InputLog() : outer_(std::exchange(innermost_log, this)) {}
InputLog::~InputLog() { innermost_log = outer_; }

void InputLog::note(const fs::path& path) {
  for (InputLog* log = innermost_log; log != nullptr; log = log->outer_) log->files.push_back(path);
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code ignored;
  if (fs::exists(a, ignored)) return fs::is_regular_file(a, ignored) && fs::equivalent(a, b, ignored);
  const auto place = [&](const fs::path& path) {
    return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
  };
  return !place(a).empty() && place(a) == place(b);
}

Result<> check_output(const fs::path& output, const Paths& inputs) {
  for (const fs::path& input : inputs) {
    if (!same_file(input, output)) continue;
    return Error{"writing it would replace the input " + input.string() + ": choose another name",
                 output.string()};
  }
  return check_writable(output);
}

}  // namespace reeve
