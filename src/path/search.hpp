// The scratch memory and the loop that every search shares: A* (Hart, Nilsson and Raphael, 1968), which with
// no estimate is Dijkstra's search. What differs is how a tile is expanded.
#pragma once

#include <vector>

#include "path/frontier.hpp"
#include "path/move_graph.hpp"
#include "reeve/path.hpp"

namespace reeve {

class Search {
 public:
  /// How a tile was reached, besides by a direction or `MoveGraph::by_link`.
  static constexpr int by_starting = 15;

  /// Forgets the last search, in constant time. `grain` and `lowest_key` are as for `Frontier`.
  void reset(int tiles, int grain, Cost lowest_key);
  void add_goal(int tile);
  /// Tiles with a higher key are not expanded.
  void set_limit(Cost limit) { limit_ = limit; }
  void keep_visited() { keep_visited_ = true; }

  [[nodiscard]] bool seen(int tile) const { return labels_[tile] <= label(largest_cost, low_mask); }
  [[nodiscard]] Cost cost(int tile) const { return cost_in(labels_[tile]); }
  [[nodiscard]] int via(int tile) const { return static_cast<int>(labels_[tile] & via_mask); }
  /// For a tile that was reached by a link: its other end.
  [[nodiscard]] int parent(int tile) const;
  /// The tile before one that a step or a link led to.
  [[nodiscard]] int previous(const Grid& grid, int tile) const;
  /// The cheapest goal so far, or -1.
  [[nodiscard]] int found() const { return found_; }
  /// A tile may come twice.
  [[nodiscard]] const std::vector<int>& visited() const { return visited_; }

  [[nodiscard]] bool improves(int tile, Cost cost) const { return label(cost, low_mask) < labels_[tile]; }
  /// Records a better way to a tile that needs no expanding.
  void settle(int tile, Cost cost, int via) { labels_[tile] = label(cost, via); }
  /// Records a better way to a tile. `key` is at most the cost of any way to a goal that starts so.
  void open(int tile, Cost cost, int via, Cost key) {
    labels_[tile] = label(cost, via) + unexpanded;
    frontier_.push(key, tile);
  }

  /// Calls `expand(tile, cost, via)`, which returns its work, on the best tiles. False if it has to pause.
  bool run(Budget& budget, auto&& expand) {
    while (!budget.spent()) {
      if (!frontier_.ready(limit_)) return true;
      const Frontier::Entry entry = frontier_.pop(1).front();
      const int tile = Frontier::tile(entry);
      if (admit(entry)) budget.spend(expand(tile, cost(tile), via(tile)));
    }
    return false;
  }

  /// For a graph with `only_weights`. The processor cannot guess which neighbours will improve, so tiles go
  /// through in batches, by stages that hardly branch.
  bool run_on_weights(const MoveGraph& graph, Flow flow, Budget& budget, auto estimate) {
    Batch batch;
    while (!budget.spent()) {
      if (!frontier_.ready(limit_)) return true;
      budget.spend(expand_batch(graph, flow, batch));
      for (const int tile : std::span(batch.improved).first(batch.improved_count)) {
        frontier_.push(cost(tile) + estimate(tile), tile);
      }
    }
    return false;
  }

  /// For any graph. `arrive(cost, step, tile entered)` is the cost after a step, and `key(tile, cost)` its
  /// key.
  bool run_on_steps(const MoveGraph& graph, Flow flow, const CostOverlay& overlay, Budget& budget,
                    auto arrive, auto key) {
    return run(budget, [&](int tile, Cost cost, int /*via*/) {
      graph.for_each_step(tile, flow, [&](int next, int via, Cost step) {
        const int entered = flow == Flow::forward ? next : tile;
        Cost total = arrive(cost, step, entered);
        if (!improves(next, total)) return;
        if (overlay) {
          const Cost extra = overlay(graph.tile(entered));
          if (extra == impassable) return;
          REEVE_ASSERT(extra >= 0 && extra <= largest_extra);
          total = arrive(cost, step + extra, entered);
          if (!improves(next, total)) return;
        }
        if (via == MoveGraph::by_link) links_taken_.emplace_back(next, tile);
        open(next, total, via, key(next, total));
      });
      return 1;
    });
  }

  /// Sets up Dijkstra's search from the walkable `sources`, for `flood` to carry out.
  void begin_flood(const MoveGraph& graph, std::span<const Tile> sources);
  bool flood(const MoveGraph& graph, Flow flow, const CostOverlay& overlay, Budget& budget);

 private:
  // From the high bits down, a label holds the search's number, a cost, whether the tile awaits expansion at
  // that cost, and how it was reached. Searches count downwards, so whatever an earlier one left behind
  // compares as costlier than anything new.
  static constexpr int via_mask = 15;
  static constexpr std::uint64_t unexpanded = 16;
  static constexpr int low_bits = 5;
  static constexpr int low_mask = (1 << low_bits) - 1;
  static constexpr int cost_bits = 43;
  static constexpr Cost largest_cost = (Cost{1} << cost_bits) - 1;

  struct Batch {
    static constexpr int capacity = Frontier::page_size;
    std::array<int, capacity> tiles;
    int tile_count;
    std::array<std::uint64_t, capacity> labels;
    std::array<const int*, capacity> strides;
    std::array<std::uint16_t, 8 * capacity> steps;  ///< Each is 8 times a place in `tiles`, plus a direction.
    int step_count;
    std::array<int, 8 * capacity> improved;
    int improved_count;
  };

  [[nodiscard]] std::uint64_t label(Cost cost, int low) const { return stamp_ + (cost << low_bits) + low; }
  [[nodiscard]] static Cost cost_in(std::uint64_t label) {
    return static_cast<Cost>(label >> low_bits) & largest_cost;
  }

  /// Whether to expand a popped tile: not if it is stale, cannot matter any more, or is a goal.
  bool admit(Frontier::Entry entry) {
    const int tile = Frontier::tile(entry);
    if ((labels_[tile] & unexpanded) == 0 || frontier_.key(entry) > limit_) return false;
    labels_[tile] &= ~unexpanded;
    if (keep_visited_) visited_.push_back(tile);
    if (!is_goal(tile)) [[likely]]
      return true;
    found_ = tile;
    limit_ = cost(tile) - 1;
    return false;
  }
  [[nodiscard]] bool is_goal(unsigned tile) const { return (goal_bits_[tile / 64] >> (tile % 64) & 1) != 0; }

  /// Labels the neighbours of some of the best tiles, and returns how many it expanded.
  int expand_batch(const MoveGraph& graph, Flow flow, Batch& batch);
  [[nodiscard]] Cost cheapest_goal() const;
  void take_tiles(Batch& batch);
  void list_steps(const MoveGraph& graph, Flow flow, Batch& batch) const;
  template <Flow flow>
  void take_steps(const MoveGraph& graph, Batch& batch);

  std::uint64_t stamp_ = 0;
  std::vector<std::uint64_t> labels_;
  std::vector<std::pair<int, int>> links_taken_;  ///< Where each led and where it began; the latest counts.
  std::vector<std::uint64_t> goal_bits_;
  std::vector<int> goals_;
  Frontier frontier_;
  Cost limit_ = impassable;
  int found_ = -1;
  std::int64_t taken_ = 0;
  bool keep_visited_ = false;
  std::vector<int> visited_;
};

}  // namespace reeve
