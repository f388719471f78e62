// How many routes are about to cross each edge. A cache: after `survey` it follows from the routes alone.
#pragma once

#include <array>
#include <vector>

#include "traffic/crowd.hpp"

namespace reeve::traffic {

class Flow {
 public:
  static constexpr int horizon = 20;  ///< Further ahead, nobody knows where the others will be.

  explicit Flow(Crowd& crowd) : crowd_(crowd) {}

  int operator()(int cell, int direction) const { return counts_[cell][direction]; }

  /// Counts every unit's route as it now is, and drops those that a new wall has cut.
  void survey();
  /// Counts one unit's route. Returns false if it comes to a step that cannot be taken.
  bool lay(const Unit& unit);
  void lift(const Unit& unit) { lift(traces_[crowd_.number(unit)], horizon); }
  void map_changed() { stale_ = true; }

 private:
  /// What is counted for a unit: the step from each tile to the next, by its exit.
  struct Trace {
    std::array<int, horizon + 1> tiles{};
    std::array<std::uint8_t, horizon> exits{};
    int steps = 0;
    const Floor* floor = nullptr;
    int plane = none;  ///< Stays so for a unit in no layer.
  };

  void count_step(const Trace& trace, int step, int change);
  /// Takes back the first few steps.
  void lift(Trace& trace, int steps);

  Crowd& crowd_;
  std::vector<std::array<std::uint8_t, 8>> counts_;  ///< Modulo 256.
  std::vector<Trace> traces_;
  bool stale_ = false;
};

}  // namespace reeve::traffic
