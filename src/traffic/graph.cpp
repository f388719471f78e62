#include "traffic/graph.hpp"

namespace reeve::traffic {

Graph::Graph(const Floor& floor, std::vector<int> tiles)
    : grid_(floor.grid()), tiles_(std::move(tiles)), stride_(grid_.directions()) {
  constexpr int fair_share = 8;
  if (!std::ranges::is_sorted(tiles_)) std::ranges::sort(tiles_);
  if (size() >= grid_.size() / fair_share) {
    vertices_.assign(grid_.size(), none);
    for (int number = 0; number < size(); ++number) vertices_[tiles_[number]] = number;
  }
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
  if (!vertices_.empty() && tile != none) return vertices_[tile];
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

}  // namespace reeve::traffic
