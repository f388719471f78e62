#include "reeve/space.hpp"

#include <cmath>
#include <numbers>

#include "base/util.hpp"
#include "grid/lattice.hpp"
#include "path/walk.hpp"

namespace reeve {
namespace {

/// Where one step along each of the grid's own axes leads, in tiles.
struct Axes {
  Position u;
  Position v;
};

constexpr double half_root_two = std::numbers::sqrt2 / 2;
constexpr double half_root_three = std::numbers::sqrt3 / 2;

Axes axes_of(Layout layout) {
  if (layout == Layout::square) return {{1, 0}, {0, 1}};
  if (is_diamond(layout)) return {{half_root_two, half_root_two}, {-half_root_two, half_root_two}};
  if (!staggers_columns(layout)) return {{1, 0}, {0.5, half_root_three}};
  return {{half_root_three, 0.5}, {0, 1}};
}

double distance(Position a, Position b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

/// The tile at a finite position, were the map endless; a position very far off is brought nearer.
Tile endless_tile_at(const Space& space, Position position) {
  const Layout layout = space.grid.shape().layout;
  const auto [u, v] = axes_of(layout);
  constexpr double far = 4.0 * limits::map_side;
  const double x = std::clamp((position.x - space.origin.x) / space.tile_size - 0.5, -far, far);
  const double y = std::clamp((position.y - space.origin.y) / space.tile_size - 0.5, -far, far);
  const double area = u.x * v.y - u.y * v.x;
  const Offset low{static_cast<int>(std::floor((x * v.y - y * v.x) / area)),
                   static_cast<int>(std::floor((y * u.x - x * u.y) / area))};
  // The higher first, so that a square owns its lower borders.
  const std::array around{from_lattice(layout, {low.u + 1, low.v + 1}),
                          from_lattice(layout, {low.u, low.v + 1}), from_lattice(layout, {low.u + 1, low.v}),
                          from_lattice(layout, low)};
  return std::ranges::min(around, {}, [&](Tile tile) { return distance(space.centre(tile), position); });
}

bool is_finite(Position position) { return std::isfinite(position.x) && std::isfinite(position.y); }

/// Tests straight walks from centre to centre, in integers.
struct Ruler {
  const CostMap& map;
  const CostOverlay& overlay;
  const Grid& grid = map.grid();

  /// Scaled so that the side between two tiles lies at 1 from either centre.
  [[nodiscard]] Cost dot(Offset a, Offset b) const {
    return 2 * (a.u * b.u + a.v * b.v) + (grid.is_hex() ? a.u * b.v + a.v * b.u : 0);
  }

  /// What a step would cost if it were straight.
  [[nodiscard]] Cost pace(Tile from, int direction) const {
    const Cost step = map.step_cost(from, direction);
    const Cost extra = step != impassable && overlay ? overlay(*grid.step(from, direction)) : 0;
    if (step == impassable || extra == impassable) return impassable;
    const bool longer = grid.is_diagonal(direction) && map.settings().diagonals_cost_more;
    return extra + (longer ? divide_up(step * straight_step, diagonal_step) : step);
  }

  /// The same for a step of a path; -1, which no walk can match, if it takes a link or crosses a seam.
  [[nodiscard]] Cost pace(Tile from, Tile to) const {
    for (int direction = 0; direction < grid.directions(); ++direction) {
      if (grid.offset(direction) != between(grid.shape().layout, from, to)) continue;
      return map.step_cost(from, to) == map.step_cost(from, direction) ? pace(from, direction) : -1;
    }
    return -1;
  }

  /// The sides by which the line to `end` leaves the tile at `at`: one twice, or at a corner two.
  [[nodiscard]] std::array<int, 2> ways_out(Offset at, Offset end) const {
    std::array<int, 2> ways{-1, -1};
    const auto speed = [&](int side) { return dot(end, grid.offset(side)); };
    const auto range = [&](int side) { return dot(at, grid.offset(side)) + 1; };
    for (int side = 0; side < (grid.is_hex() ? 6 : 4); ++side) {
      if (speed(side) <= 0) continue;
      const Cost later = ways[0] < 0 ? -1 : range(side) * speed(ways[0]) - range(ways[0]) * speed(side);
      if (later < 0) ways[0] = side;
      if (later <= 0) ways[1] = side;
    }
    return ways;
  }

  [[nodiscard]] bool clear(Tile from, Tile to, Cost slowest) const {
    const Offset end = between(grid.shape().layout, from, to);
    for (Offset at; at != end;) {
      const Tile tile = *grid.shifted(from, at);
      const auto [way, other] = ways_out(at, end);
      if (pace(tile, way) > slowest || pace(tile, other) > slowest) return false;
      at = {at.u + grid.offset(way).u, at.v + grid.offset(way).v};
    }
    return true;
  }
};

}  // namespace

Position Space::centre(Tile tile) const {
  const auto [u, v] = axes_of(grid.shape().layout);
  const Offset at = to_lattice(grid.shape().layout, tile);
  return {origin.x + tile_size * (0.5 + at.u * u.x + at.v * v.x),
          origin.y + tile_size * (0.5 + at.u * u.y + at.v * v.y)};
}

std::optional<Tile> Space::tile_at(Position position) const {
  REEVE_ASSERT(tile_size > 0);
  if (!is_finite(position)) return std::nullopt;
  const Tile tile = endless_tile_at(*this, position);
  return grid.contains(tile) ? std::optional(tile) : std::nullopt;
}

CostMap Space::survey(const std::function<Weight(Position)>& weight_at, const CostSettings& settings) const {
  Layer<Weight> weights(grid);
  for (int index = 0; index < grid.size(); ++index) weights[index] = weight_at(centre(grid.tile(index)));
  return {grid, settings, weights};
}

std::optional<Tile> Space::snap(const CostMap& map, Position position) const {
  REEVE_ASSERT(map.grid() == grid && tile_size > 0);
  if (!is_finite(position) || map.regions() == 0) return std::nullopt;
  const Tile under = endless_tile_at(*this, position);
  const Tile middle{std::clamp(under.x, 0, grid.width() - 1), std::clamp(under.y, 0, grid.height() - 1)};
  std::optional<Tile> best;
  double least = 0;
  for (int radius = 1;; radius *= 2) {
    for (int y = std::max(middle.y - radius, 0); y <= std::min(middle.y + radius, grid.height() - 1); ++y) {
      for (int x = std::max(middle.x - radius, 0); x <= std::min(middle.x + radius, grid.width() - 1); ++x) {
        const double away = distance(centre({x, y}), position);
        if (!map.walkable({x, y}) || (best && away >= least)) continue;
        best = {x, y};
        least = away;
      }
    }
    // No layout packs its rows or columns closer than the diamond does.
    const double beyond = (radius + 1) * half_root_two * tile_size - distance(centre(middle), position);
    if ((best && least <= beyond) || radius >= std::max(grid.width(), grid.height())) return best;
  }
}

std::vector<Position> Space::points(std::span<const Tile> path) const {
  std::vector<Position> centres;
  centres.reserve(path.size());
  for (const Tile tile : path) centres.push_back(centre(tile));
  return centres;
}

std::vector<Position> Space::straightened(const CostMap& map, std::span<const Tile> path,
                                          const CostOverlay& overlay) const {
  REEVE_ASSERT(map.grid() == grid);
  if (path.empty()) return {};
  const Ruler ruler{map, overlay};
  std::vector<Cost> paces;
  for (int i = 1; i < count(path); ++i)
    paces.push_back(std::min(ruler.pace(path[i - 1], path[i]), impassable - 1));
  std::vector<Position> corners{centre(path.front())};
  for (int from = 0; from < count(paces);) {
    from += longest_stretch(count(paces) - from, [&](int steps) {
      return ruler.clear(path[from], path[from + steps],
                         std::ranges::min(std::span(paces).subspan(from, steps)));
    });
    corners.push_back(centre(path[from]));
  }
  return corners;
}

}  // namespace reeve
