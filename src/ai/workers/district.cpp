#include "ai/workers/district.hpp"

namespace reeve {

void Round::splice(int at, int length, std::span<const Visit> others) {
  const Round before = *this;
  size = at;
  for (const auto& piece : {others, before.all().subspan(at + length)}) {
    for (const Visit& visit : piece.first(std::min(count(piece), capacity - size))) visits[size++] = visit;
  }
}

Visit District::visit(int site, int state, int job) const {
  const int terrain = world.rules.jobs[job].becomes.empty() ? -1 : states[state].land.terrain;
  return {static_cast<std::int16_t>(site), static_cast<std::int8_t>(job), static_cast<std::int8_t>(terrain)};
}

}  // namespace reeve
