// Pictures of cost maps and of the searches on them. The caller adds the caption.
#pragma once

#include <span>

#include "reeve/draw/painter.hpp"
#include "reeve/path.hpp"

namespace reeve::draw {

/// The map, then the tiles that the searches listed as visited, then the paths with their ends and turn ends.
void draw_paths(const Painter& painter, const CostMap& map, std::span<const Path> paths);
/// The paths alone, to go over a game's own map.
void draw_path_lines(const Painter& painter, std::span<const Path> paths);

/// The map, with every region but the largest in a colour of its own.
void draw_regions(const Painter& painter, const CostMap& map);

}  // namespace reeve::draw
