// Which of Tiled's tiles each of Reeve's is, and which of them an outline touches.
#pragma once

#include <functional>

#include "io/tiled/screen.hpp"

namespace reeve::tiled {

/// Its functions throw a `Fault` past a limit.
class Frame {
 public:
  explicit Frame(const Map& map);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] Tile origin() const { return origin_; }
  /// Reeve has diamonds only in rows, with the odd ones to the right. So columns become rows,
  [[nodiscard]] bool transposed() const { return transposed_; }
  /// and where the first is shifted, a row of walls goes before it.
  [[nodiscard]] bool padded() const { return padded_; }

  /// It may be off the grid.
  [[nodiscard]] Tile local(Tile native) const;
  [[nodiscard]] Tile under(Point point) const { return local(tile_under(tiling_, point)); }
  [[nodiscard]] Point centre(Tile tile) const;

  /// The tiles whose centres are inside.
  [[nodiscard]] std::vector<Tile> covered(const Outline& outline);
  /// Visits each step across a side that crosses the line, and says if it does so from the line's right.
  void each_crossing(const Outline& outline,
                     const std::function<void(Tile from, int direction, bool leftward)>& visit);

  /// Counts work against a limit, since a small file can hold many large shapes.
  void spend(std::int64_t work);

 private:
  /// The first and last corners of the tiles near some points; the first is past the last if there are none.
  [[nodiscard]] std::pair<Tile, Tile> box(const std::vector<Point>& points) const;

  Tiling tiling_;
  Grid grid_;
  Tile origin_;
  bool transposed_ = false;
  bool padded_ = false;
  Budget budget_{1LL << 30};
};

/// How a grid of Reeve's is drawn in Tiled.
[[nodiscard]] Tiling tiling_for(Layout layout);

}  // namespace reeve::tiled
