// What one tile or object says about the ground under it, by the usual conventions and by a legend.
#pragma once

#include "io/legend.hpp"
#include "io/tiled/model.hpp"

namespace reeve::tiled {

/// A bit for each side of a tile, as for a square grid's directions.
enum Sides : std::uint8_t { no_side = 0, right = 1, down = 2, left = 4, up = 8, every_side = 15 };

/// By which sides a tile is entered and left. A wall is entered by none.
struct Gates {
  std::uint8_t enter = every_side;
  std::uint8_t exit = every_side;
  friend bool operator==(Gates, Gates) = default;
};

/// A tile in a layer, or an object.
struct Thing {
  const MapLayer& layer;
  Cell cell;
  const Object* object = nullptr;

  /// An object's own, or else its tile's, its class's, or that of the nearest layer or group. Null if none
  /// has it.
  [[nodiscard]] const std::string* property(std::string_view name) const;
  [[nodiscard]] const std::string& kind() const;
};

struct Mark {
  std::optional<Gates> gates;
  bool shapes = false;  ///< Its tile's collision shapes block.
  Weight cost = 0;      ///< 0 if it does not say.
  Label label;
  std::optional<Piece> piece;  ///< Without its tile.
  bool ignored = false;
  bool by_legend = false;  ///< Whether it is the legend that says if it can be walked on.
  std::string convention;  ///< Why it blocks, if it does.
  std::string complaint;
};

/// The layer or group around a layer that is named or classed as one of collisions, or null.
[[nodiscard]] const MapLayer* collision_layer(const MapLayer& layer);

[[nodiscard]] Mark mark_of(const Thing& thing, const Tiling& tiling, Legend& legend);

[[nodiscard]] bool is_true(const std::string* value);

}  // namespace reeve::tiled
