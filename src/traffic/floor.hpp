// A cost map as traffic reads it: tiles by number, each with its exits worked out beforehand.
#pragma once

#include <array>
#include <bit>
#include <cstdlib>
#include <map>
#include <span>
#include <vector>

#include "base/speed.hpp"
#include "base/util.hpp"
#include "grid/lattice.hpp"
#include "reeve/cost_map.hpp"

namespace reeve::traffic {

/// No tile, no direction or no unit.
inline constexpr int none = -1;

/// A tile's exits are numbered: the grid's directions, and from `first_link` on the links that lead further.
inline constexpr int first_link = 8;
inline constexpr int most_exits = 32;

/// The exits that are set in a mask, lowest first.
struct Exits {
  unsigned mask = 0;

  [[nodiscard]] Exits begin() const { return *this; }
  [[nodiscard]] static Exits end() { return {}; }
  int operator*() const { return std::countr_zero(mask); }
  void operator++() { mask &= mask - 1; }
  /// If not, the tile is in a corridor or a dead end.
  [[nodiscard]] bool are_over_two() const {
    const unsigned others = mask & (mask - 1);
    return (others & (others - 1)) != 0;
  }
  friend bool operator==(Exits, Exits) = default;
};

/// The two tiles between which a diagonal step passes. `a` is `none` if nobody could cross the step.
struct Flanks {
  int a = none;
  int b = none;
};

/// A large unit is where it stands; the tiles that it covers from there are its parts.
class Floor {
 public:
  explicit Floor(const CostMap& map);

  [[nodiscard]] const CostMap& map() const { return map_; }
  [[nodiscard]] const Grid& grid() const { return map_.grid(); }
  /// `Grid::tile` without its division.
  [[nodiscard]] Tile tile(int index) const {
    const auto y = static_cast<int>((static_cast<std::uint64_t>(index) * reciprocal_width_) >> 40);
    return {index - y * grid().width(), y};
  }
  [[nodiscard]] bool walkable(int tile) const { return cells_[tile].weight != wall; }
  [[nodiscard]] const void* cell_address(int tile) const { return &cells_[tile]; }
  [[nodiscard]] bool connected(int a, int b) const { return map_.connected(tile(a), tile(b)); }
  [[nodiscard]] bool has_links() const { return !linked_.empty(); }
  /// If not, there are none; if so, there may be.
  [[nodiscard]] bool has_one_way_steps() const { return has_edges_or_links_; }

  /// These return the tiles from which, or onto which, a step has changed.
  std::vector<int> set_weight(Tile tile, Weight weight);
  std::vector<int> set_map(const CostMap& map);

  [[nodiscard]] Exits exits(int tile) const {
    return {cells_[tile].exits | ((1U << cells_[tile].links) - 1) << first_link};
  }
  /// Where an exit leads. For a direction, that is so wall or not; at the edge of the map, the same tile.
  [[nodiscard]] REEVE_INLINE int next(int tile, int exit) const {
    if (exit >= first_link) [[unlikely]]
      return link_ends(tile)[exit - first_link];
    return tile + strides_[cells_[tile].kind][exit];
  }
  /// The exit that leads from one tile to the other, or `none`.
  [[nodiscard]] REEVE_INLINE int exit_to(int from, int to) const {
    const Cell cell = cells_[from];
    if (flat_) {
      constexpr std::array<int, 9> directions{6, 3, 7, 2, first_link, 0, 5, 1, 4};
      const int down = (to - from > 1 ? 1 : 0) - (to - from < -1 ? 1 : 0);
      const auto column = static_cast<unsigned>(to - from - down * grid().width() + 1);
      const int exit = column < 3 ? directions[3 * (down + 1) + column] : first_link;
      if ((cell.exits >> exit & 1) != 0) return exit;
    } else {
      for (const int exit : Exits{cell.exits}) {
        if (strides_[cell.kind][exit] == to - from) return exit;
      }
    }
    return cell.links == 0 ? none : link_to(from, to);
  }
  /// Visits the tiles that touch one or have a link to or from it, walls or not.
  void each_beside(int tile, const auto& visit) const {
    for (int direction = 0; direction < directions_; ++direction) visit(next(tile, direction));
    if (!has_links()) return;
    for (const int other : linked_with(tile)) visit(other);
  }
  /// The cost of taking an exit: at least 1.
  [[nodiscard]] REEVE_INLINE Cost cost(int tile, int exit) const {
    if (cells_[tile].irregular) return irregular_cost(tile, exit);
    return cells_[next(tile, exit)].weight * plain_cost_[exit];
  }
  /// The cost of a step, or `impassable`.
  [[nodiscard]] REEVE_INLINE Cost cost_between(int from, int to) const {
    const int exit = exit_to(from, to);
    return exit == none ? impassable : cost(from, exit);
  }
  [[nodiscard]] REEVE_INLINE Flanks flanks(int from, int exit) const {
    if (exit < 4 || exit >= first_link || directions_ != 8) return {};
    const Flanks both{next(from, exit - 4), next(from, (exit - 3) % 4)};
    return both.a == from || both.b == from ? Flanks{} : both;
  }
  /// `Grid::offset`, with a quick way for the commonest shape.
  [[nodiscard]] REEVE_INLINE Offset offset(Tile from, Tile to) const {
    return flat_ ? Offset{to.x - from.x, to.y - from.y} : grid().offset(from, to);
  }
  /// No way between two tiles costs less, unless it takes a link.
  [[nodiscard]] REEVE_INLINE Cost least_cost(Tile from, Tile to) const {
    const Offset apart = offset(from, to);
    if (directions_ == 6) return steps_in(grid(), apart) * least_straight_;
    const int u = std::abs(apart.u);
    const int v = std::abs(apart.v);
    return (u + v) * least_straight_ - std::min(u, v) * diagonal_saving_;
  }
  [[nodiscard]] int opposite(int direction) const {
    return directions_ == 6 ? (direction + 3) % 6 : direction ^ 2;
  }

  /// The directions that keep to the axis along which an offset is longer.
  [[nodiscard]] unsigned along(Offset offset) const {
    const bool along_u = std::abs(offset.u) >= std::abs(offset.v);
    return (directions_ == 6 ? 0b1001U : 0b101U) << (along_u ? 0 : 1);
  }

  /// Whether it has four moves that all cost the same, on squares that do not wrap.
  [[nodiscard]] bool has_rows() const;
  /// A bit for each walkable tile, row by row, with a border of empty words all round.
  [[nodiscard]] std::span<const std::uint64_t> rows() const { return rows_; }
  [[nodiscard]] int word_of(Tile tile) const { return (tile.y + 1) * words_per_row_ + tile.x / 64 + 1; }
  [[nodiscard]] int words_per_row() const { return words_per_row_; }

  /// How many tiles across a unit is.
  [[nodiscard]] int size() const { return map_.settings().unit_size; }
  [[nodiscard]] int parts() const { return parts_; }
  /// A tile that a unit covers, or `none` if that is off the map.
  [[nodiscard]] int part(int tile, int index) const { return parts() == 1 ? tile : far_part(tile, index); }
  /// For a unit that is wholly on the map. It stops at the first part that passes.
  REEVE_INLINE bool any_part(int tile, const auto& test) const {
    if (parts() == 1) return test(tile);
    for (int index = 0; index < parts(); ++index) {
      if (test(far_part(tile, index))) return true;
    }
    return false;
  }
  REEVE_INLINE void each_part(int tile, const auto& visit) const {
    if (parts() == 1) [[likely]] {
      visit(tile);
      return;
    }
    for (int index = 0; index < parts(); ++index) visit(far_part(tile, index));
  }
  [[nodiscard]] bool covers(int tile, int covered) const {
    return any_part(tile, [&](int part) { return part == covered; });
  }
  [[nodiscard]] bool on_map(int tile) const { return !covers(tile, none); }
  /// The tiles on which a unit would stand to cover this one.
  [[nodiscard]] std::vector<int> covering(Tile tile) const;

 private:
  struct Cell {
    std::uint8_t exits = 0;
    std::uint8_t kind = 0;  ///< Tiles of one kind have their neighbours at the same differences of number.
    Weight weight = wall;
    bool irregular : 1 = false;  ///< Some exit's cost does not follow from the weight of the tile entered.
    std::uint8_t links : 5 = 0;
    friend bool operator==(Cell, Cell) = default;
  };
  static constexpr int kinds_per_axis = 6;

  void lay_out();
  void reweigh(int tile);
  void survey(int tile);
  void survey_links(int tile);
  [[nodiscard]] REEVE_NEVER_INLINE std::span<const int> link_ends(int tile) const;
  [[nodiscard]] std::span<const int> linked_with(int tile) const;
  [[nodiscard]] REEVE_NEVER_INLINE int link_to(int from, int to) const;
  [[nodiscard]] REEVE_NEVER_INLINE Cost irregular_cost(int from, int exit) const;
  [[nodiscard]] REEVE_NEVER_INLINE int far_part(int from, int index) const;

  CostMap map_;
  int directions_;
  bool flat_;  ///< Squares that do not wrap, in rows long enough for each step to have its own stride.
  bool has_edges_or_links_;
  std::uint64_t reciprocal_width_;
  std::vector<Offset> footprint_;
  int parts_ = count(footprint_);
  std::vector<Cell> cells_;
  std::map<int, std::vector<int>> link_ends_;  ///< By exit, for the links that are open.
  std::map<int, std::vector<int>> linked_;     ///< The other ends of all links that touch a tile.
  std::array<std::array<int, 8>, kinds_per_axis * kinds_per_axis> strides_{};
  std::array<Cost, 8> plain_cost_{};
  Cost least_straight_ = straight_step;
  Cost diagonal_saving_ = 0;  ///< The most that one saves over two straight steps.
  int words_per_row_;
  std::vector<std::uint64_t> rows_;
};

/// The directions of a grid's compass, clockwise: six on hexes and otherwise eight, with or without
/// diagonals.
[[nodiscard]] inline int compass_points(const Grid& grid) { return grid.is_hex() ? 6 : 8; }
[[nodiscard]] inline int point_of(const Grid& grid, int direction) {
  return grid.is_hex() ? direction : direction % 4 * 2 + direction / 4;
}

}  // namespace reeve::traffic
