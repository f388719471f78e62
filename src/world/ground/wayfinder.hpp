// The quickest walks over the ground.
#pragma once

#include "world/ground/ground.hpp"

namespace reeve {

/// A wary unit keeps to prudent steps, and a bold one takes any that the rules allow.
enum class Caution : std::uint8_t { wary, bold };

/// It searches in moments: whole turns times the unit's fragments a turn, plus the fragments spent since. A
/// friend that is in the way counts as a delay.
class Wayfinder {
 public:
  /// An estimate of the fragments from a tile to the goal. It makes a search quick, and straight among
  /// equals.
  using Guide = std::function<Cost(int)>;

  void look(const World& world, int player, Caution caution);

  [[nodiscard]] const Ground& ground() const { return ground_; }
  /// As `Ground::dare`.
  bool dare(bool brave) { return ground_.dare(brave); }
  /// For other searches. Using it ends this one's.
  [[nodiscard]] Trail& trail() { return trail_; }
  /// Of all its looks and searches, as a `Budget` counts it.
  [[nodiscard]] std::int64_t work() const { return looked_ + trail_.work(); }

  /// Calls `accept(tile)` in order of arrival for each tile that the unit could stay on, its own first.
  /// Returns the first accepted, or -1. A railway can join a whole continent at no cost, so only `free_steps`
  /// steps of a walk count as free.
  int search(const MovingUnit& unit, int free_steps, const auto& accept, Guide guide = {}) {
    start(unit, free_steps, std::move(guide));
    for (int node = trail_.next(); node >= 0; node = trail_.next()) {
      if (node < tiles_ && accept(node)) return node;
      expand(node);
    }
    return -1;
  }
  /// Searches for one tile.
  [[nodiscard]] bool reach(const MovingUnit& unit, int goal);
  /// Calls `accept(tile)` in no order for each tile that the unit could get to, its own first, until it
  /// holds. It is several times as quick as a search, but only for a gait that is `simple`.
  [[nodiscard]] bool finds_any(const MovingUnit& unit, const auto& accept) {
    trail_.start(tiles_, step_bits);
    trail_.pass(unit.at);
    bool found = accept(unit.at);
    ground_.adjacency().flood({unit.at}, [&](int tile, int from) {
      if (found || trail_.seen(tile) || !may_search(*unit.gait, from, tile)) return false;
      trail_.pass(tile);
      found = accept(tile);
      return true;
    });
    return found;
  }
  /// Searches for the nearest open tile; -1 if there is none.
  [[nodiscard]] int refuge(const MovingUnit& unit);
  /// The way to the nearest of some goals, or nothing. If all are on or beside one tile, pass that as
  /// `around`.
  [[nodiscard]] std::optional<std::vector<int>> course(const MovingUnit& unit,
                                                       const std::function<bool(int)>& goal,
                                                       std::optional<Tile> around = {});

  /// Of a tile that the last search came to: in how many turns the unit is there with movement left,
  [[nodiscard]] int turns(int tile) const {
    return static_cast<int>((trail_.cost(tile) >> step_bits) / full_);
  }
  /// and the tiles that it enters on the way.
  [[nodiscard]] std::vector<int> way_to(int tile) const;

 protected:
  [[nodiscard]] bool may_try(const Gait& gait, int from, int to) const {
    return ground_.obstacle(gait, from, to) == Obstacle::none && !ground_.shuns(gait, to);
  }
  /// Of a step whose cost is not `no_step`.
  [[nodiscard]] bool may_search(const Gait& gait, int from, int to) const {
    return caution_ == Caution::wary ? ground_.prudent(gait, from, to) : may_try(gait, from, to);
  }

  Ground ground_;

 private:
  /// A node's cost is the moment, and below it the steps taken, so that the shortest of equal walks wins.
  static constexpr int step_bits = 8;
  static constexpr int most_steps = (1 << step_bits) - 1;

  void start(const MovingUnit& unit, int free_steps, Guide guide);
  void expand(int node);
  void offer(int node, int tile, Cost moment, int steps, int parent);
  void offer_passage(int node, int tile, int cost, int steps);
  [[nodiscard]] int tile_of(int node) const { return node < tiles_ ? node : passing_[node - tiles_]; }

  Caution caution_ = Caution::wary;
  Trail trail_;
  std::int64_t looked_ = 0;
  const Gait* gait_ = nullptr;
  int stands_ = -1;
  Guide guide_;
  std::optional<Tile> heading_;  ///< Of walks that take as long, those that lead toward it are tried first.
  int tiles_ = 0;
  int full_ = 1;
  int free_steps_ = 0;
  /// A node is a tile. After those come the tiles that are only passed, once for each amount of movement
  /// spent, since one who comes later with more left may get further.
  std::vector<int> passing_;
  std::map<std::pair<int, int>, int> passing_nodes_;
};

}  // namespace reeve
