#include "peers.hpp"

#include <memory>
#include <numbers>

#include <boost/graph/astar_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <libtcod/path.h>

namespace reeve::bench {
namespace {

constexpr float root_two = std::numbers::sqrt2_v<float>;

/// libtcod's own map has no weights and cuts corners, so it takes both from this callback. 0 is no step.
float tcod_cost(int from_x, int from_y, int x, int y, void* data) {
  const auto& weights = *static_cast<const Layer<Weight>*>(data);
  const bool cuts_corner =
      from_x != x && from_y != y && (weights[{from_x, y}] == wall || weights[{x, from_y}] == wall);
  return cuts_corner ? 0.0F : weights[{x, y}];
}

void* tcod_data(const CostMap& map) { return const_cast<Layer<Weight>*>(&map.weights()); }

struct Step {
  Cost cost;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step,
                                                 boost::no_property, unsigned, unsigned>;

/// The rules of the Moving AI benchmarks.
struct Octile {
  [[nodiscard]] static Cost step(Cost cost, bool /*ends_turn*/) { return cost; }
  [[nodiscard]] static Cost estimate(const Grid& grid, unsigned index, Tile goal) {
    const Tile tile = grid.tile(static_cast<int>(index));
    const int x = std::abs(tile.x - goal.x);
    const int y = std::abs(tile.y - goal.y);
    return std::abs(x - y) * straight_step + std::min(x, y) * diagonal_step;
  }
  Cost operator()(Cost before, Cost cost) const { return before + cost; }
};

/// Movement points that may be overspent. A time has the turn in its high half and the points spent in its
/// low half, and a turn with no points left counts as the start of the next, so a step needs no division.
struct Turns {
  Cost points;

  [[nodiscard]] Cost step(Cost cost, bool ends_turn) const { return ends_turn ? points : cost; }
  /// Any tile may lie beside a free rail to the goal, so distance gives no bound.
  [[nodiscard]] static Cost estimate(const Grid& /*grid*/, unsigned /*index*/, Tile /*goal*/) { return 0; }
  Cost operator()(Cost before, Cost cost) const {
    constexpr Cost low_half = 0xffffffff;
    return (before & low_half) + cost < points ? before + cost : (before | low_half) + 1;
  }
};

Graph graph_of(const CostMap& map, const auto& rules) {
  const Grid& grid = map.grid();
  std::vector<std::pair<unsigned, unsigned>> ends;
  std::vector<Step> steps;
  for (int index = 0; index < grid.size(); ++index) {
    if (!map.walkable(grid.tile(index))) continue;
    for (const auto [next, direction] : grid.neighbours(grid.tile(index))) {
      const Cost cost = map.step_cost(grid.tile(index), direction);
      if (cost == impassable) continue;
      ends.emplace_back(index, grid.index(next));
      steps.push_back({rules.step(cost, map.ends_turn(next))});
    }
  }
  return {boost::edges_are_sorted, ends.begin(), ends.end(), steps.begin(),
          static_cast<unsigned>(grid.size())};
}

/// Boost.Graph at its best: its most compact graph, and between queries a reset of only what was touched.
template <class Rules>
class BoostSearch {
 public:
  BoostSearch(const CostMap& map, Rules rules)
      : rules_(rules),
        grid_(map.grid()),
        graph_(graph_of(map, rules)),
        parents_(grid_.size()),
        costs_(grid_.size(), impassable),
        keys_(costs_),
        colours_(grid_.size()) {}

  /// From the goal back to the start.
  std::vector<Tile> operator()(Tile start, Tile goal) {
    const unsigned first = grid_.index(start);
    const unsigned last = grid_.index(goal);
    const auto estimate = [&](unsigned index) { return Rules::estimate(grid_, index, goal); };
    std::vector<Tile> path;
    costs_[first] = 0;
    try {
      boost::astar_search_no_init(graph_, first, estimate, Visitor{{}, last, &touched_}, parents_.data(),
                                  keys_.data(), costs_.data(), get(&Step::cost, graph_), colours_.data(),
                                  get(boost::vertex_index, graph_), std::less<>(), rules_, impassable,
                                  Cost{0});
    } catch (const Arrived&) {
      for (unsigned index = last; index != first; index = parents_[index])
        path.push_back(grid_.tile(static_cast<int>(index)));
      path.push_back(start);
    }
    for (const unsigned index : touched_) {
      costs_[index] = keys_[index] = impassable;
      colours_[index] = boost::white_color;
    }
    touched_.clear();
    return path;
  }

 private:
  /// An exception is the library's only way to end a search.
  struct Arrived {};
  struct Visitor : boost::default_astar_visitor {
    unsigned goal;
    std::vector<unsigned>* touched;

    void discover_vertex(unsigned index, const Graph& /*graph*/) const { touched->push_back(index); }
    void examine_vertex(unsigned index, const Graph& /*graph*/) const {
      if (index == goal) throw Arrived{};
    }
  };

  Rules rules_;
  Grid grid_;
  Graph graph_;
  std::vector<unsigned> parents_;
  std::vector<Cost> costs_;
  std::vector<Cost> keys_;
  std::vector<boost::default_color_type> colours_;
  std::vector<unsigned> touched_;
};

}  // namespace

Solver tcod_a_star(const CostMap& map) {
  const std::shared_ptr<TCOD_Path> search(
      TCOD_path_new_using_function(map.grid().width(), map.grid().height(), tcod_cost, tcod_data(map),
                                   root_two),
      TCOD_path_delete);
  return [search](Tile start, Tile goal) {
    if (!TCOD_path_compute(search.get(), start.x, start.y, goal.x, goal.y)) return std::size_t{0};
    std::vector<Tile> path{start};
    for (Tile tile; TCOD_path_walk(search.get(), &tile.x, &tile.y, false);) path.push_back(tile);
    return path.size();
  };
}

Solver boost_a_star(const CostMap& map) {
  return [search = BoostSearch(map, Octile{})](Tile start, Tile goal) mutable {
    return search(start, goal).size();
  };
}

std::function<std::vector<Tile>(Tile, Tile)> boost_fewest_turns(const CostMap& map, Cost points) {
  return BoostSearch(map, Turns{points});
}

std::function<void(Tile)> tcod_dijkstra(const CostMap& map) {
  const std::shared_ptr<TCOD_Dijkstra> search(
      TCOD_dijkstra_new_using_function(map.grid().width(), map.grid().height(), tcod_cost, tcod_data(map),
                                       root_two),
      TCOD_dijkstra_delete);
  return [search](Tile source) { TCOD_dijkstra_compute(search.get(), source.x, source.y); };
}

}  // namespace reeve::bench
