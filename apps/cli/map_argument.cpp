#include "map_argument.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "base/util.hpp"
#include "memory.hpp"
#include "terminal.hpp"

namespace reeve::cli {

void MapArgument::declare(CLI::App& command) {
  command.add_option("MAP", path, "A Tiled map (.tmx, .tmj), a Moving AI map or a Freeciv save")->required();
  command.add_option("--moves", moves, "Neighbours of a tile, in place of the map's own")
      ->check(CLI::IsMember({"4", "8", "hex"}))
      ->capture_default_str();
  command.add_option("--wrap", wrap, "Join the map's opposite edges")->check(CLI::IsMember({"x", "y", "xy"}));
  command.add_option("--legend", legend, "A file that says what the map's layers, classes or letters mean");
}

Result<DrawnMap> MapArgument::read() const {
  blame_memory_on("the map " + path);
  Result<DrawnMap> map = read_drawn_map(path, options());
  if (map) blame_memory_on(size_of(map->costs.grid()));
  return map;
}

Result<CostMap> MapArgument::load() const {
  Result<DrawnMap> map = read();
  REEVE_TRY(map);
  for (const std::string& note : map->notes) show_note(note);
  if (map->origin != Tile{})
    show_note(fmt::format("the tile 0,0 is Tiled's {},{}", map->origin.x, map->origin.y));
  return std::move(map->costs);
}

std::string MapArgument::name() const { return std::filesystem::path(path).filename().string(); }

std::string size_of(const Grid& grid) { return fmt::format("a map of {}x{}", grid.width(), grid.height()); }

Result<Tile> parse_tile_on(const Grid& grid, const std::string& what, const std::string& text) {
  Result<Tile> tile = parse_tile(text);
  if (!tile || grid.contains(*tile)) return tile;
  return Error{
      fmt::format("the {} {} is off the map, which is {}x{}", what, text, grid.width(), grid.height())};
}

}  // namespace reeve::cli
