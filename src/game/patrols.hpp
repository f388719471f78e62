// Units that go round and round some places, where units do not stack.
#pragma once

#include <map>
#include <set>

#include "reeve/world.hpp"

namespace reeve {

/// Gives the units of each player and type one round of so many places, and puts each on the nearest free
/// tile from which it can go there. A round takes in the nearest dock and a place behind the player's gates,
/// if there are any.
void draw_patrols(World& world, int waypoints);

/// Judges whether patrols get on. One has stalled if it hangs about one spot, or takes far too long over one
/// leg.
class PatrolWatch {
 public:
  /// In turns. It allows for waiting until the whole squadron has been through a dock.
  static constexpr int patience = 60;

  /// Call it after each turn.
  void observe(const World& world);
  /// Even if they have since recovered or gone.
  [[nodiscard]] const std::set<UnitId>& stalls() const { return stalls_; }

 private:
  struct Record {
    Tile spot;
    int came = 0;  ///< To the spot.
    Tile goal;
    int set_out = 0;
  };

  std::map<UnitId, Record> records_;
  std::set<UnitId> stalls_;
};

}  // namespace reeve
