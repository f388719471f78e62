// Walking distances from one villager. A flood gives them for the tiles near by, and spreads only as far as
// the questions take it. Its steps cost whole moves, so a plain queue keeps them in order and it has no need
// of a `Trail`. Further off they are guessed, or found by a `Pathfinder` where a life or a choice depends on
// them.
#pragma once

#include <functional>

#include "ai/villagers/claims.hpp"
#include "ai/villagers/crowd.hpp"
#include "reeve/path.hpp"

namespace reeve::villagers {

/// What a place is wanted for.
enum class Urge : std::uint8_t {
  plan,     ///< To weigh a job: a guess at the walk will do, and a station that is booked up will not.
  job,      ///< To set out on one.
  need,     ///< A station must be free, or very soon.
  extreme,  ///< A need, however long the wait.
};

struct Find {
  int tile = 0;
  int steps = 0;  ///< To stand beside it.
  int uses = 0;   ///< Those that are not reserved.
  int wait = 0;   ///< The turns until it has room.
};

class Lookout {
 public:
  Lookout(const Crowd& crowd, Places& places, const Claims& claims, Budget& budget);

  /// Claims must not change until the next start.
  void start(const World& world, const Reach& reach, Tile from);
  /// The nearest tile with a feature that can still be used, allowing for the others who want it.
  [[nodiscard]] std::optional<Find> nearest(int feature, Urge urge);
  /// To stand beside a tile, which must be within reach.
  [[nodiscard]] int steps_to(Tile tile, bool exact = false);
  /// To stand on one; never exact unless it is near.
  [[nodiscard]] int steps_onto(int tile);
  /// The nearest few tiles that it can get to and that pass a test, among so many.
  [[nodiscard]] std::vector<int> nearest_tiles(int wanted, int most_tiles,
                                               const std::function<bool(int)>& suits);

 private:
  struct Mark {
    std::uint32_t flood = 0;
    int beside = 0;
    int onto = -1;
  };
  /// A tile to spread from. One that costs more than a move comes round again for each.
  struct Opening {
    int tile = 0;
    int steps = 0;
  };
  struct Prospect {
    Find find;
    int extra = 0;  ///< The steps that it is worth walking to another.
  };

  [[nodiscard]] bool seen(int tile) const { return marks_[tile].flood == flood_; }
  [[nodiscard]] int radius() const { return next_ < count(open_) ? open_[next_].steps : Spots::anywhere; }
  bool spread();
  void spread_to(int tile);
  [[nodiscard]] int walk_to(int tile);
  [[nodiscard]] std::optional<Prospect> appraise(int tile, int feature, Urge urge) const;
  [[nodiscard]] std::optional<Prospect> in_flood(int feature, Urge urge, int most_tiles);
  [[nodiscard]] std::optional<Find> search(int feature, Urge urge);

  const Crowd& crowd_;
  Places& places_;
  const Claims& claims_;
  Budget& budget_;
  const World* world_ = nullptr;
  std::optional<Reach> reach_;
  Tile from_;
  Layer<Mark> marks_;
  std::uint32_t flood_ = 0;
  std::vector<Opening> open_;
  int next_ = 0;
  std::vector<int> sightings_;  // The tiles with useful features, the nearest first.
  std::vector<std::pair<std::pair<int, Urge>, std::optional<Find>>> answers_;
  std::vector<std::pair<int, int>> walks_;
  Pathfinder pathfinder_;
};

}  // namespace reeve::villagers
