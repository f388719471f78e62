#include "grid/cone.hpp"

#include <algorithm>

namespace reeve {
namespace {

/// Times `ConeTest::one`, for up to 180 degrees. It is Taylor's series, since `std::cos` differs between
/// platforms.
std::int64_t cosine(int degrees) {
  constexpr std::int64_t fine = 1 << 28;
  constexpr std::int64_t pi = 843'314'857;  // Times `fine`.
  const std::int64_t angle = pi * degrees / 180;
  const std::int64_t square = angle * angle / fine;
  std::int64_t sum = 0;
  for (std::int64_t term = fine, n = 2; term != 0; n += 2) {
    sum += term;
    term = -term * square / fine / (n * (n - 1));
  }
  return sum / (fine / ConeTest::one);
}

}  // namespace

ConeTest::ConeTest(const Grid& grid, Cone cone)
    : hex_(grid.is_hex()), wide_(cone.degrees > 180), facing_(grid.offset(cone.facing)) {
  REEVE_ASSERT(cone.facing >= 0 && cone.facing < grid.directions());
  REEVE_ASSERT(cone.degrees >= 1 && cone.degrees <= 360);
  constexpr int slack = 2;  // More than the rounding, so that a tile just on the edge is always in.
  edge_ = (one + cosine(std::min(cone.degrees, 360 - cone.degrees))) / 2 + (wide_ ? slack : -slack);
}

bool in_cone(const Grid& grid, Tile eye, Cone cone, Tile tile) {
  return ConeTest(grid, cone).holds(grid.offset(eye, tile));
}

std::vector<Tile> field_of_view(const Grid& grid, Tile eye, int radius_squared, const Opaque& opaque,
                                Cone cone) {
  std::vector<Tile> seen = field_of_view(grid, eye, radius_squared, opaque);
  const ConeTest test(grid, cone);
  std::erase_if(seen, [&](Tile tile) { return !test.holds(grid.offset(eye, tile)); });
  return seen;
}

}  // namespace reeve
