// What one player has on each tile, and where each feature is. It is worked out afresh in each turn.
#pragma once

#include "ai/villagers/spots.hpp"
#include "ai/villagers/tile_table.hpp"
#include "world/lots.hpp"

namespace reeve::villagers {

struct Lot {
  const BuildingSite* site = nullptr;
  const Hamlet* store = nullptr;
  const ItemPile* pile = nullptr;  ///< None on a store.
  const Designation* designation = nullptr;
  bool left_alone = false;
  bool ordered = false;  ///< A standing order names it.

  [[nodiscard]] bool is(Designation::Kind kind) const {
    return designation != nullptr && designation->kind == kind;
  }
  /// Whether the player wants its source gathered.
  [[nodiscard]] bool is_to_be_gathered() const {
    return is(Designation::Kind::gather) || is(Designation::Kind::pull_down) || site != nullptr || ordered;
  }
  /// What can be taken there, or null.
  [[nodiscard]] const std::vector<Amount>* goods() const {
    return store != nullptr ? &store->stock : pile != nullptr ? &pile->goods : nullptr;
  }
};

class Places {
 public:
  void survey(const World& world, int player);

  [[nodiscard]] const Lot& at(int tile) const { return lots_[tile]; }
  [[nodiscard]] const Lot& at(Tile tile) const { return at(world_->grid.index(tile)); }
  /// The store that a standing order names, or null.
  [[nodiscard]] const Hamlet* store_of(const StandingOrder& order) const {
    return order.store ? at(*order.store).store : nullptr;
  }
  /// Of the store or the site that an errand is at; or else its own.
  [[nodiscard]] Tile first_tile(const Errand& errand) const;
  /// Whether a feature on a tile may be used, as far as the player's say goes.
  [[nodiscard]] bool permits(int tile, int feature) const {
    const Lot& lot = at(tile);
    return !lot.left_alone && (!has(designated_, feature) || lot.is_to_be_gathered());
  }
  /// The features at which some recipe is used.
  [[nodiscard]] Set useful() const { return useful_; }
  /// Those of them that have room for only so many.
  [[nodiscard]] Set stations() const { return stations_; }
  /// The tiles where a useful feature may be used, each tagged with its index.
  [[nodiscard]] Spots& with(int feature);

 private:
  Lot& edit(Tile tile) { return lots_.edit(world_->grid.index(tile)); }
  void leave_alone(Tile tile);

  const World* world_ = nullptr;
  Set useful_ = 0;
  Set designated_ = 0;
  Set stations_ = 0;
  TileTable<Lot> lots_;
  std::vector<Spots> features_;  ///< Empty until it is asked for.
};

}  // namespace reeve::villagers
