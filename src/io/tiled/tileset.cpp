// What a tileset says of its tiles: classes, properties, collision shapes and Wang colours.
#include <cmath>

#include <fmt/format.h>

#include "io/tiled/reader.hpp"
#include "io/words.hpp"

namespace reeve::tiled {
namespace {

struct WangColour {
  std::string name;
  Properties properties;
};

TileKind& listed(Tileset& tileset, std::int64_t id) {
  return tileset.tiles.try_emplace(static_cast<std::uint32_t>(id), tileset.usual).first->second;
}

/// The colour, from 1, that most places have; 0 is none. A tie goes to one that blocks, then to the later.
int commonest(const std::vector<int>& places, const std::vector<WangColour>& colours) {
  const auto rank = [&](int colour) {
    return std::tuple(std::ranges::count(places, colour),
                      colour > 0 && sounds_impassable(colours[colour - 1].name), colour);
  };
  return places.empty() ? 0 : std::ranges::max(places, {}, rank);
}

/// From the top edge, clockwise, with the corners between the edges.
std::vector<double> wang_id(const Document& file, Element tile) {
  const pugi::xml_attribute id = tile.attribute("wangid");
  if (!std::string_view(id.value()).starts_with("0x")) return file.numbers(tile, "wangid");
  std::vector<double> places;
  for (int shift = 0; shift < 32; shift += 4) places.push_back(id.as_uint() >> shift & 15);
  return places;
}

std::optional<Point> read_anchor(const Document& file, Element tileset) {
  const int place = file.choice(tileset, "objectalignment",
                                {"unspecified", "topleft", "top", "topright", "left", "center", "right",
                                 "bottomleft", "bottom", "bottomright"}) -
                    1;
  if (place < 0) return std::nullopt;
  const int row = place / 3;
  return Point{place % 3 * 0.5, row * 0.5};
}

/// A collection of images lists every tile. Old files leave the count to the size of the image.
std::uint32_t unlisted_from(const Document& file, Element tileset) {
  const Element image = tileset.child("image");
  const bool pictured = !image.empty() || !tileset.attribute("image").empty();
  if (!pictured && tileset.attribute("columns").as_int(-1) == 0 && !tileset.child("tile").empty()) return 0;
  const auto across = [&](const char* side, const char* json_side, const char* tile_side) {
    const double spacing = file.number(tileset, "spacing");
    const double pixels =
        file.number(image, side, file.number(tileset, json_side)) - file.number(tileset, "margin");
    return std::floor(std::max(0.0, pixels + spacing) /
                      std::max(1.0, file.number(tileset, tile_side) + spacing));
  };
  const double tiles =
      file.number(tileset, "tilecount",
                  across("width", "imagewidth", "tilewidth") * across("height", "imageheight", "tileheight"));
  return tiles >= 1 && tiles < id_bits ? static_cast<std::uint32_t>(tiles) : id_bits;
}

}  // namespace

bool sounds_impassable(std::string_view name) {
  const std::string word = folded(name.substr(0, 100));
  for (const char* ending : {"water", "ocean", "lake", "lava"}) {
    if (word.ends_with(ending) && word != "underwater") return true;
  }
  return word == "sea" || word == "deepsea" || word == "wall" || word == "walls";
}

void Reader::read_colours(Source source, Tileset& tileset) {
  const auto palette = [&](Element parent, const char* key) {
    std::vector<WangColour> colours;
    for (const Element colour : parent.children(key))
      colours.push_back(
          {source.at(colour).name(), properties_of(source.at(colour), source.at(colour).name("class"))});
    return colours;
  };
  const auto paint = [&](Element tile, const char* key, const std::vector<int>& places, const auto& colours) {
    if (std::ranges::any_of(places, [&](int colour) { return colour < 0 || colour > count(colours); }))
      source.file.fail(tile, fmt::format("the tile has a colour beyond the {} of its set", colours.size()));
    const int best = commonest(places, colours);
    if (best == 0) return;
    const WangColour& colour = colours[best - 1];
    spend(source.at(tile), sizeof(TileKind) + colour.name.size() + bytes_in(colour.properties));
    TileKind& kind = listed(tileset, source.file.whole(tile, key, 0, id_bits));
    if (!colour.name.empty()) kind.colours.push_back(colour.name);
    kind.properties.insert(colour.properties.begin(), colour.properties.end());
  };
  for (const Element set : source.element.child("wangsets").children("wangset")) {
    // Before Tiled 1.5, corners and edges had colours of their own.
    const bool old = set.child("wangcolor").empty();
    const std::array colours{palette(set, old ? "wangedgecolor" : "wangcolor"),
                             palette(set, old ? "wangcornercolor" : "wangcolor")};
    for (const Element tile : set.children("wangtile")) {
      const std::vector<double> id = wang_id(source.file, tile);
      if (id.size() != 8) source.file.fail(tile, "\"wangid\" needs eight numbers");
      std::array<std::vector<int>, 2> places;
      for (int i = 0; i < count(id); ++i) places[i % 2].push_back(static_cast<int>(id[i]));
      // A road or a fence runs from its edges to the middle, however few it has.
      std::erase(places[0], 0);
      const int corners = std::ranges::count(places[1], 0) < 4 ? 1 : 0;
      paint(tile, "tileid", places[corners], colours[corners]);
    }
  }
  const std::vector<WangColour> terrains = palette(source.element.child("terraintypes"), "terrain");
  for (const Element tile : source.element.children("tile")) {
    std::vector<int> corners;
    for (const double terrain : source.file.numbers(tile, "terrain"))
      corners.push_back(static_cast<int>(terrain) + 1);
    corners.resize(4);
    paint(tile, "id", corners, terrains);
  }
}

void Reader::read_tile(Source source, TileKind& tile) {
  spend(source, sizeof(TileKind));
  tile.kind = source.kind();
  tile.properties = properties_of(source);
  tile.defaults = project_.defaults(tile.kind);
  tile.size = source.at(source.element.child("image")).point("width", "height", tile.size);
  tile.size = source.point("width", "height", source.point("imagewidth", "imageheight", tile.size));
  for (const Element shape : source.element.child("objectgroup").children("object"))
    tile.shapes.push_back(read_object(source.at(shape), {}));
}

const Tileset* Reader::read_tileset(Source source) {
  spend(source, sizeof(Tileset));
  Tileset& tileset = map_.owned.emplace_back();
  const Element element = source.element;
  tileset.name = source.name();
  tileset.usual.size = source.point("tilewidth", "tileheight");
  tileset.unlisted = unlisted_from(source.file, element);
  tileset.offset = source.at(element.child("tileoffset")).point("x", "y");
  tileset.anchor = read_anchor(source.file, element);
  tileset.fills_grid = source.name("tilerendersize") == "grid";
  if (const Source grid = source.at(element.child("grid")); grid.name("orientation") == "isometric") {
    const Point size = grid.point("width", "height");
    if (size.x >= 1 && size.y >= 1) tileset.iso_grid = size;
  }
  for (const Element tile : element.children("tile"))
    read_tile(source.at(tile), listed(tileset, source.file.whole(tile, "id", 0, id_bits)));
  // Before Tiled 1.2, JSON had two tables with the tiles' ids for keys.
  const auto keyed = [&](Element tile) -> TileKind& {
    return listed(tileset, std::strtoll(tile.name(), nullptr, 10));
  };
  for (const Element tile : element.child("tiles").children()) read_tile(source.at(tile), keyed(tile));
  for (const Element tile : element.child("tileproperties").children())
    project_.add_properties(tile, keyed(tile).properties);
  read_colours(source, tileset);
  return &tileset;
}

}  // namespace reeve::tiled
