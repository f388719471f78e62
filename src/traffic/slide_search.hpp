// A complete search for units that differ in size or in where they can go. They move one at a time, as in a
// puzzle of sliding blocks. It is best first, and prefers a position in which a unit stands where it has not
// yet stood at that distance from the end (Lipovetzky and Geffner, "Best-first width search", AAAI 2017).
#pragma once

#include <unordered_set>
#include <vector>

#include "path/bucket_queue.hpp"
#include "traffic/graph.hpp"

namespace reeve::traffic {

class SlideSearch {
 public:
  struct Piece {
    const Floor* floor = nullptr;
    int start = none;
    int goal = none;  ///< `none` if it may end anywhere.
  };

  /// The units keep wholly inside the area. The search keeps no reference to their floors.
  SlideSearch(std::vector<int> area, std::span<const Piece> pieces);

  /// Tries every step from one position.
  void advance();
  [[nodiscard]] bool found() const { return goal_ != none; }
  /// Whether it has found a plan, or has nothing left to try, or no memory left to try it in.
  [[nodiscard]] bool over() const { return found() || open_.empty() || stored() > most_stored; }
  [[nodiscard]] std::int64_t work() const { return work_; }
  /// Every unit's tile after each step. Units that do not come near each other step at once.
  [[nodiscard]] std::vector<std::vector<int>> plan() const;

 private:
  static constexpr std::int64_t most_stored = 16 << 20;  ///< In numbers of four bytes.

  /// Where units of one floor can stand.
  struct Board {
    Graph graph;
    int parts = 1;
    std::vector<int> cells{};                 ///< By vertex and part: places in `area_`.
    std::vector<std::vector<int>> corners{};  ///< By vertex: the cells that its diagonal steps brush past.
  };
  struct Node {
    int parent = none;
    int unit = none;
    int to = none;
    int position = none;  ///< Where it begins in `positions_`, once the node is expanded.
    std::uint64_t hash = 0;
  };

  [[nodiscard]] std::int64_t stored() const;
  [[nodiscard]] int cell(int tile) const;
  [[nodiscard]] Board board_of(const Floor& floor) const;
  [[nodiscard]] const Board& board(int unit) const { return boards_[kinds_[unit]]; }
  [[nodiscard]] std::span<const int> cells(int unit, int vertex) const;
  [[nodiscard]] std::vector<int> distances_to(int unit, int goal) const;
  void unpack(int node);
  void mark_way();
  [[nodiscard]] int cost(int unit, int vertex) const;
  void try_step(int node, int unit, int to, int estimate, bool any);

  std::vector<int> area_;
  std::vector<Board> boards_;
  std::vector<int> kinds_;
  std::vector<std::vector<int>> distances_;  ///< By unit and vertex; all 0 for a unit with no goal.

  std::vector<Node> nodes_;
  std::vector<int> positions_;
  std::unordered_set<std::uint64_t> known_;
  std::unordered_set<std::uint64_t> stands_;  ///< Each an estimate, a unit and a vertex.
  BucketQueue<int> open_{0};
  int goal_ = none;
  std::int64_t work_ = 0;

  // Of the position in hand.
  std::vector<int> at_;
  std::vector<int> occupants_;
  std::vector<bool> on_way_;  ///< The cells that `first_` has still to pass.
  int first_ = none;          ///< The first unit that is not at its goal.
};

}  // namespace reeve::traffic
