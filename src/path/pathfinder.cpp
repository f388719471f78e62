// Picks the method for a query: none if the regions rule it out, jumps on a map of one weight, and otherwise
// A* with the best estimate at hand, from both ends if it can.
#include "grid/lattice.hpp"
#include "path/crew.hpp"
#include "path/estimate.hpp"
#include "path/jump_search.hpp"
#include "path/meeting.hpp"
#include "path/priced_moves.hpp"
#include "path/search.hpp"
#include "path/tables.hpp"
#include "path/turn_clock.hpp"
#include "path/walk.hpp"
#include "path/weighted_moves.hpp"
#include "reeve/path.hpp"

namespace reeve {
namespace {

// Buckets of 64 keys: wider ones expand too many tiles twice.
constexpr int step_grain = 6;

int distance_to_any(const Grid& grid, Tile tile, std::span<const Tile> goals) {
  int least = std::numeric_limits<int>::max();
  for (const Tile goal : goals) least = std::min(least, grid.distance_squared(tile, goal));
  return least;
}

/// Keeps the square of any distance to it within an int.
Tile not_too_far(Tile tile) {
  const auto near = [](int at) { return std::clamp(at, -limits::map_side, 2 * limits::map_side); };
  return {near(tile.x), near(tile.y)};
}

/// Lists the `eligible` tiles that are nearest any goal, by looking ever further around the goals. Gives up
/// and lists none once flooding the start's region would be less work.
void list_nearest(const Grid& grid, std::span<const Tile> goals, int region_size, auto&& eligible,
                  std::vector<Tile>& nearest) {
  const Cost affordable = Cost{4} * region_size;
  for (int radius = 1; Cost{radius} * radius * count(goals) <= affordable; radius *= 2) {
    int least = radius * radius;
    const auto consider = [&](Tile goal, Offset offset) {
      const auto tile = length_squared(grid, offset) <= least ? grid.shifted(goal, offset) : std::nullopt;
      if (!tile || !eligible(*tile)) return;
      const int distance = grid.distance_squared(*tile, goal);
      if (distance < least) nearest.clear();
      least = std::min(least, distance);
      if (distance == least) nearest.push_back(*tile);
    };
    for (const Tile goal : goals) {
      for (int v = -radius; v <= radius; ++v) {
        for (int u = -radius; u <= radius; ++u) consider(goal, {u, v});
      }
    }
    if (!nearest.empty()) return;
  }
}

}  // namespace

class Pathfinder::Query {
 public:
  void begin(const CostMap& map, Tile start, std::span<const Tile> goals, const PathOptions& options) {
    map_ = &map;
    start_ = start;
    goals_.assign(goals.begin(), goals.end());
    options_ = options;
    restart();
  }

  const Path& resume(Budget& budget) {
    if (path_.status == Status::working && revision_ != map_->revision()) restart();
    if (path_.status != Status::working) return path_;
    const bool finished = advance(budget);
    if (options_.list_visited) {
      for (const int tile : std::span(visited_).subspan(path_.visited.size())) {
        path_.visited.push_back(graph().tile(tile));
      }
    }
    if (finished) finish();
    return path_;
  }

  const std::vector<InReach>& reach(const CostMap& map, Tile start, const Movement& movement,
                                    const CostOverlay& overlay) {
    begin(map, start, {}, {.movement = movement, .overlay = overlay});
    reach_.clear();
    if (!map.walkable(start)) return reach_;
    open_search(&visited_);
    search_.set_limit(movement.per_turn);
    Budget unlimited;
    advance(unlimited);
    for (const int tile : visited_) {
      reach_.push_back({graph().tile(tile), movement.per_turn - search_.cost(tile)});
    }
    std::ranges::sort(reach_, {}, [&](const InReach& each) { return map.grid().index(each.tile); });
    reach_.erase(std::unique(reach_.begin(), reach_.end()), reach_.end());
    return reach_;
  }

  PathCrew& crew() { return crew_; }

 private:
  enum class Method : std::uint8_t { jumps, both_ends, one_end, turns };

  [[nodiscard]] const MoveGraph& graph() const { return map_->tables().graph; }
  [[nodiscard]] int index(Tile tile) const { return map_->grid().index(tile); }

  void restart() {
    revision_ = map_->revision();
    path_.status = Status::unreachable;
    path_.cost = 0;
    path_.tiles.clear();
    path_.turn_ends.clear();
    path_.visited.clear();
    targets_.clear();
    const bool standing = map_->walkable(start_);
    if (!standing && !(options_.leave_wall && map_->grid().contains(start_))) return;
    for (const Tile goal : goals_) {
      if (may_reach(goal)) targets_.push_back(goal);
    }
    if (targets_.empty()) {
      if (!options_.nearest || goals_.empty()) return;
      for (Tile& goal : goals_) goal = not_too_far(goal);
      const int region_size = standing ? map_->tables().regions.size(map_->region(start_)) : 0;
      list_nearest(
          map_->grid(), goals_, region_size, [this](Tile tile) { return may_reach(tile); }, targets_);
    }
    path_.status = Status::working;
    open_search(options_.list_visited || may_miss() ? &visited_ : nullptr);
  }

  [[nodiscard]] bool may_reach(Tile goal) const {
    if (goal == start_) return true;
    if (!map_->walkable(goal) || (options_.overlay && options_.overlay(goal) == impassable)) return false;
    if (map_->walkable(start_)) return map_->connected(start_, goal);
    bool joined = false;
    graph().for_each_step(index(start_), Flow::forward, [&](int next, int /*via*/, Cost /*step*/) {
      joined |= map_->connected(graph().tile(next), goal);
    });
    return joined;
  }

  /// Whether the answer may be the nearest of the tiles visited, and not a target.
  [[nodiscard]] bool may_miss() const {
    return options_.nearest && (targets_.empty() || options_.overlay || graph().has_edges_or_links());
  }
  [[nodiscard]] bool has_two_ends() const { return count(targets_) == 1 && map_->walkable(start_); }

  [[nodiscard]] Method choose_method() const {
    if (options_.movement) return Method::turns;
    if (!has_two_ends() || options_.overlay) return Method::one_end;
    if (map_->tables().jumps.suits(graph())) return Method::jumps;
    if (graph().has_links() || may_miss() || targets_.front() == start_) return Method::one_end;
    // Where distance is a good guide, two searches look at as many tiles as one.
    return map_->tables().landmarks.empty() && graph().mostly_cheapest() ? Method::one_end
                                                                         : Method::both_ends;
  }

  void aim() {
    bound_.reset();
    cheapest_ = graph().cheapest_step(0);
    if (method_ == Method::turns) {
      const Cost step = std::min<Cost>(cheapest_, 1);
      return estimate_.aim(graph(), targets_, step, step);
    }
    estimate_.aim(graph(), targets_, cheapest_,
                  map_->grid().directions() == 8 ? graph().cheapest_step(4) : cheapest_);
    const Landmarks& landmarks = map_->tables().landmarks;
    if (landmarks.empty() || !has_two_ends()) return;
    const Landmarks::Bound bound = landmarks.bound(graph(), index(start_), index(targets_.front()));
    if (bound.ahead(index(start_)) > estimate_(start_)) bound_ = bound;
  }

  void open_search(std::vector<int>* visited) {
    method_ = choose_method();
    visited_.clear();
    if (method_ == Method::jumps)
      return jumps_.begin(graph(), map_->tables().jumps, start_, targets_.front(), visited);
    aim();
    if (method_ == Method::both_ends)
      return meeting_.begin(graph(), index(start_), index(targets_.front()), estimate_, bound_, visited);
    const Cost cost = options_.movement ? TurnClock(*options_.movement).start() : 0;
    const Cost first_key = key(index(start_), cost);
    search_.reset(map_->grid().size(), step_grain, first_key);
    search_.list_visited(visited);
    if (!estimate_.blind() || bound_) search_.expect_steps(map_->grid().steps(start_, targets_.front()));
    for (const Tile target : targets_) search_.add_goal(index(target));
    search_.open(index(start_), cost, Search::by_starting, first_key);
  }

  [[nodiscard]] Cost key(int tile, Cost cost) const {
    const Cost left = estimate_(graph().tile(tile));
    if (method_ == Method::turns) return TurnClock(*options_.movement).earliest(cost, left, cheapest_);
    return cost + (bound_ ? std::max(left, bound_->ahead(tile)) : left);
  }

  bool advance(Budget& budget) {
    if (method_ == Method::jumps) return jumps_.run(budget);
    if (method_ == Method::both_ends) return meeting_.run(budget);
    if (method_ == Method::turns) return advance(budget, TurnClock(*options_.movement));
    return advance(budget, NoClock{});
  }

  template <class Clock>
  bool advance(Budget& budget, Clock clock) {
    const MoveGraph& moves = graph();
    const auto any_key = [this](int tile, Cost cost) { return key(tile, cost); };
    if (options_.overlay || moves.has_links())
      return search_.run_on_steps(moves, Flow::forward, options_.overlay, budget, clock, any_key);
    const auto keys = [&](std::span<const int> tiles, std::span<Cost> costs) {
      if (estimate_.blind() && !bound_) return;
      if (method_ == Method::one_end && count(targets_) == 1 && !bound_)
        return estimate_.add(moves, tiles, costs);
      for (int i = 0; i < count(tiles); ++i) costs[i] = key(tiles[i], costs[i]);
    };
    if (!options_.movement && moves.only_weights())
      return search_.run_in_batches(WeightedMoves<Flow::forward>(moves), keys, budget);
    return search_.run_in_batches(PricedMoves<Flow::forward, Clock>(moves, clock), keys, budget);
  }

  /// Once a search has flooded all that it can reach.
  [[nodiscard]] int nearest_visited() const {
    return std::ranges::min(visited_, {}, [&](int tile) {
      return std::tuple(distance_to_any(map_->grid(), graph().tile(tile), goals_), search_.cost(tile), tile);
    });
  }

  /// Fills in the tiles and the cost, if there is a path.
  void trace() {
    if (method_ == Method::jumps) {
      path_.cost = jumps_.cost() * graph().weight(index(start_));
      return jumps_.trace(path_.tiles);
    }
    if (method_ == Method::both_ends) {
      if (meeting_.cost() == impassable) return;
      path_.cost = meeting_.cost();
      return meeting_.trace(path_.tiles);
    }
    if (search_.found() < 0 && !may_miss()) return;
    const int end = search_.found() >= 0 ? search_.found() : nearest_visited();
    path_.cost = search_.cost(end);
    search_.trace(graph(), end, path_.tiles);
    std::ranges::reverse(path_.tiles);
  }

  void finish() {
    trace();
    if (path_.tiles.empty()) {
      path_.status = Status::unreachable;
      return;
    }
    const Tile last = path_.tiles.back();
    path_.status = contains(goals_, last) ? Status::reached : Status::partial;
    const bool in_line = method_ != Method::jumps && (last.x == start_.x || last.y == start_.y);
    if (options_.straight || in_line) straighten(*map_, options_, path_.tiles);
    if (options_.movement) count_turns(*map_, options_, path_);
  }

  const CostMap* map_ = nullptr;
  std::int64_t revision_ = 0;
  Tile start_;
  std::vector<Tile> goals_;
  PathOptions options_;

  std::vector<Tile> targets_;  ///< The goals that may be reachable, or else the tiles nearest them.
  Method method_ = Method::one_end;
  Cost cheapest_ = 0;
  Estimate estimate_;
  std::optional<Landmarks::Bound> bound_;  ///< If it says more than the estimate.
  Search search_;
  JumpSearch jumps_{search_};
  Meeting meeting_{search_};
  std::vector<int> visited_;

  Path path_;
  std::vector<InReach> reach_;
  PathCrew crew_;
};

Pathfinder::Pathfinder() : query_(std::make_unique<Query>()) {}
Pathfinder::Pathfinder(Pathfinder&&) noexcept = default;
Pathfinder& Pathfinder::operator=(Pathfinder&&) noexcept = default;
Pathfinder::~Pathfinder() = default;

const Path& Pathfinder::find(const CostMap& map, Tile start, Tile goal, const PathOptions& options) {
  return find_any(map, start, {&goal, 1}, options);
}

const Path& Pathfinder::find_any(const CostMap& map, Tile start, std::span<const Tile> goals,
                                 const PathOptions& options) {
  begin(map, start, goals, options);
  Budget unlimited;
  return resume(unlimited);
}

const std::vector<Path>& Pathfinder::find_all(const CostMap& map, std::span<const PathQuery> queries,
                                              const ParallelFor& parallel) {
  PathCrew& crew = query_->crew();
  crew.begin(map, queries);
  if (!queries.empty())
    for_each_index(parallel, std::min(count(queries), PathCrew::most_threads),
                   [&](int /*task*/) { crew.help(); });
  return crew.paths();
}

void Pathfinder::begin(const CostMap& map, Tile start, std::span<const Tile> goals,
                       const PathOptions& options) {
  query_->begin(map, start, goals, options);
}

const Path& Pathfinder::resume(Budget& budget) { return query_->resume(budget); }

const std::vector<InReach>& Pathfinder::reach(const CostMap& map, Tile start, const Movement& movement,
                                              const CostOverlay& overlay) {
  return query_->reach(map, start, movement, overlay);
}

}  // namespace reeve
