// Where units mean to go in their next steps: how many will cross each edge, and how many will be on each
// tile at each tick. A cache: after `survey` it follows from the units alone.
#pragma once

#include <array>
#include <vector>

#include "traffic/crowd.hpp"

namespace reeve::traffic {

class Flow {
 public:
  static constexpr int horizon = 20;  ///< Further ahead, nobody knows where the others will be.

  explicit Flow(Crowd& crowd) : crowd_(crowd) {}

  /// How many will enter a cell in a direction, sooner or later.
  [[nodiscard]] int entering(int cell, int direction) const { return cells_[cell].entering[direction]; }
  /// How many will be on a cell after so many steps, from 1 to `horizon`.
  [[nodiscard]] int visitors(int cell, int step) const { return cells_[cell].visits[slots_[step]] & 15; }
  /// Whether just one will, having come in a direction.
  [[nodiscard]] bool is_entered(int cell, int step, int direction) const {
    return cells_[cell].visits[slots_[step]] == visit(direction);
  }
  /// Whether the unit is due to run into another in its step after next. Looking further ahead as well gives
  /// plans that are 2% cheaper, for a third more work.
  [[nodiscard]] bool meets_another(const Unit& unit) const {
    if (!keeps_time(unit) || !unit.laid || count(unit.route) < 2) return false;
    const int exit = unit.floor->exit_to(unit.ahead(0), unit.ahead(1));
    return visitors(unit.plane + unit.ahead(1), 2) > 1 ||
           (exit != none && exit < first_link &&
            is_entered(unit.plane + unit.ahead(0), 2, unit.floor->opposite(exit)));
  }
  REEVE_INLINE void fetch(const Unit& unit) const {
    for (int i = 0; i < std::min(count(unit.route), 2); ++i) prefetch(&cells_[unit.plane + unit.ahead(i)]);
  }
  /// Whether the unit goes fast enough for its steps to be taken for ticks. Mates keep in step without that.
  [[nodiscard]] static bool keeps_time(const Unit& unit) {
    return unit.pace >= straight_step && unit.solid && unit.group == 0;
  }

  /// Counts every unit's route as it now is, and drops those that a new wall has cut.
  void survey();
  /// Counts one unit's route. Returns false if it comes to a step that cannot be taken.
  bool lay(Unit& unit);
  void lift(const Unit& unit) { lift(traces_[crowd_.number(unit)], horizon); }
  void map_changed() { stale_ = true; }

 private:
  static constexpr int slots = 24;

  struct alignas(32) Cell {
    std::array<std::uint8_t, 8> entering{};    ///< By direction, modulo 256.
    std::array<std::uint8_t, slots> visits{};  ///< By slot of time: the sum of each `visit`.
  };
  /// What is counted for a unit.
  struct Trace {
    const Floor* floor = nullptr;
    int plane = none;  ///< Stays so in no layer, and for the few steps back to a group.
    int steps = 0;
    unsigned first = 0;  ///< Where in the ring step 0 is,
    int slot = 0;        ///< and its slot of time.
    bool timed = false;
    std::array<int, 32> ring{};  ///< Each step's tile times 16, plus the exit that leads there.

    [[nodiscard]] int& entry(int step) { return ring[(first + step) % 32]; }
    [[nodiscard]] int tile(int step) const { return ring[(first + step) % 32] >> 4; }
    [[nodiscard]] int exit(int step) const { return ring[(first + step) % 32] & 15; }
  };

  static std::uint8_t visit(int exit) { return static_cast<std::uint8_t>(exit << 4 | 1); }
  REEVE_INLINE void count_step(const Trace& trace, int step, int change);
  REEVE_INLINE void fetch_ahead(int number) const;
  /// Takes back the first few steps.
  void lift(Trace& trace, int steps);

  Crowd& crowd_;
  std::vector<Cell> cells_;
  std::vector<Trace> traces_;
  std::array<int, horizon + 1> slots_{};  ///< Of each step from now.
  bool stale_ = false;
};

}  // namespace reeve::traffic
