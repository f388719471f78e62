// The ground that a war is fought over, laid out for many small searches. Tiles are named by their index.
#pragma once

#include <deque>
#include <span>

#include "grid/disc.hpp"
#include "grid/ruler.hpp"
#include "world/ground/ground.hpp"
#include "world/ground/maps.hpp"
#include "world/war/war.hpp"

namespace reeve::war {

/// A distance that no path has.
inline constexpr int no_way = 1 << 29;

/// For each tile, the cost of the cheapest way from it to one goal.
using Field = std::vector<int>;

/// A cache of what follows from the land and its walls, shared by the players. It leaves out roads, so that
/// they never make it stale, and with them whatever else a `Ground` adds to the cost of a step.
class Theatre {
  struct Known {
    Field field;
    bool whole = false;
    Known** slot = nullptr;  ///< Where its sheet points to it.
  };
  /// For the unit types that have one footing.
  struct Sheet {
    Footing footing;
    std::vector<std::uint8_t> costs;
    std::vector<Known*> fields;   ///< By goal; null until it is asked for.
    bool open = false;            ///< Every step costs 1.
    std::vector<int> neighbours;  ///< In place of the theatre's, if walls part any.
  };

 public:
  static constexpr int dearest_step = 255;

  /// Call it before each use. True if the ground is not as it was, and its fields were dropped.
  bool look(const Ground& ground);
  bool look(const World& world) { return look(Ground(world, 0)); }

  [[nodiscard]] int size() const { return count(spots_); }
  [[nodiscard]] Tile tile(int index) const { return spots_[index].tile; }
  [[nodiscard]] REEVE_INLINE int steps(int a, int b) const { return ruler_.steps(spots_[a], spots_[b]); }
  [[nodiscard]] bool dry(int tile) const { return dry_[tile] != 0; }
  [[nodiscard]] const std::vector<int>& deposits() const { return deposits_; }
  /// The tiles from which something can be gathered.
  [[nodiscard]] const std::vector<int>& lodes() const { return lodes_; }
  /// The square of the straight distance, as `Grid` has it.
  [[nodiscard]] int distance_squared(int a, int b) const {
    return ruler_.distance_squared(spots_[a], spots_[b]);
  }
  /// In order of direction. At the edge of the map, the tile stands in for the neighbours that it lacks.
  [[nodiscard]] std::span<const int> around(int tile) const {
    return {neighbours_.data() + static_cast<std::size_t>(tile) * directions_,
            static_cast<std::size_t>(directions_)};
  }
  /// The same, as if there were no tile behind a unit type's walls.
  [[nodiscard]] std::span<const int> around(int type, int tile) const {
    return around(*sheet_of_[type], tile);
  }
  /// Calls `body(tile)` with those up to some steps away, the nearest first.
  void within(int centre, int steps, const auto& body) {
    while (count(discs_) <= steps) discs_.emplace_back(grid_, count(discs_)).put_nearest_first();
    discs_[steps].around(tile(centre), [&](Tile one) { body(grid_.index(one)); });
  }
  /// Whole moves for a unit type to enter each tile; 0 where it cannot.
  [[nodiscard]] const std::vector<std::uint8_t>& costs(int type) const { return sheet_of_[type]->costs; }
  /// In whole moves. It lasts until the next `look`.
  [[nodiscard]] const Field& field(int type, int goal) { return field_of(*sheet_of_[type], goal); }
  /// The same, but sure to hold only one tile and those nearer to the goal: far quicker for a short way.
  [[nodiscard]] const Field& field(int type, int goal, int from) {
    Sheet& own = *sheet_of_[type];
    const Known* known = own.fields[goal];
    return known != nullptr && known->field[from] != no_way ? known->field : field_of(own, goal, from);
  }
  /// In steps over dry land. It lasts until the next `look`.
  [[nodiscard]] const Field& land_steps(int goal) {
    const Known* known = sheets_.front().fields[goal];
    return known != nullptr && known->whole ? known->field : field_of(sheets_.front(), goal);
  }

  /// Dijkstra's search outward from some goals, with Dial's buckets. `cost(tile)` is that of entering a tile,
  /// up to `dearest_step`, and 0 for a wall. It stops at the first tile for which `done` holds, and returns
  /// it; or -1. Every way out of a tile costs the same, so the first distance that a tile gets is its last.
  /// It keeps to a unit type's walls, or with -1 to none. Unlike a `Trail`, it fills the field in place
  /// and queues each tile once.
  int search(int type, std::span<const int> goals, Field& field, const auto& cost, const auto& done) {
    field.assign(size(), no_way);
    return spread(type, goals, field, cost, done);
  }
  /// The same in a field that holds `no_way` for every tile, so that it takes time only for those that it
  /// visits.
  int spread(int type, std::span<const int> goals, Field& field, const auto& cost, const auto& done) {
    return spread(type < 0 ? sheets_.front() : *sheet_of_[type], goals, field, cost, done);
  }

  /// Of all its searches and the playouts on it, as a `Budget` counts it.
  std::int64_t work = 0;

 private:
  [[nodiscard]] std::span<const int> around(const Sheet& sheet, int tile) const {
    const std::vector<int>& all = sheet.neighbours.empty() ? neighbours_ : sheet.neighbours;
    return {all.data() + static_cast<std::size_t>(tile) * directions_, static_cast<std::size_t>(directions_)};
  }

  int spread(const Sheet& sheet, std::span<const int> goals, Field& field, const auto& cost,
             const auto& done) {
    std::array<int, dearest_step + 1> buckets;  // Each is the first tile of a list.
    buckets.fill(-1);
    int last = 0;
    const auto put = [&](int tile, int distance) {
      links_[tile] = std::exchange(buckets[distance & dearest_step], tile);
      last = std::max(last, distance);
    };
    for (const int goal : goals) {
      if (std::exchange(field[goal], 0) != 0) put(goal, std::max<int>(1, cost(goal)));
      if (done(goal)) return goal;
    }
    for (int distance = 1, found = -1; distance <= last; ++distance) {
      const int first = std::exchange(buckets[distance & dearest_step], -1);
      if (first < 0) continue;
      for (const int tile : reach(sheet, first, distance, field)) {
        const int step = cost(tile);
        if (step == 0) {
          field[tile] = no_way;
        } else if (found < 0) {
          found = done(tile) ? tile : -1;
          put(tile, distance + step);
        }
      }
      if (found >= 0) return found;
    }
    return -1;
  }

  void survey(const World& world);

  Sheet& add_sheet(const Footing& footing, std::vector<std::uint8_t> costs);
  Sheet& sheet(const World& world, const Footing& footing);

  /// Gives a distance to the neighbours of a list of tiles that have none yet, and returns them.
  [[nodiscard]] std::span<const int> reach(const Sheet& sheet, int first, int distance, Field& field);
  [[nodiscard]] const Field& field_of(Sheet& sheet, int goal, int from = -1);

  Grid grid_;
  Ruler ruler_;
  int directions_ = 0;
  std::array<Set, 5> key_{};  ///< What it takes from the rules, besides gaits,
  std::vector<Land> land_;    ///< and from the land.
  std::vector<std::uint8_t> dry_;
  std::vector<Spot> spots_;
  std::vector<int> neighbours_;
  std::vector<int> deposits_;
  std::vector<int> lodes_;
  std::deque<Disc> discs_;        ///< By steps.
  std::deque<Sheet> sheets_;      ///< The first is a step for each tile of dry land.
  std::vector<Sheet*> sheet_of_;  ///< By unit type.
  std::deque<Known> known_;       ///< The oldest first.

  std::vector<int> links_;
  std::vector<int> reached_;
};

}  // namespace reeve::war
