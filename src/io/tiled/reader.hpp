// Reads a map and the files that it refers to.
#pragma once

#include "io/tiled/document.hpp"
#include "io/tiled/model.hpp"

namespace reeve::tiled {

class Reader {
 public:
  [[nodiscard]] Map read_map(const std::filesystem::path& path, std::string_view text) &&;

 private:
  /// An element, and the file that it is in.
  struct Source {
    const Document& file;
    Element element;

    [[nodiscard]] Source at(Element other) const { return {file, other}; }
    [[nodiscard]] Point point(const char* x, const char* y, Point otherwise = {}) const {
      return {file.number(element, x, otherwise.x), file.number(element, y, otherwise.y)};
    }
    [[nodiscard]] std::string name(const char* key = "name") const;
    /// Tiled has kept it under two keys.
    [[nodiscard]] std::string kind() const;
    [[nodiscard]] Properties properties() const;
  };

  /// The files that one kind of thing has come from, each read once.
  template <class T>
  using Library = std::map<std::filesystem::path, T>;
  template <class T>
  const T& follow(Source from, const char* key, const char* kind, Library<T>& library, const auto& read);
  /// Counts bytes against the limit of a file, since a few can stand for many.
  void spend(Source on, std::size_t bytes);

  void read_layers(Source parent, const MapLayer* group);
  void read_tiles(Source source, MapLayer& layer);
  [[nodiscard]] Object read_object(Source source, const Tilesets& tilesets);
  [[nodiscard]] Tilesets read_tilesets(Source parent);
  [[nodiscard]] const Tileset* find_tileset(Source source);

  // In tileset.cpp.
  [[nodiscard]] const Tileset* read_tileset(Source source);
  void read_tile(Source source, TileKind& tile);
  void read_colours(Source source, Tileset& tileset);

  Map map_;
  Library<const Tileset*> tilesets_;
  Library<Object> templates_;
  std::vector<std::filesystem::path> open_;
  std::size_t spent_ = 0;
};

/// Where two have one name, the outer and then the earlier holds.
void add_properties(Element list, Properties& properties);
[[nodiscard]] std::size_t bytes_in(const Properties& properties);

}  // namespace reeve::tiled
