#include "path/estimate.hpp"

#include <algorithm>

#include "base/util.hpp"
#include "grid/lattice.hpp"
#include "path/batch.hpp"

namespace reeve {
namespace {

/// With more goals than this, measuring to each costs more than it saves.
constexpr int most_goals = 12;

/// Narrow enough for a vector instruction to take eight.
using Short = std::int16_t;
constexpr Short narrow(int number) { return static_cast<Short>(number); }

struct Steps {
  Short all;
  Short diagonal;
};

enum class Tiling : std::uint8_t { squares, diamonds, hexes };

/// Counts the steps between tiles without a branch. It puts a staggered axis first and counts that in half
/// tiles, so that distance grows with each axis alone.
template <Tiling tiling, bool wraps>
class StepCounter {
 public:
  StepCounter(Layout layout, Tile size)
      : swap_(narrow(staggers_columns(layout) ? -1 : 0)), shift_(narrow(staggers_even(layout) ? -1 : 1)) {
    if (swap_ != 0) std::swap(size.x, size.y);
    period_ = {narrow(tiling == Tiling::squares ? size.x : 2 * size.x), narrow(size.y)};
  }

  REEVE_INLINE Steps operator()(Tile from_tile, Tile to_tile) const {
    const Point from = point(from_tile);
    const Point to = point(to_tile);
    const Short a = apart(from.a, to.a, period_.a);
    const Short b = apart(from.b, to.b, period_.b);
    if constexpr (tiling == Tiling::squares) return {larger(a, b), smaller(a, b)};
    const Short mean = narrow(narrow(a + b) >> 1);
    if constexpr (tiling == Tiling::hexes) return {larger(b, mean), 0};
    return {mean, narrow(narrow(larger(a, b) - smaller(a, b)) >> 1)};
  }

 private:
  struct Point {
    Short a;
    Short b;
  };

  static Short larger(Short one, Short other) { return one > other ? one : other; }
  static Short smaller(Short one, Short other) { return one < other ? one : other; }
  static Short apart(Short one, Short other, Short period) {
    const Short direct = larger(narrow(one - other), narrow(other - one));
    return wraps ? smaller(direct, narrow(period - direct)) : direct;
  }

  [[nodiscard]] Point point(Tile tile) const {
    const Short x = narrow(tile.x);
    const Short y = narrow(tile.y);
    if constexpr (tiling == Tiling::squares) return {x, y};
    const Short exchange = narrow((x ^ y) & swap_);
    const Short line = narrow(y ^ exchange);
    return {narrow(2 * (x ^ exchange) + shift_ * (line & 1)), line};
  }

  Short swap_;
  Short shift_;
  Point period_{};
};

}  // namespace

auto Estimate::with_counter(auto&& use) const {
  if (is_hex(layout_)) return use(StepCounter<Tiling::hexes, true>(layout_, period_));
  if (is_diamond(layout_)) return use(StepCounter<Tiling::diamonds, true>(layout_, period_));
  if (wraps_) return use(StepCounter<Tiling::squares, true>(layout_, period_));
  return use(StepCounter<Tiling::squares, false>(layout_, period_));
}

void Estimate::aim(const MoveGraph& graph, std::span<const Tile> goals, Cost straight, Cost diagonal) {
  const Shape& shape = graph.grid().shape();
  layout_ = shape.layout;
  wraps_ = shape.wrap_x || shape.wrap_y;
  constexpr int endless = 2 * limits::map_side + 2;
  period_ = {shape.wrap_x ? shape.width : endless, shape.wrap_y ? shape.height : endless};
  straight_ = straight;
  slant_ = shape.diagonals ? diagonal - straight : straight;
  goals_.clear();
  ceiling_ = 0;
  if (goals.empty() || count(goals) > most_goals || straight == 0) return;
  goals_.assign(goals.begin(), goals.end());
  ceiling_ = impassable;
  for (const MoveGraph::LinkEnd& link : graph.links(Flow::forward))
    ceiling_ = (*this)(graph.tile(link.there));
}

Cost Estimate::between(Tile from, Tile to) const {
  const Steps steps = with_counter([&](auto counter) { return counter(from, to); });
  return steps.all * straight_ + steps.diagonal * slant_;
}

Cost Estimate::operator()(Tile tile) const {
  Cost least = ceiling_;
  for (const Tile goal : goals_) least = std::min(least, between(tile, goal));
  return least;
}

/// Makes each cost `scale` times itself, plus that of the steps that `measure(counter, tile)` gives.
template <int scale>
void Estimate::add_measured(const MoveGraph& graph, std::span<const int> tiles, std::span<Cost> costs,
                            auto measure) const {
  std::array<Short, Batch::most_steps> all;  // Clearing it would take too long.
  std::array<Short, Batch::most_steps> diagonal;
  with_counter([&](auto counter) {
    const int* padded = tiles.data();
    for (std::size_t i = 0, end = (tiles.size() + 7) / 8 * 8; i < end; ++i) {
      const Steps steps = measure(counter, graph.tile(padded[i]));
      all[i] = steps.all;
      diagonal[i] = steps.diagonal;
    }
  });
  const Cost straight = straight_;
  const Cost slant = slant_;
  for (std::size_t i = 0; i < costs.size(); ++i)
    costs[i] = scale * costs[i] + all[i] * straight + diagonal[i] * slant;
}

void Estimate::add(const MoveGraph& graph, std::span<const int> tiles, std::span<Cost> costs) const {
  add_measured<1>(graph, tiles, costs,
                  [goal = goals_.front()](auto counter, Tile tile) { return counter(tile, goal); });
}

void Estimate::lean(const MoveGraph& graph, Tile start, Flow flow, std::span<const int> tiles,
                    std::span<Cost> costs) const {
  if (blind()) {
    for (Cost& cost : costs) cost *= 2;
    return;
  }
  const Tile to = flow == Flow::forward ? goals_.front() : start;
  const Tile from = flow == Flow::forward ? start : goals_.front();
  add_measured<2>(graph, tiles, costs, [to, from](auto counter, Tile tile) {
    const Steps ahead = counter(tile, to);
    const Steps behind = counter(tile, from);
    return Steps{narrow(ahead.all - behind.all), narrow(ahead.diagonal - behind.diagonal)};
  });
}

}  // namespace reeve
