// Chooses every unit's step in a tick.
#pragma once

#include <vector>

#include "traffic/crowd.hpp"

namespace reeve::traffic {

class Steps {
 public:
  explicit Steps(Crowd& crowd);

  /// Begins a tick. So that the units are gone through once, it also notes who is on an errand or an
  /// obstacle.
  void survey();
  /// Keeps a team's other units from entering a cell in this tick.
  void reserve(int cell, int team);
  [[nodiscard]] bool is_reserved(int cell) const { return marks_[cell].reserved; }
  /// Fixes some units' next tiles, ahead of all that `take` decides; or none of them, if that would be
  /// unsafe.
  bool force(std::span<const int> units, std::span<const int> tiles);
  /// Has a unit stand still in this tick, unless it is pushed.
  void keep_waiting(int number) { waiting_[number] = true; }
  [[nodiscard]] bool is_waiting(int number) const { return waiting_[number]; }
  /// Decides the steps of the one-tile units that have none yet, and starts them all.
  void take();

  /// Fixes a unit's next tile, whose seats must be free, or with `none` takes that back.
  void fix(int number, int to);
  /// Whether a step swaps some part of the unit with that of one whose step is fixed.
  [[nodiscard]] bool swaps(int number, int to) const;
  [[nodiscard]] bool is_ready(int number) const {
    const Unit& unit = crowd_.units[number];
    const bool has_way = !unit.route.empty() || unit.band != nullptr;
    return next_[number] == none && !waiting_[number] && has_way && !unit.mid_step() && !unit.scripted &&
           !unit.immovable();
  }

  // The scene, as `Pibt` asks for it.
  [[nodiscard]] int at(int unit) const { return crowd_.units[unit].at; }
  [[nodiscard]] int place(int unit) const { return crowd_.units[unit].place; }
  int& next(int unit) { return next_[unit]; }
  Seat& seat(int tile) { return crowd_.seats[plane_ + tile]; }
  [[nodiscard]] bool wants(int number, int from, int to) const;
  Choices choices(int number, int pusher);
  [[nodiscard]] int obvious(int number, int pusher) const;
  static int advice(int /*unit*/) { return none; }
  [[nodiscard]] bool yields(int other, int unit, int pusher) const;
  [[nodiscard]] bool are_alike(int unit, int other) const {
    return crowd_.units[unit].group != 0 && crowd_.units[unit].group == crowd_.units[other].group;
  }
  [[nodiscard]] bool evicts(int unit, int other) const {
    return !crowd_.units[unit].idle() && crowd_.units[other].idle();
  }
  [[nodiscard]] bool insists(int unit) const;
  [[nodiscard]] bool allowed(int number, int to) const;
  void each_exit(int unit, int tile, const auto& visit) {
    const Floor& floor = *crowd_.units[unit].floor;
    for (const int exit : floor.exits(tile)) {
      const int to = floor.next(tile, exit);
      if (crowd_.obstacle(crowd_.units[unit], to) == nullptr) visit(to);
    }
  }

 private:
  struct Mark {
    int team = 0;              ///< For whose jam the cell is reserved,
    bool reserved = false;     ///< if it is.
    std::uint8_t leaving = 0;  ///< A bit for each diagonal by which something is on its way out.
  };

  [[nodiscard]] int disturbance(const Unit& unit, int to) const;
  [[nodiscard]] int destination(int cell) const;
  Mark& mark(int cell);

  Crowd& crowd_;
  int plane_ = 0;  ///< Of the units that `Pibt` is deciding for.
  std::vector<int> next_;
  std::vector<bool> waiting_;
  std::vector<Mark> marks_;
  std::vector<int> marked_;
};

}  // namespace reeve::traffic
