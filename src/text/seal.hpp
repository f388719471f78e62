// What every kind of save has: a title, and a checksum that a person who edits the file may delete.
#pragma once

#include "text/form.hpp"

namespace reeve {

/// `what` is as in "A game".
[[nodiscard]] std::string sealed_text(std::string_view what, const Form::Body& body);

/// `parse_toml`, with an error that says so if the text was once a save.
[[nodiscard]] Result<Node> parse_saved_document(std::string_view text, const std::string& file);

/// `Form::read` with the checksum, which is left alone if the format is later than `current`. `text` is what
/// the document was parsed from.
[[nodiscard]] Result<> read_sealed(const Node& document, std::string_view text, const std::string& file,
                                   int current, const Form::Body& body);

/// "traffic" or "scouts" for a save of just that, and otherwise empty.
[[nodiscard]] std::string kind_of(const Node& document);
[[nodiscard]] Result<> require_kind(const Node& document, const std::string& kind, const std::string& file);

}  // namespace reeve
