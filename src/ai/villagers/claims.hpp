// What the villagers' errands have reserved and promised. It is worked out afresh in each turn.
#pragma once

#include <map>

#include "base/util.hpp"
#include "world/village.hpp"

namespace reeve::villagers {

class Claims {
 public:
  explicit Claims(const Grid& grid) : tiles_(grid) {}

  void reset(const World& world);
  /// A sign of 1 enters a villager's claims, and -1 withdraws them.
  void enter(const Unit& unit, const Agenda& agenda, int sign);

  /// The uses of a source that are neither taken nor reserved.
  [[nodiscard]] int left(int tile, const SourceKind& source) const {
    return source.stock - tiles_[tile].gone;
  }
  /// How many are on their way to use a source or build a site, or at it.
  [[nodiscard]] int workers(int tile) const { return tiles_[tile].workers; }
  [[nodiscard]] bool stood_on(int tile) const { return tiles_[tile].standing > 0; }
  [[nodiscard]] bool contested(Tile tile) const { return tiles_[tile].standing > 1; }

  struct Haul {
    std::int64_t in = 0;
    std::int64_t out = 0;
    int bearers = 0;  ///< Of what comes in.
  };
  /// What is to be put into a store or a site, and taken from it.
  [[nodiscard]] Haul of(Tile place, int item) const;
  [[nodiscard]] std::int64_t unreserved(const Hamlet& hamlet, int item) const;

 private:
  struct OnTile {
    int gone = 0;
    int workers = 0;
    int standing = 0;
  };
  OnTile& edit(Tile tile);

  const World* world_ = nullptr;
  Layer<OnTile> tiles_;
  std::vector<Tile> edited_;
  std::map<std::pair<Tile, int>, Haul> goods_;
};

}  // namespace reeve::villagers
