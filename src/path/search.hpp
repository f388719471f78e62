// The scratch memory and the loop that every search shares: A* (Hart, Nilsson and Raphael, 1968), which with
// no estimate is Dijkstra's search. What differs is how a tile is expanded.
#pragma once

#include <vector>

#include "path/batch.hpp"
#include "path/frontier.hpp"
#include "path/labels.hpp"
#include "path/move_graph.hpp"
#include "reeve/path.hpp"

namespace reeve {

class Search {
 public:
  /// How a tile was reached, besides by a direction or `MoveGraph::by_link`.
  static constexpr int by_starting = 15;

  Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;

  /// Forgets the last search, in constant time. `grain` and `lowest_key` are as for `Frontier`.
  void reset(int tiles, int grain, Cost lowest_key);
  /// The same, but to share the labels of a search that was just reset.
  void reset_against(const Search& rival, int grain, Cost lowest_key);
  /// For a search whose estimate may lead it straight to a goal, so many steps off. It should not look
  /// sideways, so batches start small, and grow as the estimate proves wrong.
  void expect_steps(int steps) { steps_ = steps; }
  void add_goal(int tile);
  /// Tiles with a higher key are not expanded.
  void set_limit(Cost limit) { limit_ = limit; }
  /// Appends each tile that it expands to a list, unless that is null. A tile may come twice.
  void list_visited(std::vector<int>* visited) { visited_ = visited; }

  [[nodiscard]] bool seen(int tile) const { return labels_.seen(tile); }
  [[nodiscard]] Cost cost(int tile) const { return labels_.cost(tile); }
  [[nodiscard]] int via(int tile) const { return labels_.via(tile); }
  /// The tile before one that a step or a link led to.
  [[nodiscard]] int previous(const Grid& grid, int tile) const;
  /// Appends the tiles from this one back to where the search started.
  void trace(const MoveGraph& graph, int tile, std::vector<Tile>& tiles) const;
  /// The cheapest goal so far, or -1.
  [[nodiscard]] int found() const { return found_; }
  /// No tile that awaits expansion has a lower key.
  [[nodiscard]] Cost floor() const { return frontier_.floor(); }
  /// Of the last batch.
  [[nodiscard]] std::span<const Batch::Contact> contacts() const { return batch_.contacts(); }
  /// How many tiles it has expanded in batches.
  [[nodiscard]] std::int64_t taken() const { return taken_; }

  [[nodiscard]] bool improves(int tile, Cost cost) const { return labels_.improves(tile, cost); }
  /// Records a better way to a tile that needs no expanding.
  void settle(int tile, Cost cost, int via) { labels_.settle(tile, cost, via); }
  /// Records a better way to a tile. `key` is at most the cost of any way to a goal that starts so.
  REEVE_INLINE void open(int tile, Cost cost, int via, Cost key) {
    labels_.open(tile, cost, via);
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

  /// The same for `moves` as a `Batch` takes them. `keys(tiles, costs)` turns costs into keys.
  bool run_in_batches(const auto& moves, const auto& keys, Budget& budget) {
    while (!budget.spent()) {
      if (!ready()) return true;
      budget.spend(expand_batch<Rival::none>(moves, keys));
    }
    return false;
  }
  /// Whether any tile is left to expand.
  bool ready() {
    if (!frontier_.has_more()) taken_in_vain_ = taken_;
    return frontier_.ready(limit_);
  }
  /// Expands some of the best tiles, after `ready`, and says how many.
  template <Rival rival>
  int expand_batch(const auto& moves, const auto& keys) {
    take_batch();
    batch_.expand<rival>(moves, labels_);
    keys(batch_.improved(), batch_.costs());
    frontier_.push_all(batch_.costs(), batch_.improved());
    return batch_.size();
  }

  /// For any graph, with a `TurnClock` or `NoClock`.
  bool run_on_steps(const MoveGraph& graph, Flow flow, const CostOverlay& overlay, Budget& budget, auto clock,
                    auto key) {
    return run(budget, [&](int tile, Cost cost, int /*via*/) {
      graph.for_each_step(tile, flow, [&](int next, int via, Cost step) {
        const int entered = flow == Flow::forward ? next : tile;
        Cost total = clock.after(cost, step, graph.ends_turn(entered));
        if (!improves(next, total)) return;
        if (overlay) {
          const Cost extra = overlay(graph.tile(entered));
          if (extra == impassable) return;
          REEVE_ASSERT(extra >= 0 && extra <= largest_extra);
          total = clock.after(cost, step + extra, graph.ends_turn(entered));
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
  /// Whether to expand a popped tile: not if it is stale, cannot matter any more, or is a goal.
  REEVE_INLINE bool admit(Frontier::Entry entry) {
    const int tile = Frontier::tile(entry);
    if (frontier_.key(entry) > limit_ || !labels_.close(tile)) return false;
    if (visited_ != nullptr) visited_->push_back(tile);
    if (!is_goal(tile)) [[likely]]
      return true;
    found_ = tile;
    limit_ = cost(tile) - 1;
    return false;
  }
  [[nodiscard]] bool is_goal(int tile) const {
    return count(goals_) > 1 ? (goal_bits_[tile / 64] >> (tile % 64) & 1) != 0 : contains(goals_, tile);
  }

  void restart(int grain, Cost lowest_key);
  /// For a tile that was reached by a link: its other end.
  [[nodiscard]] int parent(int tile) const;
  [[nodiscard]] Cost cheapest_goal() const;
  [[nodiscard]] int batch_size() const;
  void take_batch();
  void take(std::span<const Frontier::Entry> entries);

  std::vector<Labels::Word> words_;
  Labels labels_;
  std::vector<std::pair<int, int>> links_taken_;  ///< Where each led and where it began; the latest counts.
  std::vector<std::uint64_t> goal_bits_;
  std::vector<int> goals_;
  Frontier frontier_;
  Cost limit_ = impassable;
  int found_ = -1;
  std::int64_t taken_ = 0;
  std::int64_t taken_in_vain_ = 0;  ///< From buckets that ran out.
  int steps_ = 0;
  std::vector<int>* visited_ = nullptr;
  Batch batch_;
};

}  // namespace reeve
