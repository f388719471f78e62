// Who shoots at whom. The commander aims by it, and so does the world for a unit with no target.
#pragma once

#include "grid/body.hpp"
#include "grid/ruler.hpp"
#include "world/war/war.hpp"

namespace reeve::war {

/// Units are named by their index in `World::units`.
class Gunnery {
 public:
  /// Forgets every unit. Then `enlist` each, and `close_ranks`.
  void begin(const World& world);
  /// One that is not `loaded` is only a target.
  void enlist(int unit, Tile tile, bool loaded = true);
  /// False if nobody is in range of an enemy.
  [[nodiscard]] bool close_ranks();

  /// The units that have an enemy within the longest range of their tile, in the order enlisted.
  [[nodiscard]] const std::vector<int>& engaged() const { return engaged_; }
  /// Whether the target still stands, is an enemy in range, and can be hurt by the shooter.
  [[nodiscard]] bool can_hit(int shooter, int target) const;
  /// The enemy in range whose loss most lessens the return fire for each shot that it takes; or -1.
  [[nodiscard]] int best_target(int shooter);
  /// Before luck, and after the target's protection.
  [[nodiscard]] int damage(int shooter, int target) const;
  void wound(int target, int amount) { fighters_[target].health -= amount; }

 private:
  struct Fighter {
    const UnitType* type = nullptr;
    int health = 0;
    int stack = -1;
    int next = -1;  ///< In its stack.
    bool loaded = false;
  };
  struct Stack {
    Spot spot;
    int owner = 0;
    int first = -1;
    int range = 0;
    int exposure = 0;  ///< Known once it is in someone's range.
    int earlier = -1;  ///< In its slot.
    bool engaged = false;
    int size = 1;  ///< Of each of its units.
  };
  struct Choice {
    int stack = -1;
    const UnitType* type = nullptr;
    int target = -1;
  };

  [[nodiscard]] int gap(const Stack& one, const Stack& other) const {
    if (one.size == 1 && other.size == 1) [[likely]]
      return ruler_.steps(one.spot, other.spot);
    return gap_between(world_->grid, one.spot.tile, one.size, other.spot.tile, other.size);
  }

  [[nodiscard]] bool reaches(const UnitType& type, const Stack& from, const Stack& to) const {
    if (type.arms.least_range == 0 && !world_->rules.war.round_ranges) [[likely]]
      return gap(from, to) <= type.range;
    return in_range(*world_, type, from.spot.tile, to.spot.tile, to.size);
  }

  const World* world_ = nullptr;
  Ruler ruler_;
  std::vector<Fighter> fighters_;
  std::vector<Stack> stacks_;
  std::array<int, 256> slots_{};  ///< The last stack of those whose tiles hash to each.
  std::vector<int> engaged_;
  Choice last_;
};

}  // namespace reeve::war
