// The two searches of an empire: a passenger's journey over land and sea, and a ferry's course.
#pragma once

#include "ai/survey.hpp"
#include "world/ground/atlas.hpp"

namespace reeve {

/// What a search knows of the nodes that it has come to. Starting anew takes constant time.
class Trail {
 public:
  struct Visit {
    int cost = 0;
    int parent = -1;
    std::uint32_t search = 0;  ///< One more once it has been expanded, which happens only once.
  };

  void start(int nodes);
  /// Records a way to a node unless one as cheap is known, and queues it at its cost plus an estimate.
  void offer(int node, int cost, int parent, int estimate = 0) {
    visits_[node] = {cost, parent, search_};
    queue_.push(Cost{cost} + estimate, {node, cost});
  }
  [[nodiscard]] bool improves(int node, int cost) const {
    const Visit& visit = visits_[node];
    return visit.search < search_ || (visit.search == search_ && cost < visit.cost);
  }
  /// The next node to expand, or -1.
  [[nodiscard]] int next();
  [[nodiscard]] const Visit& operator[](int node) const { return visits_[node]; }
  /// From the start to a node, both included.
  [[nodiscard]] std::vector<int> way_to(int node) const;

 private:
  std::vector<Visit> visits_;
  std::uint32_t search_ = 0;
  BucketQueue<std::pair<int, int>> queue_{2};
};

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

  void start(const Survey& survey, const UnitType& traveller, std::vector<Service> services);
  /// Adds a place to start from after some turns: on foot, or aboard a type of ferry.
  void set_out(Tile tile, int turns = 0, int ferry_type = -1);

  /// Calls `visit(tile, turns)` for each tile on foot, in order of arrival, until it says to stop.
  void search(const auto& visit) { search(visit, std::numeric_limits<int>::max()); }

  /// The same among the nearest few thousand tiles. Then it asks `lead()` for a far tile, and stops if there
  /// is none. It heads for that tile by weighted A*, and covers the map only if `visit` stops at nothing
  /// there.
  void search(const auto& visit, const std::function<std::optional<Tile>()>& lead) {
    if (search(visit, nearby + starts_ * nearby_each)) return;
    towards_ = lead();
    if (towards_) search(visit);
  }

  /// For a tile that was visited: the crossings and then the goal, each with its turn;
  [[nodiscard]] std::vector<Task> tasks(Task goal) const;
  /// and where the way to it started.
  [[nodiscard]] Tile origin(int tile) const;

 private:
  static constexpr int ticks = 240;       ///< In a turn.
  static constexpr int nearby = 2000;     ///< Nodes,
  static constexpr int nearby_each = 40;  ///< and more for each start.

  /// Whether it came to an end within some nodes.
  bool search(const auto& visit, int most) {
    for (; most > 0; --most) {
      const int node = trail_.next();
      if (node < 0 || (node < tiles_ && visit(node, turns_to(node)) == Verdict::stop)) return true;
      expand(node);
    }
    return false;
  }

  [[nodiscard]] int turns_to(int node) const { return (trail_[node].cost + ticks - 1) / ticks; }
  [[nodiscard]] int deck_of(int ferry_type);
  [[nodiscard]] int step_ticks(const UnitType& type, int from, int to, bool diagonal) const;
  void offer(int node, int cost, int parent);
  void expand(int node);
  void embark(int tile, int water);

  const Survey* survey_ = nullptr;
  std::vector<Service> services_;
  std::vector<const UnitType*> decks_;  ///< A node is a deck times `tiles_` plus a tile. Deck 0 is on foot.
  int tiles_ = 0;
  int starts_ = 0;
  std::optional<Tile> towards_;
  Trail trail_;
};

/// A* for a ferry, by steps and then by straightness.
class Helm {
 public:
  using Goal = std::function<bool(int tile)>;

  /// The tiles to enter on the way to the nearest goal, or nothing. If every goal is on or beside one tile,
  /// pass that as `near`.
  [[nodiscard]] std::optional<std::vector<int>> course(const Survey& survey, const UnitType& type, Tile from,
                                                       const Goal& goal, std::optional<Tile> near = {});

 private:
  Trail trail_;
};

}  // namespace reeve
