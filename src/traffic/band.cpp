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
  spots_.resize(used);
  for (const int tile : tiles) spots_[slot(tile)].cost = Spot::no_way;
  measure(floor, end, open);
}

void Band::relax(const Floor& floor, int tile, const auto& improved) {
  const Cost here = spots_[slot(tile)].cost;
  floor.each_beside(tile, [&](int from) {
    Spot& spot = spots_[slot(from)];
    const int exit = spot.cost == Spot::outside ? none : floor.exit_to(from, tile);
    if (exit == none) return;
    const auto bit = static_cast<std::uint8_t>(exit < first_link ? 1 << exit : 0);
    spot.inside |= bit;
    if (spot.cost <= here) return;
    spot.lower |= bit;
    const Cost cost = here + floor.cost(from, exit);
    if (cost < spot.cost) {
      spot.cost = static_cast<std::uint32_t>(cost);
      spot.best = spot.link = 0;
      improved(from, cost);
    }
    if (cost > spot.cost) return;
    spot.best |= bit;
    if (exit >= first_link) spot.link = static_cast<std::uint8_t>(exit);
  });
}

void Band::measure(const Floor& floor, int end, BucketQueue<int>& open) {
  spots_[slot(end)].cost = 0;
  if (floor.has_rows()) {  // All steps cost the same, so the first way found to a tile is the best.
    std::vector<int> queue{end};
    queue.reserve(size_);
    for (int i = 0; i < count(queue); ++i)
      relax(floor, queue[i], [&](int tile, Cost /*cost*/) { queue.push_back(tile); });
    return;
  }
  open.clear();
  for (open.push(0, end); !open.empty();) {
    const auto [key, tile] = open.pop();
    if (key == spots_[slot(tile)].cost)
      relax(floor, tile, [&](int from, Cost cost) { open.push(cost, from); });
  }
}

int Band::downhill(const Floor& floor, int tile) const {
  for (const int exit : spot(tile).ways_down()) {
    // The floor may be that of another team than the band was measured for.
    if ((floor.exits(tile).mask >> exit & 1) != 0 && (*this)[floor.next(tile, exit)] < (*this)[tile])
      return floor.next(tile, exit);
  }
  return none;
}

}  // namespace reeve::traffic
