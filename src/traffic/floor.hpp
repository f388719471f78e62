// A cost map as traffic reads it: tiles by number, each with its exits worked out beforehand.
#pragma once

#include <array>
#include <bit>
#include <map>
#include <span>
#include <vector>

#include "base/util.hpp"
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
  [[nodiscard]] int next(int tile, int exit) const {
    if (exit >= first_link) [[unlikely]]
      return link_ends(tile)[exit - first_link];
    return tile + strides_[cells_[tile].kind][exit];
  }
  /// The exit that leads from one tile to the other, or `none`.
  [[nodiscard]] int exit_to(int from, int to) const {
    const Cell cell = cells_[from];
    for (const int exit : Exits{cell.exits}) {
      if (strides_[cell.kind][exit] == to - from) return exit;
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
  [[nodiscard]] Cost cost(int tile, int exit) const {
    if (cells_[tile].irregular) return irregular_cost(tile, exit);
    return cells_[next(tile, exit)].weight * plain_cost_[exit];
  }
  /// The cost of a step, or `impassable`.
  [[nodiscard]] Cost cost_between(int from, int to) const {
    const int exit = exit_to(from, to);
    return exit == none ? impassable : cost(from, exit);
  }
  [[nodiscard]] Flanks flanks(int from, int exit) const {
    if (exit < 4 || exit >= first_link || directions_ != 8) return {};
    const Flanks both{next(from, exit - 4), next(from, (exit - 3) % 4)};
    return both.a == from || both.b == from ? Flanks{} : both;
  }
  /// `Grid::offset`, with a quick way for the commonest shape.
  [[nodiscard]] Offset offset(Tile from, Tile to) const {
    return flat_ ? Offset{to.x - from.x, to.y - from.y} : grid().offset(from, to);
  }
  /// No way between two tiles costs less, unless it takes a link.
  [[nodiscard]] Cost least_cost(Tile from, Tile to) const;

  /// How many tiles across a unit is.
  [[nodiscard]] int size() const { return map_.settings().unit_size; }
  [[nodiscard]] int parts() const { return count(footprint_); }
  /// A tile that a unit covers, or `none` if that is off the map.
  [[nodiscard]] int part(int tile, int index) const { return parts() == 1 ? tile : far_part(tile, index); }
  /// For a unit that is wholly on the map. It stops at the first part that passes.
  bool any_part(int tile, const auto& test) const {
    if (parts() == 1) return test(tile);
    for (int index = 0; index < parts(); ++index) {
      if (test(far_part(tile, index))) return true;
    }
    return false;
  }
  void each_part(int tile, const auto& visit) const {
    for (int index = 0; index < parts(); ++index) visit(part(tile, index));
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
  void survey(int tile);
  void survey_links(int tile);
  [[nodiscard]] std::span<const int> link_ends(int tile) const;
  [[nodiscard]] std::span<const int> linked_with(int tile) const;
  [[nodiscard]] int link_to(int from, int to) const;
  [[nodiscard]] Cost irregular_cost(int from, int exit) const;
  [[nodiscard]] int far_part(int from, int index) const;

  CostMap map_;
  int directions_;
  bool flat_;  ///< Squares that do not wrap.
  bool has_edges_or_links_;
  std::uint64_t reciprocal_width_;
  std::vector<Offset> footprint_;
  std::vector<Cell> cells_;
  std::map<int, std::vector<int>> link_ends_;     ///< By exit, for the links that are open.
  std::map<int, std::vector<int>> linked_;  ///< The other ends of all links that touch a tile.
  std::array<std::array<int, 8>, kinds_per_axis * kinds_per_axis> strides_{};
  std::array<Cost, 8> plain_cost_{};
  Cost least_straight_ = straight_step;
  Cost least_diagonal_ = straight_step;
};

/// The directions of a grid's compass, clockwise: six on hexes and otherwise eight, with or without diagonals.
[[nodiscard]] inline int compass_points(const Grid& grid) { return grid.is_hex() ? 6 : 8; }
[[nodiscard]] inline int point_of(const Grid& grid, int direction) {
  return grid.is_hex() ? direction : direction % 4 * 2 + direction / 4;
}

}  // namespace reeve::traffic
