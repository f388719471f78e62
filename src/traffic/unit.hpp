// A mover with traffic's working notes on it.
#pragma once

#include <vector>

#include "reeve/traffic.hpp"
#include "traffic/band.hpp"

namespace reeve::traffic {

/// The rectangle around some tiles.
struct Box {
  Tile low{limits::map_side, limits::map_side};
  Tile high{-1, -1};

  void include(Tile tile) {
    low = {std::min(low.x, tile.x), std::min(low.y, tile.y)};
    high = {std::max(high.x, tile.x), std::max(high.y, tile.y)};
  }
  [[nodiscard]] bool contains(Tile tile) const {
    return tile.x >= low.x && tile.x <= high.x && tile.y >= low.y && tile.y <= high.y;
  }
};
inline constexpr Box everywhere{.low = {}, .high = {limits::map_side, limits::map_side}};

/// What about a unit some blocked order is waiting on.
enum class Watched : std::uint8_t { no, for_orders, for_steps };

/// A `go` ends when the unit has come to its place. For the others, a part of the tick moves the place about
/// and says when the order is done.
enum class Errand : std::uint8_t { go, pursuit, queue, parade };

struct Unit : Mover {
  static constexpr int most_heft = 15;
  static constexpr int full_favour = 8;    ///< Time enough to get past the largest unit.
  static constexpr int most_setbacks = 6;  ///< Enemies that can pass each other do so in fewer.

  int at = none;           ///< `tile`, by number.
  int place = none;        ///< Where it means to stand; `none` while it marches with its group.
  std::vector<int> route;  ///< Backwards: the next tile is the last.
  bool laid = false;       ///< `Flow` knows the route; since then the unit has at most gone along it.

  // These follow from its class and team.
  const Floor* floor = nullptr;
  int plane = 0;
  bool large = false;
  bool solid = true;  ///< It is in a layer.

  // These are worked out afresh in each tick, and mean nothing between ticks.
  bool scripted = false;       ///< A jam's plan moves it.
  Cost pace = 0;               ///< Its speed, or its group's.
  const Band* band = nullptr;  ///< While it marches,
  Spot spot;                   ///< with what that says of its tile.

  int goal = none;  ///< Of the order in hand, or of the last one if it was finished.
  int group = 0;    ///< Likewise.
  Cost spare = 0;   ///< What was left over of its speed in the last tick of its last step.
  int age = 0;      ///< Ticks away from its place. The oldest has the right of way.
  int journey = 0;  ///< The length of its first route on this order.
  int waited = 0;   ///< Ticks since it was last on the move.
  int nearest = 0;  ///< The least that it has had left to go to its place.
  int stalled = 0;  ///< Its turns to move since then.
  int favour = 0;   ///< For so many more turns, it has the right of way over larger units.
  int left = none;  ///< The place that it has used, until it is clear of the way out.
  Errand errand = Errand::go;
  bool hindered = false;  ///< It could not take the step that it wanted.
  bool resigned = false;  ///< `goal` is only as near as it can get to its waypoint.

  bool blocked = false;  ///< It does not search again until something changes inside `watch`.
  bool alerted = false;  ///< Something has.
  Watched watched = Watched::no;
  int pause = 0;
  int failures = 0;  ///< Searches in a row that found no way; each doubles the `pause`.
  Box watch;

  int arrival = 0;    ///< Which of all the orders finished its last one was.
  int jams = 0;       ///< Attempts to sort out a jam around it on this order,
  int jammed_at = 0;  ///< since it had this many steps left.
  int setbacks = 0;   ///< How often enemies that had orders of their own have stopped it on this one.

  int sighted = none;  ///< In a pursuit: where it last saw its target. In a parade: its last post.
  int ticket = 0;      ///< In a queue: the lowest goes first.
  int mouth = 0;       ///< In a queue: the steps from open ground to its goal; 0 until known.
  int countdown = 0;   ///< The ticks left to use its goal, or the turns left to leave it.
  Offset slot;         ///< In a parade.

  /// Call this with any change to the route, but for a step along it.
  void reroute() { laid = false; }
  void drop_route() {
    route.clear();
    reroute();
  }

  [[nodiscard]] bool idle() const { return waypoints.empty(); }
  [[nodiscard]] bool marching() const { return place == none; }
  [[nodiscard]] bool mid_step() const { return step_done < step_ticks; }
  [[nodiscard]] bool resting() const { return at == place && (idle() || errand != Errand::go); }
  /// Whether it has only to stand on its place for its order to be done.
  [[nodiscard]] bool bound_for_place() const { return !idle() && errand == Errand::go; }
  /// Those with more go first.
  [[nodiscard]] int heft() const {
    return favour > 0 ? most_heft : large ? std::min(floor->size(), most_heft - 1) : 1;
  }
  [[nodiscard]] bool immovable() const { return holding || queueing == Queueing::in_use; }
  [[nodiscard]] bool is_friend_of(const Unit& other) const { return settings.team == other.settings.team; }
  [[nodiscard]] bool is_obstacle_to(const Unit& other) const {
    constexpr int patience = 3;  // The ticks after which an enemy that stands is taken to stay.
    return holding || (!is_friend_of(other) && (resting() || waited >= patience || other.is_wary()));
  }
  /// Whether it has stopped counting on any enemy to move out of its way.
  [[nodiscard]] bool is_wary() const { return setbacks >= most_setbacks; }
  [[nodiscard]] bool can_make_way_for(const Unit& other) const {
    return is_friend_of(other) && !immovable() && !mid_step() && !scripted;
  }
  [[nodiscard]] bool follows_band() const {
    return route.empty() && band != nullptr && spot.cost < Spot::no_way;
  }
  /// For one that does. Doors may have shut some of the band's exits to it.
  [[nodiscard]] Exits ways_down() const { return {spot.ways_down().mask & floor->exits(at).mask}; }
  [[nodiscard]] const OrderOptions& options() const { return waypoints.front().options; }
  /// The tile of its route that is so many steps past the next.
  [[nodiscard]] int ahead(int steps) const { return route[route.size() - 1 - steps]; }
};

}  // namespace reeve::traffic
