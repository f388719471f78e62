// Most changes of single bytes break a text format's syntax. These keep it, and so reach the code behind it.
#include <array>
#include <string>
#include <string_view>

#include "base/util.hpp"

namespace reeve::fuzz {
namespace {

struct Piece {
  std::size_t start = 0;
  std::size_t size = 0;
};

/// The first run of some letters that ends after a random place.
Piece run_of(const std::string& text, const char* letters, Random& random) {
  std::size_t start = text.find_first_of(letters, random.below(count(text)));
  if (start == std::string::npos) return {};
  start = text.find_last_not_of(letters, start) + 1;
  return {start, std::min(text.find_first_not_of(letters, start), text.size()) - start};
}

Piece any_lines(const std::string& text, Random& random) {
  const std::size_t start = text.rfind('\n', random.below(count(text))) + 1;
  std::size_t end = start;
  for (int lines = random.chance(70) ? 1 : random.between(2, 12); lines > 0; --lines)
    end = std::min(text.find('\n', end), text.size() - 1) + 1;
  return {start, end - start};
}

std::string any_number(Random& random) {
  constexpr std::array<std::int64_t, 12> edges{
      0, 64, 100, 256, 1000, 4096, 10'000, 1'000'000, 1000000000, 2147483647, 1LL << 32, 1LL << 62};
  if (random.chance(50)) return std::to_string(random.between(-1, 20));
  return std::to_string((edges[random.below(count(edges))] - random.below(2)) * (random.chance(15) ? -1 : 1));
}

void mutate(std::string& text, Random& random) {
  constexpr const char* word = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
  const auto copy = [&](Piece piece) { return text.substr(piece.start, piece.size); };
  const auto put = [&](Piece piece, const std::string& other) {
    text.replace(piece.start, piece.size, other);
  };
  const int kind = random.below(10);
  if (kind < 5) return put(run_of(text, "-0123456789", random), any_number(random));
  if (kind < 7) return put(run_of(text, word, random), copy(run_of(text, word, random)));
  if (kind < 9) return put(any_lines(text, random), "");
  put({any_lines(text, random).start, 0}, copy(any_lines(text, random)));
}

}  // namespace
}  // namespace reeve::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer declares these.
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
  reeve::Random random{seed};
  if (size == 0 || random.chance(25)) return LLVMFuzzerMutate(data, size, room);
  std::string text(data, size);
  reeve::fuzz::mutate(text, random);
  return text.copy(data, room);
}
// NOLINTEND(readability-identifier-naming)
