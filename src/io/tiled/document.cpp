#include "io/tiled/document.hpp"

#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "base/spelling.hpp"
#include "io/tiled/tiled.hpp"
#include "io/words.hpp"

namespace reeve::tiled {
namespace {

constexpr std::string_view spaces = " \t\r\n";

/// Past any byte order mark, and the zeros of UTF-16.
char first_sign(std::string_view text) {
  using namespace std::string_view_literals;
  const std::size_t at = text.find_first_not_of(" \t\r\n\xEF\xBB\xBF\xFF\xFE\0"sv);
  return at == std::string_view::npos ? '\0' : text[at];
}

std::string_view trimmed(std::string_view word) {
  word.remove_prefix(std::min(word.find_first_not_of(spaces), word.size()));
  return word.substr(0, word.find_last_not_of(spaces) + 1);
}

struct DepthGauge : pugi::xml_tree_walker {
  Element too_deep;

  bool for_each(Element& node) override {
    if (depth() >= limits::nesting && node.type() == pugi::node_element) too_deep = node;
    return too_deep.empty();
  }
};

}  // namespace

bool is_document(std::string_view text) { return first_sign(text) == '<' || first_sign(text) == '{'; }

Document::Document(std::filesystem::path path, std::string_view text)
    : path_(std::move(path)), json_(first_sign(text) == '{') {
  if (!json_) {
    parse_xml(text);
  } else if (const Result<> parsed = parse_json(text, tree_.append_child("json")); !parsed) {
    throw Fault{{parsed.error().cause, path_.string(), parsed.error().line}};
  }
}

void Document::parse_xml(std::string_view text) {
  const pugi::xml_parse_result parsed = tree_.load_buffer(text.data(), text.size());
  // The parser's offsets are in UTF-8, where a line of UTF-16 is about half as long.
  const bool wide = parsed.encoding == pugi::encoding_utf16_le || parsed.encoding == pugi::encoding_utf16_be;
  for (std::size_t at = text.find('\n'); at != std::string_view::npos; at = text.find('\n', at + 1))
    line_ends_.push_back(static_cast<std::uint32_t>(wide ? at / 2 + 2 : at));
  if (!parsed) throw Fault{{fmt::format("bad XML: {}", parsed.description()), path_, line_at(parsed.offset)}};
  if (DepthGauge gauge; !tree_.traverse(gauge))
    fail(gauge.too_deep, fmt::format("elements are nested past the limit of {}", limits::nesting));
}

Element Document::root(std::string_view kind) const {
  const Element root = tree_.document_element();
  const std::string_view found = json_ ? root.attribute("type").value() : root.name();
  if (found != kind && !found.empty())
    fail(root, fmt::format("this is not a Tiled {}, but {}", kind, in_quotes(found)));
  return root;
}

double Document::number_in(Element element, const char* key, std::string_view word, double most) const {
  word = trimmed(word);
  double value = 0;
  const auto [end, fault] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (fault == std::errc::invalid_argument || end != word.data() + word.size() || std::isnan(value))
    fail(element, fmt::format("\"{}\" needs a number, not {}", key, in_quotes(word)));
  if (fault != std::errc() || std::abs(value) > most)
    fail(element, fmt::format("\"{}\" is {:.40}, past the limit of {:.0f}", key, word, most));
  return value;
}

double Document::number(Element element, const char* key, double otherwise) const {
  const std::string_view word = element.attribute(key).value();
  return word.empty() ? otherwise : number_in(element, key, word, farthest);
}

std::int64_t Document::whole(Element element, const char* key, std::int64_t low, std::int64_t high,
                             std::optional<std::int64_t> otherwise) const {
  const std::string_view word = element.attribute(key).value();
  if (word.empty() && otherwise) return *otherwise;
  if (word.empty()) fail(element, fmt::format("\"{}\" is missing", key));
  const double value = number_in(element, key, word, 1e15);
  if (value != std::floor(value))
    fail(element, fmt::format("\"{}\" needs a whole number, not {}", key, value));
  const auto number = static_cast<std::int64_t>(value);
  if (number < low || number > high)
    fail(element, fmt::format("\"{}\" is {}, outside the limit of {} to {}", key, number, low, high));
  return number;
}

std::vector<double> Document::numbers(Element element, const char* key) const {
  std::vector<double> values;
  for (std::string_view rest = trimmed(element.attribute(key).value()); !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find_first_of(", \t\r\n"));
    values.push_back(word.empty() ? -1 : number_in(element, key, word, farthest));
    rest = trimmed(rest.substr(word.size()));
    if (rest.starts_with(',')) rest = trimmed(rest.substr(1));
  }
  return values;
}

int Document::choice(Element element, const char* key, const std::vector<std::string>& words) const {
  const std::string_view word = trimmed(element.attribute(key).value());
  if (word.empty()) return 0;
  if (!contains(words, word)) fail(element, unknown_name(key, printable(word.substr(0, 40)), words));
  return static_cast<int>(std::ranges::find(words, word) - words.begin());
}

int Document::line_at(std::ptrdiff_t offset) const {
  return 1 + static_cast<int>(std::ranges::lower_bound(line_ends_, offset) - line_ends_.begin());
}

int Document::line(Element element) const {
  return json_ ? element.attribute(line_key).as_int() : line_at(element.offset_debug());
}

void Document::fail(Element element, const std::string& cause) const {
  throw Fault{{cause, path_.string(), line(element)}};
}

}  // namespace reeve::tiled
