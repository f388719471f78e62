// Cheapest paths, paths in fewest turns, reach within a turn and distance fields. Every answer is exact.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "reeve/cost_map.hpp"

namespace reeve {

/// What entering a tile costs on top of the map, for one search: from 0 to `largest_extra`, or `impassable`.
using CostOverlay = std::function<Cost(Tile)>;

/// A unit's movement points, in the unit of `Cost`.
struct Movement {
  Cost per_turn = straight_step;  ///< From 1 to `largest_extra`. Three moves are `3 * straight_step`.
  Cost spent = 0;                 ///< So far in this turn. Less than 0 counts as 0.
  /// Whether any points at all pay for a turn's last step. If not, the unit waits for the next turn, and a
  /// step that costs more than `per_turn` takes a whole one.
  bool overspend = true;
};

struct PathOptions {
  /// If no goal can be reached, go to the tile nearest one; among equally near tiles, the cheapest to reach.
  bool nearest = false;
  /// Among equally cheap paths, take one that keeps to straight lines.
  bool straight = false;
  /// Let a unit that starts inside a wall step out of it, as from a ferry.
  bool leave_wall = false;
  bool list_visited = false;
  /// Find the path in fewest turns, and among those the one that leaves most points.
  std::optional<Movement> movement;
  CostOverlay overlay;
};

struct Path {
  Status status = Status::unreachable;
  Cost cost = 0;            ///< Of all its steps, the overlay included.
  std::vector<Tile> tiles;  ///< Both ends included; empty unless the status is `reached` or `partial`.
  /// With `movement`: for each turn, this one first, the index in `tiles` at which the unit stops.
  std::vector<int> turn_ends;
  std::vector<Tile> visited;  ///< With `list_visited`: the tiles that the search expanded, in order.
};

struct PathQuery {
  Tile start;
  Tile goal;
  PathOptions options;
};

struct InReach {
  Tile tile;
  Cost left = 0;  ///< Movement points on arrival.
  friend bool operator==(InReach, InReach) = default;
};

/// Searches any maps, one search at a time; give each thread its own. It keeps 8 bytes for each tile of the
/// largest map so far, or twice that after a maze, so that a search costs only what it visits. An answer
/// lasts until the next call.
class Pathfinder {
 public:
  Pathfinder();
  Pathfinder(Pathfinder&& other) noexcept;
  Pathfinder& operator=(Pathfinder&& other) noexcept;
  ~Pathfinder();

  /// A start or a goal that is off the map or inside a wall is `unreachable`.
  const Path& find(const CostMap& map, Tile start, Tile goal, const PathOptions& options = {});
  /// The path to whichever goal is cheapest to reach.
  const Path& find_any(const CostMap& map, Tile start, std::span<const Tile> goals,
                       const PathOptions& options = {});

  /// What `find` gives for each query, in their order, worked out on up to 64 of the host's threads. It keeps
  /// a `Pathfinder`'s memory for each thread that took part. Overlays are called on those threads.
  const std::vector<Path>& find_all(const CostMap& map, std::span<const PathQuery> queries,
                                    const ParallelFor& parallel = {});

  /// Sets up a search for `resume`. The map must stay in place until the search ends.
  void begin(const CostMap& map, Tile start, std::span<const Tile> goals, const PathOptions& options = {});
  /// Searches until the answer is known, or the budget is spent and the status is `working`. Pauses never
  /// change the answer. If the map was edited meanwhile, the search starts again.
  const Path& resume(Budget& budget);

  /// Every tile that the unit can get to in this turn, its own included, row by row.
  const std::vector<InReach>& reach(const CostMap& map, Tile start, const Movement& movement,
                                    const CostOverlay& overlay = {});

 private:
  class Query;
  std::unique_ptr<Query> query_;
};

struct FieldOptions {
  /// Measure the way out from the sources, as for a threat, and not the way to them.
  bool outward = false;
  Cost limit = impassable;  ///< Leave out the tiles that cost more.
  CostOverlay overlay;
};

/// The cost between every tile and its nearest source, and the flow that leads there. It is a snapshot, which
/// later edits do not change. Computing it again reuses its memory, 8 bytes a tile.
class DistanceField {
 public:
  DistanceField();
  DistanceField(DistanceField&& other) noexcept;
  DistanceField& operator=(DistanceField&& other) noexcept;
  ~DistanceField();

  /// Sources that are not walkable are ignored.
  void compute(const CostMap& map, std::span<const Tile> sources, const FieldOptions& options = {});
  /// The same across frames, as in `Pathfinder`. The status is `working`, while costs are not yet final, and
  /// at last `reached`.
  void begin(const CostMap& map, std::span<const Tile> sources, const FieldOptions& options = {});
  Status resume(Budget& budget);

  /// `impassable` if there is no way.
  [[nodiscard]] Cost cost(Tile tile) const;
  /// The tile one step nearer the source; nothing at a source, or if there is no way.
  [[nodiscard]] std::optional<Tile> next(Tile tile) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace reeve
