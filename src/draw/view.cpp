#include "draw/shapes.hpp"
#include "grid/lattice.hpp"

namespace reeve::draw {
namespace {

constexpr float hex_pitch = 0.8660254F;
constexpr float hex_radius = 0.5773503F;
constexpr Point diamond{1.75F, 1.15F};

/// A layout's measures, in tiles.
struct Measures {
  Point u;
  Point v;
  Point first;     ///< The centre of tile 0,0.
  Point pitch;     ///< From one column to the next, and one row to the next.
  Point overhang;  ///< What the map needs besides its columns and rows.
};

Measures measures(Layout layout) {
  constexpr float tip = 2 * hex_radius - hex_pitch;
  const float indent = staggers_even(layout) ? 1 : 0.5F;
  const bool columns = staggers_columns(layout);
  if (layout == Layout::square) return {{1, 0}, {0, 1}, {0.5F, 0.5F}, {1, 1}, {}};
  if (is_diamond(layout)) {
    const Point half = diamond * 0.5F;
    const Point first = columns ? Point{half.x, diamond.y * indent} : Point{diamond.x * indent, half.y};
    const Point pitch = columns ? Point{half.x, diamond.y} : Point{diamond.x, half.y};
    return {half, {-half.x, half.y}, first, pitch, half};
  }
  if (columns) return {{hex_pitch, 0.5F}, {0, 1}, {hex_radius, indent}, {hex_pitch, 1}, {tip, 0.5F}};
  return {{1, 0}, {0.5F, hex_pitch}, {indent, hex_radius}, {1, hex_pitch}, {0.5F, tip}};
}

/// Far from the map, any whole number beyond it will do.
int rounded(float value) {
  constexpr float far = 1 << 20;
  return static_cast<int>(std::floor(std::clamp(value, -far, far) + 0.5F));
}

}  // namespace

float caption_height(float canvas_width) { return std::round(std::clamp(canvas_width / 32, 28.0F, 52.0F)); }

View View::fit(const Grid& grid, Point size) {
  View view{.grid = grid, .size = size, .scale = 1};
  const Point room{size.x, std::max(1.0F, size.y - caption_height(size.x))};
  view.scale = std::min(room.x / view.extent().x, room.y / view.extent().y);
  view.origin = (room - view.extent()) * 0.5F;
  return view;
}

View View::whole(const Grid& grid, int longest) {
  constexpr float largest_tile = 64;
  constexpr float narrowest = 560;  // Room for a caption.
  View view{.grid = grid, .scale = 1};
  view.scale =
      std::min(largest_tile, static_cast<float>(longest) / std::max(view.extent().x, view.extent().y));
  if (view.scale > 1) view.scale = std::floor(view.scale);
  const Point map = view.extent();
  view.size.x = std::max(std::ceil(map.x), std::min(narrowest, static_cast<float>(longest)));
  view.size.y = std::ceil(map.y) + caption_height(view.size.x);
  view.origin.x = std::floor((view.size.x - map.x) / 2);
  return view;
}

Point View::extent() const {
  const Measures m = measures(grid.shape().layout);
  const Point body{m.pitch.x * static_cast<float>(grid.width()),
                   m.pitch.y * static_cast<float>(grid.height())};
  return (body + m.overhang) * scale;
}

Point View::along(Offset offset) const {
  const Measures m = measures(grid.shape().layout);
  return (m.u * static_cast<float>(offset.u) + m.v * static_cast<float>(offset.v)) * scale;
}

Point View::centre(Tile tile) const {
  const Layout layout = grid.shape().layout;
  return origin + measures(layout).first * scale + along(to_lattice(layout, tile));
}

Point View::corner(int index) const {
  const Point both =
      along(grid.offset((index + sides() - 1) % sides())) + along(grid.offset(index % sides()));
  return both * (grid.is_hex() ? 1.0F / 3 : 0.5F);
}

std::optional<Tile> View::tile_at(Point point) const {
  const Measures m = measures(grid.shape().layout);
  const Point from_first = (point - origin) * (1 / scale) - m.first;
  const float area = m.u.x * m.v.y - m.u.y * m.v.x;
  const float u = (from_first.x * m.v.y - from_first.y * m.v.x) / area;
  const float v = (from_first.y * m.u.x - from_first.x * m.u.y) / area;
  Offset cell{rounded(u), rounded(v)};
  if (grid.is_hex()) {  // Of a hex's three coordinates, the one that rounds worst follows from the others.
    const float off_u = std::abs(u - static_cast<float>(cell.u));
    const float off_v = std::abs(v - static_cast<float>(cell.v));
    const float off_sum = std::abs(u + v - static_cast<float>(rounded(u + v)));
    if (off_u > off_v && off_u > off_sum) {
      cell.u = rounded(u + v) - cell.v;
    } else if (off_v > off_sum) {
      cell.v = rounded(u + v) - cell.u;
    }
  }
  const Tile tile = from_lattice(grid.shape().layout, cell);
  return grid.contains(tile) ? std::optional(tile) : std::nullopt;
}

bool View::shows(Point point) const {
  const float margin = 2 * std::max(scale, smallest_polygon);
  return point.x > -margin && point.y > -margin && point.x < size.x + margin && point.y < size.y + margin;
}

void View::for_each_visible(const std::function<void(Tile)>& body) const {
  const Point pitch = measures(grid.shape().layout).pitch * scale;
  const int left = std::max(0, rounded(-origin.x / pitch.x) - 3);
  const int right = std::min(grid.width(), rounded((size.x - origin.x) / pitch.x) + 2);
  const int bottom = std::min(grid.height(), rounded((size.y - origin.y) / pitch.y) + 2);
  for (int y = std::max(0, rounded(-origin.y / pitch.y) - 3); y < bottom; ++y) {
    for (int x = left; x < right; ++x) body({x, y});
  }
}

}  // namespace reeve::draw
