#include "capi/maps.hpp"

#include <cmath>
#include <ranges>

#include "grid/body.hpp"

using namespace reeve;
using namespace reeve::capi;

namespace {

static_assert(counts_up(Layout::square, Layout::diamond_odd_rows, Layout::diamond_even_rows,
                        Layout::diamond_odd_columns, Layout::diamond_even_columns, Layout::hex_odd_rows,
                        Layout::hex_even_rows, Layout::hex_odd_columns, Layout::hex_even_columns));
static_assert(counts_up(Corners::never_cut, Corners::past_one_wall, Corners::always_cut));
static_assert(counts_up(Way::none, Way::road, Way::rail) && counts_up(wall, plain));
static_assert(REEVE_STRAIGHT_STEP == straight_step && REEVE_DIAGONAL_STEP == diagonal_step &&
              REEVE_LARGEST_COST == largest_extra);

constexpr int largest_unit = 64;
constexpr int most_landmarks = 64;
constexpr double farthest = 1e15;

constexpr reeve_map_settings usual_map_settings{
    .diagonals_cost_more = CostSettings{}.diagonals_cost_more,
    .corners = static_cast<int>(CostSettings{}.corners),
    .road_step = CostSettings{}.road_step,
    .rail_step = CostSettings{}.rail_step,
    .unit_size = CostSettings{}.unit_size,
};

CostSettings cost_settings_from(const reeve_map_settings& given) {
  return {.corners = up_to("corners", given.corners, Corners::always_cut),
          .diagonals_cost_more = given.diagonals_cost_more != 0,
          .road_step = in_range("road_step", given.road_step, 0, largest_extra),
          .rail_step = in_range("rail_step", given.rail_step, 0, given.road_step),
          .unit_size = in_range("unit_size", given.unit_size, 1, largest_unit)};
}

Position position_from(reeve_position position) {
  require(std::abs(position.x) <= farthest && std::abs(position.y) <= farthest,
          "a position's x and y must be numbers from -1e15 to 1e15");
  return {position.x, position.y};
}

Travel travel_from(std::int32_t one_way) { return one_way != 0 ? Travel::one_way : Travel::both_ways; }

Tile tile_of(const reeve_map* map, reeve_tile tile) { return tile_on(map->costs.grid(), tile); }

}  // namespace

namespace reeve::capi {

Space space_from(const reeve_grid* given) {
  const reeve_grid grid = over(grid_to_c({}), given, "grid");
  const int wrap = in_range("wrap", grid.wrap, 0, REEVE_WRAP_X | REEVE_WRAP_Y);
  const Shape shape{.width = grid.width,
                    .height = grid.height,
                    .layout = up_to("layout", grid.layout, Layout::hex_even_columns),
                    .diagonals = grid.diagonals != 0,
                    .wrap_x = (wrap & REEVE_WRAP_X) != 0,
                    .wrap_y = (wrap & REEVE_WRAP_Y) != 0};
  require(grid.tile_size >= 1e-9 && grid.tile_size <= 1e9, "tile_size must be from 1e-9 to 1e9");
  return {or_fail(Grid::create(shape), REEVE_BAD_ARGUMENT), position_from(grid.origin), grid.tile_size};
}

reeve_grid grid_to_c(const Grid& grid) {
  const Shape& shape = grid.shape();
  return {.width = shape.width,
          .height = shape.height,
          .layout = static_cast<int>(shape.layout),
          .wrap = (shape.wrap_x ? REEVE_WRAP_X : 0) | (shape.wrap_y ? REEVE_WRAP_Y : 0),
          .diagonals = shape.diagonals,
          .tile_size = 1};
}

int direction_from(const char* what, const Grid& grid, std::int32_t direction) {
  return in_range(what, direction, 0, grid.directions() - 1);
}

Weight weight_from(std::int32_t weight) {
  return in_range<Weight>("weight", weight, wall, std::numeric_limits<Weight>::max());
}

Cost extra_from(std::int32_t cost) {
  return cost == REEVE_NONE ? impassable : in_range("cost", cost, REEVE_NONE, largest_extra);
}

std::vector<Tile> tiles_on(const Grid& grid, std::span<const reeve_tile> tiles) {
  std::vector<Tile> all;
  for (const reeve_tile tile : tiles) all.push_back(tile_on(grid, tile));
  return all;
}

const CostMap& costs_on(const Grid& grid, const reeve_map* map) {
  require(checked(map).costs.grid() == grid, "the map's grid is not that of the first map");
  return map->costs;
}

}  // namespace reeve::capi

reeve_status reeve_grid_init(reeve_grid* out, int32_t size) { return init(out, size, grid_to_c({})); }

reeve_status reeve_grid_centre(const reeve_grid* grid, reeve_tile tile, reeve_position* out) {
  return guarded([&] {
    const Space space = space_from(grid);
    const Position centre = space.centre(tile_on(space.grid, tile));
    target(out) = {centre.x, centre.y};
  });
}

reeve_status reeve_grid_tile_at(const reeve_grid* grid, reeve_position position, reeve_tile* out) {
  return guarded([&] {
    const std::optional<Tile> tile = space_from(grid).tile_at(position_from(position));
    if (!tile) fail(REEVE_NOT_FOUND, "the position is off the map");
    target(out) = to_c(*tile);
  });
}

reeve_status reeve_grid_neighbours(const reeve_grid* grid, reeve_tile tile, reeve_tile* out, int32_t capacity,
                                   int32_t* count) {
  return guarded([&] {
    const Grid shape = space_from(grid).grid;
    const Neighbours around = shape.neighbours(tile_on(shape, tile));
    give(std::span(around.begin(), around.end()), out, capacity, count,
         [](const Neighbours::Entry& next) { return to_c(next.tile); });
  });
}

reeve_status reeve_grid_direction(const reeve_grid* grid, reeve_tile from, reeve_tile to, int32_t* out) {
  return guarded([&] {
    const Grid shape = space_from(grid).grid;
    const std::optional<int> direction = shape.direction(tile_on(shape, from), tile_on(shape, to));
    require_pointer(out, "out");
    if (!direction) fail(REEVE_NOT_FOUND, "the tiles are not neighbours");
    *out = *direction;
  });
}

reeve_status reeve_grid_step(const reeve_grid* grid, reeve_tile from, int32_t direction, reeve_tile* out) {
  return guarded([&] {
    const Grid shape = space_from(grid).grid;
    const std::optional<Tile> next =
        shape.step(tile_on(shape, from), direction_from("direction", shape, direction));
    if (!next) fail(REEVE_NOT_FOUND, "the step leads off the map");
    target(out) = to_c(*next);
  });
}

reeve_status reeve_grid_covered(const reeve_grid* grid, reeve_tile tile, int32_t unit_size, reeve_tile* out,
                                int32_t capacity, int32_t* count) {
  return guarded([&] {
    const Grid shape = space_from(grid).grid;
    std::vector<Tile> tiles;
    for_each_under(shape, tile_on(shape, tile), in_range("unit_size", unit_size, 1, largest_unit),
                   [&](Tile part) { tiles.push_back(part); });
    give(tiles, out, capacity, count, to_c);
  });
}

reeve_status reeve_map_settings_init(reeve_map_settings* out, int32_t size) {
  return init(out, size, usual_map_settings);
}

reeve_status reeve_map_create(const reeve_grid* grid, const reeve_map_settings* settings,
                              const uint8_t* weights, int32_t count, reeve_map** out) {
  return create(out, [&] {
    const Space space = space_from(grid);
    const CostSettings moves = cost_settings_from(settings_over(usual_map_settings, settings));
    require(count == 0 || count == space.grid.size(), "there must be a weight for each tile, or none");
    Layer<Weight> ground(space.grid, plain);
    std::ranges::copy(list_from("weights", weights, count), ground.begin());
    return std::make_shared<reeve_map>(space, CostMap(space.grid, moves, ground));
  });
}

reeve_status reeve_map_set_weight(reeve_map* map, reeve_tile tile, int32_t weight) {
  return with(map, [&] { map->costs.set_weight(tile_of(map, tile), weight_from(weight)); });
}

reeve_status reeve_map_get_weight(const reeve_map* map, reeve_tile tile, int32_t* out) {
  return with(map, [&] { target(out) = map->costs.weight(tile_of(map, tile)); });
}

reeve_status reeve_map_set_weights(reeve_map* map, const uint8_t* weights, int32_t count) {
  return with(map, [&] {
    const Grid& grid = map->costs.grid();
    const std::span<const Weight> given = layer_from(grid, weights, count);
    for (int index = 0; index < count; ++index) map->costs.set_weight(grid.tile(index), given[index]);
  });
}

reeve_status reeve_map_get_weights(const reeve_map* map, uint8_t* out, int32_t capacity, int32_t* count) {
  return with(map, [&] {
    const Grid& grid = map->costs.grid();
    give(std::views::iota(0, grid.size()), out, capacity, count,
         [&](int index) { return map->costs.weight(grid.tile(index)); });
  });
}

reeve_status reeve_map_grid(const reeve_map* map, reeve_grid* out, int32_t size) {
  return with(map, [&] {
    reeve_grid grid = grid_to_c(map->space.grid);
    grid.origin = {map->space.origin.x, map->space.origin.y};
    grid.tile_size = map->space.tile_size;
    fill(out, size, grid);
  });
}

reeve_status reeve_map_set_way(reeve_map* map, reeve_tile tile, int32_t way) {
  return with(map, [&] { map->costs.set_way(tile_of(map, tile), up_to("way", way, Way::rail)); });
}

reeve_status reeve_map_set_ends_turn(reeve_map* map, reeve_tile tile, int32_t ends_turn) {
  return with(map, [&] { map->costs.set_ends_turn(tile_of(map, tile), ends_turn != 0); });
}

reeve_status reeve_map_set_edge(reeve_map* map, reeve_tile from, reeve_tile to, int32_t cost,
                                int32_t one_way) {
  return with(map, [&] {
    const Tile here = tile_of(map, from);
    const std::optional<int> direction = map->costs.grid().direction(here, tile_of(map, to));
    require(direction.has_value(), "an edge's tiles must be neighbours");
    map->costs.set_edge(here, *direction, extra_from(cost), travel_from(one_way));
  });
}

reeve_status reeve_map_set_link(reeve_map* map, reeve_tile from, reeve_tile to, int32_t cost,
                                int32_t one_way) {
  return with(map, [&] {
    map->costs.set_link(tile_of(map, from), tile_of(map, to), extra_from(cost), travel_from(one_way));
  });
}

reeve_status reeve_map_set_landmarks(reeve_map* map, int32_t landmarks) {
  return with(map, [&] { map->costs.set_landmarks(in_range("landmarks", landmarks, 0, most_landmarks)); });
}

reeve_status reeve_map_region(const reeve_map* map, reeve_tile tile, int32_t* out) {
  return with(map, [&] { target(out) = map->costs.region(tile_of(map, tile)); });
}

reeve_status reeve_map_snap(const reeve_map* map, reeve_position position, reeve_tile* out) {
  return with(map, [&] {
    const std::optional<Tile> tile = map->space.snap(map->costs, position_from(position));
    if (!tile) fail(REEVE_NOT_FOUND, "the map has no walkable tile");
    target(out) = to_c(*tile);
  });
}
