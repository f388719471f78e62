// The shape of a map: which tiles exist and which touch.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "reeve/base.hpp"

namespace reeve {

/// A column and a row, from the top left.
struct Tile {
  int x = 0;
  int y = 0;
  friend auto operator<=>(Tile, Tile) = default;
};

/// A displacement along the grid's own two axes, which means the same from every tile. On a square grid the
/// axes are the rows and columns; on the others they are slanted.
struct Offset {
  int u = 0;
  int v = 0;
  friend auto operator<=>(Offset, Offset) = default;
};

/// Diamonds are squares stood on a corner, in rows of half their height or columns of half their width. Hexes
/// in rows have pointed tops, and those in columns flat ones. The rows that a name gives sit half a tile to
/// the right, and the columns half a tile lower.
enum class Layout : std::uint8_t {
  square,
  diamond_odd_rows,
  diamond_even_rows,
  diamond_odd_columns,
  diamond_even_columns,
  hex_odd_rows,
  hex_even_rows,
  hex_odd_columns,
  hex_even_columns,
};

struct Shape {
  int width = 1;
  int height = 1;
  Layout layout = Layout::square;
  bool diagonals = true;  ///< Whether square and diamond tiles have 8 neighbours, or 4.
  bool wrap_x = false;
  bool wrap_y = false;
  friend bool operator==(const Shape&, const Shape&) = default;
};

/// The tiles around one tile, in order of direction.
struct Neighbours {
  struct Entry {
    Tile tile;
    int direction;
  };
  std::array<Entry, 8> entries;
  int size = 0;

  [[nodiscard]] const Entry* begin() const { return entries.data(); }
  [[nodiscard]] const Entry* end() const { return entries.data() + size; }
};

/// A checked shape and its geometry. It is a few bytes, and every call but `within` takes constant time.
class Grid {
 public:
  Grid() = default;
  /// Refuses a side outside 1 to `limits::map_side`, and a seam at which staggered tiles would not meet.
  [[nodiscard]] static Result<Grid> create(const Shape& shape);

  [[nodiscard]] const Shape& shape() const { return shape_; }
  [[nodiscard]] int width() const { return shape_.width; }
  [[nodiscard]] int height() const { return shape_.height; }
  [[nodiscard]] int size() const { return shape_.width * shape_.height; }
  [[nodiscard]] bool is_hex() const { return shape_.layout >= Layout::hex_odd_rows; }
  [[nodiscard]] bool contains(Tile tile) const {
    return tile.x >= 0 && tile.x < shape_.width && tile.y >= 0 && tile.y < shape_.height;
  }

  /// Tiles are numbered row by row, from 0 to `size()` - 1.
  [[nodiscard]] int index(Tile tile) const {
    REEVE_ASSERT(contains(tile));
    return tile.y * shape_.width + tile.x;
  }
  [[nodiscard]] Tile tile(int index) const { return {index % shape_.width, index / shape_.width}; }

  /// 4, 6 or 8. Directions count clockwise from 0, those across a side first and the diagonals after them.
  [[nodiscard]] int directions() const { return is_hex() ? 6 : shape_.diagonals ? 8 : 4; }
  [[nodiscard]] bool is_diagonal(int direction) const { return direction >= 4 && !is_hex(); }
  [[nodiscard]] int opposite(int direction) const { return is_hex() ? (direction + 3) % 6 : direction ^ 2; }
  [[nodiscard]] Offset offset(int direction) const;

  /// The next tile in a direction, or nothing at the edge of the map.
  [[nodiscard]] std::optional<Tile> step(Tile from, int direction) const;
  [[nodiscard]] std::optional<Tile> shifted(Tile from, Offset by) const;
  [[nodiscard]] Neighbours neighbours(Tile tile) const;
  /// The direction from a tile to its neighbour, or nothing if they do not touch.
  [[nodiscard]] std::optional<int> direction(Tile from, Tile to) const;

  /// The shortest displacement, across a seam if that is shorter.
  [[nodiscard]] Offset offset(Tile from, Tile to) const;
  /// The fewest steps over open ground.
  [[nodiscard]] int steps(Tile from, Tile to) const;
  /// The square of the straight distance; on a hex grid, of the steps. So 5 is the usual city radius on both.
  [[nodiscard]] int distance_squared(Tile from, Tile to) const;
  /// Every tile up to a squared distance, once each and the nearest first.
  [[nodiscard]] std::vector<Tile> within(Tile centre, int radius_squared) const;

  friend bool operator==(const Grid&, const Grid&) = default;

 private:
  Shape shape_;
};

/// One value for each tile of a grid. It is indexed by tile or by `Grid::index`.
template <class T>
class Layer {
 public:
  Layer() = default;
  explicit Layer(const Grid& grid, const T& value = {}) : width_(grid.width()), values_(grid.size(), value) {}

  T& operator[](int index) { return values_[index]; }
  const T& operator[](int index) const { return values_[index]; }
  T& operator[](Tile tile) { return values_[tile.y * width_ + tile.x]; }
  const T& operator[](Tile tile) const { return values_[tile.y * width_ + tile.x]; }
  [[nodiscard]] int size() const { return static_cast<int>(values_.size()); }
  auto begin() { return values_.begin(); }
  auto end() { return values_.end(); }
  [[nodiscard]] auto begin() const { return values_.begin(); }
  [[nodiscard]] auto end() const { return values_.end(); }
  friend bool operator==(const Layer&, const Layer&) = default;

 private:
  int width_ = 0;
  std::vector<T> values_;
};

}  // namespace reeve
