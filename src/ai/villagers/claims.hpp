// What the villagers' errands have reserved and promised. It is worked out afresh in each turn, so no
// reservation can outlast its errand.
#pragma once

#include "ai/villagers/places.hpp"

namespace reeve::villagers {

/// The feature at which an errand uses a recipe, or -1.
[[nodiscard]] inline int place_of(const Rules& rules, const Errand& errand) {
  return errand.deed == Deed::use ? rules.village.practices[errand.what].at : -1;
}
[[nodiscard]] inline bool needs_a_place(const Rules& rules, const Errand& errand) {
  return errand.deed == Deed::use ? place_of(rules, errand) >= 0 : errand.deed != Deed::drop;
}

class Claims {
 public:
  explicit Claims(const Places& places) : places_(places) {}

  void reset(const World& world);
  /// A sign of 1 enters a villager's claims, and -1 withdraws them.
  void enter(const Unit& unit, const Agenda& agenda, int sign);

  /// The uses of a source that are neither taken nor reserved.
  [[nodiscard]] int left(int tile, const SourceKind& source) const { return source.stock - at(tile).gone; }
  /// How many mean to use a feature, build a site or pull something down there. A site goes by its first
  /// tile.
  [[nodiscard]] int workers(int tile) const { return at(tile).workers; }
  /// Whether someone means to work from a tile; or does, or else merely stands there.
  [[nodiscard]] bool chosen(int tile) const { return at(tile).standing > 0; }
  [[nodiscard]] bool stood_on(int tile) const { return chosen(tile) || at(tile).resting > 0; }
  [[nodiscard]] bool contested(Tile tile) const { return at(world_->grid.index(tile)).standing > 1; }

  struct Haul {
    std::int64_t in = 0;
    std::int64_t out = 0;
    int bearers = 0;  ///< Of what comes in.
  };
  /// What is to be put into a store or a site, and taken from a store or a pile, by its first tile.
  [[nodiscard]] Haul of(Tile place, int item) const;
  /// The same over all stores and piles.
  [[nodiscard]] Haul overall(int item) const { return totals_[item]; }
  [[nodiscard]] std::int64_t weight_coming(const Hamlet& store) const {
    return at(world_->grid.index(store.store)).weight_coming;
  }
  /// The uses of a recipe that are planned at a tile.
  [[nodiscard]] std::int64_t uses(Tile place, int recipe) const { return of(place, ~recipe).in; }

 private:
  struct OnTile {
    int gone = 0;
    int workers = 0;
    int standing = 0;
    int resting = 0;
    int first_entry = -1;
    std::int64_t weight_coming = 0;
  };
  struct Entry {
    int what = 0;
    int next = -1;
    Haul haul{};
  };

  [[nodiscard]] const OnTile& at(int tile) const { return tiles_[tile]; }
  OnTile& edit(Tile tile) { return tiles_.edit(world_->grid.index(tile)); }
  Haul& edit(Tile tile, int what);
  void enter(const Errand& errand, int sign);

  const Places& places_;
  const World* world_ = nullptr;
  TileTable<OnTile> tiles_;
  std::vector<Entry> entries_;
  std::vector<Haul> totals_;
};

}  // namespace reeve::villagers
