// The ways that units will take, for showing. A route that an AI has stored is used; the rest are searched
// for.
#pragma once

#include <map>

#include "reeve/draw/painter.hpp"
#include "reeve/path.hpp"
#include "reeve/world.hpp"
#include "world/lanes.hpp"

namespace reeve::draw {

/// Whether a game is nothing but units to steer round each other.
[[nodiscard]] bool is_fleet(const World& world);
/// What it costs a player's type of unit to move, leaving aside borders and other units.
[[nodiscard]] CostMap travel_map(const World& world, int player, int type);

/// Null if the unit is in no team.
[[nodiscard]] const Scout* scout_of(const World& world, const Unit& unit);
/// The next tile that a unit means to go to.
[[nodiscard]] std::optional<Tile> goal_of(const World& world, const Unit& unit);
/// Whether the way to that goal is likely to be in view.
[[nodiscard]] bool may_cross(const View& view, const World& world, const Unit& unit);

/// It lasts while the world is unchanged, and builds a map for each type that it is asked about.
class Routes {
 public:
  explicit Routes(const World& world) : world_(world) {}

  /// From the unit's tile to its next goal; empty if it has none, or no way there. It is also empty
  /// once its searches have visited half a million tiles in all, so that a crowd is drawn in a bounded time.
  [[nodiscard]] std::vector<Tile> of(const Unit& unit);
  /// Keeps out of foreign land, and lists what it visits. It is `working` if the budget ran out.
  const Path& search(const Unit& unit, Tile goal, Budget& budget);
  [[nodiscard]] const CostMap& map(int player, int type);

 private:
  [[nodiscard]] std::vector<Tile> stored(const Unit& unit, Tile goal);
  [[nodiscard]] const Traffic* traffic(const Unit& unit);

  const World& world_;
  std::optional<Lanes> lanes_;
  std::map<std::pair<int, int>, CostMap> maps_;
  std::map<const TrafficState*, Traffic> traffic_;
  Pathfinder finder_;
  Budget allowance_{500'000};
};

}  // namespace reeve::draw
