// A good plan with no proof for books with cycles, where a sketch finds none or a poor one.
#pragma once

#include "craft/problem.hpp"

namespace reeve::craft {

/// Improves `best`, if it can.
void round_counts(Problem& problem, Best& best);

}  // namespace reeve::craft
