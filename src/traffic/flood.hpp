// A breadth-first walk over the floor, for the small searches of traffic.
#pragma once

#include <span>
#include <vector>

#include "base/util.hpp"
#include "traffic/floor.hpp"

namespace reeve::traffic {

class Flood {
 public:
  explicit Flood(const Grid& grid) : seen_(grid.size()) {}

  /// Begins again, with these tiles as the first ring.
  void start(const Floor& floor, std::span<const int> sources) {
    floor_ = &floor;
    for (const int tile : tiles_) seen_[tile] = false;
    tiles_.clear();
    parents_.clear();
    ring_ = 0;
    for (const int tile : sources) add(tile, none);
  }
  void start(const Floor& floor, int source) { start(floor, {&source, 1}); }

  /// Adds the ring of tiles one step further out that `enters` accepts. Returns whether there are any.
  bool spread(const auto& enters) {
    const int end = count(tiles_);
    for (; ring_ < end; ++ring_) {
      const int from = tiles_[ring_];
      for (const int exit : floor_->exits(from)) {
        if (const int to = floor_->next(from, exit); !seen_[to] && enters(to)) add(to, ring_);
      }
    }
    return count(tiles_) > end;
  }
  bool spread() {
    return spread([](int /*tile*/) { return true; });
  }
  /// The same, but from a ring of walls it goes on through walls, until it comes to open ground.
  bool spread_from_walls() {
    if (std::ranges::any_of(ring(), [&](int tile) { return floor_->walkable(tile); })) return spread();
    const int end = count(tiles_);
    for (; ring_ < end; ++ring_) {
      for (int way = 0; way < floor_->grid().directions(); ++way)
        add(floor_->next(tiles_[ring_], way), ring_);
    }
    return count(tiles_) > end;
  }

  [[nodiscard]] std::span<const int> ring() const { return std::span(tiles_).subspan(ring_); }
  [[nodiscard]] bool has_seen(int tile) const { return seen_[tile]; }
  /// Every tile so far, the nearest first.
  [[nodiscard]] const std::vector<int>& tiles() const { return tiles_; }
  /// The steps from a source to a tile of the outermost ring.
  [[nodiscard]] std::vector<int> way_to(int tile) const {
    std::vector<int> way;
    auto index = static_cast<int>(std::find(tiles_.begin() + ring_, tiles_.end(), tile) - tiles_.begin());
    for (; parents_[index] != none; index = parents_[index]) way.push_back(tiles_[index]);
    std::ranges::reverse(way);
    return way;
  }

 private:
  void add(int tile, int parent) {
    if (seen_[tile]) return;
    seen_[tile] = true;
    tiles_.push_back(tile);
    parents_.push_back(parent);
  }

  const Floor* floor_ = nullptr;
  std::vector<bool> seen_;
  std::vector<int> tiles_;
  std::vector<int> parents_;  ///< Places in `tiles_`.
  int ring_ = 0;              ///< Where the outermost ring begins.
};

}  // namespace reeve::traffic
