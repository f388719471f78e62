#include <fmt/format.h>

#include "base/util.hpp"
#include "bench.hpp"
#include "peers.hpp"

namespace reeve::bench {
namespace {

struct Totals {
  double walked = 0;
  double planning_ms = 0;
  double looking_ms = 0;
};

/// Reading the clock at each step would cost more than the step. So the walk is timed whole, and then again
/// with the looking alone.
void walk(const CostMap& truth, const MapQuery& query, int sight, Totals& totals, const auto& step) {
  const ScoutTeam fresh{
      .belief = Belief::blank(truth.grid(), truth.settings()),
      .scouts = {{.tile = query.start, .sight = sight, .order = {Behaviour::travel, query.goal}}}};
  Eyes eyes;
  ScoutTeam team = fresh;
  eyes.look(team, truth);
  std::vector<Tile> tiles{query.start};
  const double start = cpu_milliseconds();
  while (tiles.back() != query.goal) {
    const std::optional<Tile> next = step(team);
    if (!next) throw std::runtime_error(fmt::format("no arrival for line {}", query.line));
    tiles.push_back(team.scouts[0].tile = *next);
    team.belief.news.clear();
    eyes.look(team, truth);
  }
  const double whole = cpu_milliseconds() - start;
  team = fresh;
  const double again = cpu_milliseconds();
  for (const Tile tile : tiles) {
    team.scouts[0].tile = tile;
    team.belief.news.clear();
    eyes.look(team, truth);
  }
  const double looking = cpu_milliseconds() - again;
  totals.looking_ms += looking;
  totals.planning_ms += whole - looking;
  for (int i = 1; i < count(tiles); ++i) {
    const Cost cost = truth.step_cost(tiles[i - 1], truth.grid().direction(tiles[i - 1], tiles[i]).value());
    if (cost == impassable) throw std::runtime_error(fmt::format("a false step for line {}", query.line));
    totals.walked += static_cast<double>(cost) / straight_step;
  }
}

}  // namespace

void compare_travel(const std::filesystem::path& map, int sight, int queries) {
  const CostMap truth = or_throw(read_map(map));
  const std::vector<MapQuery> all = or_throw(read_queries(map.string() + ".scen", truth.grid()));
  ScoutPlanner planner;
  RepeatedAStar a_star;
  DStarLite d_star;
  std::array<Totals, 3> totals;
  const auto race = [&](const MapQuery& query) {
    walk(truth, query, sight, totals[0], [&](ScoutTeam& team) {
      planner.plan(team);
      return team.scouts[0].status == Status::working ? std::optional(team.scouts[0].next()) : std::nullopt;
    });
    const auto run_peer = [&](auto& peer, Totals& sums) {
      peer.begin();
      walk(truth, query, sight, sums,
           [&](const ScoutTeam& team) { return peer.step(team.belief, team.scouts[0].tile, query.goal); });
    };
    run_peer(a_star, totals[1]);
    run_peer(d_star, totals[2]);
  };
  race(all[all.size() / 20]);  // Each allocates its memory.
  totals = {};
  for (int i = 0; i < queries; ++i) race(all[(2 * i + 1) * count(all) / (2 * queries)]);
  const auto [ours, repeated, lite] = totals;
  fmt::print("{:<16}{:>6}{:>8}{:>9.0f}{:>9.0f}{:>9.0f}{:>10.2f}{:>10.2f}{:>10.2f}{:>9.1f}{:>9.1f}\n",
             map.stem().string(), sight, queries, ours.walked / queries, repeated.walked / queries,
             lite.walked / queries, ours.planning_ms / queries, repeated.planning_ms / queries,
             lite.planning_ms / queries, repeated.planning_ms / ours.planning_ms,
             (repeated.planning_ms + repeated.looking_ms) / (ours.planning_ms + ours.looking_ms));
}

}  // namespace reeve::bench
