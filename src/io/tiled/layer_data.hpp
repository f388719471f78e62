// The tiles of a layer, in each of Tiled's encodings.
#pragma once

#include "io/tiled/document.hpp"

namespace reeve::tiled {

/// `data` names the encoding, and `holder`, which is it or one of its chunks, must have just so many tiles.
[[nodiscard]] std::vector<std::uint32_t> decode_tiles(const Document& document, Element data, Element holder,
                                                      std::size_t tiles);

[[nodiscard]] std::string to_base64(std::string_view bytes);

}  // namespace reeve::tiled
