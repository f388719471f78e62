// What a step is likely to cost a unit among the others.
#pragma once

#include "traffic/flow.hpp"

namespace reeve::traffic {

inline constexpr Cost through_obstacle = Cost{1} << 42;  ///< More than any way round.

class Prices {
 public:
  Prices(Crowd& crowd, const Flow& flow, const Unit& unit)
      : crowd_(crowd), flow_(flow), unit_(unit), floor_(*unit.floor), timed_(Flow::keeps_time(unit)) {}

  /// For a step that has `depth` others before it. From `Flow::horizon` on, only obstacles count.
  [[nodiscard]] REEVE_INLINE Cost step(int from, int exit, int depth) const {
    const int to = floor_.next(from, exit);
    return floor_.cost(from, exit) +
           (unit_.large ? worst_friction(from, to, exit, depth) : friction(from, to, exit, depth));
  }

 private:
  /// For each unit that will come the other way. It makes lanes form; at twice this, units stray too far.
  static constexpr Cost per_oncoming = straight_step / 4;
  /// For a unit that will be there at the same time: one of the two waits, and often more behind it.
  static constexpr Cost per_meeting = 3 * straight_step / 2;
  static constexpr int fade = 24;  ///< The depth at which a meeting would cost nothing.
  static constexpr Cost past_idle_friend = 5 * straight_step / 2;  ///< A little more than walking round it.
  static constexpr Cost past_slow_unit = 4 * straight_step;
  static constexpr int near_horizon = 3;  ///< The steps for which units on the move count where they stand.

  /// The later a meeting, the less likely it is to come about.
  static Cost meeting(int units, int depth) { return units * per_meeting * (fade - depth) / fade; }

  [[nodiscard]] REEVE_INLINE Cost friction(int from, int to, int exit, int depth) const {
    const Unit* other = crowd_.occupant(unit_, to);
    if (other == &unit_) other = nullptr;
    if (other != nullptr && crowd_.has_obstacles && other->is_obstacle_to(unit_)) return through_obstacle;
    if (depth >= Flow::horizon) return 0;
    Cost cost = other == nullptr ? 0 : standing(*other, depth);
    int met = timed_ ? flow_.visitors(unit_.plane + to, depth + 1) : 0;
    if (exit < first_link) {
      const int back = floor_.opposite(exit);
      cost += flow_.entering(unit_.plane + from, back) * per_oncoming;
      met += timed_ && flow_.is_entered(unit_.plane + from, depth + 1, back) ? 1 : 0;
    }
    return cost + meeting(met, depth);
  }

  [[nodiscard]] REEVE_NEVER_INLINE Cost worst_friction(int from, int to, int exit, int depth) const {
    Cost worst = 0;
    for (int i = 0; i < floor_.parts(); ++i)
      worst = std::max(worst, friction(floor_.part(from, i), floor_.part(to, i), exit, depth));
    return worst;
  }

  [[nodiscard]] Cost standing(const Unit& other, int depth) const {
    if (unit_.group != 0 && other.group == unit_.group) return 0;
    // A larger unit is that much more trouble to shift, and a smaller one that much less.
    if (other.resting() || other.blocked)
      return other.large || unit_.large ? past_idle_friend * other.floor->parts() / floor_.parts()
                                        : past_idle_friend;
    return depth < near_horizon && (!other.is_friend_of(unit_) || other.pace < unit_.pace) ? past_slow_unit
                                                                                           : 0;
  }

  Crowd& crowd_;
  const Flow& flow_;
  const Unit& unit_;
  const Floor& floor_;
  bool timed_;
};

}  // namespace reeve::traffic
