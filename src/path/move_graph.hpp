// A cost map as a graph on tile indices, with the rules for corners, edges and large units worked out ahead.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <vector>

#include "base/speed.hpp"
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

  /// What a step from a tile with some way costs by way: by the other tile's way, and by direction.
  using WayCosts = std::array<std::array<Cost, 8>, 3>;

  MoveGraph(const Grid& grid, const CostSettings& settings, const Layer<Weight>& weights);

  [[nodiscard]] const Grid& grid() const { return grid_; }
  /// `Grid::tile` without its division.
  [[nodiscard]] Tile tile(int index) const {
    const auto y = static_cast<int>((std::uint64_t{static_cast<std::uint32_t>(index)} * reciprocal_width_) >>
                                    reciprocal_bits_);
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
    return fences_ == 0 ? cells_[tile].exits : find_entries(tile);
  }
  /// What a search needs to skip steps on squares: the straight exits that lead no higher in weight and have
  /// open diagonals on both sides, and the diagonal exits that lead no lower.
  [[nodiscard]] Directions gentle(int tile) const { return cells_[tile].gentle; }
  /// Whether the regions are just the walkable squares that share sides, as no diagonal joins any more.
  [[nodiscard]] bool joined_by_sides() const {
    return grid_.shape().layout == Layout::square && corners_ != Corners::always_cut && !has_edges_or_links();
  }
  /// Asks the processor for the facts above ahead of need.
  REEVE_INLINE void fetch_cell(int tile) const { prefetch(cells_.data(), tile); }
  /// The same for all that the cost of a step depends on. The tile may be off the map.
  REEVE_INLINE void fetch_prices(std::ptrdiff_t tile) const {
    prefetch(cells_.data(), tile);
    prefetch(weights_.data(), tile);
    if (!side_index_.empty()) prefetch(side_index_.data(), tile);
  }
  /// Of the whole unit standing there.
  [[nodiscard]] Weight weight(int tile) const { return weights_[tile]; }
  [[nodiscard]] const Weight* weights() const { return weights_.data(); }
  [[nodiscard]] Way way(int tile) const { return cells_[tile].way; }
  /// Whether it has a way, or a link.
  [[nodiscard]] bool has_shortcut(int tile) const {
    return (static_cast<int>(way(tile)) | static_cast<int>(cells_[tile].linked)) != 0;
  }
  [[nodiscard]] bool ends_turn(int tile) const { return cells_[tile].ends_turn; }
  [[nodiscard]] Cost edge(int tile, int direction) const;
  [[nodiscard]] std::span<const LinkEnd> links(Flow flow) const { return links_[static_cast<int>(flow)]; }
  [[nodiscard]] std::span<const LinkEnd> links(int tile, Flow flow) const {
    return cells_[tile].linked ? find_links(tile, flow) : std::span<const LinkEnd>();
  }

  /// The cost of a step onto plain ground.
  [[nodiscard]] Cost length(int direction) const { return lengths_[direction]; }
  /// `impassable` where either tile has none.
  [[nodiscard]] const WayCosts& way_costs(Way way) const { return way_costs_[static_cast<int>(way)]; }
  /// What edges add to the step in each direction.
  [[nodiscard]] const std::array<Cost, 8>& tolls(int tile) const {
    return sides_[side_index_.empty() ? 0 : side_index_[tile]].tolls;
  }
  /// For a step that is among the tile's exits.
  [[nodiscard]] REEVE_INLINE Cost step_cost(int from, int direction, int to) const {
    const Cost by_way = way_costs(way(from))[static_cast<int>(way(to))][direction];
    return std::min(weights_[to] * length(direction), by_way) + tolls(from)[direction];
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

  /// No step in this direction costs less, if it takes no link and no way above `best`.
  [[nodiscard]] Cost cheapest_step(int direction, Way best = Way::rail) const;
  /// The widest buckets for a `Frontier` that every step leaves, so that no tile is expanded twice.
  [[nodiscard]] int grain() const;
  /// Whether most steps cost about the least, so that distance is a good guide.
  [[nodiscard]] bool mostly_cheapest() const;
  /// Whether each step costs its length times the weight entered, and can be taken back.
  [[nodiscard]] bool only_weights() const { return !has_edges_or_links() && ways_[0] == grid_.size(); }
  [[nodiscard]] bool has_edges_or_links() const { return edges_ > 0 || has_links(); }
  [[nodiscard]] bool has_links() const { return !links_[0].empty(); }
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

  [[nodiscard]] int lightest() const;
  void find_places();
  void count_weight(Weight weight, int change);
  [[nodiscard]] bool has_sides(int tile) const { return !side_index_.empty() && side_index_[tile] > 0; }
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
  int reciprocal_bits_;
  std::uint32_t reciprocal_width_;  ///< Narrow enough for vector instructions.
  std::vector<Offset> footprint_;
  std::array<Cost, 8> lengths_{};
  std::array<WayCosts, 3> way_costs_{};
  std::array<Place, 36> places_;

  std::vector<Cell> cells_;
  std::vector<Weight> weights_;
  std::vector<int> side_index_;  ///< Empty until the first edge.
  std::vector<Sides> sides_ =
      std::vector<Sides>(1);                   ///< The first is blank, and serves all tiles far from an edge.
  std::array<std::vector<LinkEnd>, 2> links_;  ///< By flow, each in order of its tiles.

  // How many there are of each, from which a search picks its method.
  std::array<int, 256> weight_counts_{};
  int distinct_weights_ = 0;
  std::array<int, 3> ways_{};
  int edges_ = 0;
  int fences_ = 0;  ///< The edges that are impassable.
};

}  // namespace reeve
