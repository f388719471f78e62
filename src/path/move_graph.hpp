// A cost map as a graph on tile indices, with the rules for corners, edges and large units worked out ahead.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "reeve/cost_map.hpp"

namespace reeve {

/// A set of directions, one bit each.
using Directions = unsigned;

void for_each_direction(Directions directions, auto&& visit) {
  for (; directions != 0; directions &= directions - 1) visit(std::countr_zero(directions));
}

/// Whether a search follows steps, or traces them back from where they end.
enum class Flow : std::uint8_t { forward, backward };

class MoveGraph {
 public:
  /// Stands for a direction in a step that takes a link.
  static constexpr int by_link = 8;

  /// A link as seen from the tile `here`.
  struct LinkEnd {
    int here;
    int there;
    Cost cost;
  };

  MoveGraph(const Grid& grid, const CostSettings& settings, const Layer<Weight>& weights);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// `Grid::tile` without its division.
  [[nodiscard]] Tile tile(int index) const {
    const auto y = static_cast<int>((static_cast<std::uint64_t>(index) * reciprocal_width_) >> 40);
    return {index - y * grid_.width(), y};
  }

  /// What to add to a tile's index for each direction; 0 where there is no neighbour.
  [[nodiscard]] const std::array<int, 8>& strides(int tile) const {
    return places_[cells_[tile].place].strides;
  }
  [[nodiscard]] Directions neighbours(int tile) const { return places_[cells_[tile].place].neighbours; }
  /// The steps that a unit may take from a tile, even from inside a wall.
  [[nodiscard]] Directions exits(int tile) const { return cells_[tile].exits; }
  /// The walkable neighbours from which a unit may step onto a walkable tile.
  [[nodiscard]] Directions entries(int tile) const {
    return edges_ == 0 ? cells_[tile].exits : find_entries(tile);
  }
  /// What a search needs to skip steps on squares: the straight exits that lead no higher in weight and have
  /// open diagonals on both sides, and the diagonal exits that lead no lower.
  [[nodiscard]] Directions gentle(int tile) const { return cells_[tile].gentle; }
  /// Whether the regions are just the walkable squares that share sides, as no diagonal joins any more.
  [[nodiscard]] bool joined_by_sides() const {
    return grid_.shape().layout == Layout::square && corners_ != Corners::always_cut && !has_edges_or_links();
  }
  /// Where the facts above lie, for fetching them ahead of need.
  [[nodiscard]] const void* cell_address(int tile) const { return &cells_[tile]; }
  /// Of the whole unit standing there.
  [[nodiscard]] Weight weight(int tile) const { return weights_[tile]; }
  [[nodiscard]] const Weight* weights() const { return weights_.data(); }
  [[nodiscard]] Way way(int tile) const { return cells_[tile].way; }
  [[nodiscard]] bool ends_turn(int tile) const { return cells_[tile].ends_turn; }
  [[nodiscard]] Cost edge(int tile, int direction) const;
  [[nodiscard]] std::span<const LinkEnd> links(Flow flow) const { return links_[static_cast<int>(flow)]; }
  [[nodiscard]] std::span<const LinkEnd> links(int tile, Flow flow) const {
    return cells_[tile].linked ? find_links(tile, flow) : std::span<const LinkEnd>();
  }

  /// The cost of a step onto plain ground.
  [[nodiscard]] Cost length(int direction) const { return lengths_[0][direction]; }
  /// For a step that is among the tile's exits.
  [[nodiscard]] Cost step_cost(int from, int direction, int to) const {
    Cost cost = weights_[to] * length(direction);
    const Way shared = std::min(way(from), way(to));
    if (shared != Way::none) cost = std::min(cost, lengths_[static_cast<int>(shared)][direction]);
    return has_sides(from) ? cost + sides_[side_index_[from]].tolls[direction] : cost;
  }

  /// Calls `visit(other tile, direction to it or by_link, cost)` for each step from a tile, or onto it.
  void for_each_step(int tile, Flow flow, auto&& visit) const {
    const bool forward = flow == Flow::forward;
    // Straight steps come last, so that among equals a search tries them first and does not zigzag.
    const auto diagonals_first =
        std::rotl(static_cast<std::uint8_t>(forward ? exits(tile) : entries(tile)), 4);
    for_each_direction(diagonals_first, [&](int bit) {
      const int direction = bit ^ 4;
      const int other = tile + strides(tile)[direction];
      visit(other, direction,
            forward ? step_cost(tile, direction, other) : step_cost(other, grid_.opposite(direction), tile));
    });
    for (const LinkEnd& link : links(tile, flow)) {
      if (weights_[link.there] != wall) visit(link.there, by_link, link.cost);
    }
  }

  /// No step in this direction costs less, links aside.
  [[nodiscard]] Cost cheapest_step(int direction) const;
  /// Whether each step costs its length times the weight entered, and can be taken back.
  [[nodiscard]] bool only_weights() const { return !has_edges_or_links() && ways_[0] == grid_.size(); }
  [[nodiscard]] bool has_edges_or_links() const { return edges_ > 0 || !links_[0].empty(); }
  /// Whether, besides, all walkable tiles weigh the same.
  [[nodiscard]] bool uniform() const { return only_weights() && distinct_weights_ == 1; }

  void set_way(int tile, Way way);
  void set_ends_turn(int tile, bool ends) { cells_[tile].ends_turn = ends; }
  void set_link(int from, int to, Cost cost);
  /// Takes effect once the tiles that cover either end are reweighed, and the exits around them are updated.
  void set_edge(int tile, int direction, Cost extra);
  void reweigh(int tile, const Layer<Weight>& ground);
  void update_exits(int tile);
  /// What the unit covers, from the tile that it stands on.
  [[nodiscard]] const std::vector<Offset>& footprint() const { return footprint_; }
  /// Appends the tiles on which the unit would stand to cover this one.
  void list_covering(Tile tile, std::vector<int>& tiles) const;

 private:
  /// Tiles have the same strides if they agree in parity and in the borders that they are near.
  struct Place {
    std::array<int, 8> strides{};
    Directions neighbours = 0;
  };
  /// What a search reads of the tile that it expands, in one cache line.
  struct Cell {
    std::uint8_t place = 0;
    std::uint8_t exits = 0;
    std::uint8_t gentle = 0;
    Way way : 2 = Way::none;
    bool ends_turn : 1 = false;
    bool linked : 1 = false;
  };
  /// Kept only for the tiles near an edge.
  struct Sides {
    std::array<Cost, 8> edges{};  ///< As the game set them.
    std::array<Cost, 8> tolls{};  ///< What the whole unit pays, at corners too.
  };

  void find_places();
  void count_weight(Weight weight, int change);
  [[nodiscard]] bool has_sides(int tile) const { return !side_index_.empty() && side_index_[tile] >= 0; }
  Sides& sides(int tile);
  [[nodiscard]] Weight unit_weight(int tile, const Layer<Weight>& ground) const;
  template <int most>
  void survey(int first, int tiles);
  [[nodiscard]] Cost unit_edge(int tile, int direction) const;
  [[nodiscard]] Cost corner_toll(int tile, int diagonal) const;
  [[nodiscard]] Directions find_entries(int tile) const;
  [[nodiscard]] std::span<const LinkEnd> find_links(int tile, Flow flow) const;

  Grid grid_;
  Corners corners_;
  std::uint64_t reciprocal_width_;
  std::vector<Offset> footprint_;
  std::array<std::array<Cost, 8>, 3> lengths_{};  ///< By way and direction.
  std::array<Place, 36> places_;

  std::vector<Cell> cells_;
  std::vector<Weight> weights_;
  std::vector<int> side_index_;  ///< Empty until the first edge.
  std::vector<Sides> sides_;
  std::array<std::vector<LinkEnd>, 2> links_;  ///< By flow, each in order of its tiles.

  // How many there are of each, from which a search picks its method.
  std::array<int, 256> weight_counts_{};
  int distinct_weights_ = 0;
  std::array<int, 3> ways_{};
  int edges_ = 0;
};

}  // namespace reeve
