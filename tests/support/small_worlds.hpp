#pragma once

#include <algorithm>

#include "reeve/text/game.hpp"

namespace reeve::test {

/// A built-in scenario, cut down to be quick.
inline World small_world(const std::string& name) {
  Scenario scenario = *builtin_scenario(name);
  scenario.shape.width = 31;
  scenario.shape.height = 25;
  scenario.players = std::min(scenario.players, 2);
  scenario.cities = {std::min(scenario.cities.low, 2), std::min(scenario.cities.low, 2)};
  scenario.workers.effort = Effort::low;
  return *new_world(scenario);
}

}  // namespace reeve::test
