// Who goes where in this turn, who waits, and who works.
#pragma once

#include "ai/villagers/errands.hpp"

namespace reeve::villagers {

/// Sends everyone on or halts them, has traffic take a tick, and adds the steps and the deeds to the advice.
Steps play_turn(Survey& survey, Advice& advice);

}  // namespace reeve::villagers
