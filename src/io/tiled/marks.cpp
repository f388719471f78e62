#include "io/tiled/marks.hpp"

#include <charconv>

#include <fmt/format.h>

#include "io/words.hpp"

namespace reeve::tiled {
namespace {

constexpr Gates solid{no_side, no_side};
constexpr std::array blocking_properties{"collides", "collide", "collision", "collidable", "solid",
                                         "blocked",  "wall",    "obstacle",  "impassable"};
constexpr std::array opening_properties{"walkable", "passable"};

bool is_false(const std::string* value) {
  return value != nullptr && contains(std::array{"false", "no", "0"}, folded(*value));
}

bool speaks_of_collisions(std::string_view name) {
  const std::string words = folded(name);
  const auto says = [&](const char* word) { return words.find(word) != std::string::npos; };
  return (says("collision") || says("collider")) && !says("nocolli") && !says("noncolli");
}

/// The sides that a list of words names, as a flipped tile shows them.
std::uint8_t sides_in(std::string_view list, std::uint32_t flips, Mark& mark) {
  constexpr std::array words{"right", "down", "left", "up", "east", "south", "west", "north"};
  std::uint8_t sides = no_side;
  for (std::size_t at = 0; (at = list.find_first_not_of(", \r\n", at)) != std::string_view::npos;) {
    const std::string_view word = list.substr(at, list.find_first_of(", \r\n", at) - at);
    at += word.size();
    const auto* const known = std::find(words.begin(), words.end(), folded(word));
    if (known == words.end()) {
      mark.complaint =
          fmt::format("the side {} is left out: the sides are up, down, left and right", in_quotes(word));
      continue;
    }
    auto side = (known - words.begin()) % 4;
    if ((flips & flip_diagonal) != 0) side ^= 1;
    if ((flips & (side % 2 == 0 ? flip_across : flip_down)) != 0) side ^= 2;
    sides = static_cast<std::uint8_t>(sides | 1 << side);
  }
  return sides;
}

/// As Tuxemon has them: with only an exit, a tile is a ledge, which is entered by its other sides.
bool read_gates(const Thing& thing, std::uint32_t flips, Mark& mark) {
  const std::string* const enter = thing.property("enterfrom");
  const std::string* const exit = thing.property("exitfrom");
  if (enter == nullptr && exit == nullptr) return false;
  Gates gates{.exit = exit != nullptr ? sides_in(*exit, flips, mark) : std::uint8_t{no_side}};
  gates.enter =
      enter != nullptr ? sides_in(*enter, flips, mark) : static_cast<std::uint8_t>(every_side & ~gates.exit);
  if (gates.exit == every_side && enter == nullptr) gates.enter = every_side;
  if (gates.exit == no_side) gates.exit = every_side;
  mark.gates = gates;
  mark.convention = "the properties enter_from and exit_from";
  return true;
}

/// Whether a property settles it, either way.
bool read_wall_property(const Thing& thing, Mark& mark) {
  bool open = false;
  const auto look = [&](const char* name, bool blocks) {
    const std::string* const value = thing.property(name);
    open |= blocks ? is_false(value) : is_true(value);
    if (mark.gates || !(blocks ? is_true(value) : is_false(value))) return;
    mark.gates = solid;
    mark.convention = fmt::format("the property \"{}\"", name);
  };
  for (const char* name : blocking_properties) look(name, true);
  for (const char* name : opening_properties) look(name, false);
  return open || mark.gates;
}

void read_walls(const Thing& thing, const Tiling& tiling, Mark& mark) {
  const Figure figure = thing.object != nullptr ? thing.object->figure : Figure::rectangle;
  const std::string kind = folded(thing.kind());
  const std::string* const key = thing.property("key");
  // Tuxemon keeps some of its events among its collisions, and draws ice as a collision that slides.
  if (figure >= Figure::point || kind == "event" || (key != nullptr && *key == "slide")) return;
  const std::uint32_t flips =
      thing.cell.flips & (tiling.orientation == Orientation::hexagonal ? ~flip_diagonal : ~0U);
  if (read_gates(thing, flips, mark) || read_wall_property(thing, mark)) return;
  if (speaks_of_collisions(kind) || kind == "wall") {
    mark.gates = solid;
    mark.convention =
        fmt::format("{} of class {}", thing.object != nullptr ? "objects" : "tiles", in_quotes(thing.kind()));
  } else if (const MapLayer* layer = collision_layer(thing.layer)) {
    mark.gates = solid;
    mark.convention = "the layer " + in_quotes(layer->name);
  } else if (!thing.cell.kind().shapes.empty()) {
    mark.shapes = true;
    mark.convention = "collision shapes on tiles";
  }
}

void read_cost(const Thing& thing, Mark& mark) {
  const std::string* const cost = thing.property("cost");
  if (cost == nullptr) return;
  const char* const end = cost->data() + cost->size();
  if (std::from_chars(cost->data(), end, mark.cost).ptr == end && mark.cost > 0) return;
  mark.cost = 0;
  mark.complaint =
      fmt::format("a cost of {} is left out: it is not a whole number from 1 to 255", in_quotes(*cost));
}

std::string first_of(const Thing& thing, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (const std::string* value = thing.property(name)) return printable(*value);
  }
  return "";
}

Label label_of(const Thing& thing) {
  Label label{{first_of(thing, {"terrain"})}};
  if (thing.object == nullptr) {
    label.names.push_back(thing.kind());
    std::ranges::copy(thing.cell.kind().colours, std::back_inserter(label.names));
  }
  std::erase(label.names, "");
  return label;
}

std::optional<Piece> piece_of(const Thing& thing, const LegendEntry& said, bool conventions) {
  Piece piece{.name = thing.object->name,
              .owner = said.owner.empty() ? first_of(thing, {"owner", "player"}) : said.owner,
              .size = first_of(thing, {"size"}),
              .line = thing.object->line};
  if (said.city || !said.unit.empty()) {
    piece.kind = said.city ? "city" : printable(said.unit);
    piece.unit = !said.city;
  } else if (conventions) {
    piece.unit = folded(thing.kind()) == "unit";
    piece.kind = piece.unit ? first_of(thing, {"type", "unit"}) : thing.kind();
    if (piece.kind.empty()) piece.kind = piece.name;
  }
  return piece.kind.empty() && !piece.unit ? std::nullopt : std::optional(piece);
}

bool is_in_layer(const MapLayer* layer, const std::string& name) {
  return layer != nullptr &&
         (folded(layer->name) == name || folded(layer->kind) == name || is_in_layer(layer->group, name));
}

bool matches(const LegendEntry& entry, const Thing& thing) {
  const Tileset* const tileset = thing.cell.tileset;
  const auto is_kind = [&](const std::string& name) { return folded(name) == entry.kind; };
  const auto has_property = [&](const auto& wanted) {
    const std::string* const value = thing.property(wanted.first);
    return value != nullptr && folded(*value) == wanted.second;
  };
  return entry.letters.empty() && (entry.layer.empty() || is_in_layer(&thing.layer, entry.layer)) &&
         (entry.kind.empty() || is_kind(thing.kind()) ||
          std::ranges::any_of(thing.cell.kind().colours, is_kind)) &&
         (entry.name.empty() || (thing.object != nullptr && folded(thing.object->name) == entry.name)) &&
         (entry.tileset.empty() || (tileset != nullptr && folded(tileset->name) == entry.tileset)) &&
         (entry.tiles.empty() ||
          (tileset != nullptr && contains(entry.tiles, static_cast<int>(thing.cell.id)))) &&
         std::ranges::all_of(entry.properties, has_property);
}

}  // namespace

bool is_true(const std::string* value) {
  return value != nullptr && contains(std::array{"true", "yes", "1"}, folded(*value));
}

const std::string* Thing::property(std::string_view name) const {
  const auto in = [&](const Properties& properties) {
    const auto found = properties.find(name);
    return found != properties.end() ? &found->second : nullptr;
  };
  const std::string* value = object != nullptr ? in(object->properties) : nullptr;
  if (value == nullptr) value = in(cell.kind().properties);
  const Properties* defaults =
      object != nullptr && !object->kind.empty() ? object->defaults : cell.kind().defaults;
  if (value == nullptr && defaults != nullptr) value = in(*defaults);
  for (const MapLayer* around = &layer; value == nullptr && around != nullptr; around = around->group)
    value = in(around->properties);
  return value;
}

const std::string& Thing::kind() const {
  return object != nullptr && !object->kind.empty() ? object->kind : cell.kind().kind;
}

const MapLayer* collision_layer(const MapLayer& layer) {
  if (speaks_of_collisions(layer.name) || speaks_of_collisions(layer.kind)) return &layer;
  return layer.group != nullptr ? collision_layer(*layer.group) : nullptr;
}

Mark mark_of(const Thing& thing, const Tiling& tiling, Legend& legend) {
  LegendEntry said;
  for (LegendEntry& entry : legend.entries) {
    if (!matches(entry, thing)) continue;
    entry.used = true;
    said.add(entry);
  }
  if (said.ignore) return {.ignored = true};
  Mark mark{.by_legend = said.wall || said.cost > 0};
  if (legend.conventions) {
    if (!mark.by_legend) read_walls(thing, tiling, mark);
    // On an object it is more likely a price.
    if (thing.object == nullptr && said.cost == 0) read_cost(thing, mark);
    mark.label = label_of(thing);
  }
  if (said.wall) mark.gates = *said.wall ? solid : Gates{};
  if (said.wall == true) mark.convention = "the legend";
  if (said.cost > 0) mark.cost = said.cost;
  mark.label.names.insert(mark.label.names.begin(), said.label.names.begin(), said.label.names.end());
  mark.label.from_legend = count(said.label.names);
  mark.label.legend_line = said.label.legend_line;
  if (thing.object != nullptr) mark.piece = piece_of(thing, said, legend.conventions && !mark.gates);
  return mark;
}

}  // namespace reeve::tiled
