// One of Tiled's files as a tree of elements. JSON is read into the shape of the XML, so one reader serves
// both.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include <pugixml.hpp>

#include "io/fault.hpp"

namespace reeve::tiled {

using Element = pugi::xml_node;

/// The attribute in which an element that came from JSON keeps its line.
inline constexpr const char* line_key = " line";
/// The largest size of a number of pixels or tiles.
inline constexpr int farthest = 100'000'000;

/// Every function throws a `Fault` for bad data.
class Document {
 public:
  Document(std::filesystem::path path, std::string_view text);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  /// It must be a "map", a "tileset" or a "template", as asked.
  [[nodiscard]] Element root(std::string_view kind) const;

  [[nodiscard]] double number(Element element, const char* key, double otherwise = 0) const;
  [[nodiscard]] std::int64_t whole(Element element, const char* key, std::int64_t low, std::int64_t high,
                                   std::optional<std::int64_t> otherwise = {}) const;
  /// Numbers between commas or spaces. One that is left out between two commas is -1.
  [[nodiscard]] std::vector<double> numbers(Element element, const char* key) const;
  /// Which of some words an attribute is; the first if it is absent.
  [[nodiscard]] int choice(Element element, const char* key, const std::vector<std::string>& words) const;

  [[nodiscard]] int line(Element element) const;
  [[noreturn]] void fail(Element element, const std::string& cause) const;

 private:
  void parse_xml(std::string_view text);
  [[nodiscard]] int line_at(std::ptrdiff_t offset) const;
  [[nodiscard]] double number_in(Element element, const char* key, std::string_view word, double most) const;

  std::filesystem::path path_;
  pugi::xml_document tree_;
  std::vector<std::uint32_t> line_ends_;
  bool json_ = false;
};

/// Fills an element from the object that some JSON is. Its errors name no file.
[[nodiscard]] Result<> parse_json(std::string_view text, Element root);

}  // namespace reeve::tiled
