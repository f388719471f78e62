// The units, groups and jams of a `Traffic`, which every part of the tick reads and changes.
#pragma once

#include <map>
#include <vector>

#include "traffic/floors.hpp"
#include "traffic/pibt.hpp"
#include "traffic/unit.hpp"

namespace reeve::traffic {

inline constexpr int last_number = 1 << 30;  ///< Groups, arrivals and tickets are then numbered from 1 again.

/// The units of one class that were sent to one goal together.
struct Group {
  std::vector<int> spine;   ///< The route that they share, backwards. Empty until one of them sets out.
  std::vector<int> places;  ///< Around the goal, the far side first.
  int dealt = 0;            ///< How many of the places have been given out.
  int stalled = 0;          ///< Ticks since a member last gained ground.
  int team = 0;             ///< Whose doors the spine goes through.

  // Counted afresh in each tick.
  int size = 0;
  Cost pace = impassable;
  std::vector<int> marchers;
  std::vector<int> others;  ///< Those whose order in hand it is, and that have places of their own.
};

struct GroupKey {
  int number = 0;
  int movement_class = 0;
  friend auto operator<=>(GroupKey, GroupKey) = default;
};

/// A group in formation, of any classes.
struct Parade {
  std::vector<int> spine;  ///< The route of its middle, backwards.
  int middle = 0;          ///< Where on the spine that is now.
  int facing = 0;          ///< A point of the compass.
  int first_facing = 0;
  int waited = 0;  ///< Ticks since it last moved up.
};

/// Units that keep getting in each other's way, and the search that plans for them as one.
struct Jam {
  std::vector<int> area;
  std::vector<UnitId> cast;  ///< The unit that raised it comes first.
  std::vector<int> starts;   ///< Where they stand now.
  std::vector<int> goals;    ///< `none` for a unit that may end anywhere.
  bool last_try = false;     ///< The area can grow no more.
  bool selfish = false;      ///< Only the first unit has a goal.
  bool over = false;
  std::int64_t work = 0;    ///< What the search has used.
  std::vector<int> script;  ///< Once found: the cast's tiles after each step, backwards.
};

/// All that is saved.
struct Memory {
  std::vector<Unit> units;
  std::map<GroupKey, Group> groups;
  std::map<int, Parade> parades;
  std::vector<Jam> jams;
  int groups_made = 0;
  int arrivals = 0;
  int tickets = 0;
  Random random;
};

/// What kind of errand an order begins as.
[[nodiscard]] Errand errand_of(const Waypoint& waypoint);

struct Enrolment {
  UnitId id;
  int number = 0;  ///< In `Crowd::units`.
};

struct Crowd : Memory {
  Crowd(const CostMap& map, const TrafficSettings& limits, int layer);

  Floors floors;
  TrafficSettings settings;
  Grid grid;

  // These follow from the above.
  std::vector<Enrolment> roll;   ///< In order of id.
  std::vector<Seat> seats;       ///< By plane and tile.
  std::vector<int> by_priority;  ///< The units that are not at rest,
  std::vector<int> on_routes;    ///< and those of them that do not just follow their group.
  std::vector<int> on_errands;   ///< In this tick, the units that have an errand or are leaving one.

  bool has_obstacles = true;  ///< In this tick, some unit holds or there are several teams.

  Budget budget;
  TrafficReport report;

  [[nodiscard]] int number(const Unit& unit) const { return static_cast<int>(&unit - units.data()); }
  [[nodiscard]] Unit* find(UnitId id);
  /// Where in the roll an id is, or would be.
  [[nodiscard]] std::vector<Enrolment>::iterator entry(UnitId id);
  /// Whoever covers a tile in the unit's layer.
  [[nodiscard]] Unit* occupant(const Unit& unit, int tile) {
    const int number = seats[unit.plane + tile].occupant;
    return number == none ? nullptr : &units[number];
  }
  /// The first other unit that passes a test, of those that `unit` would run into if it stood on a tile.
  REEVE_INLINE Unit* met(const Unit& unit, int tile, const auto& test) {
    Unit* other = nullptr;
    const auto passes = [&](int part) {
      other = part == none ? nullptr : occupant(unit, part);
      return other != nullptr && other != &unit && test(*other);
    };
    return (unit.large ? unit.floor->any_part(tile, passes) : passes(tile)) ? other : nullptr;
  }
  [[nodiscard]] Unit* met(const Unit& unit, int tile) {
    return met(unit, tile, [](const Unit& /*other*/) { return true; });
  }
  /// One that will neither make way for `unit` nor move on by itself.
  [[nodiscard]] Unit* obstacle(const Unit& unit, int tile) {
    if (!has_obstacles) return nullptr;
    return met(unit, tile, [&](const Unit& other) { return other.is_obstacle_to(unit); });
  }

  /// A tick of many units mostly waits for memory, so loops ask for what they will need so many units on.
  static constexpr int fetch_distance = 8;
  REEVE_INLINE void fetch_ground(const Unit& unit, int tile) const {
    prefetch(&seats[unit.plane + tile]);
    prefetch(unit.floor->cell_address(tile));
  }
  REEVE_INLINE void fetch_ahead(const std::vector<int>& numbers, int index) const {
    if (index + 2 * fetch_distance >= count(numbers)) return;
    const Unit& later = units[numbers[index + 2 * fetch_distance]];
    for (const void* part :
         std::array<const void*, 4>{&later.tile, &later.waypoints, &later.route, &later.goal})
      prefetch(part);
    const Unit& soon = units[numbers[index + fetch_distance]];
    for (const int row : {-grid.width(), 0, grid.width()})
      fetch_ground(soon, std::clamp(soon.at + row, 0, grid.size() - 1));
    if (!soon.route.empty()) prefetch(&soon.route.back());
  }

  int add_class(const CostMap& map, int layer);
  /// Gives a unit the floor and the plane of its class and team.
  void house(Unit& unit);
  /// Writes a number, or `none`, on the seats that a unit covers.
  void seat(const Unit& unit, int occupant) {
    if (!unit.solid) return;
    unit.floor->each_part(unit.at, [&](int part) { seats[unit.plane + part].occupant = occupant; });
  }
  void insert(const Mover& mover);
  void erase(Unit& unit);
  /// Takes over other units, groups and jams.
  void replace(Memory memory);

  /// Takes up the first waypoint, or comes to rest if there is none.
  void begin_order(Unit& unit);
  void finish_order(Unit& unit);
  /// Gives the unit another place, to which it has no route yet.
  static void aim(Unit& unit, int place);
  /// Has an idle unit give up its place for another.
  static void settle(Unit& unit, int place);
  /// Has the unit make do with another goal, at which its order will end as `partial`.
  static void resign(Unit& unit, int goal);
  /// Notes how far the unit has left to go, in any measure. Returns whether that is its least yet.
  static bool note_progress(Unit& unit, int left);

  /// Stops the unit searching until something changes in the box.
  static void block(Unit& unit, const Unit* blocker, const Box& watch);
  /// Adds to a box all that the unit would cover on a tile, and asks `how` to watch each unit that is there.
  void watch(const Unit& unit, int tile, Box& box, const auto& how) {
    unit.floor->each_part(tile, [&](int part) {
      if (part == none) return;
      box.include(unit.floor->tile(part));
      if (Unit* other = occupant(unit, part)) other->watched = std::max(other->watched, how(*other));
    });
  }
  static void unblock(Unit& unit);
  /// Tells the blocked units that watch a tile, or a unit, that it has changed.
  void alert(Tile tile);
  void alert(Unit& changed);
};

}  // namespace reeve::traffic
