// A scout crosses a map that it has never seen, and then does better on a second trip.
#include <cstdio>

#include <reeve/scout.hpp>

int main() {
  // A pen that opens towards the start, and looks like the way until its far wall comes into sight.
  reeve::CostMap map(*reeve::Grid::create({.width = 40, .height = 21}));
  for (int y = 5; y <= 15; ++y) map.set_weight({30, y}, reeve::wall);
  for (int x = 10; x < 30; ++x) {
    map.set_weight({x, 5}, reeve::wall);
    map.set_weight({x, 15}, reeve::wall);
  }

  reeve::ScoutTeam team{.belief = reeve::Belief::blank(map.grid())};  // All the memory: save this.
  team.scouts.push_back({.sight = 6, .order = {reeve::Behaviour::travel, {37, 10}}});
  reeve::Eyes eyes;
  reeve::ScoutPlanner planner;

  const auto trip = [&] {
    reeve::Scout& scout = team.scouts.front();
    scout.tile = {2, 10};
    for (int steps = 0;; ++steps) {
      eyes.look(team, map);  // The only call that is shown the map.
      planner.plan(team);
      if (scout.status != reeve::Status::working) return steps;
      scout.tile = scout.next();
    }
  };
  const int first = trip();
  const int second = trip();
  std::printf("The first trip took %d steps, and the second %d.\n", first, second);
  return team.scouts.front().status == reeve::Status::reached && second < first ? 0 : 1;
}
