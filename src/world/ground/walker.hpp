// This turn's steps, as commands.
#pragma once

#include <deque>

#include "reeve/command.hpp"
#include "world/ground/wayfinder.hpp"

namespace reeve {

/// It takes only steps that `apply` would, in the order of its commands. Where friends get in each other's
/// way, a unit that is held up waits for the others to move. In `sort_out` it then has one that has not moved
/// make way, as in Okumura et al., "Priority inheritance with backtracking", 2022.
class Walker : public Wayfinder {
 public:
  /// It looks at the ground for a player, and forgets the commands.
  void begin(const World& world, int player, Caution caution = Caution::wary);
  /// Says that an AI keeps a unit in this record, which must then stay in place. Others make way without one.
  void enrol(MovingUnit& unit);

  /// Whether it may step to a neighbour now, and stay there.
  [[nodiscard]] bool can_step(const MovingUnit& unit, int to) const {
    const Gait& gait = *unit.gait;
    return unit.left > 0 && to != unit.at && may_try(gait, unit.at, to) && ground_.lets_stop(gait, to) &&
           ground_.has_room(gait, to, unit.stands());
  }
  void step(MovingUnit& unit, int to);
  /// Goes along a way to the next tile that it can stay on, and drops what it has walked. False if it cannot.
  bool advance(MovingUnit& unit, std::span<const int>& way);
  /// Takes as much of a way as this turn allows.
  void follow(MovingUnit& unit, std::span<const int> way);
  /// The same, but it has friends make way at once.
  void press_on(MovingUnit& unit, std::span<const int> way);
  /// Walks towards the nearest open tile and returns it, or -1 if there is none.
  int flee(MovingUnit& unit);
  /// For any other command, after which the unit stays where it is.
  void command(MovingUnit& unit, const Command& order);
  /// It leaves its tile by boarding, or by ceasing to be.
  void leave(const MovingUnit& unit) {
    if (!unit.ferry) ground_.count_in(*unit.gait, unit.at, -1);
  }
  /// Keeps room on a tile for a unit that a later command puts there.
  void reserve(const MovingUnit& unit, int tile) { ground_.count_in(*unit.gait, tile, 1); }
  void reserve(const Gait& gait, int tile) { ground_.count_in(gait, tile, 1); }
  /// Call it once every unit has had its turn.
  void sort_out();

  std::vector<Command> commands;

 private:
  struct HeldUp {
    MovingUnit* unit;
    std::vector<int> way;
  };

  /// How many steps of a way lead to its first tile that is only full, and to the first that has room; 0 for
  /// none.
  [[nodiscard]] std::pair<int, int> stops(const MovingUnit& unit, std::span<const int> way) const;
  /// The unit at a place in `World::units`, if it could be asked to make way for a gait; or null.
  [[nodiscard]] MovingUnit* yielding(int index, const Gait& gait);
  /// One of a single tile that could be asked to leave it, or null.
  [[nodiscard]] MovingUnit* blocker(const Gait& gait, int tile, bool for_good);
  [[nodiscard]] bool make_way(const MovingUnit& unit, std::span<const int> way, int place);
  /// The same where either unit is large. Returns whether any friend took a step.
  [[nodiscard]] bool clear_for_large(const MovingUnit& unit, std::span<const int> way, int place);
  [[nodiscard]] bool step_aside(MovingUnit& other, const MovingUnit& unit, std::span<const int> way);

  std::vector<MovingUnit*> records_;  ///< By place in `World::units`, where friends matter.
  std::deque<MovingUnit> others_;
  std::vector<HeldUp> held_up_;
};

}  // namespace reeve
