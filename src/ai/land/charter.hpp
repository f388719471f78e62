// What one player's automation may do to the land, and when a tile is finished.
#pragma once

#include "base/steps.hpp"
#include "path/trail.hpp"
#include "reeve/ai/workers.hpp"
#include "world/land.hpp"
#include "world/orders.hpp"

namespace reeve {

/// `weighted`, for sums of many yields.
[[nodiscard]] inline std::int64_t worth_of(const Yields& yields, const Yields& weights) {
  std::int64_t sum = 0;
  for (int i = 0; i < limits::yields; ++i) sum += std::int64_t{yields[i]} * weights[i];
  return sum;
}

/// What each yield is worth to a player: its policy's weights, or else the rules'.
[[nodiscard]] inline Yields yield_weights(const World& world, int player) {
  return world.players[player].workers.weights.value_or(world.rules.weights());
}

/// Joins the rules, the player's policy and any functions of the game's own. It lasts while the world is
/// unchanged.
class Charter {
 public:
  using Charges = std::optional<int>;

  Charter(const World& world, int player, const WorkerHooks& hooks = no_hooks());

  /// From now on, `next_job` leaves to a planner whether a city's gain repays a price or upkeep.
  void defer_to_planner() { deferring_ = true; }

  [[nodiscard]] const WorkerHooks& hooks() const { return *hooks_; }
  /// Whether all that a job can change is what its own tile yields, and that for good.
  [[nodiscard]] bool plain() const { return plain_; }
  [[nodiscard]] bool own_city(int tile) const { return (marks_[tile] & city_mark) != 0; }
  [[nodiscard]] bool locked(int tile) const { return (marks_[tile] & locked_mark) != 0; }
  [[nodiscard]] bool workable(int tile) const { return (marks_[tile] & workable_mark) != 0; }
  /// Two tiles that are not `workable`, and agree in this, their land, their situation and their neighbours
  /// have one `next_job`,
  [[nodiscard]] int standing(int tile) const { return marks_[tile]; }
  /// unless they may differ for a reason that only the game knows.
  [[nodiscard]] bool peculiar(int tile) const { return hooked_ || (marks_[tile] & declined_mark) != 0; }
  [[nodiscard]] bool declined(Tile tile, int job) const {
    return has(declined_.jobs_on(world_.land[tile].terrain), job) ||
           ((marks_[tile] & declined_mark) != 0 && declined_.has({OrderKind::work, tile, job}));
  }
  /// Under the player's traits of today.
  [[nodiscard]] Situation situation(Tile tile) const;
  [[nodiscard]] Yields yield(Tile tile, const Land& land, Situation situation, const City* city,
                             std::span<const PlannedLand> around) const;
  /// How many copies of each resource the player's land would give, with the links that pay and some
  /// traits.
  [[nodiscard]] std::vector<int> copies(Set traits) const;

  /// What a copy of a resource is worth in a turn, where no forecast says what its mood is worth.
  [[nodiscard]] std::int64_t worth(const Yields& copy) const;
  /// The `running_cost` of the road that would join a tile to the capital, or `no_link`. It is 0 if no
  /// resource needs one.
  [[nodiscard]] int link_cost(Tile tile) const;
  /// Does the search behind that ahead of time, for the player's own land.
  Steps trace_links() const;
  /// What `next_job` costs, as a `Budget` counts it.
  static constexpr int work_per_tile = 32;
  static constexpr int no_link = std::numeric_limits<int>::max();
  /// The resources that count only with a link.
  [[nodiscard]] Set linked() const { return linked_; }
  /// Those of some resources that need no link, or would repay one of some cost.
  [[nodiscard]] Set worth_linking(Set resources, int cost) const;

  /// Whether automation may do a job on a tile if its land were so, leaving aside its neighbours. Under plain
  /// rules only the first change to a tile may lower its weighted yield, so no two jobs can alternate for
  /// ever.
  [[nodiscard]] bool allows(Tile tile, const Land& land, int job, const Situation& situation) const;
  /// The same for today, among the neighbours that the tile has.
  [[nodiscard]] bool allows_now(Tile tile, const Land& land, int job) const;

  /// Whether a tile counts as part of a road: it has one, or one of the player's cities.
  [[nodiscard]] bool paved(int tile) const {
    return (world_.land[tile].features & roads_) != 0 || own_city(tile);
  }
  /// Whether the rules have no better road than a tile has.
  [[nodiscard]] bool best_paved(int tile) const {
    return best_step(world_.land[tile].features) == best_step(roads_);
  }
  /// The job among some that gives a tile a better road than it has, or -1.
  [[nodiscard]] int road_job(Tile tile, Set jobs) const;
  /// The weighted output that a job would cost in each turn of the horizon, times `RoadTile::fine`.
  [[nodiscard]] int running_cost(Tile tile, int job) const;
  /// The next job among some that a tile needs, or -1 if it is finished. One that costs anything must repay
  /// that from what today's citizens would take from it. The `charges` are those of a unit that has any.
  [[nodiscard]] int next_job(Tile tile, Set jobs, Charges charges = {}) const;
  /// `road_job`, if it costs nothing.
  [[nodiscard]] int free_road_job(Tile tile, Set jobs, Charges charges) const;

 private:
  /// Goes on with `links_` by one tile. False once it has ended.
  bool extend_links() const;
  /// Whether it has still to come to a tile, and might.
  [[nodiscard]] bool awaits_link(int index) const;
  static constexpr std::uint8_t city_mark = 1;
  static constexpr std::uint8_t locked_mark = 2;
  static constexpr std::uint8_t declined_mark = 4;
  static constexpr std::uint8_t worked_mark = 8;
  static constexpr std::uint8_t workable_mark = 16;  ///< Set only where `Finish` or some cost asks.

  /// What a change to a tile does to the weighted output of a turn.
  struct Gain {
    std::int64_t yield = 0;   ///< If it is worked,
    std::int64_t empire = 0;  ///< and whether or not.
    std::int64_t upkeep = 0;  ///< With that of any road that it needs, and any harm to its neighbours.
    bool loses_resource = false;

    [[nodiscard]] std::int64_t all() const { return yield + empire - upkeep; }
  };

  [[nodiscard]] static const WorkerHooks& no_hooks();
  void mark_cities();
  [[nodiscard]] bool protects(const Land& land, const Land& after) const;
  [[nodiscard]] bool undoes(const Land& land, const Land& after) const;
  /// Whether a change undoes an improvement, or reshapes land that somebody made.
  [[nodiscard]] bool reworks(const Land& land, const Land& after) const;
  [[nodiscard]] Gain gain(Tile tile, const Land& before, const Land& after) const;
  [[nodiscard]] int best_step(Set features) const;
  [[nodiscard]] bool is_costly(int job, bool sparing) const;
  [[nodiscard]] bool in_scope(Tile tile) const;
  [[nodiscard]] std::int64_t gain_if_taken(Tile tile, const Land& after) const;
  [[nodiscard]] std::int64_t harm_beside(Tile tile, const Land& before, const Land& after) const;
  [[nodiscard]] std::int64_t finishing_gain(Tile tile, const Land& from, int job, bool sparing) const;
  [[nodiscard]] int clearing_job(Tile tile, Set jobs, Charges charges) const;

  const World& world_;
  int player_;
  const WorkerPolicy& policy_;
  const WorkerHooks* hooks_;
  bool hooked_;
  bool sociable_;  ///< A yield may depend on a neighbour.
  bool plain_;
  bool deferring_ = false;
  Yields weights_;
  Set roads_;
  Set improvements_;
  Set jobs_ = 0;
  Set linked_ = 0;   ///< Resources.
  int pace_ = 1;     ///< Of the quickest worker.
  Set charged_ = 0;  ///< The jobs that use up whoever can do them.
  Layer<std::uint8_t> marks_;
  Declined declined_{world_, player_};
  mutable std::vector<int> copies_;     ///< Today's, once asked for.
  mutable std::optional<Trail> links_;  ///< From the capital, as far as it has been asked about.
  mutable Set link_jobs_ = 0;
};

/// The jobs that a player's automation may choose by itself.
[[nodiscard]] Set automatic_jobs(const World& world, int player);

/// The jobs that the workers among some unit types can do between them.
[[nodiscard]] Set jobs_of_workers(const Rules& rules, Set types = everything);

/// A tile's neighbours as they are.
[[nodiscard]] std::vector<PlannedLand> neighbours_of(const World& world, Tile tile);

/// Whether a tile is within a worker's leash.
[[nodiscard]] bool in_leash(const World& world, const Unit& worker, Tile tile);

}  // namespace reeve
