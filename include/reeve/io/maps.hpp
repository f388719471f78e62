// Maps of costs, and queries on them, in other programs' formats. Part of reeve::io; see docs/maps.md.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "reeve/cost_map.hpp"

namespace reeve {

enum class Moves : std::uint8_t { four, eight, hex };
enum class Wrap : std::uint8_t { none, x, y, xy };

struct MapOptions {
  std::optional<Moves> moves;    ///< In place of the file's. Squares become hexes with odd rows to the right.
  std::optional<Wrap> wrap;      ///< In place of the file's.
  std::filesystem::path legend;  ///< A file that says what the map's layers, classes or letters mean.
};

/// Reads a Tiled map with its tilesets and templates, a Moving AI map, or the terrain of a Freeciv save.
[[nodiscard]] Result<CostMap> read_map(const std::filesystem::path& path, const MapOptions& options = {});

/// Writes the shape and weights. A name that ends in .tmx gets a Tiled map, which keeps thin walls too. Any
/// other gets a Moving AI map, which refuses a weight over 9.
[[nodiscard]] Result<> write_map(const std::filesystem::path& path, const CostMap& map);

/// One row of a Moving AI scenario.
struct MapQuery {
  Tile start;
  Tile goal;
  double length = 0;  ///< The optimal length that the file claims, in straight steps.
  int line = 0;       ///< Where it stands in the file, from 1.
};

/// Reads a Moving AI scenario (.scen). Refuses a row that is for a map of another size, or leaves the grid.
[[nodiscard]] Result<std::vector<MapQuery>> read_queries(const std::filesystem::path& path, const Grid& grid);

}  // namespace reeve
