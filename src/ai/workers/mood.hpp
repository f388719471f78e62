// An empire's mood ties its cities together: each citizen and each resource changes how fast all of them
// grow. To keep their forecasts apart, the whole is played a few times before a search. That gives the pace
// of growth in each stretch of the horizon, and a price for a point of mood.
#pragma once

#include "ai/workers/schedule.hpp"

namespace reeve {

/// Fills in `district.times` for the schedule's standing rounds, if the rules have a mood.
void price_mood(District& district, Schedule& schedule);

}  // namespace reeve
