#include "path/frontier.hpp"

#include "base/util.hpp"

namespace reeve {

void Frontier::reset(int grain, Cost lowest) {
  for (int word = 0; word < count(filled_); ++word) {
    for (auto& bits = filled_[word]; bits != 0; bits &= bits - 1)
      tops_[word * 64 + std::countr_zero(bits)] = 0;
  }
  pages_.resize(std::max(count(pages_), page_size));
  used_ = page_size;
  free_ = 0;
  far_.clear();
  grain_ = grain;
  lowest_ = lowest;
  current_ = lowest >> grain;
  // The current bucket always has a page, if only an empty one.
  tops_[slot_of(current_)] = add_page(slot_of(current_));
}

void Frontier::grow() {
  free_ = std::exchange(used_, used_ + page_size);
  if (used_ > pages_.size()) pages_.resize(used_);
  pages_[free_] = 0;
}

void Frontier::push_far(Cost key, int tile) { far_.push(key, tile); }

Cost Frontier::next_in_ring() const {
  for (Cost bucket = current_ + 1; bucket - current_ < ring_size; bucket += 64 - (bucket & 63)) {
    const std::uint64_t bits = filled_[slot_of(bucket) / 64] >> (bucket & 63);
    if (bits == 0) continue;
    bucket += std::countr_zero(bits);
    return bucket - current_ < ring_size ? bucket : impassable;
  }
  return impassable;
}

bool Frontier::advance(Cost limit) {
  const int slot = slot_of(current_);
  const unsigned page = tops_[slot] - 1;
  const bool last_page = pages_[page] == 0;
  Cost next = last_page ? next_in_ring() : current_;
  if (next == impassable && !far_.empty()) next = far_.top().key >> grain_;
  if (next == impassable || (last_page && next > limit >> grain_)) return false;

  tops_[slot] = std::exchange(pages_[page], std::exchange(free_, page));
  if (last_page) filled_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
  current_ = next;
  while (!far_.empty() && (far_.top().key >> grain_) - current_ < ring_size) {
    const auto [key, tile] = far_.pop();
    push(key, tile);
  }
  return true;
}

}  // namespace reeve
