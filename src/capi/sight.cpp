// Lines, and what can be seen along them.
#include "capi/maps.hpp"

using namespace reeve;
using namespace reeve::capi;

reeve_status reeve_grid_line(const reeve_grid* grid, reeve_tile from, reeve_tile to, reeve_tile* out,
                             int32_t capacity, int32_t* count) {
  return guarded([&] {
    const Grid shape = space_from(grid).grid;
    give(line(shape, tile_on(shape, from), tile_on(shape, to)), out, capacity, count, to_c);
  });
}

reeve_status reeve_map_set_opaque(reeve_map* map, reeve_tile tile, int32_t opaque) {
  return with(map, [&] {
    const Grid& grid = map->costs.grid();
    const Tile place = tile_on(grid, tile);
    if (map->opaque.size() == 0) map->opaque = Layer<std::optional<bool>>(grid);
    map->opaque[place] = opaque == REEVE_NONE ? std::nullopt : std::optional(opaque != 0);
  });
}

reeve_status reeve_map_in_sight(const reeve_map* map, reeve_tile from, reeve_tile to, int32_t* out) {
  return with(map, [&] {
    const Grid& grid = map->costs.grid();
    target(out) = in_sight(grid, tile_on(grid, from), tile_on(grid, to), map->view_test());
  });
}

reeve_status reeve_map_field_of_view(const reeve_map* map, reeve_tile eye, int32_t radius_squared,
                                     int32_t facing, int32_t cone, reeve_tile* out, int32_t capacity,
                                     int32_t* count) {
  return with(map, [&] {
    const Grid& grid = map->costs.grid();
    const int range = in_range("radius_squared", radius_squared, 0, std::numeric_limits<std::int32_t>::max());
    const Cone turned{direction_from("facing", grid, facing), in_range("cone", cone, 1, 360)};
    give(field_of_view(grid, tile_on(grid, eye), range, map->view_test(), turned), out, capacity, count,
         to_c);
  });
}
