#include "traffic/trips.hpp"

#include <map>

#include "path/tables.hpp"
#include "traffic/distances.hpp"

namespace reeve {
namespace traffic {
namespace {

/// Every step that the map allows costs the same on this one.
CostMap levelled(const CostMap& map) {
  Layer<Weight> weights = map.weights();
  for (Weight& weight : weights) weight = std::min(weight, plain);
  CostSettings settings = map.settings();
  settings.diagonals_cost_more = false;
  return {map.grid(), settings, weights};
}

}  // namespace

Graph whole_graph(const Floor& floor) {
  std::vector<int> tiles;
  for (int tile = 0; tile < floor.grid().size(); ++tile) {
    if (floor.walkable(tile)) tiles.push_back(tile);
  }
  return {floor, std::move(tiles)};
}

bool Beeline::suits(const CostMap& map) { return !map.tables().graph.has_edges_or_links(); }

Beeline::Beeline(const CostMap& map) : floor_(levelled(map)) {}

const std::vector<int>& Beeline::way(const Trip& trip, Budget& budget) {
  const Grid& grid = floor_.grid();
  way_.clear();
  if (!floor_.map().connected(trip.start, trip.goal)) return way_;
  if (floor_.has_rows()) {
    way_.push_back(grid.index(trip.start));
    budget.spend(sweep_.find(floor_, way_[0], grid.index(trip.goal), way_));
    return way_;
  }
  Budget work;
  pathfinder_.begin(floor_.map(), trip.start, {&trip.goal, 1}, {.straight = true});
  for (const Tile tile : pathfinder_.resume(work).tiles) way_.push_back(grid.index(tile));
  budget.spend(Budget{}.left - work.left);
  return way_;
}

}  // namespace traffic

Result<> check_trips(const CostMap& map, std::span<const Trip> trips) {
  if (trips.size() > limits::units)
    return Error{"there are more than " + std::to_string(limits::units) + " units"};
  for (const auto& [what, end] : {std::pair("start", &Trip::start), std::pair("goal", &Trip::goal)}) {
    std::map<Tile, int> users;
    for (int number = 1; number <= count(trips); ++number) {
      const Tile tile = trips[number - 1].*end;
      const auto [user, is_new] = users.emplace(tile, number);
      if (is_new && map.walkable(tile)) continue;
      const std::string fault = !is_new ? "is also that of unit " + std::to_string(user->second)
                                : map.grid().contains(tile) ? "is a wall"
                                                            : "is off the map";
      return Error{.cause = std::string("the ") + what + " of unit " + std::to_string(number) + ", " +
                            std::to_string(tile.x) + "," + std::to_string(tile.y) + ", " + fault,
                   .line = number};
    }
  }
  return {};
}

std::int64_t fewest_steps(const CostMap& map, std::span<const Trip> trips) {
  std::int64_t sum = 0;
  if (traffic::Beeline::suits(map)) {
    traffic::Beeline beeline(map);
    Budget unlimited;
    for (const Trip& trip : trips) sum += std::max(0, count(beeline.way(trip, unlimited)) - 1);
    return sum;
  }
  const traffic::Graph graph = traffic::whole_graph(traffic::Floor(map));
  const auto vertex = [&](Tile tile) { return graph.vertex(map.grid().index(tile)); };
  for (const Trip& trip : trips)
    sum += std::max(0, traffic::Distances(graph, {vertex(trip.goal)}).steps(0, vertex(trip.start)));
  return sum;
}

}  // namespace reeve
