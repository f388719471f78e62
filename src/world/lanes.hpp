// A world's units and ground as `Traffic` takes them.
#pragma once

#include <map>

#include "reeve/traffic.hpp"
#include "world/ground/ground.hpp"

namespace reeve {

/// Whether it is for the traffic to take a unit to its first task: the game gave that task, and has declined
/// no step for it. With `stacking = false` alone, a game may leave the advised steps to the turn.
[[nodiscard]] bool is_sent(const World& world, const Unit& unit);

/// A lane is one `Traffic`, and its place in `World::traffic`. As a rule the first has every unit that takes
/// up room, with a layer for each class of stacking. Layers cannot say that a unit may share its tile with a
/// friend but not with a foreigner. Where that matters, each player has a lane for each class, and the lanes
/// are `apart`.
class Lanes {
 public:
  /// Of the units of one player and type.
  struct Seat {
    int lane = 0;
    MoverSettings settings;
  };

  explicit Lanes(const World& world);

  /// Null for a unit that no traffic moves.
  [[nodiscard]] const Seat* of(const Unit& unit) const;
  [[nodiscard]] std::vector<int> in_use() const;
  [[nodiscard]] bool apart() const { return apart_; }
  /// In a turn: enough for the most steps that any unit can take.
  [[nodiscard]] int ticks() const { return ticks_; }
  /// Of all that `traffic` depends on.
  [[nodiscard]] std::uint64_t digest() const { return digest_; }
  /// With no units. Where lanes are apart, its last class is for the tiles that those of other lanes hold.
  [[nodiscard]] Traffic traffic(int lane) const;

 private:
  using Kind = std::pair<int, int>;  ///< A player and a unit type.
  struct Class {
    Gait gait;
    Layer<Weight> weights;
  };

  [[nodiscard]] int lane_of(const Gait& gait) const;
  void seat(const std::vector<Gait>& gaits);
  [[nodiscard]] int class_for(const Ground& ground, const Gait& gait, bool personal);
  void set_pace();

  const World& world_;
  bool apart_ = false;
  int ticks_ = 1;
  std::uint64_t digest_ = 0;
  std::map<Kind, Seat> seats_;
  std::map<int, std::vector<Class>> classes_;  ///< By lane.
};

}  // namespace reeve
