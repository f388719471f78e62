// The saved game. docs/saves.md is its reference.
#pragma once

#include "reeve/world.hpp"
#include "text/forms.hpp"
#include "text/seal.hpp"

namespace reeve {

[[nodiscard]] bool is_save(const Node& document);
/// `text` is what the document was parsed from.
[[nodiscard]] Result<World> read_save(const Node& document, std::string_view text, const std::string& file);

}  // namespace reeve
