// What it costs one class of unit to move about a grid.
#pragma once

#include <memory>
#include <span>

#include "reeve/grid.hpp"

namespace reeve {

/// The cost of a step or a path. `straight_step` is one straight step onto plain ground.
using Cost = std::int64_t;
inline constexpr Cost straight_step = 408;
inline constexpr Cost diagonal_step = 577;  ///< 577 / 408 is the square root of 2 to six digits.
inline constexpr Cost impassable = (std::numeric_limits<Cost>::max)();
inline constexpr Cost largest_extra = 1 << 24;  ///< The most that an edge, a link or an overlay may cost.

/// How many times as costly as plain ground a tile is to enter, up to 255.
using Weight = std::uint8_t;
inline constexpr Weight wall = 0;
inline constexpr Weight plain = 1;

/// Past how many walls a diagonal step may squeeze.
enum class Corners : std::uint8_t { never_cut, past_one_wall, always_cut };

/// A step between two tiles that both have a way costs what the lesser way does, if that is cheaper.
enum class Way : std::uint8_t { none, road, rail };

enum class Travel : std::uint8_t { both_ways, one_way };

struct CostSettings {
  Corners corners = Corners::never_cut;
  bool diagonals_cost_more = true;  ///< The square root of 2 times a straight step, or the same.
  Cost road_step = straight_step / 3;
  Cost rail_step = 0;  ///< At most `road_step`.
  /// How many tiles across the unit is. It stands on its middle tile, or with an even size on the one before
  /// the middle, and pays for the costliest tile that it covers.
  int unit_size = 1;
};

/// A stair or a portal: one step between any two walkable tiles.
struct Link {
  Tile from;
  Tile to;
  Cost cost = 0;
  friend bool operator==(const Link&, const Link&) = default;
};

/// Make one for each class of movement. Any number of threads may read and search a map while none edits it.
/// An edit takes a few microseconds, unless it cuts a region in two or the map has landmarks.
class CostMap {
 public:
  explicit CostMap(const Grid& grid, const CostSettings& settings = {}, Weight fill = plain);
  /// The quick way to make a whole map.
  CostMap(const Grid& grid, const CostSettings& settings, const Layer<Weight>& weights);
  CostMap(const CostMap& other);
  CostMap(CostMap&& other) noexcept;
  CostMap& operator=(CostMap other) noexcept;
  ~CostMap();

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const CostSettings& settings() const { return settings_; }

  [[nodiscard]] Weight weight(Tile tile) const { return weights_[tile]; }
  [[nodiscard]] const Layer<Weight>& weights() const { return weights_; }
  /// Whether the tile is on the map and the whole unit fits there.
  [[nodiscard]] bool walkable(Tile tile) const;
  void set_weight(Tile tile, Weight weight);

  [[nodiscard]] Way way(Tile tile) const;
  void set_way(Tile tile, Way way);

  /// Whether entering the tile uses up the unit's turn, as in a zone of control.
  [[nodiscard]] bool ends_turn(Tile tile) const;
  void set_ends_turn(Tile tile, bool ends);

  /// What crossing from a tile to its neighbour costs on top of the step: 0 as a rule, more for a river,
  /// `impassable` for a thin wall or a ledge. A diagonal step cannot dodge the edges that meet at its corner.
  [[nodiscard]] Cost edge(Tile from, int direction) const;
  void set_edge(Tile from, int direction, Cost extra, Travel travel = Travel::both_ways);

  [[nodiscard]] std::vector<Link> links() const;
  [[nodiscard]] std::vector<Link> links_from(Tile tile) const;
  /// `cost` is the whole cost of the step; `impassable` removes the link.
  void set_link(Tile from, Tile to, Cost cost, Travel travel = Travel::both_ways);

  /// The cost of one step with every rule of the map applied, or `impassable`.
  [[nodiscard]] Cost step_cost(Tile from, int direction) const;
  /// The cheapest single step or link from one tile to another, or `impassable`.
  [[nodiscard]] Cost step_cost(Tile from, Tile to) const;

  /// Whether two walkable tiles are in one region. A one-way step joins its tiles as any other does.
  [[nodiscard]] bool connected(Tile a, Tile b) const { return region(a) >= 0 && region(a) == region(b); }
  /// A number that the tiles of one region share until the next edit; -1 if the tile is not walkable.
  [[nodiscard]] int region(Tile tile) const;
  [[nodiscard]] int regions() const;

  /// Speeds up searches over mixed costs, for 8 bytes a tile and two distance fields each; 8 is usual and 0
  /// drops them. Edits keep them valid. They change no cost, but may change which of two equal paths is
  /// found.
  void set_landmarks(int landmarks);

  /// Counts the edits that changed something.
  [[nodiscard]] std::int64_t revision() const;
  /// The tiles edited since a revision, oldest first and perhaps repeated; nothing if that was over a
  /// thousand edits ago. The steps that changed start and end on or beside a unit that covers one of them.
  [[nodiscard]] std::optional<std::span<const Tile>> edited_since(std::int64_t revision) const;

  /// For Reeve's own searches.
  struct Tables;
  [[nodiscard]] const Tables& tables() const { return *tables_; }

 private:
  Grid grid_;
  CostSettings settings_;
  Layer<Weight> weights_;
  std::unique_ptr<Tables> tables_;
};

}  // namespace reeve
