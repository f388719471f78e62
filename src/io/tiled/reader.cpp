#include "io/tiled/reader.hpp"

#include <fmt/format.h>

#include "io/tiled/layer_data.hpp"
#include "io/words.hpp"
#include "reeve/io/files.hpp"

namespace reeve::tiled {
namespace {

namespace fs = std::filesystem;

void read_figure(const Document& file, Element element, Object& object) {
  constexpr std::array names{"rectangle", "ellipse", "capsule", "polygon", "polyline", "point", "text"};
  for (int i = 1; i < count(names); ++i) {
    if (element.child(names[i]).empty() && !element.attribute(names[i]).as_bool()) continue;
    object.figure = static_cast<Figure>(i);
    object.points.clear();
    if (object.figure != Figure::polygon && object.figure != Figure::polyline) return;
    for (const Element part : element.children(names[i])) {
      const std::vector<double> numbers = file.numbers(part, "points");
      if (numbers.size() % 2 != 0) file.fail(part, "\"points\" needs pairs of numbers");
      for (int at = 0; at < count(numbers); at += 2) object.points.push_back({numbers[at], numbers[at + 1]});
      if (!part.attribute("x").empty())
        object.points.push_back({file.number(part, "x"), file.number(part, "y")});
    }
  }
}

Tiling read_tiling(const Document& file, Element map) {
  if (map.attribute("tilewidth").empty()) file.fail(map, "this is not a Tiled map: it has no \"tilewidth\"");
  const auto pixels = [&](const char* key) { return static_cast<double>(file.whole(map, key, 1, farthest)); };
  return {.orientation = static_cast<Orientation>(file.choice(
              map, "orientation", {"orthogonal", "oblique", "isometric", "staggered", "hexagonal"})),
          .tile = {pixels("tilewidth"), pixels("tileheight")},
          .hex_side = static_cast<double>(file.whole(map, "hexsidelength", 0, farthest, 0)),
          .columns = file.choice(map, "staggeraxis", {"y", "x"}) == 1,
          .even = file.choice(map, "staggerindex", {"odd", "even"}) == 1};
}

}  // namespace

std::size_t bytes_in(const Properties& properties) {
  std::size_t bytes = 0;
  for (const auto& [name, value] : properties)
    bytes += sizeof(Properties::value_type) + name.size() + value.size();
  return bytes;
}

const TileKind& Cell::kind() const {
  static const TileKind none;
  if (tileset == nullptr) return none;
  const auto found = tileset->tiles.find(id);
  return found != tileset->tiles.end() ? found->second : tileset->usual;
}

bool Cell::exists() const {
  return tileset != nullptr && (id < tileset->unlisted || tileset->tiles.contains(id));
}

Cell Tilesets::cell(std::uint32_t global_id) const {
  const std::uint32_t id = global_id & id_bits;
  auto found = by_first.upper_bound(id);
  if (found == by_first.begin()) return {};
  --found;
  return {found->second, id - found->first, global_id & ~id_bits};
}

std::string Reader::Source::name(const char* key) const { return printable(element.attribute(key).value()); }

std::string Reader::Source::kind() const { return name("class").empty() ? name("type") : name("class"); }

Properties Reader::properties_of(Source source, const std::string& kind) {
  Properties found;
  for (const Element list : source.element.children("properties")) project_.add_properties(list, found);
  project_.add_defaults(kind, found);
  spend(source, bytes_in(found));
  return found;
}

void Reader::spend(Source on, std::size_t bytes) {
  if ((spent_ += bytes) <= limits::file_bytes) return;
  on.file.fail(on.element,
               fmt::format("once decoded, the map is over the limit of {} MB", limits::file_bytes >> 20));
}

template <class T>
const T& Reader::follow(Source from, const char* key, const char* kind, Library<T>& library,
                        const auto& read) {
  const auto refuse = [&](const std::string& why) {
    from.file.fail(from.element, fmt::format("the {} \"{}\" {}", kind, from.name(key), why));
  };
  std::string name = from.element.attribute(key).value();
  std::ranges::replace(name, '\\', '/');
  const fs::path path = from.file.path().parent_path() / name;
  std::error_code failure;
  const fs::path identity = fs::canonical(path, failure);
  if (failure) refuse("cannot be read: " + failure.message());
  if (const auto known = library.find(identity); known != library.end()) return known->second;
  // A device or a pipe might never end.
  if (!fs::is_regular_file(identity, failure)) refuse("is not a file");
  if (contains(open_, identity)) refuse("refers to itself");
  if (count(open_) == limits::nesting)
    refuse(fmt::format("is nested past the limit of {} files", limits::nesting));
  const Result<std::string> text = read_file(path);
  if (!text) throw Fault{text.error()};
  spend(from, text->size());
  const Document file(path, *text);
  open_.push_back(identity);
  T thing = read(Source{file, file.root(kind)});
  open_.pop_back();
  return library[identity] = std::move(thing);
}

const Tileset* Reader::find_tileset(Source source) {
  if (source.name("source").empty()) return read_tileset(source);
  return follow(source, "source", "tileset", tilesets_, [&](Source root) { return find_tileset(root); });
}

Tilesets Reader::read_tilesets(Source parent) {
  Tilesets tilesets;
  for (const Element element : parent.element.children("tileset")) {
    const auto first = static_cast<std::uint32_t>(parent.file.whole(element, "firstgid", 1, id_bits, 1));
    tilesets.by_first[first] = find_tileset(parent.at(element));
  }
  return tilesets;
}

Object Reader::read_object(Source source, const Tilesets& tilesets) {
  const auto read_template = [&](Source root) {
    if (root.element.child("object").empty()) root.file.fail(root.element, "the template has no object");
    return read_object(root.at(root.element.child("object")), read_tilesets(root));
  };
  Object object;
  if (!source.name("template").empty()) {
    object = follow(source, "template", "template", templates_, read_template);
    spend(source, object.name.size() + object.kind.size() + bytes_in(object.properties) +
                      object.points.size() * sizeof(Point));
  }
  spend(source, sizeof(Object));
  if (!source.name().empty()) object.name = source.name();
  if (!source.kind().empty()) object.kind = source.kind();
  for (const auto& [name, value] : properties_of(source)) object.properties[name] = value;
  object.defaults = project_.defaults(object.kind);
  object.at = source.point("x", "y");
  object.size = source.point("width", "height", object.size);
  object.rotation = source.file.number(source.element, "rotation", object.rotation);
  read_figure(source.file, source.element, object);
  const std::int64_t id = source.file.whole(source.element, "gid", -(1LL << 31), (1LL << 32) - 1, 0);
  if (id != 0) object.cell = tilesets.cell(object.global_id = static_cast<std::uint32_t>(id));
  object.line = source.file.line(source.element);
  return object;
}

void Reader::read_tiles(Source source, MapLayer& layer) {
  const Document& file = source.file;
  const Element data = source.element.child("data").empty() ? source.element : source.element.child("data");
  const auto number = [&](Element element, const char* key, int low, int high, int otherwise) {
    return static_cast<int>(file.whole(element, key, low, high, otherwise));
  };
  const auto place = [&](Element element) {
    return Tile{number(element, "x", -farthest, farthest, 0), number(element, "y", -farthest, farthest, 0)};
  };
  const auto add = [&](Element sized, Element holder, Tile at) {
    const int width = number(sized, "width", 0, limits::map_side, map_.size.x);
    const std::size_t tiles =
        std::size_t{1} * width * number(sized, "height", 0, limits::map_side, map_.size.y);
    spend(source.at(holder), tiles * sizeof(std::uint32_t));
    layer.chunks.push_back({at, width, decode_tiles(file, data, holder, tiles)});
  };
  const Tile start = place(source.element);
  for (const Element chunk : data.children("chunk"))
    add(chunk, chunk, {start.x + place(chunk).x, start.y + place(chunk).y});
  const bool bare = data.attribute("data").empty() && data.text().empty() && data.child("tile").empty();
  if (layer.chunks.empty() && !(bare && map_.infinite)) add(source.element, data, start);
}

void Reader::read_layers(Source parent, const MapLayer* group) {
  for (const Element element : parent.element.children()) {
    const std::string_view type = element.name();
    if (type != "layer" && type != "objectgroup" && type != "group") continue;
    const Source source = parent.at(element);
    spend(source, sizeof(MapLayer));
    const std::string kind = source.name("class");
    MapLayer& layer =
        map_.layers.emplace_back(MapLayer{source.name(), kind, properties_of(source, kind), group});
    layer.offset = source.point("offsetx", "offsety") + (group != nullptr ? group->offset : Point{});
    if (type == "layer") read_tiles(source, layer);
    if (type == "group") read_layers(source, &layer);
    for (const Element object : element.children("object"))
      layer.objects.push_back(read_object(source.at(object), map_.tilesets));
  }
}

Map Reader::read_map(std::string_view text) && {
  const Document file(path_, text);
  const Source root{file, file.root("map")};
  map_.tiling = read_tiling(file, root.element);
  map_.infinite = root.element.attribute("infinite").as_bool();
  // An infinite map's size says nothing of what is in it.
  const auto side = [&](const char* key) {
    if (!map_.infinite) return static_cast<int>(file.whole(root.element, key, 1, limits::map_side));
    return static_cast<int>(std::clamp<double>(file.number(root.element, key), 1, limits::map_side));
  };
  map_.size = {side("width"), side("height")};
  map_.properties = properties_of(root, root.name("class"));
  map_.tilesets = read_tilesets(root);
  read_layers(root, nullptr);
  return std::move(map_);
}

Map decode(const fs::path& path, std::string_view text) { return Reader(path).read_map(text); }

}  // namespace reeve::tiled
