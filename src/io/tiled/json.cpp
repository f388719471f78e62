// JSON as elements. An object is an element named by its key, a value is an attribute, a list of objects is a
// run of elements, and a list of values is one attribute with commas between them.
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "io/tiled/document.hpp"
#include "io/words.hpp"

namespace reeve::tiled {
namespace {

/// Counts the lines that the parser has passed, which it tells nobody but in an error.
struct LineCounter {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  const char* at;
  int* line;

  char operator*() const { return *at; }
  LineCounter& operator++() {
    *line += *at++ == '\n' ? 1 : 0;
    return *this;
  }
  friend bool operator==(LineCounter, LineCounter) = default;
};

/// What the XML calls a list's items, and the element that it wraps them in, if any.
std::pair<std::string, const char*> xml_names(const std::string& list) {
  static const std::map<std::string, std::pair<std::string, const char*>> names{
      {"layers", {"layer", nullptr}},
      {"tilesets", {"tileset", nullptr}},
      {"objects", {"object", nullptr}},
      {"tiles", {"tile", nullptr}},
      {"chunks", {"chunk", nullptr}},
      {"wangtiles", {"wangtile", nullptr}},
      {"colors", {"wangcolor", nullptr}},
      {"cornercolors", {"wangcornercolor", nullptr}},
      {"edgecolors", {"wangedgecolor", nullptr}},
      {"properties", {"property", "properties"}},
      {"wangsets", {"wangset", "wangsets"}},
      {"terrains", {"terrain", "terraintypes"}}};
  const auto found = names.find(list);
  return found != names.end() ? found->second : std::pair(list, nullptr);
}

/// The parser calls the public functions as it goes, so no tree of its own is ever built.
class TreeBuilder {
 public:
  explicit TreeBuilder(Element root) : root_(root) {}

  Error error{.line = 1};

  bool null() { return value(""); }
  bool boolean(bool truth) { return value(truth ? "true" : "false"); }
  bool number_integer(std::int64_t number) { return value(std::to_string(number)); }
  bool number_unsigned(std::uint64_t number) { return value(std::to_string(number)); }
  bool number_float(double /*number*/, const std::string& text) { return value(text); }
  bool string(const std::string& text) { return value(text); }
  static bool binary(const nlohmann::json::binary_t& /*bytes*/) { return true; }

  bool key(const std::string& name) {
    open_.back().key = name.substr(0, longest_key);
    return true;
  }

  bool start_object(std::size_t /*size*/) {
    Element element = open_.empty() ? root_ : open_.back().element.append_child(open_.back().key.c_str());
    element.append_attribute(line_key) = error.line;
    return enter({element});
  }

  bool end_object() {
    Element element = open_.back().element;
    const std::string_view type = element.attribute("type").value();
    if (element.name() == std::string_view("layer") && type != "tilelayer" && !type.empty())
      element.set_name(type.data());
    open_.pop_back();
    return true;
  }

  bool start_array(std::size_t /*size*/) {
    const auto [item, wrapper] = xml_names(open_.back().key);
    Element parent = open_.back().element;
    return enter({wrapper != nullptr ? parent.append_child(wrapper) : parent, item, ""});
  }

  bool end_array() {
    std::string values = *std::move(open_.back().values);
    open_.pop_back();
    if (values.empty()) return true;
    values.pop_back();
    return value(values);
  }

  bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const std::exception& fault) {
    const std::string_view words = fault.what();
    const std::size_t cause = words.find(words.find(" - ") != std::string_view::npos ? " - " : "] ");
    error.cause = "bad JSON:" + printable(words.substr(words.find(' ', cause + 1), 120));
    return false;
  }

 private:
  /// Each item of a list gets a copy of its key.
  static constexpr int longest_key = 100;

  struct Open {
    Element element;
    std::string key;
    std::optional<std::string> values;  ///< Only a list has them.
  };

  bool enter(Open inner) {
    open_.push_back(std::move(inner));
    if (count(open_) <= limits::nesting) return true;
    error.cause = fmt::format("values are nested past the limit of {}", limits::nesting);
    return false;
  }

  bool value(const std::string& text) {
    Open& top = open_.back();
    if (top.values) {
      top.values->append(text).push_back(',');
    } else {
      top.element.append_attribute(top.key.c_str()) = text.c_str();
    }
    return true;
  }

  Element root_;
  std::vector<Open> open_;
};

}  // namespace

Result<> parse_json(std::string_view text, Element root) {
  TreeBuilder builder(root);
  int* const line = &builder.error.line;
  if (nlohmann::json::sax_parse(LineCounter{text.data(), line}, LineCounter{text.data() + text.size(), line},
                                &builder))
    return {};
  return builder.error;
}

}  // namespace reeve::tiled
