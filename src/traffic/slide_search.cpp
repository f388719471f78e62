#include "traffic/slide_search.hpp"

namespace reeve::traffic {
namespace {

// The estimate. Getting out of the way must be worth more than the steps that it takes to come back, and the
// first unit's progress more than either, or it would wait for all the others to be where they belong.
constexpr int per_move = 1;
constexpr int per_move_of_first = 4;
constexpr int per_cell_in_the_way = 3;

constexpr Cost stale = Cost{1} << 32;  ///< A position waits behind all others for its steps to nothing new.
constexpr int numbers_per_node = 24;   ///< With its entries in the queue and the sets.

std::uint64_t token(int unit, int vertex) { return mix(mix(1, unit + 1), vertex + 1); }

}  // namespace

SlideSearch::SlideSearch(std::vector<int> area, std::span<const Piece> pieces) : area_(std::move(area)) {
  std::ranges::sort(area_);
  std::vector<const Floor*> floors;
  bool possible = true;
  for (const Piece& piece : pieces) {
    if (!contains(floors, piece.floor)) boards_.push_back(board_of(*floors.emplace_back(piece.floor)));
    const int unit = count(kinds_);
    kinds_.push_back(static_cast<int>(std::ranges::find(floors, piece.floor) - floors.begin()));
    const Graph& graph = board(unit).graph;
    const int start = positions_.emplace_back(graph.vertex(piece.start));
    distances_.push_back(piece.goal == none ? std::vector<int>(graph.size())
                                            : distances_to(unit, graph.vertex(piece.goal)));
    possible = possible && start != none && distances_[unit][start] != none;
  }
  nodes_.push_back({.position = 0});
  known_.insert(0);
  if (possible) open_.push(0, 0);
}

std::int64_t SlideSearch::stored() const {
  return std::int64_t{numbers_per_node} * count(nodes_) + count(positions_);
}

int SlideSearch::cell(int tile) const {
  const auto found = std::ranges::lower_bound(area_, tile);
  return found != area_.end() && *found == tile ? static_cast<int>(found - area_.begin()) : none;
}

SlideSearch::Board SlideSearch::board_of(const Floor& floor) const {
  std::vector<int> tiles = area_;
  std::erase_if(tiles,
                [&](int tile) { return floor.any_part(tile, [&](int part) { return cell(part) == none; }); });
  Board made{Graph(floor, tiles), floor.parts()};
  for (const int tile : tiles) {
    std::vector<int>& corners = made.corners.emplace_back();
    floor.each_part(tile, [&](int part) {
      made.cells.push_back(cell(part));
      for (int side = 0; side < 4 && floor.grid().directions() == 8; ++side) {
        if (const int beside = cell(floor.next(part, side)); beside != none) corners.push_back(beside);
      }
    });
  }
  return made;
}

std::span<const int> SlideSearch::cells(int unit, int vertex) const {
  return std::span(board(unit).cells).subspan(vertex * board(unit).parts, board(unit).parts);
}

std::vector<int> SlideSearch::distances_to(int unit, int goal) const {
  const Graph& graph = board(unit).graph;
  std::vector<int> distances(graph.size(), none);
  if (goal == none) return distances;
  distances[goal] = 0;
  std::vector<int> queue{goal};
  for (int i = 0; i < count(queue); ++i) {
    for (const int from : graph.entries(queue[i])) {
      if (distances[from] == none) distances[queue.emplace_back(from)] = distances[queue[i]] + 1;
    }
  }
  return distances;
}

void SlideSearch::advance() {
  REEVE_ASSERT(!over());
  const auto [key, node] = open_.pop();
  unpack(node);
  if (first_ == none) {
    goal_ = node;
    return;
  }
  mark_way();
  int estimate = 0;
  for (int unit = 0; unit < count(at_); ++unit) estimate += cost(unit, at_[unit]);
  for (int unit = count(at_) - 1; unit >= 0; --unit) {
    for (const int to : board(unit).graph.exits(at_[unit])) try_step(node, unit, to, estimate, key >= stale);
  }
  if (key < stale) open_.push(stale + estimate, node);
}

void SlideSearch::unpack(int node) {
  const bool is_new = nodes_[node].position == none;
  const int from = nodes_[is_new ? nodes_[node].parent : node].position;
  at_.assign(positions_.begin() + from, positions_.begin() + from + count(kinds_));
  if (is_new) {
    at_[nodes_[node].unit] = nodes_[node].to;
    nodes_[node].position = count(positions_);
    positions_.insert(positions_.end(), at_.begin(), at_.end());
  }
  occupants_.assign(area_.size(), none);
  first_ = none;
  for (int unit = count(at_) - 1; unit >= 0; --unit) {
    for (const int covered : cells(unit, at_[unit])) occupants_[covered] = unit;
    if (distances_[unit][at_[unit]] > 0) first_ = unit;
  }
  work_ += count(at_) + count(area_) / 32;
}

void SlideSearch::mark_way() {
  on_way_.assign(area_.size(), false);
  const std::vector<int>& distances = distances_[first_];
  for (int vertex = at_[first_]; distances[vertex] > 0;) {
    vertex = *std::ranges::find(board(first_).graph.exits(vertex), distances[vertex] - 1,
                                [&](int to) { return distances[to]; });
    for (const int covered : cells(first_, vertex)) on_way_[covered] = true;
  }
}

int SlideSearch::cost(int unit, int vertex) const {
  int cost = distances_[unit][vertex] * (unit == 0 ? per_move_of_first : per_move);
  if (unit == first_) return cost;
  for (const int covered : cells(unit, vertex)) cost += on_way_[covered] ? per_cell_in_the_way : 0;
  return cost;
}

/// With `any`, also a step that leads to nothing new.
void SlideSearch::try_step(int node, int unit, int to, int estimate, bool any) {
  const auto is_taken = [&](int covered) {
    return occupants_[covered] != none && occupants_[covered] != unit;
  };
  if (distances_[unit][to] == none || std::ranges::any_of(cells(unit, to), is_taken)) return;
  ++work_;
  const std::uint64_t hash = nodes_[node].hash ^ token(unit, at_[unit]) ^ token(unit, to);
  estimate += cost(unit, to) - cost(unit, at_[unit]);
  const bool is_new = stands_.insert(mix(token(unit, to), estimate)).second;
  if (!(is_new || any) || !known_.insert(hash).second) return;
  open_.push(estimate, count(nodes_));
  nodes_.push_back({.parent = node, .unit = unit, .to = to, .hash = hash});
  work_ += 2;
}

std::vector<std::vector<int>> SlideSearch::plan() const {
  std::vector<int> chain;
  for (int node = goal_; node != 0; node = nodes_[node].parent) chain.push_back(node);
  std::ranges::reverse(chain);
  std::vector<int> at(positions_.begin(), positions_.begin() + count(kinds_));
  std::vector<std::vector<int>> steps(1);
  for (int unit = 0; unit < count(at); ++unit) steps[0].push_back(board(unit).graph.tile(at[unit]));
  std::vector<int> last_used(area_.size());  // The step in which each cell was.
  for (const int node : chain) {
    const auto [parent, unit, to, position, hash] = nodes_[node];
    std::vector<int> used;
    for (const int vertex : {at[unit], to}) std::ranges::copy(cells(unit, vertex), std::back_inserter(used));
    for (const int corner : board(unit).corners[at[unit]]) {
      if (contains(board(unit).corners[to], corner)) used.push_back(corner);
    }
    int step = 0;
    for (const int covered : used) step = std::max(step, last_used[covered] + 1);
    for (const int covered : used) last_used[covered] = step;
    if (step == count(steps)) steps.push_back(steps.back());
    for (; step < count(steps); ++step) steps[step][unit] = board(unit).graph.tile(to);
    at[unit] = to;
  }
  return steps;
}

}  // namespace reeve::traffic
