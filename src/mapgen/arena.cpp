// Whatever is done to a tile is done to its images under a group of turns and reflections, one for each
// start. Winding channels divide the land, and the crossings that are cut through them become its
// chokepoints.
#include "mapgen/arena.hpp"

#include "base/util.hpp"
#include "grid/lattice.hpp"
#include "mapgen/plane.hpp"
#include "world/ground/theatre.hpp"

namespace reeve {
namespace {

constexpr int smallest_arena = 12;

/// On a hex grid.
Offset third_of_a_turn(Offset p) { return {p.v, -p.u - p.v}; }

/// Keeps rows as rows, or columns as columns.
Offset mirrored(Layout layout, Offset p) {
  if (layout == Layout::square) return {p.u, -p.v};
  if (is_diamond(layout)) return {p.v, p.u};
  return staggers_columns(layout) ? Offset{-p.u, p.u + p.v} : Offset{p.u + p.v, -p.v};
}

/// Sites that keep some steps apart.
class Spacing {
 public:
  Spacing(war::Theatre& theatre, int room)
      : theatre_(theatre), room_(room), crowded_(theatre.size()), taken_(crowded_) {}

  void add(std::span<const int> tiles) {
    for (const int site : tiles) {
      all_.push_back(site);
      taken_[site] = true;
      theatre_.within(site, room_ - 1, [&](int tile) { crowded_[tile] = true; });
    }
  }
  [[nodiscard]] bool crowd(int tile) const { return crowded_[tile]; }
  /// Once there are many, one is mostly close by.
  [[nodiscard]] int nearest(int tile) const {
    const int reach = 3 * room_;
    int found = -1;
    if (count(all_) > 4 * reach * reach)
      theatre_.within(tile, reach, [&](int near) { found = found < 0 && taken_[near] ? near : found; });
    return found >= 0 ? found
                      : std::ranges::min(all_, {}, [&](int site) { return theatre_.steps(site, tile); });
  }

 private:
  war::Theatre& theatre_;
  int room_;
  std::vector<int> all_;
  std::vector<bool> crowded_;
  std::vector<bool> taken_;
};

class ArenaMaker {
 public:
  ArenaMaker(World& world, const LandSettings& settings)
      : world_(world),
        grid_(world.grid),
        settings_(settings),
        images_(static_cast<std::size_t>(grid_.size()) * orbit_),
        field_(grid_.size(), war::no_way) {
    const std::vector<Terrain>& terrains = world.rules.terrains;
    const auto first = [&](const auto& test, int otherwise) {
      const auto found = std::ranges::find_if(terrains, test);
      return static_cast<std::uint8_t>(found == terrains.end() ? otherwise : found - terrains.begin());
    };
    ground_ = first([](const Terrain& one) { return !one.water; }, 0);
    ground_ = first([](const Terrain& one) { return one.habitat.zone == Zone::lowland; }, ground_);
    water_ = first([](const Terrain& one) { return one.water; }, ground_);
    hills_ = first([](const Terrain& one) { return one.habitat.zone == Zone::upland; }, ground_);
    for (int tile = 0; tile < grid_.size(); ++tile) find_images(tile);
  }

  std::vector<std::vector<Tile>> make() {
    shape_land();
    theatre_.look(world_);
    const int start = choose_start();
    theatre_.within(start, 2, [&](int tile) { lay(tile, ground_); });
    for (const int other : images(start)) cut_way(start, other);
    place_deposits(start);
    place_lodes(start);
    place_objectives(start);
    sink_what_is_cut_off(start);
    std::vector<std::vector<Tile>> starts;
    for (const int tile : images(start)) starts.push_back({grid_.tile(tile)});
    scramble(starts, world_.random);
    starts.resize(world_.players.size());
    return starts;
  }

 private:
  /// Itself first. A tile has none if one of them would be off the map or on its rim.
  [[nodiscard]] std::span<const int> images(int tile) const {
    const std::span all(&images_[static_cast<std::size_t>(tile) * orbit_], orbit_);
    return all.first(all[0] < 0 ? 0 : orbit_);
  }

  void find_images(int tile) {
    const Layout layout = grid_.shape().layout;
    const Offset middle = to_lattice(layout, {grid_.width() / 2, grid_.height() / 2});
    const Offset at = to_lattice(layout, grid_.tile(tile));
    const Offset p{at.u - middle.u, at.v - middle.v};
    const Offset mirror = mirrored(layout, p);
    std::array<Offset, 4> orbit{p, {-p.u, -p.v}, mirror, {-mirror.u, -mirror.v}};
    if (orbit_ == 3) orbit = {p, third_of_a_turn(p), third_of_a_turn(third_of_a_turn(p))};
    int* const own = &images_[static_cast<std::size_t>(tile) * orbit_];
    for (int i = 0; i < orbit_; ++i) {
      const Tile image = from_lattice(layout, {orbit[i].u + middle.u, orbit[i].v + middle.v});
      if (!grid_.contains({image.x - 1, image.y - 1}) || !grid_.contains({image.x + 1, image.y + 1})) {
        own[0] = -1;
        return;
      }
      own[i] = grid_.index(image);
    }
  }

  void lay(int tile, std::uint8_t terrain) {
    for (const int image : images(tile)) world_.land[image].terrain = terrain;
  }

  /// Noise, summed over each tile's images.
  std::vector<int> even_noise(int wavelength, int octaves) {
    const mapgen::Field noise =
        mapgen::noise(mapgen::Plane(grid_), wavelength * mapgen::pace, octaves, world_.random);
    std::vector<int> sums(grid_.size());
    for (int tile = 0; tile < grid_.size(); ++tile) {
      for (const int image : images(tile)) sums[tile] += noise[image];
    }
    return sums;
  }

  /// The value below which a percentage of the tiles in play lie.
  [[nodiscard]] int percentile(const std::vector<int>& values, int percent) const {
    std::vector<int> sorted;
    for (const int tile : inside_) sorted.push_back(values[tile]);
    const auto place = sorted.begin() + std::int64_t{count(sorted) - 1} * percent / 100;
    std::ranges::nth_element(sorted, place);
    return *place;
  }

  void shape_land() {
    for (int tile = 0; tile < grid_.size(); ++tile) {
      world_.land[tile] = {.terrain = water_};
      if (!images(tile).empty()) inside_.push_back(tile);
    }
    std::vector<int> banks = even_noise(11, 2);
    const int middle = percentile(banks, 50);
    for (int& height : banks) height = std::abs(height - middle);
    const int waterline = percentile(banks, 100 - settings_.land);
    const std::vector<int> relief = even_noise(4, 2);
    const int foothills =
        percentile(relief, 100 - std::clamp(world_.rules.terrains[hills_].habitat.share, 0, 100));
    for (const int tile : inside_) {
      if (banks[tile] >= waterline) world_.land[tile].terrain = relief[tile] > foothills ? hills_ : ground_;
    }
  }

  /// The steps from a tile to the nearest of its other images.
  [[nodiscard]] int apart(int tile) const {
    int least = war::no_way;
    for (const int image : images(tile).subspan(1)) least = std::min(least, theatre_.steps(tile, image));
    return least;
  }

  /// Far from the others, and with room around it.
  int choose_start() {
    std::vector<int> roomy;
    int farthest = 0;
    for (const int tile : inside_) {
      const auto in_play = [&](int near) { return !images(near).empty(); };
      const auto has_room = [&](int near) { return std::ranges::all_of(theatre_.around(near), in_play); };
      if (!std::ranges::all_of(theatre_.around(tile), has_room)) continue;
      roomy.push_back(tile);
      farthest = std::max(farthest, apart(tile));
    }
    if (roomy.empty()) roomy = inside_;
    std::erase_if(roomy, [&](int tile) { return apart(tile) * 4 < farthest * 3; });
    return roomy[world_.random.below(count(roomy))];
  }

  /// Joins two tiles by land, crossing water where that saves a long way round.
  void cut_way(int from, int to) {
    constexpr int wading = 7;
    const auto cost = [&](int tile) {
      return images(tile).empty() ? 0 : world_.land[tile].terrain == water_ ? wading : 1;
    };
    seen_.clear();
    const auto arrives = [&](int tile) { return tile == from; };
    const bool joined =
        theatre_.spread(
            -1, {&to, 1}, field_, [&](int tile) { return cost(seen_.emplace_back(tile)); }, arrives) >= 0;
    for (int tile = from; joined && tile != to;) {
      tile = std::ranges::min(theatre_.around(tile), {}, [&](int next) { return field_[next] + cost(next); });
      if (world_.land[tile].terrain == water_) lay(tile, ground_);
    }
    field_[to] = war::no_way;
    for (const int tile : seen_) field_[tile] = war::no_way;
  }

  /// One deposit beside a place for a city, and sometimes a second across from it. Returns how many.
  int lay_deposits_around(int site) {
    constexpr int rich_percent = 30;
    const int direction = world_.random.below(grid_.is_hex() ? 6 : 4);
    const int deposits = world_.random.chance(rich_percent) ? 2 : 1;
    lay(site, ground_);
    for (int i = 0; i < deposits; ++i) {
      const int tile = theatre_.around(site)[i == 0 ? direction : grid_.opposite(direction)];
      lay(tile, ground_);
      for (const int image : images(tile)) world_.land[image].features = only(world_.rules.war.deposit);
    }
    return deposits * count(images(site));
  }

  void place_deposits(int start) {
    const int deposit = world_.rules.war.deposit;
    if (deposit < 0) return;
    const int room = std::max(5, world_.rules.cities.spacing + 1);
    const std::int64_t dry = std::int64_t{count(inside_)} * settings_.land / 100;
    std::int64_t wanted = dry * world_.rules.features[deposit].habitat.share / 100;
    Spacing sites(theatre_, room);
    sites.add(images(start));
    wanted -= lay_deposits_around(start);
    std::vector<int> choices = inside_;
    scramble(choices, world_.random);
    for (const int tile : choices) {
      if (wanted < count(images(start)) * 3 / 2) break;
      if (world_.land[tile].terrain == water_ && water_ != ground_) continue;
      if (apart(tile) < room || sites.crowd(tile)) continue;
      wanted -= lay_deposits_around(tile);
      cut_way(sites.nearest(tile), tile);
      sites.add(images(tile));
    }
  }

  /// A patch of each gathered supply a few steps from a site, on open ground so that it shuts no way.
  void lay_lodes_around(int site) {
    constexpr int gap = 3;
    constexpr int clearing = 5;
    theatre_.within(site, clearing, [&](int tile) {
      if (world_.land[tile].terrain == water_ || theatre_.steps(tile, site) < gap) lay(tile, ground_);
    });
    std::vector<int> ring;
    theatre_.within(site, clearing - 1, [&](int tile) {
      if (theatre_.steps(tile, site) >= gap && !images(tile).empty() && apart(tile) > 2) ring.push_back(tile);
    });
    for (const Supply& supply : world_.rules.war.supplies) {
      if (supply.feature < 0 || ring.empty()) continue;
      const int tiles = std::clamp(world_.rules.features[supply.feature].habitat.share, 2, 8);
      const int heart = std::ranges::max(
          ring, {}, [&](int tile) { return 2 * apart(tile) - 3 * theatre_.steps(tile, site); });
      std::ranges::sort(ring, {},
                        [&](int tile) { return std::pair(theatre_.distance_squared(tile, heart), tile); });
      const std::vector<int> patch(ring.begin(), ring.begin() + std::min(tiles, count(ring)));
      for (const int tile : patch) {
        for (const int image : images(tile))
          world_.land[image] = {.features = only(supply.feature), .terrain = ground_};
        std::erase_if(ring, [&](int other) { return theatre_.steps(tile, other) <= 1; });
      }
    }
  }

  /// At each start, and at as many sites between them as there is room for.
  void place_lodes(int start) {
    constexpr int room = 12;
    constexpr int far =
        64;  // A site is joined to the start if that is nearer, and otherwise to the next site.
    if (std::ranges::none_of(world_.rules.war.supplies, [](const Supply& one) { return one.feature >= 0; }))
      return;
    Spacing sites(theatre_, room);
    std::vector<int> choices = inside_;
    scramble(choices, world_.random);
    choices.insert(choices.begin(), start);
    for (const int tile : choices) {
      if (tile != start && (apart(tile) < room || sites.crowd(tile))) continue;
      lay_lodes_around(tile);
      if (tile != start) cut_way(theatre_.steps(start, tile) < far ? start : sites.nearest(tile), tile);
      sites.add(images(tile));
    }
  }

  /// One in the middle, and one for each start as near to half way between two as can be.
  void place_objectives(int start) {
    const int objective = world_.rules.war.objective;
    if (objective < 0) return;
    const int middle =
        std::ranges::min(inside_, {}, [&](int tile) { return theatre_.steps(tile, images(tile)[1]); });
    const int flank = std::ranges::min(inside_, {}, [&](int tile) {
      return 2 * std::abs(theatre_.steps(tile, start) - theatre_.steps(tile, images(start)[1])) +
             std::abs(theatre_.steps(tile, middle) - apart(start) / 3);
    });
    for (const int tile : {middle, flank}) {
      cut_way(start, tile);
      for (const int image : images(tile))
        world_.land[image] = {.features = only(objective), .terrain = ground_};
    }
  }

  void sink_what_is_cut_off(int start) {
    if (water_ == ground_) return;
    const auto dry = [&](int tile) { return world_.land[tile].terrain == water_ ? 0 : 1; };
    theatre_.search(-1, {&start, 1}, field_, dry, [](int) { return false; });
    for (const int tile : inside_) {
      if (field_[tile] == war::no_way) world_.land[tile] = {.terrain = water_};
    }
  }

  World& world_;
  const Grid& grid_;
  const LandSettings& settings_;
  int orbit_ = count(world_.players) == 3 && !grid_.is_hex() ? 4 : count(world_.players);
  std::vector<int> images_;  ///< So many for each tile.
  std::vector<int> inside_;  ///< The tiles that have any.
  std::uint8_t ground_ = 0;
  std::uint8_t water_ = 0;
  std::uint8_t hills_ = 0;
  war::Theatre theatre_;
  war::Field field_;  ///< All `no_way`, between searches.
  std::vector<int> seen_;
};

}  // namespace

Result<std::vector<std::vector<Tile>>> lay_arena(World& world, const LandSettings& settings) {
  const Shape& shape = world.grid.shape();
  if (count(world.players) < 2 || count(world.players) > 4)
    return Error{"an arena is for two to four players, not " + std::to_string(world.players.size())};
  const int staggered_lines = staggers_columns(shape.layout) ? shape.width : shape.height;
  if (std::min({shape.width, shape.height, staggered_lines / (is_diamond(shape.layout) ? 2 : 1)}) <
      smallest_arena)
    return Error{"an arena must be at least " + std::to_string(smallest_arena) + " tiles across each way"};
  if (settings.land < 1 || settings.land > 100 || std::ranges::all_of(world.rules.terrains, &Terrain::water))
    return Error{"an arena needs a terrain that is land, on 1 to 100 percent of it"};
  return ArenaMaker(world, settings).make();
}

}  // namespace reeve
