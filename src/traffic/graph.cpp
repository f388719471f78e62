#include "traffic/graph.hpp"

namespace reeve::traffic {

Graph::Graph(const Floor& floor, std::vector<int> tiles)
    : tiles_(std::move(tiles)), stride_(floor.grid().directions()) {
  if (!std::ranges::is_sorted(tiles_)) std::ranges::sort(tiles_);
  for (const int tile : tiles_) {
    int beside = 0;
    floor.each_beside(tile, [&](int /*other*/) { ++beside; });
    stride_ = std::max(stride_, beside);
  }
  degrees_.resize(tiles_.size());
  exits_.resize(tiles_.size() * stride_);
  if (floor.grid().directions() == 8) flanks_.resize(exits_.size());
  for (int from = 0; from < size(); ++from) {
    std::fill_n(&exits_[from * stride_], stride_, from);
    for (const int exit : floor.exits(tiles_[from])) {
      const int to = vertex(floor.next(tiles_[from], exit));
      if (to == none) continue;
      const int slot = from * stride_ + degrees_[from]++;
      exits_[slot] = to;
      const Flanks beside = floor.flanks(tiles_[from], exit);
      if (beside.a != none && vertex(beside.b) != none) flanks_[slot] = {vertex(beside.a), vertex(beside.b)};
    }
  }
  for (int from = 0; from < size(); ++from) {
    for (const int to : exits(from)) two_way_ = two_way_ && contains(exits(to), from);
  }
  if (!two_way_) link_backwards();
}

void Graph::link_backwards() {
  entries_.resize(exits_.size());
  for (int to = 0; to < size(); ++to) std::fill_n(&entries_[to * stride_], stride_, to);
  std::vector<int> filled(tiles_.size());
  for (int from = 0; from < size(); ++from) {
    for (const int to : exits(from)) entries_[to * stride_ + filled[to]++] = from;
  }
}

int Graph::vertex(int tile) const {
  const auto found = std::ranges::lower_bound(tiles_, tile);
  return found != tiles_.end() && *found == tile ? static_cast<int>(found - tiles_.begin()) : none;
}

Flanks Graph::flanks(int from, int to) const {
  if (flanks_.empty()) return {};
  for (int slot = from * stride_; slot < from * stride_ + degrees_[from]; ++slot) {
    if (exits_[slot] == to) return flanks_[slot];
  }
  return {};
}

Distances::Distances(const Graph& graph, std::vector<int> goals)
    : graph_(graph), goals_(std::move(goals)), fields_(goals_.size()), queue_(graph.size() + 1) {}

/// A breadth-first search from the goal, ring by ring. Where all steps go both ways it can stop at the
/// vertex's ring, since a neighbour that it has not seen by then must lie in the next.
void Distances::extend(int unit, int vertex) {
  Field& field = fields_[unit];
  if (field.row.empty()) {
    const int goal = goals_[unit];
    field.row.assign(graph_.size(), goal == none ? 0 : unknown);
    if (goal == none) return;
    field.row[goal] = 0;
    field.frontier = {goal};
  }
  std::uint8_t* const row = field.row.data();
  const int* const entries = graph_.entries(0).data();
  const int stride = count(graph_.entries(0));
  int* head = queue_.data();
  int* tail = std::copy(field.frontier.begin(), field.frontier.end(), head);
  while (head != tail && (row[vertex] == unknown || !graph_.two_way())) {
    const auto distance = static_cast<std::uint8_t>((row[*head] + 1) & modulus_mask);
    for (const int* const ring_end = tail; head != ring_end; ++head) {
      for (const int next : std::span(entries + *head * stride, stride)) {
        // Written without branches, which would be mispredicted about once a vertex.
        const int fresh = row[next] >> 7;
        row[next] = static_cast<std::uint8_t>(row[next] & (distance | (fresh - 1)));
        *tail = next;
        tail += fresh;
      }
    }
  }
  work_ += head - queue_.data();
  field.frontier.assign(head, tail);
}

int Distances::steps(int unit, int vertex) {
  from(unit, vertex);
  if (fields_[unit].row[vertex] == unknown) return none;
  int steps = 0;
  // One-way steps can alias in the modulus, so the walk is bounded.
  for (; vertex != goals_[unit] && goals_[unit] != none && steps < graph_.size(); ++steps) {
    vertex = std::ranges::min(graph_.exits(vertex), {}, from(unit, vertex));
  }
  return steps;
}

}  // namespace reeve::traffic
