#include "reeve/draw/paths.hpp"

#include <algorithm>
#include <map>

#include "base/util.hpp"
#include "draw/shapes.hpp"

namespace reeve::draw {
namespace {

constexpr Colour visited_colour{0x2f8fd8};
constexpr Colour path_colour{0xd6336c};
constexpr Colour start_colour{0x1b8a4b};

}  // namespace

void draw_paths(const Painter& painter, const CostMap& map, std::span<const Path> paths) {
  Layer<std::uint8_t> visited(map.grid());
  int visits = 0;
  for (const Path& path : paths) {
    for (const Tile tile : path.visited) visited[tile] = 1;
    visits += count(path.visited);
  }
  painter.tiles([&](Tile tile) {
    const Colour ground = weight_colour(map.weight(tile));
    return visited[tile] != 0 ? blend(ground, visited_colour, 0.45F) : ground;
  });
  draw_thin_walls(painter, map);
  draw_links(painter, map.links());
  // A search that jumps visits single tiles, which are lost on a large map.
  const bool specks = painter.view.scale < 8 && visits < map.grid().size() / 100;
  for (const Path& path : paths) {
    for (int i = 0; specks && i < count(path.visited); ++i)
      painter.mark(path.visited[i], Mark::disc, visited_colour);
  }
  draw_path_lines(painter, paths);
}

void draw_path_lines(const Painter& painter, std::span<const Path> paths) {
  for (const Path& path : paths) {
    painter.path(path.tiles, {path_colour.rgb, count(paths) > 1 ? 0.3F : 1},
                 std::max(0.2F, 4 / painter.view.scale));
    for (const int stop : path.turn_ends) painter.mark(path.tiles[stop], Mark::ring, path_colour);
  }
  if (count(paths) != 1 || paths[0].tiles.empty()) return;
  painter.mark(paths[0].tiles.front(), Mark::disc, start_colour);
  painter.mark(paths[0].tiles.back(), paths[0].status == Status::reached ? Mark::flag : Mark::ring,
               path_colour);
}

void draw_regions(const Painter& painter, const CostMap& map) {
  std::map<int, int> sizes;
  for (int index = 0; index < map.grid().size(); ++index) {
    if (const int region = map.region(map.grid().tile(index)); region >= 0) ++sizes[region];
  }
  const auto largest = std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; });
  painter.tiles([&](Tile tile) {
    const Colour ground = weight_colour(map.weight(tile));
    const int region = map.region(tile);
    return region < 0 || region == largest->first ? ground : blend(ground, player_colour(region % 8), 0.7F);
  });
  draw_thin_walls(painter, map);
}

}  // namespace reeve::draw
