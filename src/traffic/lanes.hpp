// Small units make way for large ones. A large unit's lane is what it will cover in its next steps. Friends
// of lower rank that are in the near part of it walk to the nearest refuge, and the others wait outside.
#pragma once

#include <vector>

#include "traffic/flood.hpp"
#include "traffic/shoves.hpp"

namespace reeve::traffic {

class Lanes {
 public:
  Lanes(Crowd& crowd, Steps& steps);

  /// Decides the steps of all large units, and of those that make way for them.
  void advance();

 private:
  struct Mark {
    int owner = none;
    int depth = 0;  ///< The steps before the owner covers the cell, less one.
  };
  /// A step towards a refuge.
  struct Retreat {
    int unit = none;
    int to = none;
    int owner = none;
  };

  void open_lane(Unit& owner, const std::vector<int>& way);
  void send_aside(Unit& unit, Unit& owner);
  [[nodiscard]] bool must_give_way(const Unit& unit, const Unit& owner) const;
  [[nodiscard]] bool is_moving_on(const Unit& unit, const Unit& owner) const;
  [[nodiscard]] int depth_at(const Unit& unit, int tile, const Unit& owner) const;
  [[nodiscard]] bool is_in_a_lane(const Unit& unit, int tile) const;
  std::vector<int> way_to_refuge(const Unit& unit, const Unit& owner);
  void keep_out(Unit& unit);

  Crowd& crowd_;
  Steps& steps_;
  Shoves shoves_;
  Flood flood_;
  std::vector<Mark> marks_;
  std::vector<int> marked_;
  std::vector<int> ranks_;  ///< By unit: its place in the order of priority.
  std::vector<bool> sent_aside_;
  std::vector<Retreat> retreats_;
};

}  // namespace reeve::traffic
