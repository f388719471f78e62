// A passenger's journey over land and sea.
#pragma once

#include "base/steps.hpp"
#include "world/ground/atlas.hpp"
#include "world/ground/walker.hpp"

namespace reeve {

/// Where and when a passenger may expect a ferry to set out for it.
struct Service {
  const Sea* sea = nullptr;
  Tile from;
  int turns = 0;
};

/// Dijkstra's search over each tile on foot and aboard each type of ferry, so that one search chooses the
/// shore, the crossing and the beach together.
class Voyager {
 public:
  enum class Verdict : std::uint8_t { go_on, stop };

  /// It borrows the walker's trail.
  explicit Voyager(Walker& walker) : ground_(walker.ground()), trail_(walker.trail()) {}

  void start(int type, std::vector<Service> services);
  /// Adds a place to start from after some turns: on foot, or aboard a type of ferry.
  void set_out(Tile tile, int turns = 0, int ferry_type = -1);

  /// Calls `visit(tile, turns)` for each tile on foot, in order of arrival, until it says to stop.
  void search(const auto& visit) { search(visit, std::numeric_limits<int>::max()); }

  /// The same among the nearest few thousand tiles. Then it asks `lead()` for a far tile, and stops if there
  /// is none. It heads for that tile by weighted A*, and covers the map only if `visit` stops at nothing
  /// there.
  Steps search_with_lead(const auto& visit, const auto& lead) {
    for (int left = nearby + starts_ * nearby_each; left > 0; left -= nodes_a_step) {
      if (search(visit, std::min(left, nodes_a_step))) co_return;
      co_yield 0;
    }
    towards_ = lead();
    while (towards_ && !search(visit, nodes_a_step)) co_yield 0;
  }

  /// For a tile that was visited: the crossings and then the goal, each with its turn;
  [[nodiscard]] std::vector<Task> tasks(Task goal) const;
  /// and where the way to it started.
  [[nodiscard]] Tile origin(int tile) const;

 private:
  static constexpr int ticks = 240;       ///< In a turn.
  static constexpr int nearby = 2000;     ///< Nodes,
  static constexpr int nearby_each = 40;  ///< and more for each start.
  static constexpr int nodes_a_step = 32;

  /// Whether it came to an end within some nodes.
  bool search(const auto& visit, int most) {
    for (; most > 0; --most) {
      const int node = trail_.next();
      if (node < 0 || (node < tiles_ && visit(node, turns_to(node)) == Verdict::stop)) return true;
      expand(node);
    }
    return false;
  }

  [[nodiscard]] int turns_to(int node) const {
    return static_cast<int>(divide_up<Cost>(trail_.cost(node), ticks));
  }
  [[nodiscard]] int deck_of(int ferry_type);
  /// Fragments since the last tile that the way to a node could stop on.
  [[nodiscard]] int passage(int node) const;
  void travel(int node, int next, bool diagonal);
  void offer(int node, Cost cost, int parent);
  void expand(int node);
  void embark(int tile, int water);

  const Ground& ground_;
  Trail& trail_;
  std::vector<Service> services_;
  std::vector<const Gait*> decks_;  ///< A node is a deck times `tiles_` plus a tile. Deck 0 is on foot.
  int tiles_ = 0;
  int starts_ = 0;
  std::optional<Tile> towards_;
};

}  // namespace reeve
