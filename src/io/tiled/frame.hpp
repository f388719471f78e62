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

  /// It may be off the grid.
  [[nodiscard]] Tile local(Tile native) const { return {native.x - origin_.x, native.y - origin_.y}; }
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
  Budget budget_{1LL << 30};
};

/// How a grid of Reeve's is drawn in Tiled.
[[nodiscard]] Tiling tiling_for(Layout layout);

}  // namespace reeve::tiled
