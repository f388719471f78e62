// Tiles, paths and marks on a canvas, in every layout and across seams.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "reeve/cost_map.hpp"
#include "reeve/draw/canvas.hpp"

namespace reeve::draw {

/// Where a grid lies on a canvas. Change `origin` to pan and `scale` to zoom; what is out of sight is
/// skipped.
struct View {
  Grid grid;
  Point size;         ///< Of the canvas.
  Point origin;       ///< The top left of the map.
  float scale = 32;   ///< Pixels across a tile.
  float density = 1;  ///< 2 on a high-density screen: it sets the least size of names and marks.

  /// The whole map, as large as fits, with room for a caption below.
  [[nodiscard]] static View fit(const Grid& grid, Point size);
  /// The whole map on a canvas that suits it, with no side much over `longest` pixels.
  [[nodiscard]] static View whole(const Grid& grid, int longest);

  [[nodiscard]] Point extent() const;  ///< Of the whole map.
  [[nodiscard]] Point centre(Tile tile) const;
  [[nodiscard]] Point along(Offset offset) const;
  /// 4 or 6. Side i faces direction i, and runs from corner i to corner i + 1.
  [[nodiscard]] int sides() const { return grid.is_hex() ? 6 : 4; }
  [[nodiscard]] Point corner(int index) const;  ///< From the centre of a tile.
  [[nodiscard]] std::optional<Tile> tile_at(Point point) const;
  /// Whether anything within two tiles of a point can be seen.
  [[nodiscard]] bool shows(Point point) const;
  /// Row by row, with a margin.
  void for_each_visible(const std::function<void(Tile)>& body) const;
};

enum class Mark : std::uint8_t { dot, disc, ring, flag, cross };

/// Lines and marks grow with the scale, and never become too small to see.
struct Painter {
  Canvas& canvas;
  View view;

  /// Clears the canvas and colours every tile. It takes at most one call for each pixel, however large the
  /// map.
  void tiles(const std::function<Colour(Tile)>& colour_of) const;
  /// The same with slate for a wall, paper for plain ground, and browner the more it costs.
  void cost_map(const CostMap& map) const;
  void tint(Tile tile, Colour colour) const;
  /// Through the tiles' centres, the short way round any seam. The width is in tiles.
  void path(std::span<const Tile> tiles, Colour colour, float width = 0.2F) const;
  void mark(Tile tile, Mark kind, Colour colour) const;
  /// Small print on a tile, if there is room to read it.
  void label(Tile tile, std::string_view words, Colour colour = {0xffffff}) const;
  /// A band along the bottom of the canvas. Draw it last.
  void caption(std::string_view title, std::string_view details = "") const;
};

/// Something to draw, from `tiles` to `caption`.
using Scene = std::function<void(const Painter&)>;

}  // namespace reeve::draw
