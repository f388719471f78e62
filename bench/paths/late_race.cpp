#include <fmt/format.h>

#include "base/util.hpp"
#include "clock.hpp"
#include "late_game.hpp"
#include "peers.hpp"
#include "reeve/path.hpp"

namespace reeve::bench {
namespace {

constexpr Movement two_steps{2 * straight_step};

std::vector<PathQuery> random_trips(const CostMap& map, int wanted) {
  Random random{1};
  const auto anywhere = [&] { return map.grid().tile(random.below(map.grid().size())); };
  std::vector<PathQuery> trips;
  while (count(trips) < wanted) {
    const PathQuery trip{anywhere(), anywhere(), {.movement = two_steps}};
    if (map.connected(trip.start, trip.goal)) trips.push_back(trip);
  }
  return trips;
}

/// The turn of arrival, and the points spent in it; nothing if the tiles do not make the trip.
std::optional<std::pair<int, Cost>> arrival(const CostMap& map, const PathQuery& trip,
                                            std::span<const Tile> tiles) {
  if (tiles.empty() || tiles.front() != trip.start || tiles.back() != trip.goal) return std::nullopt;
  const Cost points = two_steps.per_turn;
  int turn = 0;
  Cost spent = 0;
  for (int i = 1; i < count(tiles); ++i) {
    const Cost step = map.step_cost(tiles[i - 1], tiles[i]);
    if (step == impassable) return std::nullopt;
    spent += map.ends_turn(tiles[i]) ? points : std::min(step, points);
    if (spent < points) continue;
    ++turn;
    spent = 0;
  }
  return std::pair(turn, spent);
}

/// Builds a road on random tiles, and takes it away again.
double mean_road(CostMap& map) {
  std::vector<Tile> tiles;
  for (const PathQuery& trip : random_trips(map, 1000)) {
    if (map.way(trip.start) == Way::none) tiles.push_back(trip.start);
  }
  const auto edit = [&] {
    for (const Tile tile : tiles) {
      map.set_way(tile, Way::road);
      map.set_way(tile, Way::none);
    }
  };
  return timed(edit) / (2 * count(tiles));
}

int race(const LateGame& game) {
  constexpr int rounds = 3;
  constexpr int each_round = 100;
  CostMap map = late_game_map(game);
  const std::vector<PathQuery> trips = random_trips(map, rounds * each_round);
  const auto peer = boost_fewest_turns(map, two_steps.per_turn);
  Pathfinder finder;
  const auto ours = [&](const PathQuery& trip) -> const Path& {
    return finder.find(map, trip.start, trip.goal, trip.options);
  };
  double reeve = 0;
  double boost = 0;
  for (int first = 0; first < count(trips); first += each_round) {
    const std::span some = std::span(trips).subspan(first, each_round);
    reeve += timed([&] { std::ranges::for_each(some, ours); }) / count(trips);
    boost += timed([&] {
               for (const PathQuery& trip : some) peer(trip.start, trip.goal);
             }) /
             count(trips);
  }
  const auto differing = std::ranges::count_if(trips, [&](const PathQuery& trip) {
    std::vector<Tile> theirs = peer(trip.start, trip.goal);
    std::ranges::reverse(theirs);
    const auto own = arrival(map, trip, ours(trip).tiles);
    return !own || own != arrival(map, trip, theirs);
  });
  fmt::print("{:<30}{:>10.1f}{:>10.0f}{:>9.1f}{:>8}{:>10.2f}\n",
             fmt::format("{}x{}, {}% railed", game.width, game.height, game.railed), reeve, boost,
             boost / reeve, differing, mean_road(map));
  return static_cast<int>(differing);
}

}  // namespace

int race_late_games() {
  fmt::print("{:<30}{:>10}{:>10}{:>9}{:>8}{:>10}\n", "Fewest turns, us", "Reeve", "Boost", "x Boost",
             "differ", "edit, us");
  int differing = 0;
  std::uint64_t seed = 10;
  for (const int width : {128, 256, 512}) {
    for (const int railed : {10, 50, 90}) differing += race({width, width * 5 / 8, railed, ++seed});
  }
  fmt::print("\n");
  return differing;
}

}  // namespace reeve::bench
