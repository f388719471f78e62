#pragma once

#include "grid/lattice.hpp"

namespace reeve {

/// The tiles up to some steps from a centre, along the grid's own axes. Make one and use it for many centres.
class Disc {
 public:
  Disc(const Grid& grid, int steps);
  void put_nearest_first();

  /// Calls `body(tile)` with each; more than once if a small map wraps.
  void around(Tile centre, const auto& body) const {
    const int parity = (centre.y & 1) * 2 + (centre.x & 1);
    for (const Place& place : places_) {
      const Tile tile{centre.x + place.shifts[parity].x, centre.y + place.shifts[parity].y};
      if (grid_.contains(tile)) {
        body(tile);
      } else if (const auto wrapped = wraps_ ? grid_.shifted(centre, place.offset) : std::nullopt) {
        body(*wrapped);
      }
    }
  }

 private:
  struct Place {
    Offset offset;
    std::array<Tile, 4> shifts;  ///< In columns and rows, by the parity of the centre's.
  };

  Grid grid_;
  bool wraps_;
  std::vector<Place> places_;
};

}  // namespace reeve
