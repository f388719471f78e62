// Picks the method for a query: none if the regions rule it out, jumps on a map of one weight, and otherwise
// A* with the best estimate at hand.
#include "grid/lattice.hpp"
#include "path/estimate.hpp"
#include "path/search.hpp"
#include "path/tables.hpp"
#include "path/turn_clock.hpp"
#include "path/walk.hpp"
#include "reeve/path.hpp"

namespace reeve {
namespace {

// Buckets of 64 keys: wider ones expand too many tiles twice. Jumps are so few that they can afford 256.
constexpr int step_grain = 6;
constexpr int jump_grain = 8;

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
      for (const int tile : std::span(search_.visited()).subspan(path_.visited.size())) {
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
    open_search();
    search_.keep_visited();
    search_.set_limit(movement.per_turn);
    Budget unlimited;
    advance(unlimited);
    for (const int tile : search_.visited()) {
      reach_.push_back({graph().tile(tile), movement.per_turn - search_.cost(tile)});
    }
    std::ranges::sort(reach_, {}, [&](const InReach& each) { return map.grid().index(each.tile); });
    reach_.erase(std::unique(reach_.begin(), reach_.end()), reach_.end());
    return reach_;
  }

 private:
  enum class Method : std::uint8_t { jumps, landmarks, geometry, turns };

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
    open_search();
    if (options_.list_visited || options_.nearest) search_.keep_visited();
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

  [[nodiscard]] Method choose_method() const {
    if (options_.movement) return Method::turns;
    if (count(targets_) != 1 || !map_->walkable(start_)) return Method::geometry;
    if (!options_.overlay && map_->tables().jumps.suits(graph())) return Method::jumps;
    return map_->tables().landmarks.empty() ? Method::geometry : Method::landmarks;
  }

  void open_search() {
    method_ = choose_method();
    cheapest_ = graph().cheapest_step(0);
    const Cost diagonal = map_->grid().directions() == 8 ? graph().cheapest_step(4) : cheapest_;
    if (method_ == Method::turns) {
      estimate_.aim(graph(), targets_, 1, 1);
    } else if (method_ == Method::jumps) {
      estimate_.aim(graph(), targets_, straight_step, diagonal_step);
    } else {
      estimate_.aim(graph(), targets_, cheapest_, diagonal);
    }
    if (method_ == Method::landmarks)
      bound_ = map_->tables().landmarks.bound(index(start_), index(targets_.front()));
    const Cost cost = options_.movement ? TurnClock(*options_.movement).start() : 0;
    const Cost first_key = key(index(start_), cost);
    search_.reset(map_->grid().size(), method_ == Method::jumps ? jump_grain : step_grain, first_key);
    for (const Tile target : targets_) search_.add_goal(index(target));
    search_.open(index(start_), cost, Search::by_starting, first_key);
  }

  [[nodiscard]] Cost key(int tile, Cost cost) const {
    const Cost left = estimate_(graph().tile(tile));
    if (method_ == Method::turns) return TurnClock(*options_.movement).earliest(cost, left, cheapest_);
    return cost + (method_ == Method::landmarks ? std::max(left, bound_(tile)) : left);
  }

  bool advance(Budget& budget) {
    const MoveGraph& moves = graph();
    const auto any_key = [this](int tile, Cost cost) { return key(tile, cost); };
    if (method_ == Method::jumps)
      return map_->tables().jumps.search(moves, targets_.front(), search_, budget);
    if (method_ == Method::turns) {
      const TurnClock clock(*options_.movement);
      const auto arrive = [&](Cost time, Cost step, int tile) {
        return clock.after(time, step, moves.ends_turn(tile));
      };
      return search_.run_on_steps(moves, Flow::forward, options_.overlay, budget, arrive, any_key);
    }
    if (options_.overlay || !moves.only_weights()) {
      const auto arrive = [](Cost cost, Cost step, int /*tile*/) { return cost + step; };
      return search_.run_on_steps(moves, Flow::forward, options_.overlay, budget, arrive, any_key);
    }
    if (method_ == Method::landmarks && estimate_.simple()) {
      return search_.run_on_weights(moves, Flow::forward, budget, [&](int tile) {
        return std::max(bound_(tile), estimate_.on_squares(moves.tile(tile)));
      });
    }
    if (estimate_.simple()) {
      return search_.run_on_weights(moves, Flow::forward, budget,
                                    [&](int tile) { return estimate_.on_squares(moves.tile(tile)); });
    }
    return search_.run_on_weights(moves, Flow::forward, budget, [this](int tile) { return key(tile, 0); });
  }

  /// Once a search has flooded all that it can reach.
  [[nodiscard]] int nearest_visited() const {
    return std::ranges::min(search_.visited(), {}, [&](int tile) {
      return std::tuple(distance_to_any(map_->grid(), graph().tile(tile), goals_), search_.cost(tile), tile);
    });
  }

  void finish() {
    if (search_.found() < 0 && !options_.nearest) {
      path_.status = Status::unreachable;
      return;
    }
    const int end = search_.found() >= 0 ? search_.found() : nearest_visited();
    const Tile last = graph().tile(end);
    path_.status = contains(goals_, last) ? Status::reached : Status::partial;
    path_.cost = search_.cost(end);
    if (method_ == Method::jumps) {
      path_.cost *= graph().weight(end);
      JumpTable::trace(graph(), search_, end, path_.tiles);
    } else {
      trace_steps(end);
    }
    std::ranges::reverse(path_.tiles);
    const bool in_line = method_ != Method::jumps && (last.x == start_.x || last.y == start_.y);
    if (options_.straight || in_line) straighten(*map_, options_, path_.tiles);
    if (options_.movement) count_turns(*map_, options_, path_);
  }

  void trace_steps(int end) {
    for (int tile = end; tile != index(start_);) {
      path_.tiles.push_back(graph().tile(tile));
      const int via = search_.via(tile);
      tile = via == MoveGraph::by_link ? search_.parent(tile)
                                       : tile + graph().strides(tile)[map_->grid().opposite(via)];
    }
    path_.tiles.push_back(start_);
  }

  const CostMap* map_ = nullptr;
  std::int64_t revision_ = 0;
  Tile start_;
  std::vector<Tile> goals_;
  PathOptions options_;

  std::vector<Tile> targets_;  ///< The goals that may be reachable, or else the tiles nearest them.
  Method method_ = Method::geometry;
  Cost cheapest_ = 0;
  Estimate estimate_;
  Landmarks::Bound bound_;
  Search search_;

  Path path_;
  std::vector<InReach> reach_;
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
