// Many units on one map at once. A game gives orders, calls `tick` and reads positions.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "reeve/cost_map.hpp"

namespace reeve {

struct MoverSettings {
  int team = 0;  ///< Units of one team make way for each other; all others are enemies.
  /// The cost that it covers in a tick, above 0. It takes at most one step a tick.
  Cost speed = straight_step;
  /// From `Traffic::add_class`. The class's map gives the unit its costs and its size.
  int movement_class = 0;
  int turn_ticks = 0;  ///< What it takes to turn by an eighth of a circle, or on hexes a sixth.
  friend bool operator==(MoverSettings, MoverSettings) = default;
};

/// The shape in which a group travels and comes to a halt. All but `loose` face the way that they go.
enum class Formation : std::uint8_t { loose, line, column, box, as_they_stand };

struct OrderOptions {
  /// If no way leads to the goal, go as near as can be and end there, as `partial`.
  bool nearest = false;
  /// The order is done once the unit is within so many steps of its goal or its target, walls or not. Steps
  /// count between the nearest tiles of large units.
  int range = 0;
  /// A unit to go to, wherever it moves, in place of the goal. If it is removed the order ends as `partial`.
  UnitId target;
  bool escort = false;                     ///< With a target: keep within range of it, and never be done.
  Formation formation = Formation::loose;  ///< For a group that has no target, range or `use_ticks`.
  /// Above 0, the goal is a dock, a bench or a door: the unit waits its turn clear of the way out, stands on
  /// the goal for so many ticks and is then done. With no further order it walks out of the way.
  int use_ticks = 0;
  friend bool operator==(const OrderOptions&, const OrderOptions&) = default;
};

struct Waypoint {
  Tile tile;
  int group = 0;  ///< The same number, above 0, for the units that were sent there together.
  OrderOptions options;
  friend bool operator==(Waypoint, Waypoint) = default;
};

/// How far a unit has got with an order that has `use_ticks`.
enum class Queueing : std::uint8_t { none, waiting, called, in_use, leaving };

/// A tile that is a wall to all teams but some, in one layer.
struct Door {
  Tile tile;
  std::vector<int> teams;  ///< Those that it opens for.
  int layer = 0;
  friend bool operator==(const Door&, const Door&) = default;
};

/// A unit as traffic sees it.
struct Mover {
  UnitId id;
  MoverSettings settings;

  /// The tile that is its own, or that a large unit stands on. That changes as a step begins.
  Tile tile;
  /// For drawing: it has come `step_done` ticks of the `step_ticks` that it takes from `from` to `tile`.
  /// Both are 0 if it stood still through the last tick.
  Tile from;
  int step_done = 0;
  int step_ticks = 0;

  std::vector<Waypoint> waypoints;  ///< The order in hand, then those queued. Empty if the unit is idle.
  bool holding = false;
  /// With an order: `working`, or `unreachable` while no way exists. Without one: how the last one ended,
  /// `reached`, or `partial` if that was short of its goal.
  Status status = Status::reached;
  UnitId blocker;  ///< Who is in the way of an `unreachable` order; nobody if it is walls.

  int facing = 0;  ///< The direction of its last step, or of the one that it is turning for.
  /// For drawing: the first so many of `step_ticks` pass on `from`, while it or the unit ahead turns.
  int step_delay = 0;
  std::vector<Waypoint> paused;  ///< What `pause` has set aside.
  Queueing queueing = Queueing::none;

  friend bool operator==(const Mover&, const Mover&) = default;
};

/// All that traffic remembers.
struct TrafficState {
  std::vector<Mover> movers;
  /// Routes and other working notes, to be stored as they are. Without them, orders are planned afresh.
  std::vector<std::int32_t> notes;
  std::vector<Door> doors;  ///< In order of layer, then of tile.
  friend bool operator==(const TrafficState&, const TrafficState&) = default;
};

struct TrafficSettings {
  /// The tiles that searches may visit in a tick; 10,000 take about a millisecond. A search for one route
  /// that has begun is finished. Units whose turn does not come wait for a later tick.
  std::int64_t work_per_tick = 30'000;
  /// The most work to spend, over many ticks, on one attempt to sort out a jam.
  std::int64_t work_per_jam = 20'000'000;
};

/// What happened in a tick.
struct TrafficReport {
  std::vector<UnitId> stepped;  ///< Their `tile` changed.
  std::vector<UnitId> arrived;  ///< They finished a waypoint.
  std::int64_t work = 0;
};

/// No two units of a layer ever share a tile, swap through each other or cross on a diagonal. docs/traffic.md
/// has the guarantees in full. An id or a class that was never added, a tile off the map or a number out of
/// range is misuse, except in `find` and in calls that return a `Result`.
class Traffic {
 public:
  /// Units collide only with those of their own layer, such as 0 on the ground and 1 in the air.
  static constexpr int layers = 8;
  static constexpr int no_layer = -1;  ///< For units that collide with nothing, not even each other.
  static constexpr int most_classes = 256;
  static constexpr int most_range = 64;       ///< For `OrderOptions::range`.
  static constexpr int most_ticks = 1 << 20;  ///< For `turn_ticks` and `use_ticks`.

  /// Keeps a copy of the map, as class 0.
  explicit Traffic(const CostMap& map, const TrafficSettings& settings = {}, int layer = 0);
  Traffic(Traffic&& other) noexcept;
  Traffic& operator=(Traffic&& other) noexcept;
  ~Traffic();

  /// Keeps a copy of the map as another class of movement, and returns its number: 1, 2 and so on. Refuses a
  /// map of another grid.
  Result<int> add_class(const CostMap& map, int layer = 0);

  /// Refuses an id that is in use, and a place that is a wall, taken or off the map.
  Result<> add(UnitId unit, Tile tile, const MoverSettings& settings = {});
  void remove(UnitId unit);
  /// Changes all but the unit's class.
  void change(UnitId unit, const MoverSettings& settings);
  /// As when an aircraft lands. It keeps its orders. Refuses if the unit would not fit where it stands.
  Result<> change_class(UnitId unit, int movement_class);
  /// Turns the unit at once.
  void face(UnitId unit, int direction);

  /// Replaces the unit's orders. If the goal is a wall or stays taken, it stops on the nearest free tile.
  void order(UnitId unit, Tile goal, const OrderOptions& options = {});
  /// Adds a waypoint after the unit's other orders.
  void queue(UnitId unit, Tile goal, const OrderOptions& options = {});
  /// The same for a group, which travels at the pace of its slowest and settles around the goal.
  void order(std::span<const UnitId> group, Tile goal, const OrderOptions& options = {});
  void queue(std::span<const UnitId> group, Tile goal, const OrderOptions& options = {});
  /// Orders with a target: to get within range of it, and to keep within range of it.
  void approach(UnitId unit, UnitId target, int range = 1);
  void follow(UnitId unit, UnitId target, int range = 1);
  /// Leaves the unit idle where it is. An idle unit steps aside for its friends and comes back.
  void cancel(UnitId unit);
  /// Drops the unit's orders. Nobody moves it until it is given another, or `cancel`.
  void hold(UnitId unit);
  /// Leaves the unit idle, and sets its waypoints aside unless some are already. They outlast `hold` and
  /// orders with a target; `queue` adds to them; `cancel` and any other order drop them.
  void pause(UnitId unit);
  /// Replaces the unit's orders with those set aside, if there are any.
  void resume(UnitId unit);

  /// A unit on a tile that becomes a wall can still walk off it.
  void set_weight(Tile tile, Weight weight, int movement_class = 0);
  /// Takes over whatever differs in a map of the same grid and unit size. It reads every tile.
  void set_map(const CostMap& map, int movement_class = 0);
  /// Adds a door, or replaces the one on its tile and layer.
  void set_door(const Door& door);
  void remove_door(Tile tile, int layer = 0);

  /// Advances every unit. The report lasts until the next tick.
  const TrafficReport& tick();

  [[nodiscard]] const TrafficSettings& settings() const;
  [[nodiscard]] int classes() const;
  /// Without the doors.
  [[nodiscard]] const CostMap& map(int movement_class = 0) const;
  [[nodiscard]] int layer(int movement_class) const;
  [[nodiscard]] const std::vector<Door>& doors() const;
  /// The unit's class's map, with walls for the doors that are shut to it. It lasts until the next `restore`.
  [[nodiscard]] const CostMap& map_for(UnitId unit) const;
  /// Null if there is no such unit. The pointer lasts until the next `add`, `remove` or `restore`.
  [[nodiscard]] const Mover* find(UnitId unit) const;
  /// The unit that covers a tile, in the lowest layer that has one or in the layer given.
  [[nodiscard]] const Mover* at(Tile tile) const;
  [[nodiscard]] const Mover* at(Tile tile, int layer) const;
  /// Every tile that the unit covers.
  [[nodiscard]] std::vector<Tile> covered(UnitId unit) const;
  [[nodiscard]] std::vector<UnitId> units() const;
  /// The tiles that the unit means to enter, in order, as far as it knows them.
  [[nodiscard]] std::vector<Tile> route(UnitId unit) const;
  /// Whether every unit has come to rest or is blocked, so that more ticks would move nobody.
  [[nodiscard]] bool calm() const;

  [[nodiscard]] TrafficState state() const;
  /// Carries on exactly as the traffic that gave the state would have, with the same classes and settings.
  /// Refuses a damaged state, and then changes nothing.
  Result<> restore(const TrafficState& state);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace reeve
