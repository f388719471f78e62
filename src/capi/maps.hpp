// Grids and cost maps, as the other handles need them.
#pragma once

#include "capi/boundary.hpp"
#include "reeve/path.hpp"
#include "reeve/scout.hpp"
#include "reeve/sight.hpp"
#include "reeve/space.hpp"

struct reeve_map : reeve::capi::HandleOf<reeve::capi::Kind::map> {
  reeve_map(const reeve::Space& place, reeve::CostMap map) : space(place), costs(std::move(map)) {}

  reeve::Space space;
  reeve::CostMap costs;
  /// Where the game has said whether a tile blocks the view. Empty until it first does.
  reeve::Layer<std::optional<bool>> opaque;

  [[nodiscard]] bool blocks_view(reeve::Tile tile) const {
    const bool is_wall = costs.weight(tile) == reeve::wall;
    return opaque.size() == 0 ? is_wall : opaque[tile].value_or(is_wall);
  }
  [[nodiscard]] reeve::Opaque view_test() const {
    return [this](reeve::Tile tile) { return blocks_view(tile); };
  }
};

namespace reeve::capi {

[[nodiscard]] Space space_from(const reeve_grid* given);
[[nodiscard]] reeve_grid grid_to_c(const Grid& grid);
[[nodiscard]] int direction_from(const char* what, const Grid& grid, std::int32_t direction);
[[nodiscard]] Weight weight_from(std::int32_t weight);
/// Of an edge, a link or an overlay.
[[nodiscard]] Cost extra_from(std::int32_t cost);
[[nodiscard]] std::vector<Tile> tiles_on(const Grid& grid, std::span<const reeve_tile> tiles);
/// A layer has a number for each tile.
template <class T>
std::span<const T> layer_from(const Grid& grid, const T* layer, std::int32_t length) {
  const std::span<const T> numbers = list_from("layer", layer, length);
  if (length == grid.size()) return numbers;
  fail(REEVE_BAD_ARGUMENT, "the layer has " + std::to_string(length) + " numbers, but the map has " +
                               std::to_string(grid.width()) + " by " + std::to_string(grid.height()) +
                               " tiles");
}
/// What a search last found, which must be a path on this map.
[[nodiscard]] const Path& path_on(const reeve_map& map, const reeve_search* search);
/// A team, which must be on this map's grid.
[[nodiscard]] const ScoutTeam& team_on(const reeve_map& map, const reeve_scouts* scouts);
/// The costs of a map that must have a certain grid.
[[nodiscard]] const CostMap& costs_on(const Grid& grid, const reeve_map* map);

}  // namespace reeve::capi
