// The ground that a war is fought over, laid out for many small searches. Tiles are named by their index.
#pragma once

#include <deque>
#include <map>
#include <span>

#include "base/steps.hpp"
#include "grid/disc.hpp"
#include "grid/ruler.hpp"
#include "world/ground/distances.hpp"
#include "world/ground/ground.hpp"
#include "world/ground/maps.hpp"
#include "world/war/war.hpp"

namespace reeve::war {

/// A cache of what follows from the land and its walls, shared by the players. It leaves out roads, so that
/// they never make it stale, and with them whatever else a `Ground` adds to the cost of a step.
class Theatre {
  struct Known {
    Distances field;
    int extent = 0;          ///< It holds every tile up to this distance: `no_way` once it is whole.
    Known** slot = nullptr;  ///< Where its sheet points to it.
  };
  /// For the unit types that have one footing.
  struct Sheet {
    Footing footing;
    std::vector<std::uint8_t> costs;
    std::vector<Known*> fields;                       ///< By goal; null until it is asked for.
    bool open = false;                                ///< Every step costs 1.
    std::map<std::vector<int>, Known*> joint_fields;  ///< By a list of goals.
    std::vector<int> regions;     ///< By tile, and 0 where it cannot stand. Empty until it is asked for.
    std::vector<int> neighbours;  ///< In place of the theatre's, if walls part any.
  };

 public:
  static constexpr int dearest_step = 255;
  static constexpr int tiles_per_work = 4;  ///< Its searches are so much quicker than the usual.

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
  /// In whole moves. Each of these fields lasts until the next `look`.
  [[nodiscard]] const Distances& field(int type, int goal) { return field_of(*sheet_of_[type], goal); }
  /// The same, but sure to hold only one tile and those nearer to the goal, and only if that tile has a way
  /// there. It takes time and memory by the length of the way.
  [[nodiscard]] const Distances& field(int type, int goal, int from) {
    Sheet& own = *sheet_of_[type];
    const Known* known = own.fields[goal];
    return known != nullptr && known->field[from] != no_way ? known->field : field_of(own, goal, from);
  }
  /// To the nearest of some goals, in one search.
  [[nodiscard]] const Distances& field(int type, const std::vector<int>& goals) {
    return field_of(*sheet_of_[type], goals);
  }
  /// The same in steps over dry land.
  [[nodiscard]] const Distances& land_steps(const std::vector<int>& goals) {
    return field_of(sheets_.front(), goals);
  }
  /// Whole moves, or `no_way`.
  [[nodiscard]] REEVE_INLINE int distance(int type, int from, int goal) {
    return sheet_of_[type]->open ? steps(from, goal) : field(type, goal, from)[from];
  }
  /// Whether there is such a distance. It needs no search.
  [[nodiscard]] bool connects(int type, int from, int goal) { return connects(*sheet_of_[type], from, goal); }
  /// The same for all tiles between which a type can walk; 0 where it cannot stand.
  [[nodiscard]] int region(int type, int tile) { return regions_of(*sheet_of_[type])[tile]; }

  /// Dijkstra's search outward from some goals, with Dial's buckets. `cost(tile)` is that of entering a tile,
  /// up to `dearest_step`, and 0 for a wall. It stops at the first tile for which `done` holds, and returns
  /// it; or -1. Every way out of a tile costs the same, so the first distance that a tile gets is its last.
  /// It keeps to a unit type's walls, or with -1 to none. Unlike a `Trail`, it fills the field in place
  /// and queues each tile once.
  int search(int type, std::span<const int> goals, Field& field, const auto& cost, const auto& done) {
    field.assign(size(), no_way);
    return spread(type, goals, field, cost, done);
  }
  /// The same in time and memory for the tiles that it visits. `done` is also given a tile's distance.
  int search(int type, std::span<const int> goals, Distances& found, const auto& cost, const auto& done) {
    return search(*sheet_of_[type], goals, found, cost, done);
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

  int search(const Sheet& sheet, std::span<const int> goals, Distances& found, const auto& cost,
             const auto& done) {
    slate_.wipe(size());
    const auto enter = [&](int tile) {
      slate_.use(tile);
      return cost(tile);
    };
    const int last =
        spread(sheet, goals, slate_.field, enter, [&](int tile) { return done(tile, slate_.field[tile]); });
    found.copy(slate_);
    work += scan_work(count(slate_.used()));
    return last;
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
  [[nodiscard]] const Distances& field_of(Sheet& sheet, int goal, int from = -1);
  [[nodiscard]] const Distances& field_of(Sheet& sheet, const std::vector<int>& goals);
  /// Searches anew, past a distance and on until it has a tile; or with -1, everywhere.
  const Distances& extend(const Sheet& sheet, Known*& slot, std::span<const int> goals, int far, int from);
  /// The whole field of a goal on open ground, which needs no search.
  void measure(int goal, Distances& field);
  void forget_oldest();

  [[nodiscard]] const std::vector<int>& regions_of(Sheet& sheet) {
    if (sheet.regions.empty()) find_regions(sheet);
    return sheet.regions;
  }
  void find_regions(Sheet& sheet);
  [[nodiscard]] bool connects(Sheet& sheet, int from, int goal);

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
  std::int64_t bulk_ = 0;         ///< Of them all.
  Distances nowhere_;

  Slate slate_;
  std::vector<int> links_;
  std::vector<int> reached_;
};

}  // namespace reeve::war
