// Who has the right of way: the largest unit, and then the oldest order. In a group it is the member in
// front, so that nobody shoves a mate; otherwise the unit with the longest journey, which would push the most
// others off their goals if it came late.
#pragma once

#include <vector>

#include "traffic/crowd.hpp"

namespace reeve::traffic {

class Ranking {
 public:
  static constexpr int oldest = (1 << 18) - 1;  ///< Ages are counted no further.

  /// Fills in `by_priority` and `on_routes`.
  void rank(Crowd& crowd);

 private:
  void sort();

  std::vector<std::uint64_t> keys_;
  std::vector<std::uint64_t> spare_;
};

}  // namespace reeve::traffic
