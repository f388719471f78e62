// Where units may not end a turn together, or on some tiles: who has to move over.
#pragma once

#include "reeve/world.hpp"

namespace reeve {

/// The nearest tile that suits as the crow flies, or the centre if none does.
[[nodiscard]] Tile nearest_that(const Grid& grid, Tile centre, const std::function<bool(Tile)>& suits);

/// The same for placing a crowd: each search goes on from where the last one ended.
class Spiral {
 public:
  Spiral(const Grid& grid, Tile centre) : grid_(grid), centre_(centre) {}
  [[nodiscard]] std::optional<Tile> next_that(const std::function<bool(Tile)>& suits);

 private:
  Grid grid_;
  Tile centre_;
  int radius_ = 0;
  std::vector<Tile> tiles_;  ///< Up to the radius, the nearest first.
  std::size_t passed_ = 0;
};

/// Moves each unit that is one too many on its tile, or may not stay there, to the nearest on which it may.
/// Those who are at work or came first keep their places.
void spread_units(World& world);

}  // namespace reeve
