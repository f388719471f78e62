// The sprites of what traffic minds. Each fills its tile, so that a row of them is one piece.
#include "draw/sprites.hpp"

namespace reeve::draw {

void draw_works(const Pen& pen, const Look& look) {
  const Colour colour{look.colour};
  const Colour joint = darker(colour, 0.45F);
  if (look.symbol == Symbol::gate) {
    for (const float at : {-0.25F, 0.25F}) {
      pen.line({{at, -0.45F}, {at, 0.45F}}, 0.1F, joint);
      pen.line({{-0.45F, at}, {0.45F, at}}, 0.1F, colour);
    }
    return;
  }
  pen.box({-0.51F, -0.51F}, {0.51F, 0.51F}, joint);
  for (const float top : {-0.47F, -0.14F, 0.19F}) {
    // A dock has whole planks, and a wall staggered stones.
    const float gap = look.symbol == Symbol::rampart ? 0.025F : 0;
    const float split = top == -0.14F ? 0.2F : -0.15F;
    pen.box({-0.48F, top}, {split - gap, top + 0.28F}, colour);
    pen.box({split + gap, top}, {0.48F, top + 0.28F}, colour);
  }
}

}  // namespace reeve::draw
