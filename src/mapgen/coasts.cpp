// Where the land is. Stamps raise the sea bed, along a random walk or around each island's heart. The water
// then drains from the highest ground first, until there is as much land as was asked for.
#include "base/util.hpp"
#include "mapgen/stages.hpp"

namespace reeve::mapgen {
namespace {

struct Island {
  Spot heart;
  int room = 0;  ///< How many more tiles it may take.
};

/// The ground over one tile. Where two islands' stamps overlap they cancel, which opens a strait.
struct Bed {
  std::uint8_t height = 0;
  std::uint8_t rival = 0;  ///< The highest stamp of any other island.
  std::int16_t island = 0;

  void raise(int to, int by_island) {
    if (by_island != island)
      rival = static_cast<std::uint8_t>(std::max<int>(rival, std::min<int>(height, to)));
    if (to > height) *this = {static_cast<std::uint8_t>(to), rival, static_cast<std::int16_t>(by_island)};
  }
};

/// A cone that is half its height at `radius`.
void stamp(const Plane& plane, Spot centre, int radius, int island, Layer<Bed>& beds) {
  const Tile middle = plane.tile(centre);
  const Spot top = plane.spot(middle);
  const int across = std::min(2 * radius / plane.pitch.x, plane.grid.width());
  const int down = std::min(2 * radius / plane.pitch.y, plane.grid.height());
  const Shape& shape = plane.grid.shape();
  for (int y = middle.y - down; y <= middle.y + down; ++y) {
    for (int x = middle.x - across; x <= middle.x + across; ++x) {
      const Tile tile{shape.wrap_x ? (x + shape.width) % shape.width : x,
                      shape.wrap_y ? (y + shape.height) % shape.height : y};
      if (!plane.grid.contains(tile)) continue;
      const int height = 255 - square_root(plane.distance_squared(top, plane.spot(tile))) * 128 / radius;
      beds[tile].raise(height, island);
    }
  }
}

Spot jostled(Spot spot, int by, Random& random) {
  return {spot.x + random.between(-by, by), spot.y + random.between(-by, by)};
}

/// The trail is stretched to the shape of the map, and laid about its middle.
Island walk(const Plane& plane, int tiles, Random& random, Layer<Bed>& beds) {
  constexpr int stride = 1000;
  std::vector<Spot> trail(1);
  while (count(trail) < 40) trail.push_back(jostled(trail.back(), stride, random));
  const auto [west, east] = std::ranges::minmax(trail, {}, &Spot::x);
  const auto [north, south] = std::ranges::minmax(trail, {}, &Spot::y);
  // In thousandths of the map's sides.
  const int span = std::min(900, square_root(std::int64_t{tiles} * 1'200'000 / plane.grid.size()));
  const auto placed = [&](int value, int low, int high, std::int64_t side) {
    return static_cast<int>(side / 2 +
                            side * span * (2 * value - low - high) / (2000 * (high - low + stride)));
  };
  const int brush = std::max(pace, plane.radius_of(tiles) * 2 / 7);
  for (Spot& spot : trail) {
    spot = {placed(spot.x, west.x, east.x, plane.size.x), placed(spot.y, north.y, south.y, plane.size.y)};
    stamp(plane, spot, brush, 0, beds);
  }
  const Spot middle{plane.size.x / 2, plane.size.y / 2};
  return {std::ranges::min(trail, {}, [&](Spot spot) { return plane.distance_squared(spot, middle); }),
          tiles};
}

/// Of a few random spots, the one with most sea room (Mitchell's best candidate, 1991).
Spot roomy_spot(const Plane& plane, const std::vector<Island>& islands, Random& random) {
  Spot best;
  std::int64_t most = -1;
  for (int attempt = 0; attempt < 24; ++attempt) {
    const Spot spot = plane.spot(plane.grid.tile(random.below(plane.grid.size())));
    const std::int64_t to_edge = std::min(2 * plane.to_edge(spot), plane.radius_of(plane.grid.size()));
    std::int64_t room = to_edge * to_edge;
    for (const Island& other : islands) room = std::min(room, plane.distance_squared(spot, other.heart));
    if (room > most) std::tie(most, best) = std::pair(room, spot);
  }
  return best;
}

std::vector<Island> scatter(const Plane& plane, int total, int tiles, Random& random, Layer<Bed>& beds) {
  std::vector<Island> islands;
  while (count(islands) < total) {
    const int size = std::max(1, tiles / total * random.between(7, 13) / 10);
    const int radius = plane.radius_of(size);
    const Spot heart = roomy_spot(plane, islands, random);
    stamp(plane, heart, radius * 2 / 3, count(islands), beds);
    for (int i = 0; i < 7; ++i) {
      const Spot centre = jostled(heart, radius * 4 / 5, random);
      stamp(plane, centre, radius * random.between(3, 6) / 10, count(islands), beds);
    }
    islands.push_back({heart, size * 3 / 2 + 1});
  }
  return islands;
}

/// From 0 in the middle of the map to 256 half way along an edge that does not wrap, and more in a corner.
int remoteness(const Plane& plane, Spot spot) {
  const int x =
      plane.grid.shape().wrap_x ? 0 : (2 * spot.x + plane.pitch.x - plane.size.x) * 256 / plane.size.x;
  const int y =
      plane.grid.shape().wrap_y ? 0 : (2 * spot.y + plane.pitch.y - plane.size.y) * 256 / plane.size.y;
  return square_root(x * x + y * y);
}

/// Frays the outlines, and sinks the ground towards the edges of the map.
Field roughened(const Plane& plane, const Layer<Bed>& beds, int radius, Random& random) {
  Field heights = noise(plane, radius / 2, 6, random);
  const int shelf = std::clamp(radius * 240 / std::min(plane.size.x, plane.size.y), 1, 100);
  for (int i = 0; i < heights.size(); ++i) {
    const Spot spot = plane.spot(plane.grid.tile(i));
    const int sunk = std::max(0, remoteness(plane, spot) + shelf - 256) * shelf / 110;
    const int height = 50 + (beds[i].height - beds[i].rival + heights[i]) * 2 / 5 - sunk;
    const int inland = std::min(plane.to_edge(spot), 3 * pace);
    heights[i] =
        static_cast<std::uint8_t>(inland == 0 ? 0 : std::max(1, height - (3 * pace - inland) * 3 / 2));
  }
  return heights;
}

/// Islands take the highest tile on any of their shores, and each keeps a ring of water to itself.
class Ebb {
 public:
  Ebb(Draft& draft, const Field& heights, std::vector<Island> islands)
      : draft_(draft), heights_(heights), islands_(std::move(islands)), claims_(draft.plane.grid, nobody) {}

  void drain(int tiles) {
    for (int i = 0; i < count(islands_) && tiles > 0; ++i) {
      const int heart = draft_.plane.grid.index(draft_.plane.tile(islands_[i].heart));
      if (claims_[heart] == nobody && dry(heart, i)) --tiles;
    }
    while (tiles > 0 && highest_ >= 0) {
      if (shores_[highest_].empty()) {
        --highest_;
        continue;
      }
      const int tile = shores_[highest_].back();
      shores_[highest_].pop_back();
      if (draft_.surface[tile] != Surface::land && dry(tile, claims_[tile])) --tiles;
    }
  }

 private:
  static constexpr std::int16_t nobody = -1;

  bool dry(int tile, int island) {
    bool clear = true;
    draft_.adjacency.around(
        tile, [&](int next, bool) { clear = clear && (claims_[next] == nobody || claims_[next] == island); });
    if (!clear) return false;
    claims_[tile] = static_cast<std::int16_t>(island);
    draft_.surface[tile] = Surface::land;
    // An island that has had its share grows on only when the others cannot.
    const bool full = --islands_[island].room < 0;
    draft_.adjacency.around(tile, [&](int next, bool diagonal) {
      claims_[next] = claims_[tile];
      if (diagonal || draft_.surface[next] == Surface::land) return;
      const int height = full ? heights_[next] / 4 : heights_[next];
      shores_[height].push_back(next);
      highest_ = std::max(highest_, height);
    });
    return true;
  }

  Draft& draft_;
  const Field& heights_;
  std::vector<Island> islands_;
  Layer<std::int16_t> claims_;
  std::array<std::vector<int>, 256> shores_;
  int highest_ = -1;
};

}  // namespace

void raise_land(Draft& draft, const LandSettings& settings) {
  const Plane& plane = draft.plane;
  Random& random = draft.world.random;
  const int tiles = std::max(1, plane.grid.size() * settings.land / 100);
  const bool walked = settings.generator == Generator::island;
  // Less than this is a rock, with no room for a city.
  constexpr int smallest = 12;
  const int total = walked ? 1 : std::clamp(tiles / smallest, 1, settings.islands);
  Layer<Bed> beds(plane.grid);
  std::vector<Island> islands =
      walked ? std::vector{walk(plane, tiles, random, beds)} : scatter(plane, total, tiles, random, beds);
  const Field heights = roughened(plane, beds, plane.radius_of(tiles / total), random);
  Ebb(draft, heights, std::move(islands)).drain(tiles);
}

}  // namespace reeve::mapgen
