// Value noise in octaves (Perlin, "An Image Synthesizer", 1985), in integers.
#include "mapgen/plane.hpp"

#include <cmath>

#include "base/util.hpp"
#include "grid/lattice.hpp"

namespace reeve::mapgen {
namespace {

Spot pitch_of(Layout layout) {
  if (layout == Layout::square) return {pace, pace};
  const Spot in_rows = is_diamond(layout) ? Spot{22, 11} : Spot{pace, 14};
  return staggers_columns(layout) ? Spot{in_rows.y, in_rows.x} : in_rows;
}

/// Where a row or column lies between two knots of the noise.
struct Between {
  int before;
  int after;
  int share;  ///< Of the one after, in 256ths.

  [[nodiscard]] int blend(const std::uint8_t* knots) const {
    return knots[before] * (256 - share) + knots[after] * share;
  }
};

std::vector<Between> lay_between(int tiles, int knots, Random& random) {
  std::vector<Between> places;
  const int phase = random.below(256);
  for (std::int64_t i = 0; i < tiles; ++i) {
    const auto at = static_cast<int>(i * knots * 256 / tiles) + phase;
    const int t = at % 256;
    places.push_back({at / 256 % knots, (at / 256 + 1) % knots, t * t * (768 - 2 * t) / 65536});
  }
  return places;
}

void add_octave(const Plane& plane, int wavelength, int weight, Random& random, Layer<std::uint16_t>& sums) {
  const int across = std::max(2, plane.size.x / wavelength);
  const int down = std::max(2, plane.size.y / wavelength);
  std::vector<std::uint8_t> knots(across * down);
  for (std::uint8_t& knot : knots) knot = static_cast<std::uint8_t>(random.below(256));
  const std::vector<Between> columns = lay_between(plane.grid.width(), across, random);
  auto sum = sums.begin();
  for (const Between& row : lay_between(plane.grid.height(), down, random)) {
    for (const Between& column : columns) {
      const int value = column.blend(&knots[row.before * across]) * (256 - row.share) +
                        column.blend(&knots[row.after * across]) * row.share;
      *sum++ += static_cast<std::uint16_t>(value / 65536 * weight);
    }
  }
}

int gap(int a, int b, int period, bool wraps) {
  if (!wraps) return std::abs(a - b);
  const int direct = std::abs(a - b) % period;
  return std::min(direct, period - direct);
}

int onto(int place, int tiles, bool wraps) {
  return wraps ? (place % tiles + tiles) % tiles : std::clamp(place, 0, tiles - 1);
}

}  // namespace

// IEEE 754 rounds a square root correctly, so this is the same everywhere.
int square_root(std::int64_t value) { return static_cast<int>(std::sqrt(static_cast<double>(value))); }

Plane::Plane(const Grid& map)
    : grid(map), pitch(pitch_of(map.shape().layout)), size(spot({map.width(), map.height()})) {}

Tile Plane::tile(Spot spot) const {
  return {onto(spot.x / pitch.x, grid.width(), grid.shape().wrap_x),
          onto(spot.y / pitch.y, grid.height(), grid.shape().wrap_y)};
}

std::int64_t Plane::distance_squared(Spot a, Spot b) const {
  const std::int64_t x = gap(a.x, b.x, size.x, grid.shape().wrap_x);
  const std::int64_t y = gap(a.y, b.y, size.y, grid.shape().wrap_y);
  return x * x + y * y;
}

int Plane::to_edge(Spot spot) const {
  const int nowhere = size.x + size.y;
  return std::min(grid.shape().wrap_x ? nowhere : std::min(spot.x, size.x - pitch.x - spot.x),
                  grid.shape().wrap_y ? nowhere : std::min(spot.y, size.y - pitch.y - spot.y));
}

int Plane::radius_of(int tiles) const {
  return std::max(pace, square_root(std::int64_t{tiles} * pitch.x * pitch.y * 7 / 22));
}

Field noise(const Plane& plane, int wavelength, int octaves, Random& random) {
  Layer<std::uint16_t> sums(plane.grid);
  for (int octave = 0, weight = 64; octave < octaves; ++octave, weight = weight * 3 / 5) {
    const int length = std::max(wavelength >> octave, pace * 3 / 2);
    add_octave(plane, length, weight, random, sums);
    if (length < 2 * pace) break;
  }
  const auto [low, high] = std::ranges::minmax(sums);
  Field field(plane.grid);
  for (int i = 0; i < field.size(); ++i) {
    field[i] = static_cast<std::uint8_t>((sums[i] - low) * 255 / std::max(1, high - low));
  }
  return field;
}

}  // namespace reeve::mapgen
