// Priority inheritance for units of any size. A step may need several others to move, so it is tried as a
// whole and taken back if one of them cannot.
#pragma once

#include <functional>
#include <vector>

#include "traffic/steps.hpp"

namespace reeve::traffic {

class Shoves {
 public:
  /// Whether a unit that is pushed would rather not go to a tile.
  using Shunned = std::function<bool(const Unit&, int tile)>;

  Shoves(Crowd& crowd, Steps& steps) : crowd_(crowd), steps_(steps) {}

  /// Fixes the best step that the unit can be given room for, or else that it stays.
  void decide(int number, const Shunned& shunned);
  /// Fixes one step if room can be made without moving `spared`. Returns whether it could.
  bool step(int number, int to, int spared, const Shunned& shunned);

 private:
  bool try_step(int number, int to);
  bool push(int number, int pusher);
  [[nodiscard]] bool can_push(const Unit& unit, int other) const;

  Crowd& crowd_;
  Steps& steps_;
  const Shunned* shunned_ = nullptr;
  int spared_ = none;
  int tries_left_ = 0;
  std::vector<int> moved_;  ///< The units whose steps the present attempt has fixed,
  std::vector<int> stuck_;  ///< and those that it has found unable to move.
};

}  // namespace reeve::traffic
