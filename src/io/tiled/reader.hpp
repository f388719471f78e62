// Reads a map and the files that it refers to.
#pragma once

#include "io/tiled/document.hpp"
#include "io/tiled/model.hpp"
#include "io/tiled/project.hpp"

namespace reeve::tiled {

class Reader {
 public:
  explicit Reader(const std::filesystem::path& path) : path_(path), project_(path, map_) {}

  [[nodiscard]] Map read_map(std::string_view text) &&;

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
  };

  /// The files that one kind of thing has come from, each read once.
  template <class T>
  using Library = std::map<std::filesystem::path, T>;
  template <class T>
  const T& follow(Source from, const char* key, const char* kind, Library<T>& library, const auto& read);
  /// Counts bytes against the limit of a file, since a few can stand for many.
  void spend(Source on, std::size_t bytes);

  /// Its own, and then those of a class.
  [[nodiscard]] Properties properties_of(Source source, const std::string& kind = {});
  void read_layers(Source parent, const MapLayer* group);
  void read_tiles(Source source, MapLayer& layer);
  [[nodiscard]] Object read_object(Source source, const Tilesets& tilesets);
  [[nodiscard]] Tilesets read_tilesets(Source parent);
  [[nodiscard]] const Tileset* find_tileset(Source source);

  // In tileset.cpp.
  [[nodiscard]] const Tileset* read_tileset(Source source);
  void read_tile(Source source, TileKind& tile);
  void read_colours(Source source, Tileset& tileset);

  std::filesystem::path path_;
  Map map_;
  Project project_;
  Library<const Tileset*> tilesets_;
  Library<Object> templates_;
  std::vector<std::filesystem::path> open_;
  std::size_t spent_ = 0;
};

[[nodiscard]] std::size_t bytes_in(const Properties& properties);

}  // namespace reeve::tiled
