// A priority queue for small keys, from 0 up. Ties go to the last pushed.
#pragma once

#include <vector>

#include "base/util.hpp"

namespace reeve::traffic {

/// Keeps every entry until `clear`, so that an entry's number can serve as a link to a search's parent node.
template <class T>
class Ladder {
 public:
  void clear() {
    std::fill_n(rungs_.begin(), std::exchange(used_, 0), nothing);
    entries_.clear();
    key_ = waiting_ = 0;
  }
  void push(int key, const T& value) {
    if (key >= count(rungs_)) rungs_.resize(key + 1, nothing);
    used_ = std::max(used_, key + 1);
    entries_.push_back({value, rungs_[key]});
    rungs_[key] = count(entries_) - 1;
    key_ = waiting_++ == 0 ? key : std::min(key_, key);
  }
  [[nodiscard]] bool empty() const { return waiting_ == 0; }
  /// Returns the number of the entry.
  int pop() {
    while (rungs_[key_] == nothing) ++key_;
    --waiting_;
    return std::exchange(rungs_[key_], entries_[rungs_[key_]].below);
  }
  /// That of the entry last popped.
  [[nodiscard]] int key() const { return key_; }
  const T& operator[](int entry) const { return entries_[entry].value; }

 private:
  static constexpr int nothing = -1;
  struct Entry {
    T value;
    int below;
  };

  std::vector<int> rungs_;
  std::vector<Entry> entries_;
  int used_ = 0;  ///< The rungs up to the highest key so far.
  int key_ = 0;
  int waiting_ = 0;
};

}  // namespace reeve::traffic
