// The moves of a batch on a map with ways or edges, or with movement points.
#pragma once

#include "base/speed.hpp"
#include "path/batch.hpp"

namespace reeve {

/// Stands in for a `TurnClock` where a search counts plain costs.
struct NoClock {
  [[nodiscard]] static Cost leaving(Cost cost) { return cost; }
  [[nodiscard]] static Cost after(Cost cost, Cost step, bool /*ends_turn*/) { return cost + step; }
  [[nodiscard]] static Cost after_leaving(Cost cost, Cost step, bool /*ends_turn*/) { return cost + step; }
  [[nodiscard]] static Cost soonest(Cost cost, Cost step) { return cost + step; }
};

template <Flow flow, class Clock = NoClock>
class PricedMoves {
 public:
  static constexpr StepOrder order = StepOrder::straight_first;

  struct Origin {
    Cost leaving;
    Cost weight;
    std::size_t tile;
    const int* strides;
    const MoveGraph::WayCosts* way_costs;
    const Cost* tolls;
  };

  explicit PricedMoves(const MoveGraph& graph, Clock clock = {})
      : graph_(graph),
        clock_(clock),
        eight_(graph.grid().directions() == 8),
        large_(graph.grid().size() > cached_tiles) {
    for (const Way way : {Way::none, Way::road, Way::rail})
      cheapest_[static_cast<int>(way)] = graph.cheapest_step(0, way);
  }

  REEVE_INLINE void fetch(int tile, Labels labels) const {
    if (!large_) return;
    const std::ptrdiff_t row = graph_.grid().width();
    for (const std::ptrdiff_t near : {tile - row, tile + row}) {
      labels.fetch(near);
      graph_.fetch_prices(near);
    }
  }

  /// Pricing a step takes far longer than seeing that even the cheapest would come too late.
  REEVE_INLINE Directions depart(int tile, Labels labels, Origin& origin) const {
    const Way way = graph_.way(tile);
    const Cost leaving = clock_.leaving(labels.cost(tile));
    const Cost soonest = clock_.soonest(leaving, cheapest_[static_cast<int>(way)]);
    const Directions open = flow == Flow::forward ? graph_.exits(tile) : graph_.entries(tile);
    origin.leaving = leaving;
    origin.way_costs = &graph_.way_costs(way);
    if constexpr (flow == Flow::forward) origin.tolls = graph_.tolls(tile).data();
    if constexpr (flow == Flow::backward) origin.weight = graph_.weight(tile);
    const int* strides = graph_.strides(tile).data();
    origin.tile = tile;
    origin.strides = strides;
    const Labels around = labels.seen_from(tile);
    std::size_t later = 0;
    const auto add = [&](int side) { later += later + around.is_above<flow>(strides[side], soonest); };
    for (int side = 7; eight_ && side >= 6; --side) add(side);
    for (int side = 5; side >= 0; --side) add(side);
    return static_cast<Directions>(later) & open;
  }

  /// It agrees with `MoveGraph::step_cost`.
  [[nodiscard]] REEVE_INLINE Landing move(const Origin& origin, std::size_t direction) const {
    const std::size_t end = origin.tile + origin.strides[direction];
    const auto other = static_cast<int>(end);
    const auto side = static_cast<int>(direction);
    const Cost weight = flow == Flow::forward ? graph_.weight(other) : origin.weight;
    const Cost toll =
        flow == Flow::forward ? origin.tolls[direction] : graph_.tolls(other)[graph_.grid().opposite(side)];
    const Cost by_way = (*origin.way_costs)[static_cast<int>(graph_.way(other))][direction];
    return {end, clock_.after_leaving(origin.leaving, std::min(weight * graph_.length(side), by_way) + toll,
                                      graph_.ends_turn(other))};
  }

 private:
  /// A smaller map stays in the processor's cache unasked.
  static constexpr int cached_tiles = 32'768;

  const MoveGraph& graph_;
  Clock clock_;
  bool eight_;
  bool large_;
  std::array<Cost, 3> cheapest_{};  ///< By a tile's way: no step from it or onto it costs less.
};

}  // namespace reeve
