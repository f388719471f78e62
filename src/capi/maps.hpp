// Grids and cost maps, as the other handles need them.
#pragma once

#include "capi/boundary.hpp"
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
/// The costs of a map that must have a certain grid.
[[nodiscard]] const CostMap& costs_on(const Grid& grid, const reeve_map* map);

}  // namespace reeve::capi
