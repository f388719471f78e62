#include "reeve/io/maps.hpp"

#include <fmt/format.h>

#include "base/util.hpp"
#include "grid/lattice.hpp"
#include "io/freeciv/costs.hpp"
#include "io/moving_ai.hpp"
#include "io/tiled/tiled.hpp"
#include "io/words.hpp"
#include "path/tables.hpp"
#include "reeve/io/files.hpp"

namespace reeve {
namespace {

template <class T>
Result<T> blaming(const std::filesystem::path& path, Result<T> result) {
  if (result || !result.error().file.empty()) return result;
  return Error{result.error().cause, path.string(), result.error().line};
}

Result<DrawnMap> reshaped(Result<DrawnMap> map, const MapOptions& options) {
  REEVE_TRY(map);
  const Result<Grid> grid = Grid::create(overridden(map->costs.grid().shape(), options));
  REEVE_TRY(grid);
  if (*grid == map->costs.grid()) return map;
  CostMap costs(*grid, map->costs.settings(), map->costs.weights());
  for (const auto [from, to, one_way] : barred_steps(map->costs)) {
    if (const std::optional<int> direction = grid->direction(from, to))
      costs.set_edge(from, *direction, impassable, one_way ? Travel::one_way : Travel::both_ways);
  }
  map->costs = std::move(costs);
  return map;
}

Result<DrawnMap> read_any_format(const std::filesystem::path& path, Legend& legend) {
  const Result<std::string> text = read_file(path);
  REEVE_TRY(text);
  if (tiled::is_document(*text)) return tiled::read(path, *text, legend);
  if (!freeciv::is_save(*text)) return moving_ai::parse_map(*text, legend);
  if (legend.file.empty()) return freeciv::read_costs(path);
  return Error{"a legend is for Tiled and Moving AI maps, and this is a Freeciv save"};
}

/// What a name says of the format, without the ending of a compressed file.
std::string format_of(const std::filesystem::path& path) {
  const std::string last = folded(path.extension().string());
  return contains(std::array{".gz", ".xz", ".bz2", ".zst"}, last) ? format_of(path.stem()) : last;
}

}  // namespace

std::vector<BarredStep> barred_steps(const CostMap& map) {
  std::vector<BarredStep> steps;
  if (!map.tables().graph.has_edges_or_links()) return steps;
  const Grid& grid = map.grid();
  for (int index = 0; index < grid.size(); ++index) {
    const Tile from = grid.tile(index);
    for (int direction = 0; direction < grid.directions(); ++direction) {
      if (map.edge(from, direction) != impassable) continue;
      const Tile to = *grid.step(from, direction);
      const bool one_way = map.edge(to, grid.opposite(direction)) != impassable;
      if (one_way || from < to) steps.push_back({from, to, one_way});
    }
  }
  return steps;
}

Shape overridden(Shape shape, const MapOptions& options) {
  const bool hex = is_hex(shape.layout);
  if (options.moves == Moves::hex) {
    if (!hex) shape.layout = Layout::hex_odd_rows;
  } else if (options.moves) {
    if (hex) shape.layout = Layout::square;
    shape.diagonals = options.moves == Moves::eight;
  }
  if (options.wrap) {
    shape.wrap_x = options.wrap == Wrap::x || options.wrap == Wrap::xy;
    shape.wrap_y = options.wrap == Wrap::y || options.wrap == Wrap::xy;
  }
  return shape;
}

Result<DrawnMap> read_drawn_map(const std::filesystem::path& path, const MapOptions& options) {
  Result<Legend> legend = read_legend(options.legend);
  REEVE_TRY(legend);
  Result<DrawnMap> map = blaming(path, reshaped(read_any_format(path, *legend), options));
  if (map) std::ranges::copy(legend->unused(), std::back_inserter(map->notes));
  return map;
}

Result<CostMap> read_map(const std::filesystem::path& path, const MapOptions& options) {
  Result<DrawnMap> map = read_drawn_map(path, options);
  REEVE_TRY(map);
  return std::move(map->costs);
}

Result<std::vector<std::string>> write_drawn_map(const std::filesystem::path& path, const DrawnMap& map) {
  const std::string format = format_of(path);
  if (format == ".tmj" || format == ".json") return Error{"Reeve writes .map and .tmx", path.string()};
  const Result<std::string> text =
      blaming(path, format == ".tmx" ? tiled::format_map(map) : moving_ai::format_map(map.costs));
  REEVE_TRY(text);
  REEVE_TRY(write_file(path, *text));
  const auto lost = std::ranges::count_if(barred_steps(map.costs), [&](BarredStep step) {
    return format != ".tmx" || !tiled::can_draw(map.costs.grid(), step);
  });
  if (lost == 0) return std::vector<std::string>();
  return std::vector{fmt::format("{} cannot hold {} of the thin walls and one-way steps, and leaves them out",
                                 path.filename().string(), lost)};
}

Result<> write_map(const std::filesystem::path& path, const CostMap& map) {
  REEVE_TRY(write_drawn_map(path, {map}));
  return {};
}

Result<std::vector<MapQuery>> read_queries(const std::filesystem::path& path, const Grid& grid) {
  const Result<std::string> text = read_file(path);
  REEVE_TRY(text);
  return blaming(path, moving_ai::parse_queries(*text, grid));
}

}  // namespace reeve
