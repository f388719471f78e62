#include "ai/scouts.hpp"

#include <algorithm>

namespace reeve {

Advice advise_scouts(const World& world, int player, ScoutPlanner& planner) {
  Advice advice{.player = player, .scouts = world.players[player].scouts};
  ScoutTeam& team = *advice.scouts;
  planner.plan(team);
  for (const Scout& scout : team.scouts) {
    const Unit* unit = world.find(scout.id);
    const auto in_the_way = [&](const Sighting& stranger) {
      return stranger.tick == team.belief.now && stranger.tile == scout.next();
    };
    if (unit == nullptr || !unit->automated || scout.next() == scout.tile) continue;
    if (std::ranges::none_of(team.belief.sightings, in_the_way))
      advice.commands.emplace_back(Move{scout.id, scout.next()});
  }
  return advice;
}

}  // namespace reeve
