#include "text/map_form.hpp"

#include "world/fields/layers.hpp"
#include "world/fields/state.hpp"

namespace reeve {

void opening_form(Form& form, const std::string& kind, int format, Grid& grid) {
  std::string stated = kind;
  form.text("kind", stated);
  form.format(format);
  form.require("grid");
  form.table("grid", [&](Form& table) {
    Shape shape = grid.shape();
    table.require("width");
    table.require("height");
    shape_fields(table, shape);
    if (table.reading() && !table.failed()) grid = *Grid::create(shape);
  });
}

MapData MapData::of(const CostMap& map) {
  const Grid& grid = map.grid();
  MapData data{.settings = map.settings(), .weights = map.weights(), .links = map.links()};
  const auto note = [&](Layer<std::uint8_t>& layer, Tile tile, int value) {
    if (value == 0) return;
    if (layer.size() == 0) layer = Layer<std::uint8_t>(grid);
    layer[tile] = static_cast<std::uint8_t>(value);
  };
  for (int index = 0; index < grid.size(); ++index) {
    const Tile tile = grid.tile(index);
    note(data.ways, tile, static_cast<int>(map.way(tile)));
    note(data.ends_turn, tile, int{map.ends_turn(tile)});
    for (int direction = 0; direction < grid.directions(); ++direction) {
      if (const Cost extra = map.edge(tile, direction); extra != 0)
        data.edges.push_back({tile, direction, extra == impassable ? -1 : extra});
    }
  }
  return data;
}

CostMap MapData::build(const Grid& grid) const {
  CostMap map(grid, settings, weights);
  for (int index = 0; index < ways.size(); ++index)
    map.set_way(grid.tile(index), static_cast<Way>(ways[index]));
  for (int index = 0; index < ends_turn.size(); ++index)
    map.set_ends_turn(grid.tile(index), ends_turn[index] != 0);
  for (const auto& [from, direction, extra] : edges)
    map.set_edge(from, direction, extra < 0 ? impassable : extra, Travel::one_way);
  for (const Link& link : links) map.set_link(link.from, link.to, link.cost, Travel::one_way);
  return map;
}

void cost_map_form(Form& form, MapData& map, const Grid& grid) {
  constexpr int largest_size = 64;
  CostSettings& settings = map.settings;
  corners_fields(form, settings.corners, settings.diagonals_cost_more);
  form.number("road_step", settings.road_step, 0, largest_extra);
  form.number("rail_step", settings.rail_step, 0, settings.road_step);
  form.number("unit_size", settings.unit_size, 1, largest_size);
  form.require("weights");
  runs_fields(form, "weights", map.weights, grid);
  runs_fields(form, "ways", map.ways, grid);
  if (std::ranges::any_of(map.ways, [](int way) { return way > static_cast<int>(Way::rail); }))
    form.refuse("ways", "a way is 0 for none, 1 for a road or 2 for a rail");
  runs_fields(form, "ends_turn", map.ends_turn, grid);
  form.list("edge", map.edges, most_int, [&](Form& entry, MapData::Edge& edge) {
    entry.tile("from", edge.from, grid);
    entry.require("direction");
    entry.number("direction", edge.direction, 0, grid.directions() - 1);
    entry.number("extra", edge.extra, -1, largest_extra);
  });
  links_fields(form, map.links, grid);
}

}  // namespace reeve
