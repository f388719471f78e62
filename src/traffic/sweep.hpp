// Shortest ways on even ground with four moves, where a `Pathfinder` has no jumps: Hadlock's minimum detour
// search (Networks, 1977), on 64 tiles of a row at a time. A tile's level is how many steps of its shortest
// way lead away from the start. Each level is flooded by steps towards the start, and seeds the next.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "traffic/floor.hpp"

namespace reeve::traffic {

class Sweep {
 public:
  /// For a floor that `has_rows`, and two walkable tiles that are connected. It adds to `way` the tiles after
  /// the start, of the shortest way that keeps nearest to the straight line. Returns the words that it
  /// visited.
  int find(const Floor& floor, int start, int goal, std::vector<int>& way);

 private:
  using Word = std::uint64_t;
  struct Words {
    Word seen = 0;
    Word odd = 0;    ///< Of those seen: their level is.
    Word seeds = 0;  ///< For the level in hand,
    Word next = 0;   ///< and for the one after.
  };

  void measure(const Floor& floor, Tile start, Tile goal);
  /// Whether a step from a tile on a shortest way, by an exit that it has, stays on one.
  [[nodiscard]] bool leads_on(Tile from, int exit) const;
  void flood_level();
  REEVE_INLINE void flood_row(int row);
  REEVE_INLINE void flood_word(int row, int column);
  REEVE_INLINE void seed(int row, int column, Word bits, bool now);

  const Floor* floor_ = nullptr;
  const Word* open_ = nullptr;
  Tile start_;
  int stride_ = 0;
  std::vector<Words> words_;  ///< Laid out as the floor's rows are.
  /// By row: a bit for each word that has seeds, and for each that has next ones.
  std::vector<std::array<Word, 2>> pending_;
  int first_row_ = 0;  ///< Nothing lies outside these.
  int last_row_ = -1;
  bool odd_ = false;
  int work_ = 0;
};

}  // namespace reeve::traffic
