#pragma once

#include <fstream>
#include <string>

namespace reeve::test {

/// The text of a file in tests/fixtures; empty if there is none.
inline std::string fixture(const std::string& name) {
  std::ifstream in(REEVE_SOURCE_DIR "/tests/fixtures/" + name);
  return {std::istreambuf_iterator<char>(in), {}};
}

}  // namespace reeve::test
