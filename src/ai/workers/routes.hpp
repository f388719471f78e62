// Walks between a district's sites. The way is found once, on the land as it is; its time is counted on the
// land as it will be, so a road that is planned shortens the trips that come after it.
#pragma once

#include "ai/workers/district.hpp"

namespace reeve {

class Routes {
 public:
  static constexpr int too_far = 1000;

  /// It knows no walk of more than `longest` turns, and where roads make those reach far, only the nearest
  /// sites.
  Routes(const District& district, int longest);

  struct Leg {
    static constexpr std::uint8_t unreached = 255;

    std::int16_t from = -1;  ///< The site before this one on the way.
    std::uint8_t turns = unreached;
    bool diagonal = false;
    std::int16_t toll = 0;
  };

  /// For each site, the last leg of a worker's quickest walk to it. It lasts as long as this object.
  std::span<const Leg> from(int worker, int site, std::int64_t& work) {
    std::vector<Leg>& legs = trees_[first_tree_[worker] + site];
    if (legs.empty()) grow(legs, district_.workers[worker], site, work);
    return legs;
  }

  /// Whole turns, with some fragments already spent and each site in the state `state_of(site)`.
  int turns(int worker, int start, int goal, int spent, std::int64_t& work, const auto& state_of) {
    if (start == goal) return 0;
    const std::span<const Leg> legs = from(worker, start, work);
    if (legs[goal].from < 0) return too_far;
    int steps = 0;
    for (int site = goal; site != start; site = legs[site].from)
      way_[steps++] = static_cast<std::int16_t>(site);
    work += steps / 2;
    const int full = district_.workers[worker].full;
    int turns = 0;
    for (int state = state_of(start); steps > 0;) {
      const int next = way_[--steps];
      const int before = std::exchange(state, state_of(next));
      spent += district_.states.step(before, state, legs[next].diagonal);
      spent = std::max(0, spent + legs[next].toll);
      turns += spent >= full ? 1 : 0;
      spent = spent >= full ? 0 : spent;
    }
    return turns;
  }

 private:
  static constexpr int sites_per_turn = 24;

  void grow(std::vector<Leg>& legs, const DistrictWorker& worker, int start, std::int64_t& work);

  const District& district_;
  int longest_;
  std::vector<int> first_tree_;  ///< Workers of one speed share their trees.
  std::vector<std::vector<Leg>> trees_;
  std::vector<int> moments_;
  std::vector<std::vector<int>> buckets_;
  std::vector<std::int16_t> way_;
};

}  // namespace reeve
