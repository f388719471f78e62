// Names that come from other people's files.
#pragma once

#include <string>
#include <string_view>

#include "base/util.hpp"

namespace reeve {

/// With "?" for each byte that is a control code or not UTF-8, which Cairo, XML and TOML would all refuse.
[[nodiscard]] std::string printable(std::string_view words);

/// In lower case and without spaces, hyphens or underscores, so that "Deep Water" is "deep_water".
[[nodiscard]] std::string folded(std::string_view name);

/// In quotes, and short enough for a message.
[[nodiscard]] std::string in_quotes(std::string_view words);

/// The terrain or feature that has a name, or -1. An alias comes before a name: what Freeciv calls "Ocean"
/// may be the rules' coast, and not their ocean.
[[nodiscard]] int called(const auto& entries, std::string_view name) {
  const auto matches = [wanted = folded(name)](std::string_view other) { return folded(other) == wanted; };
  for (int i = 0; i < count(entries); ++i) {
    if (std::ranges::any_of(entries[i].aliases, matches)) return i;
  }
  for (int i = 0; i < count(entries); ++i) {
    if (matches(entries[i].name)) return i;
  }
  return -1;
}

}  // namespace reeve
