// Time in turns and movement points, as one number that a search can treat as a cost.
#pragma once

#include <algorithm>
#include <bit>

#include "base/util.hpp"
#include "reeve/path.hpp"

namespace reeve {

/// A time has the turn, from 0, in its high bits and the points spent in it in its low bits. Leaving later
/// never means arriving earlier, so the earliest time at each tile is all that a search needs to keep.
class TurnClock {
 public:
  explicit TurnClock(const Movement& movement)
      : points_(movement.per_turn),
        start_(std::max<Cost>(0, std::min(movement.spent, points_))),
        low_bits_(static_cast<Cost>(std::bit_ceil(static_cast<std::uint64_t>(points_) + 1)) - 1),
        overspend_(movement.overspend) {
    REEVE_ASSERT(points_ > 0 && points_ <= largest_extra);
  }

  [[nodiscard]] Cost start() const { return start_; }
  [[nodiscard]] Cost turn(Cost time) const { return time / (low_bits_ + 1); }

  [[nodiscard]] Cost after(Cost time, Cost step, bool ends_turn) const {
    return after_leaving(leaving(time), step, ends_turn);
  }
  /// The start of the next turn if no points are left.
  [[nodiscard]] Cost leaving(Cost time) const { return with_points(time, 1); }
  [[nodiscard]] Cost after_leaving(Cost time, Cost step, bool ends_turn) const {
    if (!overspend_) time = with_points(time, std::min(step, points_));
    return soonest(time, step + (points_ & -static_cast<Cost>(ends_turn)));
  }
  /// No later than `after`.
  [[nodiscard]] Cost soonest(Cost time, Cost step) const {
    return std::min(time + step, (time & ~low_bits_) + points_);
  }

  /// No later than the time after some steps, each of which costs at least `cheapest`.
  [[nodiscard]] Cost earliest(Cost time, Cost steps, Cost cheapest) const {
    if (steps == 0 || cheapest == 0) return time;
    const Cost spent = time & low_bits_;
    const Cost later = steps - divide_up(points_ - spent, cheapest);
    if (later <= 0) return soonest(time, steps * cheapest);
    const Cost each_turn = divide_up(points_, cheapest);
    const Cost turns = divide_up(later, each_turn);
    return soonest(time - spent + turns * (low_bits_ + 1), (later - (turns - 1) * each_turn) * cheapest);
  }

 private:
  /// The first time at which so many points are left. It does not branch, as no processor could guess where
  /// turns end.
  [[nodiscard]] Cost with_points(Cost time, Cost needed) const {
    const Cost waits = (points_ - needed - (time & low_bits_)) >> 63;
    return (time | (low_bits_ & waits)) - waits;
  }

  Cost points_;
  Cost start_;
  Cost low_bits_;
  bool overspend_;
};

}  // namespace reeve
