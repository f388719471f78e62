// Real walking times from one villager, by a flood that spreads only as far as the questions take it.
// Its steps cost whole moves, so a plain queue keeps them in order and it has no need of a `Trail`.
#pragma once

#include "ai/villagers/claims.hpp"
#include "ai/villagers/crowd.hpp"

namespace reeve::villagers {

enum class Sweep : std::uint8_t {
  alone,  ///< Nearby, among the sources that nobody else works.
  nearby,
  everywhere,
};

struct Find {
  int tile = 0;
  int steps = 0;  ///< To stand beside it.
  int uses = 0;   ///< Those that are not reserved.
};

class Lookout {
 public:
  Lookout(const Crowd& crowd, const Claims& claims, Budget& budget);

  void start(const World& world, Tile from);
  /// The nearest tile with a feature that can still be used.
  [[nodiscard]] std::optional<Find> nearest(int feature, Sweep sweep);
  /// To stand beside a tile, which must be within reach.
  [[nodiscard]] int steps_to(Tile tile);
  /// The nearest tile to work it from, and if possible one that nobody else has chosen.
  [[nodiscard]] Tile stand_for(Tile tile);

  /// One of the nearest few tiles that are next to the unknown, if it can get to any.
  [[nodiscard]] std::optional<Tile> frontier(std::uint64_t choice);

 private:
  struct Mark {
    std::uint32_t flood = 0;
    int steps = 0;
  };
  /// A tile to spread from. One that costs more than a move comes round again for each.
  struct Opening {
    int tile = 0;
    int steps = 0;
  };
  struct Sighting {
    int tile = 0;
    int after = 0;  ///< How many tiles had been spread from.
  };

  [[nodiscard]] bool seen(int tile) const { return marks_[tile].flood == flood_; }
  void see(int tile, int steps);
  bool spread();

  const Crowd& crowd_;
  const Claims& claims_;
  Budget& budget_;
  const World* world_ = nullptr;
  Layer<Mark> marks_;
  std::uint32_t flood_ = 0;
  std::vector<Opening> open_;
  int next_ = 0;
  std::vector<Sighting> sightings_;  // The tiles with features, the nearest first.
};

}  // namespace reeve::villagers
