// Makes a route keep to straight lines where that costs nothing.
#pragma once

#include <vector>

#include "traffic/floor.hpp"

namespace reeve::traffic {

/// The exits that keep nearest to a straight line: two neighbouring directions, evenly mixed (Bresenham).
class Line {
 public:
  Line(const Grid& grid, Offset whole) {
    const auto cross = [](Offset a, Offset b) { return a.u * b.v - a.v * b.u; };
    for (first_ = 0;; ++first_) {
      // Diagonal 4 + d lies between the straight directions d and d + 1.
      const bool eight = grid.directions() == 8;
      second_ = !eight ? (first_ + 1) % grid.directions() : first_ < 4 ? first_ + 4 : (first_ + 1) % 4;
      const int firsts = cross(whole, grid.offset(second_));
      seconds_ = cross(grid.offset(first_), whole);
      steps_ = firsts + seconds_;
      if (firsts >= 0 && seconds_ >= 0) break;
    }
    error_ = steps_ / 2;
  }

  [[nodiscard]] int steps() const { return steps_; }
  int next_exit() {
    if ((error_ += seconds_) < steps_) return first_;
    error_ -= steps_;
    return second_;
  }

 private:
  int first_;
  int second_;
  int seconds_;
  int steps_;
  int error_;
};

/// Replaces a stretch of a route, which is backwards, by a line of as many steps if that is no dearer. If it
/// cannot, it tries each half. `price(tile, exit, depth)` is the cost of a step.
class Straightener {
 public:
  Straightener(const Floor& floor, int start, std::vector<int>& route)
      : floor_(floor), start_(start), route_(route) {}

  void straighten(int first, int last, const auto& price) {
    constexpr int shortest_stretch = 6;  // One that is shorter cannot stray far.
    if (last - first < shortest_stretch || try_line(first, last, price)) return;
    straighten(first, (first + last) / 2, price);
    straighten((first + last) / 2, last, price);
  }

 private:
  int& after(int steps) { return steps == 0 ? start_ : route_[route_.size() - steps]; }

  bool try_line(int first, int last, const auto& price) {
    Line line(floor_.grid(), floor_.offset(floor_.tile(after(first)), floor_.tile(after(last))));
    if (line.steps() != last - first) return false;
    Cost dearer = 0;
    Line trial = line;
    for (int depth = first, tile = after(first); depth < last; ++depth) {
      const int exit = trial.next_exit();
      if ((floor_.exits(tile).mask >> exit & 1) == 0) return false;
      dearer += price(tile, exit, depth);
      tile = floor_.next(tile, exit);
    }
    for (int depth = first; depth < last && dearer > 0; ++depth) {
      dearer -= price(after(depth), floor_.exit_to(after(depth), after(depth + 1)), depth);
    }
    if (dearer > 0) return false;
    for (int depth = first; depth < last; ++depth)
      after(depth + 1) = floor_.next(after(depth), line.next_exit());
    return true;
  }

  const Floor& floor_;
  int start_;
  std::vector<int>& route_;
};

void straighten(const Floor& floor, int start, std::vector<int>& route, const auto& price) {
  Straightener(floor, start, route).straighten(0, count(route), price);
}

}  // namespace reeve::traffic
