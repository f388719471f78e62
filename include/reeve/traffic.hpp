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
  friend bool operator==(MoverSettings, MoverSettings) = default;
};

struct Waypoint {
  Tile tile;
  int group = 0;  ///< The same number, above 0, for the units that were sent there together.
  friend bool operator==(Waypoint, Waypoint) = default;
};

/// A unit as traffic sees it.
struct Mover {
  UnitId id;
  MoverSettings settings;

  /// The tile that is its own. That changes as a step begins.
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

  friend bool operator==(const Mover&, const Mover&) = default;
};

/// All that traffic remembers.
struct TrafficState {
  std::vector<Mover> movers;
  /// Routes and other working notes, to be stored as they are. Without them, orders are planned afresh.
  std::vector<std::int32_t> notes;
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

/// No two units ever share a tile, swap through each other or cross on a diagonal. docs/traffic.md has the
/// guarantees in full. An id that was never added, or a tile off the map, is misuse except in `add` and
/// `find`.
class Traffic {
 public:
  /// Keeps a copy of the map, which must be for units of one tile. Its links are not used.
  explicit Traffic(const CostMap& map, const TrafficSettings& settings = {});
  Traffic(Traffic&& other) noexcept;
  Traffic& operator=(Traffic&& other) noexcept;
  ~Traffic();

  /// Refuses an id that is in use, and a tile that is a wall, taken or off the map.
  Result<> add(UnitId unit, Tile tile, const MoverSettings& settings = {});
  void remove(UnitId unit);
  void change(UnitId unit, const MoverSettings& settings);

  /// Replaces the unit's orders. If the goal is a wall or stays taken, it stops on the nearest free tile.
  void order(UnitId unit, Tile goal);
  /// Adds a waypoint after the unit's other orders.
  void queue(UnitId unit, Tile goal);
  /// The same for a group, which travels at the pace of its slowest and settles around the goal.
  void order(std::span<const UnitId> group, Tile goal);
  void queue(std::span<const UnitId> group, Tile goal);
  /// Leaves the unit idle where it is. An idle unit steps aside for its friends and comes back.
  void cancel(UnitId unit);
  /// Drops the unit's orders. Nobody moves it until it is given another, or `cancel`.
  void hold(UnitId unit);

  /// A unit on a tile that becomes a wall can still walk off it.
  void set_weight(Tile tile, Weight weight);
  /// Takes over whatever differs in a map of the same grid. It reads every tile.
  void set_map(const CostMap& map);

  /// Advances every unit. The report lasts until the next tick.
  const TrafficReport& tick();

  [[nodiscard]] const CostMap& map() const;
  /// Null if there is no such unit. The pointer lasts until the next `add`, `remove` or `restore`.
  [[nodiscard]] const Mover* find(UnitId unit) const;
  [[nodiscard]] const Mover* at(Tile tile) const;
  [[nodiscard]] std::vector<UnitId> units() const;
  /// The tiles that the unit means to enter, in order, as far as it knows them.
  [[nodiscard]] std::vector<Tile> route(UnitId unit) const;
  /// Whether every unit has come to rest or is blocked, so that more ticks would move nobody.
  [[nodiscard]] bool calm() const;

  [[nodiscard]] TrafficState state() const;
  /// Carries on exactly as the traffic that gave the state would have, on the same map and settings.
  /// Refuses a damaged state, and then changes nothing.
  Result<> restore(const TrafficState& state);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace reeve
