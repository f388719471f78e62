// The costs to a group's goal from the tiles along its route. A cache: it follows from the map and the group.
#pragma once

#include <vector>

#include "path/bucket_queue.hpp"
#include "traffic/floor.hpp"

namespace reeve::traffic {

/// What a band says of one tile. The masks have a bit for each direction.
struct Spot {
  static constexpr std::uint32_t outside = 0xffffffff;
  static constexpr std::uint32_t no_way = outside - 1;

  std::uint32_t cost = outside;
  std::uint8_t best = 0;    ///< Keeps to a cheapest way.
  std::uint8_t lower = 0;   ///< Comes nearer.
  std::uint8_t inside = 0;  ///< Stays in the band.
  std::uint8_t link = 0;    ///< The exit of a link that keeps to a cheapest way, or 0.

  [[nodiscard]] Cost to_go() const { return cost >= no_way ? impassable : cost; }
  [[nodiscard]] Exits ways_down() const { return {best | (link == 0 ? 0U : 1U << link)}; }
};

class Band {
 public:
  /// Measures the way to `end` from each of the tiles, without leaving them.
  Band(const Floor& floor, const std::vector<int>& tiles, int end, BucketQueue<int>& open);

  /// `impassable` outside the band, and where there is no way.
  Cost operator[](int tile) const { return spot(tile).to_go(); }
  [[nodiscard]] Spot spot(int tile) const { return spots_[slot(tile)]; }
  [[nodiscard]] bool contains(int tile) const { return spots_[slot(tile)].cost != Spot::outside; }
  [[nodiscard]] int size() const { return size_; }
  /// The next tile on the way, or `none` at the end or if there is no way.
  [[nodiscard]] int downhill(const Floor& floor, int tile) const;

 private:
  static constexpr unsigned page_size = 16;

  [[nodiscard]] std::size_t slot(int tile) const {
    const auto place = static_cast<unsigned>(tile - first_);
    return place / page_size < pages_.size() ? pages_[place / page_size] + place % page_size : 0;
  }
  void measure(const Floor& floor, int end, BucketQueue<int>& open);
  /// Offers the tiles around one a way through it, and tells `improved` of those that it is better for.
  void relax(const Floor& floor, int tile, const auto& improved);

  int size_;
  int first_;  ///< The lowest tile.
  std::vector<std::uint32_t>
      pages_;  ///< Where each run of tiles begins in `spots_`; the page at 0 is all outside.
  std::vector<Spot> spots_;
};

}  // namespace reeve::traffic
