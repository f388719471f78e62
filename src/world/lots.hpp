// What a player's villagers have on the tiles: sites, stores, piles and designations. A search by tile reads
// the whole list.
#pragma once

#include "world/village.hpp"

namespace reeve {

/// Calls `body(site, hamlet)`, with -1 for a site of no hamlet.
void for_each_site(auto& village, const auto& body) {
  for (int hamlet = 0; hamlet < count(village.hamlets); ++hamlet) {
    for (auto& site : village.hamlets[hamlet].sites) body(site, hamlet);
  }
  for (auto& site : village.blueprints) body(site, -1);
}

void for_each_tile(const BuildingSite& site, const auto& body) {
  body(site.tile);
  for (const Tile tile : site.also) body(tile);
}
void for_each_tile(const Hamlet& hamlet, const auto& body) {
  body(hamlet.store);
  for (const Tile tile : hamlet.also) body(tile);
}

/// Null if there is none.
[[nodiscard]] const BuildingSite* site_at(const Village& village, Tile tile);
[[nodiscard]] BuildingSite* site_at(Village& village, Tile tile);
[[nodiscard]] const Hamlet* store_at(const Village& village, Tile tile);
[[nodiscard]] Hamlet* store_at(Village& village, Tile tile);
[[nodiscard]] auto* on_tile(auto& entries, Tile tile) {
  const auto found = std::ranges::find_if(entries, [&](const auto& entry) { return entry.tile == tile; });
  return found == entries.end() ? nullptr : &*found;
}
void erase_site(Village& village, const BuildingSite& site);
/// The hamlet of a villager that has none.
inline constexpr int no_hamlet = limits::units;
/// These two keep each villager with its own store, or without one.
void add_hamlet(World& world, int player, const Hamlet& hamlet);
void erase_hamlet(World& world, int player, int index);

[[nodiscard]] bool is_supplied(const Rules& rules, const BuildingSite& site);
/// The feature that a site is to put on one of its tiles.
[[nodiscard]] int feature_for(const Rules& rules, const BuildingSite& site, Tile tile);
/// The features that must go before a building is raised on their tile.
[[nodiscard]] Set obstacles_to(const Rules& rules, const Building& building);
[[nodiscard]] Set source_features(const Rules& rules);
/// Sources and buildings.
[[nodiscard]] Set removable_features(const Rules& rules);
/// Of some features, the one that lies on top; -1 for none.
[[nodiscard]] int topmost(const Rules& rules, Set features);

/// What it takes to pull a feature down.
struct Wrecking {
  int work = 0;
  int work_kind = -1;
  std::span<const Amount> salvage{};
};
[[nodiscard]] Wrecking wrecking(const Rules& rules, int feature);

[[nodiscard]] bool accepts(const Hamlet& hamlet, int item);
/// How many more of an item a store takes, if some weight is already on its way.
[[nodiscard]] std::int64_t room_in(const Rules& rules, const Hamlet& hamlet, int item,
                                   std::int64_t coming = 0);
/// Into the store on a tile, whatever that takes, or else onto its pile.
void lay_down(Village& village, Tile tile, Amount amount);

/// Whether there is nothing left for a designation to be about.
[[nodiscard]] bool is_void(const World& world, const Designation& designation, bool has_pile);
/// Drops such designations and empty piles, and puts the piles that lie on a store into it.
void tidy_lots(const World& world, Village& village);

}  // namespace reeve
