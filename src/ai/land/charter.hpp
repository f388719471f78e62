// What one player's automation may do to the land, and when a tile is finished.
#pragma once

#include <functional>

#include "world/orders.hpp"

namespace reeve {

/// Joins the rules, the player's policy and any functions of the game's own. It lasts while the world is
/// unchanged.
class Charter {
 public:
  using YieldOf = std::function<Yields(Tile, const Land&, const City*)>;
  using MayWork = std::function<bool(Tile, const Land&, int)>;

  Charter(const World& world, int player, YieldOf yield_of = {}, MayWork may_work = {});

  [[nodiscard]] bool own_city(int tile) const { return (marks_[tile] & city_mark) != 0; }
  [[nodiscard]] bool locked(int tile) const { return (marks_[tile] & locked_mark) != 0; }
  /// Whether a tile may differ in yield or jobs from another with the same land, for a reason that only the
  /// game knows.
  [[nodiscard]] bool peculiar(int tile) const {
    return yield_of_ || may_work_ || (marks_[tile] & declined_mark) != 0;
  }
  [[nodiscard]] bool declined(Tile tile, int job) const {
    return has(declined_.jobs_on(world_.land[tile].terrain), job) ||
           ((marks_[tile] & declined_mark) != 0 && declined_.has({OrderKind::work, tile, job}));
  }
  [[nodiscard]] Yields yield(Tile tile, const Land& land, const City* city) const;

  /// Whether automation may do a job on a tile if its land were so, leaving aside the job's source.
  /// Only the first change to a tile may lower its weighted yield, so no two jobs can alternate for ever.
  [[nodiscard]] bool allows(Tile tile, const Land& land, int job) const;

  /// Whether a tile counts as part of a road: it has one, or one of the player's cities.
  [[nodiscard]] bool paved(int tile) const {
    return (world_.land[tile].features & roads_) != 0 || own_city(tile);
  }
  /// The job among some that gives a tile a better road than it has, or -1.
  [[nodiscard]] int road_job(Tile tile, Set jobs) const;
  /// The next job among some that a tile needs, or -1 if it is finished.
  [[nodiscard]] int next_job(Tile tile, Set jobs) const;

 private:
  static constexpr std::uint8_t city_mark = 1;
  static constexpr std::uint8_t locked_mark = 2;
  static constexpr std::uint8_t declined_mark = 4;

  [[nodiscard]] int gain(Tile tile, const Land& before, const Land& after) const;
  [[nodiscard]] int best_step(Set features) const;

  const World& world_;
  int player_;
  YieldOf yield_of_;
  MayWork may_work_;
  Yields weights_;
  Set roads_;
  Set improvements_;
  Set jobs_ = 0;
  Layer<std::uint8_t> marks_;
  Declined declined_{world_, player_};
};

/// Whether a tile is within a worker's leash.
[[nodiscard]] bool in_leash(const World& world, const Unit& worker, Tile tile);

}  // namespace reeve
