#include "text/seal.hpp"

namespace reeve {
namespace {

constexpr const char* title_end = " saved by Reeve.";

/// Of everything but white space, which editors and version control may change.
std::string checksum(std::string_view text) {
  std::uint64_t sum = 0;
  for (const char letter : text) {
    if (static_cast<unsigned char>(letter) > ' ') sum = mix(sum, static_cast<unsigned char>(letter));
  }
  return std::to_string(sum);
}

std::string_view after_line(std::string_view text, int line) {
  for (; line > 0; --line) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return text;
}

Error damaged(const Error& error) { return {"the save is damaged: " + error.cause, error.file, error.line}; }

}  // namespace

std::string sealed_text(std::string_view what, const Form::Body& body) {
  const std::string text = to_toml(Form::write(body));
  return "# " + std::string(what) + title_end + "\nchecksum = \"" + checksum(text) + "\"\n" + text;
}

Result<Node> parse_saved_document(std::string_view text, const std::string& file) {
  Result<Node> document = parse_toml(text, file);
  if (!document && text.find(title_end) != std::string_view::npos) return damaged(document.error());
  return document;
}

Result<> read_sealed(const Node& document, std::string_view text, const std::string& file, int current,
                     const Form::Body& body) {
  const Node* stated = nullptr;
  Result<> read = Form::read(document, file, [&](Form& form) {
    stated = form.take("checksum", Node::Kind::text);
    body(form);
  });
  const Node* format = document.find("format");
  const bool later = format != nullptr && format->number > current;
  if (later || stated == nullptr || stated->text == checksum(after_line(text, stated->line))) return read;
  return damaged(
      read ? Error{"it does not match its checksum. If you edited it, delete this line", file, stated->line}
           : read.error());
}

std::string kind_of(const Node& document) {
  const Node* kind = document.find("kind");
  return kind != nullptr && (kind->text == "traffic" || kind->text == "scouts") ? kind->text : "";
}

Result<> require_kind(const Node& document, const std::string& kind, const std::string& file) {
  if (kind_of(document) == kind) return {};
  const Node* stated = document.find("kind");
  return Error{"this is no save of " + kind + ", which would say kind = \"" + kind + "\"", file,
               stated != nullptr ? stated->line : 1};
}

}  // namespace reeve
