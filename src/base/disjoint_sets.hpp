// Union-find with path halving (Tarjan and van Leeuwen, 1984).
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace reeve {

/// Sets of the numbers from 0, each led by its lowest.
class DisjointSets {
 public:
  explicit DisjointSets(int size) : leaders_(size) { std::iota(leaders_.begin(), leaders_.end(), 0); }

  int leader(int index) {
    while (leaders_[index] != index) index = leaders_[index] = leaders_[leaders_[index]];
    return index;
  }
  /// False if they were in one set already.
  bool join(int one, int other) {
    const auto [low, high] = std::minmax({leader(one), leader(other)});
    leaders_[high] = low;
    return low != high;
  }

 private:
  std::vector<int> leaders_;
};

}  // namespace reeve
