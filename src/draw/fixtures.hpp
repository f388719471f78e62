// The sprites of villagers' sources, furniture and buildings.
#pragma once

#include "draw/sprites.hpp"

namespace reeve::draw {

inline constexpr Colour bark{0x6b4a2b};

/// Whether other things are drawn over it.
[[nodiscard]] inline bool lies_flat(Symbol symbol) {
  return symbol == Symbol::boards || symbol == Symbol::furrows;
}
/// `left` is the share of a source that remains, and `grown` how far a crop has got.
void draw_fixture(const Pen& pen, const Look& look, float left, float grown);

}  // namespace reeve::draw
