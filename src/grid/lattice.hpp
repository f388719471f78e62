// Columns and rows to and from the grid's own axes, in which each direction is one constant offset.
#pragma once

#include <algorithm>
#include <cstdlib>

#include "reeve/grid.hpp"

namespace reeve {

inline constexpr int layouts = static_cast<int>(Layout::hex_even_columns) + 1;

[[nodiscard]] constexpr bool is_hex(Layout layout) { return layout >= Layout::hex_odd_rows; }
[[nodiscard]] constexpr bool is_diamond(Layout layout) { return layout != Layout::square && !is_hex(layout); }
[[nodiscard]] constexpr bool staggers_columns(Layout layout) {
  return layout == Layout::diamond_odd_columns || layout == Layout::diamond_even_columns ||
         layout >= Layout::hex_odd_columns;
}
/// Whether the first row or column is one of those that sit further along.
[[nodiscard]] constexpr bool staggers_even(Layout layout) {
  return layout != Layout::square && static_cast<int>(layout) % 2 == 0;
}
[[nodiscard]] constexpr Layout staggered(bool hex, bool columns, bool even) {
  return static_cast<Layout>(1 + (hex ? 4 : 0) + (columns ? 2 : 0) + (even ? 1 : 0));
}

/// Works beyond the edges of the map too: shifts round down, also below zero.
[[nodiscard]] constexpr Offset to_lattice(Layout layout, Tile t) {
  switch (layout) {
    case Layout::square: break;
    case Layout::diamond_odd_rows: return {t.x + ((t.y + 1) >> 1), (t.y >> 1) - t.x};
    case Layout::diamond_even_rows: return {t.x + (t.y >> 1), ((t.y + 1) >> 1) - t.x};
    case Layout::diamond_odd_columns: return {t.y + ((t.x + 1) >> 1), t.y - (t.x >> 1)};
    case Layout::diamond_even_columns: return {t.y + (t.x >> 1), t.y - ((t.x + 1) >> 1)};
    case Layout::hex_odd_rows: return {t.x - (t.y >> 1), t.y};
    case Layout::hex_even_rows: return {t.x - ((t.y + 1) >> 1), t.y};
    case Layout::hex_odd_columns: return {t.x, t.y - (t.x >> 1)};
    case Layout::hex_even_columns: return {t.x, t.y - ((t.x + 1) >> 1)};
  }
  return {t.x, t.y};
}

[[nodiscard]] constexpr Tile from_lattice(Layout layout, Offset p) {
  switch (layout) {
    case Layout::square: break;
    case Layout::diamond_odd_rows: return {(p.u - p.v) >> 1, p.u + p.v};
    case Layout::diamond_even_rows: return {(p.u - p.v + 1) >> 1, p.u + p.v};
    case Layout::diamond_odd_columns: return {p.u - p.v, (p.u + p.v) >> 1};
    case Layout::diamond_even_columns: return {p.u - p.v, (p.u + p.v + 1) >> 1};
    case Layout::hex_odd_rows: return {p.u + (p.v >> 1), p.v};
    case Layout::hex_even_rows: return {p.u + ((p.v + 1) >> 1), p.v};
    case Layout::hex_odd_columns: return {p.u, p.v + (p.u >> 1)};
    case Layout::hex_even_columns: return {p.u, p.v + ((p.u + 1) >> 1)};
  }
  return {p.u, p.v};
}

/// Never across a seam.
[[nodiscard]] constexpr Offset between(Layout layout, Tile from, Tile to) {
  const Offset a = to_lattice(layout, from);
  const Offset b = to_lattice(layout, to);
  return {b.u - a.u, b.v - a.v};
}

[[nodiscard]] inline int steps_in(const Grid& grid, Offset d) {
  const int u = std::abs(d.u);
  const int v = std::abs(d.v);
  if (grid.is_hex()) return std::max({u, v, std::abs(d.u + d.v)});
  return grid.shape().diagonals ? std::max(u, v) : u + v;
}

[[nodiscard]] inline int length_squared(const Grid& grid, Offset d) {
  return grid.is_hex() ? steps_in(grid, d) * steps_in(grid, d) : d.u * d.u + d.v * d.v;
}

}  // namespace reeve
