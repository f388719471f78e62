// A priority queue for searches: a ring of buckets (Dial, CACM 1969) between two small heaps.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "reeve/cost_map.hpp"

namespace reeve {

/// Pops the lowest key, and among equal keys the one pushed last. Keys are 0 or more and may come in any
/// order; it is quickest when they lie a little above the last one popped, as in Dijkstra's search and A*.
/// `clear` keeps the memory.
template <class T>
class BucketQueue {
 public:
  struct Entry {
    Cost key;
    T value;
  };

  /// A bucket spans 2 to the power of `grain` keys. The default suits a `Cost`; for counts of steps use 0.
  explicit BucketQueue(int grain = 6) : grain_(grain) {}

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] int size() const { return size_; }

  void push(Cost key, T value) {
    REEVE_ASSERT(key >= 0);
    const Item item{{key, value}, pushes_++};
    const Cost bucket = key >> grain_;
    ++size_;
    if (bucket <= current_) {
      add(near_, item);
    } else if (bucket - current_ < ring_size) {
      const auto slot = static_cast<int>(bucket % ring_size);
      ring_[slot].push_back(item);
      filled_[slot / 64] |= std::uint64_t{1} << (slot % 64);
    } else {
      add(far_, item);
    }
  }

  /// What `pop` would return.
  [[nodiscard]] const Entry& top() {
    REEVE_ASSERT(!empty());
    if (near_.empty()) advance();
    return near_.front().entry;
  }

  Entry pop() {
    const Entry entry = top();
    take(near_);
    --size_;
    return entry;
  }

  void clear(int grain) {
    clear();
    grain_ = grain;
  }
  void clear() {
    for (int word = 0; word < ring_size / 64; ++word) {
      for (auto& bits = filled_[word]; bits != 0; bits &= bits - 1) {
        ring_[word * 64 + std::countr_zero(bits)].clear();
      }
    }
    near_.clear();
    far_.clear();
    current_ = -1;
    size_ = 0;
  }

 private:
  struct Item {
    Entry entry;
    std::uint64_t order;
  };
  struct Later {
    bool operator()(const Item& a, const Item& b) const {
      return a.entry.key != b.entry.key ? a.entry.key > b.entry.key : a.order < b.order;
    }
  };
  static constexpr int ring_size = 256;

  static void add(std::vector<Item>& heap, const Item& item) {
    heap.push_back(item);
    std::push_heap(heap.begin(), heap.end(), Later{});
  }
  static void take(std::vector<Item>& heap) {
    std::pop_heap(heap.begin(), heap.end(), Later{});
    heap.pop_back();
  }

  [[nodiscard]] Cost next_in_ring() const {
    for (Cost bucket = current_ + 1; bucket - current_ < ring_size; bucket += 64 - bucket % 64) {
      const std::uint64_t bits = filled_[bucket % ring_size / 64] >> (bucket % 64);
      if (bits != 0) return bucket + std::countr_zero(bits);
    }
    return impassable;
  }

  /// Moves the next bucket that holds anything into `near_`.
  void advance() {
    current_ = std::min(next_in_ring(), far_.empty() ? impassable : far_.front().entry.key >> grain_);
    const auto slot = static_cast<int>(current_ % ring_size);
    near_.swap(ring_[slot]);
    filled_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
    for (; !far_.empty() && far_.front().entry.key >> grain_ == current_; take(far_)) {
      near_.push_back(far_.front());
    }
    std::make_heap(near_.begin(), near_.end(), Later{});
  }

  int grain_;
  int size_ = 0;
  Cost current_ = -1;  ///< This bucket and all below it are in `near_`.
  std::uint64_t pushes_ = 0;
  std::vector<Item> near_;
  std::array<std::vector<Item>, ring_size> ring_;
  std::array<std::uint64_t, ring_size / 64> filled_{};
  std::vector<Item> far_;  ///< What lay beyond the ring when it was pushed.
};

}  // namespace reeve
