// Routes for single units: A* that goes around what will not move and, close by, avoids oncoming traffic
// (after Chen, Harabor, Li and Stuckey, "Traffic flow optimisation for lifelong MAPF", AAAI 2024).
#pragma once

#include <array>
#include <vector>

#include "path/bucket_queue.hpp"
#include "reeve/path.hpp"
#include "traffic/detours.hpp"
#include "traffic/sweep.hpp"

namespace reeve::traffic {

class Router {
 public:
  Router(Crowd& crowd, Flow& flow);

  /// Finds the unit a route to a tile. If only obstacles bar the way it returns false with a route through
  /// the fewest of them; if walls do, false with no route.
  bool route(Unit& unit, int to);
  /// Looks for a better way along the next stretch of the unit's route. Returns whether it found a clear one.
  bool detour(Unit& unit) { return detours_.improve(unit); }
  /// The shortest way for the unit to a tile, backwards, whatever the traffic. Empty if no way is clear.
  std::vector<int> clear_way(const Unit& unit, int to);
  /// The tile nearest to a goal that walls let the unit get to.
  int nearest_to(const Unit& unit, int goal);
  /// If the leader is to go as near as it can to a goal that is walled off, gives the members that goal
  /// instead.
  void resign_if_cut_off(const Unit& leader, std::span<const int> members);

  /// After a `route` that failed: the tiles to which the way is clear, and a box with all that encloses them.
  [[nodiscard]] const std::vector<int>& enclosure() const { return enclosure_; }
  Box watch_enclosure(const Unit& unit);

 private:
  struct Node {
    Cost cost = 0;
    std::uint32_t search = 0;
    std::uint32_t parent : 24 = 0;
    std::uint32_t depth : 7 = 0;  ///< Steps from the start, as far as the horizon.
    std::uint32_t closed : 1 = 0;
  };
  struct Query {
    int to = none;
    int horizon = 0;  ///< The steps for which traffic counts.
    bool through_obstacles = false;
  };

  const std::vector<Tile>& finish_path();
  void follow_sweep(const Unit& unit, int to, std::vector<int>& route);
  void follow_path(const Unit& unit, int to, std::vector<int>& route);
  bool way_on_bare_map(const Unit& unit, int to, std::vector<int>& route);
  bool search(const Unit& unit, const Query& query, int most_work = std::numeric_limits<int>::max());
  void expand(const Unit& unit, const Query& query, int from);
  void straighten(const Unit& unit, std::vector<int>& route, int horizon);
  void trace(int from, int to, std::vector<int>& route) const;

  Crowd& crowd_;
  Flow& flow_;
  Detours detours_{crowd_, flow_};
  Sweep sweep_;
  Pathfinder pathfinder_;
  std::vector<Node> nodes_;
  std::uint32_t searches_ = 0;
  Tile target_;
  Cost whole_way_ = 0;  ///< The least cost from the start to the target.
  bool hurried_ = false;
  BucketQueue<int> open_;
  std::vector<int> enclosure_;
};

}  // namespace reeve::traffic
