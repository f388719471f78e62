#include "mapgen/valley.hpp"

#include "base/util.hpp"

namespace reeve {
namespace {

// In tiles.
constexpr int least_side = 12;  ///< Of the map.
constexpr int widest_river = 6;
constexpr int largest_yard = 15;  ///< Across, with its walls.
constexpr int smallest_yard = 7;
constexpr int widest_gate = 5;
constexpr int clearance = 5;  ///< Around a yard, for the largest unit to get by.
constexpr int bridge_pitch = 16;
constexpr int wood_radius_squared = 8;
constexpr int tiles_per_wood = 220;

/// What the rules have to build a valley from. Each is an index, or -1.
struct Materials {
  int ground, wood, water, bridge, wall, gate, dock, road;
};

int first_that(const auto& kinds, const auto& test) {
  const auto found = std::ranges::find_if(kinds, test);
  return found == kinds.end() ? -1 : static_cast<int>(found - kinds.begin());
}

Materials materials_of(const Rules& rules) {
  const auto index = [&](const Terrain& terrain) {
    return static_cast<int>(&terrain - rules.terrains.data());
  };
  const int ground = first_that(rules.terrains, [](const Terrain& one) { return !one.water; });
  const auto is_walked = [&](const Terrain& terrain) {
    return std::ranges::any_of(rules.units, [&](const UnitType& type) {
      return !type.arms.flies && has(type.terrains, std::max(ground, 0)) &&
             has(type.terrains, index(terrain));
    });
  };
  return {
      .ground = ground,
      .wood = first_that(rules.terrains, [](const Terrain& one) { return one.habitat.zone == Zone::cover; }),
      .water = first_that(rules.terrains, [](const Terrain& one) { return one.water; }),
      .bridge = first_that(rules.terrains, [&](const Terrain& one) { return one.water && is_walked(one); }),
      .wall = first_that(rules.features, [](const Feature& one) { return one.blocks; }),
      .gate = first_that(rules.features, [](const Feature& one) { return one.gate; }),
      .dock = first_that(rules.features, [](const Feature& one) { return one.dock > 0; }),
      .road = first_that(rules.features, [](const Feature& one) { return one.road; })};
}

Set set_of(int feature) { return feature < 0 ? 0 : only(feature); }

class Valley {
 public:
  /// On a small map the river and the yards shrink.
  Valley(World& world, const Materials& materials)
      : world_(world),
        of_(materials),
        river_width_(std::clamp(grid().width() / 10, 2, widest_river)),
        meander_(river_width_ / 2) {
    const int bank = (grid().width() - river_width_) / 2 - meander_;
    const int room = std::min({largest_yard, bank - clearance - 1, pitch(0) - clearance});
    yard_side_ =
        room < smallest_yard ? 0 : (room - 1) | 1;  // Odd, so that a gate is in the middle of a wall.
  }

  void lay_land() {
    std::ranges::fill(world_.land, bare(of_.ground));
    for (int woods = of_.wood < 0 ? 0 : grid().size() / tiles_per_wood; woods > 0; --woods) {
      const Tile centre = grid().tile(world_.random.below(grid().size()));
      for (const Tile tile : grid().within(centre, world_.random.between(1, wood_radius_squared)))
        world_.land[tile] = bare(of_.wood);
    }
    for (int y = 0, stray = 0; y < grid().height(); ++y) {
      if (y % 3 == 0) stray = std::clamp(stray + world_.random.between(-1, 1), -meander_, meander_);
      banks_.push_back((grid().width() - river_width_) / 2 + stray);
      fill({banks_[y], y}, {river_width_, 1}, bare(of_.water));
    }
  }

  /// They are from 4 to 6 tiles wide, with a road to either side.
  void build_bridges() {
    const int bridges = std::max(1, grid().height() / bridge_pitch);
    const int reach = river_width_ / 2 + meander_ + 2;
    for (int i = 0; i < bridges; ++i) {
      const int width = world_.random.between(4, 6);
      const int top =
          grid().height() * (2 * i + 1) / (2 * bridges) - width / 2 + world_.random.between(-2, 2);
      for (int y = top; y < top + width; ++y) {
        fill({grid().width() / 2 - reach, y}, {2 * reach, 1}, bare(of_.ground));
        fill({banks_[y], y}, {river_width_, 1}, bare(of_.bridge < 0 ? of_.ground : of_.bridge));
      }
      for (int x = yard_side_ + 2; x < grid().width() - yard_side_ - 2; ++x)
        world_.land[Tile{x, top + width / 2}].features = set_of(of_.road);
    }
  }

  /// The players take the banks in turn. Each yard has a gate to the river and one up or down the valley.
  Tile build_yard(int player) {
    const bool east = player % 2 != 0;
    if (yard_side_ == 0) {
      const Tile start{east ? grid().width() - 2 : 1,
                       (grid().height() - 1) * (player + 1) / (count(world_.players) + 1)};
      build_dock(start.y, east);
      return start;
    }
    const int leeway = pitch(player) - yard_side_ - clearance;
    const Tile corner{east ? grid().width() - 1 - yard_side_ : 1,
                      clearance + pitch(player) * (player / 2) + world_.random.between(0, leeway)};
    const int gate_width = std::min(widest_gate, yard_side_ - 4);
    Land walled = bare(of_.ground);
    walled.features = set_of(of_.wall);
    fill(corner, {yard_side_, yard_side_}, walled);
    fill({corner.x + 1, corner.y + 1}, {yard_side_ - 2, yard_side_ - 2}, bare(of_.ground));
    Land gate = bare(of_.ground);
    gate.features = set_of(of_.gate);
    gate.owner = static_cast<std::int8_t>(of_.gate < 0 ? -1 : player);
    const int jamb = (yard_side_ - gate_width) / 2;
    const Tile front{corner.x + (east ? 0 : yard_side_ - 1), corner.y + jamb};
    const Tile back{corner.x + jamb, corner.y + (east ? 0 : yard_side_ - 1)};
    clear_woods({front.x - clearance, front.y}, {2 * clearance + 1, gate_width});
    clear_woods({back.x, back.y - clearance}, {gate_width, 2 * clearance + 1});
    fill(front, {1, gate_width}, gate);
    fill(back, {gate_width, 1}, gate);
    const Tile middle{corner.x + yard_side_ / 2, corner.y + yard_side_ / 2};
    build_dock(middle.y, east);
    return middle;
  }

 private:
  [[nodiscard]] const Grid& grid() const { return world_.grid; }
  /// The rows for each yard on a player's bank.
  [[nodiscard]] int pitch(int player) const {
    return (grid().height() - clearance) / ((count(world_.players) + 1 - player % 2) / 2);
  }
  [[nodiscard]] static Land bare(int terrain) { return {.terrain = static_cast<std::uint8_t>(terrain)}; }

  void fill(Tile corner, Tile size, const Land& land) {
    for (int i = 0; i < size.x * size.y; ++i)
      world_.land[Tile{corner.x + i % size.x, corner.y + i / size.x}] = land;
  }

  void clear_woods(Tile corner, Tile size) {
    for (int i = 0; i < size.x * size.y; ++i) {
      Land& land = world_.land[Tile{corner.x + i % size.x, corner.y + i / size.x}];
      if (land.terrain == of_.wood) land.terrain = static_cast<std::uint8_t>(of_.ground);
    }
  }

  /// On the first row from `y` down that has no bridge, and no other dock.
  void build_dock(int y, bool east) {
    for (int i = 0; i < grid().height(); ++i, y = (y + 1) % grid().height()) {
      Land& land = world_.land[Tile{banks_[y] + (east ? river_width_ - 1 : 0), y}];
      if (land != bare(of_.water)) continue;
      land.features = set_of(of_.dock);
      return;
    }
  }

  World& world_;
  Materials of_;
  int river_width_;
  int meander_;             ///< The furthest that the river strays from the middle.
  int yard_side_ = 0;       ///< 0 if there is no room for yards.
  std::vector<int> banks_;  ///< For each row, the river's first column.
};

}  // namespace

Result<std::vector<std::vector<Tile>>> lay_valley(World& world) {
  const Materials materials = materials_of(world.rules);
  if (materials.ground < 0 || materials.water < 0)
    return Error{"a valley needs a terrain that is land and one that is water"};
  const int players = count(world.players);
  if (std::min(world.grid.width(), world.grid.height()) < least_side)
    return Error{"a valley needs a map of at least " + std::to_string(least_side) + " tiles a side"};
  Valley valley(world, materials);
  valley.lay_land();
  valley.build_bridges();
  std::vector<std::vector<Tile>> starts;
  for (int player = 0; player < players; ++player) starts.push_back({valley.build_yard(player)});
  return starts;
}

}  // namespace reeve
