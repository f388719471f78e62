#include "traffic/formation.hpp"

#include <numeric>

#include "traffic/floor.hpp"

namespace reeve::traffic {
namespace {

constexpr int one = 256;          ///< In fixed point,
constexpr int half_root_2 = 181;  ///< as is this.
/// A formation turns once its way is nearer to another point by this much, in percent; less makes it waver.
constexpr int turning_margin = 8;

Offset heading(const Grid& grid, int point) {
  constexpr std::array<Offset, 8> compass{
      {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};
  return grid.is_hex() ? grid.offset(point % 6) : compass[point % 8];
}

/// Twice the dot product, since the axes of hexes are at 60 degrees.
int dot(const Grid& grid, Offset a, Offset b) {
  return 2 * (a.u * b.u + a.v * b.v) + (grid.is_hex() ? a.u * b.v + a.v * b.u : 0);
}

int rounded(int fixed) { return (fixed + (fixed < 0 ? -one : one) / 2) / one; }

int files_in(Formation formation, int units) {
  if (formation != Formation::box) return formation == Formation::line ? units : 1;
  int files = 1;
  while (files * files < units) ++files;
  return files;
}

}  // namespace

int facing_of(const Grid& grid, Offset way, int before) {
  std::pair<std::int64_t, int> best{0, std::max(before, 0)};
  for (int point = 0; point < compass_points(grid); ++point) {
    const std::int64_t scale = grid.is_hex() || point % 2 == 0 ? one : half_root_2;
    const std::int64_t along = dot(grid, way, heading(grid, point)) * scale;
    if (const auto score = along * (100 + (point == before ? turning_margin : 0)); score > best.first)
      best = {score, point};
  }
  return best.second;
}

std::vector<Offset> deal_slots(const Grid& grid, Formation formation, int facing, int spacing,
                               std::span<const Offset> offsets) {
  std::vector<Offset> slots(offsets.begin(), offsets.end());
  if (formation == Formation::as_they_stand) return slots;
  const int files = files_in(formation, count(offsets));
  const int rows = divide_up(count(offsets), files);
  std::vector<int> order(offsets.size());
  std::iota(order.begin(), order.end(), 0);
  const auto sort_along = [&](std::span<int> units, Offset slot) {
    const Offset axis = slot_offset(grid, slot, facing);
    std::ranges::sort(units, {}, [&](int unit) { return std::pair(dot(grid, offsets[unit], axis), unit); });
  };
  sort_along(order, {0, 2});
  for (int row = 0; row < rows; ++row) {
    const std::span<int> rank =
        std::span(order).subspan(row * files, std::min(files, count(order) - row * files));
    sort_along(rank, {2, 0});
    for (int file = 0; file < count(rank); ++file)
      slots[rank[file]] = {(file - (count(rank) - 1) / 2) * spacing, (row - (rows - 1) / 2) * spacing};
  }
  return slots;
}

Offset slot_offset(const Grid& grid, Offset slot, int facing) {
  const Offset ahead = heading(grid, facing);
  // No direction is at right angles to another on hexes, so a rank zigzags between two.
  const Offset right = heading(grid, facing + 2);
  const Offset half_right = grid.is_hex() ? heading(grid, facing + 1) : right;
  const int even = slot.u >> 1;
  const int odd = slot.u - even;
  return {even * right.u + odd * half_right.u - slot.v * ahead.u,
          even * right.v + odd * half_right.v - slot.v * ahead.v};
}

Offset turned(const Grid& grid, Offset offset, int points) {
  points = (points + compass_points(grid)) % compass_points(grid);
  if (grid.is_hex()) {
    for (; points > 0; --points) offset = {-offset.v, offset.u + offset.v};
    return offset;
  }
  for (; points > 1; points -= 2) offset = {-offset.v, offset.u};
  if (points == 0) return offset;
  return {rounded((offset.u - offset.v) * half_root_2), rounded((offset.u + offset.v) * half_root_2)};
}

}  // namespace reeve::traffic
