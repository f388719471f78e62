// libFuzzer's entry points. An input is one file, or several: a line "=== NAME" starts the next.
#include <csignal>
#include <cstdio>
#include <fstream>
#include <map>
#include <string_view>

#include <unistd.h>

#include "targets.hpp"

namespace {

namespace fs = std::filesystem;

struct Session {
  void (*target)(const fs::path&) = nullptr;
  fs::path folder = fs::temp_directory_path() / ("reeve-fuzz-" + std::to_string(getpid()));
};

Session& session() {
  static Session only;
  return only;
}

/// A name that cannot lead out of the folder.
bool is_plain(std::string_view name) {
  return !name.empty() && name.size() < 40 && name.front() != '.' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz._") == std::string_view::npos;
}

void unpack(std::string_view input, const fs::path& folder) {
  constexpr std::string_view mark = "\n=== ";
  for (std::string_view name = reeve::fuzz::first_file;;) {
    const std::size_t end = input.find(mark);
    if (is_plain(name)) std::ofstream(folder / name, std::ios::binary) << input.substr(0, end);
    if (end == std::string_view::npos) return;
    input.remove_prefix(end + mark.size());
    name = input.substr(0, input.find('\n'));
    input.remove_prefix(std::min(name.size() + 1, input.size()));
  }
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer declares these.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  namespace fuzz = reeve::fuzz;
  const std::map<std::string_view, void (*)(const fs::path&)> targets{
      {"--moving_ai", fuzz::moving_ai}, {"--freeciv", fuzz::freeciv}, {"--packets", fuzz::packets},
      {"--tiled", fuzz::tiled},         {"--forms", fuzz::forms},     {"--saves", fuzz::saves},
      {"--movers", fuzz::movers}};
  if (*argc < 2 || !targets.contains((*argv)[1])) {
    std::fputs("Usage: reeve-fuzz --TARGET [libFuzzer's options] [FOLDER or FILE]...\n", stderr);
    std::_Exit(2);
  }
  session().target = targets.at((*argv)[1]);
  // `ulimit -t` ends a run, and libFuzzer then stops in good order.
  std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  const fs::path& folder = session().folder;
  fs::create_directory(folder);
  unpack({data, size}, folder);
  session().target(folder);
  fs::remove_all(folder);
  return 0;
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
