// Where one player's units should not go, and the quickest walks over the rest.
#pragma once

#include "grid/adjacency.hpp"
#include "path/bucket_queue.hpp"
#include "world/land.hpp"

namespace reeve {

/// A moment in a walk: whole turns times the unit's fragments a turn, plus the fragments spent since. A step
/// that uses the last fragment ends the turn however much it lacks.
[[nodiscard]] inline int after_step(int moment, int cost, int full) {
  return std::min(moment + cost, moment - moment % full + full);
}

/// Look once a turn. It keeps its memory from one look to the next.
class Survey {
 public:
  void look(const World& world, int player);

  [[nodiscard]] const World& world() const { return *world_; }
  [[nodiscard]] int player() const { return player_; }
  [[nodiscard]] const Adjacency& adjacency() const { return adjacency_; }

  /// Whether an enemy could strike a tile on its next turn. Own cities are safe.
  [[nodiscard]] bool dangerous(int tile) const { return (marks_[tile] & (danger | own_city)) == danger; }
  [[nodiscard]] bool foreign(int tile) const {
    const int owner = world_->land[tile].owner;
    return owner >= 0 && has(foreigners_, owner);
  }
  /// Whether the rules and the player's wishes let a unit onto a tile, borders aside.
  [[nodiscard]] bool passable(int tile, Set terrains) const {
    return (marks_[tile] & barred) == 0 &&
           (has(terrains, world_->land[tile].terrain) || (marks_[tile] & own_city) != 0);
  }
  /// Whether a tile is fit to walk over and to stay on.
  [[nodiscard]] bool open(int tile, Set terrains) const {
    return passable(tile, terrains) && !foreign(tile) && !dangerous(tile);
  }

 private:
  enum Mark : std::uint8_t { own_city = 1, barred = 2, danger = 4 };

  void mark_reach(const Unit& enemy);

  const World* world_ = nullptr;
  int player_ = 0;
  Set foreigners_ = 0;
  Adjacency adjacency_;
  Layer<std::uint8_t> marks_;
};

/// Dijkstra's search in moments, over open tiles. From a tile that is not open it leads out.
class Walker {
 public:
  /// Calls `accept(tile)` for each tile in order of arrival, and returns the first accepted, or -1.
  /// A railway can join a whole continent at no cost, so only `free_steps` steps of a walk count as free.
  int search(const Survey& survey, const Unit& unit, int free_steps, const auto& accept) {
    start(survey, unit);
    while (!queue_.empty()) {
      const auto [key, tile] = queue_.pop();
      if (key != visits_[tile].key) continue;
      if (accept(tile)) return tile;
      expand(survey, unit, tile, free_steps);
    }
    return -1;
  }

  /// Searches for one tile.
  [[nodiscard]] bool reach(const Survey& survey, const Unit& unit, Tile goal);

  /// Of a tile that the last search came to: in how many turns the unit is there with movement left,
  [[nodiscard]] int turns(int tile) const {
    return static_cast<int>((visits_[tile].key >> step_bits) / full_);
  }
  /// and the tiles that it enters on the way. They last until the next call.
  [[nodiscard]] const std::vector<int>& path(int tile);

 private:
  static constexpr int step_bits = 8;

  struct Visit {
    Cost key = 0;  ///< The moment, and below it the steps taken, so that the shortest of equal walks wins.
    int parent = -1;
    std::uint32_t search = 0;
  };

  void start(const Survey& survey, const Unit& unit);
  void expand(const Survey& survey, const Unit& unit, int tile, int free_steps);

  std::vector<Visit> visits_;
  std::uint32_t search_ = 0;
  int full_ = 1;
  BucketQueue<int> queue_{step_bits};
  std::vector<int> path_;
};

}  // namespace reeve
