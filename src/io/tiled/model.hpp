// A Tiled map as it is stored, with its tilesets and templates filled in, and before it is given any meaning.
#pragma once

#include <deque>
#include <filesystem>
#include <map>

#include "reeve/grid.hpp"

namespace reeve::tiled {

/// In pixels, with y down.
struct Point {
  double x = 0;
  double y = 0;

  friend Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
  friend Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
  friend Point operator*(Point a, Point b) { return {a.x * b.x, a.y * b.y}; }
  friend Point operator*(Point a, double factor) { return {a.x * factor, a.y * factor}; }
};

/// By `folded` name. The members of a class count as properties of whatever has it.
using Properties = std::map<std::string, std::string, std::less<>>;

/// The top bits of a global tile id. On a hex map the third means a turn of 60 degrees.
inline constexpr std::uint32_t flip_across = 1U << 31;
inline constexpr std::uint32_t flip_down = 1U << 30;
inline constexpr std::uint32_t flip_diagonal = 1U << 29;
inline constexpr std::uint32_t turn_120 = 1U << 28;
inline constexpr std::uint32_t id_bits = turn_120 - 1;

struct Tileset;
struct TileKind;

/// A use of a tile.
struct Cell {
  const Tileset* tileset = nullptr;  ///< Null for no tile, or one of no tileset.
  std::uint32_t id = 0;
  std::uint32_t flips = 0;

  [[nodiscard]] const TileKind& kind() const;
  /// Whether a tileset has it.
  [[nodiscard]] bool exists() const;
};

enum class Figure : std::uint8_t { rectangle, ellipse, capsule, polygon, polyline, point, text };

struct Object {
  std::string name;
  std::string kind;  ///< Its class.
  Properties properties;
  const Properties* defaults = nullptr;  ///< Of that class.
  Figure figure = Figure::rectangle;
  Point at;
  Point size;
  double rotation = 0;  ///< In degrees, clockwise about `at`.
  std::vector<Point> points;
  Cell cell;
  std::uint32_t global_id = 0;  ///< Of that cell; 0 for none.
  int line = 0;
};

struct TileKind {
  std::string kind;                  ///< Its class.
  std::vector<std::string> colours;  ///< The one that covers most of it, for each Wang set that it is in.
  Properties properties;
  const Properties* defaults = nullptr;  ///< Of its class.
  Point size;
  std::vector<Object> shapes;
};

struct Tileset {
  std::string name;
  TileKind usual;  ///< For the tiles that are not listed.
  std::map<std::uint32_t, TileKind> tiles;
  std::uint32_t unlisted = id_bits;  ///< From this id on, it has only the tiles that are listed.
  Point offset;
  std::optional<Point> anchor;    ///< Of tile objects, as a fraction of their size.
  std::optional<Point> iso_grid;  ///< The size of a cell, if its shapes are isometric.
  bool fills_grid = false;
};

/// The tilesets of a map or a template, by first global id.
struct Tilesets {
  std::map<std::uint32_t, const Tileset*> by_first;

  [[nodiscard]] Cell cell(std::uint32_t global_id) const;
};

struct Chunk {
  Tile at;
  int width = 0;
  std::vector<std::uint32_t> ids;  ///< Global, row by row.

  [[nodiscard]] Tile tile(int index) const { return {at.x + index % width, at.y + index / width}; }
};

/// Of tiles, of objects, or a group.
struct MapLayer {
  std::string name;
  std::string kind;  ///< Its class.
  Properties properties;
  const MapLayer* group = nullptr;
  Point offset;  ///< With those of its groups.
  std::vector<Chunk> chunks;
  std::vector<Object> objects;
};

enum class Orientation : std::uint8_t { orthogonal, oblique, isometric, staggered, hexagonal };

/// How tiles lie on the screen.
struct Tiling {
  Orientation orientation = Orientation::orthogonal;
  Point tile{1, 1};
  double hex_side = 0;
  bool columns = false;  ///< Whether columns are staggered, or rows,
  bool even = false;     ///< and whether the even ones are shifted, or the odd.
};

struct Map {
  Tiling tiling;
  Tile size;
  bool infinite = false;
  Properties properties;
  Tilesets tilesets;
  std::deque<MapLayer> layers;  ///< From the bottom up, each group before its members.
  std::deque<Tileset> owned;
  std::map<std::string, Properties> classes;
  std::vector<std::string> notes;

  [[nodiscard]] bool says(std::string_view property, std::string_view value) const {
    const auto found = properties.find(property);
    return found != properties.end() && found->second == value;
  }
};

/// Throws a `Fault` for bad data. The map holds pointers into itself, so it may be moved but not copied.
[[nodiscard]] Map decode(const std::filesystem::path& path, std::string_view text);

/// Whether a terrain's name is one of those, such as "Deep Water", that nobody walks on.
[[nodiscard]] bool sounds_impassable(std::string_view name);

}  // namespace reeve::tiled
