#include "path/move_graph.hpp"

#include "base/util.hpp"
#include "grid/body.hpp"
#include "grid/lattice.hpp"
#include "path/frontier.hpp"

namespace reeve {
namespace {

std::vector<Offset> footprint_of(const Grid& grid, int size) {
  std::vector<Offset> offsets;
  all_parts(grid, size, [&](Offset part) {
    offsets.push_back(part);
    return true;
  });
  return offsets;
}

/// One of six bands along an axis: the two lines at either end, as no step is longer, and odd or even
/// between.
int band(int at, int size, bool staggered) {
  if (at < 2) return at;
  return at >= size - 2 ? 2 + (size - 1 - at) : 4 + (staggered ? at % 2 : 0);
}

}  // namespace

MoveGraph::MoveGraph(const Grid& grid, const CostSettings& settings, const Layer<Weight>& weights)
    : grid_(grid),
      corners_(settings.corners),
      reciprocal_bits_(30 + static_cast<int>(std::bit_width(static_cast<unsigned>(grid.width())))),
      reciprocal_width_(static_cast<std::uint32_t>(
          divide_up<std::uint64_t>(std::uint64_t{1} << reciprocal_bits_, grid.width()))),
      footprint_(footprint_of(grid, settings.unit_size)),
      cells_(grid.size()),
      weights_(weights.begin(), weights.end()),
      ways_{grid.size(), 0, 0} {
  REEVE_ASSERT(weights.size() == grid.size() && settings.unit_size >= 1);
  REEVE_ASSERT(settings.rail_step >= 0 && settings.rail_step <= settings.road_step);
  for (int direction = 0; direction < grid.directions(); ++direction) {
    const Cost scale =
        grid.is_diagonal(direction) && settings.diagonals_cost_more ? diagonal_step : straight_step;
    lengths_[direction] = scale;
    const std::array by_way{impassable, settings.road_step * scale / straight_step,
                            settings.rail_step * scale / straight_step};
    for (int one = 0; one < count(by_way); ++one) {
      for (int other = 0; other < count(by_way); ++other)
        way_costs_[one][other][direction] = by_way[std::min(one, other)];
    }
  }
  find_places();
  if (count(footprint_) > 1) {
    for (int tile = 0; tile < grid.size(); ++tile) weights_[tile] = unit_weight(tile, weights);
  }
  for (const Weight weight : weights_) ++weight_counts_[weight];
  for (int weight = plain; weight < count(weight_counts_); ++weight)
    distinct_weights_ += weight_counts_[weight] > 0 ? 1 : 0;
  constexpr int longest = 256;
  for (int first = 0, end = 0; first < grid.size(); first = end) {
    const int limit = std::min(first + longest, grid.size());
    while (end < limit && cells_[end].place == cells_[first].place) ++end;
    survey<longest>(first, end - first);
  }
}

void MoveGraph::find_places() {
  const Layout layout = grid_.shape().layout;
  const bool staggered_columns = staggers_columns(layout);
  std::array<bool, std::tuple_size_v<decltype(places_)>> known{};
  for (int y = 0, index = 0, width = grid_.width(); y < grid_.height(); ++y) {
    const int row_band = band(y, grid_.height(), layout != Layout::square);
    for (int x = 0; x < width; ++x, ++index) {
      const int place = row_band * 6 + band(x, width, staggered_columns);
      cells_[index].place = static_cast<std::uint8_t>(place);
      if (known[place]) continue;
      known[place] = true;
      for (const auto [next, direction] : grid_.neighbours({x, y})) {
        places_[place].strides[direction] = grid_.index(next) - index;
        places_[place].neighbours |= 1U << direction;
      }
    }
  }
}

void MoveGraph::count_weight(Weight weight, int change) {
  const bool was_present = weight_counts_[weight] > 0;
  weight_counts_[weight] += change;
  if (weight != wall && was_present != (weight_counts_[weight] > 0)) distinct_weights_ += change;
}

int MoveGraph::lightest() const {
  int weight = plain;
  while (weight < count(weight_counts_) - 1 && weight_counts_[weight] == 0) ++weight;
  return weight;
}

bool MoveGraph::mostly_cheapest() const {
  constexpr int percent = 80;
  return ways_[0] == grid_.size() &&
         weight_counts_[lightest()] * 100 >= (grid_.size() - weight_counts_[wall]) * percent;
}

Cost MoveGraph::cheapest_step(int direction, Way best) const {
  Cost cheapest = lightest() * length(direction);
  for (int way = 1; way <= static_cast<int>(best); ++way) {
    if (ways_[way] > 0) cheapest = std::min(cheapest, way_costs_[way][way][direction]);
  }
  return cheapest;
}

int MoveGraph::grain() const {
  constexpr int finest = 3;  // Any finer, and a step over rough ground would pass the frontier's ring.
  const int widest = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(cheapest_step(0)))) - 1;
  return std::clamp(widest, finest, Frontier::widest_grain);
}

void MoveGraph::set_way(int tile, Way way) {
  --ways_[static_cast<int>(cells_[tile].way)];
  ++ways_[static_cast<int>(way)];
  cells_[tile].way = way;
}

std::span<const MoveGraph::LinkEnd> MoveGraph::find_links(int tile, Flow flow) const {
  return std::ranges::equal_range(links(flow), tile, {}, &LinkEnd::here);
}

void MoveGraph::set_link(int from, int to, Cost cost) {
  const auto ends = [](const LinkEnd& link) { return std::pair(link.here, link.there); };
  const auto store = [&](Flow flow, const LinkEnd& link) {
    std::vector<LinkEnd>& links = links_[static_cast<int>(flow)];
    auto at = std::ranges::lower_bound(links, ends(link), {}, ends);
    if (at != links.end() && ends(*at) == ends(link)) at = links.erase(at);
    if (cost != impassable) links.insert(at, link);
  };
  store(Flow::forward, {from, to, cost});
  store(Flow::backward, {to, from, cost});
  for (const int end : {from, to})
    cells_[end].linked = !find_links(end, Flow::forward).empty() || !find_links(end, Flow::backward).empty();
}

MoveGraph::Sides& MoveGraph::sides(int tile) {
  if (side_index_.empty()) side_index_.resize(grid_.size());
  if (side_index_[tile] == 0) {
    side_index_[tile] = count(sides_);
    sides_.emplace_back();
  }
  return sides_[side_index_[tile]];
}

Cost MoveGraph::edge(int tile, int direction) const {
  return has_sides(tile) ? sides_[side_index_[tile]].edges[direction] : 0;
}

void MoveGraph::set_edge(int tile, int direction, Cost extra) {
  Cost& edge = sides(tile).edges[direction];
  edges_ += (extra != 0 ? 1 : 0) - (edge != 0 ? 1 : 0);
  fences_ += (extra == impassable ? 1 : 0) - (edge == impassable ? 1 : 0);
  edge = extra;
}

void MoveGraph::list_covering(Tile tile, std::vector<int>& tiles) const {
  for (const Offset part : footprint_) {
    if (const auto stand = grid_.shifted(tile, {-part.u, -part.v})) tiles.push_back(grid_.index(*stand));
  }
}

Weight MoveGraph::unit_weight(int tile, const Layer<Weight>& ground) const {
  Weight heaviest = plain;
  for (const Offset part : footprint_) {
    const auto covered = grid_.shifted(this->tile(tile), part);
    if (!covered || ground[*covered] == wall) return wall;
    heaviest = std::max(heaviest, ground[*covered]);
    for (int direction = 0; edges_ > 0 && direction < grid_.directions(); ++direction) {
      const Offset step = grid_.offset(direction);
      const bool fenced = edge(grid_.index(*covered), direction) == impassable;
      if (fenced && contains(footprint_, Offset{part.u + step.u, part.v + step.v})) return wall;
    }
  }
  return heaviest;
}

void MoveGraph::reweigh(int tile, const Layer<Weight>& ground) {
  count_weight(weights_[tile], -1);
  weights_[tile] = unit_weight(tile, ground);
  count_weight(weights_[tile], 1);
}

/// Finds the exits as the walls alone leave them, for up to `most` tiles in a row that have one place. The
/// loops work on bytes, so that the compiler can do many tiles at once.
template <int most>
void MoveGraph::survey(int first, int tiles) {
  using Byte = std::uint8_t;
  std::array<Byte, most> open{};
  std::array<Byte, most> gentle{};
  const Weight* here = &weights_[first];
  for_each_direction(neighbours(first), [&](int direction) {
    const Weight* there = here + strides(first)[direction];
    const Weight* lower = direction < 4 ? there : here;
    const Weight* higher = direction < 4 ? here : there;
    const auto bit = static_cast<Byte>(1 << direction);
    for (int i = 0; i < tiles; ++i) {
      open[i] = static_cast<Byte>(open[i] | (there[i] != wall ? bit : 0));
      gentle[i] = static_cast<Byte>(gentle[i] | (lower[i] <= higher[i] ? bit : 0));
    }
  });
  const Byte past_one = corners_ != Corners::never_cut ? 15 : 0;
  const Byte past_two = corners_ == Corners::always_cut || grid_.is_hex() ? 15 : 0;
  for (int i = 0; i < tiles; ++i) {
    // Diagonal 4 + d passes between the straight directions d and d + 1.
    const Byte before = open[i] & 15;
    const Byte after = (before >> 1 | before << 3) & 15;
    const Byte diagonals = open[i] >> 4 & ((before & after) | ((before | after) & past_one) | past_two);
    const Byte flanked = diagonals & (diagonals << 1 | diagonals >> 3);
    open[i] = static_cast<Byte>(before | diagonals << 4);
    gentle[i] = static_cast<Byte>(gentle[i] & open[i] & (flanked | 0xf0));
  }
  Cell* cells = &cells_[first];
  for (int i = 0; i < tiles; ++i) {
    cells[i].exits = open[i];
    cells[i].gentle = gentle[i];
  }
}

/// The worst edge that any part of the unit crosses.
Cost MoveGraph::unit_edge(int tile, int direction) const {
  if (count(footprint_) == 1) return edge(tile, direction);
  Cost worst = 0;
  for (const Offset part : footprint_) {
    if (const auto covered = grid_.shifted(this->tile(tile), part)) {
      worst = std::max(worst, edge(grid_.index(*covered), direction));
    }
  }
  return worst;
}

/// A diagonal step goes round its corner on the cheaper side. A blocked edge shuts a side as a wall does, but
/// leaves no gap to squeeze through.
Cost MoveGraph::corner_toll(int tile, int diagonal) const {
  const int one = diagonal - 4;
  const int other = (diagonal - 3) % 4;
  Cost cheaper = impassable;
  int shut = 0;
  bool fenced = false;
  for (const auto& [first, second] : {std::pair(one, other), std::pair(other, one)}) {
    const bool exists = (neighbours(tile) >> first & 1) != 0;
    const int middle = tile + strides(tile)[first];
    const Cost in = unit_edge(tile, first);
    const Cost out = exists ? unit_edge(middle, second) : 0;
    const bool blocked = in == impassable || out == impassable;
    fenced |= blocked;
    if (blocked || !exists || weights_[middle] == wall) {
      ++shut;
    } else {
      cheaper = std::min(cheaper, in + out);
    }
  }
  if (shut > static_cast<int>(corners_)) return impassable;
  return shut == 2 && !fenced ? 0 : cheaper;
}

void MoveGraph::update_exits(int tile) {
  survey<1>(tile, 1);
  Directions exits = cells_[tile].exits;
  std::array<Cost, 8> tolls{};
  for_each_direction(edges_ > 0 ? exits : 0, [&](int direction) {
    const Cost direct = unit_edge(tile, direction);
    const Cost corner = grid_.is_diagonal(direction) ? corner_toll(tile, direction) : 0;
    if (direct == impassable || corner == impassable) {
      exits &= ~(1U << direction);
    } else {
      tolls[direction] = direct + corner;
    }
  });
  cells_[tile].exits = static_cast<std::uint8_t>(exits);
  if (has_sides(tile) || tolls != decltype(tolls){}) sides(tile).tolls = tolls;
}

Directions MoveGraph::find_entries(int tile) const {
  Directions entries = 0;
  for_each_direction(neighbours(tile), [&](int direction) {
    const int from = tile + strides(tile)[direction];
    if (weights_[from] != wall) entries |= (exits(from) >> grid_.opposite(direction) & 1) << direction;
  });
  return entries;
}

}  // namespace reeve
