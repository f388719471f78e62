// What lies in a player's stores and piles, and where there is room for more.
#pragma once

#include "ai/villagers/claims.hpp"
#include "ai/villagers/crowd.hpp"

namespace reeve::villagers {

/// Within so many steps a store or a pile counts as one of the neighbourhood's. Others are a last resort.
inline constexpr int neighbourhood = 48;
inline constexpr int lowest_priority = -limits::priority - 1;

/// So many of an item that nobody has reserved.
struct Offer {
  Tile tile;
  Amount free;
  std::int64_t surplus = 0;  ///< Of those, what is over the store's target.
  int steps = 0;             ///< As the crow flies.
  const Hamlet* store = nullptr;
};

class Stock {
 public:
  Stock(const World& world, int player, const Places& places, const Claims& claims, Budget& budget);

  /// What a store or a pile has, by its first tile.
  [[nodiscard]] Offer at(Tile tile, int item) const;
  /// The nearest few that a villager can get to.
  [[nodiscard]] std::vector<Offer> offers(const Reach& reach, Tile from, int item);
  /// Wherever it is: what nobody has reserved, and the same less what is under targets.
  [[nodiscard]] std::int64_t unreserved(int item) const { return held_[item] - claims_.overall(item).out; }
  [[nodiscard]] std::int64_t surplus(int item) const { return unreserved(item) - kept_[item]; }

  /// How many a store takes, besides what is on its way and some more weight.
  [[nodiscard]] std::int64_t room(const Hamlet& store, int item, std::int64_t more = 0) const;
  /// The highest priority of a store that has room for an item; `lowest_priority` if none has.
  [[nodiscard]] int best_priority(int item);
  /// Whether a villager can get to any tile of a store.
  [[nodiscard]] static bool within(const Reach& reach, const Hamlet& store);

 private:
  const World& world_;
  const Village& village_;
  const Places& places_;
  const Claims& claims_;
  Budget& budget_;
  std::vector<Spots> heaps_;  ///< By item, like the rest.
  std::vector<std::int64_t> held_;
  std::vector<std::int64_t> kept_;
  std::vector<std::optional<int>> best_priorities_;
};

}  // namespace reeve::villagers
