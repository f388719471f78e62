#include "traffic/band.hpp"

#include "base/util.hpp"

namespace reeve::traffic {

Band::Band(const Floor& floor, const std::vector<int>& tiles, int end, BucketQueue<int>& open)
    : size_(count(tiles)),
      first_(std::ranges::min(tiles)),
      pages_((std::ranges::max(tiles) - first_) / page_size + 1) {
  std::uint32_t used = page_size;
  for (const int tile : tiles) {
    std::uint32_t& page = pages_[(tile - first_) / page_size];
    if (page == 0) page = std::exchange(used, used + page_size);
  }
  costs_.assign(used, outside);
  for (const int tile : tiles) costs_[slot(tile)] = no_way;
  measure(floor, end, open);
}

void Band::measure(const Floor& floor, int end, BucketQueue<int>& open) {
  costs_[slot(end)] = 0;
  open.clear();
  for (open.push(0, end); !open.empty();) {
    const auto entry = open.pop();
    if (entry.key > costs_[slot(entry.value)]) continue;
    floor.each_beside(entry.value, [&](int from) {
      std::uint32_t& known = costs_[slot(from)];
      if (known == outside || known <= entry.key) return;
      const Cost step = floor.cost_between(from, entry.value);
      if (step >= known - entry.key) return;
      known = static_cast<std::uint32_t>(entry.key + step);
      open.push(known, from);
    });
  }
}

int Band::downhill(const Floor& floor, int tile) const {
  const Cost here = (*this)[tile];
  for (const int exit : floor.exits(tile)) {
    if ((*this)[floor.next(tile, exit)] == here - floor.cost(tile, exit)) return floor.next(tile, exit);
  }
  return none;
}

}  // namespace reeve::traffic
