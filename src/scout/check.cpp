// What a team must satisfy before the planner may index with it.
#include <algorithm>
#include <string>

#include "base/util.hpp"
#include "reeve/scout.hpp"

namespace reeve {
namespace {

/// Leaves room for sums, and for ticks to go on being counted.
constexpr Cost largest_cost = Cost{1} << 50;
constexpr int last_tick = 2'000'000'000;

Result<> require(bool condition, const char* fault) { return condition ? Result<>{} : Error{fault}; }

bool is_past(const Belief& belief, int tick) { return tick >= Belief::never && tick <= belief.now; }

Result<> check_known_links(const Belief& belief) {
  const auto sound = [&](const Link& link) {
    return belief.grid.contains(link.from) && belief.grid.contains(link.to) && link.cost >= 0 &&
           link.cost <= largest_extra;
  };
  REEVE_TRY(
      require(std::ranges::all_of(belief.links, sound), "a link is off the map or has a cost out of range"));
  const auto ends = [](const Link& link) { return std::pair(link.from, link.to); };
  return require(std::ranges::adjacent_find(belief.links, std::greater_equal{}, ends) == belief.links.end(),
                 "links are not in order of their tiles");
}

Result<> check_belief(const Belief& belief) {
  const Grid& grid = belief.grid;
  const int tiles = grid.size();
  REEVE_TRY(require(belief.now >= 1 && belief.now <= last_tick, "the belief's tick is out of range"));
  REEVE_TRY(require(belief.corners <= Corners::always_cut, "the belief has an unknown rule for corners"));
  REEVE_TRY(require(belief.weights.size() == tiles && belief.seen.size() == tiles &&
                        (belief.barred.size() == 0 || belief.barred.size() == tiles) &&
                        (belief.opaque.size() == 0 || belief.opaque.size() == tiles),
                    "a layer of the belief is not the size of the map"));
  REEVE_TRY(require(std::ranges::all_of(belief.seen, [&](int tick) { return is_past(belief, tick); }),
                    "a tile was seen at a tick that has not been"));
  REEVE_TRY(check_known_links(belief));
  UnitId before;
  for (const Sighting& sighting : belief.sightings) {
    REEVE_TRY(
        require(std::exchange(before, sighting.unit) < sighting.unit, "sightings are not in order of id"));
    REEVE_TRY(require(grid.contains(sighting.tile) && sighting.tick >= 0 && sighting.tick <= belief.now,
                      "a sighting is off the map or at a tick that has not been"));
  }
  const auto on_map = [&](const Belief::News& news) { return grid.contains(news.tile); };
  return require(std::ranges::all_of(belief.news, on_map), "there is news of a tile off the map");
}

bool is_connected(const Grid& grid, const std::vector<Scout::Step>& path) {
  const auto broken = [&](const Scout::Step& from, const Scout::Step& to) {
    if (to.direction == Scout::Step::by_link) return !grid.contains(to.tile) || to.link_cost < 0;
    return to.direction >= grid.directions() || grid.step(from.tile, to.direction) != to.tile;
  };
  return path.empty() ||
         (grid.contains(path.front().tile) && std::ranges::adjacent_find(path, broken) == path.end());
}

Result<> check_scout(const Belief& belief, const Scout& scout) {
  const Grid& grid = belief.grid;
  const Scout::Notes& notes = scout.notes;
  REEVE_TRY(require(grid.contains(scout.tile), "is off the map"));
  REEVE_TRY(require(scout.sight >= 1, "has a sight of less than 1"));
  REEVE_TRY(require(scout.facing >= 0 && scout.facing < grid.directions(), "faces no direction of the grid"));
  REEVE_TRY(require(scout.cone >= 1 && scout.cone <= 360, "has a cone that is not from 1 to 360 degrees"));
  REEVE_TRY(require(!notes.seeking_link || notes.order.behaviour == Behaviour::travel,
                    "seeks a link, but does not travel"));
  REEVE_TRY(require(scout.order.behaviour <= Behaviour::wander, "has an unknown behaviour"));
  REEVE_TRY(require(grid.contains(scout.goal) && grid.contains(scout.order.goal), "has a goal off the map"));
  REEVE_TRY(require(is_connected(grid, scout.path), "has a path that is broken or leaves the map"));
  return require(is_past(belief, notes.planned) && is_past(belief, notes.lead) && notes.round >= 0 &&
                     notes.round <= belief.now && notes.open_country >= 0 && notes.detours > -largest_cost &&
                     notes.detours < largest_cost && scout.replans >= 0 && scout.replans <= last_tick,
                 "has working notes that are out of range");
}

}  // namespace

Result<> check(const ScoutTeam& team) {
  REEVE_TRY(check_belief(team.belief));
  REEVE_TRY(require(team.likelihood.size() == 0 || team.likelihood.size() == team.belief.grid.size(),
                    "the layer of likelihood is not the size of the map"));
  REEVE_TRY(require(team.settings.work_per_tick >= 1 && team.settings.memory >= 0,
                    "scouts need work of at least 1 and memory of at least 0"));
  REEVE_TRY(
      require(team.turn >= 0 && team.turn <= limits::units && team.debt >= 0 && team.debt < largest_cost,
              "the team has working notes that are out of range"));
  for (int i = 0; i < count(team.scouts); ++i) {
    if (const Result<> fine = check_scout(team.belief, team.scouts[i]); !fine) {
      return Error{"scout " + std::to_string(i) + " " + fine.error().cause};
    }
  }
  return {};
}

}  // namespace reeve
