#include <algorithm>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "base/util.hpp"
#include "io/drawn_map.hpp"
#include "map_argument.hpp"
#include "outputs.hpp"
#include "reeve/draw/paths.hpp"
#include "reeve/io/pictures.hpp"
#include "terminal.hpp"

namespace reeve::cli {
namespace {

struct MapArguments {
  MapArgument map;
  std::string out;
  std::string image;
  bool json = false;
};

/// Diamonds are squares, as far as moves go.
const char* shape_name(const Shape& shape) {
  constexpr std::array hexes{"hex-odd-rows", "hex-even-rows", "hex-odd-columns", "hex-even-columns"};
  const int place = static_cast<int>(shape.layout) - static_cast<int>(Layout::hex_odd_rows);
  return place < 0 ? "square" : hexes[place];
}

const char* wrap_name(const Shape& shape) {
  if (shape.wrap_x) return shape.wrap_y ? "xy" : "x";
  return shape.wrap_y ? "y" : "none";
}

auto walkable_tiles(const CostMap& map) {
  return map.grid().size() - std::ranges::count(map.weights(), wall);
}

void print_map_json(const DrawnMap& map) {
  const Grid& grid = map.costs.grid();
  const nlohmann::ordered_json report{{"width", grid.width()},
                                      {"height", grid.height()},
                                      {"shape", shape_name(grid.shape())},
                                      {"moves", grid.directions()},
                                      {"wrap", wrap_name(grid.shape())},
                                      {"walkable", walkable_tiles(map.costs)},
                                      {"regions", map.costs.regions()},
                                      {"origin", {map.origin.x, map.origin.y}},
                                      {"walls", map.conventions},
                                      {"thin_walls", barred_steps(map.costs).size()},
                                      {"notes", map.notes}};
  show("{}\n", json_text(report));
}

void print_map_table(const DrawnMap& map) {
  const Grid& grid = map.costs.grid();
  show("size      {}x{}\nshape     {}\nmoves     {}\nwrap      {}\nwalkable  {}\nregions   {}\n",
       grid.width(), grid.height(), shape_name(grid.shape()), grid.directions(), wrap_name(grid.shape()),
       walkable_tiles(map.costs), map.costs.regions());
  if (map.origin != Tile{}) show("origin    Tiled's {},{}\n", map.origin.x, map.origin.y);
  if (map.conventions.empty()) show("walls     none\n");
  for (int i = 0; i < count(map.conventions); ++i)
    show("{:10}{}\n", i == 0 ? "walls" : "", map.conventions[i]);
  if (const int barred = count(barred_steps(map.costs)); barred > 0)
    show("thin      {} steps barred, one way or both\n", barred);
  for (const std::string& note : map.notes) show("Note: {}\n", note);
}

Result<Exit> describe(const MapArguments& arguments) {
  REEVE_TRY(check_image_option(arguments.image));
  Outputs outputs;
  Result<DrawnMap> map = arguments.map.read();
  REEVE_TRY(map);
  REEVE_TRY(outputs.check({arguments.out, arguments.image}));
  const CostMap& costs = map->costs;
  outputs.write(arguments.out, [&]() -> Result<> {
    const Result<std::vector<std::string>> notes = write_drawn_map(arguments.out, *map);
    REEVE_TRY(notes);
    std::ranges::copy(*notes, std::back_inserter(map->notes));
    return {};
  });
  outputs.write(arguments.image, [&] {
    return write_picture(arguments.image, costs.grid(), [&](const draw::Painter& painter) {
      draw::draw_regions(painter, costs);
      painter.caption(arguments.map.name(),
                      fmt::format("{}x{}, walkable {}, regions {}", costs.grid().width(),
                                  costs.grid().height(), walkable_tiles(costs), costs.regions()));
    });
  });
  arguments.json ? print_map_json(*map) : print_map_table(*map);
  return outputs.exit();
}

}  // namespace

Action map_command(CLI::App& command) {
  const auto arguments = std::make_shared<MapArguments>();
  command.description("Describe, draw or convert a map");
  command.footer("Example:\n  reeve map town.tmx --image town.png -o town.map");
  arguments->map.declare(command);
  command.add_option("-o,--output", arguments->out, "Write it as a Tiled (.tmx) or Moving AI (.map) file");
  command.add_option("--image", arguments->image, "Draw it and its regions to a .png or .svg file");
  command.add_flag("--json", arguments->json, "Print one JSON object");
  return [arguments] { return describe(*arguments); };
}

}  // namespace reeve::cli
