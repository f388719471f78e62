// Freeciv's coordinates and directions on Reeve's grids.
#pragma once

#include <optional>
#include <string_view>

#include "reeve/grid.hpp"

namespace reeve::freeciv {

/// A save gives places as "native" columns and rows. They are Reeve's too, except on an isometric hex map,
/// where two native rows interleave to make one row of flat-topped hexes.
class Atlas {
 public:
  Atlas() = default;
  /// The topology is a list of flags from a save's settings, such as "WRAPX|ISO|HEX".
  [[nodiscard]] static Result<Atlas> create(int columns, int rows, std::string_view topology);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] Tile tile(Tile native) const;
  [[nodiscard]] Tile native(Tile tile) const;

  /// Where a direction of a unit's orders leads, which is a digit as on a keypad. Nothing if there is no
  /// such neighbour.
  [[nodiscard]] std::optional<Tile> step(Tile from, char digit) const;
  /// The digit that leads to a neighbour.
  [[nodiscard]] char digit(Tile from, Tile to) const;

 private:
  [[nodiscard]] bool interleaved() const { return grid_.shape().layout == Layout::hex_odd_columns; }

  Grid grid_;
  int columns_ = 0;
  int rows_ = 0;
};

}  // namespace reeve::freeciv
