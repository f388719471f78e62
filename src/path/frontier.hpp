// The open list of the hot searches: a ring of unsorted buckets (Dial, CACM 1969), each a stack of pages.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "base/speed.hpp"
#include "path/bucket_queue.hpp"

namespace reeve {

/// Unlike `BucketQueue`, it never sorts: within a bucket the last in is the first out. A search stays exact
/// by expanding a tile again if it finds a cheaper way there, and by emptying the bucket in which it ends.
class Frontier {
 public:
  /// A tile and the low byte of its key; its bucket gives the rest.
  using Entry = std::uint32_t;
  static constexpr int page_size = 64;
  static constexpr int widest_grain = 8;

  [[nodiscard]] static int tile(Entry entry) { return static_cast<int>(entry >> 8); }
  /// For an entry just popped. Past the `widest_grain` it only lies in the right bucket.
  [[nodiscard]] Cost key(Entry entry) const { return current_ << grain_ | (entry & 255); }
  /// No entry has a lower key.
  [[nodiscard]] Cost floor() const { return std::max(lowest_, current_ << grain_); }
  /// The highest key of the current bucket.
  [[nodiscard]] Cost last_key() const { return ((current_ + 1) << grain_) - 1; }

  /// A bucket spans 2 to the power of `grain` keys. No key may lie in a bucket below `lowest`'s, or
  /// below that of the last key popped.
  void reset(int grain, Cost lowest);

  REEVE_INLINE void push(Cost key, int tile) { push(key, tile, grain_, current_); }
  REEVE_NEVER_INLINE void push_all(std::span<const Cost> keys, std::span<const int> tiles) {
    const int grain = grain_;
    const Cost current = current_;
    for (std::size_t i = 0; i < keys.size(); ++i) push(keys[i], tiles[i], grain, current);
  }

  /// Whether the current bucket holds more.
  [[nodiscard]] bool has_more() const {
    const unsigned top = tops_[slot_of(current_)];
    return top % page_size != 1 || pages_[top - 1] != 0;
  }
  /// Moves on to a bucket that holds something. False once none is left that could hold a key up to `limit`.
  bool ready(Cost limit) { return tops_[slot_of(current_)] % page_size != 1 || advance(limit); }

  /// From one to `most` of the latest entries in the bucket, after `ready`. They last until the next push.
  std::span<const Entry> pop(unsigned most) {
    unsigned& top = tops_[slot_of(current_)];
    const unsigned size = std::min(most, (top - 1) % page_size);
    top -= size;
    return {&pages_[top], size};
  }

 private:
  static constexpr int ring_size = 1024;

  [[nodiscard]] static int slot_of(Cost bucket) { return static_cast<int>(bucket & (ring_size - 1)); }

  REEVE_INLINE void push(Cost key, int tile, int grain, Cost current) {
    const Cost bucket = key >> grain;
    REEVE_ASSERT(bucket >= current);
    if (bucket >= current + ring_size) [[unlikely]]
      return push_far(key, tile);
    const std::size_t slot = bucket & (ring_size - 1);
    unsigned top = tops_[slot];
    if (top % page_size == 0) [[unlikely]]
      top = add_page(static_cast<int>(slot));
    tops_[slot] = top + 1;
    pages_[top] = static_cast<Entry>(tile) << 8 | static_cast<std::uint8_t>(key);
  }

  /// Returns the place for its first entry.
  unsigned add_page(int slot) {
    if (free_ == 0) [[unlikely]]
      grow();
    const unsigned page = std::exchange(free_, pages_[free_]);
    pages_[page] = tops_[slot];
    filled_[slot / 64] |= std::uint64_t{1} << (slot % 64);
    return page + 1;
  }
  bool advance(Cost limit);
  [[nodiscard]] Cost next_in_ring() const;
  void push_far(Cost key, int tile);
  void grow();

  int grain_ = 0;
  Cost lowest_ = 0;
  Cost current_ = 0;
  /// A page starts with the top of the page under it, or while it is free with the next free page. 0 is
  /// neither.
  std::vector<Entry> pages_;
  unsigned used_ = 0;
  unsigned free_ = 0;
  std::array<unsigned, ring_size> tops_{};  ///< Just past each bucket's last entry; 0 if it has no page.
  std::array<std::uint64_t, ring_size / 64> filled_{};
  BucketQueue<int> far_{12};  ///< What lies beyond the ring.
};

}  // namespace reeve
