// Tiled's maps, as TMX or JSON. docs/maps.md says how they are understood.
#pragma once

#include "io/legend.hpp"

namespace reeve::tiled {

/// Whether some text starts as XML or JSON does.
[[nodiscard]] bool is_document(std::string_view text);

/// `text` is the file at `path`, from whose folder its tilesets and templates are found.
[[nodiscard]] Result<DrawnMap> read(const std::filesystem::path& path, std::string_view text, Legend& legend);

/// Whether a line can bar just this step: not if it is a diagonal, or crosses a seam.
[[nodiscard]] bool can_draw(const Grid& grid, BarredStep step);

/// A TMX file that holds its own pictures.
[[nodiscard]] std::string format_map(const DrawnMap& map);

}  // namespace reeve::tiled
