// All that Reeve takes from a map file of any format. docs/maps.md is the reference.
#pragma once

#include <string>
#include <vector>

#include "reeve/io/maps.hpp"
#include "reeve/world.hpp"

namespace reeve {

/// What a map calls a tile. Each name may turn out to be a terrain or a feature of some rules.
struct Label {
  std::vector<std::string> names;  ///< The likeliest first.
  int from_legend = 0;             ///< A legend gave so many of the first, which the rules must know,
  int legend_line = 0;             ///< and the first of all on this line.
  friend auto operator<=>(const Label&, const Label&) = default;
};

/// An object that may turn out to be a city, a unit or a feature.
struct Piece {
  std::string kind;
  std::string name;
  Tile tile;  ///< Perhaps off the map.
  std::string owner;
  std::string size;
  bool unit = false;  ///< It is said to be one, so the rules must know its kind.
  int line = 0;
};

struct DrawnMap {
  CostMap costs;
  std::vector<Label> labels{1};              ///< The first is empty.
  std::vector<Layer<std::uint16_t>> strata;  ///< Of labels, from the bottom up.
  std::vector<Piece> pieces;
  std::vector<std::string> conventions;  ///< Each way in which the file marks walls.
  std::vector<std::string> notes;        ///< What else its user should hear.
  Tile origin;                           ///< What the file calls the tile 0,0.
};

[[nodiscard]] Shape overridden(Shape shape, const MapOptions& options);

[[nodiscard]] Result<DrawnMap> read_drawn_map(const std::filesystem::path& path, const MapOptions& options);

/// Returns notes on what the format cannot hold.
[[nodiscard]] Result<std::vector<std::string>> write_drawn_map(const std::filesystem::path& path,
                                                               const DrawnMap& map);

/// The public `read_land` with notes for the user.
[[nodiscard]] Result<std::optional<World>> read_land(const std::filesystem::path& path, const Rules& rules,
                                                     const MapOptions& options,
                                                     std::vector<std::string>& notes);

/// A step that a thin wall or a ledge forbids.
struct BarredStep {
  Tile from;
  Tile to;
  bool one_way = false;  ///< The step back is allowed. Otherwise that is not listed too.
};
[[nodiscard]] std::vector<BarredStep> barred_steps(const CostMap& map);

}  // namespace reeve
