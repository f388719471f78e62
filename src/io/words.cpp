#include "io/words.hpp"

#include <array>
#include <bit>

#include "base/util.hpp"

namespace reeve {
namespace {

/// The bytes in the first character, if it is printable UTF-8; else 0.
int letter_size(std::string_view words) {
  const auto lead = static_cast<unsigned char>(words.front());
  const int size = std::countl_one(lead);
  if (size == 0) return lead >= ' ' && lead <= '~' ? 1 : 0;
  if (size == 1 || size > std::min(4, count(words))) return 0;
  int code = lead & 0x7f >> size;
  for (const char next : words.substr(1, size - 1)) {
    if ((next & 0xc0) != 0x80) return 0;
    code = code << 6 | (next & 0x3f);
  }
  constexpr std::array least{0xa0, 0x800, 0x10000};
  const bool reserved =
      (code >= 0xd800 && code <= 0xdfff) || (code >= 0xfdd0 && code <= 0xfdef) || (code & 0xfffe) == 0xfffe;
  return code >= least[size - 2] && code <= 0x10ffff && !reserved ? size : 0;
}

}  // namespace

std::string printable(std::string_view words) {
  std::string text;
  while (!words.empty()) {
    const int size = letter_size(words);
    text += size == 0 ? "?" : words.substr(0, size);
    words.remove_prefix(std::max(1, size));
  }
  return text;
}

std::string folded(std::string_view name) {
  std::string text;
  for (const char letter : name) {
    if (letter == ' ' || letter == '-' || letter == '_') continue;
    text += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return text;
}

std::string in_quotes(std::string_view words) { return '"' + printable(words.substr(0, 60)) + '"'; }

}  // namespace reeve
