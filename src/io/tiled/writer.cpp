// A map as TMX: a layer of costs, one for each stratum of terrain, one of walls, and objects for the rest.
#include <sstream>

#include <fmt/format.h>

#include "io/cairo_canvas.hpp"
#include "io/tiled/document.hpp"
#include "io/tiled/frame.hpp"
#include "io/tiled/layer_data.hpp"
#include "io/tiled/tiled.hpp"
#include "io/words.hpp"

namespace reeve::tiled {
namespace {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

/// Empty values are left out.
Element add(Element parent, const char* name, Attributes attributes = {}) {
  Element element = parent.append_child(name);
  for (const auto& [key, value] : attributes) {
    if (!value.empty()) element.append_attribute(key) = value.c_str();
  }
  return element;
}

void add_property(Element owner, const char* name, const std::string& value, const char* type = "") {
  if (value.empty()) return;
  const Element list =
      owner.child("properties").empty() ? owner.prepend_child("properties") : owner.child("properties");
  add(list, "property", {{"name", name}, {"type", type}, {"value", value}});
}

std::string text_of(auto number) { return fmt::format("{}", number); }

/// A tile of one colour, as PNG.
std::string picture_of(const Tiling& tiling, std::uint32_t colour) {
  const auto width = static_cast<float>(tiling.tile.x);
  const auto height = static_cast<float>(tiling.tile.y);
  const auto side = static_cast<float>(tiling.hex_side);
  const float top = !is_staggered(tiling) ? width : tiling.columns ? side : 0;
  const float flank = !is_staggered(tiling) ? height : tiling.columns ? 0 : side;
  const std::array<draw::Point, 8> corners{{{(width - top) / 2, 0},
                                            {(width + top) / 2, 0},
                                            {width, (height - flank) / 2},
                                            {width, (height + flank) / 2},
                                            {(width + top) / 2, height},
                                            {(width - top) / 2, height},
                                            {0, (height + flank) / 2},
                                            {0, (height - flank) / 2}}};
  const Surface surface(
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, static_cast<int>(width), static_cast<int>(height)),
      cairo_surface_destroy);
  CairoCanvas(surface).fill(corners, {colour});
  std::string bytes;
  cairo_surface_write_to_png_stream(surface.get(), append_bytes, &bytes);
  return bytes;
}

std::uint32_t colour_of(const Label& label) {
  if (sounds_impassable(label.names.front())) return 0x6fa8d6;
  std::uint64_t sum = 0;
  for (const char letter : label.names.front()) sum = mix(sum, static_cast<unsigned char>(letter));
  return 0x709050 + static_cast<std::uint32_t>(sum & 0x7f5f3f);
}

class Writer {
 public:
  explicit Writer(const DrawnMap& map)
      : map_(map), grid_(map.costs.grid()), tiling_(tiling_for(grid_.shape().layout)) {}

  std::string finish() && {
    add_header();
    std::array<int, 256> ids{};
    for (const Weight weight : map_.costs.weights()) {
      if (ids[weight] == 0) ids[weight] = add_weight(weight);
    }
    std::vector<int> label_ids;
    for (const Label& label : map_.labels) label_ids.push_back(label.names.empty() ? 0 : add_label(label));
    const Layer<Weight>& weights = map_.costs.weights();
    add_layer("Ground", [&](int tile) { return weights[tile] == wall ? 0 : ids[weights[tile]]; });
    for (const auto& stratum : map_.strata)
      add_layer("Terrain", [&](int tile) { return label_ids[stratum[tile]]; });
    add_layer("Collision", [&](int tile) {
      return weights[tile] == wall ? ids[wall] : 0;
    }).append_attribute("opacity") = map_.strata.empty() ? 1 : 0.5;
    add_thin_walls();
    add_pieces();
    tileset_.append_attribute("tilecount") = tiles_;
    root_.append_attribute("nextlayerid") = layers_ + 1;
    root_.append_attribute("nextobjectid") = objects_ + 1;
    std::ostringstream text;
    document_.save(text, " ");
    return std::move(text).str();
  }

 private:
  void add_header() {
    constexpr std::array orientations{"orthogonal", "oblique", "isometric", "staggered", "hexagonal"};
    const Shape& shape = grid_.shape();
    const bool staggered = is_staggered(tiling_);
    root_ = add(document_, "map",
                {{"version", "1.8"},
                 {"orientation", orientations[static_cast<int>(tiling_.orientation)]},
                 {"renderorder", "right-down"},
                 {"width", text_of(shape.width)},
                 {"height", text_of(shape.height)},
                 {"tilewidth", text_of(tiling_.tile.x)},
                 {"tileheight", text_of(tiling_.tile.y)},
                 {"infinite", "0"},
                 {"hexsidelength", grid_.is_hex() ? text_of(tiling_.hex_side) : ""},
                 {"staggeraxis", !staggered        ? ""
                                 : tiling_.columns ? "x"
                                                   : "y"},
                 {"staggerindex", !staggered     ? ""
                                  : tiling_.even ? "even"
                                                 : "odd"}});
    constexpr std::array corners{"", "past_one_wall", "always_cut"};
    add_property(root_, "reeve.moves", grid_.directions() == 4 ? "4" : "", "int");
    add_property(root_, "reeve.wrap", std::string(shape.wrap_x ? "x" : "") + (shape.wrap_y ? "y" : ""));
    add_property(root_, "reeve.corners", corners[static_cast<int>(map_.costs.settings().corners)]);
    add_property(root_, "reeve.diagonals_cost_more", map_.costs.settings().diagonals_cost_more ? "" : "false",
                 "bool");
    tileset_ = add(root_, "tileset",
                   {{"firstgid", "1"},
                    {"name", "Reeve"},
                    {"tilewidth", text_of(tiling_.tile.x)},
                    {"tileheight", text_of(tiling_.tile.y)},
                    {"columns", "0"}});
  }

  /// Its global id is then `tiles_`.
  Element add_tile(std::uint32_t colour, const std::string& kind = "") {
    const Element tile = add(tileset_, "tile", {{"id", text_of(tiles_++)}, {"type", kind}});
    const Element image =
        add(tile, "image",
            {{"format", "png"}, {"width", text_of(tiling_.tile.x)}, {"height", text_of(tiling_.tile.y)}});
    add(image, "data", {{"encoding", "base64"}}).text() = to_base64(picture_of(tiling_, colour)).c_str();
    return tile;
  }

  int add_weight(Weight weight) {
    const Element tile = add_tile(weight == wall ? 0x39414f : 0xece6d6 - 0x080c10 * std::min(weight - 1, 10));
    if (weight > plain) add_property(tile, "cost", text_of(+weight), "int");
    return tiles_;
  }

  int add_label(const Label& label) {
    const Element tile = add_tile(colour_of(label), label.names[label.names.size() > 1 ? 1 : 0]);
    if (label.names.size() > 1) add_property(tile, "terrain", label.names.front());
    // Only the layer of walls blocks, whatever a class may be called.
    add_property(tile, "collides", "false", "bool");
    return tiles_;
  }

  Element add_layer(const char* name, const auto& id_at) {
    std::string rows;
    for (int tile = 0; tile < grid_.size(); ++tile)
      rows.append(tile % grid_.width() == 0 ? "\n" : "").append(std::to_string(id_at(tile))).push_back(',');
    rows.back() = '\n';
    const Element layer = add(root_, "layer",
                              {{"id", text_of(++layers_)},
                               {"name", name},
                               {"width", text_of(grid_.width())},
                               {"height", text_of(grid_.height())}});
    add(layer, "data", {{"encoding", "csv"}}).text() = rows.c_str();
    return layer;
  }

  Element add_objects(const char* name) {
    return add(root_, "objectgroup", {{"id", text_of(++layers_)}, {"name", name}});
  }

  Element add_object(Element layer, const std::string& name, const std::string& kind, Point at) {
    return add(layer, "object",
               {{"id", text_of(++objects_)},
                {"name", name},
                {"type", kind},
                {"x", text_of(at.x)},
                {"y", text_of(at.y)}});
  }

  /// Each is a short line across a step that starts on its right.
  void add_thin_walls() {
    const std::vector<BarredStep> steps = barred_steps(map_.costs);
    const Element layer = steps.empty() ? Element() : add_objects("Thin walls");
    for (const auto [from, to, one_way] : steps) {
      if (!can_draw(grid_, {from, to})) continue;
      const Point start = centre_of(tiling_, from);
      const Point way = centre_of(tiling_, to) - start;
      const Point aspect{-tiling_.tile.x / tiling_.tile.y, tiling_.tile.y / tiling_.tile.x};
      const Point line = Point{way.y, way.x} * (grid_.is_hex() ? Point{-0.5, 0.5} : aspect);
      const Element object = add_object(layer, "", "collision-line", start + (way - line) * 0.5);
      add(object, "polyline", {{"points", fmt::format("0,0 {},{}", line.x + 0, line.y + 0)}});
      add_property(object, "one_way", one_way ? "true" : "", "bool");
    }
  }

  void add_pieces() {
    const Element layer = map_.pieces.empty() ? Element() : add_objects("Objects");
    for (const Piece& piece : map_.pieces) {
      if (!grid_.contains(piece.tile)) continue;
      const Element object = add_object(layer, piece.name, piece.kind, centre_of(tiling_, piece.tile));
      add(object, "point");
      add_property(object, "owner", piece.owner);
      add_property(object, "size", piece.size);
    }
  }

  const DrawnMap& map_;
  Grid grid_;
  Tiling tiling_;
  pugi::xml_document document_;
  Element root_;
  Element tileset_;
  int tiles_ = 0;
  int layers_ = 0;
  int objects_ = 0;
};

}  // namespace

bool can_draw(const Grid& grid, BarredStep step) {
  return std::abs(step.to.x - step.from.x) <= 1 && std::abs(step.to.y - step.from.y) <= 1 &&
         !grid.is_diagonal(*grid.direction(step.from, step.to));
}

std::string format_map(const DrawnMap& map) { return Writer(map).finish(); }

}  // namespace reeve::tiled
