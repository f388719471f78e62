// Other programs' maps as the land of a game, with any cities and units that are drawn on it.
#include <charconv>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/spelling.hpp"
#include "base/util.hpp"
#include "io/drawn_map.hpp"
#include "io/freeciv/costs.hpp"
#include "io/freeciv/section_file.hpp"
#include "io/tiled/tiled.hpp"
#include "io/words.hpp"
#include "reeve/io/files.hpp"
#include "reeve/io/freeciv.hpp"
#include "reeve/io/games.hpp"

namespace reeve {
namespace {

/// The first terrain that comes nearest to a weight, or -1.
int terrain_for(const Rules& rules, Weight weight) {
  int best = -1;
  const auto miss = [&](int terrain) {
    return weight == wall ? 0 : std::abs(rules.terrains[terrain].move - weight);
  };
  for (int i = 0; i < count(rules.terrains); ++i) {
    if (rules.terrains[i].water == (weight == wall) && (best < 0 || miss(i) < miss(best))) best = i;
  }
  return best;
}

void add_names(std::vector<std::string>& names, const auto& entries) {
  for (const auto& entry : entries) names.push_back(entry.name);
}

std::optional<int> whole_number(std::string_view text) {
  int number = 0;
  const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
  return fault == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Reads a map's names as those of some rules.
class Settling {
 public:
  Settling(const DrawnMap& map, const Rules& rules, std::string file, std::string legend)
      : map_(map), rules_(rules), file_(std::move(file)), legend_(std::move(legend)) {}

  World settle(std::vector<std::string>& notes) && {
    lay_land();
    for (const Piece& piece : map_.pieces) place(piece);
    seat_owners();
    if (!strangers_.empty()) {
      notes.push_back(
          fmt::format("the rules have no terrain or feature named {:.200}; an alias or a legend can map them",
                      fmt::format("{}", fmt::join(strangers_, ", "))));
    }
    return std::move(world_);
  }

 private:
  struct Sense {
    int terrain = -1;
    Set features = 0;
    bool firm = false;  ///< It holds even under a wall.
  };

  [[nodiscard]] Sense sense_of(const Label& label) {
    Sense sense;
    for (int i = 0; i < count(label.names); ++i) {
      const std::string& name = label.names[i];
      const int terrain = called(rules_.terrains, name);
      const int feature = terrain < 0 ? called(rules_.features, name) : -1;
      if (sense.terrain < 0 && terrain >= 0) {
        sense.terrain = terrain;
        sense.firm = i < label.from_legend || rules_.terrains[terrain].water;
      }
      if (feature >= 0) sense.features |= only(feature);
      if (terrain >= 0 || feature >= 0 || i >= label.from_legend) continue;
      std::vector<std::string> known;
      add_names(known, rules_.terrains);
      add_names(known, rules_.features);
      throw Fault{{unknown_name("terrain or feature", name, known), legend_, label.legend_line}};
    }
    if (sense.terrain < 0 && sense.features == 0 && !label.names.empty())
      strangers_.insert(in_quotes(label.names.front()));
    return sense;
  }

  void lay_land() {
    std::vector<Sense> senses;
    for (const Label& label : map_.labels) senses.push_back(sense_of(label));
    std::array<int, 256> usual{};
    for (int weight = 0; weight < count(usual); ++weight)
      usual[weight] = terrain_for(rules_, static_cast<Weight>(weight));
    for (int tile = 0; tile < world_.grid.size(); ++tile) {
      const Weight weight = map_.costs.weights()[tile];
      int terrain = usual[weight];
      Set features = 0;
      for (const auto& stratum : map_.strata) {
        const Sense& sense = senses[stratum[tile]];
        if (sense.terrain >= 0) terrain = weight != wall || sense.firm ? sense.terrain : usual[wall];
        features |= sense.features;
      }
      if (terrain < 0)
        fail(0, weight == wall ? "the rules have no water to stand for its walls" : "the rules have no land");
      world_.land[tile].terrain = static_cast<std::uint8_t>(terrain);
      add_features(world_.land[tile], features);
    }
  }

  void add_features(Land& land, Set features) const {
    for (int i = 0; features != 0 && i < count(rules_.features); ++i) {
      if (has(features, i) && has(rules_.features[i].terrains, land.terrain)) land.features |= only(i);
    }
  }

  void place(const Piece& piece) {
    const std::string kind = folded(piece.kind);
    const auto type =
        std::ranges::find(rules_.units, kind, [](const auto& unit) { return folded(unit.name); });
    if (type != rules_.units.end()) return place_unit(piece, static_cast<int>(type - rules_.units.begin()));
    if (piece.unit) {
      std::vector<std::string> known;
      add_names(known, rules_.units);
      fail(piece.line, unknown_name("unit", piece.kind, known));
    }
    if (kind == "city") return place_city(piece);
    if (const int feature = called(rules_.features, kind); feature >= 0 && world_.grid.contains(piece.tile))
      add_features(world_.land[piece.tile], only(feature));
  }

  void check_ground(const Piece& piece, const auto& bears) const {
    const std::string what = fmt::format("the {} at {},{}", piece.kind, piece.tile.x, piece.tile.y);
    if (!world_.grid.contains(piece.tile)) fail(piece.line, what + " is off the map");
    const int terrain = world_.land[piece.tile].terrain;
    if (!bears(terrain)) fail(piece.line, what + " cannot stand on " + rules_.terrains[terrain].name);
  }

  void place_unit(const Piece& piece, int type) {
    const auto is_port = [&](const Piece& other) {
      return other.tile == piece.tile && folded(other.kind) == "city";
    };
    check_ground(piece, [&](int terrain) {
      return has(rules_.units[type].terrains, terrain) || std::ranges::any_of(map_.pieces, is_port);
    });
    if (count(world_.units) == limits::units)
      fail(piece.line, fmt::format("its units are past the limit of {}", limits::units));
    Unit& unit = world_.put(UnitId{});
    unit.owner = owner_of(piece);
    unit.type = type;
    unit.tile = piece.tile;
  }

  void place_city(const Piece& piece) {
    check_ground(piece, [&](int terrain) { return !rules_.terrains[terrain].water; });
    if (!towns_.insert(piece.tile).second)
      fail(piece.line, fmt::format("there is already a city at {},{}", piece.tile.x, piece.tile.y));
    City& city = world_.put(CityId{});
    city.owner = owner_of(piece);
    city.name = piece.name;
    city.tile = piece.tile;
    city.size = piece.size.empty() ? 1 : whole_number(piece.size).value_or(0);
    if (city.size < 1 || city.size > rules_.cities.max_size) {
      fail(piece.line, fmt::format("a city's size is {}, but must be from 1 to {}", in_quotes(piece.size),
                                   rules_.cities.max_size));
    }
  }

  int owner_of(const Piece& piece) {
    const std::string name = piece.owner.empty() ? "0" : piece.owner;
    if (!contains(owners_, name)) owners_.push_back(name);
    if (count(owners_) > limits::players)
      fail(piece.line, fmt::format("its owners are past the limit of {} players", limits::players));
    return static_cast<int>(std::ranges::find(owners_, name) - owners_.begin());
  }

  /// Numbers take the seats from the lowest up, and then names in the order of the file.
  void seat_owners() {
    std::vector<std::string> seats = owners_;
    std::ranges::stable_sort(seats, {}, [](const std::string& name) {
      return whole_number(name).value_or(std::numeric_limits<int>::max());
    });
    const auto reseat = [&](int& owner) {
      owner = static_cast<int>(std::ranges::find(seats, owners_[owner]) - seats.begin());
    };
    for (City& city : world_.cities) reseat(city.owner);
    for (Unit& unit : world_.units) reseat(unit.owner);
    world_.players.resize(std::max(1, count(seats)));
    for (int seat = 0; seat < count(seats); ++seat) {
      if (!whole_number(seats[seat])) world_.players[seat].name = seats[seat];
    }
  }

  [[noreturn]] void fail(int line, const std::string& cause) const { throw Fault{{cause, file_, line}}; }

  const DrawnMap& map_;
  const Rules& rules_;
  std::string file_;
  std::string legend_;
  World world_{rules_, map_.costs.grid()};
  std::vector<std::string> owners_;
  std::set<Tile> towns_;
  std::set<std::string> strangers_;
};

/// Such a scenario leaves it to Freeciv to generate a map.
bool has_no_map(const freeciv::SectionFile& file) {
  const freeciv::Record* game = file.find("game");
  return file.find("map") == nullptr && file.find("ruledata") != nullptr && game != nullptr &&
         game->text("server_state", "") == "S_S_INITIAL";
}

}  // namespace

Result<std::optional<World>> read_land(const std::filesystem::path& path, const Rules& rules,
                                       const MapOptions& options, std::vector<std::string>& notes) {
  const Result<std::string> text = read_file(path);
  REEVE_TRY(text);
  const Result<bool> blank = catching([&] { return has_no_map(freeciv::SectionFile("", *text)); });
  if (blank && *blank) return std::optional<World>();
  if (options.legend.empty() && !tiled::is_document(*text) && freeciv::is_save(*text)) {
    // Rules that lack one of its terrains get it as they do any other map: by what its ground costs.
    if (Result<World> land = read_freeciv_map(path, rules)) {
      const Result<Grid> grid = Grid::create(overridden(land->grid.shape(), options));
      REEVE_TRY(grid);
      land->grid = *grid;
      return std::optional(*std::move(land));
    }
  }
  const Result<DrawnMap> map = read_drawn_map(path, options);
  REEVE_TRY(map);
  notes = map->notes;
  if (!barred_steps(map->costs).empty())
    notes.emplace_back("a game's land has no thin walls or one-way steps");
  return catching([&] { return std::optional(Settling(*map, rules, path, options.legend).settle(notes)); });
}

Result<std::optional<World>> read_land(const std::filesystem::path& path, const Rules& rules,
                                       const MapOptions& options) {
  std::vector<std::string> unheard;
  return read_land(path, rules, options, unheard);
}

}  // namespace reeve
