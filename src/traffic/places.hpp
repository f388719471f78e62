// Who has a claim on which tile, and where a unit stops when it cannot have its goal.
#pragma once

#include <vector>

#include "traffic/crowd.hpp"
#include "traffic/flood.hpp"

namespace reeve::traffic {

class Places {
 public:
  explicit Places(Crowd& crowd);

  /// Begins a tick.
  void survey();
  /// Moves the unit's place if that will stay taken, and back to its goal when that comes free.
  void review(Unit& unit);
  /// Gives the unit a place.
  void assign(Unit& unit, int place);
  /// If the unit's goal is taken, gives it the best place among some tiles. Returns whether it did.
  bool make_do(Unit& unit, const std::vector<int>& tiles);
  /// Up to `wanted` free tiles, the nearest to a centre first.
  std::vector<int> around(const Unit& unit, int centre, int wanted);
  /// Of the free tiles nearest to the centre, the nearest to the unit; its own tile if there is none.
  int nearest_free(const Unit& unit, int centre);
  /// Of some tiles, the free one nearest to the unit's goal; its own tile if there is none.
  int nearest_among(const Unit& unit, const std::vector<int>& tiles);
  /// Whether another unit means to cover any of what this one would on a tile.
  bool is_claimed(const Unit& unit, int tile);
  /// Whether the unit could not stop on a tile, however long it waited.
  bool stays_taken(const Unit& unit, int tile);
  /// Whether it could, and nobody else means to.
  bool is_free(const Unit& unit, int tile);

 private:
  /// Another unit that means to cover a tile of the unit's layer.
  const Unit* rival(const Unit& unit, int tile);
  void trade_with_mates(Unit& unit);
  void claim(const Unit& unit);

  Crowd& crowd_;
  Flood flood_;
  std::vector<int>
      claims_;  ///< By cell: a unit whose place covers it, or did in this tick; an idle one if any.
  std::vector<int> claimed_;
};

}  // namespace reeve::traffic
