// A* (Hart, Nilsson and Raphael, 1968) over any numbered nodes, for costs that a `CostMap` cannot hold. With
// no estimate it is Dijkstra's search. The caller takes each node in turn and offers its successors.
#pragma once

#include "base/util.hpp"
#include "path/bucket_queue.hpp"

namespace reeve {

/// It keeps 16 bytes for each node, and starting anew takes constant time. No node is expanded twice.
class Trail {
 public:
  /// `grain` is as for `BucketQueue`.
  void start(int nodes, int grain) {
    if (search_ >= std::numeric_limits<std::uint32_t>::max() - 2) {
      visits_.clear();
      search_ = 0;
    }
    make_room(nodes);
    search_ += 2;
    queue_.clear(grain);
  }
  void make_room(int nodes) { visits_.resize(std::max(count(visits_), nodes)); }

  [[nodiscard]] bool improves(int node, Cost cost) const {
    const Visit& visit = visits_[node];
    return visit.search < search_ || (visit.search == search_ && cost < visit.cost);
  }
  /// Records a way that `improves`, from a parent or with -1 from nowhere. The estimate is of the rest.
  void offer(int node, Cost cost, int parent, Cost estimate = 0) {
    visits_[node] = {cost, parent, search_};
    queue_.push(cost + estimate, node);
  }
  /// Makes a node `seen` without queueing it, for a flood.
  void pass(int node) { visits_[node].search = search_ + 1; }
  /// The next node to expand, or -1. Among equals it is the one offered last.
  [[nodiscard]] int next() {
    while (!queue_.empty()) {
      const int node = queue_.pop().value;
      ++work_;
      if (std::exchange(visits_[node].search, search_ + 1) == search_) return node;
    }
    return -1;
  }

  /// The nodes that all its searches have taken up.
  [[nodiscard]] std::int64_t work() const { return work_; }
  [[nodiscard]] bool seen(int node) const { return visits_[node].search >= search_; }
  [[nodiscard]] Cost cost(int node) const { return visits_[node].cost; }
  [[nodiscard]] int parent(int node) const { return visits_[node].parent; }
  /// From where it started to a node, both included.
  [[nodiscard]] std::vector<int> way_to(int node) const {
    std::vector<int> way;
    for (; node >= 0; node = parent(node)) way.push_back(node);
    std::ranges::reverse(way);
    return way;
  }

 private:
  struct Visit {
    Cost cost = 0;
    int parent = -1;
    std::uint32_t search = 0;  ///< One more once it has been expanded.
  };

  std::vector<Visit> visits_;
  std::uint32_t search_ = 0;
  std::int64_t work_ = 0;
  BucketQueue<int> queue_;
};

}  // namespace reeve
