// The quickest walks over the ground, and this turn's part of them as commands.
#pragma once

#include "reeve/command.hpp"
#include "world/ground/ground.hpp"

namespace reeve {

enum class Caution : std::uint8_t { wary, bold };

/// It searches in moments: whole turns times the unit's fragments a turn, plus the fragments spent since. It
/// keeps to prudent steps, so from a tile that is not open it leads out.
class Walker {
 public:
  /// It surveys the ground for a player, and forgets the commands.
  void begin(const World& world, int player, Caution caution = Caution::wary);

  [[nodiscard]] const Ground& ground() const { return ground_; }
  /// For other searches. Using it ends this one's.
  [[nodiscard]] Trail& trail() { return trail_; }

  /// Calls `accept(tile)` for each tile in order of arrival, and returns the first accepted, or -1.
  /// A railway can join a whole continent at no cost, so only `free_steps` steps of a walk count as free.
  int search(const MovingUnit& unit, int free_steps, const auto& accept) {
    start(unit);
    for (int tile = trail_.next(); tile >= 0; tile = trail_.next()) {
      if (accept(tile)) return tile;
      expand(*unit.gait, tile, free_steps);
    }
    return -1;
  }
  /// Searches for one tile.
  [[nodiscard]] bool reach(const MovingUnit& unit, int goal);
  /// Searches for the nearest open tile; -1 if there is none.
  [[nodiscard]] int refuge(const MovingUnit& unit);

  /// Of a tile that the last search came to: in how many turns the unit is there with movement left,
  [[nodiscard]] int turns(int tile) const {
    return static_cast<int>((trail_.cost(tile) >> step_bits) / full_);
  }
  /// and the tiles that it enters on the way.
  [[nodiscard]] std::vector<int> way_to(int tile) const;

  /// Whether the rules let it step to a neighbour now.
  [[nodiscard]] bool can_step(const MovingUnit& unit, int to) const {
    return unit.left > 0 && to != unit.at && ground_.obstacle(*unit.gait, unit.at, to) == Obstacle::none;
  }
  void step(MovingUnit& unit, int to);
  /// Takes as much of a way as this turn allows.
  void follow(MovingUnit& unit, std::span<const int> way);

  std::vector<Command> commands;

 private:
  /// A node's cost is the moment, and below it the steps taken, so that the shortest of equal walks wins.
  static constexpr int step_bits = 8;

  void start(const MovingUnit& unit);
  void expand(const Gait& gait, int tile, int free_steps);

  Ground ground_;
  Trail trail_;
  int full_ = 1;
};

}  // namespace reeve
